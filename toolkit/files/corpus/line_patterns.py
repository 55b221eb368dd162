"""Layouts in which one pattern finds the transcript of a line. It is the group `text`; a line without it has none."""

import re

COMMENT = re.compile(r"\s*(;;|(#+|//)(\s|$))")
FREQUENCIES = "\\\t"  # opens the second line of one of Audacity's labels
KALDI_HEADER = re.compile(r"(?i)\ufeff?[a-z_]*(id|key|name|file|path|utt)\s+(text|transcript(ion)?|sentence)\s*")
LABEL = r"[^\s:：][^:：\t]{0,40}+(?::(?!\S)|：)"

_SECONDS = r"[0-9]+(?:\.[0-9]+)?"
_CLOCK = r"[0-9]+(?::[0-9]{2}){1,2}(?:[.,:][0-9]+)?"
_TO = r"\s*(?:-->|->|[-–,])\s*"
# Without brackets, `10:30` may be the first word of a sentence.
_BARE_CLOCK = r"(?=00?:|[0-9]+:[0-9]{2}[.,:][0-9])" + _CLOCK
_STAMP = (
    rf"[\[(]\s*(?:{_CLOCK}(?:{_TO}{_CLOCK})?|[0-9]+\.[0-9]+s?(?:{_TO}{_SECONDS}s?)?)\s*[\])]"
    rf"|{_BARE_CLOCK}(?:{_TO}{_CLOCK})?(?!\S)"
    r"|(?:[0-9]+\.[0-9]+ +[0-9]+\.[0-9]+|(?:0|[0-9]{4,}) +[0-9]{4,})(?= +[^\s0-9])"
)
_EXTRA = r"(?:[:#][-+]?[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?|@\S+)(?!\S)"

PATTERNS = {
    # en_4156 A en_4156_A 0.04 1.50 <o,f0,male> words
    "stm": re.compile(
        rf"\s*(?:\S+\s+){{3}}{_SECONDS}\s+{_SECONDS}(?:\s+<[^>\s]*>)?+"
        r"(?:\s+(?i:ignore_time_segment_in_scoring)\s*|\s(?P<text>.*))?"
    ),
    # ( arctic_a0001 "words" )
    "festival": re.compile(r'\s*\(\s*[^\s"]+\s+"(?P<text>(?:[^"\\]|\\.)*+)"\s*\)\s*'),
    # <s> words </s> (id)
    "trn": re.compile(r"\s*+(?:<s>)?+(?P<text>.*?)(?:(?:</s>\s*)?\([^\s()]+(?: -?[0-9]+)?\)|</s>)\s*"),
    # [00:01.50] words, or one of LRC's tags, such as [ar:name]
    "stamped": re.compile(rf"\s*(?:\[[a-z#]+:[^\]]*\]\s*|(?:(?:{_STAMP})\s*)++(?P<text>.*))"),
    # ANNA: words
    "labelled": re.compile(rf"\s*+(?:(?:{_STAMP})\s*)*+(?:{LABEL})?+(?P<text>.*)"),
    # words :2.0 #0.3 @label
    "keywords": re.compile(rf"(?P<text>(?:\s*+(?!{_EXTRA})\S++)*+)(?:\s*+{_EXTRA}(?:\s+\S+)*+)?\s*"),
}

"""Annotations in a transcript, such as `[noise]`, which nobody said."""

import regex

_NAME = r"[/|*+#]?\p{L}[\w'/|*+#:=-]{0,29}(?: [\w'/-]{1,20}){0,2}"
# Round brackets mostly hold words that were spoken, so they make a tag only around the name of a sound.
_SOUND = (
    r"(?:\p{L}+ )?(?:(?:laugh|chuckl|giggl|cough|sneez|sniff|sigh|gasp|groan|breath|clap|cheer|whisper|mumbl|paus|beep"
    r"|slam|ring|knock|bark|sob|sobb|scream|shout|grunt|humm|sing|speak|buzz|creak|chatter|footstep|gunshot|exhal|inhal)"
    r"(?:e|es|s|ing|ter)?|applause|music|noises?|silence|inaudible|unintelligible|indistinct|crosstalk|throat|sil|unk"
    r"|lacht|lachen|applaus|musik|rires?|applaudissements|musique|risas?|aplausos|música|смех|аплодисменты)(?: \p{L}+)?"
    r"|笑声?|笑聲|大笑|掌[声聲]|鼓掌|拍手|咳嗽|音[乐樂楽]|噪[音声聲]|웃음|박수"
)
TAG = regex.compile(
    rf"\[\[{_NAME}\]\]|\[{_NAME}\]|<{_NAME}>|\{{{_NAME}\}}|【{_NAME}】|\(\([^()]{{0,40}}\)\)|[(（](?i:{_SOUND})[)）]"
)
TAG_OPENING = regex.compile(r"[\[<{【(（]")


def find_tags(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in TAG.finditer(text)] if TAG_OPENING.search(text) else []

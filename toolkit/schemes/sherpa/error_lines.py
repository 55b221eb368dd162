"""What sherpa-onnx logs about text that it cannot encode."""

from ...messages import message
from ...pipeline.error_lines import AS_PHONEMES, CODE_POINT, NO_PHONEME, ErrorLine

_NO_ID = message(
    "logged-no-id",
    "sherpa-onnx split a hotword or keyword into tokens, did not find one in tokens.txt, and cannot use that line. "
    "The split follows `modeling_unit` (`--tokens-type` in text2token), which must suit the model: set it to `bpe` "
    "for a vocab of word pieces such as ▁THE. `vocabscope keywords` names the settings for your model, and writes the "
    "file that it needs.",
)
_NO_WORD = message(
    "logged-no-word",
    "sherpa-onnx did not find a word in lexicon.txt, so the voice does not say it. A line in lexicon.txt with the "
    "word and its tokens teaches it.",
)
_NO_TOKEN = message("logged-no-token", "sherpa-onnx did not find a token in tokens.txt, and left it out.")
_NO_ENTRY = message(
    "logged-no-entry",
    "While it loaded lexicon.txt, sherpa-onnx did not find a token in tokens.txt. It discards every entry that has "
    "this token, so those words are not spoken. Use the lexicon of this voice, or correct the entries.",
)
_NO_IDS = message(
    "logged-no-ids",
    "Nothing of the text became a token, so sherpa-onnx made no audio. Version 2.0.4 has no espeak-ng, so it says "
    "this of any text if a Piper voice has no lexicon.",
)
_NO_HOTWORDS = message(
    "logged-no-hotwords",
    "One hotword has text for which the BPE model gives <unk>, so sherpa-onnx uses no hotword of the file. Correct "
    "that line, or remove it.",
)
_NO_TRANSDUCER = message(
    "logged-no-transducer",
    "In sherpa-onnx, hotwords work only with a transducer and modified_beam_search. Paraformer and CTC models take "
    "none, however they are written.",
)

SHERPA_ERRORS = (
    ErrorLine("sherpa-onnx", "Cannot find ID", r"Cannot find ID for token (?P<text>\S+?)(?= ?at line|\s|$)", _NO_ID),
    ErrorLine("sherpa-onnx", "in token table", r"Can't find token (?P<text>\S.{0,99}?) in token table", _NO_ID),
    ErrorLine("sherpa-onnx", "Ignore OOV", r"Ignore OOV '(?P<text>.{1,100}?)'(?!\S)", _NO_WORD, names_word=True),
    ErrorLine("sherpa-onnx", "Ignore it!", r"\bOOV (?P<text>.{1,100}?)\. Ignore it!", _NO_WORD, names_word=True),
    ErrorLine("sherpa-onnx", "Skip OOV: '", r"Skip OOV: '(?P<text>.{1,100}?)'(?!\S)", _NO_WORD, names_word=True),
    ErrorLine("sherpa-onnx", "Skip OOV", r"Skip OOV(?: token|:) (')?(?P<text>\S+?)(?(1)') from ", _NO_TOKEN),
    ErrorLine("sherpa-onnx", "Unknown token: ", r"Unknown token: (?P<text>\S+)", _NO_ENTRY),
    ErrorLine(
        "sherpa-onnx",
        " skipped: '",
        r"OOV (?:word|character) skipped: '(?P<text>.{1,100}?)'(?!\S)",
        _NO_WORD,
        names_word=True,
    ),
    ErrorLine("sherpa-onnx", "Skip unknown token", r"Skip unknown token: '(?P<text>.{1,100}?)'(?!\S)", _NO_TOKEN),
    ErrorLine(
        "sherpa-onnx",
        "Cannot encode hotword",
        r"Cannot encode hotword on line \d+(?:[^:]{0,60}<unk>: (?P<text>.{1,200}?)(?:\. No hotwords|$))?",
        _NO_HOTWORDS,
        names_word=True,
    ),
    ErrorLine("sherpa-onnx", "Only transducer", "Only transducer models support contextual biasing", _NO_TRANSDUCER),
    ErrorLine("sherpa-onnx", "Skip unknown character", rf"character\. Unicode codepoint: {CODE_POINT}", _NO_TOKEN),
    ErrorLine(
        "sherpa-onnx",
        "Skip unknown phon",
        rf"phonemes\. Unicode codepoint: {CODE_POINT}",
        NO_PHONEME,
        settings=AS_PHONEMES,
    ),
    ErrorLine(
        "sherpa-onnx",
        "to token IDs",
        r"Failed to convert (')?(?P<text>.+?)(?(1)') to token IDs",
        _NO_IDS,
        names_word=True,
    ),
)

"""What sherpa-onnx logs about text that it cannot encode."""

from ...messages import message
from ...pipeline.error_lines import AS_PHONEMES, CODE_POINT, NO_PHONEME, ErrorLine

_NO_ID = message(
    "logged-no-id",
    "sherpa-onnx split a hotword or keyword into tokens, did not find one in tokens.txt, and cannot use that line. "
    "The split follows `modeling_unit` (`--tokens-type` in text2token), which must suit the model.",
)
_NO_WORD = message(
    "logged-no-word",
    "sherpa-onnx did not find a word in lexicon.txt, so the voice does not say it. A line in lexicon.txt with the "
    "word and its tokens teaches it.",
)
_NO_TOKEN = message("logged-no-token", "sherpa-onnx did not find a token in tokens.txt, and left it out.")
_NO_IDS = message("logged-no-ids", "Nothing of the text became a token, so sherpa-onnx made no audio.")

SHERPA_ERRORS = (
    ErrorLine("sherpa-onnx", "Cannot find ID", r"Cannot find ID for token (?P<text>\S+?)(?= ?at line|\s|$)", _NO_ID),
    ErrorLine("sherpa-onnx", "in token table", r"Can't find token (?P<text>\S.{0,99}?) in token table", _NO_ID),
    ErrorLine("sherpa-onnx", "Ignore OOV", r"Ignore OOV '(?P<text>.{1,100}?)'(?!\S)", _NO_WORD, names_word=True),
    ErrorLine("sherpa-onnx", "Ignore it!", r"\bOOV (?P<text>.{1,100}?)\. Ignore it!", _NO_WORD, names_word=True),
    ErrorLine("sherpa-onnx", "Skip OOV: '", r"Skip OOV: '(?P<text>.{1,100}?)'(?!\S)", _NO_WORD, names_word=True),
    ErrorLine("sherpa-onnx", "Skip OOV", r"Skip OOV(?: token|:) (')?(?P<text>\S+?)(?(1)') from ", _NO_TOKEN),
    ErrorLine("sherpa-onnx", "Unknown token: ", r"Unknown token: (?P<text>\S+)", _NO_TOKEN),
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

"""What Piper logs about text that it cannot encode."""

from ...pipeline.error_lines import AS_PHONEMES, CODE_POINT, NO_PHONEME, ErrorLine

PIPER_ERRORS = (
    ErrorLine("Piper", "from id map", r"Missing phoneme from id map: ?(?P<text>\S+)", NO_PHONEME, settings=AS_PHONEMES),
    ErrorLine("Piper", "Missing phoneme: ", rf"Missing phoneme: {CODE_POINT}", NO_PHONEME, settings=AS_PHONEMES),
    ErrorLine("Piper", "time(s)", rf'Missing ".{{1,4}}" \({CODE_POINT}\)', NO_PHONEME, settings=AS_PHONEMES),
)

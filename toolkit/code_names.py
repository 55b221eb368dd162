"""What a reader calls a cause, a severity or a loader's verdict. In English, that is the code of the JSON."""

from .messages import message

_NAMES = (
    message("code-case", "case"),
    message("code-width", "width"),
    message("code-unicode-form", "unicode-form"),
    message("code-invisible", "invisible"),
    message("code-lookalike", "lookalike"),
    message("code-han-variant", "han-variant"),
    message("code-punctuation", "punctuation"),
    message("code-digit", "digit"),
    message("code-space", "space"),
    message("code-word-marker", "word-marker"),
    message("code-accent", "accent"),
    message("code-tag", "tag"),
    message("code-too-long", "too-long"),
    message("code-script", "script"),
    message("code-misreading", "misreading"),
    message("code-absent", "absent"),
    message("code-tone-style", "tone-style"),
    message("code-byte-fallback", "byte-fallback"),
    message("code-exception", "exception"),
    message("code-model-mismatch", "model-mismatch"),
    message("code-not-in-lexicon", "not-in-lexicon"),
    message("code-lexicon-mismatch", "lexicon-mismatch"),
    message("code-replace", "replace"),
    message("code-error", "error"),
    message("code-warning", "warning"),
    message("code-info", "info"),
    message("code-ok", "ok"),
    message("code-misreads", "misreads"),
    message("code-fails", "fails"),
)
_BY_CODE: dict[str, str] = {name: name for name in _NAMES}


def named(code: str) -> str:
    return _BY_CODE.get(code, code)

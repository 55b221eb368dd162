"""Rules that explain a loss for which no other spelling was found. Each gives a reason, or None."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..characters import is_invisible, is_punctuation
from ..errors import quote
from ..files.vocab import Vocab
from ..results import Token
from ..schemes import pinyin
from ..schemes.base import Scheme
from .stretches import Stretch
from .tags import TAG

_STYLES = {"marks": "with tone marks", "numbers": "with tone numbers", "none": "without tones"}


class _Pinyin(NamedTuple):
    style: str
    spelled: dict[str, str]  # a toneless form, and an entry of the vocab's style for it


_pinyin_of: WeakKeyDictionary[Vocab, _Pinyin] = WeakKeyDictionary()


def _vocab_pinyin(vocab: Vocab) -> _Pinyin:
    if vocab not in _pinyin_of:
        finals = [text for text in vocab.sample if _is_pinyin(text) and not pinyin.INITIAL.fullmatch(text)]
        styles = Counter(map(pinyin.tone_style, finals))
        toned = max(("marks", "numbers"), key=styles.__getitem__)
        style = toned if styles[toned] >= styles["none"] / 2 else "none"
        spelled = {pinyin.toneless(text): text for text in finals if pinyin.tone_style(text) == style}
        _pinyin_of[vocab] = _Pinyin(style, spelled)
    return _pinyin_of[vocab]


def _is_pinyin(text: str) -> bool:
    return len(text) < 8 and bool(pinyin.SYLLABLE.fullmatch(pinyin.toneless(text)))


def _as_typed(stretch: Stretch, is_kind: Callable[[str], bool]) -> bool:
    """Whether the stretch is of this kind, and is itself what the vocab lacks."""
    derived = any(token.origin in ("reading", "lexicon", "unspoken") for token in stretch.tokens)
    return bool(stretch.source) and not derived and all(map(is_kind, stretch.source))


def _tag(stretch: Stretch, scheme: Scheme) -> str | None:
    if TAG.fullmatch(stretch.source):
        return "is a tag, which this scheme does not read as one token. Remove it if nobody said it"
    return None


def _invisible(stretch: Stretch, scheme: Scheme) -> str | None:
    return "is invisible, and unknown to the model" if _as_typed(stretch, is_invisible) else None


def _punctuation(stretch: Stretch, scheme: Scheme) -> str | None:
    if _as_typed(stretch, is_punctuation):
        return "is a mark that the model lacks. Write it as it is spoken, or leave it out if it is silent"
    return None


def _digit(stretch: Stretch, scheme: Scheme) -> str | None:
    if _as_typed(stretch, lambda char: char.isnumeric() or char in ".,:$£") and any(map(str.isdigit, stretch.source)):
        return "is in digits. Write the number as it is spoken"
    return None


def _space(stretch: Stretch, scheme: Scheme) -> str | None:
    if stretch.tokens[0].text == "" and stretch.tokens[0].origin != "refused":
        return "makes an empty word, which has no token"
    return "is a space, for which this scheme has no token" if _as_typed(stretch, str.isspace) else None


def _tone_style(stretch: Stretch, scheme: Scheme) -> str | None:
    for token in stretch.tokens:
        if token.origin == "reading" and (reason := other_tone_style(token, scheme.vocab)):
            return reason
    return None


def other_tone_style(token: Token, vocab: Vocab) -> str | None:
    known, style = _vocab_pinyin(vocab), pinyin.tone_style(token.text)
    example = known.spelled.get(pinyin.toneless(token.text))
    # A neutral tone has no mark, so it proves nothing against a vocab that has marks.
    neutral = style == "none" and known.style == "marks" and token.origin == "reading"
    if example is None or style == known.style or neutral:
        return None
    spelling = f"{_STYLES[known.style]}, as in {quote(example)}"
    return f"needs the token {quote(token.text)}, but the vocab spells pinyin {spelling}"


def lacks_tones(tokens: list[Token], vocab: Vocab) -> bool:
    """Whether several syllables are all toneless, where the vocab has tones."""
    finals = [token.text for token in tokens if not pinyin.INITIAL.fullmatch(token.text)]
    toneless = all(_is_pinyin(text) and pinyin.tone_style(text) == "none" for text in finals)
    return len(finals) > 1 and toneless and _vocab_pinyin(vocab).style != "none"


def _word_marker(stretch: Stretch, scheme: Scheme) -> str | None:
    marked = (form for t in stretch.tokens if t.origin == "text" for form in ("▁" + t.text, t.text + "@@"))
    if found := next((form for form in marked if form in scheme.vocab), None):
        return f"is in the vocab only as {quote(found)}, which this scheme never makes. Use the model's BPE scheme"
    return None


def _byte_fallback(stretch: Stretch, scheme: Scheme) -> str | None:
    as_bytes = all(f"<0x{byte:02X}>" in scheme.vocab for byte in set(stretch.source.encode()))
    if stretch.source and as_bytes and stretch.tokens[0].origin == "text":
        return "is in the vocab only as bytes, which this scheme never uses. Use the scheme bpe, with the BPE model"
    return None


def _model_mismatch(stretch: Stretch, scheme: Scheme) -> str | None:
    for token in stretch.tokens:
        if token.origin in ("model", "lexicon"):
            maker = scheme.files.bpe_model if token.origin == "model" else scheme.files.lexicon or scheme.files.seg_dict
            return (
                f"gets the token {quote(token.text)} from {maker.name if maker else 'the dictionary'}, and the vocab "
                "lacks it. Check that both belong to one model"
            )
    return None


def _not_in_lexicon(stretch: Stretch, scheme: Scheme) -> str | None:
    listing = scheme.files.lexicon or scheme.files.seg_dict
    if listing and any(token.origin == "unlisted" for token in stretch.tokens):
        return f"is not in {listing.name}. Add a line for it there"
    return None


def _absent(stretch: Stretch, scheme: Scheme) -> str:
    token = stretch.tokens[0]
    return {
        "unspoken": "is known, but the toolkit cuts it off the end of an unfinished sentence. End with a full stop",
        "deleted": "is deleted before it can become a token. Write it in letters that this scheme reads",
        "reading": f"needs the token {quote(token.text)}, which the vocab lacks. Use another word",
    }.get(token.origin, "is not in the vocab. Use another word, or extend the vocab and fine-tune")


# Most specific first.
_CAUSE_RULES: dict[str, Callable[[Stretch, Scheme], str | None]] = {
    "tag": _tag,
    "invisible": _invisible,
    "punctuation": _punctuation,
    "digit": _digit,
    "space": _space,
    "tone-style": _tone_style,
    "word-marker": _word_marker,
    "byte-fallback": _byte_fallback,
    "model-mismatch": _model_mismatch,
    "not-in-lexicon": _not_in_lexicon,
    "absent": _absent,
}


def explain(stretch: Stretch, scheme: Scheme) -> tuple[str, str]:
    """The cause, and the reason that follows the quoted text in a message."""
    return next((cause, reason) for cause, rule in _CAUSE_RULES.items() if (reason := rule(stretch, scheme)))

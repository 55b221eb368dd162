"""Rules that explain a loss for which no other spelling was found. Each gives a reason, or None."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ...characters import is_invisible, is_punctuation
from ...files.vocab.vocab import Vocab
from ...messages import message
from ...pipeline.scheme import Scheme
from ...pipeline.steps import pinyin
from ...results import Token
from ..fixes.rules import is_unseen
from ..fixes.stretches import Reason, Stretch
from ..fixes.tags import TAG
from ..vocab.alphabet import alphabet_of
from .absence import absent, foreign_script, optional_mark

_STYLES = {
    "marks": message("pinyin-with-marks", "with tone marks"),
    "numbers": message("pinyin-with-numbers", "with tone numbers"),
    "none": message("pinyin-without-tones", "without tones"),
}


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


def _too_long(stretch: Stretch, scheme: Scheme) -> Reason | None:
    if stretch.tokens[0].origin != "excess":
        return None
    return lambda text: message(
        "cause-too-long", "{text} goes over the model's limit of length. Split the line into shorter ones.", text=text
    )


def _exception(stretch: Stretch, scheme: Scheme) -> Reason | None:
    if stretch.tokens[0].origin != "refused" or not scheme.runs_users_code:
        return None
    return lambda text: message("cause-exception", "{text} makes your code raise an exception.", text=text)


def _tag(stretch: Stretch, scheme: Scheme) -> Reason | None:
    if not TAG.fullmatch(stretch.source):
        return None
    return lambda text: message(
        "cause-tag",
        "{text} is a tag, which this scheme does not read as one token. Remove it if nobody said it.",
        text=text,
    )


def _invisible(stretch: Stretch, scheme: Scheme) -> Reason | None:
    if stretch.source in ("\u200c", "\u200d") and _as_typed(stretch, is_invisible):
        return lambda text: message(
            "cause-joiner",
            "{text} is invisible, and the model does not know it. It can be a part of the spelling, so do as the "
            "model's training text did: leave it out, or write a space.",
            text=text,
        )
    return is_unseen if _as_typed(stretch, is_invisible) else None


def _punctuation(stretch: Stretch, scheme: Scheme) -> Reason | None:
    if not _as_typed(stretch, is_punctuation):
        return None
    return lambda text: message(
        "cause-mark",
        "{text} is a mark that the model lacks. Write it as it is spoken, or leave it out if it is silent.",
        text=text,
    )


def _digit(stretch: Stretch, scheme: Scheme) -> Reason | None:
    is_numeral = any(numeral.text == stretch.source for numeral in stretch.facts.numerals)
    is_number = _as_typed(stretch, lambda char: char.isnumeric() or char in ".,:$£")
    if is_numeral or (is_number and any(map(str.isdigit, stretch.source))):
        return lambda text: message("cause-digit", "{text} has digits. Write it as it is spoken.", text=text)
    return None


def _space(stretch: Stretch, scheme: Scheme) -> Reason | None:
    if stretch.tokens[0].text == "" and stretch.tokens[0].origin != "refused":
        return lambda text: message(
            "cause-empty-word",
            "{text} makes an empty word, which has no token. Keep one space between words, and none at the ends.",
            text=text,
        )
    if not _as_typed(stretch, str.isspace):
        return None
    if delimiter := stretch.tokens[0].text.strip():
        return lambda text: message(
            "cause-no-delimiter",
            "{text} becomes {token!q}, the token between words, which the vocab lacks. Keep the spaces. Use the vocab "
            "that the model was trained with, or add {token!q} to it before you train.",
            text=text,
            token=delimiter,
        )
    return lambda text: message(
        "cause-space",
        "{text} is a space, and this scheme has no token for it. If the model knows separate words, it needs another "
        "scheme, or a vocab with the space.",
        text=text,
    )


def _tone_style(stretch: Stretch, scheme: Scheme) -> Reason | None:
    for token in stretch.tokens:
        if token.origin == "reading" and (reason := other_tone_style(token, scheme.vocab)):
            return reason
    return None


def other_tone_style(token: Token, vocab: Vocab) -> Reason | None:
    known, style = _vocab_pinyin(vocab), pinyin.tone_style(token.text)
    example = known.spelled.get(pinyin.toneless(token.text))
    # A neutral tone has no mark, so it proves nothing against a vocab that has marks.
    neutral = style == "none" and known.style == "marks" and token.origin == "reading"
    if example is None or style == known.style or neutral:
        return None
    return lambda text: message(
        "cause-tone-style",
        "{text} needs the token {token!q}, but the vocab spells pinyin {style}, as in {example!q}.",
        text=text,
        token=token.text,
        style=_STYLES[known.style],
        example=example,
    )


def needs_token(token: Token) -> Reason:
    return lambda text: message(
        "cause-token-absent", "{text} needs the token {token!q}, which the vocab lacks.", text=text, token=token.text
    )


def lacks_tones(tokens: list[Token], vocab: Vocab) -> bool:
    """Whether several syllables are all toneless, where the vocab has tones."""
    finals = [token.text for token in tokens if not pinyin.INITIAL.fullmatch(token.text)]
    toneless = all(_is_pinyin(text) and pinyin.tone_style(text) == "none" for text in finals)
    return len(finals) > 1 and toneless and _vocab_pinyin(vocab).style != "none"


def _word_marker(stretch: Stretch, scheme: Scheme) -> Reason | None:
    marked = (form for t in stretch.tokens if t.origin == "text" for form in ("▁" + t.text, t.text + "@@"))
    if not (found := next((form for form in marked if form in scheme.vocab), None)):
        return None
    if not scheme.run(stretch.source).lost:
        return lambda text: message(
            "cause-word-start",
            "{text} is in the vocab only as {token!q}, which starts a word. If a new word may start there, put a space "
            "before it.",
            text=text,
            token=found,
        )
    return _model_lacks(found, scheme) or (
        lambda text: message(
            "cause-word-marker",
            "{text} is in the vocab only as {token!q}, which this scheme never makes. Use the model's BPE scheme.",
            text=text,
            token=found,
        )
    )


def _model_lacks(token: str, scheme: Scheme) -> Reason | None:
    """No scheme can make a token that its BPE model does not have."""
    if (model := scheme.files.bpe_model) is None or token in model.pieces:
        return None
    return lambda text: message(
        "cause-model-lacks",
        "{text} needs the vocab's token {token!q}, which {file} cannot make. Check that both belong to one model.",
        text=text,
        token=token,
        file=model.name,
    )


def _byte_fallback(stretch: Stretch, scheme: Scheme) -> Reason | None:
    as_bytes = all(f"<0x{byte:02X}>" in scheme.vocab for byte in set(stretch.source.encode()))
    if stretch.source and as_bytes and stretch.tokens[0].origin == "text":
        return _model_lacks(f"<0x{stretch.source.encode()[0]:02X}>", scheme) or (
            lambda text: message(
                "cause-byte-fallback",
                "{text} is in the vocab only as bytes, which this scheme never uses. Use a scheme that gives the whole "
                "line to the BPE model.",
                text=text,
            )
        )
    token = stretch.tokens[0]
    as_typed = token.origin == "text" and token.text in stretch.source and not token.text.isascii()
    if as_typed and alphabet_of(scheme.vocab).is_of_bytes:
        return lambda text: message(
            "cause-byte-level",
            "{text} is not in the vocab as a character, because the vocab's letters stand for bytes. Use the model's "
            "byte-level BPE scheme.",
            text=text,
        )
    return None


def _model_mismatch(stretch: Stretch, scheme: Scheme) -> Reason | None:
    token = next((token for token in stretch.tokens if token.origin in ("model", "lexicon")), None)
    if token is None:
        return None
    maker = scheme.files.bpe_model if token.origin == "model" else scheme.files.lexicon or scheme.files.seg_dict
    return lambda text: message(
        "cause-model-mismatch",
        "{text} gets the token {token!q} from {file}, and the vocab lacks it. Check that both belong to one model.",
        text=text,
        token=token.text,
        file=maker.name if maker else message("the-dictionary", "the dictionary"),
    )


def _not_in_lexicon(stretch: Stretch, scheme: Scheme) -> Reason | None:
    listing = scheme.files.lexicon or scheme.files.seg_dict
    if listing and any(token.origin == "unlisted" for token in stretch.tokens):
        return lambda text: message(
            "cause-not-in-lexicon",
            "{text} is not in {file}. Add a line there with the word and then its tokens, which the vocab must have.",
            text=text,
            file=listing.name,
        )
    return None


# The most specific cause comes first. Text that is too long, or is a tag, has that cause whatever its characters.
_CAUSE_RULES: dict[str, Callable[[Stretch, Scheme], Reason | None]] = {
    "too-long": _too_long,
    "exception": _exception,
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
    "accent": optional_mark,
    "script": foreign_script,
    "absent": absent,
}


def explain(stretch: Stretch, scheme: Scheme) -> tuple[str, Reason]:
    return next((cause, reason) for cause, rule in _CAUSE_RULES.items() if (reason := rule(stretch, scheme)))

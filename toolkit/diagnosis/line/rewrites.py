"""Losses that the toolkit causes itself, by rewriting text into a form that the vocab lacks."""

import unicodedata
from collections.abc import Iterable

from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.advisor import Advice, LostText
from ...pipeline.scheme import Scheme
from ...results import Token
from ..vocab.alphabet import alphabet_of


def own_rewrite(loss: LostText, scheme: Scheme) -> Advice | None:
    if loss.cause == "case" and "ß" in loss.source and loss.fix == loss.source.replace("ß", "ss"):
        return Advice(loss.cause, message("fix-sharp-s", "The model has no “ß” for {text!q}.", text=loss.source))
    if loss.cause == "tag" or any(token.origin not in ("text", "model") for token in loss.tokens):
        return None
    if loss.cause == "space" and loss.fix == "".join(" " + char for char in loss.source):
        said = message(
            "fix-word-start",
            "The vocab has {text!q} only at the start of a word, so each of these characters needs a space before it.",
            text=loss.source,
        )
        return Advice(loss.cause, said)
    lost = _spelled(loss.tokens)
    return (_recased(loss, lost, scheme) or _normalized(loss, lost, scheme)) if lost.strip() else None


def _recased(loss: LostText, lost: str, scheme: Scheme) -> Advice | None:
    known = lost.swapcase()
    if loss.fix is not None or known == lost or lost.casefold() != loss.source.casefold():
        return None
    alphabet = alphabet_of(scheme.vocab)
    if not alphabet.spells(known) or alphabet.spells(lost) or _spelled(scheme.run(known).lost) != lost:
        return None
    if lost.isupper():
        said = message(
            "rewrite-upper",
            "{toolkit} turns {text!q} into upper case before the lookup, and the vocab has these letters only in lower "
            "case. Retyping cannot help. Turn that step off, or use a vocab in upper case.",
            toolkit=scheme.toolkit,
            text=loss.source,
        )
    else:
        said = message(
            "rewrite-lower",
            "{toolkit} turns {text!q} into lower case before the lookup, and the vocab has these letters only in upper "
            "case. Retyping cannot help. Turn that step off, or use a vocab in lower case.",
            toolkit=scheme.toolkit,
            text=loss.source,
        )
    return Advice("case", said)


def _normalized(loss: LostText, lost: str, scheme: Scheme) -> Advice | None:
    source = loss.source
    if lost == source or lost != unicodedata.normalize("NFKC", source) or not alphabet_of(scheme.vocab).spells(source):
        return None
    cause = "width" if unicodedata.east_asian_width(source[0]) in ("F", "H") else "unicode-form"
    if scheme.files.bpe_model and scheme.rewrite(Aligned.of(source)).text.strip() != lost:
        said = message(
            "rewrite-sentencepiece",
            "{text!q} is in the vocab, but SentencePiece's NFKC normalization first changes it into {token!q}, which "
            "is not. A BPE model keeps it only if it is trained with `normalization_rule_name=identity`.",
            text=source,
            token=lost,
        )
    else:
        said = message(
            "rewrite-normalized",
            "{text!q} is in the vocab, but {toolkit} first normalizes it into {token!q}, which is not. Turn that step "
            "off, or spell the vocab's entry as {token!q}.",
            text=source,
            toolkit=scheme.toolkit,
            token=lost,
        )
    return Advice(cause if loss.fix is None else loss.cause, said)


def _spelled(tokens: Iterable[Token]) -> str:
    return "".join(token.text for token in tokens).replace("▁", "")

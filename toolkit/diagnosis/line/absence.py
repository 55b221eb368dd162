"""The last causes: text that the vocab has in no spelling. Extending the vocab is always the last advice."""

import unicodedata

import regex

from ...messages import Message, message
from ...pipeline.scheme import Scheme
from ..fixes.stretches import Reason, Stretch
from ..vocab.alphabet import alphabet_of, script_of

# Marks that everyday writing leaves out: Arabic and Hebrew vowel signs, and the stress mark on a Cyrillic vowel.
_OPTIONAL_MARK = regex.compile(
    r"[\u064b-\u0652\u0670\u05b0-\u05bd\u05c1\u05c2\u05c7]|(?<=[аеёиоуыэюяіїє])\u0301", regex.I
)
_ACCENT = regex.compile(r"[\u0300-\u036f]")
_SYMBOLS = regex.compile(r"[\p{S}\p{No}][\p{S}\p{No}\ufe0f\u200d]*")


def optional_mark(stretch: Stretch, scheme: Scheme) -> Reason | None:
    source, alphabet = stretch.source, alphabet_of(scheme.vocab)
    bare = _OPTIONAL_MARK.sub("", source)
    if bare == source or not alphabet.spells(bare) or not all(map(alphabet.has_script, _scripts(source))):
        return None
    return lambda text: message(
        "cause-optional-mark",
        "{text} has a vowel sign or stress mark that the vocab lacks. Everyday writing leaves such marks out, so "
        "remove them from the text.",
        text=text,
    )


def foreign_script(stretch: Stretch, scheme: Scheme) -> Reason | None:
    if any(token.origin not in ("text", "unlisted", "deleted", "refused") for token in stretch.tokens):
        return None
    scripts = _scripts(stretch.source) & _scripts("".join(token.text for token in stretch.tokens))
    alphabet = alphabet_of(scheme.vocab)
    if not scripts or any(map(alphabet.has_script, scripts)):
        return None
    if alphabet.is_mostly_latin:
        return lambda text: message(
            "cause-script-romanize",
            "{text} is in a script of which the vocab has no letter. Check that this model is for your language. If it "
            "is, it may want romanized text: convert the text as its training did, for example with uroman.",
            text=text,
        )
    return lambda text: message(
        "cause-script",
        "{text} is in a script of which the vocab has no letter. Write it in the model's own script, or use a model "
        "for this language.",
        text=text,
    )


def _scripts(text: str) -> set[str]:
    return set(map(script_of, text)) - {""}


def absent(stretch: Stretch, scheme: Scheme) -> Reason:
    source, token = stretch.source, stretch.tokens[0]
    if token.origin == "unspoken":
        return lambda text: message(
            "cause-unspoken",
            "{text} is known, but the toolkit drops it from the end of an unfinished sentence. End with a full stop.",
            text=text,
        )
    if "\ufffd" in source:
        return lambda text: message(
            "cause-undecoded",
            "{text} marks bytes that some program read in the wrong encoding. Go back to the original text, and save "
            "it as UTF-8.",
            text=text,
        )
    if _SYMBOLS.fullmatch(source):
        return lambda text: message(
            "cause-symbol",
            "{text} is a symbol that the model lacks. Write it as it is spoken, or leave it out if it is silent.",
            text=text,
        )
    if token.origin == "deleted":
        return lambda text: message(
            "cause-deleted",
            "{text} is deleted before it can become a token. Write it in letters that this scheme reads.",
            text=text,
        )
    if token.origin == "reading":
        return lambda text: message(
            "cause-reading-absent",
            "{text} is read as {token!q}, which the vocab lacks. Check that this reading is the right one. If it is, "
            "choose a word that sounds alike.",
            text=text,
            token=token.text,
        )
    if token.origin == "text" and token.text not in source and alphabet_of(scheme.vocab).is_of_bytes:
        return lambda text: message(
            "cause-byte-absent",
            "{text} needs the byte that is written {token!q}, and this byte-level vocab lacks it. Use a model that was "
            "trained on text of this kind.",
            text=text,
            token=token.text,
        )
    return _only_bare(source, scheme) or _in_no_form


def _only_bare(source: str, scheme: Scheme) -> Reason | None:
    bare = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", source)))
    if not bare or bare == source:
        return None
    if (known := next(filter(alphabet_of(scheme.vocab).spells, (bare, bare.lower(), bare.upper())), None)) is None:
        return None
    return lambda text: message(
        "cause-only-bare",
        "{text} is not in the vocab, which has only the plain {bare!q}. Write that if the word stays the same. If your "
        "language needs the mark, use a model for it or, as a last resort, add the letter to the vocab and train.",
        text=text,
        bare=known,
    )


def _in_no_form(text: str) -> Message:
    return message(
        "cause-absent",
        "{text} is not in the vocab. Check its spelling, and that this is the model's own vocab. Then write it in "
        "another way that sounds the same or, as a last resort, add it to the vocab and train the model on it.",
        text=text,
    )

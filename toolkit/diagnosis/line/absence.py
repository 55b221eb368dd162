"""The last causes: text that the vocab has in no spelling. Extending the vocab is always the last advice."""

import unicodedata
from itertools import combinations

import regex

from ...files.vocab.vocab import is_special
from ...messages import Message, message
from ...pipeline.scheme import Scheme
from ..fixes.stretches import Reason, Stretch
from ..vocab.alphabet import Alphabet, alphabet_of, script_of

# Marks that everyday writing leaves out: Arabic and Hebrew vowel signs, and the stress mark on a Cyrillic vowel.
_OPTIONAL_MARK = regex.compile(
    r"[\u064b-\u0652\u0670\u05b0-\u05bd\u05c1\u05c2\u05c7]|(?<=[аеёиоуыэюяіїє])\u0301", regex.I
)
_ACCENTED = regex.compile(r"([^\u0300-\u036f])([\u0300-\u036f]{1,3})")
_OF_THE_LETTER = "\u0302\u0306\u031b"  # Vietnamese â, ă and ư are letters, and their other marks are tones.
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
    return _only_inside(source, scheme) or _with_fewer_marks(source, scheme) or _in_no_form


def _only_inside(source: str, scheme: Scheme) -> Reason | None:
    if len(source) != 1 or source in scheme.vocab or not alphabet_of(scheme.vocab).spells(source):
        return None
    if not (longer := next((text for text in scheme.vocab.texts if source in text and not is_special(text)), None)):
        return None
    return lambda text: message(
        "cause-only-inside",
        "{text} is in the vocab only inside longer tokens, such as {token!q}, and not by itself. Check that this is "
        "the model's own scheme. If it is, use another word or, as a last resort, add the character and train.",
        text=text,
        token=longer,
    )


def _with_fewer_marks(source: str, scheme: Scheme) -> Reason | None:
    alphabet = alphabet_of(scheme.vocab)
    if not _ACCENTED.search(apart := unicodedata.normalize("NFD", source)):
        return None
    cases = apart, apart.lower(), apart.upper()
    forms = (_composed(_ACCENTED.sub(lambda letter: _nearest(letter[1], letter[2], alphabet), case)) for case in cases)
    if (near := next((form for form in forms if alphabet.spells(form) and not scheme.run(form).lost), None)) is None:
        return None
    return lambda text: message(
        "cause-nearest",
        "{text} is not in the vocab, whose nearest spelling is {near!q}. Write that if the word stays the same. If "
        "your language needs the mark, use a model for it or, as a last resort, add the letter to the vocab and train.",
        text=text,
        near=near,
    )


def _nearest(base: str, marks: str, alphabet: Alphabet) -> str:
    """The letter with as many of its marks as the vocab has for it: `ữ` gives `ư`, or else `u`."""
    fewer = (kept for count in range(len(marks), 0, -1) for kept in combinations(marks, count))
    ranked = sorted(fewer, key=lambda kept: (-len(kept), {*kept}.isdisjoint(_OF_THE_LETTER)))
    return next(filter(alphabet.spells, (_composed(base + "".join(kept)) for kept in ranked)), base)


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _in_no_form(text: str) -> Message:
    return message(
        "cause-absent",
        "{text} is not in the vocab. Check its spelling, and that this is the model's own vocab. Then write it in "
        "another way that sounds the same or, as a last resort, add it to the vocab and train the model on it.",
        text=text,
    )

"""Listed words that differ from a lost one only in case, accents, or the spelling of ß and the umlauts."""

import unicodedata

from ...messages import Message, message
from ..scheme import Scheme

_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "æ": "ae", "ø": "oe", "œ": "oe"})
_UNCROSSED = str.maketrans("đłøı", "dloi")
_MOST_NAMED = 3


class NearSpellings:
    """The words are those of the scheme's lexicon or seg_dict, or else those of its vocab."""

    def __init__(self, scheme: Scheme) -> None:
        listing = scheme.files.lexicon or scheme.files.seg_dict
        self._scheme, self._words = scheme, listing.tokens_of if listing else scheme.vocab.id_of
        self._by_plain_form: dict[str, list[str]] = {}
        for word in self._words:
            # An ASCII word is found without an index. A word with no case, such as a Han word, has no such spellings.
            if not word.isascii() and word.lower() != word.upper():
                for form in _plain_forms(word):
                    self._by_plain_form.setdefault(form, []).append(word)

    def offer(self, word: str) -> Message | None:
        """It is never a fix, because `Masse` and `Maße` are two words."""
        if len(word) == 1:
            return None
        near = (
            other
            for form in _plain_forms(word)
            for other in (*self._by_plain_form.get(form, ()), form, form.capitalize(), form.upper())
        )
        if not (usable := {other for other in near if other in self._words and not self._scheme.run(other).lost}):
            return None
        return message(
            "advice-near-spelling",
            "The model knows {words!q}. If you mean that, write it in that way.",
            words=sorted(usable)[:_MOST_NAMED],
        )


def _plain_forms(word: str) -> list[str]:
    """`Größe` gives `["groesse", "grosse"]`."""
    folded = unicodedata.normalize("NFC", word).casefold()
    forms = (unicodedata.normalize("NFD", folded.translate(table)) for table in (_SPELLED_OUT, _UNCROSSED))
    return [*dict.fromkeys("".join(char for char in form if not "\u0300" <= char <= "\u036f") for form in forms)]

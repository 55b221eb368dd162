"""Files that list words with their tokens: lexicons and FunASR's seg_dict."""

import re
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile
from typing import NamedTuple

from ...messages import Message, message
from ..source import Source, fields

_PROBABILITY = re.compile(r"[0-9]+\.[0-9]+(?:e-?[0-9]+)?|1")
_VARIANT = re.compile(r".+\([0-9]\)")
_STRESSED = re.compile(r"[A-Z]{2}[012]")


class Listing(NamedTuple):
    word: str
    tokens: tuple[str, ...]
    line: int


@dataclass(frozen=True, eq=False)
class Lexicon:
    name: str
    format: str
    listings: list[Listing]
    sha256: str = ""

    def __len__(self) -> int:
        return len(self.listings)

    @cached_property
    def tokens_of(self) -> dict[str, tuple[str, ...]]:
        """Each word's last listing, which is the one that the Python toolkits keep."""
        return {listing.word: listing.tokens for listing in self.listings}

    @cached_property
    def tokens(self) -> set[str]:
        return {token for listing in self.listings for token in listing.tokens}

    @cached_property
    def word_lengths(self) -> dict[str, list[int]]:
        return lengths_by_first_character(self.tokens_of)


def lengths_by_first_character(words: Iterable[str]) -> dict[str, list[int]]:
    """The lengths worth trying in a longest match, longest first, which keeps it linear in the line."""
    lengths: dict[str, set[int]] = {}
    for word in words:
        lengths.setdefault(word[0], set()).add(len(word))
    return {first: sorted(found, reverse=True) for first, found in lengths.items()}


def read_seg_dict(source: Source) -> Lexicon:
    return Lexicon(source.name, "seg-dict", _listings(source, _no_pieces), source.sha256)


def read_lexicon(source: Source) -> Lexicon:
    """Kaldi's lexicon.txt or lexiconp.txt, MFA's dictionaries, and CMUdict.

    CMUdict's `WORD(2)` stays a word of its own, as it does in every toolkit here.
    """
    listings = _listings(source, _no_phones)
    if 2 * sum(_has_probability(listing.tokens) for listing in listings) > len(listings):
        return Lexicon(source.name, "probabilities", [*map(_without_probabilities, listings)], source.sha256)
    if any(_VARIANT.fullmatch(listing.word) for listing in listings):
        return Lexicon(source.name, "cmudict", [*map(_without_comment, listings)], source.sha256)
    return Lexicon(source.name, "kaldi", [*map(_without_comment, listings)], source.sha256)


def _listings(source: Source, incomplete: Callable[[str], Message]) -> list[Listing]:
    listings = []
    for number, line in enumerate(source.lines(), 1):
        row = fields(line)
        if not row or line.startswith(";;;"):
            continue
        if len(row) == 1:
            raise source.error(incomplete(row[0]), number)
        listings.append(Listing(row[0], tuple(map(sys.intern, row[1:])), number))
    if not listings:
        raise source.error(
            message(
                "lexicon-comments", "the file has only comments. It should list words, each with its phones or pieces."
            )
        )
    return listings


def _no_pieces(word: str) -> Message:
    return message("lexicon-no-pieces", "{word!q} has no pieces. Add them, or remove the line.", word=word)


def _no_phones(word: str) -> Message:
    return message("lexicon-no-phones", "{word!q} has no phones. Add them, or remove the line.", word=word)


def _has_probability(tokens: Sequence[str]) -> bool:
    return len(tokens) > 1 and bool(_PROBABILITY.fullmatch(tokens[0]))


def _without_probabilities(listing: Listing) -> Listing:
    *leading, last = listing.tokens
    return listing._replace(tokens=(*dropwhile(_PROBABILITY.fullmatch, leading), last))


def _without_comment(listing: Listing) -> Listing:
    """Only CMUdict has comments after the phones. Elsewhere `#` can be a phone."""
    if "#" not in listing.tokens[1:-1]:
        return listing
    phones = listing.tokens[: listing.tokens.index("#", 1)]
    is_comment = listing.tokens[len(phones) + 1].islower() and any(map(_STRESSED.fullmatch, phones))
    return listing._replace(tokens=phones) if is_comment else listing

"""The reading that a user chooses for a character that has several."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from ...files.keyword_list import KeywordLine, split_weight
from ...pipeline.aligned import Aligned
from ...pipeline.parts.pronouncer import Pronouncer
from ...pipeline.scheme import Run, Scheme
from ...pipeline.steps import pinyin


class Polyphone(NamedTuple):
    key: str  # under which a choice is given
    char: str
    chosen: str
    options: list[str]  # the toolkit's own reading comes first

    @property
    def is_changed(self) -> bool:
        return self.chosen != self.options[0]


def line_keys(lines: list[KeywordLine]) -> list[str]:
    """A name for each line that survives edits of its boost, threshold and label, and of other lines.

    Lines with the same phrase get a second part, from their labels. Nothing tells which of two equal lines was
    deleted, so that part ends when their number changes.
    """
    names = [(split_weight(line.phrase)[0], line.label) for line in lines]
    phrases, totals, seen, keys = Counter(phrase for phrase, _ in names), Counter(names), Counter[object](), []
    for name in names:
        seen[name] += 1
        twin = f"-{_digest(name, seen[name], totals[name])}" if phrases[name[0]] > 1 else ""
        keys.append(_digest(name[0]) + twin)
    return keys


def _digest(*values: object) -> str:
    return hashlib.blake2s(ascii(values).encode(), digest_size=8).hexdigest()


def with_readings(scheme: Scheme, run: Run, line_key: str, chosen: Mapping[str, str]) -> tuple[Run, list[Polyphone]]:
    """The run with the user's readings, and every character that has a choice."""
    pronouncer, tokens, found = scheme.part(Pronouncer), run.tokens, []
    for reading in pronouncer.readings(Aligned.of(run.text)):
        options, key = [reading.syllable, *pinyin.other_readings(reading)], f"{line_key}:{reading.span[0]}"
        if len(options) > 1:
            # What was chosen while the phrase stood only once still holds when it is repeated.
            wanted = chosen.get(key) or chosen.get(f"{line_key.partition('-')[0]}:{reading.span[0]}", "")
            syllable = wanted if wanted in options else reading.syllable
            found.append(Polyphone(key, reading.source, syllable, options))
            if syllable != reading.syllable:
                kept = [token for token in tokens if token.span != reading.span]
                respelled = kept + pronouncer.spell(reading._replace(syllable=syllable))
                tokens = sorted(respelled, key=lambda token: token.span or (0, 0))
    return run if tokens is run.tokens else scheme.assemble(run.text, tokens), found

"""The reading that a user chooses for a character that has several."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from ...files.keyword_list import KeywordLine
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
    """A name for each line that survives edits of other lines, and that no other line can take over.

    Nothing tells which of two equal lines was deleted, so their names end when their number changes.
    """
    texts = [" ".join(line.text.split()) for line in lines]
    totals, seen, keys = Counter(texts), Counter[str](), []
    for text in texts:
        seen[text] += 1
        keys.append(hashlib.blake2s(ascii((text, seen[text], totals[text])).encode(), digest_size=8).hexdigest())
    return keys


def with_readings(scheme: Scheme, run: Run, line_key: str, chosen: Mapping[str, str]) -> tuple[Run, list[Polyphone]]:
    """The run with the user's readings, and every character that has a choice."""
    pronouncer, tokens, found = scheme.part(Pronouncer), run.tokens, []
    for reading in pronouncer.readings(Aligned.of(run.text)):
        options, key = [reading.syllable, *pinyin.other_readings(reading)], f"{line_key}:{reading.span[0]}"
        if len(options) > 1:
            syllable = chosen[key] if chosen.get(key) in options else reading.syllable
            found.append(Polyphone(key, reading.source, syllable, options))
            if syllable != reading.syllable:
                kept = [token for token in tokens if token.span != reading.span]
                respelled = kept + pronouncer.spell(reading._replace(syllable=syllable))
                tokens = sorted(respelled, key=lambda token: token.span or (0, 0))
    return run if tokens is run.tokens else scheme.assemble(run.text, tokens), found

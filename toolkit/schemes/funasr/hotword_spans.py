"""Where FunASR's contextual training places hotwords. Ranges are of tokens, with inclusive ends."""

import random

_SHORTEST, _LONGEST = 2, 8
_SAMPLE_RATE, _DOUBLE_RATE = 0.6, 0.1


def true_spans(tokens: list[str], hotwords: list[list[str]]) -> list[list[int]]:
    found = {
        (start, start + len(hotword) - 1)
        for hotword in set(map(tuple, hotwords))
        for start, token in enumerate(tokens)
        if token == hotword[0] and tuple(tokens[start : start + len(hotword)]) == hotword
    }
    return [list(span) for span in sorted(found)]


def toolkit_span(tokens: list[str], hotwords: list[list[str]]) -> list[int] | None:
    """The toolkit searches the joined tokens, and takes the character offset for a token index."""
    line = " ".join(tokens)
    for hotword in hotwords:
        if (offset := line.find(" ".join(hotword))) >= 0:
            return [offset, offset + max(len(hotword) - 1, 1)]
    return None


def sampled_spans(count: int, seed: int) -> list[list[int]]:
    """The draws come in the toolkit's order, so a seed gives what `random.seed` gives there."""
    draw = random.Random(seed)

    def starting_in(first: int, last: int, longest: int = _LONGEST) -> list[int]:
        start = draw.randint(first, last)
        return [start, draw.randint(start + _SHORTEST - 1, min(count, start + longest) - 1)]

    if count < _SHORTEST or draw.random() >= _SAMPLE_RATE:
        return []
    if count == _SHORTEST:
        return [[0, count - 1]]
    if draw.random() < _DOUBLE_RATE and count > _LONGEST + _SHORTEST + 2:
        first = starting_in(0, count // 3, min(_LONGEST, count // 2))
        return [first, starting_in(first[1] + 1, count - _SHORTEST)]
    return [starting_in(0, count - _SHORTEST)]

"""Sentences that say how a written vocab differs from the file that was read."""

from collections.abc import Iterator, Sequence

from ..errors import counted, quote
from . import vocab_columns, vocab_config
from .source import codec_name, fields
from .vocab import Vocab

BY_POSITION = ("token-count", "fairseq", "lines", "spm-vocab", "json-list", "yaml")

_COUNTED = ("token-count", "fairseq")
_LISTED = 10


def changes(original: Vocab, written: Vocab, format: str) -> list[str]:
    """`written` is the vocab that was written as `format`: the original, or what `extended` made of it."""
    return [*_added(original, written, format), *_left_behind(original, format), *_cleaned(original)]


def has_counts(vocab: Vocab) -> bool:
    return vocab.weights is not None and not vocab.format.startswith("spm")


def _added(original: Vocab, written: Vocab, format: str) -> Iterator[str]:
    if added := [f"{quote(entry.text)} as id {entry.id}" for entry in written if entry.text not in original]:
        yield f"The file has {counted(len(added), 'new token')}: {_some(added)}. The model has not learned them."
        if original.format == "json-map" and not vocab_config.config_of(original):
            yield "If the model also has an added_tokens.json, check that it does not use the same ids."
        if format == "spm-vocab" or (format in _COUNTED and has_counts(original)):
            yield f"The new tokens were given the file's lowest {'count' if format in _COUNTED else 'score'}."
    for key, size in vocab_config.outgrown_sizes(written).items() if format == original.format else ():
        yield f"{quote(key)} was raised to {size}, so that every id fits. The model's embedding must have that size."
    if format in _COUNTED and not has_counts(original):
        yield "The counts are invented, because the source has none. They only keep the order."


def _left_behind(original: Vocab, format: str) -> Iterator[str]:
    if (repeated := len(original) - len(original.id_of)) and format in BY_POSITION:
        yield f"The file keeps {counted(repeated, 'duplicate entry', 'duplicate entries')}, so that no id changes."
    elif repeated:
        dropped = counted(repeated, "duplicate entry was", "duplicate entries were")
        yield f"{dropped} dropped. The first entry of each token gives its id."
    if format != original.format and (keys := vocab_config.other_keys(original)):
        yield f"Only the vocab was written. These keys were left behind: {_some([*map(quote, keys)])}."
    if original.format in ("tokenizer-json", "spm-model"):
        yield "Only the vocab was written. The tokenizer's rules for splitting text were left behind."
    if has_counts(original) and format not in _COUNTED:
        yield "The counts were left behind."
    if original.format.startswith("spm") and format != "spm-vocab":
        yield "The scores were left behind."


def _cleaned(original: Vocab) -> Iterator[str]:
    if original.format == "spm-model":
        return
    codec = codec_name(original.source.encoding).removesuffix("-sig")
    saved = original.source.data.decode(codec)
    if codec != "utf-8":
        yield f"The encoding was changed from {codec.upper()} to UTF-8."
    if saved.startswith("\ufeff"):
        yield "The byte order mark (BOM) was removed."
    if "\r" in saved:
        line_end = "CRLF" if "\r\n" in saved else "CR"
        yield f"The line ends were changed from {line_end} to LF."
    if original.format in vocab_columns.FORMATS and original.lines:
        lines, used = original.source.lines(), set(original.lines)
        if blank := sum(not fields(line) and number not in used for number, line in enumerate(lines, 1)):
            yield f"{counted(blank, 'blank line was', 'blank lines were')} removed."
        if spaced := sum(line.endswith((" ", "\t")) and bool(fields(line)) for line in lines):
            yield f"Spaces were removed from the end of {counted(spaced, 'line')}."
        if not saved.endswith(("\n", "\r")):
            yield "The last line was given a line end."


def _some(items: Sequence[str]) -> str:
    more = f" and {len(items) - _LISTED:,} more" if len(items) > _LISTED else ""
    return ", ".join(items[:_LISTED]) + more

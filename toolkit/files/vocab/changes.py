"""Sentences that say how a written vocab differs from the file that was read."""

from collections.abc import Iterator, Sequence

from ...errors import quote
from ...messages import Message, message, plural
from ..source import codec_name, fields
from . import columns as vocab_columns
from . import in_config as vocab_config
from .vocab import Vocab

BY_POSITION = ("token-count", "fairseq", "lines", "spm-vocab", "json-list", "symbols", "yaml")

_COUNTED = ("token-count", "fairseq")
_LISTED = 10


def changes(original: Vocab, written: Vocab, format: str) -> list[str]:
    """`written` is the vocab that was written as `format`: the original, or what `extended` made of it."""
    return [*_added(original, written, format), *_left_behind(original, format), *_cleaned(original)]


def has_counts(vocab: Vocab) -> bool:
    return vocab.weights is not None and not vocab.format.startswith("spm")


def _added(original: Vocab, written: Vocab, format: str) -> Iterator[Message]:
    if added := [entry for entry in written if entry.text not in original]:
        listed = [message("change-token", "{token!q} as id {id}", token=entry.text, id=entry.id) for entry in added]
        yield plural(
            "change-added",
            "The file has {count:,} new token: {tokens}. The model has not learned it.",
            "The file has {count:,} new tokens: {tokens}. The model has not learned them.",
            len(added),
            tokens=_some(listed),
        )
        if original.format == "json-map" and not vocab_config.config_of(original):
            yield message(
                "change-added-tokens",
                "If the model also has an added_tokens.json, check that it does not use the same ids.",
            )
        if format == "spm-vocab":
            yield message("change-lowest-score", "The new tokens were given the file's lowest score.")
        if format in _COUNTED and has_counts(original):
            yield message("change-lowest-count", "The new tokens were given the file's lowest count.")
    for key, size in vocab_config.outgrown_sizes(written).items() if format == original.format else ():
        yield message(
            "change-size",
            "{key!q} was raised to {size}, so that every id fits. The model's embedding must have that size.",
            key=key,
            size=size,
        )
    if format in _COUNTED and not has_counts(original):
        yield message(
            "change-invented", "The counts are invented, because the source has none. They only keep the order."
        )


def _left_behind(original: Vocab, format: str) -> Iterator[Message]:
    if (repeated := len(original) - len(original.id_of)) and format in BY_POSITION:
        yield plural(
            "change-duplicates-kept",
            "The file keeps {count:,} duplicate entry, so that no id changes.",
            "The file keeps {count:,} duplicate entries, so that no id changes.",
            repeated,
        )
    elif repeated:
        yield plural(
            "change-duplicates-dropped",
            "{count:,} duplicate entry was dropped. The first entry of each token gives its id.",
            "{count:,} duplicate entries were dropped. The first entry of each token gives its id.",
            repeated,
        )
    if format != original.format and (keys := vocab_config.other_keys(original)):
        yield message(
            "change-keys",
            "Only the vocab was written. These keys were left behind: {keys}.",
            keys=_some([*map(quote, keys)]),
        )
    if original.format in ("tokenizer-json", "spm-model"):
        yield message(
            "change-rules", "Only the vocab was written. The tokenizer's rules for splitting text were left behind."
        )
    if has_counts(original) and format not in _COUNTED:
        yield message("change-counts", "The counts were left behind.")
    if original.format.startswith("spm") and format != "spm-vocab":
        yield message("change-scores", "The scores were left behind.")


def _cleaned(original: Vocab) -> Iterator[Message]:
    if original.is_binary:
        return
    codec = codec_name(original.source.encoding).removesuffix("-sig")
    saved = original.source.data.decode(codec)
    if codec != "utf-8":
        yield message("change-encoding", "The encoding was changed from {encoding} to UTF-8.", encoding=codec.upper())
    if saved.startswith("\ufeff"):
        yield message("change-bom", "The byte order mark (BOM) was removed.")
    if "\r" in saved:
        line_end = "CRLF" if "\r\n" in saved else "CR"
        yield message("change-line-ends", "The line ends were changed from {line_end} to LF.", line_end=line_end)
    if original.format in vocab_columns.FORMATS and original.lines:
        lines, used = original.source.lines(), set(original.lines)
        if blank := sum(not fields(line) and number not in used for number, line in enumerate(lines, 1)):
            yield plural(
                "change-blank-lines", "{count:,} blank line was removed.", "{count:,} blank lines were removed.", blank
            )
        if spaced := sum(line.endswith((" ", "\t")) and bool(fields(line)) for line in lines):
            yield plural(
                "change-spaces",
                "Spaces were removed from the end of {count:,} line.",
                "Spaces were removed from the end of {count:,} lines.",
                spaced,
            )
        if not saved.endswith(("\n", "\r")):
            yield message("change-last-line", "The last line was given a line end.")


def _some(items: Sequence[str]) -> Sequence[str] | Message:
    if len(items) <= _LISTED:
        return items
    return message("change-more", "{some} and {count:,} more", some=items[:_LISTED], count=len(items) - _LISTED)

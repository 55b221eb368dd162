"""Checks of a vocab: as a file, as a table, and against the model's other files."""

import codecs
from collections.abc import Collection, Iterable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from ...characters import describe, is_invisible
from ...files.model.model_files import ModelFiles
from ...files.source import codec_name
from ...files.vocab import columns as vocab_columns
from ...files.vocab import json_formats as vocab_json
from ...files.vocab.vocab import UNKNOWNS, Vocab
from ...messages import message, plural, sentences
from ...pipeline.parts.checker import Checker
from ...pipeline.scheme import Scheme
from .companions import against_companions
from .finding import Finding as Finding
from .finding import quote_some

_MOST_OF_A_KIND = 50
_GAPS_LISTED = 3


class Reader(NamedTuple):
    """What is known of the toolkit that will read the files."""

    scheme: Scheme | None = None  # the model's own, or else the best guess
    is_known: bool = False
    loads: bool = False  # it reads every token with its id
    has_loader: bool = False  # its loader was tried on the file's bytes
    only_speaks: bool = False  # it never turns an id back into a token


def find_faults(vocab: Vocab, files: ModelFiles, reader: Reader, others: Iterable[Finding]) -> list[Finding]:
    """The gravest come first. `others` are what the rest of the model shows."""
    checker = reader.scheme.part(Checker) if reader.scheme else None
    refusal = checker.refusal() if checker else None
    is_accepted = reader.is_known and reader.loads
    checks = [
        [Finding("toolkit-stops", "error", None, refusal)] if refusal else (),
        _that_matter(_saving_habits(vocab), reader),
        _that_matter(_blank_lines(vocab), reader),
        () if vocab.is_binary else _duplicates(vocab, is_accepted),
        _calmed(_shared_ids(vocab), is_accepted and reader.only_speaks),
        _gaps(vocab, checker.other_ids() if checker else (), reader),
        _calmed(_invisible_tokens(vocab), is_accepted),
        () if reader.is_known else _missing_unknown(vocab),
        _calmed(_missing_bytes(vocab), is_accepted),
        against_companions(vocab, files, checker),
        others,
    ]
    found = [finding for check in checks for finding in _first_ones(iter(check))]
    return sorted(found, key=lambda finding: ("error", "warning", "info").index(finding.severity))


def mismatch(files: ModelFiles, scheme: Scheme | None) -> str | None:
    """What shows that the files are not of one model, if this scheme reads them."""
    findings = against_companions(files.vocab, files, scheme.part(Checker) if scheme else None) if files.vocab else ()
    evidence = next((finding.message for finding in findings if finding.severity == "error"), None)
    return evidence and message(
        "finding-not-one-model", "These files do not seem to belong to one model. {evidence}", evidence=evidence
    )


def _that_matter(habits: Iterator[Finding], reader: Reader) -> Iterator[Finding]:
    """How a file was saved matters only to a loader, so the verdict of the toolkit's own loader settles it."""
    if not (reader.is_known and reader.loads):
        return habits
    return (habit for habit in habits if not reader.has_loader and habit.severity != "info")


def _calmed(findings: Iterator[Finding], is_accepted: bool) -> Iterator[Finding]:
    return (finding._replace(severity="info") for finding in findings) if is_accepted else findings


def _first_ones(findings: Iterator[Finding]) -> Iterator[Finding]:
    yield from islice(findings, _MOST_OF_A_KIND)
    if following := next(findings, None):
        said = plural(
            "finding-more",
            "There is {count:,} more of this kind from here on.",
            "There are {count:,} more of this kind from here on.",
            1 + sum(1 for _each in findings),
        )
        yield following._replace(message=said)


def _saving_habits(vocab: Vocab) -> Iterator[Finding]:
    if vocab.is_binary:
        return
    data, codec = vocab.source.data, codec_name(vocab.source.encoding)
    text = data.decode(codec)
    allows_mark = vocab.format.endswith("yaml")
    if not allows_mark and data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        said = message(
            "finding-bom", "Toolkits read the byte order mark as part of the first token. Save as UTF-8 without it."
        )
        yield Finding("bom", "warning", 1, said)
    if codec != "utf-8-sig" and text.encode(errors="replace") != data:
        said = message(
            "finding-not-utf8", "The file is {codec}, and toolkits read UTF-8. Save it as UTF-8.", codec=codec
        )
        yield Finding("not-utf8", "error", None, said)
    if "\r" in text:
        said = message("finding-crlf", "Lines end in CR or CRLF, which some loaders cannot read. All of them read LF.")
        yield Finding("crlf", "info", text.count("\n", 0, text.index("\r")) + 1, said)
    if vocab.format == "lines" and not text.endswith(("\n", "\r")):
        said = message(
            "finding-no-final-newline",
            "The last line has no line end, so some loaders drop the last character of its token.",
        )
        yield Finding("no-final-newline", "info", (vocab.lines or [1])[-1], said)


def _blank_lines(vocab: Vocab) -> Iterator[Finding]:
    if vocab.format not in vocab_columns.FORMATS:
        return
    entries = set(vocab.lines or ())
    for number, line in enumerate(vocab.source.lines(), 1):
        bare = line.strip(" \t")
        if not bare and number not in entries:
            said = message("finding-blank-line", "A blank line stops or misleads most loaders. Remove it.")
            yield Finding("blank-line", "warning", number, said)
        elif bare and bare != line and not bare.isdigit():
            said = message("finding-stray-space", "Some loaders keep the space around this line. Remove it.")
            yield Finding("stray-space", "info", number, said)


def _duplicates(vocab: Vocab, is_accepted: bool) -> Iterator[Finding]:
    seen = set()
    for entry in vocab if len(vocab.id_of) < len(vocab) else ():
        if entry.text in seen and is_accepted:
            said = message(
                "finding-listed-again",
                "{token!q} has id {first}, and is listed again with id {id}.",
                token=entry.text,
                first=vocab.id_of[entry.text],
                id=entry.id,
            )
            yield Finding("duplicate-token", "info", entry.line, said)
        elif entry.text in seen and entry.id == vocab.id_of[entry.text]:
            said = message(
                "finding-repeated", "{token!q} is listed again with the same id. Remove this line.", token=entry.text
            )
            yield Finding("duplicate-token", "warning", entry.line, said)
        elif entry.text in seen:
            said = message(
                "finding-duplicate",
                "{token!q} has id {first}, and is listed again with id {id}. If this one was added after training, "
                "remove it. Otherwise keep it, because most training scripts use the last id, and rename the first to "
                "<unused{first}>. Removing that one would leave a gap or shift the later ids.",
                token=entry.text,
                first=vocab.id_of[entry.text],
                id=entry.id,
            )
            yield Finding("duplicate-token", "warning", entry.line, said)
        seen.add(entry.text)


def _shared_ids(vocab: Vocab) -> Iterator[Finding]:
    for entry in vocab if len(vocab.text_of) < len(vocab) else ():
        if (first := vocab.text_of[entry.id]) != entry.text:
            named = {"token": entry.text, "id": entry.id, "first": first}
            if first.lower() == entry.text.lower():
                said = message(
                    "finding-shared-by-cases",
                    "{token!q} shares id {id} with {first!q}. Some voices do this on purpose.",
                    **named,
                )
                yield Finding("shared-id", "info", entry.line, said)
            else:
                said = message(
                    "finding-shared-id",
                    "{token!q} shares id {id} with {first!q}, so the model cannot tell them apart.",
                    **named,
                )
                yield Finding("shared-id", "warning", entry.line, said)


def _gaps(vocab: Vocab, other_ids: Collection[int], reader: Reader) -> Iterator[Finding]:
    ids = sorted({*vocab.text_of, *other_ids})
    gaps = [range(previous + 1, id) for previous, id in pairwise([-1, *ids]) if id > previous + 1]
    is_harmless = reader.loads and reader.only_speaks
    if gaps and (is_harmless or (len(gaps) > _GAPS_LISTED and vocab.format in vocab_json.FORMATS)):
        said = plural(
            "finding-id-gaps",
            "The ids have {count:,} gap. That does no harm here, but a list of one token a line cannot hold it.",
            "The ids have {count:,} gaps. That does no harm here, but a list of one token a line cannot hold them.",
            len(gaps),
        )
        yield Finding("id-gap", "info", None, said)
        return
    line_of = {entry.id: entry.line for entry in reversed([*vocab])} if gaps else {}
    for gap in gaps:
        unused = plural(
            "finding-id-gap",
            "No token has id {first}.",
            "No token has ids {first} to {last}.",
            gap.stop - gap.start,
            first=gap.start,
            last=gap.stop - 1,
        )
        if reader.is_known and reader.loads:
            harm = message("finding-gap-unwritten", "If the model gives such an id, it cannot be turned into text.")
        else:
            harm = message("finding-gap-shifts", "Loaders that count lines will stop or shift the later ids.")
        yield Finding("id-gap", "warning", line_of.get(gap.stop), sentences(unused, harm))


def _invisible_tokens(vocab: Vocab) -> Iterator[Finding]:
    hidden = {char for char in set("".join(vocab.texts)) if is_invisible(char) or (char.isspace() and char != " ")}
    for entry in vocab if hidden else ():
        if char := next((char for char in entry.text if char in hidden), None):
            said = message(
                "finding-invisible",
                "The token with id {id} holds {char}, which cannot be seen.",
                id=entry.id,
                char=describe(char),
            )
            yield Finding("invisible-token", "warning" if char.isspace() else "info", entry.line, said)


def _missing_unknown(vocab: Vocab) -> Iterator[Finding]:
    if vocab.first_id(*UNKNOWNS) is None:
        said = message("finding-no-unk", "There is no <unk>, which some toolkits need.")
        yield Finding("no-unk", "info", None, said)


def _missing_bytes(vocab: Vocab) -> Iterator[Finding]:
    absent = [token for byte in range(256) if (token := f"<0x{byte:02X}>") not in vocab]
    if 0 < len(absent) < 256:
        said = plural(
            "finding-incomplete-bytes",
            "Byte fallback needs 256 byte tokens, and {count} is missing: {tokens}.",
            "Byte fallback needs 256 byte tokens, and {count} are missing: {tokens}.",
            len(absent),
            tokens=quote_some(absent),
        )
        yield Finding("incomplete-bytes", "warning", None, said)

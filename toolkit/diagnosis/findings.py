"""Checks of a vocab: as a file, as a table, and against the model's other files."""

import codecs
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from ..characters import describe, is_invisible
from ..errors import quote
from ..files import vocab_columns
from ..files.bpe_model import BpeModel
from ..files.lexicon import Lexicon
from ..files.model_files import ModelFiles
from ..files.source import codec_name
from ..files.vocab import DISAMBIGUATION, UNKNOWNS, Vocab, is_special

Severity = Literal["error", "warning", "info"]

_MOST_OF_A_KIND = 50
_BREAKS_MOST_INPUT = 0.1  # the share of missing tokens from which few sentences get through


class Finding(NamedTuple):
    code: str
    severity: Severity
    line: int | None
    message: str


def find_faults(vocab: Vocab, files: ModelFiles, model_size: int | None) -> list[Finding]:
    checks = [
        _saving_habits(vocab),
        _blank_lines(vocab),
        _duplicates(vocab),
        _shared_ids(vocab),
        _gaps(vocab),
        _invisible_tokens(vocab),
        _missing_specials(vocab),
        _against_companions(vocab, files),
        _against_size(vocab, model_size) if model_size is not None else (),
    ]
    found = [finding for check in checks for finding in _first_ones(iter(check))]
    return sorted(found, key=lambda finding: ("error", "warning", "info").index(finding.severity))


def mismatch(files: ModelFiles) -> str | None:
    """What shows that the files are not of one model."""
    findings = _against_companions(files.vocab, files) if files.vocab else ()
    evidence = next((finding.message for finding in findings if finding.severity == "error"), None)
    return evidence and f"These files do not seem to belong to one model. {evidence}"


def _first_ones(findings: Iterator[Finding]) -> Iterator[Finding]:
    yield from islice(findings, _MOST_OF_A_KIND)
    if following := next(findings, None):
        yield following._replace(message=f"{1 + sum(1 for _ in findings):,} more of this kind, from here on.")


def _saving_habits(vocab: Vocab) -> Iterator[Finding]:
    if vocab.format == "spm-model":
        return
    data, codec = vocab.source.data, codec_name(vocab.source.encoding)
    text = data.decode(codec)
    if data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        message = "Toolkits take the byte order mark for part of the first token. Save as UTF-8 without it."
        yield Finding("bom", "warning", 1, message)
    if codec != "utf-8-sig" and text.encode(errors="replace") != data:
        yield Finding("not-utf8", "error", None, f"The file is {codec}, and toolkits read UTF-8. Save it so.")
    if "\r" in text:
        message = "Lines end in CR or CRLF. Most loaders cope, but not all; LF is safe."
        yield Finding("crlf", "info", text.count("\n", 0, text.index("\r")) + 1, message)
    if vocab.format == "lines" and not text.endswith(("\n", "\r")):
        message = "The last line has no line end, so F5-TTS would cut a character off its token."
        yield Finding("no-final-newline", "info", (vocab.lines or [1])[-1], message)


def _blank_lines(vocab: Vocab) -> Iterator[Finding]:
    if vocab.format not in vocab_columns.FORMATS:
        return
    entries = set(vocab.lines or ())
    for number, line in enumerate(vocab.source.lines(), 1):
        bare = line.strip(" \t")
        if not bare and number not in entries:
            yield Finding("blank-line", "warning", number, "A blank line stops or misleads most loaders. Remove it.")
        elif bare and bare != line and not bare.isdigit():
            yield Finding("stray-space", "info", number, "Some loaders keep the space around this line. Remove it.")


def _duplicates(vocab: Vocab) -> Iterator[Finding]:
    seen = set()
    for entry in vocab if len(vocab.id_of) < len(vocab) else ():
        if entry.text in seen:
            message = f"{quote(entry.text)} has id {vocab.id_of[entry.text]}, and is listed again with id {entry.id}."
            yield Finding("duplicate-token", "warning", entry.line, message)
        seen.add(entry.text)


def _shared_ids(vocab: Vocab) -> Iterator[Finding]:
    for entry in vocab if len(vocab.text_of) < len(vocab) else ():
        if (first := vocab.text_of[entry.id]) != entry.text:
            message = f"{quote(entry.text)} shares id {entry.id} with {quote(first)}"
            if first.lower() == entry.text.lower():
                yield Finding("shared-id", "info", entry.line, message + ", as Coqui and MMS exports do on purpose.")
            else:
                yield Finding("shared-id", "warning", entry.line, message + ", so the model cannot tell them apart.")


def _gaps(vocab: Vocab) -> Iterator[Finding]:
    after = {id: previous for previous, id in pairwise([-1, *sorted(vocab.text_of)]) if id > previous + 1}
    for entry in vocab if after else ():
        if (previous := after.pop(entry.id, None)) is not None:
            missing = f"id {previous + 1}" if entry.id == previous + 2 else f"ids {previous + 1} to {entry.id - 1}"
            message = f"No token has {missing}. Loaders that count lines will stop or shift the later ids."
            yield Finding("id-gap", "warning", entry.line, message)


def _invisible_tokens(vocab: Vocab) -> Iterator[Finding]:
    hidden = {char for char in set("".join(vocab.texts)) if is_invisible(char) or (char.isspace() and char != " ")}
    for entry in vocab if hidden else ():
        if char := next((char for char in entry.text if char in hidden), None):
            message = f"The token with id {entry.id} holds {describe(char)}, which cannot be seen."
            yield Finding("invisible-token", "warning" if char.isspace() else "info", entry.line, message)


def _missing_specials(vocab: Vocab) -> Iterator[Finding]:
    if vocab.first_id(*UNKNOWNS) is None:
        yield Finding("no-unk", "info", None, "There is no <unk>, which FireRedASR and FunASR need.")
    absent = [token for byte in range(256) if (token := f"<0x{byte:02X}>") not in vocab]
    if 0 < len(absent) < 256:
        message = f"Byte fallback needs 256 byte tokens, and {len(absent)} are missing: {_some(absent)}."
        yield Finding("incomplete-bytes", "warning", None, message)


def _against_companions(vocab: Vocab, files: ModelFiles) -> Iterator[Finding]:
    if files.bpe_model:
        yield from _against_model(vocab, files.bpe_model)
    for lexicon in filter(None, (files.lexicon, files.seg_dict)):
        yield from _against_lexicon(vocab, lexicon)


def _against_model(vocab: Vocab, model: BpeModel) -> Iterator[Finding]:
    pieces = [piece for piece in model.pieces.texts if not is_special(piece)]
    if missing := [piece for piece in pieces if piece not in vocab]:
        message = f"The vocab lacks {len(missing):,} of the {len(pieces):,} pieces of {model.name}: {_some(missing)}."
        yield Finding("model-mismatch", _by_share(len(missing) / len(pieces)), None, message)
    marked = [entry for entry in vocab if entry.text.startswith("▁")]
    if strangers := [entry for entry in marked if entry.text not in model.pieces]:
        message = f"{model.name} never gives {len(strangers):,} of the vocab's {len(marked):,} word-initial pieces: "
        severity = _by_share(len(strangers) / len(marked))
        yield Finding("model-mismatch", severity, strangers[0].line, message + _some(e.text for e in strangers) + ".")


def _against_lexicon(vocab: Vocab, lexicon: Lexicon) -> Iterator[Finding]:
    strays = {token for token in lexicon.tokens if token not in vocab}
    if broken := [listing for listing in lexicon.listings if not strays.isdisjoint(listing.tokens)]:
        counts = Counter(token for listing in broken for token in listing.tokens if token in strays)
        message = (
            f"{len(broken):,} of the {len(lexicon):,} entries of {lexicon.name} use tokens that the vocab lacks: "
            f"{_some(token for token, _ in counts.most_common())}. "
            f"The first is {quote(broken[0].word)}, on line {broken[0].line} there."
        )
        yield Finding("lexicon-mismatch", _by_share(len(broken) / len(lexicon)), None, message)


def _against_size(vocab: Vocab, model_size: int) -> Iterator[Finding]:
    whole = max(vocab.ids) + 1
    spoken = max((e.id for e in vocab if not DISAMBIGUATION.fullmatch(e.text)), default=-1) + 1
    if model_size == whole + 1 and vocab.format == "lines" and vocab.text_of.get(0) == " ":
        return  # F5-TTS, whose vocabs look like this, adds a row for padding
    if model_size not in (whole, spoken):
        without = f" ({spoken:,} without the disambiguation symbols)" if spoken != whole else ""
        message = f"The model has {model_size:,} outputs and the vocab {whole:,} ids{without}. Use the model's own."
        yield Finding("size-mismatch", "error", None, message)


def _by_share(share: float) -> Severity:
    return "error" if share >= _BREAKS_MOST_INPUT else "warning"


def _some(texts: Iterable[str]) -> str:
    first = list(islice(texts, 6))
    return ", ".join(map(quote, first[:5])) + (", …" if len(first) > 5 else "")

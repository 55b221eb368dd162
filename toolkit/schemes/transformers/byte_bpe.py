"""Whisper's byte-level BPE, from any of the files that hold it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...files.vocab.byte_letters import ALPHABET, letters_of
from ...files.vocab.byte_letters import bytes_of as bytes_of
from ...files.vocab.vocab import Vocab
from .whisper_languages import CODES

END, START, NO_TIMESTAMPS = "<|endoftext|>", "<|startoftranscript|>", "<|notimestamps|>"


@dataclass(frozen=True, eq=False)
class MergedVocab(Vocab):
    """A vocab.json with what the files beside it add."""

    merges: Sequence[tuple[str, str]] = ()
    added: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # with flags, such as lstrip


def readable(piece: str) -> str:
    return bytes_of(piece).decode(errors="backslashreplace")


def has_every_byte(vocab: Vocab) -> bool:
    if vocab.format == "base64":
        return len({vocab.spelling(text) for text in vocab.texts if len(text) == 4 and text.endswith("==")}) == 256
    return all(letter in vocab for letter in ALPHABET)


def implied_specials(vocab: Vocab, languages: int) -> dict[str, int]:
    """The tokens that follow the last of a vocab which does not list them."""
    if START in vocab:
        return {}
    steps = ("translate", "transcribe", "startoflm", "startofprev", "nospeech", "notimestamps")
    times = (f"{step / 50:.2f}" for step in range(1501))
    texts = [END, START, *(f"<|{name}|>" for name in (*CODES[:languages], *steps, *times))]
    return {text: id for id, text in enumerate(texts, vocab.id_of.get(END, max(vocab.ids) + 1))}


def has_merges(vocab: Vocab) -> bool:
    return vocab.format == "tokenizer-json" or (isinstance(vocab, MergedVocab) and bool(vocab.merges))


def build(vocab: Vocab, implied: dict[str, int]) -> Any:
    """A tokenizer for a vocab that is not a tokenizer.json."""
    from tokenizers import AddedToken, Tokenizer
    from tokenizers.models import BPE

    ids = vocab.id_of
    if vocab.format == "base64":
        ids = {letters_of(vocab.spelling(text)): id for text, id in ids.items()}
    merges, listed = (vocab.merges, vocab.added) if isinstance(vocab, MergedVocab) else ((), {})
    tokenizer = Tokenizer(BPE(ids | implied, [*merges] or _merges_by_rank(ids)))
    added = {text: () for text in (*ids, *implied) if is_marker(text)} | dict(listed)
    tokenizer.add_tokens([AddedToken(text, **dict.fromkeys(flags, True)) for text, flags in added.items()])
    return tokenizer


def is_marker(text: str) -> bool:
    return text.startswith("<|") and text.endswith("|>") and len(text) > 4


def _merges_by_rank(ids: dict[str, int]) -> list[tuple[str, str]]:
    """OpenAI's tokenizer has no list of merges. It joins the two neighbours that make the token with the lowest id."""
    pieces = sorted(ids, key=ids.__getitem__)
    return [(p[:at], p[at:]) for p in pieces for at in range(1, len(p)) if p[:at] in ids and p[at:] in ids]

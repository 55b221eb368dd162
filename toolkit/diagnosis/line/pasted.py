"""A pasted error line or transcript: the text that it quotes, and what it means for this vocab."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ...characters import describe_some, is_hard_to_see
from ...files.log_line import byte_runs, with_bytes_read
from ...files.vocab.vocab import Vocab
from ...messages import message, quote, sentences
from ...pipeline.error_lines import KEY_ERROR, ErrorLine
from ...pipeline.scheme import Scheme
from ...results import Encoding

_MOST_NAMED = 3
_PRINTED_UNKNOWN = "⁇"


class Pasted(NamedTuple):
    text: str
    toolkit: str
    meaning: str
    tokens: tuple[str, ...] = ()  # those to look for in the vocab
    settings: Mapping[str, object] = {}  # those to encode the text with
    is_complaint: bool = True  # the toolkit says that it could not encode the text


def pasted_in(line: str, scheme: Scheme, known: Iterable[ErrorLine]) -> Pasted | None:
    """`known` has the lines of other toolkits, because a model is often run by another toolkit than its own."""
    for kind in (*scheme.error_lines, *known, KEY_ERROR):
        if quotes := tuple(dict.fromkeys(kind.quotes(line))):
            settings = {name: value for name, value in kind.settings.items() if name in scheme.values}
            tokens = () if kind.names_word else tuple(filter(None, quotes))
            return Pasted(" ".join(quotes), kind.toolkit, kind.meaning, tokens, settings, is_complaint=any(quotes))
    if runs := byte_runs(line):
        return _byte_tokens(line, runs)
    if _PRINTED_UNKNOWN in line.split():
        meaning = message(
            "pasted-unknown",
            "SentencePiece prints ⁇ for <unk>, so the text that stood there was lost when it was encoded. Encode the "
            "original transcript to see which characters the BPE model lacks.",
        )
        rest = " ".join(word for word in line.split() if word != _PRINTED_UNKNOWN)
        return Pasted(rest, "SentencePiece", meaning, is_complaint=False)
    return None


def _byte_tokens(line: str, runs: list[str]) -> Pasted:
    spelled = "".join(runs)
    meaning = message(
        "pasted-bytes",
        "The byte tokens spell {text!q} in UTF-8. A model with byte fallback writes a character in this way when it "
        "has no piece for it. The program that printed them must join the bytes, as SentencePiece's `decode` does.",
        text=" ".join(runs),
    )
    broken = message("pasted-broken-bytes", "Some of the bytes make no whole character, and are shown as \ufffd.")
    characters = tuple(dict.fromkeys(spelled.replace("\ufffd", "")))
    meanings = sentences(meaning, broken if "\ufffd" in spelled else None)
    return Pasted(with_bytes_read(line), "SentencePiece", meanings, characters, is_complaint=False)


def explanation(pasted: Pasted, result: Encoding, vocab: Vocab) -> str:
    said = [pasted.meaning, *(_in_vocab(token, vocab) for token in pasted.tokens[:_MOST_NAMED])]
    if pasted.is_complaint and all(map(vocab.__contains__, pasted.tokens)) and not result.problems:
        said.append(
            message(
                "pasted-other-files",
                "These files do not lose it. Check that the program loads these same files, and that the text reaches "
                "it as UTF-8.",
            )
        )
    return sentences(*said)


def _in_vocab(token: str, vocab: Vocab) -> str:
    name = quote(token)
    if unclear := [*filter(is_hard_to_see, token)]:
        name = f"{name} ({describe_some(unclear)})"
    if token in vocab:
        return message(
            "pasted-has", "{file} has {token}, with id {id}.", file=vocab.name, token=name, id=vocab.id_of[token]
        )
    forms = (mark + form for form in (token, token.upper(), token.lower()) for mark in ("", "▁"))
    if other := next(filter(vocab.__contains__, forms), None):
        return message(
            "pasted-has-other", "{file} lacks {token}, but has {other!q}.", file=vocab.name, token=name, other=other
        )
    return message("pasted-lacks", "{file} lacks {token}.", file=vocab.name, token=name)

"""F5-TTS's `convert_char_to_pinyin`."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

from ...files.model.folder import Folder
from ...files.model.layers import LayerName
from ...files.source import Source
from ...files.vocab.vocab import Vocab
from ...messages import Message, message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.builder import Builder
from ...pipeline.parts.checker import Checker
from ...pipeline.parts.decoder import Decoder
from ...pipeline.parts.evidence import has_files, has_value, lacks_file, roles, section, uncovered_claim, vocab_of
from ...pipeline.parts.extender import Extender
from ...pipeline.parts.loader import Loader, Table, last_wins, python_lines
from ...pipeline.parts.matcher import Matcher
from ...pipeline.parts.recogniser import Claim, Recogniser
from ...pipeline.parts.splitter import Splitter
from ...pipeline.scheme import Parts, Run, Scheme, ToolkitStopsError, is_han, special
from ...pipeline.steps import pinyin
from ...results import Outcome, Span, Token
from .explainer import F5Advisor, F5Explainer
from .syllables import STRAIGHTEN, gets_space, is_chinese, segments_of, straightened, syllables_of

_RELEASE = re.compile(r"(^|/)(F5|E2)TTS_\w+/")

_INSERTED_SPACE = None
_LONGEST_REMEMBERED = 40


class F5Decoder(Decoder["F5"]):
    spells_sounds = True

    def detokenize(self, texts: list[str]) -> str:
        return "".join(texts).strip()


class F5Matcher(Matcher["F5"]):
    def produces(self, token: str) -> bool:
        if len(token) == 1:
            return not is_han(token) and token not in "|▁"
        return token.isascii() and bool(pinyin.SYLLABLE.fullmatch(pinyin.toneless(token)))

    def objection(self) -> str | None:
        return None if self.vocab.id_of.get(" ") == 0 else message("f5-no-space", "Id 0 is not the space.")


class F5Loader(Loader):
    name = "f5"

    def read(self, vocab: Vocab) -> Table:
        return last_wins((line[:-1], number - 1, number) for number, line in python_lines(vocab))

    def reservation(self, vocab: Vocab) -> str | None:
        return (
            None
            if vocab.text_of.get(0) == " "
            else message("f5-training-stops", "It loads for inference. Training stops, because id 0 is not the space.")
        )


class F5Checker(Checker["F5"]):
    def rows_needed(self) -> int:
        """F5-TTS counts a duplicate line once."""
        return len(self.vocab.id_of) + F5Extender.first_row


class F5Recogniser(Recogniser):
    priority = 80
    layers = (LayerName("*transformer.text_embed.text_embed.weight", 2),)
    own_tensors = r"(ema_model\.)?transformer\.text_embed\."

    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        vocab = folder.named("vocab.txt")
        claim = Claim("F5-TTS", ("f5",), [], [], roles(vocab), obstacle=None if vocab else lacks_file("vocab.txt"))
        for member, config in folder.configs("*.yaml"):
            model = section(config, "model")
            if model.get("backbone") in ("DiT", "UNetT", "MMDiT") and "tokenizer" in model:
                if model["tokenizer"] == "byte":
                    return uncovered_claim("F5-TTS", has_value(member, "model.tokenizer", "byte"), [member], vocab)
                claim.evidence.append(has_value(member, "model.backbone", model["backbone"]))
                claim.configs.append(member)
                return claim
        if vocab and _RELEASE.search(vocab.path):
            claim.evidence.append(has_files("F5-TTS", vocab))
            return claim
        return None

    def recognise_weights(self, folder: Folder, chosen: dict[str, Any], evidence: str) -> Claim | None:
        vocab = vocab_of(folder, "vocab.txt")
        return Claim("F5-TTS", ("f5",), [evidence], [], roles(vocab)) if vocab else None


class F5Splitter(Splitter["F5"]):
    """A unit is an ASCII character, an inserted space, a character with its reading, or a line that stops F5-TTS."""

    def units(self, line: str) -> Sequence[Hashable]:
        if line.isascii():  # the segmenter never looks across a space
            return [*line, *[_INSERTED_SPACE] * sum(map(_SPACES_IN.__getitem__, line.split(" ")))]
        import rjieba

        units: list[Hashable] = []
        before, at = "", 0
        try:
            for segment in rjieba.cut(line.translate(STRAIGHTEN)):
                if not segment.isascii():
                    units += (_read if len(segment) <= _LONGEST_REMEMBERED else _read.__wrapped__)(segment)
                elif gets_space(segment, before):
                    units += _INSERTED_SPACE, *segment
                else:
                    units += segment if len(segment) > 1 else line[at]  # a quote or semicolon counts as it was typed
                before, at = segment[-1], at + len(segment)
        except ToolkitStopsError:
            return (line,)
        return units

    def run_unit(self, unit: str | tuple[str, str] | None) -> Run:
        if unit is None:
            return self.scheme.assemble("", [self.scheme.space])
        if isinstance(unit, str):
            return self.scheme.run(unit)
        return self.scheme.assemble(unit[0], [self.scheme.read_as(*unit, (0, 1))])


class F5Extender(Extender["F5"]):
    first_row = 1  # F5-TTS keeps row 0 of the text embedding for padding
    saves_safetensors = True
    layer_names = "text_embed.text_embed."

    def objection(self, configs: Mapping[str, Source]) -> Message | None:
        if len(self.vocab.id_of) < len(self.vocab):
            return message(
                "extend-f5-duplicates",
                "The vocab has duplicate lines, and F5-TTS makes rows only for different tokens. The last new token "
                "would have no row.",
            )
        return super().objection(configs)

    def remarks(self, rows: int) -> Iterable[Message]:
        yield message(
            "extend-f5",
            "Row 0 of text_embed.text_embed.weight is F5-TTS's filler, so it has one row more than the vocab has "
            "lines, and a token's row is its id plus one.",
        )


class F5Builder(Builder):
    file, format = "vocab.txt", "lines"
    reserved = (" ",)

    def can_hold(self, token: str) -> bool:
        return token not in "\r\n"

    def text(self, entries: list[str]) -> str:
        return "".join(f"{token}\n" for token in entries)


class F5(Scheme):
    name = "f5"
    toolkit = "F5-TTS"
    gist = message("gist-f5", "letters and numbered pinyin")
    task = "synthesis"
    summary = message(
        "f5-summary", "A Han character becomes a space and numbered pinyin. Each other character is a token."
    )
    libraries = ("rjieba", "pypinyin")
    samples = {"vocab": "f5-vocab.txt"}
    on_unknown: Outcome = "unk"
    parts: Parts = (
        F5Decoder,
        F5Explainer,
        F5Advisor,
        F5Matcher,
        F5Splitter,
        F5Loader,
        F5Recogniser,
        F5Extender,
        F5Checker,
        F5Builder,
    )

    @cached_property
    def stand_in(self) -> int:
        return 0

    def rewrite(self, text: Aligned) -> Aligned:
        return straightened(text)

    def split(self, text: Aligned) -> Iterable[Token]:
        tokens: list[Token] = []
        for segment in segments_of(text):
            if not segment.text.isascii():
                tokens += self._with_pinyin(segment)
                continue
            if gets_space(segment.text, tokens[-1].text if tokens else ""):
                tokens.append(self.space)
            tokens += self.characters(segment)
        return tokens

    @cached_property
    def space(self) -> Token:
        return special(" ", self.vocab.id_of.get(" ", 0))

    def _with_pinyin(self, segment: Aligned) -> Iterator[Token]:
        for (char, span), syllable in zip(segment.chars(), syllables_of(segment.text, segment.span), strict=False):
            if is_chinese(char):
                yield self.space
            yield self.read_as(char, syllable, span)

    def read_as(self, char: str, syllable: str, span: Span) -> Token:
        return self.token(syllable, span, "text" if syllable == char else "reading")


class _SpacesInWords(dict[str, int]):
    def __missing__(self, word: str) -> int:
        import rjieba

        count = sum(gets_space(segment, before[-1]) for before, segment in pairwise(rjieba.cut(word)))
        if len(self) >= 100_000:
            self.clear()
        if len(word) <= _LONGEST_REMEMBERED:
            self[word] = count
        return count


@lru_cache(maxsize=100_000)
def _read(segment: str) -> tuple[Hashable, ...]:
    units: list[Hashable] = []
    for reading in zip(segment, syllables_of(segment, (0, 0)), strict=False):
        units += (_INSERTED_SPACE, reading) if is_chinese(reading[0]) else (reading,)
    return tuple(units)


_SPACES_IN = _SpacesInWords()

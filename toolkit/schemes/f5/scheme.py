"""F5-TTS's `convert_char_to_pinyin`."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from ...files.model.folder import Folder
from ...files.vocab.vocab import Vocab
from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.evidence import has_files, has_value, lacks_file, roles, section
from ...pipeline.parts.general import Decoder, Matcher
from ...pipeline.parts.loader import Loader, Table, last_wins, python_lines
from ...pipeline.parts.recogniser import Claim, Recogniser
from ...pipeline.scheme import Scheme, is_han, special
from ...pipeline.steps import pinyin
from ...results import Outcome, Span, Token
from ..uncovered import recogniser as uncovered
from .explainer import F5Advisor, F5Explainer
from .splitter import F5Splitter
from .syllables import gets_space, is_chinese, segments_of, straightened, syllables_of

_RELEASE = re.compile(r"(^|/)(F5|E2)TTS_\w+/")


class F5(Scheme):
    name = "f5"
    toolkit = "F5-TTS"
    summary = message(
        "f5-summary", "A Han character becomes a space and numbered pinyin. Each other character is a token."
    )
    libraries = ("rjieba", "pypinyin")
    samples = {"vocab": "f5-vocab.txt"}
    on_unknown: Outcome = "unk"

    @cached_property
    def stand_in(self) -> int:
        return 0

    def rewrite(self, text: Aligned) -> Aligned:
        return straightened(text)

    def split(self, text: Aligned) -> Iterable[Token]:
        tokens: list[Token] = []
        for segment in segments_of(text):
            if not segment.text.isascii():
                tokens += self._read(segment)
                continue
            if gets_space(segment.text, tokens[-1].text if tokens else ""):
                tokens.append(self.space)
            tokens += self.characters(segment)
        return tokens

    @cached_property
    def space(self) -> Token:
        return special(" ", self.vocab.id_of.get(" ", 0))

    def _read(self, segment: Aligned) -> Iterator[Token]:
        for (char, span), syllable in zip(segment.chars(), syllables_of(segment.text, segment.span), strict=False):
            if is_chinese(char):
                yield self.space
            yield self.read_as(char, syllable, span)

    def read_as(self, char: str, syllable: str, span: Span) -> Token:
        return self.token(syllable, span, "text" if syllable == char else "reading")


F5.has(F5Splitter)
F5.has(F5Explainer)
F5.has(F5Advisor)


@F5.has
class F5Decoder(Decoder[F5]):
    spells_sounds = True

    def detokenize(self, texts: list[str]) -> str:
        return "".join(texts).strip()


@F5.has
class F5Matcher(Matcher[F5]):
    def produces(self, token: str) -> bool:
        if len(token) == 1:
            return not is_han(token) and token not in "|▁"
        return token.isascii() and bool(pinyin.SYLLABLE.fullmatch(pinyin.toneless(token)))

    def objection(self) -> str | None:
        return None if self.vocab.id_of.get(" ") == 0 else message("f5-no-space", "Id 0 is not the space.")


@F5.has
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


@F5.has
class F5Recogniser(Recogniser):
    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        vocab = folder.named("vocab.txt")
        claim = Claim("F5-TTS", ("f5",), [], [], roles(vocab), obstacle=None if vocab else lacks_file("vocab.txt"))
        for member, config in folder.configs("*.yaml"):
            model = section(config, "model")
            if model.get("backbone") in ("DiT", "UNetT", "MMDiT") and "tokenizer" in model:
                if model["tokenizer"] == "byte":
                    return uncovered.claim("F5-TTS", has_value(member, "model.tokenizer", "byte"), [member], vocab)
                claim.evidence.append(has_value(member, "model.backbone", model["backbone"]))
                claim.configs.append(member)
                return claim
        if vocab and _RELEASE.search(vocab.path):
            claim.evidence.append(has_files("F5-TTS", vocab))
            return claim
        return None

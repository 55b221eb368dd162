"""F5-TTS's `convert_char_to_pinyin`."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Any

from ..files.folder import Folder
from ..files.vocab import Vocab
from ..messages import message
from ..results import Note, Outcome, Token
from . import pinyin, uncovered
from .aligned import Aligned
from .base import Run, Scheme, ToolkitStopsError, is_han, special
from .evidence import has_files, has_value, lacks_file, roles, section
from .loading import Loader, Table, last_wins, python_lines
from .parts import Decoder, Explainer, Matcher
from .recognition import Claim, Recogniser

_PLAIN = {";": ",", "“": '"', "”": '"', "‘": "'", "’": "'"}
_FANCY = re.compile(f"[{''.join(_PLAIN)}]")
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
        return text.sub(_FANCY, lambda match: _PLAIN[match[0]])

    def split(self, text: Aligned) -> Iterable[Token]:
        tokens: list[Token] = []
        for segment in _segments(text):
            if not segment.text.isascii():
                tokens += self._read(segment)
                continue
            # The toolkit's test is for a substring, not for one of these characters.
            if len(segment) > 1 and tokens and tokens[-1].text not in " :'\"":
                tokens.append(self._space)
            tokens += self.characters(segment)
        return tokens

    @cached_property
    def _space(self) -> Token:
        return special(" ", self.vocab.id_of.get(" ", 0))

    def _read(self, segment: Aligned) -> Iterator[Token]:
        if len(segment.text.encode()) == 3 * len(segment):
            syllables = _syllables(segment.text)
        else:
            syllables = [_syllables(char)[0] if _is_chinese(char) else char for char in segment.text]
        if len(syllables) < len(segment):
            raise ToolkitStopsError(
                message("f5-too-few", "The library pypinyin gives fewer results than there are characters."),
                segment.span,
            )
        for (char, span), syllable in zip(segment.chars(), syllables, strict=False):
            if _is_chinese(char):
                yield self._space
            yield self.token(syllable, span, "text" if syllable == char else "reading")


@F5.has
class F5Decoder(Decoder[F5]):
    spells_sounds = True

    def detokenize(self, texts: list[str]) -> str:
        return "".join(texts).strip()


@F5.has
class F5Explainer(Explainer[F5]):
    def notes(self, run: Run) -> Iterable[Note]:
        han = (segment for segment in _segments(Aligned.of(run.text)) if is_han(segment.text[0]))
        return pinyin.polyphone_notes(reading for segment in han for reading in pinyin.readings(segment))


@F5.has
class F5Matcher(Matcher[F5]):
    def produces(self, token: str) -> bool:
        if len(token) == 1:
            return not is_han(token) and token not in "|▁"
        return token.isascii() and bool(pinyin.SYLLABLE.fullmatch(pinyin.toneless(token)))

    def objection(self) -> str | None:
        return None if self.vocab.id_of.get(" ") == 0 else message("f5-no-space", "Id 0 is not the space.")


def _segments(text: Aligned) -> Iterator[Aligned]:
    import rjieba

    return text.divide(rjieba.cut(text.text))


def _is_chinese(char: str) -> bool:
    return "\u3100" <= char <= "\u9fff"


def _syllables(segment: str) -> list[str]:
    return (_remembered if len(segment) < 10 else _remembered.__wrapped__)(segment)


@lru_cache(maxsize=100_000)
def _remembered(segment: str) -> list[str]:
    from pypinyin import Style, lazy_pinyin

    return lazy_pinyin(segment, style=Style.TONE3, tone_sandhi=True)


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

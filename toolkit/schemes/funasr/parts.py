"""How the schemes with a seg_dict are matched to a vocab, explained, decoded and counted."""

from collections.abc import Iterable, Sequence
from typing import Any

from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.general import Decoder, Matcher, Splitter
from ...pipeline.scheme import CHINESE, ENGLISH, Run, is_letter_or_mark
from ...pipeline.steps.pieces import PieceExplainer
from . import hotword_spans
from .advisor import FunAsrAdvisor
from .loader import FunAsrLoader
from .paraformer import Paraformer
from .pipeline import FunAsr, as_seen
from .postprocess import postprocess
from .seg_dict import SegDictScheme


@FunAsr.has
class FunAsrMatcher(Matcher[SegDictScheme]):
    typical = (" ".join(CHINESE), ENGLISH, ENGLISH.upper())

    def produces(self, token: str) -> bool:
        if self.scheme.has_model:
            return self.scheme.is_piece(token)
        if self.files.seg_dict is not None and token in self.files.seg_dict.tokens:
            return True
        word = token.removesuffix("@@").replace("'", "")
        return (word.isascii() and word.islower() and word.isalpha()) or is_letter_or_mark(token)


@Paraformer.has
class ParaformerMatcher(FunAsrMatcher):
    def objection(self) -> str | None:
        if [self.vocab.text_of.get(id) for id in range(3)] != ["<blank>", "<s>", "</s>"]:
            return message("paraformer-other-start", "FunASR's token lists start with <blank>, <s> and </s>.")
        return super().objection()


SegDictScheme.has(FunAsrLoader)
SegDictScheme.has(FunAsrAdvisor)


@FunAsr.has
class FunAsrExplainer(PieceExplainer):
    scheme: FunAsr

    def as_read(self, text: str) -> Aligned:
        read = super().as_read(text)
        return read.recase(str.lower) if self.files.seg_dict else read

    def extras(self, run: Run) -> dict[str, Any]:
        extras: dict[str, Any] = {}
        if self.values["punc"] is not None and run.outcome != "error":
            extras["vad_index"] = self.scheme.vad_index(self.scheme.tokens(self.scheme.rewrite(Aligned.of(run.text))))
            if self.files.punc_list is not None:
                extras["punc_ids"] = self.scheme.punc_ids()
        if hotwords := self.values["hotwords"].split():
            spelled = [
                [as_seen(token) for char in word for token in self.scheme.look_up(Aligned.of(char), (0, 1))]
                for word in hotwords
            ]
            texts = [*map(as_seen, run.tokens)]
            extras["hotword_spans"] = hotword_spans.true_spans(texts, spelled)
            extras["toolkit_hotword_span"] = hotword_spans.toolkit_span(texts, spelled)
        if self.values["seed"] is not None:
            extras["sampled_spans"] = hotword_spans.sampled_spans(len(run.tokens), self.values["seed"])
        return extras

    def caveats(self, run: Run) -> Iterable[str]:
        if run.lost and not (self.files.seg_dict or self.scheme.has_model) and self.vocab.has_continued_pieces:
            yield message(
                "funasr-add-seg-dict",
                "A vocab with @@ pieces comes with a seg_dict, which splits words. Add it before you change the text.",
            )
        extras = self.extras(run) if self.values["hotwords"] else {}
        if (used := extras.get("toolkit_hotword_span")) and used not in extras["hotword_spans"]:
            yield message(
                "funasr-hotword-offset",
                "FunASR takes a character offset for a token index, so it marks tokens {first} to {last} as the "
                "hotword, which is not where the hotword is.",
                first=used[0],
                last=used[1],
            )


@SegDictScheme.has
class FunAsrDecoder(Decoder[SegDictScheme]):
    def detokenize(self, texts: list[str]) -> str:
        return postprocess(texts)


@FunAsr.has
class FunAsrSplitter(Splitter[FunAsr]):
    def units(self, line: str) -> Sequence[str]:
        by_word = self.values["segment"] == "space" and self.values["unlisted"] == "unk"
        return line.split() if by_word and self.values["punc"] is None and not self.scheme.has_model else (line,)

"""FunASR's two hotword files. Its C++ runtime needs a weight on each line, and its Python API takes none."""

import re
from collections.abc import Iterable

from ...files.keyword_list import split_weight
from ...files.model.model_files import ModelFiles
from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.keyword_file import Extras, KeywordFile
from ...pipeline.scheme import Run, Scheme, is_han
from ...results import Outcome, Token
from .pipeline import FunAsr
from .seg_dict import SegDictScheme

_MOST_RUNTIME_TOKENS = 10
_HAN_OR_DIGITS = re.compile(r"[\u4e00-\u9fa50-9]+")


class _PythonApi(FunAsr):
    def split(self, text: Aligned) -> Iterable[Token]:
        return (token for word in text.words() for token in self.word_tokens(word))

    def word_tokens(self, word: Aligned) -> Iterable[Token]:
        if self.files.seg_dict is not None:
            return super().split(word)
        return self.characters(word) if _HAN_OR_DIGITS.fullmatch(word.text) else self.unchecked(word)

    def unchecked(self, word: Aligned) -> Iterable[Token]:
        """Only the seg_dict could tell what this word becomes. A mark that the vocab lacks is lost in any case."""
        if any(not char.isalnum() and char != "'" and char not in self.vocab for char in word.text):
            return self.characters(word)
        return [Token(word.text, None, word.span, "special")]


class _Runtime(_PythonApi):
    on_unknown: Outcome = "skipped"

    def word_tokens(self, word: Aligned) -> Iterable[Token]:
        if all(map(is_han, word.text)):
            return self.characters(word)
        if self.files.seg_dict is None:
            return self.unchecked(word)
        pieces = self.files.seg_dict.tokens_of.get(word.text)  # not lower-cased
        if pieces is None:
            return [self.unknown(word.text, word.span, "unlisted")]
        return [self.token(piece, word.span, "lexicon") for piece in pieces]


@SegDictScheme.has
class WeightedFile(KeywordFile):
    knows_weights = True

    def __init__(self, scheme: Scheme, has_weights: bool) -> None:
        # Neither reader uses a BPE model, or a setting of the training pipeline.
        files = ModelFiles.of({role: file for role, file in scheme.files.given.items() if role != "bpe_model"})
        super().__init__((_Runtime if has_weights else _PythonApi)(files), has_weights)

    def kept(self, extras: Extras) -> Extras:
        return super().kept(extras) if self.has_weights else ()

    def line(self, phrase: str, tokens: list[Token], kept: Extras) -> str:
        return " ".join([phrase, *(boost[1:] for boost in kept)])

    def refusal(self, kept: Extras) -> str | None:
        if self.has_weights and not kept:
            return message(
                "funasr-hotword-no-weight",
                "FunASR's C++ runtime skips a line that has no weight. Add a space and a weight, such as 20.",
            )
        return None

    def warnings(self, run: Run, kept: Extras) -> Iterable[str]:
        for word in dict.fromkeys(token.text for token in run.tokens if token.status == "special"):
            yield message(
                "funasr-hotword-unchecked",
                "{word!q} was not checked, because that needs the model's seg_dict.",
                word=word,
            )
        if not self.has_weights:
            if weight := split_weight(run.text)[1]:
                yield message(
                    "funasr-hotword-weight-is-text",
                    "FunASR's Python API has no weights, so {weight!q} is part of the hotword.",
                    weight=weight,
                )
            return
        words = run.text.split()
        if len(words) > 1:
            yield message(
                "funasr-hotword-split",
                "FunASR's C++ runtime gives each word of the line to the model as a hotword of its own.",
            )
        for word in words:
            if len(self.scheme.tokenize(word)) > _MOST_RUNTIME_TOKENS:
                yield message(
                    "funasr-hotword-long",
                    "FunASR's C++ runtime uses only the first {most} tokens of {word!q}.",
                    most=_MOST_RUNTIME_TOKENS,
                    word=word,
                )

    def is_same_keyword(self, phrase: str, fixed: str) -> bool:
        return not self.has_weights or len(fixed.split()) <= len(phrase.split())

    def notes(self) -> Iterable[str]:
        if self.has_weights:
            yield message(
                "funasr-hotwords-runtime",
                "The file is for FunASR's C++ runtime. Its Python API would boost each weight as part of the hotword.",
            )
        else:
            yield message(
                "funasr-hotwords-python",
                "The file is for FunASR's Python API. Its C++ runtime skips every line that has no weight.",
            )
            if self.scheme.files.seg_dict is None:
                yield message(
                    "funasr-hotwords-no-seg-dict",
                    "No seg_dict was given, so Chinese was checked character by character. "
                    "The Python API splits it so only if the model's folder has a seg_dict.",
                )

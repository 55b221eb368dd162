"""FunASR's large-dataset pipeline, removed in June 2024, for Paraformer and the punctuation model."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ...files.companions.lexicon import Lexicon
from ...files.keyword_list import is_number, split_weight
from ...files.model.folder import Folder
from ...files.model.members import Member
from ...files.model.model_files import ModelFiles
from ...messages import Message, message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.keyword_file import Extras, KeywordFile
from ...pipeline.parts.splitter import Splitter
from ...pipeline.scheme import Parts, Run, Scheme, ToolkitStopsError, is_han
from ...pipeline.settings import Setting
from ...pipeline.steps.pieces import PieceExplainer
from ...results import Outcome, Span, Token
from . import hotword_spans
from .advisor import RuntimeAdvisor
from .seg_dict import SPELLED, SegDictScheme, between_spaces

_WHITESPACE = re.compile(r"\s+")

_MOST_RUNTIME_TOKENS = 10
_HAN_OR_DIGITS = re.compile(r"[\u4e00-\u9fa50-9]+")


class FunAsrExplainer(PieceExplainer):
    scheme: "FunAsr"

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


class FunAsrSplitter(Splitter["FunAsr"]):
    def units(self, line: str) -> Sequence[str]:
        by_word = self.values["segment"] == "space" and self.values["unlisted"] == "unk"
        return line.split() if by_word and self.values["punc"] is None and not self.scheme.has_model else (line,)


class WeightedFile(KeywordFile):
    knows_weights = True

    def __init__(self, scheme: Scheme, has_weights: bool, phrases: Sequence[str] = ()) -> None:
        # Neither reader uses a BPE model, or a setting of the training pipeline.
        files = ModelFiles.of({role: file for role, file in scheme.files.given.items() if role != "bpe_model"})
        super().__init__((_Runtime if has_weights else _PythonApi)(files), has_weights)

    @classmethod
    def ignored_by(cls, configs: list[Member], has_weights: bool) -> Message | None:
        """The C++ runtime can boost weighted words in its language model, whichever Paraformer it runs."""
        name = str(Folder(configs).config(next(iter(configs), None)).get("model", ""))
        if has_weights or "paraformer" not in name.lower() or re.search("seaco|contextual", name.lower()):
            return None
        return message(
            "funasr-hotwords-ignored",
            "this is a plain {model}, for which FunASR's Python API never reads hotwords. Use a SeACo or Contextual "
            "Paraformer. If you run the C++ runtime with a language model, give each line a weight, such as 20.",
            model=name,
        )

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

    def effect_as_typed(self, line: str) -> str | None:
        if not self.has_weights:
            return None
        words = line.strip(" \t").split(" ")
        if len(words) > 1 and is_number(words[-1]) and [*filter(None, words)] == line.split():
            return None
        return message(
            "funasr-hotword-as-typed",
            "The line does not work as it was typed. FunASR's C++ runtime splits it only at ordinary spaces, not at "
            "tabs, and takes a bare number after the last one as the weight. The written file mends that.",
        )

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
            yield message(
                "funasr-hotwords-need-lm",
                "A plain Paraformer gets hotwords only through the runtime's language model (--lm-dir).",
            )
        else:
            yield message(
                "funasr-hotwords-python",
                "The file is for FunASR's Python API. Its C++ runtime skips every line that has no weight.",
            )
            yield message(
                "funasr-hotwords-which-models",
                "Among the Paraformer models, only SeACo and Contextual Paraformer read hotwords there.",
            )
            if self.scheme.files.seg_dict is None:
                yield message(
                    "funasr-hotwords-no-seg-dict",
                    "No seg_dict was given, so Chinese was checked character by character. "
                    "The Python API splits it so only if the model's folder has a seg_dict.",
                )


class FunAsr(SegDictScheme):
    name = "funasr"
    title = message("title-funasr", "FunASR, older")
    gist = message("gist-funasr", "words from a seg_dict")
    task = "recognition"
    summary = message(
        "funasr-summary",
        "This is FunASR's older large-dataset pipeline, which it removed in June 2024. Words are looked "
        "up in a seg_dict if there is one.",
    )
    samples = {"vocab": "funasr-tokens.txt", "seg_dict": "seg_dict.txt", "punc_list": "punc-list.txt"}
    accepts = ("seg_dict", "bpe_model", "punc_list")
    settings = (
        Setting(
            "segment",
            "choice",
            "space",
            message("funasr-segment", "Split at whitespace, or by the longest key of the seg_dict."),
            ("space", "longest"),
        ),
        Setting(
            "unlisted",
            "choice",
            "unk",
            message("funasr-unlisted", "Use the rule for hotwords (unk) or the rule for training (spell)."),
            ("unk", "spell"),
        ),
        Setting("punc", "text", None, message("funasr-punc", "Give the punctuation labels, separated by spaces.")),
        Setting(
            "hotwords",
            "text",
            "",
            message("funasr-hotwords", "Give the hotwords to find in the line, separated by spaces."),
        ),
        Setting(
            "seed",
            "number",
            None,
            message("funasr-seed", "Show the hotword ranges that training draws with this seed."),
        ),
    )
    parts: Parts = (FunAsrExplainer, FunAsrSplitter, WeightedFile)

    @property
    def spelled(self) -> re.Pattern[str]:
        return SPELLED[self.values["unlisted"]]

    def missing(self) -> str | None:
        if self.values["segment"] == "longest" and self.files.seg_dict is None:
            return message("funasr-needs-seg-dict", "This scheme needs a seg_dict for segment=longest.")
        return super().missing()

    def rewrite(self, text: Aligned) -> Aligned:
        return text.sub(_WHITESPACE, "").recase(str.lower) if self.values["segment"] == "longest" else text

    def split(self, text: Aligned) -> Iterable[Token]:
        tokens = self.tokens(text)
        return tokens if self.vad_index(tokens) is None else tokens[:-1]

    def tokens(self, text: Aligned) -> list[Token]:
        words = self._words(text)
        if self.has_model:
            spaced = (part for word, span in words for part in (word, Aligned.spanning(" ", (span[1], span[1]))))
            pieces = list(self.pieces(Aligned.join(spaced)[:-1]))
            if self.files.seg_dict is None:
                return pieces
            words = ((Aligned.spanning(piece.text, piece.span), piece.span) for piece in pieces if piece.span)
        return [token for word, span in words for token in self.look_up(word, span)]

    def _words(self, text: Aligned) -> Iterator[tuple[Aligned, Span]]:
        if self.values["segment"] == "longest":
            words = text.divide(_longest_matches(text.text, self.files.given["seg_dict"]))
        elif self.values["unlisted"] == "spell":
            return between_spaces(text)
        else:
            words = text.words()
        return ((word, word.span) for word in words)

    def vad_index(self, tokens: list[Token]) -> int | None:
        if self.values["punc"] is None or not tokens or not as_seen(tokens[-1]).startswith("vad:"):
            return None
        try:
            return int(tokens[-1].text.removeprefix("vad:") or -1)
        except ValueError:
            reason = message("funasr-vad", "{token!q} must be vad: followed by a number.", token=tokens[-1].text)
            raise ToolkitStopsError(reason, tokens[-1].span or (0, 0)) from None

    def assemble(self, text: str, tokens: list[Token]) -> Run:
        run = super().assemble(text, tokens)
        if None in self.punc_ids():
            return run._replace(
                outcome="error",
                reason=message("funasr-no-underscore", "The punctuation list has no _ for an unlisted label."),
            )
        return run

    def punc_ids(self) -> list[int | None]:
        if self.values["punc"] is None or self.files.punc_list is None:
            return []
        position = {label: index for index, label in enumerate(self.files.punc_list.labels)}
        return [position.get(label, position.get("_")) for label in self.values["punc"].split()]


def as_seen(token: Token) -> str:
    """The token as the toolkit holds it, after the seg_dict."""
    return "<unk>" if token.origin == "unlisted" else token.text


def _longest_matches(text: str, seg_dict: Lexicon) -> Iterator[str]:
    position = 0
    while position < len(text):
        options = (text[position : position + n] for n in seg_dict.word_lengths.get(text[position], ()))
        word = next((option for option in options if option in seg_dict.tokens_of), text[position])
        yield word
        position += len(word)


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
    parts: Parts = (RuntimeAdvisor,)

    def word_tokens(self, word: Aligned) -> Iterable[Token]:
        if all(map(is_han, word.text)):
            return self.characters(word)
        if self.files.seg_dict is None:
            return self.unchecked(word)
        pieces = self.files.seg_dict.tokens_of.get(word.text)  # not lower-cased
        if pieces is None:
            return [self.unknown(word.text, word.span, "unlisted")]
        return [self.token(piece, word.span, "lexicon") for piece in pieces]

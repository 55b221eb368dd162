"""The scheme around a function from a line of text to its tokens."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, partial
from typing import ClassVar

from ...errors import InputError
from ...files.model.model_files import ModelFiles
from ...files.vocab import byte_letters
from ...messages import Message, message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.decoder import Decoder
from ...pipeline.parts.explainer import Explainer
from ...pipeline.scheme import Run, Scheme, ToolkitStopsError
from ...pipeline.settings import Setting
from ...pipeline.steps import byte_alphabet
from ...results import Span, Token
from .function import Function, FunctionFailsError, NoTokenListError, tokens_from
from .spans import Located, Tracer

_USUAL_STAND_INS = ("<unk>", "[UNK]", "<UNK>", "[unk]", "<|unk|>", "UNK")


class _Decoder(Decoder["FunctionScheme"]):
    def spoken(self, tokens: list[Token]) -> list[Token]:
        return [token for token in tokens if token.status != "special" or token.text in self.scheme.tracer.separator]

    def detokenize(self, texts: list[str]) -> str:
        return self._join([" " if (text,) == self.scheme.tracer.separator else text for text in texts])

    @cached_property
    def _join(self) -> Callable[[list[str]], str]:
        """The letters of a byte-level vocab stand for bytes."""
        if byte_letters.is_byte_level(self.vocab):
            return lambda texts: b"".join(map(byte_letters.bytes_of, texts)).decode(errors="replace").strip()
        return byte_alphabet.from_bytes if byte_alphabet.is_byte_level(self.vocab) else super().detokenize


class _Explainer(Explainer["FunctionScheme"]):
    def as_read(self, text: str) -> Aligned:
        try:
            removed = self.scheme.tracer.trace(text).removed
        except FunctionFailsError:
            removed = []
        line, edges = Aligned.of(text), [0, *(edge for span in removed for edge in span), len(text)]
        return Aligned.join(line[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))

    def action(self, run: Run) -> Message:
        if not self._is_assumed(run):
            return super().action(run)
        return message(
            "own-headline-unknown", "A token is not in the vocab, and it is not known what your code does with it"
        )

    def caveats(self, run: Run) -> Iterable[str]:
        if self._is_assumed(run):
            yield message(
                "own-caveat-unknown",
                "A token that the vocab lacks counts as an error until you say what your code does with it. Set "
                "on-unknown to unk, skipped, dropped or error.",
            )

    def _is_assumed(self, run: Run) -> bool:
        return run.outcome == "error" and not run.reason and "on-unknown" not in self.scheme.chosen


class FunctionScheme(Scheme):
    """Each function gets a subclass, which adds the function, a name, and the way to a worker process."""

    summary = message("own-summary", "Your own function, with the ids of the vocab.")
    settings = (
        Setting(
            "on-unknown",
            "choice",
            "error",
            message("own-on-unknown", "What your code does with a token that the vocab lacks."),
            ("unk", "skipped", "dropped", "error"),
        ),
        Setting("unk-token", "text", None, message("own-unk-token", "The token that stands for an unknown one.")),
    )
    parts = (_Decoder, _Explainer)
    runs_users_code = True
    _would_spell_phonemes = False  # The function may well give phonemes.

    function: ClassVar[Function]
    packed: ClassVar[Callable[[], Callable[[], type[Scheme]]]]

    def __init__(self, files: ModelFiles, settings: Mapping[str, object] | None = None, language: str = "") -> None:
        super().__init__(files, settings, language)
        self.on_unknown = self.values["on-unknown"]

    def defaults(self) -> dict[str, str]:
        return {"unk-token": next((text for text in _USUAL_STAND_INS if text in self.vocab), _USUAL_STAND_INS[0])}

    @property
    def stand_ins(self) -> tuple[str, ...]:  # type: ignore[override]
        return (self.values["unk-token"],)

    @cached_property
    def tracer(self) -> Tracer:
        letters = (text for text in self.vocab.sample if len(text) == 1 and text.isalpha())
        letter = "a" if "a" in self.vocab else next(letters, "a")
        return Tracer(partial(tokens_from, type(self).function), letter)

    def split(self, text: Aligned) -> Iterator[Token]:
        line = text.text
        try:
            located, lost, _ = self.tracer.trace(line)
        except FunctionFailsError as failure:
            if isinstance(failure, NoTokenListError) and line.strip():
                problem = message(
                    "scheme-cannot-run", "{scheme} cannot run. {reason}", scheme=self.name, reason=failure.reason
                )
                raise InputError(problem) from failure
            raise ToolkitStopsError(failure.reason, self._culprit(text, failure.reason)) from failure
        for at, token in enumerate(located):
            if token.text in self.stand_ins and token.text in self.vocab and token.text != line[slice(*token.span)]:
                # The function has replaced something itself, so the loss is that text.
                span = _between_neighbours(located, at)
                yield Token(line[slice(*span)], self.vocab.id_of[token.text], span, "oov")
            elif token.place == "frame" and token.text in self.vocab:
                yield Token(token.text, self.vocab.id_of[token.text], None, "special")
            else:
                yield self.token(token.text, token.span, "reading" if token.place == "word" else "text")
        yield from (Token(line[slice(*span)], None, span, "oov", "deleted") for span in lost)

    def assemble(self, text: str, tokens: list[Token]) -> Run:
        run = super().assemble(text, tokens)
        unknown = [token for token in run.tokens if token.status == "oov"]
        is_replaced = unknown and all(token.id is not None for token in unknown)
        lost = sorted(run.lost, key=lambda token: token.span or (0, 0))
        return run._replace(lost=lost, outcome="unk" if is_replaced else run.outcome)

    def recipe(self) -> Callable[[], Scheme]:
        return partial(_remade, type(self).packed(), self.files, self.chosen, self.text_language)

    def _culprit(self, text: Aligned, reason: str) -> Span:
        """The first word on which the function fails in the same way, or else the whole line."""

        def fails_alike(word: str) -> bool:
            try:
                tokens_from(type(self).function, word)
            except FunctionFailsError as failure:
                return failure.reason == reason
            return False

        return next((word.span for word in text.words() if fails_alike(word.text)), text.span)


def _remade(
    unpack: Callable[[], type[Scheme]], files: ModelFiles, settings: Mapping[str, object], language: str
) -> Scheme:
    return unpack()(files, settings, language)


def _between_neighbours(tokens: list[Located], at: int) -> Span:
    """The part of a token's word that the tokens on either side do not spell."""
    start, end = word = tokens[at].span
    if at > 0 and tokens[at - 1].place == "found":
        start = max(start, tokens[at - 1].span[1])
    if at + 1 < len(tokens) and tokens[at + 1].place == "found":
        end = min(end, tokens[at + 1].span[0])
    return (start, end) if start < end else word

"""Transformers' WhisperTokenizer: a prefix, the text as byte-level BPE, and an end token."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from ...errors import choice_error
from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.advisor import Advice, Advisor, LostText
from ...pipeline.parts.decoder import Decoder
from ...pipeline.parts.explainer import Explainer
from ...pipeline.scheme import Parts, Run
from ...pipeline.settings import Setting
from ...results import Note, Token
from ..hf.scheme import HuggingFace
from . import byte_bpe
from .byte_bpe import END, NO_TIMESTAMPS, START, is_marker
from .checkers import WhisperChecker
from .whisper_languages import CODES, POSITION_OF, TASKS
from .whisper_recogniser import WhisperRecogniser

_TIMESTAMP = re.compile(r"<\|\d+\.\d+\|>")


class WhisperExplainer(Explainer["Whisper"]):
    def notes(self, run: Run) -> Iterable[Note]:
        for token in run.tokens:
            if token.span and token.id in self.scheme.markers:
                said = message(
                    "whisper-typed-marker",
                    "{text!q} becomes one of Whisper's special tokens, and is not encoded as text. "
                    "The tokenizer adds its own, so a transcript seldom needs them.",
                    text=token.text,
                )
                yield Note(run.text[slice(*token.span)], token.span, "rewritten", said)

    def caveats(self, run: Run) -> Iterable[str]:
        scheme, language = self.scheme, self.values["language"].lower()
        if language and (found := scheme.markers.get(scheme.prefix[1], "")) != f"<|{CODES[POSITION_OF[language]]}|>":
            yield message(
                "whisper-wrong-language",
                "This model has no token for the language {language!q}, so Transformers writes {token!q} in its place. "
                "Choose a language that the model has.",
                language=language,
                token=found,
            )
        if scheme.uses_samples:
            return
        if scheme.implied and "num-languages" not in scheme.chosen:
            yield message(
                "whisper-implied",
                "The vocab does not list the special tokens, so their ids are those of the models before large-v3. "
                "For large-v3 and turbo, set num-languages to 100.",
            )
        if not byte_bpe.has_merges(self.vocab) and self.vocab.format not in ("base64", "ggml"):
            yield message(
                "whisper-no-merges",
                "There is no merges.txt, so the order of merges is taken from the ids. That is right for OpenAI's "
                "vocabs. For a vocab that was changed, open the model's folder.",
            )


class WhisperAdvisor(Advisor["Whisper"]):
    def explain(self, loss: LostText) -> Advice | None:
        """Bytes spell any text, so the only loss is the end of a long label."""
        advice = message(
            "whisper-shorten",
            "{text!q} does not fit into the {most:,} tokens of max_target_positions, so training stops with an error. "
            "Cut the recording and its transcript into shorter parts, or leave this example out.",
            text=loss.source,
            most=self.values["max-target-positions"],
        )
        return Advice("too-long", advice, keep_fix=False)


class WhisperDecoder(Decoder["Whisper"]):
    def prepare_ids(self, tokens: list[Token]) -> list[Token]:
        return [*map(self._shown, tokens)]

    def _shown(self, token: Token) -> Token:
        if token.id is not None:
            return token if self.vocab.format == "base64" else token._replace(text=byte_bpe.readable(token.text))
        is_id = token.text.isdecimal() and len(token.text) < 10
        id = int(token.text) if is_id else self.scheme.implied.get(token.text, -1)
        return Token(self.scheme.markers[id], id, None, "special") if id in self.scheme.markers else token

    def spoken(self, tokens: list[Token]) -> list[Token]:
        return [token for token in tokens if token.id not in self.scheme.markers]

    def detokenize(self, texts: list[str]) -> str:
        return _TIMESTAMP.sub("", b"".join(map(byte_bpe.bytes_of, texts)).decode(errors="replace"))


class Whisper(HuggingFace):
    name = "whisper"
    toolkit = "Transformers"
    title = "Whisper"
    gist = message("gist-whisper", "byte pieces, after a prompt")
    task = "recognition"
    summary = message("whisper-summary", "The text is split as bytes, after tokens for the language and the task.")
    samples = {"vocab": "whisper-tokens.txt"}
    settings = (
        Setting("language", "text", "", message("whisper-language", "Add the token of this language, such as zh.")),
        Setting("task", "text", "", message("whisper-task", "Add the token of transcribe or translate.")),
        Setting("predict-timestamps", "flag", False, message("whisper-timestamps", "Leave out <|notimestamps|>.")),
        Setting("add-prefix-space", "flag", False, message("whisper-space", "Put a space before the text.")),
        Setting(
            "max-target-positions",
            "number",
            448,
            message("whisper-most", "A label may have this many tokens, or any number if this is 0."),
        ),
        Setting(
            "num-languages",
            "number",
            99,
            message("whisper-languages", "For a vocab without special tokens, assume this many language tokens."),
        ),
    )
    parts: Parts = (WhisperDecoder, WhisperExplainer, WhisperAdvisor, WhisperRecogniser, WhisperChecker)

    @cached_property
    def stand_in(self) -> int | None:
        return None

    def dropped_from(self, text: str) -> set[str]:
        return set()

    @property
    def most_tokens(self) -> int | None:
        return self.values["max-target-positions"] or None

    def missing(self) -> str | None:
        names = (END, START, NO_TIMESTAMPS, *(f"<|{task}|>" for task in TASKS))
        is_bare = START not in self.vocab and (self.vocab.format in ("base64", "ggml") or END in self.vocab)
        is_whole = all(name in self.vocab for name in names)
        if (is_whole or (is_bare and self.vocab.format != "tokenizer-json")) and self._has_every_byte:
            return None
        return message(
            "whisper-needs-vocab", "This scheme needs Whisper's tokenizer.json, vocab.json or tokens.txt as its vocab."
        )

    @cached_property
    def _has_every_byte(self) -> bool:
        return byte_bpe.has_every_byte(self.vocab)

    @cached_property
    def implied(self) -> dict[str, int]:
        return byte_bpe.implied_specials(self.vocab, self.values["num-languages"])

    @cached_property
    def markers(self) -> dict[int, str]:
        return {id: text for text, id in (self.vocab.id_of | self.implied).items() if is_marker(text)}

    @cached_property
    def prefix(self) -> list[int]:
        ids, language, task = self.vocab.id_of | self.implied, self.values["language"].lower(), self.values["task"]
        if language and language not in POSITION_OF:
            raise choice_error(message("whisper-a-language", "language"), language, CODES)
        if task and task not in TASKS:
            raise choice_error(message("whisper-a-task", "task"), task, TASKS)
        # Transformers counts from the start token, and does not look the language up.
        languages = [ids[START] + 1 + POSITION_OF[language]] if language else []
        steps = [f"<|{task}|>"] * bool(task) + [NO_TIMESTAMPS] * (not self.values["predict-timestamps"])
        return [ids[START], *languages, *(ids[step] for step in steps)]

    def build(self) -> Any:
        from tokenizers.pre_tokenizers import ByteLevel
        from tokenizers.processors import TemplateProcessing

        prefix, end = self.prefix, self.implied.get(END) or self.vocab.id_of[END]
        is_whole = self.vocab.format == "tokenizer-json"
        tokenizer = super().build() if is_whole else byte_bpe.build(self.vocab, self.implied)
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.normalizer = None
        tokenizer.pre_tokenizer = ByteLevel(add_prefix_space=self.values["add-prefix-space"])
        named = [(self.markers.get(id, str(id)), id) for id in (*prefix, end)]
        template = [*(text for text, _ in named[:-1]), "$A", END]
        tokenizer.post_processor = TemplateProcessing(single=template, special_tokens=named)
        return tokenizer

    def split(self, text: Aligned) -> Iterable[Token]:
        return (token._replace(text=byte_bpe.readable(token.text)) for token in super().split(text))

    def assemble(self, text: str, tokens: list[Token]) -> Run:
        if not self.most_tokens or len(tokens) <= self.most_tokens:
            return Run(text, tokens, [], "ok")
        # The end token needs the last place.
        start = next((token.span[0] for token in tokens[self.most_tokens - 1 :] if token.span), 0)
        reason = message(
            "whisper-too-long",
            "The label has {count:,} tokens, and max_target_positions allows {most:,} in training.",
            count=len(tokens),
            most=self.most_tokens,
        )
        return Run(text, tokens, [], "ok").too_long(reason, start=start)

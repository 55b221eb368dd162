"""Transformers' VitsTokenizer, which the MMS voices use."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import Any

from ...messages import Message, message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.advisor import Advice, Advisor, LostText
from ...pipeline.parts.decoder import Decoder
from ...pipeline.parts.explainer import Explainer
from ...pipeline.parts.matcher import Matcher
from ...pipeline.parts.splitter import Splitter
from ...pipeline.scheme import Parts, Run, Scheme, ToolkitStopsError, followed_by, special
from ...pipeline.settings import Setting
from ...results import Outcome, Token
from .added_tokens import parse_added_ids
from .checkers import VitsChecker
from .cutting import Cutter
from .extender import VitsExtender
from .loader import TransformersLoader
from .mms_recogniser import PHONEMIZES, MmsRecogniser

_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_ROMANIAN_T = re.compile("ț")


class MmsExplainer(Explainer["MmsTts"]):
    def action(self, run: Run) -> Message:
        if run.lost and run.lost[0].origin == "refused":
            return message("mms-no-ids", "The ids of this line are not known")
        return super().action(run)

    def caveats(self, run: Run) -> Iterable[str]:
        pad = self.values["pad-token"]
        if self.scheme.blank and any(token.text == pad and token.span for token in run.tokens):
            yield message(
                "mms-pad-letter",
                "{pad!q} is also the pad_token, so Transformers cuts it out before it adds the blanks. "
                "Where it starts or ends the line, or is doubled, a blank is missing.",
                pad=pad,
            )


class MmsAdvisor(Advisor["MmsTts"]):
    def explain(self, loss: LostText) -> Advice | None:
        if any(token.origin == "refused" for token in loss.tokens):
            advice = message(
                "mms-romanize",
                "{text!q} is not ASCII, and is_uroman says that this voice wants romanized text. Transformers "
                "romanizes it only if the package uroman is installed, and otherwise drops what the vocab lacks. "
                "Romanize the text with uroman, and enter the result here.",
                text=loss.source,
            )
            return Advice("script", advice, keep_fix=False)
        if loss.cause == "absent" and self.values["normalize"]:
            advice = message(
                "mms-vanishes",
                "{text!q} is not in vocab.json, so the step normalize drops it without a warning. Spell it with "
                "letters that the voice has, and check that the voice is for this language and script.",
                text=loss.source,
            )
            return Advice("absent", advice)
        return None


class MmsDecoder(Decoder["MmsTts"]):
    def prepare_ids(self, tokens: list[Token]) -> list[Token]:
        """The blank is a letter too, so Transformers tells it by its place."""
        if not self.scheme.blank or len(tokens) < 2:
            return tokens
        return [t._replace(status="special") if t.id == 0 and not at % 2 else t for at, t in enumerate(tokens)]

    def spoken(self, tokens: list[Token]) -> list[Token]:
        return [token for token in tokens if not (token.status == "special" and token.id == 0)]

    def detokenize(self, texts: list[str]) -> str:
        return "".join(texts)


class MmsMatcher(Matcher["MmsTts"]):
    def produces(self, token: str) -> bool:
        return len(token) == 1

    def objection(self) -> str | None:
        if self.vocab.format == "json-map" and " " in self.vocab:
            return None
        return message("mms-not-own", "An MMS voice has a vocab.json with a token for the space.")


class MmsSplitter(Splitter["MmsTts"]):
    """Each character is a unit with the blank after it, and an empty unit is the blank that opens a stretch."""

    @cached_property
    def _long_entries(self) -> list[str]:
        return [text for text in (*self.vocab.texts, *self.scheme.added) if len(text) > 1]

    @cached_property
    def _stretch(self) -> re.Pattern[str]:
        letters = re.escape("".join(text for text in self.scheme.added if len(text) == 1))
        return re.compile(f"[^{letters}]+" if letters else "(?s).+")

    def units(self, line: str) -> Sequence[str | tuple[str]]:
        if not self.values["normalize"] or (self.values["is-uroman"] and not line.isascii()):
            return [(line,)]
        kept = "".join(map(self._kept, line))
        if kept != kept.strip() or any(entry in line or entry in kept for entry in self._long_entries):
            return [(line,)]
        return [*line, *[""] * len(self._stretch.findall(kept))]

    @cached_property
    def _kept(self) -> Callable[[str], str]:
        return cache(lambda char: "".join(filter(self.vocab.__contains__, self.scheme.rewrite(Aligned.of(char)).text)))

    def run_unit(self, unit: str | tuple[str]) -> Run:
        scheme = self.scheme
        if isinstance(unit, tuple):
            return scheme.run(unit[0])
        tokens = [] if unit else [*filter(None, [scheme.blank])]
        for token in scheme.characters(scheme.rewrite(Aligned.of(unit))):
            tokens += followed_by(None if token.text in scheme.added else scheme.blank, [token])
        return scheme.assemble(unit, tokens)


class MmsTts(Scheme):
    name = "mms-tts"
    toolkit = "Transformers"
    title = "MMS-TTS"
    gist = message("gist-mms-tts", "letters, in Transformers")
    task = "synthesis"
    summary = message("mms-summary", "It lower-cases, drops unknown characters, and puts id 0 between the others.")
    samples = {"vocab": "mms-vocab.json"}
    on_unknown: Outcome = "skipped"
    settings = (
        Setting("add-blank", "flag", True, message("mms-blank", "Put id 0 before, between and after the characters.")),
        Setting(
            "normalize", "flag", True, message("mms-normalize", "Lower-case the text, and drop what the vocab lacks.")
        ),
        Setting("is-uroman", "flag", False, message("mms-uroman", "The voice takes text that uroman has romanized.")),
        Setting("phonemize", "flag", False, message("mms-phonemes", "The voice takes phonemes.")),
        Setting("language", "text", "", message("mms-language", "With ron, write ț as ţ.")),
        Setting("pad-token", "text", None, message("mms-pad", "Cut this token out first, and put no blank after it.")),
        Setting(
            "unk-token", "text", "<unk>", message("mms-unk", "Without normalize, this token replaces an unknown one.")
        ),
        Setting(
            "added-ids", "list", (), message("mms-added", "Cut these tokens out first too, each given as TOKEN=ID.")
        ),
    )
    parts: Parts = (
        MmsDecoder,
        MmsExplainer,
        MmsAdvisor,
        MmsMatcher,
        MmsSplitter,
        TransformersLoader,
        MmsRecogniser,
        VitsExtender,
        VitsChecker,
    )

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.on_unknown = "skipped" if self.values["normalize"] else "unk"

    def defaults(self) -> dict[str, Any]:
        return {"pad-token": self.vocab.text_of.get(0, "<pad>")}

    def missing(self) -> str | None:
        if self.values["add-blank"] and 0 not in self.vocab.text_of:
            return message("mms-no-blank", "The vocab has no token with id 0, which this scheme uses as the blank.")
        return PHONEMIZES if self.values["phonemize"] else None

    @cached_property
    def added(self) -> dict[str, int]:
        added = parse_added_ids(self.values["added-ids"])
        known = self.vocab.id_of | added
        for text in filter(None, (self.values["unk-token"], self.values["pad-token"])):
            added[text] = known.setdefault(text, len(known))
        return added

    @cached_property
    def stand_in(self) -> int | None:
        return None if self.values["normalize"] else self.added.get(self.values["unk-token"])

    @cached_property
    def blank(self) -> Token | None:
        return special(self.vocab.text_of[0], 0, is_blank=True) if self.values["add-blank"] else None

    @cached_property
    def cutter(self) -> Cutter:
        return Cutter({*self.added}, (), (), ())

    @cached_property
    def _entry_or_character(self) -> re.Pattern[str]:
        """The first entry that matches keeps its case."""
        entries = filter(None, (*self.vocab.texts, *self.added))
        return re.compile(f"({'|'.join(map(re.escape, entries))})|.", re.DOTALL)

    def rewrite(self, text: Aligned) -> Aligned:
        if self.values["normalize"] and text.text != text.text.lower():
            text = text.sub(self._entry_or_character, lambda match: match[1] or match[0].lower())
        return text.sub(_ROMANIAN_T, "ţ") if self.values["language"] == "ron" else text

    def split(self, text: Aligned) -> Iterable[Token]:
        if self.values["is-uroman"] and (foreign := [*text.find_all(_NOT_ASCII)]):
            reason = message("mms-needs-uroman", "This voice has is_uroman set, and vocabscope does not run uroman.")
            raise ToolkitStopsError(reason, (foreign[0].span[0], foreign[-1].span[1]))
        if not self.values["normalize"]:
            return self._blanked(text)
        places = [at for at, char in enumerate(text.text) if char in self.vocab]
        kept = Aligned(
            "".join(text.text[at] for at in places),
            [text.starts[at] for at in places],
            [text.ends[at] for at in places],
        )
        lost = [self.unknown(char, span) for char, span in text.chars() if char not in self.vocab]
        return _in_order(self._blanked(kept.strip()), lost)

    def _blanked(self, text: Aligned) -> Iterator[Token]:
        for part in self.cutter.parts(text):
            if part.text in self.added:
                yield Token(part.text, self.added[part.text], part.span, "ok")
            else:
                yield from filter(None, [self.blank])
                yield from followed_by(self.blank, self.characters(part))


def _in_order(tokens: Iterable[Token], lost: list[Token]) -> Iterator[Token]:
    lost.reverse()
    for token in tokens:
        while lost and token.span and (lost[-1].span or (0, 0)) < token.span:
            yield lost.pop()
        yield token
    yield from reversed(lost)

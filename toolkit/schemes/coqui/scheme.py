"""Coqui's TTSTokenizer: a cleaner, then one id for each character that the vocab has."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, reduce
from typing import Any

from ...files.model.folder import Folder
from ...files.model.members import Member
from ...files.vocab.vocab import Vocab, checked
from ...messages import message, sentences
from ...pipeline.aligned import Aligned
from ...pipeline.parts.decoder import Decoder
from ...pipeline.parts.evidence import has_keys, not_covered, section, size_in
from ...pipeline.parts.explainer import Explainer
from ...pipeline.parts.matcher import Matcher
from ...pipeline.parts.recogniser import Claim, Recogniser
from ...pipeline.parts.speaker import Speaker
from ...pipeline.parts.splitter import Splitter
from ...pipeline.scheme import Parts, Run, Scheme, ToolkitStopsError, followed_by, special
from ...pipeline.settings import Setting
from ...results import Found, Origin, Outcome, Span, Token
from . import characters
from .advisor import CoquiAdvisor
from .characters import CONFIG_FORMAT
from .checker import CoquiChecker
from .cleaners import Step, steps_of
from .error_lines import COQUI_ERRORS
from .extender import CoquiExtender
from .numbers import spell_numbers

_SPECIALS = {"blank-id": "<BLNK>", "bos-id": "<BOS>", "eos-id": "<EOS>"}

# XTTS, Bark and Tortoise have tokenizers of their own, and a vocoder has none.
_MODELS = (
    *("vits", "glow_tts", "tacotron", "tacotron2", "align_tts", "fast_pitch", "fast_speech", "fastspeech2"),
    *("speedy_speech", "forward_tts", "overflow", "neuralhmm_tts", "delightful_tts"),
)


def lacking(values: Mapping[str, Any]) -> str | None:
    """Names the step that these settings ask for and that we do not have."""
    if values["use-phonemes"]:
        return message(
            "coqui-phonemizer",
            "This voice has use_phonemes set, so Coqui turns the text into phonemes with its phonemizer. "
            "vocabscope does not run that step, so it gives no ids.",
        )
    if steps_of(values["text-cleaner"], values["language"]) is not None:
        return None
    return message(
        "coqui-cleaner",
        "vocabscope does not have the text_cleaner {cleaner!q} for this voice's language, so it gives no ids. "
        "To try text that is already cleaned, set text-cleaner to no_cleaners.",
        cleaner=values["text-cleaner"],
    )


class CoquiExplainer(Explainer["Coqui"]):
    def as_read(self, text: str) -> Aligned:
        with suppress(ToolkitStopsError):
            return super().as_read(text)
        return Aligned.of(text)

    def caveats(self, run: Run) -> Iterable[str]:
        if not self.values["language"] and run.outcome != "error":
            in_english = _cleaned(Aligned.of(run.text), steps_of(self.values["text-cleaner"], "en") or []).text
            if in_english != self.as_read(run.text).text:
                yield message(
                    "coqui-no-language",
                    "No language is set, as in training on a dataset that names none. In synthesis, Coqui assumes "
                    "en if the config names no language, and then reads this line as {text!q}. "
                    "Set language to see that.",
                    text=in_english,
                )
        if beyond := next((t for t in run.tokens if t.status == "special" and t.id not in self.vocab.text_of), None):
            yield message(
                "coqui-unnamed-special",
                "The vocab has no entry for {token}, so it gets the id {id}, which is outside the vocab. "
                "Check blank, bos and eos under characters in config.json.",
                token=beyond.text,
                id=beyond.id,
            )


class CoquiDecoder(Decoder["Coqui"]):
    def spoken(self, tokens: list[Token]) -> list[Token]:
        return [token for token in tokens if token.status != "special"]

    def detokenize(self, texts: list[str]) -> str:
        return "".join(texts)


class CoquiMatcher(Matcher["Coqui"]):
    def objection(self) -> str | None:
        return (
            None
            if "<PAD>" in self.vocab
            else message("coqui-no-pad", "The vocab has no <PAD>, which Coqui puts first.")
        )


class CoquiSplitter(Splitter["Coqui"]):
    """The characters of the cleaned line are units, and an empty unit is what stands around them."""

    def units(self, line: str) -> Sequence[str | tuple[str]]:
        try:
            return [*self.scheme.rewrite(Aligned.of(line)).text, ""]
        except ToolkitStopsError:
            return [(line,)]

    def run_unit(self, unit: str | tuple[str]) -> Run:
        if isinstance(unit, tuple) or not unit:
            return self.scheme.run("".join(unit))
        return Scheme.assemble(self.scheme, unit, [*self.scheme.split(Aligned.of(unit))])


class CoquiSpeaker(Speaker["Coqui"]):
    @property
    def reads_text(self) -> bool:
        """Only the cleaners that spell out numbers choose a reading, and they do it in English."""
        return spell_numbers in self.scheme.steps and self.values["language"].partition("-")[0] in ("", "en")

    @property
    def step(self) -> str:
        return str(self.values["text-cleaner"])

    def sounds(self, speech: str) -> str:
        return "".join(filter(str.isalnum, speech.lower()))

    def in_words(self, speech: str) -> str | None:
        return speech.strip()


class CoquiRecogniser(Recogniser):
    priority = 170

    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        if any("n_speakers" in metadata for _, metadata in folder.onnx()):  # sherpa-onnx runs this voice
            return None
        for member, config in folder.configs("config.json", "*config*.json"):
            if str(config.get("model")).lower() in _MODELS and section(config, "audio"):
                claim = _claim(member, config, chosen)
                if folder.named("*.pth"):  # before training, num_chars is only a default
                    claim.output_size = size_in(member, section(config, "model_args").get("num_chars"))
                return claim
        return None


class Coqui(Scheme):
    name = "coqui"
    toolkit = "Coqui TTS"
    gist = message("gist-coqui", "letters, after a cleaner")
    task = "synthesis"
    summary = message("coqui-summary", "A cleaner rewrites the text, and each known character is a token.")
    libraries = ("inflect",)
    samples = {"vocab": "tts-char-tokens.txt"}
    on_unknown: Outcome = "skipped"
    settings = (
        Setting(
            "text-cleaner",
            "text",
            "basic_cleaners",
            message("coqui-set-cleaner", "This cleaner of Coqui's rewrites the text."),
        ),
        Setting("language", "text", "", message("coqui-language", "The cleaner follows the rules of this language.")),
        Setting("use-phonemes", "flag", False, message("coqui-phonemes", "The voice takes phonemes.")),
        Setting(
            "add-blank", "flag", None, message("coqui-blank", "Put the blank before, between and after the characters.")
        ),
        Setting(
            "enable-eos-bos-chars", "flag", False, message("coqui-ends", "Put bos before the line, and eos after it.")
        ),
        Setting("blank-id", "number", None, message("coqui-blank-id", "This is the id of the blank.")),
        Setting("bos-id", "number", None, message("coqui-bos-id", "This is the id of bos.")),
        Setting("eos-id", "number", None, message("coqui-eos-id", "This is the id of eos.")),
    )
    error_lines = COQUI_ERRORS
    parts: Parts = (
        CoquiDecoder,
        CoquiExplainer,
        CoquiAdvisor,
        CoquiMatcher,
        CoquiSplitter,
        CoquiSpeaker,
        CoquiRecogniser,
        CoquiExtender,
        CoquiChecker,
    )

    def defaults(self) -> dict[str, Any]:
        ids = {name: self.vocab.id_of.get(text, len(self.vocab.text_of)) for name, text in _SPECIALS.items()}
        return ids | {"add-blank": "<BLNK>" in self.vocab}

    def missing(self) -> str | None:
        return lacking(self.values)

    @cached_property
    def _would_spell_phonemes(self) -> bool:
        """A config says whether its voice takes phonemes, whatever its vocab lists."""
        return self.vocab.format != CONFIG_FORMAT and super()._would_spell_phonemes

    @cached_property
    def _ids(self) -> dict[str, int]:
        return dict(zip(self.vocab.texts, self.vocab.ids, strict=True))  # the last of two duplicates wins

    @cached_property
    def steps(self) -> list[Step]:
        return steps_of(self.values["text-cleaner"], self.values["language"]) or []

    def marker(self, name: str) -> Token:
        id = self.values[name]
        return special(self.vocab.text_of.get(id, _SPECIALS[name]), id, is_blank=name == "blank-id")

    @cached_property
    def blank(self) -> Token | None:
        return self.marker("blank-id") if self.values["add-blank"] else None

    def token(self, text: str, span: Span | None, origin: Origin = "text") -> Token:
        return (
            Token(text, self._ids[text], span, "ok", origin) if text in self._ids else self.unknown(text, span, origin)
        )

    def rewrite(self, text: Aligned) -> Aligned:
        return _cleaned(text, self.steps)

    def split(self, text: Aligned) -> Iterable[Token]:
        return followed_by(self.blank, self.characters(text))

    def assemble(self, text: str, tokens: list[Token]) -> Run:
        tokens = [*filter(None, [self.blank]), *tokens]
        if self.values["enable-eos-bos-chars"]:
            tokens = [self.marker("bos-id"), *tokens, self.marker("eos-id")]
        return super().assemble(text, tokens)


def _cleaned(text: Aligned, steps: list[Step]) -> Aligned:
    return reduce(lambda done, step: step(done), steps, text)


def _claim(member: Member, config: dict[str, Any], chosen: dict[str, Any]) -> Claim:
    claim = Claim("Coqui TTS", ("coqui",), [has_keys(member, "Coqui TTS", "model", "audio")], [member])
    built = characters.build(section(config, "characters"), bool(config.get("use_phonemes")))
    if built.texts:
        claim.vocab = checked(Vocab(member.source(), CONFIG_FORMAT, built.texts, range(len(built.texts))))
    values: dict[str, Any] = {
        "text-cleaner": str(config.get("text_cleaner") or ""),
        "language": _language(config),
        "use-phonemes": bool(config.get("use_phonemes")),
        "add-blank": bool(config.get("add_blank", str(config["model"]).lower() == "vits")),
        "enable-eos-bos-chars": bool(config.get("enable_eos_bos_chars")),
    }
    ids = {text: id for id, text in enumerate(built.texts)}
    values |= {
        f"{key}-id": ids[built.specials[key]] if key in built.specials else len(built.texts)
        for key in ("blank", "bos", "eos")
    }
    claim.settings = {
        name: Found(
            value,
            member.name
            if name.replace("-", "_") in config or name.endswith("-id") or (name == "language" and value)
            else "default",
        )
        for name, value in values.items()
    }
    values |= {each.name: each.parse(chosen[each.name]) for each in Coqui.settings if each.name in chosen}
    step = not_covered(reason) if (reason := lacking(values)) else None
    claim.obstacle = sentences(step, built.fault) if built.fault else step
    return claim


def _language(config: dict[str, Any]) -> str:
    """The one that Coqui gives to the cleaner in synthesis, if the config names exactly one."""
    listed, datasets = (
        found if isinstance(found := config.get(key), list) else [] for key in ("languages", "datasets")
    )
    named = listed or [each["language"] for each in datasets if isinstance(each, dict) and each.get("language")]
    languages = {*map(str, named or filter(None, [config.get("phoneme_language")]))}
    return languages.pop() if len(languages) == 1 else ""

"""ESPnet's tokenizers for characters, BPE pieces and words."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from ...files.model.folder import Folder
from ...files.model.members import Member
from ...files.vocab.vocab import Vocab
from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.advisor import Advice, Advisor, LostText
from ...pipeline.parts.evidence import has_keys, has_value, lacks_file, not_covered, roles, uncovered_claim
from ...pipeline.parts.loader import Loader, Table, python_lines, unique, with_unk
from ...pipeline.parts.matcher import Matcher
from ...pipeline.parts.placed import Place
from ...pipeline.parts.recogniser import Claim, Recogniser
from ...pipeline.scheme import Parts, is_letter_or_mark
from ...pipeline.settings import Setting
from ...pipeline.steps.kept_symbols import SYMBOLS, add_symbols, place_among, symbol_or_character, tag_advice
from ...pipeline.steps.own_ids import PieceDecoder, PieceSplitter
from ...pipeline.steps.pieces import PieceScheme
from ...results import Found, Outcome, Token
from ..funasr.recogniser import is_older_config

TOKEN_TYPES = ("char", "bpe", "word")


class EspnetSplitter(PieceSplitter):
    scheme: "Espnet"

    def place_of(self, char: str) -> Place:
        if self.scheme.token_type == "word":
            return "gap" if char.isspace() else "in word"
        return super().place_of(char) if self.scheme.has_model else place_among(self.values[SYMBOLS.name], char)


class EspnetDecoder(PieceDecoder):
    scheme: "Espnet"

    def detokenize(self, texts: list[str]) -> str:
        if self.scheme.token_type == "char":
            return "".join(" " if text == "<space>" else text for text in texts)
        return " ".join(texts) if self.scheme.token_type == "word" else super().detokenize(texts)


class EspnetMatcher(Matcher["Espnet"]):
    def produces(self, token: str) -> bool:
        if self.scheme.token_type == "char":
            return is_letter_or_mark(token)
        return self.scheme.token_type == "word" or self.scheme.is_piece(token)

    def objection(self) -> str | None:
        if (self.vocab.text_of.get(0), self.vocab.text_of.get(1)) != ("<blank>", "<unk>"):
            return message("espnet-other-start", "ESPnet's token lists start with <blank> and <unk>.")
        if self.vocab.format not in ("yaml", "lines") or "<sos/eos>" not in self.vocab:
            return message("espnet-other-shape", "ESPnet's token lists have <sos/eos>, and no column of ids.")
        return None


class EspnetAdvisor(Advisor["Espnet"]):
    def explain(self, loss: LostText) -> Advice | None:
        if self.scheme.token_type != "char":
            return None
        if loss.source.strip(" ") or "<space>" in self.vocab:
            return tag_advice(loss, self.vocab, self.scheme.toolkit, self.values[SYMBOLS.name])
        said = message(
            "espnet-advice-space",
            "ESPnet turns each space into <space>, which token_list lacks, so the model was probably trained on text "
            "without spaces.",
        )
        return Advice(loss.cause, said)


class EspnetLoader(Loader):
    name = "espnet"

    def read(self, vocab: Vocab) -> Table:
        if vocab.format == "yaml":  # the config is its own token list
            return with_unk(unique(iter(vocab)))
        return with_unk(unique((line[0] + line[1:].rstrip(), at - 1, at) for at, line in python_lines(vocab)))


class EspnetRecogniser(Recogniser):
    priority = 120

    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        found = [
            (member, config)
            for member, config in folder.configs("config.yaml", "*.yaml", "*.yml")
            if config.get("token_list") and config.get("token_type") and not is_older_config(config)
        ]
        # A packed model may hold its language model's config too.
        found.sort(key=lambda each: "lm" in each[1])
        return _claim(folder, *found[0]) if found else None


class Espnet(PieceScheme):
    name = "espnet"
    toolkit = "ESPnet"
    gist = message("gist-espnet", "characters, pieces or words")
    task = "recognition"
    summary = message(
        "espnet-summary", "The tokens are characters with <space> between words, BPE pieces, or words. Case is kept."
    )
    samples = {"vocab": "espnet-tokens.txt"}
    accepts = ("bpe_model",)
    on_unknown: Outcome = "unk"
    settings = (
        Setting(
            "token-type",
            "choice",
            None,
            message("espnet-token-type", "Split the text into characters, BPE pieces or words."),
            TOKEN_TYPES,
        ),
        SYMBOLS,
    )
    parts: Parts = (EspnetDecoder, EspnetAdvisor, EspnetMatcher, EspnetSplitter, EspnetLoader, EspnetRecogniser)

    def defaults(self) -> dict[str, Any]:
        sample = self.vocab.sample
        if self.files.bpe_model is not None or any(text.startswith("▁") and text[1:] for text in sample):
            return {"token-type": "bpe"}
        return {"token-type": "word" if 2 * sum(len(text) > 1 for text in sample) > len(sample) else "char"}

    @cached_property
    def token_type(self) -> str:
        return str(self.values["token-type"])

    @cached_property
    def has_model(self) -> bool:
        return self.token_type == "bpe" and self.files.bpe_model is not None

    def missing(self) -> str | None:
        if self.token_type == "bpe" and not self.has_model:
            return message("espnet-needs-model", "This scheme needs a BPE model, which ESPnet's config calls bpemodel.")
        return super().missing()

    @cached_property
    def _unit(self) -> re.Pattern[str]:
        return symbol_or_character(self.values[SYMBOLS.name])

    def split(self, text: Aligned) -> Iterable[Token]:
        if self.token_type == "bpe":
            return self.pieces(text)
        units = text.words() if self.token_type == "word" else text.find_all(self._unit)
        return (self.token("<space>" if unit.text == " " else unit.text, unit.span) for unit in units)


def _claim(folder: Folder, member: Member, config: dict[str, Any]) -> Claim:
    kind, listed = config["token_type"], config["token_list"]
    vocab = member if isinstance(listed, list) else folder.find(listed)
    seen = has_value(member, "token_type", kind)
    if kind not in (*TOKEN_TYPES, "phn"):
        return uncovered_claim("ESPnet", seen, [member], vocab)
    path = config.get("bpemodel") or "bpe.model"
    model = folder.find(path, "bpe_model") if kind == "bpe" else None
    claim = Claim("ESPnet", ("espnet",), [has_keys(member, "ESPnet", "token_list"), seen], [member])
    claim.files = roles(vocab, model)
    claim.settings["token-type"] = Found("word" if kind == "phn" else kind, member.name)
    if kind == "char":
        add_symbols(claim, folder, config.get("non_linguistic_symbols"))
    if vocab is None or (kind == "bpe" and model is None):
        claim.obstacle = lacks_file(PurePosixPath(str(path if vocab else listed)).name)
    elif kind == "phn":
        claim.obstacle = not_covered(_lacks_step(member, "g2p" if config.get("g2p") else "token_type", config))
    elif config.get("cleaner"):
        claim.obstacle = not_covered(_lacks_step(member, "cleaner", config))
    return claim


def _lacks_step(member: Member, key: str, config: dict[str, Any]) -> str:
    return message(
        "espnet-lacks-step",
        "{file} asks for the {key} {value!q}, which is not available here, so no ids are given.",
        file=member.name,
        key=key,
        value=", ".join(map(str, config[key])) if isinstance(config[key], list) else str(config[key]),
    )

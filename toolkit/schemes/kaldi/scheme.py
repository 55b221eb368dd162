"""Kaldi's table of words, as `sym2int.pl` and Vosk's grammars use it."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from ...errors import InputError
from ...files.companions.headwords import Headwords
from ...files.model.folder import Folder, parsed
from ...files.model.members import Member
from ...files.model.model_files import ModelFiles
from ...files.source import Source
from ...files.vocab.vocab import Vocab
from ...messages import Message, message, quote, sentences
from ...pipeline.aligned import Aligned
from ...pipeline.parts.advisor import Advice, Advisor, LostText
from ...pipeline.parts.decoder import Decoder
from ...pipeline.parts.evidence import has_files, roles
from ...pipeline.parts.explainer import Explainer, name_losses
from ...pipeline.parts.extender import Extender
from ...pipeline.parts.loader import LoadedEntry, Loader, LoaderStopsError, Table, last_wins, not_a_pair
from ...pipeline.parts.matcher import Matcher
from ...pipeline.parts.recogniser import Claim, Recogniser
from ...pipeline.parts.splitter import Splitter
from ...pipeline.scheme import Parts, Run, Scheme
from ...pipeline.settings import Setting
from ...pipeline.steps.near_spellings import NearSpellings
from ...results import Found, Token
from .error_lines import KALDI_ERRORS

_WORD = {"sym2int": re.compile(r"[^ \t\n\r\v\f]+"), "vosk": re.compile("[^ ]+")}
_USUAL_OOV = ("<unk>", "<UNK>", "[unk]", "<SPOKEN_NOISE>")
_LEADING_INTEGER = re.compile(rb"[-+]?[0-9]{1,18}")


class KaldiDecoder(Decoder["Kaldi"]):
    def detokenize(self, texts: list[str]) -> str:
        return " ".join(texts)


class KaldiExplainer(Explainer["Kaldi"]):
    def action(self, run: Run) -> Message:
        if not self.scheme.has_ids and run.lost:
            words = [quote(text) for text in dict.fromkeys(token.text for token in run.lost)]
            return message(
                "dictionary-lacks", "The dictionary lacks {words}", words=words[:3] + ["…"] * (len(words) > 3)
            )
        if not self.scheme.has_ids:
            return message("dictionary-has-all", "The dictionary has every word of the line")
        if run.outcome == "skipped":
            return message("kaldi-vosk-skips", "Vosk leaves {lost} out of the phrase", lost=name_losses(run))
        return super().action(run)

    def caveats(self, run: Run) -> Iterable[str]:
        if not self.scheme.has_ids:
            yield message(
                "dictionary-no-ids",
                "A dictionary alone gives no ids. Each word between spaces is looked up as it is written, but your "
                "toolkit may first change its case or remove its punctuation.",
            )
        elif run.outcome == "skipped" and len(run.lost) < len(run.tokens):
            yield message("kaldi-vosk-rest", "The rest of the phrase stays in the grammar, so Vosk can still hear it.")


class KaldiAdvisor(Advisor["Kaldi"]):
    def explain(self, loss: LostText) -> Advice | None:
        if loss.cause != "absent":
            return None
        near = self.scheme.part(NearSpellings).offer(loss.source)
        if not self.scheme.has_ids:
            remedy = message(
                "dictionary-word-absent",
                "{text!q} is not in the dictionary. Add a line with the word and its phones.",
                text=loss.source,
            )
            return Advice(loss.cause, sentences(remedy, near))
        lacks = message("kaldi-word-absent", "{text!q} is not in the table of words.", text=loss.source)
        remedy = near or message(
            "kaldi-add-word",
            "Add it to lexicon.txt and to the language model, run utils/prepare_lang.sh, and build the graph again. "
            "The acoustic model needs no new training.",
        )
        return Advice(loss.cause, sentences(lacks, remedy))


class KaldiMatcher(Matcher["Kaldi"]):
    def produces(self, token: str) -> bool:
        return True

    def objection(self) -> str | None:
        if self.vocab.id_of.get("<eps>") != 0:
            return message("kaldi-no-eps", "The vocab does not have <eps> as id 0.")
        if "#1" in self.vocab:
            return message("kaldi-phones", "The vocab has #1, as a table of phones or pieces does.")
        return None


class KaldiSplitter(Splitter["Kaldi"]):
    def units(self, line: str) -> Sequence[str]:
        return _WORD[self.values["reader"]].findall(line)


class SymbolTableLoader(Loader):
    name = "kaldi"

    def read(self, vocab: Vocab) -> Table:
        return last_wins(self._rows(vocab))

    def _rows(self, vocab: Vocab) -> Iterator[LoadedEntry]:
        for number, line in enumerate(io.BytesIO(vocab.source.data), 1):
            if len(row := line.split()) != 2:
                raise LoaderStopsError(number, not_a_pair(len(row)))
            id = _LEADING_INTEGER.match(row[1])  # Perl reads any other text as 0
            yield row[0].decode(errors="replace"), int(id[0]) if id else 0, number


class KaldiRecogniser(Recogniser):
    priority = 100

    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        words, oov = folder.named("words.txt"), folder.named("oov.txt")
        grammar = folder.named("Gr.fst", "HCLr.fst")
        if grammar and words is None:
            obstacle = message(
                "vosk-no-words",
                "This Vosk model has no words.txt, because its words are inside Gr.fst, which is not read here. Write "
                "them out with OpenFst, as in `fstsymbols --save_osymbols=words.txt Gr.fst copy.fst`, and put "
                "words.txt beside Gr.fst.",
            )
            return Claim("Kaldi", (), [has_files("Kaldi", grammar)], [], obstacle=obstacle)
        # icefall's lang folders have a words.txt too, but their models read tokens.txt.
        if words is None or folder.matching("*tokens.txt", "units.txt", "*.onnx") or not _starts_with_eps(words):
            return None
        seen = [member for member in (words, oov, grammar, folder.named("phones.txt")) if member]
        claim = Claim("Kaldi", ("kaldi",), [has_files("Kaldi", *seen)], [oov] if oov else [], roles(words))
        if oov:
            claim.settings["oov"] = Found("".join(oov.source().lines()).strip(), oov.name)
        elif grammar:
            claim.settings["reader"] = Found("vosk", grammar.name)
        return claim if len(seen) > 1 else None


class KaldiExtender(Extender["Kaldi"]):
    def objection(self, configs: Mapping[str, Source]) -> Message:
        return message(
            "extend-kaldi",
            "Kaldi's words.txt is made together with L.fst. Add the words to the lexicon, and run prepare_lang.sh.",
        )


class Kaldi(Scheme):
    name = "kaldi"
    toolkit = "Kaldi"
    list_advice = message("kaldi-check-grammar", "To check a Vosk grammar, give its file to `vocabscope coverage`.")
    title = "Kaldi, Vosk"
    gist = message("gist-kaldi", "whole words")
    task = "recognition"
    summary = message("summary-kaldi", "Each whole word is looked up in words.txt (Kaldi and Vosk).")
    samples = {"vocab": "kaldi-words.txt"}
    settings = (
        Setting(
            "reader",
            "choice",
            "sym2int",
            message("help-kaldi-reader", "Choose sym2int for Kaldi's transcripts, or vosk for a phrase of a grammar."),
            ("sym2int", "vosk"),
        ),
        Setting(
            "oov",
            "text",
            None,
            message("help-kaldi-oov", "This word from oov.txt replaces unknown words. With none, they are errors."),
        ),
    )
    error_lines = KALDI_ERRORS
    parts: Parts = (
        KaldiDecoder,
        KaldiExplainer,
        KaldiAdvisor,
        KaldiMatcher,
        KaldiSplitter,
        SymbolTableLoader,
        KaldiRecogniser,
        KaldiExtender,
    )

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.is_vosk = self.values["reader"] == "vosk"
        self.on_unknown = "skipped" if self.is_vosk or not self.has_ids else "unk" if self.values["oov"] else "error"

    def vocab_from(self, companions: ModelFiles) -> Vocab:
        return Headwords.of(companions.lexicon) if companions.lexicon else super().vocab_from(companions)

    def defaults(self) -> dict[str, Any]:
        return {"oov": next((word for word in _USUAL_OOV if word in self.vocab), "")}

    @cached_property
    def stand_in(self) -> int | None:
        oov = self.values["oov"]
        if self.on_unknown != "unk":
            return None
        return int(oov) if re.fullmatch("[0-9]{1,9}", oov) else self.vocab.id_of.get(oov)

    def missing(self) -> str | None:
        if self.on_unknown == "unk" and self.stand_in is None:
            return message(
                "kaldi-oov-undefined",
                "The vocab lacks the OOV word {word!q}, so sym2int.pl stops. Set oov to a word of words.txt.",
                word=self.values["oov"],
            )
        return None

    def split(self, text: Aligned) -> Iterable[Token]:
        return (self.token(word.text, word.span) for word in text.find_all(_WORD[self.values["reader"]]))


def _starts_with_eps(words: Member) -> bool:
    with suppress(InputError):
        return bool(parsed(words, "vocab").id_of.get("<eps>") == 0)
    return False

"""Judges each suspect by the sounds that the voice gave it."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import regex
from cachetools import LRUCache

from ...messages import Message, message, sentences
from ...pipeline.parts.speaker import Speaker
from ...pipeline.scheme import Run, Scheme, is_han
from ...results import Misreading, Token
from ..fixes import abbreviations, doubts
from ..fixes.doubts import Doubt
from ..fixes.english_abbreviations import SAID_SHORT
from .listening import Listener
from .suspect import ABBREVIATION, MARKUP, SCRIPT, SPELLED, SYMBOL, Suspect
from .suspects import suspects_in

TITLES: Mapping[str, Message] = {
    **doubts.KINDS,
    MARKUP: message("misread-markup", "Markdown"),
    ABBREVIATION: message("misread-abbreviations", "abbreviations"),
    SYMBOL: message("misread-symbols", "symbols that are spoken by name"),
    SCRIPT: message("misread-scripts", "words in another script"),
    SPELLED: message("misread-spelled-words", "words that are spelled out"),
}
_UNLIKE_HAN = ("一", "雨")  # If a voice says these alike, it only names the script.
_UNLIKE_KANA = ("す", "ま")
_SYLLABLE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Ethiopic}]")
_SOUNDS_OF_A_NAMED_LETTER = 2.5
_UP_TO_A_NEIGHBOUR, _AND_A_NEIGHBOUR = regex.compile(r"(?r)\S*\s*\S*"), regex.compile(r"\S{0,80}\s*\S{0,80}")


class Finding(NamedTuple):
    misreading: Misreading
    doubt: Doubt | None  # if a user can settle it for a whole corpus


class Proofreader:
    def __init__(self, scheme: Scheme) -> None:
        self._scheme, self._speaker = scheme, scheme.part(Speaker)
        self._listener = Listener(self._speaker)
        self._remembered: LRUCache[tuple[str, Suspect], Finding | None] = LRUCache(10_000)

    def findings(self, line: str, run: Run | None = None) -> list[Finding]:
        """Without the line's run, each suspect is said between its neighbouring words, which is much quicker."""
        suspects = suspects_in(line, self._speaker.language)
        if run is None and suspects and "[[" in line:  # Piper's phonemes may reach over many words.
            run = self._scheme.run(line)
        if run is None:
            return [*filter(None, (self._between_neighbours(line, suspect) for suspect in suspects))]
        return self._in_run(run, suspects) if suspects else []

    def _between_neighbours(self, line: str, suspect: Suspect) -> Finding | None:
        start, end = suspect.span
        first, last = _UP_TO_A_NEIGHBOUR.match(line, max(0, start - 80), start), _AND_A_NEIGHBOUR.match(line, end)
        offset = first.start() if first else start
        key = line[offset : last.end() if last else end], suspect._replace(span=(start - offset, end - offset))
        if key not in self._remembered:
            self._remembered[key] = next(iter(self._in_run(self._scheme.run(key[0]), [key[1]])), None)
        found = self._remembered[key]
        return found and found._replace(misreading=found.misreading._replace(span=suspect.span))

    def _in_run(self, run: Run, suspects: list[Suspect]) -> list[Finding]:
        """Text that is lost is a problem, and not a misreading. Neither are phonemes that the user typed."""
        if run.outcome in ("dropped", "error"):
            return []
        lost = {at for token in run.lost if token.span and token.origin != "lexicon" for at in range(*token.span)}
        lost |= set(_typed_phonemes(run))
        tokens_at: dict[int, list[int]] = {}
        for number, token in enumerate(run.tokens):
            for at in range(*token.span) if token.span else ():
                tokens_at.setdefault(at, []).append(number)
        found = []
        for suspect in (each for each in suspects if lost.isdisjoint(range(*each.span))):
            if own := [number for at in range(*suspect.span) for number in tokens_at.get(at, ())]:
                tokens = [token for token in run.tokens[min(own) : max(own) + 1] if token.span]
                found.append(self._judged(run.text, suspect, tokens))
        return [*filter(None, found)]

    def _judged(self, line: str, suspect: Suspect, tokens: list[Token]) -> Finding | None:
        (start, end), speech = suspect.span, self._speaker.speech(tokens)
        source, sounds = line[start:end], self._speaker.sounds(speech)
        # A token may stand for a whole word of which the suspect is a part, so each form is said in that word.
        edges = [start, end, *(edge for token in tokens for edge in token.span or ())]
        before, after = line[min(edges) : start], line[end : max(edges)]
        forms = [form.text for form in suspect.forms]
        accepted = [*forms, *_also_said(suspect, source)] or [" "]
        is_known = any(form.style != abbreviations.AS_WRITTEN for form in suspect.forms)
        if suspect.kind in (SCRIPT, SPELLED):
            reason = self._unread(source, speech, suspect.kind)
        elif is_known or suspect.kind == SYMBOL:
            right = self._listener.sounds_of([before + form + after for form in accepted])
            reason = None if self._listener.is_among(sounds, right) else ""
        else:
            reason = None
        cuts = suspect.goes_on and any(token.text == "." for token in tokens)
        if reason is None and not cuts:
            return None
        heard = before + source + after
        reads_as = self._listener.in_words(speech, heard) if self._is_english else None
        if reason == "" and reads_as and reads_as.lower() in map(str.lower, accepted):  # with a weak “and”
            reason = None
            if not cuts:
                return None
        tried = tuple(form for form in suspect.forms if self._scheme.run(form.text).outcome == "ok")
        fix = forms[0] if suspect.is_sure and tried[:1] == suspect.forms[:1] else None
        choices = () if fix else tuple(dict.fromkeys(form.text for form in tried))
        said = sentences(
            None if reason is None else reason or self._reads(heard, reads_as, speech),
            self._cut(source) if cuts else None,
            _remedy(fix, choices),
        )
        misreading = Misreading(source, suspect.span, reads_as, said, fix, choices, suspect.kind)
        return Finding(misreading, None if fix else _doubt(suspect._replace(forms=tried), source))

    def _unread(self, source: str, speech: str, kind: str) -> str | None:
        """Why a word is not read as a word, if that is so."""
        named = {"step": self._speaker.step, "text": source}
        if kind == SCRIPT and self._only_names(source):
            return message("misread-named", "{step} cannot read {text!q}, and only names its script.", **named)
        if kind == SCRIPT and self._speaker.switches_language(source):
            return message("misread-switch", "{step} switches to another language for {text!q}.", **named)
        if self._speaker.vowels and self._is_spelled(source, speech):
            return message("misread-spelled", "{step} spells {text!q} letter by letter.", **named)
        return None

    def _is_spelled(self, word: str, speech: str) -> bool:
        """Letters outside ASCII have other names when they stand alone, so only the length shows it."""
        sounds = self._speaker.sounds(speech)
        if word.isascii():
            return self._listener.is_spelled(word, sounds)
        is_long = len(sounds) >= _SOUNDS_OF_A_NAMED_LETTER * len(word)
        return not _SYLLABLE.search(word) and (is_long or self._speaker.word_count(speech) >= len(word))

    def _only_names(self, source: str) -> bool:
        pairs = {_UNLIKE_HAN if is_han(char) else _UNLIKE_KANA for char in source if "\u3040" <= char <= "\u9fff"}
        return any(one == other != "" for one, other in map(self._listener.sounds_of, pairs))

    @cached_property
    def _is_english(self) -> bool:
        """The words that are listened for are English."""
        return self._speaker.language.partition("-")[0] == "en"

    def _reads(self, text: str, reads_as: str | None, speech: str) -> str:
        named = {"step": self._speaker.step, "text": text}
        if reads_as:
            return message("misread-words", "{step} reads {text!q} as “{words}”.", words=reads_as, **named)
        return message("misread-sounds", "{step} gives {text!q} the sounds /{sounds}/.", sounds=speech.strip(), **named)

    def _cut(self, source: str) -> str:
        return message(
            "misread-cut",
            "{step} keeps the dot of {text!q}, so the voice gets the end of a sentence there.",
            step=self._speaker.step,
            text=source,
        )


def _also_said(suspect: Suspect, source: str) -> list[str]:
    if suspect.kind == "price-with-cents":
        return [form.text.replace(" and ", " ") for form in suspect.forms]
    short = SAID_SHORT.get(source.lower().removesuffix(".")) if suspect.kind == ABBREVIATION else None
    return [short] if short else []


def _typed_phonemes(run: Run) -> Iterator[int]:
    return (at for token in run.tokens if token.origin == "reading" and token.span for at in range(*token.span))


def _remedy(fix: str | None, choices: tuple[str, ...]) -> str:
    if fix:
        return message("misread-write", "Write “{fix}”.", fix=fix)
    if choices:
        quoted = [f"“{each}”" for each in choices]
        return message("misread-choose", "Write the words that you mean, such as {choices}.", choices=quoted)
    return message("misread-reword", "Write the words that you mean, or leave it out.")


def _doubt(suspect: Suspect, source: str) -> Doubt | None:
    if suspect.kind == ABBREVIATION:
        dotted = source.removesuffix(".") + "."
        return Doubt(abbreviations.kind_of(dotted), dotted, lambda: suspect.forms)
    return Doubt(suspect.kind, source, lambda: suspect.forms) if suspect.kind in doubts.KINDS else None

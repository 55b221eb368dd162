"""Checks a list line by line, for any format of keyword file."""

import re
from collections.abc import Iterator, Mapping

from ... import limits
from ...files.keyword_list import KeywordLine, keyword_lines, parse_line, split_weight
from ...messages import Message, message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.explainer import Explainer
from ...pipeline.parts.keyword_file import Extras, KeywordFile, keyword_format
from ...pipeline.scheme import Run, Scheme
from ..line.causes import lacks_tones, needs_token, other_tone_style
from ..line.problems import Examiner
from ..line.wording import THE_LINE
from .checked import Keyword, KeywordList
from .extras import extras_faults, label_with_spaces, mistyped_extras
from .kinds import KINDS, Kind, looks_tokenized, looks_weighted, recognise_kind, with_word_marks
from .readings import line_keys, with_readings
from .tokenized import proven_phrase


def check_keywords(
    scheme: Scheme,
    text: str,
    kind: Kind | None = None,
    readings: Mapping[str, str] | None = None,
    *,
    fix: bool = False,
    literal: bool = False,
) -> KeywordList:
    """`readings` maps the `key` of a polyphone, from an earlier result, to one of its options.

    With `literal`, a line that the toolkit's own tool would write is written too, even if it can never be detected.
    """
    file_format = keyword_format(scheme)
    scheme.require_files()
    lines = keyword_lines(text)
    for line in lines:
        limits.check_text(line.text, message("keyword-line", "Line {number} of the keywords", number=line.number))
    chosen = kind or recognise_kind(scheme, lines)
    filled = [line for line in lines if line.phrase]
    all_boosted = bool(filled) and all(any(extra[0] == ":" for extra in line.extras) for line in filled)
    file = file_format(scheme, chosen == "weighted" or all_boosted, [line.phrase for line in filled])
    file.scheme.require_files()
    checker = _Checker(file, chosen, readings or {}, literal)
    check = checker.fixed if fix else checker.check
    keywords = [check(line, key) for line, key in zip(lines, line_keys(lines), strict=True)]
    _warn_of_twins(keywords)
    notes = [*file.notes()]
    if file.scheme.is_approximate and chosen != "tokenized":
        notes.append(
            message(
                "keywords-approximate",
                "This check is approximate, because the BPE model (bpe.model) is missing. The lines were only "
                "compared with the characters of the vocab.",
            )
        )
    if kind is None and chosen == "phrases" and 2 * sum(bool(split_weight(x.phrase)[1]) for x in filled) > len(filled):
        notes.append(
            message(
                "keywords-numbers-as-words",
                "The numbers at the ends of lines were read as words. If they are weights, choose the kind {kind!q}.",
                kind=KINDS["weighted"],
            )
        )
    headline = _headline(file, chosen, keywords)
    return KeywordList(chosen, keywords, file.name, notes, scheme.name, file.purpose, file.has_weights, headline)


def _headline(file: KeywordFile, kind: Kind, keywords: list[Keyword]) -> str | None:
    """What to say where a count of the usable lines would mislead."""
    filled = [keyword for keyword in keywords if keyword.line.text.strip()]
    usable = sum(bool(keyword.output) for keyword in filled)
    suspects = (each for each in filled if not each.is_fixed and (each.faults or each.fails_as_typed))
    if spoiling := next((each.line for each in suspects if file.is_spoiled_by(each.line.text)), None):
        return message(
            "keywords-file-spoiled",
            "No hotword of this list works as it stands, because line {line} spoils the whole file. A written file "
            "keeps {usable:,} of {lines:,} lines.",
            line=spoiling.number,
            usable=usable,
            lines=len(filled),
        )
    if filled and not usable and file.holds_tokens and file.scheme.is_approximate and kind != "tokenized":
        return message(
            "keywords-need-bpe-model",
            "A keyword spotter takes tokens, and they cannot be written without the model's bpe.model. Add that file.",
        )
    return None


class _Checker:
    def __init__(self, file: KeywordFile, kind: Kind, readings: Mapping[str, str], literal: bool) -> None:
        self.file, self.scheme, self.kind, self.readings = file, file.scheme, kind, readings
        self.examiner, self.literal = Examiner(file.scheme), literal

    def fixed(self, line: KeywordLine, key: str) -> Keyword:
        """The line with its fix in place, if it has one."""
        keyword = self.check(line, key)
        if keyword.fixed_line is None:
            return keyword
        again = self.check(parse_line(line.number, keyword.fixed_line), key)
        again.line, again.fixed_line, again.is_fixed = line, again.fixed_line or keyword.fixed_line, True
        again.changes.insert(0, message("change-fixed", "Fixed lines take the place of the typed ones."))
        return again if again.output else keyword

    def check(self, line: KeywordLine, key: str = "") -> Keyword:
        if not line.text.strip():
            return Keyword(line, output="")
        if not self.literal and (spaced := label_with_spaces(line)) and spaced.meant:
            meant = self.check(parse_line(line.number, spaced.meant))
            fixed = meant.fixed_line or (None if meant.faults else spaced.meant)
            return Keyword(line, faults=[*spaced.messages, *meant.faults], fixed_line=fixed)
        keyword = self._as_written(line, key)
        if mistyped := mistyped_extras(line):
            keyword.fixed_line = None
            if mistyped.meant:
                meant = self._as_written(parse_line(line.number, mistyped.meant), "")
                keyword.fixed_line = meant.fixed_line or (mistyped.meant if meant.output else None)
                if keyword.faults:
                    keyword.faults = [*mistyped.messages, *meant.faults]
                else:
                    keyword.warnings = mistyped.messages
        return keyword

    def _as_written(self, line: KeywordLine, key: str) -> Keyword:
        if (marked := with_word_marks(self.scheme, line.phrase)) != line.phrase:
            return self._with_underscores(line, parse_line(line.number, " ".join([marked, *line.extras])))
        as_tokens = self.kind == "tokenized" and (self.file.holds_tokens or looks_tokenized(self.scheme, line.phrase))
        # In a tokenized line, a mark that the vocab lists is a token.
        faults = [*extras_faults(line, (e for e in line.extras if not (as_tokens and e in self.scheme.vocab)))]
        if faults:
            return Keyword(line, faults=faults)
        keyword = self._tokenized(line) if as_tokens else self._phrase(line, key)
        if (silent := self.file.never_fires(self.file.kept(line.extras))) and self.literal:
            keyword.warnings.append(silent)
        elif silent:
            keyword.faults.append(silent)
            keyword.output = keyword.fixed_line = None
        return keyword

    def _with_underscores(self, line: KeywordLine, meant: KeywordLine) -> Keyword:
        fault = message("keyword-underscore", "The line looks like tokens in which _ was typed for ▁ (U+2581).")
        if self.kind != "tokenized" or not self.file.holds_tokens:
            if not (phrase := proven_phrase(self.scheme, meant)):
                return Keyword(line, faults=[fault])
            meant = parse_line(line.number, " ".join([phrase, *line.extras]))
        again = self._as_written(meant, "")
        fixed = again.fixed_line or (meant.text if again.output else None)
        return Keyword(line, faults=[fault, *again.faults], fixed_line=fixed)

    def _phrase(self, line: KeywordLine, key: str) -> Keyword:
        phrase, weight = split_weight(line.phrase) if self.kind == "weighted" else (line.phrase, None)
        extras = (f":{weight}", *line.extras) if weight else line.extras
        if weight and (faults := [*extras_faults(line, extras)]):
            return Keyword(line, faults=faults)
        run, polyphones = with_readings(self.scheme, self.scheme.run(phrase), key, self.readings)
        keyword, kept = Keyword(line, run.tokens, polyphones=polyphones), self.file.kept(extras)
        keyword.warnings += self._warnings(line, run, extras)
        if weight and not self.file.knows_weights:
            keyword.warnings.append(
                message(
                    "keyword-weight-as-boost",
                    "The weight became the boost, whose usual range is only 1 to 5. Lower it.",
                )
            )
            keyword.changes.append(message("change-weights", "Weights are written as boosts."))
        if "▁" in phrase:
            keyword.warnings.append(
                message("keyword-read-as-phrase", "The line looks tokenized, but it is read as a plain phrase.")
            )
        if run.outcome != "ok":
            keyword.faults, fixed = self._diagnosed(run)
            keyword.fixed_line = fixed and " ".join([fixed, *([weight] if weight else []), *line.extras])
        elif not run.tokens:
            keyword.faults.append(message("keyword-no-token", "The line gives no token."))
        if refusal := self.file.refusal(kept):
            keyword.faults.append(refusal)
            keyword.fixed_line = None
        if not keyword.faults and run.approximate and self.file.holds_tokens:
            keyword.warnings.append(
                message(
                    "keyword-tokens-unknown",
                    "No fault was found, but the line's tokens cannot be written without the BPE model.",
                )
            )
        elif not keyword.faults:
            keyword.output = self.file.line(phrase, run.tokens, kept)
            keyword.changes += self._changes(keyword, extras)
            if effect := self.file.effect_as_typed(line.text):
                keyword.warnings.append(effect)
                keyword.fixed_line, keyword.fails_as_typed = keyword.output, True
        return keyword

    def _diagnosed(self, run: Run) -> tuple[list[str], str | None]:
        """The faults of a phrase, and the phrase to write instead."""
        if self.kind != "tokenized" and looks_tokenized(self.scheme, run.text):
            return [
                message(
                    "keyword-tokens-in-phrases",
                    "The line looks tokenized, but the list is read as phrases. A list can hold only one kind.",
                )
            ], None
        if self.kind != "weighted" and looks_weighted(run.text):
            return [
                message(
                    "keyword-weight-or-word",
                    "The last number may be a weight or a word. Write it in words, or read the list as weighted.",
                )
            ], None
        if self.file.purpose == "hotwords" and (mark := _separator(run)):
            return [
                message(
                    "keyword-several",
                    "{mark!q} does not separate hotwords, and the model has no token for it. Put each hotword on a "
                    "line of its own, or delete the mark if this is one phrase.",
                    mark=mark,
                )
            ], None
        problems, fixed = self.examiner.diagnose(run)
        fixed = " ".join((fixed or "").split())
        if parse_line(0, fixed).extras or not self.file.is_same_keyword(run.text, fixed):
            lost = [problem.source for problem in problems]
            return [
                message(
                    "keyword-becomes-another",
                    "The model cannot take {lost!q}, and the only spelling that works is another keyword.",
                    lost=lost,
                )
            ], None
        # Where the toolkit stops, the headline already says all that the problem would.
        stops = not problems or run.lost[0].origin == "refused"
        faults = [] if stops else [*dict.fromkeys(problem.message for problem in problems)]
        faults += filter(None, [self.file.effect(run)])
        return faults or [self.scheme.part(Explainer).sentence(run)], fixed or None

    def _tokenized(self, line: KeywordLine) -> Keyword:
        vocab = self.scheme.vocab
        tokens = [self.scheme.token(word.text, word.span) for word in Aligned.of(line.phrase).words()]
        keyword = Keyword(line, tokens)
        keyword.warnings += self._warnings(line, Run(line.phrase, tokens, [], "ok"), line.extras)
        if not self.file.holds_tokens:
            keyword.faults.append(
                message(
                    "keyword-must-be-plain",
                    "{toolkit} tokenizes hotwords itself, so they must be plain text.",
                    toolkit=self.scheme.toolkit,
                )
            )
        elif not looks_tokenized(self.scheme, line.phrase) and all(token.status == "oov" for token in tokens):
            keyword.faults.append(
                message("keyword-phrase-in-tokens", "The line is plain text, but the list is tokenized.")
            )
        else:
            for token in {token.text: token for token in tokens if token.status == "oov"}.values():
                reason = other_tone_style(token, vocab) or needs_token(token)
                keyword.faults.append(reason(THE_LINE))
        if not keyword.faults:
            keyword.output = " ".join(line.text.split())
            keyword.changes += (
                [] if keyword.output == line.text else [message("change-spacing", "Spacing is made regular.")]
            )
            if not lacks_tones(tokens, vocab):
                return keyword
            keyword.warnings.append(
                message(
                    "keyword-no-tones",
                    "No syllable has a tone. The model reads all of them as neutral, and may never detect the keyword.",
                )
            )
        if phrase := proven_phrase(self.scheme, line):
            again = self._phrase(line._replace(phrase=phrase), "")
            if again.fixed_line:
                again = self._phrase(parse_line(line.number, again.fixed_line), "")
            keyword.fixed_line = None if again.output == keyword.output else again.output
        return keyword

    def _warnings(self, line: KeywordLine, run: Run, extras: Extras) -> Iterator[str]:
        kept = self.file.kept(extras)
        for extra in extras:
            if extra not in kept:
                yield message(
                    "keyword-extra-left-out", "This file has no place for {extra!q}, so it is left out.", extra=extra
                )
        yield from self.file.warnings(run, kept)
        marked = [word[0] in ":#@" and word not in self.scheme.vocab for word in line.text.split()]
        if marked != sorted(marked):
            yield message(
                "keyword-words-after-extra",
                "Words after a boost, threshold or label join the keyword. A label cannot hold spaces: use _.",
            )

    def _changes(self, keyword: Keyword, extras: Extras) -> Iterator[Message]:
        if self.file.holds_tokens:
            yield message("change-tokens", "Phrases are written as tokens.")
        elif self.file.kept(extras) != extras:
            yield message("change-extras", "Boosts, thresholds or labels that this file has no place for are left out.")
        elif not keyword.changes and keyword.output != keyword.line.text:
            as_weight = self.file.knows_weights and keyword.line.extras
            yield (
                message("change-boosts", "Boosts are written as weights.")
                if as_weight
                else message("change-boost-place", "Spacing and the place of the boost are made regular.")
            )
        if any(polyphone.is_changed for polyphone in keyword.polyphones):
            yield message("change-readings", "Your readings replace those of the toolkit.")


def _separator(run: Run) -> str | None:
    """A lost mark inside the line, with which people separate the items of a list."""
    lost = (run.text[at] for token in run.lost for at in range(*token.span or (0, 0)) if 0 < at < len(run.text) - 1)
    is_number = re.search(r"\d,\d", run.text)
    return None if is_number else next((char for char in lost if char in ",，、;；|"), None)


def _warn_of_twins(keywords: list[Keyword]) -> None:
    first_with: dict[tuple[int | str, ...], Keyword] = {}
    for keyword in keywords:
        if keyword.output:
            encoded = tuple(token.text if token.id is None else token.id for token in keyword.tokens)
            if (twin := first_with.setdefault(encoded, keyword)) is not keyword:
                keyword.warnings.append(
                    message(
                        "keyword-twin",
                        "It encodes exactly as line {number}, {text!q}, so the model cannot tell them apart.",
                        number=twin.line.number,
                        text=twin.line.text,
                    )
                )

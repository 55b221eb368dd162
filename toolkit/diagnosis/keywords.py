"""A verdict on each line of a keyword or hotword list, and the file that the toolkit takes."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from toolkit import limits
from toolkit.diagnosis.causes import lacks_tones, other_tone_style
from toolkit.diagnosis.problems import Examiner, diagnose
from toolkit.errors import InputError, quote
from toolkit.files.keyword_list import KeywordLine, keyword_lines, leading_number
from toolkit.results import Token
from toolkit.schemes import pinyin
from toolkit.schemes.aligned import Aligned
from toolkit.schemes.base import Scheme
from toolkit.schemes.text2token import PinyinScheme

Kind = Literal["phrases", "tokenized", "weighted"]
KINDS: dict[Kind, str] = {
    "phrases": "plain phrases",
    "tokenized": "already tokenized",
    "weighted": "FunASR's word and weight",
}

_WEIGHTED = re.compile(r"(.+) ([0-9]+(?:\.[0-9]+)?)")
_PHONES = re.compile(r"(?=.*[A-Z][012])(?:[A-Z]{1,2}[012]?(?: |$))+")


class Polyphone(NamedTuple):
    key: str  # under which a choice is given: the position, a colon and the phrase
    char: str
    chosen: str
    options: list[str]


@dataclass
class Keyword:
    line: KeywordLine
    tokens: list[Token] = field(default_factory=list)
    output: str | None = None  # None where the line is left out
    faults: list[str] = field(default_factory=list)
    fixed_line: str | None = None
    warnings: list[str] = field(default_factory=list)
    polyphones: list[Polyphone] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        return {
            "line": self.line.number,
            "text": self.line.text,
            "output": self.output,
            "faults": self.faults,
            "fixed_line": self.fixed_line,
            "warnings": self.warnings,
        }


class KeywordList(NamedTuple):
    kind: Kind
    keywords: list[Keyword]

    @property
    def file(self) -> str:
        return "".join(f"{keyword.output}\n" for keyword in self.keywords if keyword.output is not None)


def check_keywords(
    scheme: Scheme, text: str, kind: Kind | None = None, readings: Mapping[str, str] | None = None
) -> KeywordList:
    if scheme.keyword_file is None:
        raise InputError(f"The scheme {scheme.name} has no keyword file. Choose one of sherpa-onnx or FunASR.")
    scheme.require_files()
    lines = keyword_lines(text)
    for line in lines:
        limits.check_text(line.text, f"Line {line.number} of the keywords")
    kind = kind or recognise_kind(lines)
    if kind == "tokenized":
        keywords = [_tokenized(scheme, line) for line in lines]
    else:
        keywords = [_phrase(scheme, line, kind == "weighted", readings or {}) for line in lines]
    _warn_of_twins(keywords)
    return KeywordList(kind, keywords)


def recognise_kind(lines: list[KeywordLine]) -> Kind:
    filled = [line for line in lines if line.phrase]
    if 2 * sum(_looks_tokenized(line.phrase) for line in filled) > len(filled):
        return "tokenized"
    weighted = sum(bool(_WEIGHTED.fullmatch(line.phrase)) and not line.extras for line in filled)
    return "weighted" if 2 * weighted > len(filled) else "phrases"


def _looks_tokenized(phrase: str) -> bool:
    words = [word for word in phrase.split() if not _PHONES.fullmatch(word)]
    spelled = (pinyin.INITIAL, pinyin.FINAL, pinyin.SYLLABLE)
    is_pinyin = all(any(shape.fullmatch(pinyin.toneless(word)) for shape in spelled) for word in words)
    return "▁" in phrase or bool(_PHONES.fullmatch(phrase)) or (" " in phrase and is_pinyin)


def _phrase(scheme: Scheme, line: KeywordLine, weighted: bool, readings: Mapping[str, str]) -> Keyword:
    keyword, phrase, extras, as_typed = Keyword(line), line.phrase, line.extras, line.extras
    if weighted and (parts := _WEIGHTED.fullmatch(phrase)):
        phrase, extras, as_typed = parts[1], (f":{parts[2]}", *extras), (parts[2], *extras)
        if scheme.keyword_file != "weighted":
            keyword.warnings.append("The weight became the boost, whose usual range is only 1 to 5. Lower it.")
    run = scheme.run(phrase)
    if isinstance(scheme, PinyinScheme):
        run = scheme.assemble(phrase, _with_readings(scheme, run.tokens, phrase, readings, keyword.polyphones))
    keyword.tokens = run.tokens
    keyword.warnings += _extras_warnings(scheme, line, extras)
    if run.outcome == "ok":
        keyword.output = _output(scheme, phrase, run.tokens, extras)
        return keyword
    problems, fixed = diagnose(Examiner(scheme), run)
    keyword.faults = [*dict.fromkeys(problem.message for problem in problems), *scheme.caveats(run)]
    keyword.fixed_line = " ".join([*fixed.split(), *as_typed]) if fixed and fixed.strip() else None
    return keyword


def _with_readings(
    scheme: PinyinScheme, tokens: list[Token], phrase: str, chosen: Mapping[str, str], found: list[Polyphone]
) -> list[Token]:
    """The tokens with the user's readings. Every character that has a choice is added to `found`."""
    for reading in scheme.readings(Aligned.of(phrase)):
        options, key = [reading.syllable, *pinyin.other_readings(reading)], f"{reading.span[0]}:{phrase}"
        if len(options) > 1:
            syllable = chosen[key] if chosen.get(key) in options else reading.syllable
            found.append(Polyphone(key, reading.source, syllable, options))
            if syllable != reading.syllable:
                kept = [token for token in tokens if token.span != reading.span]
                respelled = kept + scheme.spell(reading._replace(syllable=syllable))
                tokens = sorted(respelled, key=lambda token: token.span or (0, 0))
    return tokens


def _tokenized(scheme: Scheme, line: KeywordLine) -> Keyword:
    tokens = [scheme.token(word.text, word.span) for word in Aligned.of(line.phrase).words()]
    keyword = Keyword(line, tokens, warnings=list(_extras_warnings(scheme, line, line.extras)))
    if scheme.keyword_file == "tokens":
        for token in {token.text: token for token in tokens if token.status == "oov"}.values():
            reason = (
                other_tone_style(token, scheme.vocab) or f"needs the token {quote(token.text)}, which the vocab lacks"
            )
            keyword.faults.append(f"The line {reason}.")
    elif tokens:
        keyword.faults.append(f"{scheme.toolkit} tokenizes hotwords itself, so they must be plain text.")
    if not keyword.faults:
        keyword.output = " ".join([*line.phrase.split(), *line.extras])
        if not lacks_tones(tokens, scheme.vocab):
            return keyword
        keyword.warnings.append("No syllable has a tone, so this model takes them all as neutral, and may never fire.")
    joined = line.phrase.replace(" ", "").replace("▁", " ").strip() if "▁" in line.phrase else None
    for phrase in filter(None, (joined, line.label and line.label.replace("_", " "))):
        if (run := scheme.run(phrase)).outcome == "ok":
            rewritten = _output(scheme, phrase, run.tokens, line.extras)
            keyword.fixed_line = None if rewritten == keyword.output else rewritten
            break
    return keyword


def _output(scheme: Scheme, phrase: str, tokens: list[Token], extras: tuple[str, ...]) -> str:
    if scheme.keyword_file == "tokens":
        return " ".join([*(token.text for token in tokens), *extras])
    boosts = [extra for extra in extras if extra[0] == ":"][-1:]
    return " ".join([phrase, *(boost[1:] if scheme.keyword_file == "weighted" else boost for boost in boosts)])


def _extras_warnings(scheme: Scheme, line: KeywordLine, extras: tuple[str, ...]) -> Iterator[str]:
    if extras and not line.phrase:
        yield "The line has no keyword. A keyword file has no comments."
    for extra in extras:
        if extra[0] != ":" and scheme.keyword_file != "tokens":
            yield f"A hotword has no threshold or label, so {quote(extra)} is left out."
        elif extra in scheme.vocab:
            yield f"{quote(extra)} is also a token of this vocab, and sherpa-onnx reads it as one. Add a decimal."
        elif extra[0] != "@" and leading_number(extra[1:]) is None:
            yield f"{quote(extra)} is not a number, which stops sherpa-onnx when it loads the file."
    if line.phrase and extras and line.text.split()[-1][0] not in ":#@" and line.extras:
        yield "Words after a boost, threshold or label join the keyword. A label cannot hold spaces: use _."


def _warn_of_twins(keywords: list[Keyword]) -> None:
    first_with: dict[tuple[int | None, ...], Keyword] = {}
    for keyword in keywords:
        if keyword.output is not None and keyword.tokens:
            twin = first_with.setdefault(tuple(token.id for token in keyword.tokens), keyword)
            if twin is not keyword:
                keyword.warnings.append(
                    f"It encodes exactly as line {twin.line.number}, {quote(twin.line.text)}, "
                    "so the model cannot tell them apart."
                )

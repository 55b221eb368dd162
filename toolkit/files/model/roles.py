"""What a file is for, by its content."""

import re

from ...errors import InputError
from ...messages import message
from ..corpus.cells import UNSPACED
from ..shares import mostly
from ..source import Source, fields
from ..vocab import csv_format as vocab_csv
from ..vocab.columns import has_number_column
from ..vocab.reader import is_json, is_yaml
from ..vocab.sentencepiece_model import is_model
from ..vocab.vocab import is_special
from .model_files import Role

_LINES_LOOKED_AT = 2_000
_KEYWORD_EXTRA = re.compile(r" (?::[0-9]|#0?\.[0-9]|@[^@\s])")
_JSON_KEY = re.compile(r'"([^"\\\n]*)"\s*:')
_SETTING_NAME = re.compile(r"_?[a-z0-9]{2,}(?:_[a-z0-9]+)+")
_OPTION = re.compile(rb"--[a-z][\w.-]*=")
_HOLDS_A_VOCAB = {"vocab", "phoneme_id_map", "characters", "symbols"}


def recognise_role(source: Source) -> Role:
    """What is nothing else is tried as a vocab, whose reader says why not. A list, a corpus or a config is refused."""
    if is_model(source.data):
        return "bpe_model"
    refuse_lookalike(source)
    try:
        text = source.text()
    except InputError:
        return "vocab"
    lines = text.split("\n", _LINES_LOOKED_AT)[:_LINES_LOOKED_AT]
    if is_json(text):
        _refuse_other_json(source, text, lines)
        return "vocab"
    if is_yaml(text):
        return "punc_list" if "punc_list:" in text and not re.search(r"token_list:\s+[-\[]", text) else "vocab"
    role = _role_of_lines(lines)
    if _is_list_or_corpus(lines, role):
        raise source.error(
            message(
                "role-list",
                "this looks like a list of keywords or a corpus. It goes in the Keywords or the Corpus tab.",
            )
        )
    return role


def refuse_lookalike(source: Source) -> None:
    """Refuse the files that can be read as one token a line, but give no model its ids."""
    lines = [*filter(None, (line.strip() for line in source.data[:100_000].splitlines()))]
    options = [line for line in lines if not line.startswith(b"#")]
    if options and all(map(_OPTION.match, options)):
        raise source.error(
            message("role-options", "this is a file of Kaldi's options, not a vocab. Give the model's words.txt.")
        )
    # A real WordPiece vocab has an unknown token. NeMo leaves that out of its copy.
    is_copy = source.name.endswith("vocab.txt") and not re.search(rb"(?i)[\[<]unk[\]>]", source.data)
    if is_copy and lines and mostly(re.compile(rb"##\S+").fullmatch, lines, 0.2):
        raise source.error(
            message(
                "role-nemo-copy",
                "this is the copy of its pieces that NeMo writes with ##, and its line numbers are not the model's "
                "ids. Give the tokenizer.model that belongs to it.",
            )
        )


def _refuse_other_json(source: Source, text: str, lines: list[str]) -> None:
    filled = [line.strip() for line in lines if line.strip()]
    if len(filled) > 1 and mostly(lambda line: line[0] + line[-1] == "{}", filled):
        raise source.error(
            message("role-json-lines", "this is JSON Lines, so it looks like a corpus. It goes in the Corpus tab.")
        )
    keys = _JSON_KEY.findall(text, 0, 100_000)
    if _HOLDS_A_VOCAB.isdisjoint(keys) and mostly(_SETTING_NAME.fullmatch, keys, 0.5):
        raise source.error(
            message("role-config", "this is a config with no vocab in it. Give the model's vocab.json or tokens.txt.")
        )


def _role_of_lines(lines: list[str]) -> Role:
    rows = [row for row in map(fields, lines) if row]
    if has_number_column(lines):
        return "bpe_model" if 2 * sum(row[-1].startswith("-") for row in rows) > len(rows) else "vocab"
    listings = [row for row in rows if len(row) > 1]
    if 2 * len(listings) > len(rows):
        spelled = sum(re.sub("@@|▁", "", "".join(pieces)) == word.lower() for word, *pieces in listings)
        return "seg_dict" if 2 * spelled > len(listings) else "lexicon"
    labels = [row[0] for row in rows]
    return "punc_list" if "_" in labels and not any(label.isalnum() for label in labels) else "vocab"


def _is_list_or_corpus(lines: list[str], role: Role) -> bool:
    rows = [row for row in map(fields, lines) if row]
    if not rows or vocab_csv.separator_of(lines):
        return False
    if mostly(_KEYWORD_EXTRA.search, [*filter(None, lines)], 0.3):
        return True
    if role == "lexicon":  # phones are short, and those of other scripts are not Han
        if mostly(_has_a_syllable_for_each_character, [*filter(fields, lines)], 0.5):
            return False
        words = [word for row in rows for word in row[1:] if not word[0].isdigit()]
        return mostly(
            lambda word: _is_phrase(word) or (len(word) > 3 and word.isalpha() and word.isascii()), words, 0.4
        )
    firsts = [row[0] for row in rows]
    if role != "vocab" or any(is_special(text) or text[0] == "▁" for text in firsts):
        return False
    if has_number_column(lines):  # a vocab's ids start at 0 or 1, and its counts have short tokens among them
        return all(row[-1] not in ("0", "1") for row in rows) and all(
            len(text) > 2 or _is_phrase(text) for text in firsts
        )
    return mostly(_is_phrase, firsts, 0.9)


def _has_a_syllable_for_each_character(line: str) -> bool:
    word, *sounds = fields(line)
    return len(UNSPACED.findall(word)) == len(sounds) > 0 and all(map(str.isascii, sounds))


def _is_phrase(text: str) -> bool:
    return len(UNSPACED.findall(text)) > 1

"""The non-linguistic symbols of ESPnet's character tokenizer, and of FunASR's, which descends from it."""

import re
from collections.abc import Iterable
from itertools import permutations
from pathlib import PurePosixPath

from ...files.model.folder import Folder
from ...files.vocab.vocab import Vocab
from ...messages import Message, message
from ...results import Found
from ..parts.advisor import Advice, LostText
from ..parts.placed import Place
from ..parts.recogniser import Claim
from ..settings import Setting

SYMBOLS = Setting(
    "non-linguistic-symbols",
    "list",
    (),
    message("symbols-setting", "When the text is split into characters, keep these symbols whole, such as [NOISE]."),
)


def symbol_or_character(symbols: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join([*map(re.escape, sorted(filter(None, symbols), key=len, reverse=True)), "."]), re.DOTALL)


def place_among(symbols: Iterable[str], char: str) -> Place:
    return "whole line" if any(symbol.startswith(char) for symbol in symbols) else "alone"


def add_symbols(claim: Claim, folder: Folder, listed: object) -> None:
    """`listed` is the config's value, which is a path or the symbols themselves."""
    if not listed:
        return
    if isinstance(listed, list):
        symbols, origin = [*map(str, listed)], claim.configs[0].name
    elif file := folder.find(listed):
        lines = file.source().text(may_be_empty=True).splitlines()
        symbols, origin = [line.rstrip() for line in lines], file.name
        claim.configs.append(file)
    else:
        claim.steps_not_run.append(
            message(
                "symbols-no-file",
                "The non_linguistic_symbols in {file!q} are not kept whole here, because that file is missing. Add it.",
                file=PurePosixPath(str(listed)).name,
            )
        )
        return
    claim.settings[SYMBOLS.name] = Found(tuple(filter(None, symbols)), origin)
    claim.steps_not_run += _faults(symbols, origin, claim.toolkit)


def _faults(symbols: list[str], file: str, toolkit: str) -> Iterable[Message]:
    if "" in symbols:
        yield message(
            "symbols-blank",
            "{file} has a blank symbol. It is skipped here, but {toolkit} never finishes a line until you remove it.",
            file=file,
            toolkit=toolkit,
        )
    for short, long in permutations(sorted({*symbols} - {""}), 2):
        if long.startswith(short):
            yield message(
                "symbols-overlap",
                "The symbol {long!q} starts with the symbol {short!q}. The longer one is taken here, but {toolkit} "
                "may take either, and may choose differently in each run.",
                long=long,
                short=short,
                toolkit=toolkit,
            )
            return


def tag_advice(loss: LostText, vocab: Vocab, toolkit: str, symbols: Iterable[str]) -> Advice | None:
    if loss.cause != "tag" or loss.source in symbols:
        return None
    named = {"text": loss.source, "toolkit": toolkit}
    if loss.source in vocab:
        said = message(
            "symbols-unlisted",
            "{text!q} is a token, but {toolkit} splits it into characters. List it in the file that "
            "non_linguistic_symbols names, which keeps it whole.",
            **named,
        )
    else:
        said = message(
            "symbols-unlisted-absent",
            "{toolkit} splits the tag {text!q} into characters. Remove it from the text. To train with it, list it in "
            "the file that non_linguistic_symbols names, and add it to token_list.",
            **named,
        )
    return Advice("tag", said, keep_fix=False)

"""WeNet's models, known by their train.yaml."""

import re
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

from ...errors import InputError
from ...files.model.folder import Folder, parsed
from ...files.model.layers import LayerName
from ...files.model.members import Member
from ...messages import message
from ...pipeline.parts.evidence import (
    has_keys,
    has_value,
    lacks_file,
    roles,
    section,
    size_in,
    uncovered_claim,
    vocab_of,
)
from ...pipeline.parts.recogniser import Claim, Recogniser
from ...results import Found

TAG = re.compile(r"(\[[^\[\]]+\]|<[^<>]+>|{[^{}]+})")

_VOCABS = ("units.txt", "*units.txt", "words.txt", "lang_char.txt")
_OLD_KEYS = ("is_json_cmvn", "output_dim")


class WeNetRecogniser(Recogniser):
    priority = 40
    layers = (LayerName("probs", 3, beside="hidden"), LayerName("ctc_log_probs", 3))

    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        for member, config in folder.configs("train.yaml", "*.yaml", "*.yml"):
            if "symbol_table_path" in section(config, "tokenizer_conf"):
                claim = _with_tokenizer(folder, member, config)
            elif all(key in config for key in _OLD_KEYS):
                claim = _without_tokenizer(folder, member, config)
            else:
                continue
            claim.output_size = size_in(member, config.get("output_dim"))
            if "vocab" not in claim.files:
                claim.obstacle = claim.obstacle or lacks_file("units.txt")
            return claim
        return None


def _with_tokenizer(folder: Folder, member: Member, config: dict[str, Any]) -> Claim:
    options, kind = section(config, "tokenizer_conf"), config.get("tokenizer", "char")
    vocab = folder.find(options["symbol_table_path"]) or vocab_of(folder, *_VOCABS)
    if kind not in ("char", "bpe"):
        return uncovered_claim("WeNet", has_value(member, "tokenizer", kind), [member], vocab)
    evidence: list[str] = [has_keys(member, "WeNet", "tokenizer_conf.symbol_table_path")]
    if "tokenizer" in config:
        evidence.append(has_value(member, "tokenizer", kind))
    model = folder.find(options.get("bpe_path") or "bpe.model", "bpe_model") if kind == "bpe" else None
    claim = Claim("WeNet", ("wenet",), evidence, [member], roles(vocab, model))
    if kind == "bpe" and not model:
        claim.obstacle = lacks_file(PurePosixPath(str(options.get("bpe_path") or "bpe.model")).name)
    if "split_with_space" in options:
        claim.settings["split-with-space"] = Found(bool(options["split_with_space"]), member.name)
    if kind == "char" and isinstance(options.get("connect_symbol"), str):
        claim.settings["connect-symbol"] = Found(options["connect_symbol"], member.name)
    if (path := options.get("non_lang_syms_path")) is not None:
        claim.settings["split-tags"] = Found(True, member.name)
        _add_symbols(claim, folder.find(path), str(path))
    return claim


def _without_tokenizer(folder: Folder, member: Member, config: dict[str, Any]) -> Claim:
    """Older versions took the vocab, the BPE model and the symbols from the command line."""
    vocab, model = vocab_of(folder, *_VOCABS), next(folder.in_role("bpe_model"), None)
    claim = Claim("WeNet", ("wenet",), [has_keys(member, "WeNet", *_OLD_KEYS)], [member], roles(vocab, model))
    claim.evidence.append(
        message(
            "wenet-old-config",
            "{file} is from an older WeNet and names no tokenizer, so the other files decide which one is used.",
            file=member.name,
        )
    )
    if "split_with_space" in (options := section(config, "dataset_conf")):
        claim.settings["split-with-space"] = Found(bool(options["split_with_space"]), member.name)
    if symbols := folder.named("non_lang_syms*"):
        _add_symbols(claim, symbols, symbols.name)
    with suppress(InputError):  # a broken vocab is reported when the model reads it
        if vocab and not model and any(len(text) > 1 and text[0] == "▁" for text in parsed(vocab, "vocab").sample):
            claim.obstacle = message(
                "wenet-needs-bpe", "The vocab has word pieces, but the model's files have no BPE model. Add it."
            )
    return claim


def _add_symbols(claim: Claim, file: Member | None, path: str) -> None:
    if file is None:
        claim.steps_not_run.append(
            message(
                "wenet-no-symbols",
                "The non-linguistic symbols in {path!q} are not kept whole here, because that file is missing. Add it.",
                path=PurePosixPath(path).name,
            )
        )
        return
    lines = [line.strip() for line in file.source().text(may_be_empty=True).splitlines()]
    claim.configs.append(file)
    claim.settings["non-lang-syms"] = Found(tuple(filter(None, lines)), file.name)
    if "" in lines:
        claim.steps_not_run.append(
            message(
                "wenet-blank-symbol",
                "Line {line} of {file} is blank. It is skipped here, but WeNet refuses the file until you remove it.",
                line=lines.index("") + 1,
                file=file.name,
            )
        )
    for number, symbol in enumerate(lines, 1):
        if symbol and not TAG.fullmatch(symbol):
            claim.obstacle = claim.obstacle or message(
                "wenet-bad-symbol",
                "WeNet refuses line {line} of {file}, {symbol!q}. Each line must be one symbol in brackets, such as "
                "[NOISE].",
                line=number,
                file=file.name,
                symbol=symbol,
            )

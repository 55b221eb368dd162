"""What new tokens ask of the checkpoint: its grown files where they can be written, and else the code for that."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ...files.model.configs import read_config
from ...files.model.folder import Folder
from ...files.model.growing import GrownFile, copied
from ...messages import Message, message, plural
from ...models.model import Model
from ...models.tokenizer import Tokenizer
from ...models.vocabs import size_findings
from ...pipeline.parts.checker import Checker
from ...pipeline.parts.evidence import section
from ...pipeline.parts.extender import Extender

_INDEX = "model.safetensors.index.json"


class Checkpoint(NamedTuple):
    sentences: list[str]
    code: str | None = None
    files: Mapping[str, Iterable[bytes]] = {}


def checkpoint_for(tokenizer: Tokenizer, added: Mapping[str, int]) -> Checkpoint:
    if not added:
        return Checkpoint([message("extend-no-change", "No token was added, so the checkpoint needs no change.")])
    model, extender = tokenizer.model, tokenizer.scheme.part(Extender)
    first, last = (id + extender.first_row for id in (min(added.values()), max(added.values())))
    layers = model.weights.layers if model.owns(tokenizer.scheme.name) else []
    stated = model.stated_size and model.stated_size.value
    old = layers[0].size if layers else extender.rows(stated) + extender.first_row
    new = max(old, last + 1)
    if layers and (misfit := next(size_findings(model, extender.vocab, None, tokenizer.scheme), None)):
        refusal = message("extend-misfit", "The weights were not grown, because they do not fit the old files.")
        growth = Checkpoint([refusal, misfit.message])
    elif new == old:
        growth = Checkpoint(
            [message("extend-spare", "The checkpoint has {rows:,} rows, so it need not grow.", rows=old)]
        )
    elif layers and (files := _grown_files(model, new)):
        done = message(
            "extend-grown",
            "The weights were written with {tensor} grown from {old:,} to {new:,} rows. The old rows are unchanged. "
            "Each new row starts as their mean, so text of old tokens gives the same result as before.",
            tensor=layers[0].tensor,
            old=old,
            new=new,
        )
        growth = Checkpoint([done], None, files)
    else:
        growth = _left_to_do(tokenizer, old, new)
    training = plural(
        "extend-train",
        "Row {first}, counted from 0, is the new token's. It must be trained before the model can use it.",
        "Rows {first} to {last}, counted from 0, are the new tokens'. They must be trained before the model can use "
        "them.",
        len(added),
        first=first,
        last=last,
    )
    return growth._replace(sentences=[*growth.sentences, training, *extender.remarks(new), *_side_effects(extender)])


def _grown_files(model: Model, rows: int) -> dict[str, Iterable[bytes]]:
    """The checkpoint nearest to the top, with its other shards. Nothing, if it cannot be written whole."""
    layers = [layer for layer in model.weights.layers if layer.is_safetensors and layer.member.content.is_on_disk]
    if not layers or model.weights.faults:
        return {}
    place = layers[0].member.folder
    beside = Folder(member for member in model.members if member.folder == place)
    shards = beside.matching("model-*-of-*.safetensors")  # A layer's bias may lie in another shard than its weight.
    holders = [
        *(shards if layers[0].member in shards else ()),
        *(layer.member for layer in layers if layer.member in beside.members),
    ]
    grown = {member: GrownFile(member, [layer.tensor for layer in layers], rows) for member in holders}
    if not all(file.can_grow for file in grown.values()):
        return {}
    files: dict[str, Iterable[bytes]] = {
        member.path: copied(member) for member in (*beside.matching("model.safetensors"), *shards)
    }
    if index := beside.named(_INDEX):
        files[index.path] = [
            _resized_index(read_config(index.source()), [grown[each] for each in shards if each in grown])
        ]
    return files | {member.path: file for member, file in grown.items()}


def _resized_index(index: dict[str, Any], grown: list[GrownFile]) -> bytes:
    totals = dict(section(index, "metadata"))
    more = {"total_size": sum(f.more_bytes for f in grown), "total_parameters": sum(f.more_numbers for f in grown)}
    totals |= {key: totals[key] + count for key, count in more.items() if isinstance(totals.get(key), int)}
    return (json.dumps(index | {"metadata": totals}, indent=2) + "\n").encode()


def _left_to_do(tokenizer: Tokenizer, old: int, new: int) -> Checkpoint:
    extender = tokenizer.scheme.part(Extender)
    growth = message(
        "extend-grow",
        "Each layer that has a row for every token, such as the embedding or the output layer, must grow from "
        "{old:,} to {new:,} rows. The code below does that, and keeps the old rows.",
        old=old,
        new=new,
    )
    by_size = message(
        "extend-grow-by-size",
        "It finds the layers by their size, and prints their names. If another layer has {old:,} rows by chance, leave "
        "that one out.",
        old=old,
    )
    warning = tokenizer.scheme.part(Checker).growth_warning
    is_safetensors = extender.saves_safetensors and not tokenizer.model.weights.not_read
    return Checkpoint(
        [*filter(None, (growth, None if extender.layer_names else by_size, warning))],
        extender.growing_code(old, new, is_safetensors),
    )


def _side_effects(extender: Extender[Any]) -> Iterator[Message]:
    if extender.last_token == "<sos/eos>":
        yield message(
            "extend-sos-eos",
            "<sos/eos> keeps the id {id}, and is no longer last. Code that takes the last id for it, such as a "
            "language model's, must be given that id.",
            id=extender.next_id - 1,
        )
    if symbols := [entry.text for entry in extender.disambiguation]:
        yield message(
            "extend-disambiguation",
            "The disambiguation symbols from {symbol} on now follow the new tokens. The checkpoint has no rows for "
            "them, "
            "but graphs such as L and LG must be compiled again.",
            symbol=symbols[0],
        )

"""What new tokens ask of the checkpoint: its grown files where they can be written, and else the code for that."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ...diagnosis.vocab.size import against_weights
from ...files.model.configs import read_config
from ...files.model.folder import Folder
from ...files.model.growing import GrownFile, copied
from ...files.model.layers import Layer
from ...messages import Message, message, plural
from ...models.model import Model
from ...models.tokenizer import Tokenizer
from ...models.weights import first_names
from ...pipeline.parts.checker import Checker
from ...pipeline.parts.evidence import section
from ...pipeline.parts.extender import Extender

_INDEX = "model.safetensors.index.json"


class Checkpoint(NamedTuple):
    sentences: list[str]
    code: str | None = None
    files: Mapping[str, Iterable[bytes]] = {}
    is_unfit: bool = False


def checkpoint_for(tokenizer: Tokenizer, added: Mapping[str, int]) -> Checkpoint:
    model, extender = tokenizer.model, tokenizer.scheme.part(Extender)
    # Earlier checkpoints lie in subfolders, and they would not load from there beside the new vocab.
    place = model.roles["vocab"].folder if model.members and "vocab" in model.roles else ""
    beside = [
        each for each in model.weights.layers if each.member.folder == place and model.owns(tokenizer.scheme.name)
    ]
    layers = [each for each in beside if each.is_safetensors] or beside
    stated = model.stated_size and model.stated_size.value
    old = layers[0].size if layers else extender.rows(stated) + extender.first_row
    new = max(old, extender.next_id + len(added) + extender.first_row)
    faults = [fault for member, fault in model.weights.faults.items() if member.folder == place]
    checker = tokenizer.scheme.part(Checker)
    untrained = [id + extender.first_row for id in added.values()]
    if faults:
        growth = Checkpoint([message("extend-damaged", "The weights were not written."), *faults], is_unfit=True)
    elif misfit := next(against_weights(extender.vocab, layers, model.stated_size, checker), None):
        refusal = message("extend-misfit", "The weights were not grown, because they do not fit the old files.")
        growth = Checkpoint([refusal, misfit.message], is_unfit=True)
        if old < extender.next_id + extender.first_row:
            untrained = [*range(old, new)]
            offer = message(
                "extend-misfit-code",
                "If tokens were added at the end on purpose, the code below adds their rows. First compare this vocab "
                "with the original. If an old token has another id, the grown model gives wrong results.",
            )
            growth = Checkpoint([*growth.sentences, offer], _left_to_do(tokenizer, old, new).code, is_unfit=True)
    elif not added:
        growth = Checkpoint(
            [message("extend-no-change", "No token was added, so the checkpoint needs no change. It was not copied.")]
        )
    elif new == old:
        growth = Checkpoint(
            [
                message(
                    "extend-spare",
                    "The checkpoint has {rows:,} rows, so it need not grow. It was not copied.",
                    rows=old,
                )
            ]
        )
    elif layers and (files := _grown_files(model, layers, new)):
        done = message(
            "extend-grown",
            "The weights were written with {tensor} grown from {old:,} to {new:,} rows. The old rows are unchanged. "
            "Each new row starts as their mean, so text of old tokens gives the same result as before.",
            tensor=layers[0].tensor,
            old=old,
            new=new,
        )
        growth = Checkpoint([done, *_not_written(model, files)], None, files)
    else:
        growth = _left_to_do(tokenizer, old, new)
    if not untrained:
        return growth
    training = plural(
        "extend-train",
        "Row {first}, counted from 0, is the new token's. It must be trained before the model can use it.",
        "Rows {first} to {last}, counted from 0, are the new tokens'. They must be trained before the model can use "
        "them.",
        len(untrained),
        first=min(untrained),
        last=max(untrained),
    )
    return growth._replace(sentences=[*growth.sentences, training, *extender.remarks(new), *_side_effects(extender)])


def _not_written(model: Model, files: Collection[str]) -> Iterator[Message]:
    """Such as exports, and the adapters of other languages."""
    weights = Folder(model.members).matching("*.safetensors", "*.onnx")
    if others := [member for member in weights if member.path not in files]:
        yield message(
            "extend-other-weights", "These other weights were not written: {files}.", files=first_names(others)
        )


def _grown_files(model: Model, layers: list[Layer], rows: int) -> dict[str, Iterable[bytes]]:
    """The files that have these layers, with their other shards. Nothing, if they cannot be written whole."""
    if not all(layer.is_safetensors and layer.member.content.is_on_disk for layer in layers):
        return {}
    beside = Folder(member for member in model.members if member.folder == layers[0].member.folder)
    shards = beside.matching("model-*-of-*.safetensors")  # A layer's bias may lie in another shard than its weight.
    holders = [*(shards if layers[0].member in shards else ()), *(layer.member for layer in layers)]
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

"""Lines of Python that grow a checkpoint as `extend` does, for weights that are not at hand as safetensors."""

from ...files.model.growing import BIAS_MARGIN

_PICKLE = """\
import torch

old, new = "original.pt", "extended.pt"  # Put your own paths here.
checkpoint = torch.load(old, map_location="cpu", weights_only=False)  # Load only a file that you trust.
{growing}
torch.save(checkpoint, new)
"""
_SAFETENSORS = """\
import torch
from safetensors.torch import load_file, save_file

old, new = "original.safetensors", "extended.safetensors"  # Put your own paths here.
checkpoint = load_file(old)
{growing}
save_file(checkpoint, new, {{"format": "pt"}})
"""
_GROWING = """\
parts = [checkpoint]
for part in parts:
    for name, value in part.items():
        if isinstance(value, dict):
            parts.append(value)
        elif torch.is_tensor(value) and value.shape[:1] == ({old},){condition}:
            mean = value.mean(0, keepdim=True) - {margin} * str(name).endswith("bias")
            part[name] = torch.cat([value] + [mean] * {more})
            print("grown:", name)"""
_TRANSFORMERS = """\
import torch
from transformers import AutoModelForCTC

old, new = "original-model", "extended-model"  # Put your own paths here. `old` may be a name on the Hub.
model = AutoModelForCTC.from_pretrained(old, vocab_size={old})
weight, bias = model.lm_head.weight, model.lm_head.bias
weight.data = torch.cat([weight] + [weight.mean(0, keepdim=True)] * {more})
bias.data = torch.cat([bias] + [bias.mean(0, keepdim=True) - {margin}] * {more})
model.config.vocab_size = {new}
model.save_pretrained(new)
"""


def for_tensors(old: int, new: int, part_of_name: str | None, is_safetensors: bool) -> str:
    condition = f' and "{part_of_name}" in str(name)' if part_of_name else ""
    growing = _GROWING.format(old=old, more=new - old, margin=BIAS_MARGIN, condition=condition)
    return (_SAFETENSORS if is_safetensors else _PICKLE).format(growing=growing)


def for_ctc_model(old: int, new: int) -> str:
    return _TRANSFORMERS.format(old=old, more=new - old, new=new, margin=BIAS_MARGIN)

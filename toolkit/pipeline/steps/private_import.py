"""Runs a library's module as a copy of our own, so that the library stays as it is for the rest of the program."""

import builtins
from collections.abc import Mapping
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any


def private_copy(package: str, file: str, stand_ins: Mapping[str, object]) -> Any:
    """The package itself is not imported. What the file imports under a name in `stand_ins` is taken from there."""
    found = find_spec(package)
    assert found and found.origin
    spec = spec_from_file_location(f"{package}.{Path(file).stem}", Path(found.origin).with_name(file))
    assert spec and spec.loader

    def importing(name: str, *arguments: Any) -> object:
        return stand_ins[name] if name in stand_ins else __import__(name, *arguments)

    module = module_from_spec(spec)
    vars(module)["__builtins__"] = vars(builtins) | {"__import__": importing}
    spec.loader.exec_module(module)
    return module

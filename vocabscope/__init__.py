"""vocabscope: what a speech toolkit makes of a line, given a model's files.

The code is in the folder `toolkit`, beside this one. A user's own package may have that name too. Ours is then
loaded under another name, which is why all imports inside it are relative.
"""

import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING


def _load_core() -> ModuleType:
    ours = Path(__file__).resolve().parents[1] / "toolkit" / "__init__.py"
    found = getattr(sys.modules["toolkit"], "__spec__", None) if "toolkit" in sys.modules else find_spec("toolkit")
    if found and found.origin and Path(found.origin).resolve() == ours:
        return import_module("toolkit")
    spec = spec_from_file_location(f"{__name__}._core", ours)
    assert spec and spec.loader
    core = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(core)
    return core


_core = _load_core()

if TYPE_CHECKING:
    from toolkit import *  # noqa: F403
else:
    __all__, __version__ = _core.__all__, _core.__version__

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(_core, name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]

"""Starts the page from a checkout, which is how a Hugging Face Space runs it."""

import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

# The folder toolkit/ is the package vocabscope. Installed schemes import it by that name, so it must have it here too.
spec = spec_from_file_location("vocabscope", Path(__file__).parent / "toolkit/__init__.py")
assert spec and spec.loader
sys.modules[spec.name] = module_from_spec(spec)
spec.loader.exec_module(sys.modules[spec.name])

if __name__ == "__main__":
    import_module("vocabscope.web").serve()

"""The `vocabscope` command, and `python -m vocabscope`."""

from importlib import import_module

from vocabscope import _core

main = import_module(f"{_core.__name__}.cli").main

if __name__ == "__main__":
    raise SystemExit(main())

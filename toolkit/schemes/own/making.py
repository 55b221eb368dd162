"""Makes the scheme for a function, and finds that function again in a worker process."""

import os
import pickle
from collections.abc import Callable
from functools import cache, partial
from itertools import count
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple
from weakref import WeakValueDictionary

from ...errors import InputError, described
from ...messages import message
from ...pipeline.scheme import Scheme
from .function import Function, file_of, load_function, prints_aside, require_one_argument
from .scheme import FunctionScheme

# A scheme stays here for as long as a tokenizer uses it, so that its name is enough to find it.
BY_NAME: WeakValueDictionary[str, type[FunctionScheme]] = WeakValueDictionary()
_by_key: WeakValueDictionary[str, type[FunctionScheme]] = WeakValueDictionary()


@cache
def scheme_of_reference(reference: str, folder: Path) -> type[FunctionScheme]:
    """A worker loads the same file or module again."""
    function, file = load_function(reference, folder), file_of(reference, folder)
    scheme = _subclass(reference, function, lambda: partial(scheme_of_reference, reference, folder))
    scheme.code_files = (file,) if file else ()
    return scheme


def scheme_of_function(function: Function) -> type[Scheme]:
    """Its name is like `mine:tokenize`. Another function of the same name gets a number."""
    if known := next((scheme for scheme in [*BY_NAME.values()] if scheme.function == function), None):
        return known
    first = f"{getattr(function, '__module__', None) or ''}:{getattr(function, '__name__', type(function).__name__)}"
    name = next(name for n in count(1) if (name := first if n == 1 else f"{first} ({n})") not in BY_NAME)
    key = token_hex()
    BY_NAME[name] = _by_key[key] = scheme = _subclass(name, function, partial(_pack, name, key, function))
    return scheme


def _subclass(
    name: str, function: Function, packed: Callable[[], Callable[[], type[Scheme]]] | None
) -> type[FunctionScheme]:
    require_one_argument(name, function)
    members = {"name": name, "toolkit": name, "function": staticmethod(function), "packed": staticmethod(packed)}  # type: ignore[arg-type]
    return type("FunctionScheme", (FunctionScheme,), members | {"__module__": FunctionScheme.__module__})


class _Parcel(NamedTuple):
    name: str
    key: str
    process: int
    pickled: bytes | None
    fault: str  # why the function could not be pickled
    stamp: str  # It differs for each run, so that no worker keeps what it learned before a notebook's cell changed.


def _pack(name: str, key: str, function: Function) -> Callable[[], type[Scheme]]:
    import cloudpickle  # Unlike pickle, it carries lambdas and the functions of a notebook.

    try:
        pickled, fault = cloudpickle.dumps(function), ""
    except Exception as error:  # This matters only if the work leaves this process.
        pickled, fault = None, described(error)
    return partial(_unpack, _Parcel(name, key, os.getpid(), pickled, fault, token_hex()))


def _unpack(parcel: _Parcel) -> type[Scheme]:
    if parcel.process == os.getpid() and (scheme := _by_key.get(parcel.key)):
        return scheme
    fault = parcel.fault
    if parcel.pickled is not None:
        try:
            with prints_aside():
                return _subclass(parcel.name, pickle.loads(parcel.pickled), None)
        except Exception as error:
            fault = described(error)
    problem = message(
        "own-not-carried",
        "The function {name} cannot be sent to another process ({error}). Define it at the top level of a module "
        "that the workers can import, or work without other processes.",
        name=parcel.name,
        error=fault,
    )
    raise InputError(problem)

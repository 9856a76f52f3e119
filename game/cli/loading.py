"""Importing quickly."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec, module_from_spec


@contextmanager
def for_good() -> Iterator[None]:
    """Modules last as long as the process, so the garbage collector is kept from searching them, then and later."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def by_parts(package: str) -> None:
    """Have a package's modules imported one at a time, without the `__init__` that imports them all.

    Its modules must import from one another, and not from the package, and the game must do the same.
    """
    if package not in sys.modules and (spec := find_spec(package)):
        sys.modules[package] = module_from_spec(spec)

"""Calls into the system's C libraries through ctypes."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple


class Prototype(NamedTuple):
    """A C function's declaration: the library that has it, and the ctypes of its result and its arguments."""

    library: str
    result: Any
    arguments: Sequence[Any] = ()


class CFunctions:
    """A table of C functions as attributes, such as `api.GetParent(window)`.

    Each is loaded at its first use. So the table can be imported on any platform, and a test can set a fake in a
    function's place.
    """

    def __init__(self, load_library: Callable[[str], Any], prototypes: Mapping[str, Prototype]) -> None:
        self._load_library = load_library
        self._prototypes = prototypes

    def __getattr__(self, name: str) -> Any:
        prototype = self._prototypes[name]
        function = getattr(self._load_library(prototype.library), name)
        function.restype = prototype.result
        function.argtypes = prototype.arguments
        setattr(self, name, function)  # Later uses find it without coming here.
        return function

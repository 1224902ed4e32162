"""What all the package's classes share: each holds one of the engine's values, and calls the engine's functions."""

from __future__ import annotations

import os
import sys

from . import _native

# `typing` alone would take longer to import than all that a mascot needs.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from ._types import Path, Source

# What messages call bytes that were given no name.
_NAMELESS = "the given bytes"
# Python cannot have the first of these as a keyword, and the others go with it or with a method's name.
_OPTION_NAMES = {"start": "from", "end": "to", "looped": "loop"}


class EngineObject:
    # The engine takes any object that has this for whatever this is.
    _engine_value: object

    def _make(self, function: str, *arguments: object) -> None:
        made: EngineObject = _native.call(function, *arguments)
        self._engine_value = made._engine_value

    def __copy__(self) -> EngineObject:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        if "_engine_value" in vars(self):
            twin._make("copy", self)
        return twin

    def __deepcopy__(self, memo: dict[int, object]) -> EngineObject:
        from copy import deepcopy

        # A subclass's fields may lead back to this.
        twin = memo[id(self)] = self.__copy__()
        vars(twin).update(deepcopy({name: part for name, part in vars(self).items() if name != "_engine_value"}, memo))
        return twin

    def __repr__(self) -> str:
        return f"<flipcell.{type(self).__name__}>"


def class_named(name: str) -> type[EngineObject]:
    """The class of the engine's objects of this name. Those that users never meet have none of their own."""
    return getattr(sys.modules[__package__], name, EngineObject)


def open_file(
    function: str, source: Source, options: Mapping[str, object] | None = None, name: Path | None = None
) -> Any:
    """Has one of the engine's functions read a path or some bytes, and passes its warnings on."""
    if isinstance(source, bytes | bytearray | memoryview):
        file: tuple[object, bytes | None] = (_native.path(name or _NAMELESS), bytes(source))
    else:
        file = (_native.path(source), None)
    return _with_warnings(_native.call_without_gil(function, file, options))


def export(function: str, sources: tuple[object, ...], path: Path, options: Mapping[str, object]) -> None:
    output = (_native.path(path), _native.interruption_check())
    _with_warnings(_native.call_without_gil(function, *sources, named_options(options), output))


def named_options(keywords: Mapping[str, object]) -> dict[str, object]:
    """Keywords by the names of the program's flags."""
    return {
        _OPTION_NAMES.get(name, name): os.fspath(value) if isinstance(value, os.PathLike) else value
        for name, value in keywords.items()
    }


def _with_warnings(outcome: tuple[object, tuple[str, ...]]) -> object:
    result, messages = outcome
    for message in messages:
        import warnings

        # Past this function, its caller and the method, it is the user's line.
        warnings.warn(message, stacklevel=4)
    return result

"""Runs a tool's source and calls its `run`."""

import asyncio
import inspect
import linecache
import sys
from annotationlib import Format
from inspect import Parameter
from types import ModuleType
from typing import Any

from . import TOOL_FILE, Failure, files
from .conversion import convert
from .event_loop import EventLoop


def load(source: str) -> ModuleType:
    module = sys.modules["tool"] = ModuleType("tool")
    linecache.cache[TOOL_FILE] = (len(source), None, [f"{line}\n" for line in source.split("\n")], TOOL_FILE)
    exec(compile(source, TOOL_FILE, "exec", dont_inherit=True), vars(module))
    return module


def forget() -> None:
    """Takes the tool that warmed the interpreter out of the snapshot."""
    del sys.modules["tool"], linecache.cache[TOOL_FILE]


def bind(signature: inspect.Signature, given: dict[str, Any]) -> tuple[list[Any], dict[str, Any]]:
    """The arguments by position and by name, each as the type that its parameter is hinted with."""
    by_position, by_name = [], {}
    for name, parameter in signature.parameters.items():
        if parameter.kind is Parameter.VAR_POSITIONAL:
            continue
        if parameter.kind is Parameter.VAR_KEYWORD:
            by_name |= {key: convert(value, parameter.annotation, key) for key, value in given.items()}
            return by_position, by_name
        if name in given:
            value = convert(given.pop(name), parameter.annotation, name)
        elif (value := parameter.default) is Parameter.empty:
            raise Failure("invalid_arguments", f"The argument {name} is missing.")
        if parameter.kind is Parameter.POSITIONAL_ONLY:
            by_position.append(value)
        else:
            by_name[name] = value
    if given:
        raise Failure("invalid_arguments", f"run has no parameter named {next(iter(given))}.")
    return by_position, by_name


def call(source: str, given: dict[str, Any]) -> object:
    run = load(source).run
    by_position, by_name = bind(inspect.signature(run, annotation_format=Format.FORWARDREF), given)
    files.given.clear()
    result = run(*by_position, **by_name)
    if not inspect.iscoroutine(result):
        return result
    loop = EventLoop()
    asyncio.set_event_loop(loop)
    return loop.run_until_complete(result)

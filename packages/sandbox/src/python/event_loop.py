"""An asyncio loop that needs neither sockets nor JavaScript."""

import asyncio

from . import host


class Selector:
    def select(self, timeout: float | None) -> list[object]:
        if timeout is None:
            raise RuntimeError("Every task is waiting, and nothing is left that could wake one.")
        if timeout > 0:
            host.sleep(timeout)
        return []


class EventLoop(asyncio.BaseEventLoop):
    _selector = Selector()

    def _process_events(self, events: list[object]) -> None:
        """Only timers wake this loop, so there are no events."""

    def _write_to_self(self) -> None:
        """There is no other thread to wake it from."""


class Policy(asyncio.events._BaseDefaultEventLoopPolicy):
    _loop_factory = EventLoop

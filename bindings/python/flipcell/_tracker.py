from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import AsyncIterable, AsyncIterator, Callable, Iterable, Iterator
    from typing import TypeVar

    Item = TypeVar("Item")


class Tracker:
    """Tells a mascot how a loop, and then the program, is getting on. Of nested loops it follows the outermost."""

    def __init__(self, send: Callable[[str], bool], set_progress: Callable[[float], None]) -> None:
        self._send = send
        self._set_progress = set_progress
        self._last_event: str | None = None
        self._is_in_loop = False
        # An outcome that the program did not send itself, and so does not know to wait for.
        self.has_unseen_outcome = False

    def send(self, event: str) -> bool:
        self._last_event = event
        self.has_unseen_outcome = False
        return self._send(event)

    def send_outcome(self, event: str) -> None:
        # The program may have told of a failure itself.
        if self._last_event not in ("failure", event):
            self.has_unseen_outcome = self.send(event)

    def follow(self, items: Iterable[Item], count: int) -> Iterator[Item]:
        if self._is_in_loop:
            yield from items
            return
        self._enter_loop()
        try:
            for done, item in enumerate(items, start=1):
                yield item
                self._advance(done, count)
            self.send_outcome("success")
        finally:
            self.leave_loop()

    async def follow_async(self, items: AsyncIterable[Item], count: int) -> AsyncIterator[Item]:
        if self._is_in_loop:
            async for item in items:
                yield item
            return
        self._enter_loop()
        try:
            done = 0
            async for item in items:
                yield item
                done += 1
                self._advance(done, count)
            self.send_outcome("success")
        finally:
            self.leave_loop()

    def leave_loop(self) -> None:
        """A loop that is left early has no outcome, but the work is over."""
        if self._is_in_loop and self._last_event == "start":
            self.send("idle")
        self._is_in_loop = False

    def _enter_loop(self) -> None:
        self._is_in_loop = True
        self.send("start")
        self._set_progress(0.0)

    def _advance(self, done: int, count: int) -> None:
        if count:
            self._set_progress(min(done / count, 1.0))


def is_failure(error: BaseException | None) -> bool:
    if isinstance(error, SystemExit):
        return error.code not in (None, 0)
    # Click and Typer end a command early with an exception that has this.
    return isinstance(error, Exception) and getattr(error, "exit_code", 1) != 0

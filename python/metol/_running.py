"""How the library is called from any thread, interrupted, and kept safe across a fork.

Work on pixels runs on a thread of its own. The caller's thread then stays free for Ctrl-C, and
never gets OpenMP's team of threads, which a forked child would wait for in vain.
"""

import ctypes
import os
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

from . import _library
from ._errors import MetolWarning
from ._library import Owned, checked, decode, encode, lib

Result = TypeVar("Result")
Progress = Callable[[float], object]


class _Gate:
    """Lets a fork wait until no other thread is in the library, where it may hold a lock."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._inside: list[int] = []
        self._forks = 0

    @contextmanager
    def passing(self) -> Iterator[None]:
        me = threading.get_ident()
        with self._changed:
            self._changed.wait_for(lambda: not self._forks or me in self._inside)
            self._inside.append(me)
        try:
            yield
        finally:
            with self._changed:
                self._inside.remove(me)
                self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._forks += 1
            self._changed.wait_for(lambda: set(self._inside) <= {threading.get_ident()})

    def reopen(self) -> None:
        with self._changed:
            self._forks -= 1
            self._changed.notify_all()

    def reopen_in_child(self) -> None:
        self._changed = threading.Condition()
        self._forks = 0


gate = _Gate()
os.register_at_fork(
    before=gate.close, after_in_parent=gate.reopen, after_in_child=gate.reopen_in_child
)


@dataclass(frozen=True)
class Settings:
    device: str = "cpu"
    threads: int = 0
    memory: int = 0
    allow_missing: bool = False


class Context:
    """One of the library's contexts, which one thread uses at a time."""

    def __init__(self, settings: Settings) -> None:
        lines: list[str] = []
        self._lines = lines
        self._lock = threading.RLock()
        log = _library.LogFunction(lambda topic, line, data: lines.append(decode(line)))
        wanted = _library.Settings(
            device=encode(settings.device),
            threads=settings.threads,
            memory_mb=settings.memory,
            allow_missing=settings.allow_missing,
            log=log,
            automatic_presets=True,
        )
        with gate.passing():
            address = checked(lib.mt_context_new, ctypes.byref(wanted))
        self.handle = Owned(address, "mt_context_free", log)

    @contextmanager
    def in_use(self) -> Iterator[Owned]:
        with gate.passing(), self._lock:
            self._lines.clear()
            yield self.handle
            lines = list(self._lines)
            self._lines.clear()
        for line in lines:
            warnings.warn(line, MetolWarning, stacklevel=4)


_spare: dict[Settings, list[Context]] = {}
_device_owner: int | None = None  # the process that has loaded a driver, which no fork survives


@contextmanager
def borrowed_context(settings: Settings) -> Iterator[Owned]:
    """Each render has a context to itself. They are kept, with their devices and kernels."""
    global _device_owner
    if settings.device != "cpu":
        _device_owner = _device_owner or os.getpid()
        settings = settings if _device_owner == os.getpid() else replace(settings, device="cpu")
    spare = _spare.setdefault(settings, [])
    try:
        context = spare.pop()
    except IndexError:
        context = Context(settings)
    try:
        with context.in_use() as handle:
            yield handle
    finally:
        spare.append(context)


def run(work: Callable[[_library.Watch], Result], progress: Progress | None = None) -> Result:
    """An exception while it waits, such as KeyboardInterrupt, cancels the work."""
    watch = _library.Watch()
    outcome: Future[Result] = Future()
    has_ended = threading.Event()

    def perform() -> None:
        try:
            if outcome.set_running_or_notify_cancel():
                outcome.set_result(work(watch))
        except BaseException as error:
            outcome.set_exception(error)
        finally:
            has_ended.set()

    try:
        threading.Thread(target=perform, name="metol").start()
        shown = 0
        while not has_ended.wait(0.05):
            if progress and shown < watch.millionths < 1e6:
                shown = watch.millionths
                progress(shown / 1e6)
    except BaseException:
        watch.is_cancelled = True
        while not outcome.cancel() and not has_ended.is_set():
            try:
                has_ended.wait()  # the library still uses the caller's objects
            except KeyboardInterrupt:
                continue
        raise
    result = outcome.result()
    if progress:
        progress(1.0)
    return result

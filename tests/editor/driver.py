"""Works the real editor on a screen of its own, as a user would: with pointer, keys and eyes."""

import json
import os
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TypeVar

from PIL import Image
from Xlib import XK, X, display
from Xlib.ext import xtest
from Xlib.protocol.event import ClientMessage, SelectionNotify

BIN = Path(os.environ.get("METOL_BIN", Path(__file__).parents[2] / "build/bin")).resolve()
PATIENCE = 60  # seconds
LEFT, RIGHT, WHEEL_UP, WHEEL_DOWN = 1, 3, 4, 5
MODIFIERS = {"ctrl": "Control_L", "shift": "Shift_L", "alt": "Alt_L"}

T = TypeVar("T")
Point = tuple[int, int]


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def at(self, across: float = 0.5, down: float = 0.5) -> Point:
        return round(self.x + across * self.width), round(self.y + down * self.height)


class Widget(NamedTuple):
    name: str
    box: Box
    text: str | None
    is_sensitive: bool
    is_cut: bool  # its text does not fit


def until(look: Callable[[], T | None], what: str = "it") -> T:
    """The first result that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (result := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited in vain for {what}")
        time.sleep(0.02)
    return result


class Screen:
    """An X server without a window manager."""

    def __init__(self, width: int = 1600, height: int = 1000) -> None:
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{width}x{height}x24"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        assert self.server.stdout
        with self.server.stdout as number:
            self.name = ":" + number.readline().strip()
        self.x = display.Display(self.name)
        self.root = self.x.screen().root
        self.whole = Box(0, 0, width, height)
        self.last_press = 0.0, (0, 0)

    def close(self) -> None:
        self.x.close()
        self.server.terminate()
        self.server.wait()

    def send(self, kind: int, detail: int = 0, at: Point = (0, 0)) -> None:
        xtest.fake_input(self.x, kind, detail, x=at[0], y=at[1])
        self.x.sync()

    def move(self, to: Point) -> None:
        self.send(X.MotionNotify, at=to)

    @contextmanager
    def pressing(self, at: Point, button: int = LEFT) -> Iterator[None]:
        """Late enough not to make a double click."""
        when, where = self.last_press
        if max(abs(at[0] - where[0]), abs(at[1] - where[1])) < 12:
            time.sleep(max(when + 0.45 - time.monotonic(), 0))
        self.move(at)
        self.send(X.ButtonPress, button)
        self.last_press = time.monotonic(), at
        yield
        self.send(X.ButtonRelease, button)

    def tap(self, button: int, times: int = 1) -> None:
        for kind in [X.ButtonPress, X.ButtonRelease] * times:
            self.send(kind, button)

    @contextmanager
    def holding(self, *keys: str) -> Iterator[None]:
        symbols = [XK.string_to_keysym(MODIFIERS.get(key, key)) for key in keys]
        codes = [self.x.keysym_to_keycode(symbol) for symbol in symbols]
        for code in codes:
            self.send(X.KeyPress, code)
        yield
        for code in reversed(codes):
            self.send(X.KeyRelease, code)

    def type(self, text: str) -> None:
        for letter in text:
            code, level = next(self.x.keysym_to_keycodes(ord(letter)))
            with self.holding(*["shift"] * level):
                self.send(X.KeyPress, code)
                self.send(X.KeyRelease, code)

    def pixels(self, box: Box) -> bytes:
        return bytes(self.root.get_image(*box, X.ZPixmap, 0xFFFFFF).data)

    def picture(self, box: Box | None = None) -> Image.Image:
        box = box or self.whole
        return Image.frombytes("RGB", box[2:], self.pixels(box), "raw", "BGRX")

    def colour(self, at: Point) -> tuple[int, ...]:
        return tuple(self.pixels(Box(*at, 1, 1))[2::-1])


class Editor:
    """One run of `metol`, whose settings are under `home`. A warning of GTK's ends it."""

    def __init__(
        self,
        screen: Screen,
        home: Path,
        *arguments: object,
        env: dict[str, str] | None = None,
        launcher: tuple[str, ...] = (),
    ) -> None:
        self.screen = screen
        self.log = tempfile.TemporaryFile("w+", errors="replace")  # noqa: SIM115
        ours, theirs = socket.socketpair()
        own = {
            "DISPLAY": screen.name,
            "GDK_BACKEND": "x11",
            "XDG_CONFIG_HOME": str(home / "config"),
            "XDG_DATA_HOME": str(home / "data"),
            "XDG_STATE_HOME": str(home / "state"),
            "GTK_MODULES": str(BIN.parent / "lib/metol-probe.so"),
            "METOL_PROBE_FD": str(theirs.fileno()),
            "G_DEBUG": "fatal-warnings",
            "NO_AT_BRIDGE": "1",
            "GSETTINGS_BACKEND": "memory",
            "GIO_USE_VFS": "local",
            "LC_ALL": "C.UTF-8",
        }
        with ours, theirs:
            self.process = subprocess.Popen(
                [*launcher, BIN / "metol", *map(str, arguments)],
                env={**os.environ, **own, **(env or {})},
                pass_fds=[theirs.fileno()],
                stderr=self.log,
            )
            ours.settimeout(PATIENCE)
            self.probe = ours.makefile("rwb", buffering=0)

    def output(self) -> str:
        self.log.seek(0)
        return self.log.read()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self.probe.close()
        self.log.close()

    def quit(self) -> int:
        with self.screen.holding("ctrl", "q"):
            pass
        return self.process.wait(PATIENCE)

    # ---- Looking ----

    def widgets(self) -> list[Widget]:
        """Those in sight, once the input so far has been handled."""
        try:
            self.probe.write(b"?")
            line = self.probe.read(1 << 16)
            while line and not line.endswith(b"\n"):
                line += self.probe.read(1 << 16)
            return [Widget(w[0], Box(*w[1:5]), *w[5:]) for w in json.loads(line)]
        except (ConnectionError, ValueError) as error:
            raise RuntimeError(f"the editor has ended:\n{self.output()}") from error

    def find(self, name: str, text: str | None = None) -> Widget | None:
        for widget in self.widgets():
            if widget.name == name and widget.is_sensitive and text in {None, widget.text}:
                return widget
        return None

    def widget(self, name: str, text: str | None = None) -> Widget:
        return until(lambda: self.find(name, text), f"{name} {text or ''}")

    def picture_box(self) -> Box:
        """From the view's middle out to the surround."""
        view = self.widget("view").box
        x, y = view.at(0.48, 0.48)
        surround = self.screen.pixels(Box(view.x + 2, y, 1, 1)) * 4
        across = self.screen.pixels(Box(view.x, y, view.width, 1))
        down = self.screen.pixels(Box(x, view.y, 1, view.height))
        spans = []
        for line, middle in (across, 4 * (x - view.x)), (down, 4 * (y - view.y)):
            line = surround + line + surround
            first = line.rindex(surround, 0, middle + len(surround)) // 4
            spans.append((first, line.index(surround, middle + len(surround)) // 4 - 4 - first))
        return Box(view.x + spans[0][0], view.y + spans[1][0], spans[0][1], spans[1][1])

    def wait_for_view(self) -> Box:
        """Waits until the view has caught up, and gives the picture's place."""
        self.widget("view", "The picture")
        return self.picture_box()

    # ---- Acting ----

    def place(self, target: str | Point) -> Point:
        return self.widget(target).box.at() if isinstance(target, str) else target

    def click(self, target: str | Point, button: int = LEFT, times: int = 1) -> None:
        with self.screen.pressing(self.place(target), button):
            pass
        self.screen.tap(button, times - 1)
        self.widgets()

    def wheel(self, target: str | Point, steps: int) -> None:
        self.screen.move(self.place(target))
        self.widgets()
        self.screen.tap(WHEEL_UP if steps > 0 else WHEEL_DOWN, abs(steps))
        self.widgets()

    def drag(self, start: Point, *stops: Point) -> None:
        with self.screen.pressing(start):
            for stop in stops:
                self.screen.move(stop)
                self.widgets()
        self.widgets()

    def keys(self, *chords: str) -> None:
        for chord in chords:
            with self.screen.holding(*chord.split("+")):
                pass
            self.widgets()

    def enter(self, text: str) -> None:
        self.screen.type(text)
        self.keys("Return")

    def choose(self, name: str, title: str) -> None:
        self.click(name)
        self.click(self.widget("item", title).box.at())

    def drop(self, path: Path) -> None:
        """Drags a file in from another program, by the XDND protocol."""
        x, atom = self.screen.x, self.screen.x.intern_atom
        across, down = self.place("view")
        self.screen.move((across, down))
        target = self.screen.root.query_pointer().child
        source = self.screen.root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        for message, words in {
            "XdndEnter": [5 << 24, atom("text/uri-list"), 0, 0],
            "XdndPosition": [0, across << 16 | down, 0, atom("XdndActionCopy")],
            "XdndDrop": [0, 0, 0, 0],
        }.items():
            data = 32, [source.id, *words]
            target.send_event(ClientMessage(window=target, client_type=atom(message), data=data))
            x.sync()
            self.widgets()
        asked = until(lambda: x.pending_events() and x.next_event())
        while asked.type != X.SelectionRequest:
            asked = until(lambda: x.pending_events() and x.next_event())
        asked.requestor.change_property(asked.property, asked.target, 8, path.as_uri().encode())
        fields = "time", "requestor", "selection", "target", "property"
        asked.requestor.send_event(SelectionNotify(**{f: getattr(asked, f) for f in fields}))
        x.sync()

    def open_module(self, module: str) -> None:
        self.keys("ctrl+s")
        self.enter(module)
        self.widget("presets")

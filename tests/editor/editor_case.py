"""What the editor's tests share."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from driver import BIN, Editor, Screen, until
from PIL import Image, ImageChops


def run(program, *arguments):
    command = [BIN / program, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def difference(a, b):
    """The greatest, in levels."""
    assert a.size == b.size, (a.size, b.size)
    return max(high for _, high in ImageChops.difference(a, b).getextrema())


class EditorCase(unittest.TestCase):
    """Each test has a folder with one raw of 396 x 264 pixels."""

    screen_size = 1200, 900

    @classmethod
    def setUpClass(cls):
        cls.screen = Screen(*cls.screen_size)
        cls.addClassCleanup(cls.screen.close)

    def setUp(self):
        self.home = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.home)
        state = mock.patch.dict(os.environ, XDG_STATE_HOME=str(self.home / "state"))
        state.start()
        self.addCleanup(state.stop)
        self.folder = self.home / "shoot"
        self.folder.mkdir()
        self.raw = self.folder / "a.dng"
        self.sidecar = self.folder / "a.dng.xmp"
        run("metol-sample", "--width", 396, self.raw)

    def start(self, *arguments, **options):
        self.screen.move(self.screen.whole.at(0.5, 0.95))
        editor = Editor(self.screen, self.home, *(arguments or [self.raw]), **options)
        self.addCleanup(editor.kill)
        editor.wait_for_view()
        return editor

    def write_sidecar(self, *options):
        run("metol-cli", self.raw, "--write-sidecar", self.sidecar, "--overwrite", *options)

    def edit(self, raw=None):
        return json.loads(run("metol-cli", raw or self.raw, "--print-edit", "--allow-missing"))

    def module(self, name, raw=None, instance=0):
        """As the sidecar now has it."""
        modules = {(m["operation"], m["instance"]): m for m in self.edit(raw)["modules"]}
        return modules.get((name, instance), {"enabled": False, "params": {}})

    def saved(self, name, field, value, tolerance=1e-4, **which):
        def has_value():
            found = self.module(name, **which)["params"].get(field)
            return found is not None and (found == value or abs(found - value) < tolerance)

        until(has_value, f"{name}.{field} = {value}")

    def develop(self, *options):
        run("metol-cli", self.raw, self.home / "developed.png", "--overwrite", "--bpp", 8, *options)
        with Image.open(self.home / "developed.png") as picture:
            return picture.convert("RGB")

    def actual_pixels(self, editor):
        """The picture at 100 %, as the screen shows it."""
        editor.keys("alt+1")
        return self.screen.picture(editor.wait_for_view())

    def type_value(self, editor, slider, value):
        editor.click(slider, button=3)
        editor.enter(str(value))

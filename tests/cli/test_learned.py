"""The demosaicing method `learned` in sidecars, which darktable must read too."""

import re
import struct
import unittest

from support import ProgramTest, run

LEARNED = "--set=demosaic.demosaicing_method=learned"
AMAZE, MARKESTEIJN_3 = 1, 1026


def darktables_methods(sidecar):
    blocks = re.findall(r'operation="demosaic"[^>]*?darktable:params="(\w+)"', sidecar.read_text())
    return [struct.unpack_from("<i", bytes.fromhex(block), 12)[0] for block in blocks]


def as_darktable_rewrites(sidecar):
    """It writes the history from its database, and keeps the other properties."""
    before, history, after = re.split(r"</?darktable:history>", sidecar.read_text())
    history = re.sub(r'\s+metol:\w+="[^"]*"', "", history)
    sidecar.write_text(f"{before}<darktable:history>{history}</darktable:history>{after}")


class Sidecars(ProgramTest):
    def setUp(self):
        super().setUp()
        self.sidecar = self.folder / "edit.xmp"

    def test_darktable_gets_its_best_method(self):
        xtrans = self.folder / "x.dng"
        run("metol-sample", "--width", 198, "--sensor", "xtrans", xtrans, check=True)
        for raw, method in [(self.raw, AMAZE), (xtrans, MARKESTEIJN_3)]:
            self.sidecar.unlink(missing_ok=True)
            picture = self.develop(LEARNED, "--write-sidecar", self.sidecar, source=raw)
            self.assertEqual(darktables_methods(self.sidecar)[-2:], [method] * 2)  # and the list
            self.assertEqual(self.develop("--sidecar", self.sidecar, source=raw), picture)
            as_darktable_rewrites(self.sidecar)
            self.assertEqual(self.develop("--sidecar", self.sidecar, source=raw), picture)

    def test_a_later_choice_of_amaze_holds(self):
        self.develop(LEARNED, "--write-sidecar", self.sidecar)
        amaze = "--set=demosaic.demosaicing_method=amaze"
        picture = self.develop("--sidecar", self.sidecar, amaze, "--write-sidecar", self.sidecar)
        self.assertEqual(picture, self.develop(amaze))
        as_darktable_rewrites(self.sidecar)
        self.assertEqual(self.develop("--sidecar", self.sidecar), picture)

    def test_a_preset_makes_it_the_default(self):
        presets = self.folder / "config/metol/presets.ini"
        presets.parent.mkdir(parents=True)
        presets.write_text("[demosaic/new raws]\ndemosaicing_method=learned\n")
        env = {"XDG_CONFIG_HOME": str(self.folder / "config")}
        plain = self.develop("--write-sidecar", self.sidecar)
        self.assertTrue(self.develop(env=env) == self.develop(LEARNED))
        self.assertEqual(self.develop("--sidecar", self.sidecar, env=env), plain)


if __name__ == "__main__":
    unittest.main()

"""The camera's white balance presets."""

import shutil
import subprocess
import unittest

from driver import BIN, until
from editor_case import EditorCase

TABLE = BIN.parent / "share/metol/white-balances.tsv"


@unittest.skipUnless(TABLE.exists() and shutil.which("exiftool"), "no presets, or no ExifTool")
class Presets(EditorCase):
    def warmth(self, editor, preset):
        before = self.module("channelmixerrgb")["params"]["x"]
        editor.choose("light.preset", preset)
        until(lambda: self.module("channelmixerrgb")["params"]["x"] != before)
        red, _, blue = self.screen.colour(editor.wait_for_view().at(0.12, 0.12))
        self.assertEqual(editor.widget("light.preset").text, preset)
        return red - blue

    def test_a_known_camera_has_its_presets(self):
        unknown = shutil.copy(self.raw, self.folder / "b.dng")
        names = "-Make=NIKON CORPORATION", "-Model=NIKON D750"
        subprocess.run(["exiftool", "-q", "-overwrite_original", *names, self.raw], check=True)
        editor = self.start()
        self.assertGreater(self.warmth(editor, "shade"), self.warmth(editor, "incandescent") + 30)
        editor.drop(unknown)
        until(lambda: not editor.find("light.preset"))


if __name__ == "__main__":
    unittest.main()

"""The thumbnailer, called as a file manager calls it."""

import configparser
import hashlib
import shutil
import unittest
from pathlib import Path

import numpy as np
from PIL import Image
from support import ProgramTest, run

ENTRY = Path(__file__).resolve().parents[2] / "packaging/metol.thumbnailer"


class Thumbnailer(ProgramTest):
    def thumbnail(self, photo):
        entry = configparser.ConfigParser(interpolation=None)
        entry.read(ENTRY)
        fields = {"%s": 96, "%i": photo, "%o": self.folder / "no extension"}
        result = run(*(fields.get(w, w) for w in entry["Thumbnailer Entry"]["Exec"].split()))
        self.assertEqual(result.returncode, 0, result.stderr)
        with Image.open(fields["%o"]) as picture:
            self.assertEqual((picture.format, picture.size), ("PNG", (96, 64)))
            return np.array(picture)

    def test_it_shows_the_edit_and_a_save_discards_the_desktops_copy(self):
        photo = Path(shutil.copy(self.raw, self.folder / "à b.dng"))
        plain = self.thumbnail(photo)
        name = hashlib.md5(photo.as_uri().encode()).hexdigest()
        kept = self.folder / f"cache/thumbnails/large/{name}.png"
        kept.parent.mkdir(parents=True)
        kept.touch()
        saving = ["--set", "exposure.exposure=3", "--write-sidecar", f"{photo.name}.xmp"]
        self.succeeds(photo, *saving, env={"XDG_CACHE_HOME": str(self.folder / "cache")})
        self.assertFalse(kept.exists())
        self.assertGreater(self.thumbnail(photo).mean(), plain.mean() + 30)

    def test_a_failure_leaves_no_picture(self):
        result = run("metol-thumbnailer", ENTRY, self.folder / "a.png")
        self.assertEqual((result.returncode, list(self.folder.iterdir())), (1, []))


if __name__ == "__main__":
    unittest.main()

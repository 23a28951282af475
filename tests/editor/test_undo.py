"""Undo takes back the last thing done, on whichever photos, and also after reopening."""

import random
import re
import shutil
import unittest

from driver import until
from editor_case import EditorCase, difference, run


class Undo(EditorCase):
    def add_photos(self, *names):
        return [self.raw, *(shutil.copy(self.raw, self.folder / name) for name in names)]

    def sidecars(self):
        return {path.name: path.read_text() for path in self.folder.glob("*.xmp")}

    def have_stars(self, *stars):
        def found():
            texts = (self.sidecars().get(f"{name}.dng.xmp", "") for name in "abc")
            return tuple(int((re.findall(r'Rating="(.*?)"', t) or [0])[0]) for t in texts)

        until(lambda: found() == stars, f"the stars {stars}")

    def test_each_picture_comes_back_after_reopening(self):
        rng = random.Random(1)
        editor = self.start()
        pictures = [self.actual_pixels(editor)]
        editor.click("exposure:0")
        for change in "circle", "value", "circle", "bracketleft", "value":
            if change == "circle":
                editor.click("circle")
                editor.click(
                    editor.wait_for_view().at(rng.uniform(0.2, 0.8), rng.uniform(0.2, 0.8))
                )
            elif change == "value":
                self.type_value(editor, "exposure.exposure", round(rng.uniform(1, 3), 2))
            else:
                editor.keys("Escape", change)
            if change == "value":
                editor.keys("Escape")
            editor.click("exposure:0")
            pictures.append(self.actual_pixels(editor))
            editor.click("exposure:0")
        self.assertEqual(editor.quit(), 0, editor.output())

        editor = self.start()
        while pictures:
            self.assertLessEqual(difference(self.actual_pixels(editor), pictures.pop()), 1)
            editor.keys("ctrl+z")

    def test_stars_and_rejects(self):
        self.add_photos("b.dng", "c.dng")
        self.write_sidecar("--enable", "vignette")
        editor = self.start()
        editor.keys("2", "ctrl+a", "4")
        self.have_stars(4, 4, 4)
        editor.keys("r")
        self.have_stars(-1, -1, -1)
        editor.keys("ctrl+z")
        self.have_stars(4, 4, 4)
        editor.keys("ctrl+z")
        self.have_stars(2, 0, 0)
        editor.keys("ctrl+y")
        self.have_stars(4, 4, 4)
        editor.keys("ctrl+z", "space", "ctrl+z")
        self.have_stars(0, 0, 0)
        self.assertTrue(self.module("vignette")["enabled"])

    def test_pasting(self):
        photos = self.add_photos("b.dng", "c.dng", "d.dng")
        self.write_sidecar("--enable", "vignette", "--set", "crop.cx=0.5")
        run("metol-cli", photos[1], "--set", "crop.cy=0.25", "--write-sidecar", f"{photos[1]}.xmp")
        before = self.sidecars()

        def have_vignettes(*wanted):
            until(lambda: tuple(self.module("vignette", p)["enabled"] for p in photos) == wanted)

        editor = self.start()
        editor.keys("ctrl+c", "space")
        editor.widget("title", "b.dng")
        editor.wait_for_view()
        editor.keys("ctrl+a", "ctrl+v")
        have_vignettes(True, True, True, True)
        self.saved("crop", "cy", 0.25, raw=photos[1])
        self.assertFalse(self.module("crop", photos[2])["enabled"])
        editor.keys("ctrl+z")
        until(lambda: self.sidecars() == before)
        editor.keys("ctrl+y")
        have_vignettes(True, True, True, True)

        # From another photo, and without taking back what was done since.
        run("metol-cli", photos[3], "--enable", "sharpen", "--write-sidecar", f"{photos[3]}.xmp")
        editor.keys("space")
        editor.widget("title", "c.dng")
        editor.wait_for_view()
        editor.keys("ctrl+z")
        have_vignettes(True, False, False, False)
        self.assertTrue(self.module("sharpen", photos[3])["enabled"])


if __name__ == "__main__":
    unittest.main()

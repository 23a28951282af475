"""The editor: the view and the folder."""

import io
import os
import re
import shutil
import unittest

import raws
from driver import Box, Editor, until
from editor_case import EditorCase, difference, run
from PIL import Image
from Xlib import Xatom


class Viewing(EditorCase):
    def test_viewing_writes_nothing(self):
        # Only whole stacks tell GTK's own leak, in a window that is closed, from one of ours.
        # Mesa leaks too, and is not needed.
        editor = self.start(env={"ASAN_OPTIONS": "fast_unwind_on_malloc=0", "GDK_GL": "disable"})
        editor.click("base")
        for module in "crop:0", "temperature:0", "exposure:0":
            editor.click(module)
        editor.keys("o", "y", "alt+2", "Tab", "Tab", "h")
        editor.widget("shortcuts-window")
        editor.keys("Escape")
        self.screen.move(editor.place("view"))
        self.assertEqual(editor.quit(), 0, editor.output())
        self.assertEqual(list(self.folder.iterdir()), [self.raw])

    def test_zoom_keeps_the_place_under_the_pointer_and_a_drag_pans(self):
        editor = self.start()
        picture = editor.wait_for_view()
        at = picture.at(0.4, 0.5)
        editor.wheel(at, 9)
        editor.widget("zoom", "800 %")
        editor.drag(at, (at[0] - 40, at[1]), (at[0] - 80, at[1] + 48))
        editor.wait_for_view()
        whole = self.develop()
        seen = self.screen.picture(Box(at[0] - 80, at[1] + 48, 160, 160)).resize((20, 20), 0)
        x, y = round(0.4 * whole.width), round(0.5 * whole.height)
        nearby = [(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]
        parts = [whole.crop((x, y, x + 20, y + 20)) for x, y in nearby]
        self.assertLessEqual(min(difference(seen, part) for part in parts), 1)

    def test_colours_follow_the_monitors_profile(self):
        wide = self.develop("--icc-type", "prophoto_rgb")
        name = self.screen.x.intern_atom("_ICC_PROFILE")
        self.screen.root.change_property(name, Xatom.CARDINAL, 8, wide.info["icc_profile"])
        self.addCleanup(self.screen.root.delete_property, name)
        seen = self.actual_pixels(self.start())
        patch = 40, 25, 50, 35
        self.assertLessEqual(difference(seen.crop(patch), wide.crop(patch)), 2)
        self.assertGreater(difference(seen.crop(patch), self.develop().crop(patch)), 8)

    def test_before_clipping_and_the_picker(self):
        plain = self.develop()
        self.write_sidecar("--set", "exposure.exposure=9")
        editor = self.start()
        editor.keys("y")
        left = 0, 40, plain.width // 3, plain.height
        self.assertLessEqual(difference(self.actual_pixels(editor).crop(left), plain.crop(left)), 1)
        editor.keys("y", "o")
        self.assertEqual(max(self.actual_pixels(editor).getcolors(1 << 20))[1], (255, 42, 42))
        editor.keys("o")
        editor.click("pick")
        editor.click(editor.wait_for_view().at(0.12, 0.12))
        reading = re.findall(r"\d+", editor.widget("reading").text)[:3]
        for read, true in zip(reading, self.develop().getpixel((47, 31)), strict=True):
            self.assertAlmostEqual(int(read), true, delta=2)


class DenseScreen(EditorCase):
    screen_size = 2400, 1400

    def test_a_dense_screen_gets_all_its_pixels(self):
        editor = self.start(env={"GDK_SCALE": "2"})
        self.assertLessEqual(difference(self.actual_pixels(editor), self.develop()), 1)


class Folder(EditorCase):
    def add_photos(self, *names):
        return [shutil.copy(self.raw, self.folder / name) for name in names]

    def test_names_are_text(self):
        name = "<b>Tom & Jerry's %s $(x).dng"
        for other in name, os.fsdecode(b"\xe9.dng"):
            (self.folder / other).write_text("not a photo")
        editor = self.start()
        editor.keys("BackSpace")
        editor.widget("title", name)
        self.assertIn(name, editor.widget("banner.picture").text)
        editor.keys("space", "space")
        until(lambda: "\ufffd.dng" in editor.widget("banner.picture").text)

    def test_an_unknown_camera_shows_its_own_preview_and_the_reason(self):
        green = io.BytesIO()
        Image.new("RGB", (600, 400), (0, 200, 0)).save(green, "JPEG")
        preview = {513: (raws.LONG, 8), 514: (raws.LONG, green.tell())}
        samples = raws.noise(40, 60)
        tags = raws.dng_tags(samples) | preview | {50721: None, 278: (raws.LONG, 40)}
        tags |= {273: (raws.LONG, 8 + green.tell()), 279: (raws.LONG, 2 * samples.size)}
        self.raw.write_bytes(raws.tiff(tags, [green.getvalue(), raws.words(samples)]))
        editor = Editor(self.screen, self.home, self.raw)
        self.addCleanup(editor.kill)
        self.assertIn("Test Arrays, whose colour matrix", editor.widget("banner.picture").text)
        until(lambda: self.screen.colour(editor.place("view"))[1] > 190, "the preview")

    def test_stars_reject_and_the_filter(self):
        self.add_photos("b.dng", "c.dng")
        editor = self.start()
        editor.keys("3", "space", "r", "space")
        editor.widget("title", "c.dng")
        editor.click("stars-5")
        editor.kill()
        self.assertIn('Rating="-1"', (self.folder / "b.dng.xmp").read_text())
        editor = self.start()
        for choice, count in ("not rejected", "1 of 2"), ("4 stars or more", "1 shown"):
            editor.choose("filter", choice)
            editor.widget("count", count)
        editor.keys("space")
        editor.widget("title", "c.dng")

    def test_paste_styles_and_export_reach_the_selection(self):
        others = self.add_photos("b.dng", "c.dng")
        self.write_sidecar("--set", "sigmoid.middle_grey_contrast=2.5")
        editor = self.start()
        strip = editor.widget("filmstrip").box
        editor.click("save-style")
        editor.enter("punchy")
        editor.keys("ctrl+c")
        with self.screen.holding("ctrl"):
            editor.click((strip.x + 170, strip.y + 40))
        editor.widget("count", "2 of 3 selected")
        editor.keys("ctrl+v")
        self.saved("sigmoid", "middle_grey_contrast", 2.5, raw=others[0])
        editor.click((strip.x + 280, strip.y + 40))
        editor.widget("title", "c.dng")
        editor.wait_for_view()
        editor.click("punchy")
        self.saved("sigmoid", "middle_grey_contrast", 2.5, raw=others[1])
        style = self.home / "config/metol/styles/punchy.dtstyle"
        unedited = shutil.copy(self.raw, self.home)
        run("metol-cli", unedited, self.home / "styled.png", "--style", style)
        with Image.open(self.home / "styled.png") as styled:
            self.assertEqual(difference(styled.convert("RGB"), self.develop()), 0)

        editor.keys("ctrl+a", "ctrl+e")
        editor.choose("format", "PNG")
        editor.click("export.confirm")
        until((self.folder / "exported/c.png").exists)
        for raw in self.raw, *others:
            run("metol-cli", raw, self.home / "same.png", "--overwrite")
            exported = self.folder / "exported" / raw.with_suffix(".png").name
            self.assertEqual(exported.read_bytes(), (self.home / "same.png").read_bytes())

    def test_five_thousand_photos_and_a_cancelled_export(self):
        jpeg = io.BytesIO()
        Image.new("RGB", (600, 400), (200, 40, 40)).save(jpeg, "JPEG")
        (self.folder / "p0.jpg").write_bytes(jpeg.getvalue())
        for number in range(1, 4999):
            os.link(self.folder / "p0.jpg", self.folder / f"p{number}.jpg")
        editor = self.start()
        editor.widget("count", "1 of 5000")
        bar, strip = editor.widget("filmstrip.scroll").box, editor.widget("filmstrip").box
        editor.drag((bar.x + 20, bar.at()[1]), bar.at(0.5), bar.at(1.1))
        last = strip.x + strip.width - 56, strip.y + 40
        until(lambda: self.screen.colour(last)[0] > 190, "the last thumbnail")
        editor.click(last)
        editor.widget("title", "p4998.jpg")
        editor.keys("ctrl+a", "ctrl+e")
        editor.click("export.confirm")
        until((self.folder / "exported/p0.jpg").exists)
        editor.click("cancel")
        until(lambda: not editor.find("job"))
        exported = list((self.folder / "exported").iterdir())
        self.assertLess(len(exported), 5000)
        for path in exported:
            self.assertEqual(path.read_bytes()[-2:], b"\xff\xd9")

    def test_the_chooser_and_a_drop_open_photos(self):
        chosen, dropped = self.add_photos("b.dng", "c d.dng")
        editor = self.start()
        editor.keys("ctrl+o")
        # Not by typing a path: GTK's completion races with keys that come this fast.
        editor.widget("chooser", str(self.raw))
        editor.keys("Down")
        editor.widget("chooser", str(chosen))
        editor.keys("Return")
        editor.widget("title", "b.dng")
        editor.drop(dropped)
        editor.widget("title", "c d.dng")


if __name__ == "__main__":
    unittest.main()

"""From a card to a gallery: culling, versions, pasting and export presets."""

import os
import shutil
import subprocess
import unittest
from unittest import mock

from driver import Box, Editor, until
from editor_case import EditorCase, difference, run
from PIL import Image, ImageFilter

RED, GREEN, BLUE = (200, 30, 30), (30, 200, 30), (30, 30, 200)
PEAKING = 0x30, 0xFF, 0x50
LIGHTROOM = """<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:crs="http://ns.adobe.com/camera-raw-settings/1.0/"
 crs:Exposure2012="+0.65" crs:HasSettings="True"/></rdf:RDF></x:xmpmeta>"""


class ShootCase(EditorCase):
    screen_size = 1400, 900

    def browse(self, folder=None):
        """The trash is that of the home folder, if the photos lie on its volume."""
        self.screen.move(self.screen.whole.at(0.5, 0.9))
        own = {"HOME": str(self.home), "XDG_CACHE_HOME": str(self.home / "cache")}
        arguments = [] if folder is False else [folder or self.folder]
        editor = Editor(self.screen, self.home, "--device=cpu", *arguments, env=own)
        self.addCleanup(editor.kill)
        editor.widget("grid", "The photos")
        return editor

    def add_raws(self, *names):
        return [self.raw, *(shutil.copy(self.raw, self.folder / name) for name in names)]

    def add_jpeg(self, name, colour=RED, taken=None, camera=None):
        exif = Image.Exif()
        if camera:
            exif[271], exif[272] = camera.split()
        if taken:
            exif[34665] = {36867: f"{taken} 12:00:00"}
        Image.new("RGB", (600, 400), colour).save(self.folder / name, exif=exif)

    def cell(self, editor, index):
        """In the first row, of cells about 200 pixels wide."""
        grid = editor.widget("grid").box
        return grid.at((index + 0.5) / round(grid.width / 200))[0], grid.y + 100

    def shows(self, at, colour):
        def is_near():
            return all(abs(a - b) < 12 for a, b in zip(self.screen.colour(at), colour, strict=True))

        until(is_near, f"{colour} at {at}")

    def holds(self, name, text, wanted=True):
        path = self.folder / name
        until(lambda: (path.exists() and text in path.read_text()) == wanted, f"{text} in {name}")

    def has_files(self, *names):
        until(lambda: {path.name for path in self.folder.iterdir()} == set(names), str(names))

    def type_into(self, editor, field, text):
        editor.click(field)
        editor.keys("ctrl+a", "BackSpace")
        self.screen.type(text)
        editor.widget(field, text)


class Culling(ShootCase):
    def test_a_whole_job(self):
        _, b, c, _ = self.add_raws("b.dng", "c.dng", "d.dng")
        self.add_jpeg("d.jpg")
        editor = self.browse()
        editor.widget("count", "1 of 4")

        editor.keys("f", "4", "F3", "space", "3", "space", "1", "space", "r", "g", "ctrl+Delete")
        editor.click("Move to the trash")
        editor.widget("count", "3 of 3")
        trashed = {path.name for path in (self.home / "data/Trash/files").iterdir()}
        self.assertEqual(trashed, {"d.dng", "d.jpg", "d.dng.xmp"})

        editor.choose("filter", "3 stars or more")
        editor.keys("ctrl+a", "ctrl+t")
        editor.enter("places|France, <R&D>")
        editor.click("description.creator")
        editor.enter("A. Smith")
        editor.keys("Home", "Return")
        picture = editor.wait_for_view()
        editor.keys("c")
        editor.drag(picture.at(0.1, 0.1), picture.at(0.5, 0.5), picture.at(0.6, 0.9))
        editor.keys("Return")
        editor.open_module("exposure")
        self.type_value(editor, "exposure.exposure", 1.5)
        editor.keys("Escape", "ctrl+c", "g", "ctrl+a", "ctrl+v")
        self.saved("exposure", "exposure", 1.5, raw=b)
        self.assertFalse(self.module("crop", b)["enabled"])
        self.assertAlmostEqual(self.module("exposure", c)["params"]["exposure"], 0.7, 4)

        editor.keys("ctrl+e")
        self.type_into(editor, "pattern", "$(STARS)-$(FILE_NAME)")
        self.type_into(editor, "height", "100")
        editor.click("keep.location")
        editor.click("preset.save")
        editor.enter("web")
        editor.widget("preset", "web")
        editor.click("export.confirm")
        exported = self.folder / "exported"
        until((exported / "3-b.jpg").exists)
        self.assertEqual({path.name for path in exported.iterdir()}, {"4-a.jpg", "3-b.jpg"})
        with Image.open(exported / "3-b.jpg") as delivered:
            self.assertEqual(delivered.size, (150, 100))
        self.holds("a.dng.xmp", "places|France")
        for word, is_kept in (b"&lt;R&amp;D&gt;", True), (b"A. Smith", True), (b"France", False):
            self.assertEqual(word in (exported / "4-a.jpg").read_bytes(), is_kept, word)
        delivered = (exported / "3-b.jpg").read_bytes()
        shutil.rmtree(exported)
        with mock.patch.dict(os.environ, XDG_CONFIG_HOME=str(self.home / "config")):
            run("metol-cli", b, "--export-preset", "web")
        self.assertEqual((exported / "3-b.jpg").read_bytes(), delivered)
        self.assertEqual(editor.quit(), 0, editor.output())

    def test_labels_and_words_are_undone_for_the_whole_selection(self):
        self.add_raws("b.dng")
        editor = self.browse()
        editor.keys("ctrl+t")
        editor.enter("own")
        editor.keys("F2", "ctrl+a", "F1", "ctrl+t")
        editor.widget("description.keywords", "")
        editor.enter("shared")
        for name in "a.dng.xmp", "b.dng.xmp":
            self.holds(name, ">shared<")
            self.holds(name, "<rdf:li>0</rdf:li>")
        editor.keys("ctrl+z", "ctrl+z")
        for name in "a.dng.xmp", "b.dng.xmp":
            self.holds(name, "<rdf:li>0</rdf:li>", False)
            self.holds(name, ">shared<", False)
        self.holds("a.dng.xmp", ">own<")
        self.holds("a.dng.xmp", "<rdf:li>1</rdf:li>")

    def test_the_trash_gives_back_what_it_took(self):
        self.add_raws("b.dng", "c.dng")
        self.add_jpeg("a.jpg")
        self.write_sidecar("--enable", "vignette")
        before = {path.name: path.read_bytes() for path in self.folder.iterdir()}
        editor = self.browse()
        editor.keys("shift+Right", "Delete")
        editor.click("Move to the trash")
        self.has_files("c.dng")
        editor.keys("ctrl+z")
        editor.widget("count", "3 of 3")
        self.assertEqual({path.name: path.read_bytes() for path in self.folder.iterdir()}, before)
        self.assertEqual(list((self.home / "data/Trash/info").iterdir()), [])

        editor.keys("ctrl+y")
        self.has_files("c.dng")
        self.raw.write_text("another photo")
        editor.keys("ctrl+z")
        self.assertIn("another a.dng", editor.widget("banner.failure").text)
        self.has_files("a.dng", "b.dng", "c.dng")
        self.assertEqual(self.raw.read_text(), "another photo")

    @unittest.skipUnless(shutil.which("exiftool"), "no ExifTool")
    def test_sorting_and_filters(self):
        self.raw.unlink()
        self.add_jpeg("x1.jpg", RED, "2024:07:04", "Maker One")
        self.add_jpeg("x2.jpg", GREEN, "2023:01:31", "Maker Two")
        self.add_jpeg("x10.jpg", BLUE, "2024:02:29", "Maker Two")
        tags = "-XMP:Rating=4", "-XMP:Title=Harbour", "-LensModel=Wide"
        command = ["exiftool", "-q", "-overwrite_original", *tags, self.folder / "x10.jpg"]
        subprocess.run(command, check=True)
        editor = self.browse()

        def lists(*colours):
            until(lambda: editor.widget("count").text.endswith(f"of {len(colours)}"))
            for index, colour in enumerate(colours):
                self.shows(self.cell(editor, index), colour)

        lists(RED, GREEN, BLUE)
        editor.keys("F4")
        editor.choose("sort", "sorted by stars")
        lists(BLUE, RED, GREEN)
        editor.choose("sort", "sorted by time")
        lists(GREEN, BLUE, RED)
        editor.click("reverse")
        for narrow, colours in [
            (lambda: editor.choose("filter", "unrated"), (RED, GREEN)),
            (lambda: editor.click("filter.blue"), (RED,)),
            (lambda: editor.choose("filter.camera", "Maker Two"), (BLUE, GREEN)),
            (lambda: editor.choose("filter.lens", "Wide"), (BLUE,)),
            (lambda: self.type_into(editor, "filter.from", "2024"), (RED, BLUE)),
            (lambda: self.type_into(editor, "filter.until", "2024-02"), (BLUE, GREEN)),
            (lambda: self.type_into(editor, "filter.text", "two harb"), (BLUE,)),
        ]:
            narrow()
            lists(*colours)
            editor.click("filter.clear")
            lists(RED, BLUE, GREEN)
        editor.choose("filter.edits", "edited")
        editor.widget("count", "0 shown")

    def test_compared_photos_zoom_together_and_peaking_finds_the_sharp_one(self):
        sharp = self.develop()
        self.raw.unlink()
        sharp = sharp.resize((3 * sharp.width, 3 * sharp.height), Image.NEAREST)
        sharp.save(self.folder / "a.png")
        sharp.save(self.folder / "b.png")
        sharp.filter(ImageFilter.GaussianBlur(8)).save(self.folder / "c.png")
        editor = self.browse()
        editor.keys("x")
        stage = editor.widget("compare", "The photos").box

        def panes():
            editor.widget("compare", "The photos")
            width = stage.width // 2
            boxes = [Box(stage.x + at + 4, stage.y + 4, width - 8, 500) for at in (0, width)]
            return [self.screen.picture(box) for box in boxes]

        fitted, _ = panes()
        editor.click(stage.at(0.2), times=2)
        editor.drag(stage.at(0.2), stage.at(0.25), stage.at(0.3, 0.55))
        editor.widget("zoom", "100 %")
        left, right = panes()
        self.assertEqual(difference(left, right), 0)
        self.assertGreater(difference(left, fitted), 50)

        editor.keys("Down", "space", "ctrl+shift+f")
        editor.widget("count", "3 of 3")
        marks = [list(pane.getdata()).count(PEAKING) for pane in panes()]
        self.assertGreater(marks[0], 500)
        self.assertEqual(marks[1], 0)


class Archive(ShootCase):
    def test_the_folder_is_watched_and_has_subfolders(self):
        editor = self.browse()
        self.add_jpeg("b.jpg", GREEN)
        self.shows(self.cell(editor, 1), GREEN)
        self.add_jpeg("b.jpg", BLUE)
        self.shows(self.cell(editor, 1), BLUE)
        self.raw.unlink()
        editor.widget("count", "1 of 1")
        (self.folder / "day 2").mkdir()
        self.add_jpeg("day 2/c.jpg")
        editor.click("subfolders")
        self.shows(self.cell(editor, 1), RED)
        self.add_jpeg("day 2/d.jpg")
        editor.widget("count", "1 of 3")

        def open_last_row():
            tree = editor.widget("tree").box
            rows = sum(path.is_dir() for path in self.home.iterdir()) + 2
            editor.click((tree.x + 120, tree.y + rows * 25 - 12))
            return editor.find("title", "day 2")

        until(open_last_row)
        editor.widget("count", "1 of 2")

    def test_thumbnails_show_the_edit_and_the_place_is_remembered(self):
        self.add_raws("b.dng")
        editor = self.browse()
        editor.keys("Right", "Return")
        editor.wait_for_view()
        editor.click("exposure:0")
        self.type_value(editor, "exposure.exposure", -9)
        editor.keys("Escape", "g")
        places = [self.cell(editor, index) for index in (0, 1)]
        self.shows(places[1], (0, 0, 0))
        editor.widget("grid", "The photos")
        self.assertGreater(max(self.screen.colour(places[0])), 20)
        self.screen.root.query_pointer().child.configure(height=700)
        self.screen.move(places[0])
        until(lambda: editor.widget("window").box.height == 700)
        self.assertEqual(editor.quit(), 0, editor.output())

        cache = self.home / "cache/metol/thumbnails"
        for path in cache.glob("*/*.jpg"):
            Image.new("RGB", (512, 341), GREEN).save(path)
        editor = self.browse(False)
        editor.widget("count", "2 of 2")
        self.assertEqual(editor.widget("window").box.height, 700)
        self.shows(places[1], GREEN)
        editor.kill()
        shutil.rmtree(cache)
        self.browse()
        self.shows(places[1], (0, 0, 0))

    def test_the_cache_stays_within_its_room(self):
        crowded = [self.home / f"cache/metol/thumbnails/{n:02x}/old.jpg" for n in range(256)]
        for path in crowded:
            path.parent.mkdir(parents=True)
            path.touch()
            os.truncate(path, 4 << 20)
        self.browse()
        self.assertEqual(sum(path.exists() for path in crowded), 255)

    def test_versions_are_made_named_exported_and_removed(self):
        self.write_sidecar("--set", "exposure.exposure=-1")
        shutil.copy(self.sidecar, self.folder / "a_01.dng.xmp")
        editor = self.browse()
        editor.widget("count", "1 of 2")
        editor.keys("ctrl+d")
        editor.widget("count", "3 of 3")
        editor.click("name-version")
        editor.enter("bright")
        editor.widget("version-2", "bright")
        editor.keys("d")
        editor.wait_for_view()
        editor.click("exposure:0")
        self.type_value(editor, "exposure.exposure", 2)
        editor.keys("Escape", "ctrl+a", "ctrl+e")
        editor.choose("format", "PNG")
        editor.click("export.confirm")
        until((self.folder / "exported/a_02.png").exists)
        for name, ev in ("a", -1), ("a_01", -1), ("a_02", 2):
            with Image.open(self.folder / f"exported/{name}.png") as exported:
                wanted = self.develop("--set", f"exposure.exposure={ev}")
                self.assertLessEqual(difference(exported.convert("RGB"), wanted), 1, name)

        bright = (self.folder / "a_02.dng.xmp").read_bytes()
        editor.click("remove-version")
        self.has_files("a.dng", "a.dng.xmp", "a_01.dng.xmp", "exported")
        editor.widget("title", "a.dng · version 1")
        editor.keys("ctrl+z")
        editor.widget("version-2", "bright")
        self.assertEqual((self.folder / "a_02.dng.xmp").read_bytes(), bright)

    def test_chosen_modules_are_added_or_replace(self):
        _, b = self.add_raws("b.dng")
        self.write_sidecar("--enable", "vignette", "--enable", "grain", "--set", "crop.cx=0.5")
        run("metol-cli", b, "--enable", "sharpen", "--write-sidecar", f"{b}.xmp")

        def has(*wanted):
            modules = "vignette", "grain", "crop", "sharpen"
            until(lambda: [m for m in modules if self.module(m, b)["enabled"]] == list(wanted))

        editor = self.browse()
        editor.keys("ctrl+c", "Right", "ctrl+shift+v")
        editor.click("choose.grain:0")
        editor.click("choose.confirm")
        has("vignette", "sharpen")
        editor.keys("ctrl+shift+v")
        editor.click("choose.vignette:0")
        editor.click("choose.crop:0")
        editor.choose("mode", "replace the edit")
        editor.click("choose.confirm")
        has("grain", "crop")
        editor.keys("ctrl+z", "ctrl+z")
        has("sharpen")

    def test_lightrooms_settings_are_told_of(self):
        (self.folder / "a.xmp").write_text(LIGHTROOM)
        editor = self.browse()
        self.assertIn("exposure", editor.widget("information.Lightroom").text)
        editor.keys("d")
        self.assertIn("exposure", editor.widget("banner.lightroom").text)

    def test_the_export_has_a_switch_for_hdr(self):
        editor = self.browse()
        editor.keys("ctrl+e")
        editor.click("hdr")
        editor.choose("format", "PNG")
        editor.widget("bpp", "16 bits")
        editor.click("export.confirm")
        exported = self.folder / "exported/a.png"
        until(exported.exists)
        self.assertIn(b"cICP\x09\x10", exported.read_bytes())

    def test_the_first_releases_export_settings_still_hold(self):
        settings = self.home / "config/metol/editor.ini"
        settings.parent.mkdir(parents=True)
        settings.write_text("[export]\nfolder=out\nformat=png\nbits=16\nwidth=99\nheight=0\n")
        editor = self.browse()
        editor.keys("ctrl+e")
        editor.widget("bpp", "16 bits")
        self.screen.move(editor.place("folder"))
        editor.keys("Return")
        until((self.folder / "out/a.png").exists)
        with Image.open(self.folder / "out/a.png") as exported:
            self.assertEqual(exported.size, (99, 66))


if __name__ == "__main__":
    unittest.main()

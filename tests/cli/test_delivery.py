"""From a culled shoot to a gallery: selection, versions, sizes, presets and exporting again."""

import os
import subprocess
import unittest

import numpy as np
from PIL import Image, JpegImagePlugin
from support import describing
from test_batch import Batch


class Shoot(Batch):
    def note(self, sidecar, stars=0, *labels):
        items = "".join(f"<rdf:li>{label}</rdf:li>" for label in labels)
        attributes = f'xmp:Rating="{stars}" xmlns:darktable="http://darktable.sf.net/"'
        elements = f"<darktable:colorlabels><rdf:Seq>{items}</rdf:Seq></darktable:colorlabels>"
        (self.folder / sidecar).write_text(describing(elements, attributes))

    def brighten(self, photo, sidecar, stops):
        self.succeeds(photo, "--set", f"exposure.exposure={stops}", "--write-sidecar", sidecar)

    def written(self, *arguments, **options):
        lines = self.lines(*arguments, **options)
        self.assertNotIn("failed", str(lines))
        return [line["output"] for line in lines if line["status"] == "written"]

    def read(self, name):
        return (self.folder / name).read_bytes()

    def pixels(self, name):
        with Image.open(self.folder / name) as picture:
            return np.array(picture).astype(int)


class Selection(Shoot):
    def test_stars_labels_rejects_and_pairs(self):
        self.add(*(f"in/{name}.dng" for name in "abcde"))
        self.succeeds(self.raw, "in/a.JPG")
        self.note("in/b.dng.xmp", 3, 0, 2)
        self.note("in/c.dng.xmp", -1, 3)
        self.note("in/d.dng.xmp", 1)
        for name in ["in/d.dng", "in/e.dng"]:  # as a camera stores its stars
            command = ["exiftool", "-q", "-overwrite_original", "-XMP:Rating=5", name]
            subprocess.run(command, cwd=self.folder, check=True)
        for options, expected in [
            ("", "a.JPG a b c d e"),
            ("--prefer-raw --skip-rejected", "a b d e"),
            ("--stars 3", "b e"),
            ("--stars 0-1", "a.JPG a d"),
            ("--label green,blue", "b c"),
            ("--label none --stars 1", "d e"),
        ]:
            with self.subTest(options):
                lines = self.lines("in", "out/", "--overwrite", "--width", 8, *options.split())
                names = [line["input"][3:].removesuffix(".dng") for line in lines]
                self.assertEqual(names, expected.split())
        names = self.written("in", "$(SEQUENCE1) $(STARS) $(LABELS)", "--stars", 2)
        self.assertEqual(names, ["1 3 red,green.jpg", "2 5 .jpg"])
        self.assertIn("no photo is selected", self.succeeds("in", "o/", "--label", "purple").stderr)
        for option, value in [("--stars", "6"), ("--stars", "3-2"), ("--label", "pink")]:
            self.fails(2, option, "in", "out/", option, value)

    def test_a_cameras_jpeg_is_culled_with_its_raw(self):
        self.add("in/a.dng", "in/b.dng")
        for name, stars in [("a", -1), ("b", 4)]:
            self.succeeds(self.raw, f"in/{name}.JPG", "--width", 8)
            self.note(f"in/{name}.dng.xmp", stars)
        for option in [["--skip-rejected"], ["--stars", 3]]:
            lines = self.lines("in", "out", "--overwrite", "--width", 8, *option)
            self.assertEqual([line["input"] for line in lines], ["in/b.JPG", "in/b.dng"])
        self.fails(1, "c.dng", "in/a.dng", "in/c.dng", "out", "--stars", 3)

    def test_a_damaged_sidecar_is_not_taken_for_an_unrated_one(self):
        self.add("in/a.dng")
        (self.folder / "in/a.dng.xmp").write_text("<")
        self.fails(1, "a.dng.xmp", "in", "out/", "--stars", 3)


class Versions(Shoot):
    def setUp(self):
        super().setUp()
        self.add("in/a.dng", "in/b.dng")
        for stops, name in enumerate(["a", "a_02"]):
            self.brighten("in/a.dng", f"in/{name}.dng.xmp", stops)

    def test_a_batch_has_each_with_its_own_edit(self):
        self.assertEqual(self.written("in", "o/"), ["o/a.jpg", "o/a_02.jpg", "o/b.jpg"])
        self.assertEqual(self.written("in/a.dng", "first.jpg"), ["first.jpg"])
        self.assertEqual(self.written("in/a.dng", "in/a_02.dng.xmp", "$(VERSION)"), ["2.jpg"])
        self.succeeds("in/a.dng", "chosen.jpg", "--versions", 2)
        self.assertTrue(self.read("o/a.jpg") == self.read("first.jpg") != self.read("2.jpg"))
        self.assertTrue(self.read("o/a_02.jpg") == self.read("2.jpg") == self.read("chosen.jpg"))
        names = self.written("in", "$(FILE_NAME)v$(VERSION.IF_MULTI)")
        self.assertEqual(names, ["av0.jpg", "av2.jpg", "bv.jpg"])
        self.assertEqual(self.written("in", "p/", "--versions", "first"), ["p/a.jpg", "p/b.jpg"])
        self.fails(1, "version", "in/a.dng", "c.jpg", "--versions", 1)

    def test_only_changed_ones_are_exported_again(self):
        run = ["in", "o/", "--update", "--size", 16, "--size", 8]
        self.assertEqual(len(self.written(*run)), 6)
        self.assertEqual(self.written(*run), [])
        before = self.read("o/a_02-8.jpg")
        self.brighten("in/a.dng", "in/a_02.dng.xmp", 3)
        os.utime(self.folder / "in/a_02.dng.xmp", (0, 0))  # as from a backup
        self.assertEqual(self.written(*run), ["o/a_02-16.jpg", "o/a_02-8.jpg"])
        self.assertNotEqual(self.read("o/a_02-8.jpg"), before)
        os.utime(self.folder / "o/a-8.jpg", (0, 0))
        self.assertEqual(self.written(*run), ["o/a-8.jpg"])
        self.assertEqual(len(self.files("o")), 6)

    def test_an_update_replaces_no_strangers_file(self):
        (self.folder / "o").mkdir()
        Image.new("RGB", (8, 8)).save(self.folder / "o/a.jpg")
        os.utime(self.folder / "o/a.jpg", (0, 0))
        self.assertIn("o/a_01.jpg", self.written("in", "o/", "--update"))
        self.assertEqual(self.pixels("o/a.jpg").shape, (8, 8, 3))


class Sizes(Shoot):
    def test_several_come_from_one_reading(self):
        with self.raw.open("rb") as once:
            names = self.written("-", "a.png", "--size", 99, "--size", "0x33", stdin=once)
        self.assertEqual(names, ["a-99.png", "a-0x33.png"])
        self.succeeds(self.raw, "one.png", "--height", 33)
        self.assertTrue((self.pixels("one.png") == self.pixels("a-0x33.png")).all())
        names = self.written(self.raw, "$(WIDTH.EXPORT)x$(HEIGHT.EXPORT)", "--size=99", "--size=30")
        self.assertEqual(names, ["99x66.jpg", "30x20.jpg"])
        self.fails(2, "--size", self.raw, "a.jpg", "--size", "big")
        self.fails(2, "one size", self.raw, "-", "--size=9", "--size=8")

    def test_paper_is_turned_to_the_picture(self):
        self.succeeds(self.raw, "a.jpg", "--size", "2x3in", "--resolution", 100, "--chroma", 420)
        with Image.open(self.folder / "a.jpg") as picture:
            self.assertEqual((picture.size, picture.info["dpi"]), ((300, 200), (100, 100)))
            self.assertEqual(JpegImagePlugin.get_sampling(picture), 2)

    def test_sharpening_and_a_watermark_belong_to_one_export(self):
        edges = []
        for amount in ["none", "low", "high"]:
            self.succeeds(self.raw, f"{amount}.png", "--size", 99, "--sharpen", amount)
            edges.append(np.abs(np.diff(self.pixels(f"{amount}.png"), axis=1)).sum())
        self.assertTrue(edges[0] < edges[1] < edges[2], edges)
        self.succeeds(self.raw, "marked.png", "--size", 99, "--watermark", "© $(FILE_NAME)")
        rows, columns, _ = np.nonzero(self.pixels("marked.png") - self.pixels("none.png"))
        self.assertTrue(rows.min() > 50 and columns.min() > 50)
        self.assertEqual(self.develop("--sidecar", "high.png"), self.develop())


class Presets(Shoot):
    def cli(self, *arguments, **options):
        return super().cli(*arguments, env={"XDG_CONFIG_HOME": str(self.folder)}, **options)

    def test_each_has_its_own_place_and_options_come_first(self):
        self.add("in/a.dng")
        (self.folder / "metol").mkdir()
        (self.folder / "metol/exports.ini").write_text(
            "[web]\nfolder=web\nsize=60\nquality=70\nprofile=adobergb\nomit=all\n"
            "[print]\nfolder=$(FILE_FOLDER)/big\npattern=p-$(FILE_NAME)\nformat=tif\nbpp=8\n"
        )
        names = self.written("in", "--export-preset", "web", "--export-preset", "print")
        self.assertEqual(names, [f"{self.folder}/in/{n}" for n in ["web/a.jpg", "big/p-a.tif"]])
        same = ["--size", 60, "--quality", 70, "--icc-type", "adobergb", "--omit", "all"]
        self.succeeds("in/a.dng", "same.jpg", *same)
        self.assertTrue(self.read("same.jpg") == self.read("in/web/a.jpg"))
        names = self.written("in", "o/", "--export-preset", "print", "--width", 30)
        self.assertEqual((names, self.pixels(names[0]).shape), (["o/p-a.tif"], (20, 30, 3)))
        self.fails(2, "no export preset", "in", "--export-preset", "other")


if __name__ == "__main__":
    unittest.main()

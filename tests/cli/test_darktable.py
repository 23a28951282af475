"""Under the name darktable-cli. The expected names and defaults are those of darktable 5.4."""

import contextlib
import shutil
import sqlite3
import subprocess
import unittest
from struct import pack

from PIL import Image
from support import BIN, CORPUS, ProgramTest, has_format, run

FORMAT = "plugins/imageio/format/"
BITS_PER_SAMPLE, COMPRESSION, DEFLATE = 258, 259, 8


class StandIn(ProgramTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.link = cls.shared / "darktable-cli"
        cls.link.symlink_to(BIN / "metol-cli")

    def setUp(self):
        super().setUp()
        self.config = self.folder / "darktable"
        self.config.mkdir()

    def cli(self, *arguments, **options):
        return run(self.link, *arguments, cwd=self.folder, env=self.environment(), **options)

    def environment(self):
        return {"XDG_CONFIG_HOME": str(self.folder)}

    def own(self, name, *arguments):
        run("metol-cli", self.raw, name, *arguments, cwd=self.folder, env=self.environment())
        return self.read(name)

    def read(self, name):
        return (self.folder / name).read_bytes()

    def test_as_photoprism_calls_it(self):
        options = "--apply-custom-presets false --width 99 --height 99 --hq true --upscale false"
        core = "--core --library :memory: --configdir config --cachedir cache -d params"
        said = self.succeeds(self.raw, "new/a.dng.jpg", *options.split(), *core.split()).stdout
        self.assertEqual(said, "[export_job] exported to `new/a.dng.jpg'\n")
        self.assertTrue(self.read("new/a.dng.jpg") == self.own("own.jpg", "--width", 99))
        self.assertRegex(self.succeeds("--version").stdout, r"^darktable 5\.4")

    def test_the_names_of_outputs(self):
        shutil.copy(self.raw, self.folder / "b.dng")
        for sidecar in ["b.dng.xmp", "b_01.dng.xmp"]:
            self.succeeds("b.dng", "--write-sidecar", sidecar)
        both = ["--import", self.raw, "--import", "b.dng"]
        for arguments, expected in [
            ([self.raw, "1/a.jpeg"], ["a.jpg"]),
            ([self.raw, "2/a", "--out-ext", ".tiff"], ["a.tif"]),
            ([self.raw, "3/a.jpg", "--out-ext", "png"], ["a.jpg.png"]),
            ([".", "6/"], ["b.jpg"]),
            ([*both, "4/a.jpg"], ["a_0001.jpg", "a_0002.jpg"]),
            ([*both, "5/$(FILE_NAME).png"], ["b.png", "sample.png"]),
        ]:
            with self.subTest(arguments):
                self.succeeds(*arguments)
                folder = next(a for a in arguments if str(a)[0].isdigit())[0]
                self.assertEqual(sorted(p.name for p in (self.folder / folder).iterdir()), expected)

    @unittest.skipUnless((CORPUS / "raws").is_dir(), "there is no corpus")
    def test_the_cameras_variables(self):
        names = "MAKER MODEL LENS EXIF_ISO EXIF.EXPOSURE EXIF.EXPOSURE.BIAS EXIF.APERTURE"
        names += " EXIF.FOCAL.LENGTH EXIF.DATE EXIF.MONTH.LONG EXIF.HOUR.AMPM"
        pattern = "|".join(f"$({name})" for name in names.split())
        raw = CORPUS / "raws/nikon-d2h-colorchecker-sun.nef"
        self.succeeds(raw, f"{pattern}.jpg", "--width", 32, "--draft")
        expected = "Nikon|D2H|Manual Lens No CPU|200|1_500|+0.00|8.0|28.0|2005:09:24 13:23:28"
        self.assertTrue((self.folder / f"{expected}|September|01 PM.jpg").exists())

    def test_a_tiff_has_darktables_defaults(self):
        self.assertIn("ignores --bpp", self.succeeds(self.raw, "a.tif", "--bpp", 16).stderr)
        with Image.open(self.folder / "a.tif") as tiff:
            self.assertEqual(tiff.tag_v2[BITS_PER_SAMPLE], (8, 8, 8))
            self.assertEqual(tiff.tag_v2[COMPRESSION], DEFLATE)

    def test_keys_do_what_options_do(self):
        for name, key, options in [
            ("a.jpg", f"{FORMAT}jpeg/quality=40", ["--quality", 40]),
            ("a.png", f"{FORMAT}png/bpp=16", ["--bpp", 16]),
            ("a.tif", f"{FORMAT}tiff/bpp=32", ["--bpp", 32, "--compress"]),
            ("a.webp", f"{FORMAT}webp/comp_type=1", ["--quality", 100]),
            ("b.jpg", "plugins/lighttable/export/metadata_flags=f", ["--omit", "edit"]),
            ("d.jpg", f"{FORMAT}jpeg/subsample=4", ["--chroma", 420]),
            ("e.jpg", "metadata/resolution=72", ["--resolution", 72]),
            ("a.avif", f"{FORMAT}avif/color_mode=1", ["--grey", "--quality", 90]),
            ("c.jpg", "write_sidecar_files=never", []),
            (
                "a.pfm",
                "plugins/darkroom/workflow=scene-referred (filmic)",
                ["--disable", "sigmoid", "--enable", "filmicrgb"],
            ),
        ]:
            if has_format(name[1:]):
                with self.subTest(key):
                    self.succeeds(self.raw, name, "--core", "--conf", key)
                    self.assertTrue(self.read(name) == self.own(f"own-{name}", *options))
                    if not name.endswith((".tif", ".avif")):
                        self.assertTrue(self.read(name) == self.own(f"key-{name}", "--conf", key))

    def test_a_tiff_is_grey_only_if_its_picture_is(self):
        short = ["--conf", f"{FORMAT}tiff/shortfile=TRUE"]
        for name, options, mode in [("a.tif", [], "RGB"), ("b.tif", ["--enable=monochrome"], "L")]:
            self.succeeds(self.raw, name, *short, *options)
            with Image.open(self.folder / name) as tiff:
                self.assertEqual(tiff.mode, mode)
        halves = [f"--conf={FORMAT}tiff/{key}" for key in ["bpp=16", "pixelformat=TRUE"]]
        self.succeeds(self.raw, "c.tif", *halves)
        self.assertTrue(self.read("c.tif") == self.own("d.tif", "--half", "--compress"))

    def test_darktablerc_rules_only_this_name(self):
        usual, poor = self.own("usual.jpg"), self.own("poor.jpg", "--quality", 40)
        lines = f"{FORMAT}jpeg/quality=40\nplugins/imageio/storage/disk/overwrite=1\n"
        (self.config / "darktablerc").write_text(lines)
        self.succeeds(self.raw, "usual.jpg")
        self.assertTrue(self.read("usual.jpg") == poor)
        self.assertTrue(self.own("again.jpg") == usual)
        self.succeeds(self.raw, "other.jpg", "--core", "--configdir", "other")
        self.assertTrue(self.read("other.jpg") == usual)

    def test_upscaling_needs_both_sides(self):
        for name, box, width in [("a.png", [], 198), ("b.png", ["--height", 300], 300)]:
            self.succeeds(self.raw, name, "--upscale", "true", "--width", 300, *box)
            with Image.open(self.folder / name) as picture:
                self.assertEqual(picture.width, width)

    def test_profiles_go_by_darktables_names(self):
        self.succeeds(self.raw, "a.pfm", "--icc-type", "ADOBERGB", "--icc-intent", "SATURATION")
        self.assertTrue(self.read("a.pfm") == self.own("b.pfm", "--icc-type", "adobergb"))

    def test_what_would_change_the_picture_is_an_error(self):
        for words, name, *options in [
            ("legacy", "a.jpg", "--conf", "plugins/darkroom/workflow=display-referred (legacy)"),
        ]:
            with self.subTest(options):
                self.fails(1, words, self.raw, name, *options)
        self.fails(2, "--luacmd", self.raw, "a.jpg", "--core", "--luacmd", "print(1)")

    def store(self, table, **row):
        names = ", ".join(row)
        with contextlib.closing(sqlite3.connect(self.config / "data.db")) as database, database:
            database.execute(f"CREATE TABLE IF NOT EXISTS {table} ({names})")
            database.execute(
                f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", (*row.values(),)
            )

    def test_automatic_presets_that_suit_the_photo_apply(self):
        limits = {
            f"{s}_{end}": value
            for s in ["iso", "exposure", "aperture", "focal_length"]
            for end, value in [("min", 0), ("max", 1e9)]
        }
        usual = {
            "name": "mine",
            "operation": "vibrance",
            "op_version": 2,
            "op_params": pack("f", 90),
            "enabled": 1,
            "autoapply": 1,
            "writeprotect": 0,
            "maker": "%",
            "model": "%",
            "lens": "%",
            **limits,
        }
        for change in [{"writeprotect": 1}, {"autoapply": 0}, {"maker": "Other"}, {"iso_min": 1e6}]:
            self.store("presets", **{**usual, **change})
        plain = self.develop()
        vivid = self.develop("--set", "vibrance.amount=90")
        self.succeeds(self.raw, "--write-sidecar", "edit.xmp")
        self.store("presets", **usual)
        with contextlib.closing(sqlite3.connect(self.config / "data.db")) as darktables:
            darktables.execute("BEGIN EXCLUSIVE")
            self.assertTrue(self.develop() == vivid != plain)
        self.assertTrue(self.own("own.pfm") == vivid)
        self.assertTrue(self.develop("--apply-custom-presets", "false") == plain)
        self.assertTrue(self.develop("--sidecar", "edit.xmp") == plain)

    def test_a_style_comes_from_the_database(self):
        self.store("styles", id=7, name="looks|vivid")
        self.store(
            "style_items",
            styleid=7,
            num=0,
            operation="vibrance",
            module=2,
            op_params=pack("f", 90),
            enabled=1,
        )
        self.assertTrue(
            self.develop("--style", "looks|vivid") == self.develop("--set", "vibrance.amount=90")
        )

    def test_many_run_at_once(self):
        command = [self.link, self.raw, "a.jpg", "--core", "--configdir", self.config]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        processes = [subprocess.Popen(command, cwd=self.folder, **quiet) for _ in range(6)]
        self.assertEqual([process.wait() for process in processes], [0] * 6)
        self.assertEqual(len(list(self.folder.glob("a*.jpg"))), 6)


if __name__ == "__main__":
    unittest.main()

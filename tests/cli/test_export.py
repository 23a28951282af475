"""metol-cli: formats, sizes, profiles, and what it says when it cannot go on."""

import json
import resource
import shutil
import struct
import unittest
import zlib

from support import CORPUS, ProgramTest, read_pfm, run


def png_chunks(data):
    chunks, at = {}, 8
    while at < len(data):
        size, name = struct.unpack_from(">I4s", data, at)
        chunks[name] = data[at + 8 : at + 8 + size]
        at += 12 + size
    return chunks


class Formats(ProgramTest):
    def difference(self, a, b):
        return json.loads(run("metol-deltae", "--json", a, b, cwd=self.folder).stdout)

    def test_every_format_holds_the_same_picture(self):
        self.succeeds(self.raw, "reference.pfm")
        for name, options, limit in [
            ("b.JPEG", ["--quality", 100], 0.8),
            ("c.png", [], 0.3),
            ("d.png", ["--bpp", 16], 0.01),
            ("e.tif", [], 0.01),
            ("f.tiff", ["--bpp", 8], 0.3),
            ("g.tif", ["--bpp", 32], 0),
        ]:
            with self.subTest(name):
                self.succeeds(self.raw, name, *options)
                self.assertLessEqual(self.difference("reference.pfm", name)["avg"], limit)

    def test_jpeg_keeps_all_its_chroma(self):
        self.succeeds(self.raw, "a.jpg")
        data = (self.folder / "a.jpg").read_bytes()
        frame = data.index(b"\xff\xc0\x00\x11")
        self.assertEqual(data[frame + 11 : frame + 19 : 3], b"\x11\x11\x11")

    def test_an_embedded_profile_serves_as_a_profile_file(self):
        seen = set()
        for name in ["srgb", "adobergb", "lin_rec2020", "display_p3", "prophoto_rgb"]:
            with self.subTest(name):
                self.succeeds(self.raw, f"{name}.png", "--icc-type", name)
                chunk = png_chunks((self.folder / f"{name}.png").read_bytes())[b"iCCP"]
                profile = zlib.decompress(chunk[chunk.index(0) + 2 :])
                seen.add(profile)
                (self.folder / "own.icc").write_bytes(profile)
                self.succeeds(self.raw, "own.png", "--icc-file", "own.icc", "--overwrite")
                self.assertLess(self.difference(f"{name}.png", "own.png")["avg"], 0.05)
        self.assertEqual(len(seen), 5)

    def test_the_picture_is_fitted_into_the_box(self):
        for options, size in [
            ([], (198, 132)),
            (["--width", 99], (99, 66)),
            (["--width", 99, "--hq", "false"], (99, 66)),
            (["--width", 99, "--height", 44], (66, 44)),
            (["--width", 396], (198, 132)),
            (["--width", 396, "--upscale", "true"], (396, 264)),
            (["--height", 1], (1, 1)),
            (["--width", 57], (57, int(57 / 198 * 132))),
        ]:
            with self.subTest(options):
                self.develop(*options)
                self.assertEqual(read_pfm(self.folder / "developed.pfm")[:2], size)


class Files(ProgramTest):
    def test_an_existing_file_is_kept(self):
        (self.folder / "a.jpg").write_text("mine")
        self.assertIn("a_01.jpg", self.succeeds(self.raw, "a.jpg").stderr)
        self.succeeds(self.raw, "a.jpg")
        self.assertEqual((self.folder / "a.jpg").read_text(), "mine")
        self.succeeds(self.raw, "a.jpg", "--overwrite")
        names = sorted(path.name for path in self.folder.iterdir())
        self.assertEqual(names, ["a.jpg", "a_01.jpg", "a_02.jpg"])
        self.assertEqual(len({(self.folder / name).read_bytes() for name in names}), 1)

    def test_a_full_disk_leaves_the_old_file(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))

        for name in ["a.jpg", "a.png", "a.tif", "a.pfm"]:
            with self.subTest(name):
                (self.folder / name).write_text("mine")
                self.fails(1, name, self.raw, name, "--overwrite", preexec_fn=limit)
                self.assertEqual((self.folder / name).read_text(), "mine")

    def test_the_sidecar_beside_the_raw_is_found(self):
        raw = shutil.copy(self.raw, self.folder / "été 100% <b>.dng")
        brighter = self.develop("--set", "exposure.exposure=2", "--write-sidecar", f"{raw}.xmp")
        self.assertEqual(self.develop(source=raw), brighter)
        self.assertNotEqual(self.develop(), brighter)

    def test_bad_input_is_named(self):
        data = self.raw.read_bytes()
        (self.folder / "cut.dng").write_bytes(data[: len(data) // 2])
        (self.folder / "text.nef").write_text("This is no photograph.\n" * 500)
        (self.folder / "empty.cr2").touch()
        for name in ["cut.dng", "text.nef", "empty.cr2", "absent.arw"]:
            with self.subTest(name):
                self.fails(1, name, name, "a.jpg")
        self.fails(1, "text.nef", self.raw, "text.nef", "a.jpg")
        self.fails(1, "nowhere", self.raw, "nowhere/a.jpg")

    @unittest.skipUnless((CORPUS / "raws").is_dir(), "there is no corpus")
    def test_real_raws_open_whole_and_are_refused_cut(self):
        for raw in sorted((CORPUS / "raws").glob("*-*.*")):
            with self.subTest(raw.name):
                unknown = ["--allow-missing"] * raw.name.startswith("kodak")  # it has no matrix
                self.succeeds(raw, "a.jpg", "--width", 64, "--hq", "false", "--overwrite", *unknown)
                data = raw.read_bytes()
                (self.folder / raw.name).write_bytes(data[: len(data) // 2])
                self.fails(1, raw.name, raw.name, "b.jpg")


class Usage(ProgramTest):
    def test_wrong_usage_has_status_2(self):
        for words, options in [
            ("--colour", ["--colour"]),
            ("blur", ["--set", "blur.radius=1"]),
            ("gain", ["--set", "exposure.gain=1"]),
            ("18", ["--set", "exposure.exposure=40"]),
            ("1,5", ["--set", "exposure.exposure=1,5"]),
            ("nan", ["--set", "exposure.exposure=nan"]),
            ("rcd", ["--set", "demosaic.demosaicing_method=best"]),
            ("MODULE.FIELD=VALUE", ["--set", "exposure"]),
            ("--quality", ["--quality", 0]),
            ("--width", ["--width", "wide"]),
            ("16", ["--bpp", 16]),
            ("abacus", ["--device", "abacus"]),
        ]:
            with self.subTest(options):
                self.fails(2, words, self.raw, "a.jpg", *options)
        self.fails(2, "a.bmp", self.raw, "a.bmp")
        self.fails(2, "OUTPUT", self.raw)

    def test_what_metol_lacks_is_an_error_or_a_warning(self):
        self.succeeds(self.raw, "a.jpg", "--write-sidecar", "a.xmp")
        text = (self.folder / "a.xmp").read_text()
        self.assertIn('operation="sigmoid"', text)
        (self.folder / "a.xmp").write_text(text.replace('"sigmoid"', '"future"'))
        self.fails(1, "future", self.raw, "a.xmp", "b.pfm")
        warned = self.succeeds(self.raw, "a.xmp", "b.pfm", "--allow-missing")
        self.assertRegex(warned.stderr, "warning.*future")
        self.assertEqual((self.folder / "b.pfm").read_bytes(), self.develop("--disable", "sigmoid"))

    def test_a_memory_budget_changes_no_bit_or_is_refused(self):
        for options in [[], ["--width", 99], ["--width", 40, "--draft", "--enable", "bilat"]]:
            self.assertEqual(self.develop("--memory", 200, *options), self.develop(*options))
        self.fails(1, "MB", self.raw, "a.jpg", "--memory", 1)

    def test_listings(self):
        self.assertIn("demosaic", self.succeeds("--list-modules").stdout)
        self.assertRegex(self.succeeds("--describe", "exposure").stdout, r"-18 \.\. 18 EV")
        self.assertIn("cpu", self.succeeds("--list-devices").stdout)

    def test_perf_has_a_line_for_each_module(self):
        said = self.succeeds(self.raw, "a.jpg", "--core", "--disable-opencl", "-d", "perf").stderr
        for module in ["rawprepare", "demosaic", "sigmoid", "colorout"]:
            self.assertRegex(said, rf"{module} +[\d.]+ s on CPU")


if __name__ == "__main__":
    unittest.main()

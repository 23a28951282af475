"""The Python package, from a build or from its wheel. METOL_BIN has the programs."""

import atexit
import contextlib
import gc
import io
import multiprocessing
import os
import pickle
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

import metol

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("METOL_BIN", ROOT / "build/bin")).resolve()
HOME = Path(tempfile.mkdtemp())
RAW = HOME / "sample.dng"
os.environ.update({f"XDG_{kind}_HOME": str(HOME / kind) for kind in ["CONFIG", "STATE"]})
atexit.register(shutil.rmtree, HOME)


def call(*command):
    return subprocess.run(
        list(map(str, command)), check=True, capture_output=True, text=True
    ).stdout


def setUpModule():
    call(BIN / "metol-sample", "--width", 300, RAW)


def brightness(photo):
    return photo.render().mean()


def through_openexr(photo):
    return metol.open(photo.encode("exr")).render().mean()


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=HOME))
        self.addCleanup(os.chdir, Path.cwd())
        os.chdir(self.folder)
        self.photo = metol.open(shutil.copy(RAW, "a.dng"))
        self.edit = self.photo.edit

    def same(self, first, second):
        np.testing.assert_array_equal(first, second)


class Pictures(Case):
    def test_it_gives_what_the_command_gives(self):
        self.edit["exposure"].exposure += 0.5
        self.edit.save()
        call(BIN / "metol-cli", "a.dng", "b.jpg", "--width", 99, "--quality", 80)
        written = metol.open("a.dng").export("a.jpg", width=99, quality=80)
        self.assertTrue(written.read_bytes() == Path("b.jpg").read_bytes())
        call(BIN / "metol-cli", "a.dng", "b.ppm", "--icc-type", "adobergb")
        deep = self.photo.render(dtype=">u2", profile="adobergb")
        self.assertEqual(deep.shape, (200, 300, 3))
        self.assertTrue(Path("b.ppm").read_bytes().endswith(deep.tobytes()))

    def test_every_kind_of_source(self):
        expected = self.photo.render()
        for source in [RAW.read_bytes(), io.BytesIO(RAW.read_bytes()), self.photo.encode("png")]:
            self.assertLessEqual(abs(metol.open(source).render() - expected.astype(int)).max(), 1)
        self.assertLessEqual(abs(metol.open(expected).render() - expected.astype(int)).max(), 1)
        self.assertEqual(metol.open(self.photo._repr_jpeg_()).metadata.width, 300)

    def test_the_mosaic_outlives_its_photo(self):
        mosaic, width = self.photo.mosaic, self.photo.metadata.width
        total = mosaic.visible.sum()
        del self.photo, self.edit
        gc.collect()
        self.assertEqual((mosaic.visible.sum(), mosaic.visible.shape[1]), (total, width))
        self.assertEqual(sorted(mosaic.pattern.flat), [0, 1, 1, 2])
        self.assertFalse(mosaic.values.flags.writeable)
        means = [mosaic.values[y::2, x::2].mean() for y, x in np.argwhere(mosaic.pattern == 1)]
        self.assertAlmostEqual(means[0] / means[1], 1, delta=0.01)

    def test_a_module_on_an_array(self):
        light = np.random.default_rng(1).random((20, 30, 4))
        for array in [light[..., 0], light[::-1, ::2, :3], light.astype(np.float32)]:
            brighter = metol.apply(array, "exposure", exposure=1)
            self.assertEqual((brighter.shape, brighter.dtype), (array.shape, array.dtype))
            factors = [2, 2, 2, 1][: np.atleast_3d(array).shape[2]]
            np.testing.assert_allclose(
                np.atleast_3d(brighter), np.atleast_3d(array) * factors, 1e-6
            )
        grey, mask = light[..., 0], light[..., 1]
        masked = metol.apply(grey, "exposure", exposure=1, mask=mask)
        np.testing.assert_allclose(masked, grey * (1 + mask), 1e-4)
        flat = (100 + 20 * grey).astype(np.uint8)
        self.assertGreater(metol.apply(flat, "clahe", clip_limit=0).std(), 4 * flat.std())
        for wrong in [np.zeros((3, 3), np.int64), np.zeros(3), np.zeros((3, 3, 5))]:
            self.assertRaises(metol.UsageError, metol.apply, wrong, "exposure")

    def test_a_mask_lies_over_the_picture_and_is_saved(self):
        self.edit["flip"].orientation = self.edit["flip"].info.fields["orientation"].choices[-2]
        self.edit["crop"].update(cx=0.3, cy=0.1)
        plain = self.photo.render()
        mask = np.zeros(np.array(plain.shape[:2]) // 2, bool)
        mask[10:30, 20:] = True
        darker = self.edit.add("exposure", exposure=-3)
        darker.set_mask(~mask)
        darker.set_mask(mask)
        masked = self.photo.render()
        changed = (masked != plain).any(axis=2)
        self.assertGreater(changed[22:58, 42:].mean(), 0.99)
        self.assertFalse(changed[64:].any() or changed[:16].any() or changed[:, :36].any())
        self.edit.save()
        del self.photo, self.edit, darker
        gc.collect()
        self.same(metol.open("a.dng").render(), masked)
        self.assertEqual(len(list(Path(".masks").iterdir())), 1)
        Path("moved").mkdir()
        for name in ["a.dng", "a.dng.xmp", ".masks"]:
            Path(name).rename(Path("moved", name))
        self.same(metol.open("moved/a.dng").render(), masked)

    def test_an_independent_decoder_reads_the_gain_map(self):
        try:
            import imagecodecs
        except ImportError:
            self.assertNotIn("METOL_FROM_WHEEL", os.environ)
            self.skipTest("there is no imagecodecs")
        self.edit["exposure"].exposure = 2.5
        jpeg = self.photo.encode("jpg", hdr=True)
        expected = self.photo.render(dtype=float, profile="lin_rec709", hdr=True).clip(0)
        read = imagecodecs.ultrahdr_decode(jpeg)[..., :3]
        self.assertGreater(expected.max(), 3)
        self.assertLess(abs(read - expected).mean() / expected.mean(), 0.02)
        self.same(*map(imagecodecs.jpeg8_decode, [jpeg, self.photo.encode("jpg")]))

    @unittest.skipUnless("METOL_FROM_WHEEL" in os.environ, "it is not the wheel")
    def test_the_wheel_brings_its_libraries(self):
        for extension in ["webp", "avif", "heic", "jxl", "exr"]:
            contents = self.photo.encode(extension, width=64, watermark="©")
            self.assertEqual(metol.open(contents).metadata.width, 64)
        loaded = set(re.findall(r"/\S+\.so\S*", Path("/proc/self/maps").read_text()))
        for name in ["metol", "lcms2", "exiv2", "heif", "avif", "jxl", "OpenEXR", "rsvg", "gomp"]:
            paths = [path for path in loaded if f"/lib{name}" in path]
            self.assertTrue(paths and all(path.startswith(sys.prefix) for path in paths), name)
        self.assertTrue((Path(metol.__file__).parent / "py.typed").exists())


class Edits(Case):
    def test_every_field_of_every_module_reads_and_writes(self):
        for name in metol.modules():
            module = self.edit[name]
            for field in module.info.fields.values():
                with self.subTest(name, field=field.name):
                    value = getattr(module, field.name)
                    self.assertIsInstance(value[0] if field.count > 1 else value, field.type)
                    setattr(module, field.name, value)
                    self.assertEqual(module[field.name], value)

    def test_errors_name_their_causes(self):
        exposure = self.edit["exposure"]
        before = self.edit.to_json()
        Path("b.dng").write_text("no photo")
        for kind, words, fail in [
            (FileNotFoundError, "c.dng", lambda: metol.open("c.dng")),
            (metol.Error, "b.dng", lambda: metol.open("b.dng")),
            (AttributeError, "stars", lambda: setattr(self.photo, "rating", 3)),
            (ValueError, "comma", lambda: setattr(self.photo, "keywords", ["Paris, France"])),
            (KeyError, "glow", lambda: self.edit["glow"]),
            (AttributeError, "black", lambda: setattr(exposure, "gain", 1)),
            (ValueError, "exposure", lambda: exposure.update(black=0.1, exposure=99)),
            (ValueError, "qualty", lambda: self.photo.export("a.jpg", qualty=9)),
            (ValueError, "version 3", lambda: metol.open("a.dng", version=3)),
            (FileNotFoundError, "nowhere", lambda: self.photo.export("nowhere/a.jpg")),
            (
                FileExistsError,
                "original",
                lambda: metol.open(self.photo.export("p.png")).export("p.png"),
            ),
        ]:
            with self.subTest(words):
                self.assertRaisesRegex(kind, words, fail)
        self.assertEqual(self.edit.to_json(), before)
        with self.assertWarnsRegex(metol.MetolWarning, "alpha"):
            metol.open(np.zeros((4, 4, 4), np.uint8)).encode("jpg")

    def test_saves_and_annotations_keep_each_other(self):
        other = metol.open("a.dng")
        other.edit["vibrance"].amount = 50
        other.edit.save()
        self.photo.stars, self.photo.title = 3, "Été"
        self.edit["exposure"].exposure = 2
        self.edit.save()
        again = metol.open("a.dng")
        self.assertEqual((again.edit["vibrance"].amount, again.edit["exposure"].exposure), (50, 2))
        for photo in [again, metol.open(self.photo.encode("jpg"))]:
            self.assertEqual((photo.stars, photo.title), (3, "Été"))

    def test_darktable_reads_labels_keywords_versions_and_masks(self):
        program = shutil.which("darktable-cli")
        if not program or "metol" in call(program, "--version"):
            self.skipTest("there is no darktable")
        self.photo.stars, self.photo.labels = 4, {"red", "blue"}
        self.photo.keywords, self.photo.title = {"places|France", "sea"}, "Low tide"
        self.edit.add("exposure", exposure=-2).set_mask(np.eye(8))
        second = self.photo.add_version("dark")
        second.stars, second.labels = -1, {"green"}
        core = ["--core", "--configdir", HOME / "darktable", "--library", HOME / "library.db"]
        core += [
            "--conf",
            "plugins/lighttable/metadata/title_flag=4",
        ]  # as its window has it
        call(program, self.folder, HOME / "$(VERSION).png", *core)
        with contextlib.closing(sqlite3.connect(HOME / "library.db")) as library:
            library.execute("ATTACH ? AS data", [str(HOME / "darktable/data.db")])

            def rows(columns, tables):
                return set(library.execute(f"SELECT version, {columns} FROM images i {tables}"))

            self.assertIn((0, 4), rows("flags & 15", ""))
            self.assertIn((1, 8), rows("flags & 8", ""))
            labels = rows("color", "JOIN color_labels ON imgid = i.id")
            self.assertEqual(labels, {(0, 0), (0, 3), (1, 2)})
            tags = library.execute(
                "SELECT name FROM tags JOIN tagged_images ON tagid = id WHERE name NOT LIKE 'dar%'"
            )
            self.assertEqual(sorted(tags), [("places|France",)] * 2 + [("sea",)] * 2)
            texts = rows("value", "JOIN main.meta_data m ON m.id = i.id")
            self.assertLessEqual({(0, "Low tide"), (1, "Low tide"), (1, "dark")}, texts)
        call(program, "a.dng", "a_01.dng.xmp", HOME / "1.png", *core[:3])
        for number, photo in enumerate([metol.open("a.dng"), second]):
            theirs = metol.open(HOME / f"{number}.png").render().astype(int)
            self.assertLess(abs(theirs - photo.render()).mean(), 0.5)


class Running(Case):
    def slow(self, progress):
        self.edit["diffuse"].iterations = 100
        return self.photo.render(3000, upscale=True, progress=progress)

    def test_ctrl_c_and_progress_cancel(self):
        shares = []

        def interrupt(share):
            shares.append(share)
            signal.raise_signal(signal.SIGINT)

        self.assertRaises(KeyboardInterrupt, self.slow, interrupt)
        self.assertRaises(ZeroDivisionError, self.slow, lambda share: 1 / 0)
        self.assertTrue(len(shares) == 1 and 0 < shares[0] < 1, shares)
        self.edit["diffuse"].enabled = False
        self.same(self.photo.render(progress=shares.append), metol.open(RAW).render())
        self.assertEqual(shares[-1], 1)

    def test_threads_share_a_photo(self):
        def work(width):
            self.edit["exposure"].black = 0
            return self.photo.render(width)

        widths = list(range(40, 64))
        with ThreadPoolExecutor(6) as pool:
            for width, picture in zip(widths, list(pool.map(work, widths)), strict=True):
                self.same(picture, self.photo.render(width))

    def test_workers_are_forked_or_spawned_while_others_render(self):
        self.edit["exposure"].exposure = 2
        tasks = [brightness, through_openexr][: 1 + (BIN / "../lib/metol/readers/exr.so").exists()]
        expected = [task(self.photo) for task in tasks]
        self.assertEqual(brightness(pickle.loads(pickle.dumps(self.photo))), expected[0])
        with ThreadPoolExecutor(2) as others:
            busy = [others.submit(tasks[-1], self.photo) for _ in range(12)]
            for method in ["fork", "spawn"]:
                with multiprocessing.get_context(method).Pool(2) as pool:
                    results = [pool.apply_async(task, [self.photo]) for task in tasks]
                    self.assertEqual([result.get(60) for result in results], expected)
        self.assertEqual({future.result() for future in busy}, {expected[-1]})


class Manual(Case):
    def test_its_python_runs(self):
        for name in ["photo.nef", "other.nef"]:
            shutil.copy(RAW, name)
        names = {}
        for page in ["docs/python.md", "README.md"]:
            blocks = re.findall(r"(?s)```python\n(.*?)```", (ROOT / page).read_text("utf-8"))
            self.assertTrue(blocks, page)
            with contextlib.redirect_stdout(io.StringIO()):
                exec("\n".join(blocks), names)
        self.assertEqual(metol.open("photo.nef").versions, [0, 1])
        self.assertIn("sharpen", names["other"].edit)
        self.assertNotIn("crop", names["other"].edit)

    def test_the_fields_in_its_tables_exist(self):
        page = (ROOT / "docs/python.md").read_text("utf-8")
        for module, field in re.findall(r'`edit\["(\w+)"\]\.(\w+)', page):
            self.assertTrue(hasattr(self.edit[module], field), field)

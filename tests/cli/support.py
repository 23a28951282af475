"""What the tests of the programs share. METOL_BIN names the folder with the programs."""

import array
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from raws import WHITE

BIN = Path(os.environ.get("METOL_BIN", Path(__file__).parents[2] / "build/bin")).resolve()
CORPUS = Path(os.environ.get("METOL_CORPUS", "../shared")).resolve()


def run(program, *arguments, env=None, **options):
    return subprocess.run(
        [BIN / program, *map(str, arguments)],
        env={**os.environ, **(env or {})},
        capture_output=True,
        text=True,
        errors="replace",
        timeout=300,
        **options,
    )


def has_opencl():
    return "opencl:0" in run("metol-cli", "--list-devices").stdout


def has_format(suffix):
    plugin = BIN.parent / f"lib/metol/encoders/{suffix[1:]}.so"
    return suffix in {".jpg", ".png", ".tif", ".pfm", ".ppm"} or plugin.exists()


def has_decoder(name):
    return name in run("metol-cli", "--version").stdout


def describing(elements, attributes=""):
    """A sidecar with these properties and no edit."""
    return f"""<x:xmpmeta xmlns:x="adobe:ns:meta/">
        <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
        <rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
          xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:exif="http://ns.adobe.com/exif/1.0/"
          {attributes}>{elements}</rdf:Description></rdf:RDF></x:xmpmeta>"""


def read_pfm(path):
    """The width, the height and the samples, bottom row first."""
    _, size, _, samples = Path(path).read_bytes().split(b"\n", 3)
    width, height = map(int, size.split())
    return width, height, array.array("f", samples)


class ProgramTest(unittest.TestCase):
    """Each test has an empty folder, and the class a small raw of 198 x 132 pixels."""

    @classmethod
    def setUpClass(cls):
        cls.shared = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.shared)
        cls.raw = cls.shared / "sample.dng"
        run("metol-sample", "--width", 198, cls.raw, check=True)

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def cli(self, *arguments, **options):
        return run("metol-cli", *arguments, cwd=self.folder, **options)

    def succeeds(self, *arguments, **options):
        result = self.cli(*arguments, **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def fails(self, status, words, *arguments, **options):
        """It ends with one line that has these words, and leaves nothing behind."""
        before = sorted(self.folder.rglob("*"))
        result = self.cli(*arguments, **options)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)
        self.assertIn(words, result.stderr)
        self.assertEqual(sorted(self.folder.rglob("*")), before)

    def develop(self, *arguments, source=None, **options):
        """The bytes of the PFM that these options give."""
        self.succeeds(source or self.raw, "developed.pfm", "--overwrite", *arguments, **options)
        return (self.folder / "developed.pfm").read_bytes()


class RawTest(ProgramTest):
    """For tests that write raws of their own."""

    def values(self, *arguments, source):
        """The picture, by row, column and channel."""
        self.develop(*arguments, source=source)
        width, height, values = read_pfm(self.folder / "developed.pfm")
        return np.array(values).reshape(height, width, -1)[::-1]

    def has_values(self, contents, expected, tolerance=2e-5, name="a.dng"):
        """The samples, once they are scaled to 0..1 and corrected."""
        (self.folder / name).write_bytes(contents)
        values = self.values("--bare", "--disable", "flip", "--threads", 3, source=name)
        self.assertEqual(values.shape[:2], expected.shape[:2])
        self.assertLess(np.abs(values - expected.reshape(values.shape)).max(), tolerance)

    def has_counts(self, contents, expected, name="a.dng"):
        self.has_values(contents, expected / WHITE, name=name)

    def refuses(self, contents, words, name="a.dng"):
        (self.folder / name).write_bytes(contents)
        self.fails(1, words, name, "refused.jpg")

"""What an export carries, as ExifTool reads it."""

import json
import random
import shutil
import subprocess
import unittest

from support import ProgramTest, describing, has_format

NAMES = [f"a{e}" for e in [".jpg", ".png", ".tif", ".webp", ".avif", ".jxl"] if has_format(e)]


@unittest.skipUnless(shutil.which("exiftool"), "ExifTool is not installed")
class Metadata(ProgramTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        tags = [
            "-Orientation#=6",
            "-Artist=Ann",
            "-DateTimeOriginal=2024:07:04 21:45:43",
            "-GPSLatitude=48.5",
            "-GPSLatitudeRef=N",
            "-IPTC:Keywords=harbour",
            "-IPTC:City=Brest",
            "-XMP-dc:Title=Old title",
            "-XMP-iptcExt:LocationShownCity=Brest",
        ]
        subprocess.run(["exiftool", "-q", "-overwrite_original", *tags, cls.raw], check=True)

    def tags(self, *names):
        command = ["exiftool", "-j", "-n", "-G0", "-a", "-x", "File:all", *names]
        return json.loads(subprocess.check_output(command, cwd=self.folder))

    def exported(self, *options):
        for name in NAMES:
            self.succeeds(self.raw, name, "--overwrite", "--height", 99, *options)
        return self.tags(*NAMES)

    def test_it_is_carried_with_the_new_size_and_orientation(self):
        expected = {
            "EXIF:Orientation": 1,
            "EXIF:ExifImageWidth": 66,
            "EXIF:ExifImageHeight": 99,
            "EXIF:Artist": "Ann",
            "EXIF:DateTimeOriginal": "2024:07:04 21:45:43",
            "EXIF:GPSLatitude": 48.5,
            "XMP:Title": "Old title",
            "XMP:Subject": "harbour",
        }
        for tags in self.exported():
            with self.subTest(tags["SourceFile"]):
                self.assertEqual({key: tags.get(key) for key in expected}, expected)
                self.assertNotIn("EXIF:DNGVersion", tags)
                if tags["SourceFile"] in {"a.jpg", "a.tif"}:
                    self.assertEqual(tags["IPTC:Keywords"], "harbour")

    def test_the_sidecar_is_newer_than_the_file(self):
        title = '<dc:title><rdf:Alt><rdf:li xml:lang="x-default">Été &amp; mer</rdf:li></rdf:Alt>'
        position = 'xmp:Rating="4" exif:GPSLatitude="12,30.0S"'
        (self.folder / "a.xmp").write_text(describing(f"{title}</dc:title>", position))
        self.succeeds(self.raw, "a.xmp", "a.jpg")
        (tags,) = self.tags("a.jpg")
        self.assertEqual((tags["XMP:Title"], tags["XMP:Rating"]), ("Été & mer", 4))
        self.assertEqual((tags["EXIF:GPSLatitude"], tags["EXIF:GPSLatitudeRef"]), (12.5, "S"))
        self.succeeds(self.raw, "a.xmp", "b.jpg", "--omit", "location")
        self.assertNotIn("GPS", str(self.tags("b.jpg")))

    def test_the_location_can_be_left_out(self):
        for tags in self.exported("--omit", "location"):
            with self.subTest(tags["SourceFile"]):
                self.assertNotRegex(str(tags), "GPS|Brest")
                self.assertEqual(tags["EXIF:Artist"], "Ann")

    def test_all_can_be_left_out(self):
        for tags in self.exported("--omit", "all"):
            self.assertNotRegex(str(tags), "XMP:|IPTC:|GPS|Ann|2024:07|EXIF:Model")

    def test_the_edit_is_embedded(self):
        brighter = self.develop("--set", "exposure.exposure=2")
        for name in ["a.jpg", "a.png", "a.tif"]:
            self.succeeds(self.raw, name, "--set", "exposure.exposure=2")
            self.assertTrue(self.develop("--sidecar", name) == brighter, name)
        self.succeeds(self.raw, "b.jpg", "--omit", "edit")
        self.assertNotIn(b"darktable:history", (self.folder / "b.jpg").read_bytes())

    def test_a_jpeg_takes_more_than_a_segment_holds(self):
        words = random.Random(1).randbytes(70000).hex()
        (self.folder / "a.xmp").write_text(describing(f"<dc:source>{words}</dc:source>"))
        self.succeeds(self.raw, "a.xmp", "a.jpg", "--set", "exposure.exposure=2")
        self.assertTrue(self.tags("a.jpg")[0]["XMP:Source"] == words)
        brighter = self.develop("--set", "exposure.exposure=2")
        self.assertTrue(self.develop("--sidecar", "a.jpg") == brighter)


if __name__ == "__main__":
    unittest.main()

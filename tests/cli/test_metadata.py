"""What an export carries, as ExifTool reads it."""

import contextlib
import json
import random
import re
import shutil
import sqlite3
import subprocess
import unittest

from support import ProgramTest, describing, has_format

NAMES = [
    f"a{e}" for e in [".jpg", ".png", ".tif", ".webp", ".avif", ".heic", ".jxl"] if has_format(e)
]


SPACES = """xmlns:acdsee="http://ns.acdsee.com/iptc/1.0/" xmlns:other="urn:example:other"
    xmlns:aux="http://ns.adobe.com/exif/1.0/aux/" xmlns:lr="http://ns.adobe.com/lightroom/1.0/"
    xmlns:core="http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/" """


def bag(name, *items):
    inside = "".join(f"<rdf:li>{item}</rdf:li>" for item in items)
    return f"<{name}><rdf:Bag>{inside}</rdf:Bag></{name}>"


@unittest.skipUnless(shutil.which("exiftool"), "ExifTool is not installed")
class Tagged(ProgramTest):
    def tags(self, *names):
        command = ["exiftool", "-j", "-n", "-G0", "-a", "-x", "File:all", *names]
        return json.loads(subprocess.check_output(command, cwd=self.folder))

    def tagged(self, name, *tags):
        """A photo of that name, with these tags."""
        if name.endswith(".dng"):
            shutil.copy(self.raw, self.folder / name)
        else:
            self.succeeds(self.raw, name, "--omit", "all")
        command = ["exiftool", "-q", "-overwrite_original", *tags, name]
        subprocess.run(command, check=True, cwd=self.folder)
        return name


class Metadata(Tagged):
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


class Leaks(Tagged):
    def words(self, *arguments, name="out.jpg"):
        """The marked words anywhere in an export's bytes."""
        self.succeeds(*arguments, name, "--overwrite")
        found = re.findall(rb"the-([a-z]+)|(1987).06", (self.folder / name).read_bytes())
        return {b"".join(groups).decode() for groups in found}

    def test_only_what_is_known_is_carried(self):
        elements = (
            "<!-- the-comment --><dc:title>the-title<!-- the-remark --></dc:title>"
            '<core:CreatorContactInfo rdf:parseType="Resource"><other:pin>the-field</other:pin>'
            "<core:CiUrlWork>the-site</core:CiUrlWork></core:CreatorContactInfo>"
            + bag("lr:hierarchicalSubject", "darktable|the-internal|the-sea", "the-sea|the-gull")
            + bag("dc:subject", "darktable", "the-internal", "the-sea", "the-gull")
        )
        attributes = SPACES + 'acdsee:notes="the-note" other:diary="the-diary" xmp:New="the-new"'
        (self.folder / "a.xmp").write_text(describing(elements, attributes))
        photo = self.tagged("a.jpg", "-IPTC:DocumentNotes=the-record", "-XMP-pdf:Producer=the-pdf")
        self.assertEqual(self.words(photo, "a.xmp"), {"title", "site", "sea", "gull"})
        self.assertEqual(self.tags("out.jpg")[0]["XMP:Subject"], ["the-sea", "the-gull"])

    def test_what_darktable_calls_private_stays_behind(self):
        with contextlib.closing(sqlite3.connect(self.folder / "data.db")) as database:
            database.executescript("""
                CREATE TABLE tags (name, flags);
                INSERT INTO tags VALUES ('the-people|the-kids', 2), ('the-todo', 3), ('the-sea', 4);
                CREATE TABLE meta_data (tagname, private);
                INSERT INTO meta_data VALUES ('Xmp.dc.publisher', 1), ('Xmp.dc.creator', 0);""")
        paths = ["the-people|the-kids|the-ann", "the-people|the-bob", "the-todo", "the-sea"]
        elements = bag("lr:hierarchicalSubject", *paths)
        elements += bag("dc:subject", *"|".join(paths).split("|"))
        elements += bag("dc:publisher", "the-publisher") + bag("dc:creator", "the-creator")
        (self.folder / "a.xmp").write_text(describing(elements, SPACES))
        found = self.words(self.raw, "a.xmp", "--configdir", ".")
        self.assertEqual(found, {"people", "bob", "sea", "creator"})

    def test_each_part_is_omitted_from_exif_iptc_and_xmp(self):
        time = "1987:06:05 04:03:02"
        parts = {
            "exif": {
                "EXIF:SerialNumber": "the-body",
                "XMP-aux:SerialNumber": "the-serial",
                "XMP-exifEX:LensModel": "the-lens",
            },
            "location": {
                "GPS:GPSAreaInformation": "the-area",
                "IPTC:Sub-location": "the-street",
                "IPTC:City": "the-city",
                "XMP-dc:Coverage": "the-coverage",
                "XMP-iptcExt:LocationCreatedWorldRegion": "the-region",
                "XMP-lr:HierarchicalSubject": "Places|the-village",
            },
            "descriptions": {
                "EXIF:Artist": "the-artist",
                "EXIF:ImageDescription": "the-caption",
                "EXIF:UserComment": "the-comment",
                "IPTC:Headline": "the-headline",
                "IPTC:Keywords": "the-gull",
                "XMP-dc:Title": "the-title",
            },
        }
        tags = [f"-{key}={value}" for part in parts.values() for key, value in part.items()]
        tags += ["-IPTC:Keywords=the-city", "-IPTC:Keywords=the-village"]
        dates = ["EXIF:DateTimeOriginal", "XMP:CreateDate", "IPTC:DateCreated", "XMP:GPSDateTime"]
        photo = self.tagged("in.jpg", *tags, *(f"-{key}={time}" for key in dates))
        words = {
            name: {value.split("the-")[1] for value in part.values()}
            for name, part in parts.items()
        }
        words["exif"].add("1987")
        everything = set.union(*words.values())
        for name in ["out.jpg", "out.tif", "out.png"]:
            self.assertEqual(self.words(photo, name=name), everything)
            for part, gone in words.items():
                with self.subTest(part, name=name):
                    left = self.words(photo, "--omit", part, name=name)
                    self.assertEqual(left & gone, set())
                    self.assertEqual("1987:" in str(self.tags(name)), part != "exif")
            self.assertEqual(self.words(photo, "--omit=location"), everything - words["location"])

    def test_a_replaced_text_is_gone_from_iptc_too(self):
        photo = self.tagged("a.jpg", "-IPTC:ObjectName=the-old", "-IPTC:Keywords=the-wrong")
        title = '<dc:title><rdf:Alt><rdf:li xml:lang="x-default">the-new</rdf:li></rdf:Alt>'
        (self.folder / "a.xmp").write_text(describing(f"{title}</dc:title>{bag('dc:subject')}"))
        self.assertEqual(self.words(photo, "a.xmp"), {"new"})
        self.assertEqual(self.tags("out.jpg")[0]["IPTC:ObjectName"], "the-new")

    def test_a_sidecar_corrects_the_time(self):
        wrong = ["-AllDates=1987:06:05 04:03:02", "-XMP:CreateDate=1987:06:05 04:03:02"]
        photo = self.tagged("a.dng", *wrong, "-OffsetTimeOriginal=+09:00")
        for time, zone in [("2001:03:04 23:30:00.000", None), ("2001-03-04T23:30+02:00", "+02:00")]:
            (self.folder / "a.xmp").write_text(describing("", f'exif:DateTimeOriginal="{time}"'))
            for options in [[], ["--omit", "descriptions"]]:
                self.assertEqual(self.words(photo, "a.xmp", *options), set())
                (tags,) = self.tags("out.jpg")
                self.assertEqual(tags["EXIF:DateTimeOriginal"], "2001:03:04 23:30:00")
                self.assertEqual(tags.get("EXIF:OffsetTimeOriginal"), zone)
            self.succeeds(photo, "a.xmp", "$(EXIF.YEAR)-$(EXIF.HOUR).jpg")
            (self.folder / "2001-23.jpg").unlink()


class Faces(Tagged):
    def test_they_follow_the_crop_and_the_turn(self):
        def faces(template):
            places = [("Ann", 0.6, 0.2), ("Bob", 0.1, 0.2)]  # their corners; each is 0.2 x 0.1
            return ",".join(template(*place) for place in places)

        centred = faces(lambda n, x, y: f"{{Name={n},Area={{X={x + 0.1},Y={y + 0.05},W=.2,H=.1}}}}")
        listed = faces(lambda n, x, y: f"{{PersonDisplayName={n},Rectangle={x}|, {y}|, .2|, .1}}")
        boundary = "RbShape=rectangle,RbUnit=relative,RbW=.2,RbH=.1"
        bounded = faces(
            lambda n, x, y: f"{{Name={n},RegionBoundary={{{boundary},RbX={x},RbY={y}}}}}"
        )
        tags = [
            f"-RegionInfo={{AppliedToDimensions={{W=198,H=132}},RegionList=[{centred}]}}",
            f"-RegionInfoMP={{Regions=[{listed}]}}",
            f"-ImageRegion=[{bounded}]",
            "-Orientation#=6",
        ]
        lower_half = ["--set", "crop.cy=0.5"]  # upright, which is the right half as stored
        for photo in [self.tagged("a.jpg", *tags), self.tagged("a.dng", *tags)]:
            self.succeeds(photo, "out.jpg", "--overwrite", *lower_half, "--width", 66)
            (found,) = self.tags("out.jpg")
            self.assertNotIn("Bob", str(found))
            self.assertEqual(found["XMP:RegionAppliedToDimensionsW"], 66)
            for values, expected in [
                ([found[f"XMP:RegionArea{key}"] for key in "XYWH"], [0.75, 0.4, 0.1, 0.4]),
                (found["XMP:RegionRectangle"].split(","), [0.7, 0.2, 0.1, 0.4]),
                ([found[f"XMP:ImageRegionBoundary{key}"] for key in "XYWH"], [0.7, 0.2, 0.1, 0.4]),
            ]:
                for value, right in zip(values, expected, strict=True):
                    self.assertAlmostEqual(float(value), right, delta=0.02)
        self.succeeds("a.dng", "framed.jpg", "--set", "crop.cy=0.25", "--set", "borders.size=0.5")
        self.assertNotIn("Bob", str(self.tags("framed.jpg")))


if __name__ == "__main__":
    unittest.main()

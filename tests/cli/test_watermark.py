"""Watermarks: where their files are found, where they go, and what their variables give."""

import unittest

import cv2
import numpy as np
from support import RawTest, describing


def svg(body, size='width="20" height="10"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>'


def block(colour):
    return svg(f'<rect width="20" height="10" fill="{colour}"/>')


def listing(name, *items):
    listed = "".join(f"<rdf:li>{item}</rdf:li>" for item in items)
    spaces = 'xmlns:lr="http://ns.adobe.com/lightroom/1.0/"'
    return f"<{name} {spaces}><rdf:Bag>{listed}</rdf:Bag></{name}>"


class Watermark(RawTest):
    def setUp(self):
        super().setUp()
        self.photo = "a black one.png"
        cv2.imwrite(str(self.folder / self.photo), np.zeros((100, 400, 3), "u1"))
        self.own = self.folder / "config/watermarks"
        self.installed = self.folder / "share/darktable/watermarks"
        self.own.mkdir(parents=True)
        self.installed.mkdir(parents=True)
        self.environment = {"XDG_DATA_DIRS": str(self.folder / "share")}

    def arguments(self, **fields):
        settings = [f"--set=watermark.{name}={value}" for name, value in fields.items()]
        return [*settings, "--core", "--configdir", "config"]

    def marked(self, **fields):
        arguments = self.arguments(color="1,1,1", **fields)
        self.succeeds(self.photo, "out.png", "--overwrite", *arguments, env=self.environment)
        return cv2.imread(str(self.folder / "out.png"))[..., ::-1]

    def reads(self, text, plain):
        picture = self.marked(text=text)
        self.assertGreater(picture.max(), 0)
        self.assertTrue((picture == self.marked(text=plain)).all(), text)

    def test_the_users_file_comes_before_darktables_and_metols(self):
        (self.installed / "simple-text.svg").write_text(block("red"))
        self.assertEqual(self.marked()[50, 200].tolist(), [255, 0, 0])
        (self.own / "simple-text.svg").write_text(block("blue"))
        self.assertEqual(self.marked()[50, 200].tolist(), [0, 0, 255])

    def test_a_file_that_is_absent_or_damaged_is_named(self):
        (self.own / "broken.svg").write_text("<svg")
        (self.own / "broken.png").write_text("no picture")
        (self.own / "logo.pdf").write_text("%PDF")
        for name in "gone.svg", "broken.svg", "broken.png", "logo.pdf":
            self.fails(1, name, self.photo, "out.png", *self.arguments(filename=name))

    def test_its_place_size_and_opacity(self):
        (self.own / "a.svg").write_text(block("$(WATERMARK_COLOR)"))
        cv2.imwrite(str(self.own / "a.png"), np.full((20, 40, 4), 255, "u1"))
        for name in "a.svg", "a.png":
            fields = {"filename": name, "scale": 10, "opacity": 40, "alignment": "bottom_right"}
            wanted = np.zeros((100, 400, 3))
            wanted[70:90, 320:360] = 102
            self.assertTrue((self.marked(**fields, xoffset=-0.1, yoffset=-0.1) == wanted).all())
            wanted = np.zeros((100, 400, 3))
            wanted[60:, 380:] = 102
            self.assertTrue((self.marked(**fields, rotate=90) == wanted).all())

    def test_a_huge_one_is_only_drawn_where_it_is_seen(self):
        (self.own / "a.svg").write_text(block("lime"))
        self.assertTrue(
            (self.marked(filename="a.svg", scale=10000, rotate=30) == [0, 255, 0]).all()
        )

    def test_letters_as_large_as_on_a_real_photo(self):
        picture = self.marked(text="█", scale=3000, scale_base="markerheight", yoffset=12)
        self.assertEqual(picture.min(), 255)

    def test_variables(self):
        (self.folder / f"{self.photo}.xmp").write_text(
            describing(
                listing("dc:creator", "Ann")
                + listing("dc:subject", "tree", "Brest", "places", "darktable|changed")
                + listing("lr:hierarchicalSubject", "places|Brest", "tree"),
                'xmp:Rating="3" exif:GPSLatitude="48,23.4N" exif:GPSLongitude="4,29,6W" '
                'exif:DateTimeOriginal="2021-03-04T05:06:07"',
            )
        )
        self.reads("© $(EXIF_YEAR) $(CREATOR^^), $(TITLE-untitled)", "© 2021 ANN, untitled")
        self.reads("$(FILE.NAME:2) $(WIDTH.SENSOR) $(RATING.ICONS)", "black one 400 ★★★")
        self.reads("$(TAGS); $(CATEGORY[0,places])", "Brest, places, tree; Brest")
        self.reads("$(GPS.LOCATION)", "N 48° 23.400', W 004° 29.100'")
        self.reads("a$(UNKNOWN)b $(YEAR", "ab \\$(YEAR")
        self.assertFalse((self.marked(text="a$(NL)b") == self.marked(text="a b")).all())

    def test_text_stays_text(self):
        (self.own / "plain.svg").write_text(
            svg('<text y="8" font-size="2" fill="white">R&amp;D &lt;rect/&gt; "$" </text>')
        )
        wanted = self.marked(filename="plain.svg")
        self.assertGreater(wanted.max(), 0)
        (self.folder / f"{self.photo}.xmp").write_text(
            describing(listing("dc:creator", 'R&amp;D &lt;rect/&gt; "$"'))
        )
        for variable in "$(WATERMARK_TEXT)", "$(CREATOR)", "$(TITLE-$(CREATOR))":
            text = f'<text y="8" font-size="2" fill="white" id="{variable}">{variable}</text>'
            (self.own / "a.svg").write_text(svg(text))
            for own in 'R&D\a<rect/> "$"', "$(CREATOR)":
                self.assertTrue((self.marked(filename="a.svg", text=own) == wanted).all())


if __name__ == "__main__":
    unittest.main()

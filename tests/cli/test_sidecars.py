"""metol-cli: sidecars old and new, JSON edits, styles, and their limits."""

import base64
import json
import math
import os
import re
import resource
import shutil
import struct
import subprocess
import unittest
import xml.etree.ElementTree as ET
import zlib

from support import BIN, CORPUS, ProgramTest

DT = "{http://darktable.sf.net/}"
RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
CIRCLE = {"id": 1, "kind": "circle", "points": [{"center": [0.4, 0.5], "radius": 0.2}]}


def group(number, *members):
    return {"id": number, "kind": "group", "points": [{"formid": m} for m in members]}


def exposure(ev):
    """The block of version 5."""
    return struct.pack("<iffff", 0, 0, ev, 50, -4).hex()


def packet(attributes, body=""):
    return (
        "<x:xmpmeta xmlns:x='adobe:ns:meta/'>"
        f"<rdf:RDF xmlns:rdf='{RDF[1:-1]}'><rdf:Description xmlns:darktable='{DT[1:-1]}' "
        f"xmlns:xmp='http://ns.adobe.com/xap/1.0/' {attributes}>{body}"
        "</rdf:Description></rdf:RDF></x:xmpmeta>"
    )


def records(name, entries):
    items = "".join(
        "<rdf:li " + " ".join(f"darktable:{k}='{v}'" for k, v in entry.items()) + "/>"
        for entry in entries
    )
    return f"<darktable:{name}><rdf:Seq>{items}</rdf:Seq></darktable:{name}>"


def item(ev, **more):
    return {"operation": "exposure", "enabled": 1, "modversion": 5, "params": exposure(ev), **more}


def history(entries, version=5, end=None, more="", body=""):
    numbered = [{"num": i, **entry} for i, entry in enumerate(entries)]
    return packet(
        f"darktable:xmp_version='{version}' darktable:auto_presets_applied='1' "
        f"darktable:history_end='{len(entries) if end is None else end}' {more}",
        records("history", numbered) + body,
    )


class EditTest(ProgramTest):
    def write(self, name, contents):
        if isinstance(contents, dict):
            contents = json.dumps({"metol_edit": 1, **contents})
        (self.folder / name).write_bytes(
            contents if isinstance(contents, bytes) else contents.encode()
        )
        return name

    def edit(self, *arguments, source=None, **options):
        result = self.succeeds(source or self.raw, *arguments, "--print-edit", **options)
        return json.loads(result.stdout)

    def exposures(self, *arguments, **options):
        """The enabled ones, in the pipe's order."""
        return [
            module["params"]["exposure"]
            for module in self.edit(*arguments, **options)["modules"]
            if module["operation"] == "exposure" and module["enabled"]
        ]

    def picture(self, sidecar, *arguments, **options):
        self.succeeds(self.raw, sidecar, "picture.pfm", "--overwrite", *arguments, **options)
        return (self.folder / "picture.pfm").read_bytes()

    def masked(self, shapes=None, **blend):
        """A JSON edit with a drawn mask."""
        module = {
            "operation": "exposure",
            "name": "<café> & 'more'",
            "params": {"exposure": 1.5},
            "blend": {"mask_mode": "drawn", "mask_id": 9, **blend},
        }
        return self.write(
            "masked.json", {"modules": [module], "shapes": shapes or [CIRCLE, group(9, 1)]}
        )

    def refuses(self, words, contents):
        self.fails(1, words, self.raw, self.write("bad.xmp", contents), "out.png")


class Reading(EditTest):
    def test_the_last_item_before_the_end_counts(self):
        entries = [item(1), item(2), item(3)]
        self.assertEqual(self.exposures(self.write("a.xmp", history(entries))), [3])
        self.assertEqual(self.exposures(self.write("a.xmp", history(entries, end=2))), [2])

    def test_parallel_lists(self):
        columns = {
            "history_operation": ["exposure", "exposure"],
            "history_enabled": [1, 1],
            "history_modversion": [5, 5],
            "history_params": [exposure(1), exposure(2)],
            "multi_priority": [0, 1],
        }
        body = "".join(
            f"<darktable:{name}><rdf:Seq>"
            + "".join(f"<rdf:li>{value}</rdf:li>" for value in values)
            + f"</rdf:Seq></darktable:{name}>"
            for name, values in columns.items()
        )
        for version in ("", "darktable:xmp_version='1'"):
            text = packet(f"{version} darktable:auto_presets_applied='1'", body)
            self.assertEqual(self.exposures(self.write("a.xmp", text)), [2, 1])

    def test_each_version_has_its_own_order(self):
        entries = [item(1, iop_order="12,0"), item(2, multi_priority=1, iop_order="12.5")]
        listed = "darktable:iop_order_list='colorin,0,exposure,1,exposure,0'"
        for version, more, expected in [(2, "", [2, 1]), (3, "", [1, 2]), (4, listed, [2, 1])]:
            text = history(entries, version, more=more)
            self.assertEqual(self.exposures(self.write("a.xmp", text)), expected)

    def test_old_versions_imply_clipped_highlights(self):
        rawprepare = {"operation": "rawprepare", "enabled": 1, "modversion": 2, "params": ""}
        for version, mode in [(4, "clip"), (5, "opposed")]:
            edit = self.edit(self.write("a.xmp", history([rawprepare], version)))
            found = [m for m in edit["modules"] if m["operation"] == "highlights"]
            self.assertEqual(found[0]["params"]["mode"], mode)

    def test_a_value_past_its_slider_is_rendered(self):
        def picture(*entries):
            return self.picture(self.write("a.xmp", history(entries)))

        def two(first, second):
            return picture(item(first), item(second, multi_priority=1))

        self.assertTrue(two(20, -20) == two(1, -1))
        self.fails(2, "exposure.exposure takes", self.raw, "a.png", "--set", "exposure.exposure=20")

    def test_blending_that_darktable_ignores(self):
        def picture(entry):
            return self.picture(self.write("a.xmp", history([entry])))

        half = struct.pack("<ifi", 1, 50, 0).hex()
        plain = picture(item(1))
        self.assertTrue(picture(item(1, blendop_version=1, blendop_params=half)) != plain)
        self.assertTrue(picture(item(1, blendop_version=0, blendop_params=half)) == plain)
        flip = item(0, operation="flip", modversion=2, params="01000000")
        blended = {**flip, "blendop_version": 1, "blendop_params": half}
        self.assertTrue(picture(blended) == picture(flip))
        self.fails(2, "cannot be blended", self.raw, "a.png", "--set", "flip.blend.opacity=50")

    def test_both_old_versions_of_clahe(self):
        def picture(version, block):
            entry = item(0, operation="clahe", modversion=version, params=block.hex())
            return self.picture(self.write("a.xmp", history([item(0), entry])))

        def setting(*fields):
            options = [f"--set=clahe.{field}" for field in fields]
            return self.picture(self.write("a.xmp", history([item(0)])), *options)

        darktables = picture(1, struct.pack("<dd", 9.5, 2.5))
        self.assertTrue(darktables == setting("sliding=on", "radius=9", "slope=2.5"))
        ours = picture(2, struct.pack("<iifii", 3, 8, 4, 256, 1))
        self.assertTrue(ours == setting("tiles_x=3", "clip_limit=4"))

    def test_unreleased_versions_of_agx_take_the_defaults(self):
        def agx(version, params):
            entry = {"operation": "agx", "enabled": 1, "modversion": version, "params": params}
            return self.picture(self.write("a.xmp", history([entry])))

        expected = self.picture(self.write("b.xmp", history([item(0)])), "--enable", "agx")
        for version in 1, 6:
            self.assertTrue(agx(version, "3f" * (100 + 4 * version)) == expected)

    def test_only_lightrooms_settings_draw_a_warning(self):
        crs = "xmlns:crs='http://ns.adobe.com/camera-raw-settings/1.0/' crs:RawFileName='a.dng'"
        for more, warns in ("", False), (crs, False), (f"{crs} crs:Exposure2012='+1'", True):
            name = self.write("a.xmp", packet(f"xmp:Rating='3' {more}"))
            said = self.succeeds(self.raw, name, "a.png", "--overwrite").stderr
            self.assertEqual("Lightroom" in said if warns else said, warns or "")
            self.assertEqual(self.picture(name), self.develop())

    def module(self, name, *arguments):
        return next(m for m in self.edit(*arguments)["modules"] if m["operation"] == name)

    def test_an_edit_without_a_white_balance_has_the_cameras(self):
        calibration = {"operation": "channelmixerrgb", "enabled": 1, "modversion": 3, "params": ""}
        for entries, preset in ([item(1)], "as_shot"), ([calibration], "d65_late"):
            name = self.write("a.xmp", history(entries, 2))
            for _ in "read", "saved":
                found = self.module("temperature", name, "--write-sidecar", name)
                self.assertEqual(found["params"]["preset"], preset)

    def test_without_an_end_the_look_and_the_order_are_todays(self):
        def without_end(*entries):
            return self.write("a.xmp", re.sub(r"\S+history_end\S+", "", history(entries, 2)))

        expected = self.picture(without_end(item(1)), "--write-sidecar", "a.xmp")
        self.assertEqual(self.picture("a.xmp"), expected)
        self.assertEqual(self.edit(without_end(item(1)))["order"], 4)
        self.assertTrue(self.module("sigmoid", "a.xmp")["enabled"])
        self.assertEqual(self.exposures(without_end(item(1), item(2, multi_priority=1))), [2, 1])

    def test_a_raws_edit_is_not_that_of_the_jpeg_beside_it(self):
        self.succeeds(self.raw, "p.jpg", "--omit", "all")
        self.succeeds(self.raw, "--set", "exposure.exposure=1", "--write-sidecar", "p.xmp")
        self.assertEqual(self.exposures(source="p.jpg"), [])
        self.write("p.xmp", history([item(1)]))
        self.assertEqual(self.exposures(source="p.jpg"), [1])
        shutil.copy(self.raw, self.folder / "p.DNG")
        for name, owner in ("", "p.DNG"), ("old.dng", "p.DNG"), ("p.JPG", "p.jpg"):
            more = f"xmlns:mm='http://ns.adobe.com/xap/1.0/mm/' mm:DerivedFrom='{name}'"
            self.write("p.xmp", history([item(1)], more=more))
            for photo in "p.DNG", "p.jpg":
                self.assertEqual(self.exposures(source=photo) == [1], photo == owner)

    def test_a_dangling_link_is_an_error(self):
        shutil.copy(self.raw, self.folder / "p.dng")
        (self.folder / "p.dng.xmp").symlink_to("unplugged/p.dng.xmp")
        self.fails(1, "unplugged/p.dng.xmp", "p.dng", "p.jpg")
        self.fails(1, "unplugged/p.dng.xmp", self.raw, "--write-sidecar", "p.dng.xmp")

    def test_the_names_of_a_sidecar(self):
        shutil.copy(self.raw, self.folder / "photo.dng")
        for ev, name in enumerate(["photo.XMP", "photo.xmp", "photo.dng.XMP", "photo.dng.xmp"]):
            self.write(name, history([item(ev)]))
            self.assertEqual(self.exposures(source="photo.dng"), [ev])


class AsTheyCome(EditTest):
    def setUp(self):
        super().setUp()
        self.expected = self.picture(self.masked(), "--write-sidecar", "a.xmp")
        self.text = (self.folder / "a.xmp").read_text(encoding="utf-8")

    def test_after_an_editor(self):
        elements = ET.fromstring(self.text.encode())
        for node in [*elements.iter(RDF + "Description"), *elements.iter(RDF + "li")]:
            for key in [key for key in node.attrib if key.startswith(DT)]:
                ET.SubElement(node, key).text = node.attrib.pop(key)
        for name, contents in {
            "as written": self.text,
            "Windows": "\ufeff" + self.text.replace("\n", "\r\n"),
            "UTF-16": self.text.replace("UTF-8", "UTF-16").encode("utf-16"),
            "prefix": re.sub(r"\bdarktable(?=[:=])", "dt", self.text),
            "elements": ET.tostring(elements),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.picture(self.write("b.xmp", contents)), self.expected)

    @unittest.skipUnless(shutil.which("exiftool"), "ExifTool is not installed")
    def test_after_exiftool(self):
        subprocess.run(["exiftool", "-q", "-Rating=4", "a.xmp"], cwd=self.folder, check=True)
        try:
            ET.parse(self.folder / "a.xmp")
        except ET.ParseError:
            self.skipTest("this ExifTool, like Debian 13's, ruins values that end in '='")
        self.assertEqual(self.picture("a.xmp"), self.expected)

    def test_within_a_jpeg(self):
        self.succeeds(self.raw, "plain.jpg", "--omit", "all")
        self.fails(1, "holds no edit", self.raw, "plain.jpg", "out.png")
        self.succeeds(self.raw, "rated.jpg", "--omit", "all")
        rate = ["exiftool", "-q", "-XMP:Rating=3", self.folder / "rated.jpg"]
        subprocess.run(rate, check=True)
        self.fails(1, "holds no edit", self.raw, "rated.jpg", "out.png")
        jpeg = (self.folder / "plain.jpg").read_bytes()
        segment = b"http://ns.adobe.com/xap/1.0/\0" + self.text.encode()
        marker = b"\xff\xe1" + struct.pack(">H", len(segment) + 2)
        name = self.write("edit.jpg", jpeg[:2] + marker + segment + jpeg[2:])
        self.assertEqual(self.picture(name), self.expected)

    def test_json_from_windows(self):
        text = json.dumps(self.edit("a.xmp"), indent=1, ensure_ascii=False).replace("\n", "\r\n")
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            name = self.write("b.json", text.encode(encoding))
            self.assertEqual(self.picture(name), self.expected)


class Writing(EditTest):
    def test_changes_join_the_history_and_all_else_stays(self):
        future = {"operation": "future", "enabled": 0, "modversion": 9, "params": "0102"}
        more = "xmp:Rating='4' xmlns:o='urn:other' o:note='a &amp; b'"
        name = self.write("a.xmp", history([future, item(1), item(2)], end=2, more=more))
        changed = self.picture(name, "--set", "exposure.exposure=0.25", "--write-sidecar", name)
        self.assertEqual(self.picture(name), changed)
        description = next(ET.parse(self.folder / name).iter(RDF + "Description"))
        self.assertEqual(description.get("{urn:other}note"), "a & b")
        self.assertEqual(description.get("{http://ns.adobe.com/xap/1.0/}Rating"), "4")
        blocks = [node.get(DT + "params") for node in description.iter(RDF + "li")]
        self.assertEqual([blocks[0], blocks[1], blocks[-1]], ["0102", exposure(1), exposure(2)])

    def test_a_full_disk_leaves_the_old_file(self):
        text = history([item(1)])
        name = self.write("a.xmp", text)

        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (700, 700))

        self.fails(1, "a.xmp", self.raw, name, "--write-sidecar", name, preexec_fn=limit)
        self.assertEqual((self.folder / name).read_text(), text)

    def test_a_picture_is_not_overwritten(self):
        self.succeeds(self.raw, "a.jpg")
        self.fails(1, "not XML", self.raw, "--write-sidecar", "a.jpg")

    def test_own_modules_stay_out_of_the_history(self):
        env = {"METOL_PLUGIN_PATH": str(BIN / "../lib/metol-tests")}
        expected = self.develop("--set", "echo.amount=0.3", "--write-sidecar", "a.xmp", env=env)
        self.assertEqual(self.picture("a.xmp", env=env), expected)
        stored = next(ET.parse(self.folder / "a.xmp").iter(DT + "history"))
        self.assertNotIn("echo", [node.get(DT + "operation") for node in stored.iter()])
        self.fails(1, "'echo'", self.raw, "a.xmp", "out.png")

    def test_json_and_sidecar_say_the_same(self):
        edit = self.edit(self.masked(feathering_radius=3), "--write-sidecar", "a.xmp")
        self.assertEqual(self.edit("a.xmp"), edit)
        self.assertEqual(self.edit(self.write("b.json", edit)), edit)

    @unittest.skipUnless(CORPUS.is_dir(), "there is no corpus")
    def test_the_corpus_loses_nothing(self):
        def facts(path):
            return [
                (key, value)
                for node in ET.parse(path).iter()
                for key, value in [*node.attrib.items(), (node.tag, (node.text or "").strip())]
                if not re.search("(num|history_end|xmp_version|_hash|presets_applied)$", key)
            ]

        for sidecar in sorted(CORPUS.glob("conformance/*/edit.xmp")):
            with self.subTest(sidecar.parent.name):
                (self.folder / "a.xmp").unlink(missing_ok=True)
                edit = self.edit(sidecar, "--write-sidecar", "a.xmp")
                self.assertLessEqual(set(facts(sidecar)), set(facts(self.folder / "a.xmp")))
                self.assertEqual(self.edit("a.xmp"), edit)
                self.assertEqual(self.edit(self.write("a.json", edit)), edit)


class Styles(EditTest):
    def style(self, path, enabled=1):
        return self.write(
            path,
            "<darktable_style version='1.0'><info><name>_l10n_looks|Bright</name></info><style>"
            f"<plugin><num>0</num><module>5</module><operation>exposure</operation><op_params>"
            f"{exposure(2)}</op_params><enabled>{enabled}</enabled><multi_name/></plugin>"
            "</style></darktable_style>",
        )

    def test_a_style_adds_or_replaces(self):
        sidecar, style = self.write("a.xmp", history([item(1)])), self.style("a.dtstyle")
        self.assertEqual(self.exposures(sidecar, "--style", style), [2, 1])
        self.assertEqual(self.exposures(sidecar, "--style", style, "--style-overwrite"), [2])
        self.assertEqual(self.exposures(sidecar, "--style", self.style("off.dtstyle", 0)), [])

    def test_a_style_by_its_name(self):
        os.makedirs(self.folder / "darktable/styles")
        self.style("darktable/styles/my look.dtstyle")
        env = {"XDG_CONFIG_HOME": str(self.folder)}
        for name in ("my look", "looks|Bright"):
            self.assertEqual(self.exposures("--style", name, "--style-overwrite", env=env), [2])
        self.fails(2, "neither a file nor a style", self.raw, "a.png", "--style", "dull", env=env)

    def test_a_style_of_the_editors_is_a_whole_look(self):
        """This is all that the first editor wrote to tell its styles from darktable's."""
        text = (self.folder / self.style("a.dtstyle")).read_text()
        field = "<multi_name_hand_edited>0</multi_name_hand_edited>"
        style = self.write("a.dtstyle", text.replace("</plugin>", field + "</plugin>"))
        self.assertEqual(self.exposures("--style", style), [2])
        self.assertEqual(
            self.develop("--style", style), self.develop("--style", style, "--style-overwrite")
        )

    def test_what_is_no_style(self):
        name = self.write("a.xmp", history([]))
        self.fails(1, "not a darktable style", self.raw, "a.png", "--style", name)


class Refusals(EditTest):
    def with_shape(self, kind, count, points):
        blend = struct.pack("<IIfIi", 3, 0x18, 100, 0, 1).ljust(300, b"\0").hex()
        shape = {"mask_id": 1, "mask_type": kind, "mask_version": 6, "mask_nb": count}
        masks = records("masks_history", [{**shape, "mask_points": points.hex()}])
        return history([item(1, blendop_version=7, blendop_params=blend)], body=masks)

    def test_damaged_blocks(self):
        self.refuses("has 20 bytes of parameters, not 2", history([item(1, params="0000")]))
        self.refuses("exposure.exposure takes", history([item(math.nan)]))
        self.refuses("blend has 420", history([item(1, blendop_version=14, blendop_params="01")]))
        self.refuses("has 16 bytes, not 4", self.with_shape(1, 1, bytes(4)))
        self.refuses("circle.radius", self.with_shape(1, 1, struct.pack("<4f", 0, 0, math.nan, 0)))
        self.refuses("contains itself", self.with_shape(4, 1, struct.pack("<iiif", 1, 1, 3, 1)))

    def test_an_undeclared_prefix_is_not_taken_for_an_empty_edit(self):
        text = history([item(1)])
        self.refuses("is not declared", text.replace("xmlns:darktable", "xmlns:other"))
        foreign = self.write("a.xmp", history([item(1)], more="other:thing='1'"))
        self.assertEqual(self.exposures(foreign), [1])

    def test_what_is_missing_is_named(self):
        self.refuses("version 99 of exposure", history([item(1, modversion=99)]))
        self.refuses("from a newer darktable", history([item(1, modversion=99)]))
        self.refuses("'future'", history([item(1, operation="future")]))
        self.refuses("xmp_version", history([], 6))
        self.refuses("mask_type 256", self.with_shape(256, 0, b""))

    def test_limits(self):
        bomb = "gz99" + base64.b64encode(zlib.compress(bytes(5 << 20))).decode()
        self.refuses("at most 4 MB", history([item(1, params=bomb)]))
        self.refuses("at most 10000 items", history([item(1)] * 10001))
        self.refuses("DOCTYPE", "<!DOCTYPE x [<!ENTITY a 'b'>]>" + history([]))
        os.truncate(self.folder / "bad.xmp", 65 << 20)
        self.fails(1, "at most 64 MB", self.raw, "bad.xmp", "out.png")
        deep = [group(n, n + 1) for n in range(9, 50)]
        self.fails(1, "at most 32 deep", self.raw, self.masked(deep), "out.png")
        wide = [group(n, n + 1, n + 1) for n in range(9, 39)]
        self.fails(1, "at most 200000 points", self.raw, self.masked(wide), "out.png")

    def test_mistakes_in_json(self):
        def module(**entry):
            return {"modules": [{"operation": "exposure", **entry}]}

        self.refuses("no field 'exposer'", module(params={"exposer": 1}))
        self.refuses("exposure.mode takes manual", module(params={"mode": "automatic"}))
        self.refuses("enabld", module(enabld=True))
        self.refuses("line 1", '{"metol_edit": 1,}')


if __name__ == "__main__":
    unittest.main()

"""metol-cli --write-sidecar loses nobody's work; and edits that only darktable's library has."""

import base64
import contextlib
import os
import re
import resource
import shutil
import sqlite3
import subprocess
import unittest
import xml.etree.ElementTree as ET
import zlib

from support import BIN
from test_sidecars import DT, RDF, EditTest, history, item, packet

SIDECAR = "p.dng.xmp"


class PhotoTest(EditTest):
    def setUp(self):
        super().setUp()
        shutil.copy(self.raw, self.folder / "p.dng")
        self.sidecar = self.folder / SIDECAR

    def save(self, *arguments, **options):
        self.succeeds("p.dng", *arguments, "--write-sidecar", SIDECAR, **options)

    def start(self, *arguments):
        command = [BIN / "metol-cli", "p.dng", *arguments, "--write-sidecar", SIDECAR]
        return subprocess.Popen(
            command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )

    def enabled(self):
        return {m["operation"] for m in self.edit(source="p.dng")["modules"] if m["enabled"]}


class Saving(PhotoTest):
    def around_an_export(self, mine, theirs):
        """The export goes into a pipe, and is larger than that holds."""
        with self.start("-", "--out-ext", "pfm", *mine) as slow:
            slow.stdout.read(1)
            self.save(*theirs)
            return slow.communicate()[1].decode(), slow.returncode

    def test_what_was_saved_during_an_export_stays(self):
        self.save("--set", "exposure.exposure=1")
        result = self.around_an_export(["--enable", "vignette"], [self.masked()])
        self.assertEqual(result, ("", 0))
        self.assertIn("vignette", self.enabled())
        self.assertEqual(self.exposures(source="p.dng"), [1.5])
        self.assertEqual(len(self.edit(source="p.dng")["shapes"]), 2)

    def test_two_changes_to_one_module_are_an_error(self):
        said, status = self.around_an_export(*(["--set", f"exposure.exposure={n}"] for n in (1, 2)))
        self.assertEqual(status, 1)
        self.assertIn("exposure was changed elsewhere", said)
        self.assertEqual(self.exposures(source="p.dng"), [2])

    def test_eight_at_once(self):
        modules = {
            "vignette",
            "sharpen",
            "bilat",
            "monochrome",
            "crop",
            "shadhi",
            "agx",
            "nlmeans_rgb",
        }
        for state in "absent", "there", "linked":
            with self.subTest(state):
                self.sidecar.unlink(missing_ok=True)
                if state != "absent":
                    self.save()
                if state == "linked":
                    os.link(self.sidecar, self.folder / "other.xmp")
                processes = [self.start("--enable", module) for module in modules]
                self.assertEqual([p.communicate()[1] for p in processes], [b""] * 8)
                self.assertLessEqual(modules, self.enabled())

    def test_a_read_only_sidecar(self):
        self.write(SIDECAR, history([item(1)]))
        self.sidecar.chmod(0o444)
        self.fails(1, "read-only", "p.dng", "--enable", "vignette", "--write-sidecar", SIDECAR)
        self.assertEqual(self.sidecar.read_text(), history([item(1)]))

    def test_links_stay(self):
        first, second = (self.folder / name for name in ("first.xmp", "second.xmp"))
        first.write_text(history([item(1)]) + " " * 20000)
        os.link(first, second)
        self.sidecar.symlink_to(first)
        self.save("--set", "exposure.exposure=2")
        self.assertTrue(self.sidecar.is_symlink() and first.samefile(second))
        self.assertEqual(self.exposures(second), [2])

        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (len(saved) + 10,) * 2)

        saved = first.read_bytes()
        self.fails(
            1, SIDECAR, "p.dng", "--enable", "agx", "--write-sidecar", SIDECAR, preexec_fn=limit
        )
        self.assertEqual(first.read_bytes(), saved)

    def test_owner_and_permissions_stay(self):
        self.save()
        self.sidecar.chmod(0o660)
        if os.getuid() == 0:
            os.chown(self.sidecar, 1234, 5678)
        with contextlib.suppress(OSError):  # not every file system has these
            os.setxattr(self.sidecar, "user.tag", b"red")

        def facts():
            status = self.sidecar.stat()
            return status.st_uid, status.st_gid, status.st_mode, os.listxattr(self.sidecar)

        before = facts()
        self.save("--enable", "vignette")
        self.assertEqual(facts(), before)

    def test_the_edit_of_an_earlier_export(self):
        self.succeeds("p.dng", "exported.jpg", "--set", "exposure.exposure=2")
        self.save("exported.jpg")
        self.assertEqual(self.exposures(source="p.dng"), [2])
        change = "--set", "exposure.exposure=3"
        self.fails(2, "--sidecar", "p.dng", "exported.jpg", *change, "--write-sidecar", SIDECAR)
        self.save("exported.jpg", *change, "--overwrite")
        self.save("new.jpg")
        self.assertEqual({p.name for p in self.folder.glob("*.jpg")}, {"exported.jpg", "new.jpg"})
        self.assertEqual(self.exposures("new.jpg"), [3])

    def test_an_exports_profile_is_no_part_of_the_edit(self):
        profile = "--icc-type", "adobergb", "--icc-intent", "saturation"
        self.save("wide.jpg", *profile)
        for arguments in [SIDECAR], ["wide.jpg"], profile:
            self.assertEqual(self.edit(*arguments), self.edit())
        self.assertEqual(self.develop(*profile), self.develop("--set", "colorout.type=adobergb"))

    def test_a_history_has_what_darktable_would_put_in_front(self):
        self.save(self.masked())
        self.assertEqual(self.sidecar.read_text().count('operation="gamma"'), 1)


def block(text):
    return zlib.decompress(base64.b64decode(text[4:])) if text[:2] == "gz" else bytes.fromhex(text)


class Library(PhotoTest):
    """The tables are darktable's, less the columns that say nothing of an edit."""

    def setUp(self):
        super().setUp()
        self.expected = self.picture(self.masked(), "--write-sidecar", "a.xmp")
        self.database = sqlite3.connect(self.folder / "my #1?.db", isolation_level=None)
        self.addCleanup(self.database.close)
        self.library = "--library", "my #1?.db"
        (self.folder / "link").symlink_to(self.folder)
        self.fill("film_rolls", "id folder", [(1, "/elsewhere"), (2, f"{self.folder}/link")])
        images = [
            (n, film, "p.dng", v, 512, 0, 99) for n, film, v in [(1, 1, 0), (2, 2, 1), (3, 2, 0)]
        ]
        self.fill("images", "id film_id filename version flags raw_parameters history_end", images)
        self.fill("module_order", "imgid version iop_list", [(3, 4, None)])
        alike = "num operation enabled blendop_params blendop_version multi_priority multi_name"
        self.copy("history", f"{alike} module op_params", f"{alike} modversion params")
        self.copy(
            "masks_history",
            "num formid form name version points points_count source",
            "mask_num mask_id mask_type mask_name mask_version mask_points mask_nb mask_src",
        )

    def fill(self, table, columns, rows):
        self.database.execute(f"CREATE TABLE {table} ({', '.join(columns.split())})")
        marks = ", ".join("?" * len(columns.split()))
        self.database.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)

    def copy(self, table, columns, properties):
        def value(node, name):
            text = node.get(DT + name)
            if text and re.search("params|points|src", name):
                return block(text)
            return int(text) if text and text.isdigit() else text

        nodes = next(ET.parse(self.folder / "a.xmp").iter(DT + table)).iter(RDF + "li")
        rows = [(3, *(value(node, name) for name in properties.split())) for node in nodes]
        self.fill(table, f"imgid {columns}", rows)

    def test_it_is_read_while_darktable_has_it_locked(self):
        self.database.execute("BEGIN EXCLUSIVE")
        self.assertEqual(self.develop(*self.library, source="p.dng"), self.expected)
        self.assertEqual(self.develop(*self.library), self.develop())

    def test_only_a_sidecar_with_an_edit_comes_first(self):
        self.write(SIDECAR, history([item(1)]))
        self.assertEqual(self.exposures(*self.library, source="p.dng"), [1])
        self.write(SIDECAR, packet("xmp:Rating='3'"))
        self.save(*self.library)
        self.assertEqual(self.develop(source="p.dng"), self.expected)
        self.assertIn('Rating="3"', self.sidecar.read_text())

    def test_what_is_no_library(self):
        for name in ":memory:", "new.db", self.write("empty.db", ""):
            self.assertEqual(self.develop("--library", name, source="p.dng"), self.develop())
        self.fails(1, "not a database", "p.dng", "p.jpg", "--library", "a.xmp")


if __name__ == "__main__":
    unittest.main()

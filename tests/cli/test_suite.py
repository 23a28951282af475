"""metol-deltae and metol-suite catch what they are there to catch."""

import json
import shutil
import unittest
from xml.etree import ElementTree

from support import BIN, ProgramTest, has_opencl, run


class DeltaE(ProgramTest):
    def test_reports_and_statuses(self):
        self.succeeds(self.raw, "a.png")
        self.succeeds(self.raw, "b.png", "--set", "exposure.exposure=1.2")
        self.succeeds(self.raw, "small.png", "--width", 50)
        same = run("metol-deltae", "a.png", "a.png", cwd=self.folder)
        self.assertEqual(same.returncode, 0)
        for line in ["Max dE", "Avg dE", "Std dE", "avg + 9 std", "Pixels above tolerance"]:
            self.assertIn(line, same.stdout)
        other = run("metol-deltae", "a.png", "b.png", "--json", "--diff", "d.png", cwd=self.folder)
        self.assertEqual(other.returncode, 1)
        self.assertGreater(json.loads(other.stdout)["percent_above_tolerance"], 50)
        self.assertTrue((self.folder / "d.png").exists())
        self.assertEqual(run("metol-deltae", "a.png", "small.png", cwd=self.folder).returncode, 2)


class Suite(ProgramTest):
    def suite(self, *arguments, device="none", program="metol-suite"):
        options = ["--reports", "reports", "--device", device]
        return run(program, *options, *arguments, cwd=self.folder)

    def make_case(self):
        (self.folder / "cases").mkdir()
        made = self.suite("--cases", "cases", "--new", "0001-a", "--set", "exposure.exposure=1")
        self.assertEqual(made.returncode, 0, made.stderr)
        return self.folder / "cases/0001-a/expected.png"

    def test_a_wrong_picture_fails_until_it_is_updated(self):
        expected = self.make_case()
        self.succeeds(self.raw, expected, "--overwrite", "--set", "exposure.exposure=1.01")
        wrong = expected.read_bytes()
        self.assertEqual(self.suite("--cases", "cases").returncode, 1)
        self.assertEqual(expected.read_bytes(), wrong)
        junit = ElementTree.parse(self.folder / "reports/junit.xml")
        self.assertEqual(len(junit.findall(".//failure")), 1)
        self.assertIn("0001-a.difference.png", (self.folder / "reports/index.html").read_text())
        self.assertEqual(self.suite("--cases", "cases", "--update").returncode, 0)
        self.assertEqual(self.suite("--cases", "cases", "--module", "exposure").returncode, 0)

    @unittest.skipUnless(has_opencl(), "there is no OpenCL device")
    def test_a_last_bit_on_the_device_fails(self):
        self.make_case()
        copy = self.folder / "copy"
        for part in ["bin", "lib", "share/metol"]:
            shutil.copytree(BIN.parent / part, copy / part, symlinks=True)
        header = copy / "lib/metol/kernels/exposure/exposure.h"
        header.write_text(header.read_text().replace("a->gain", "(a->gain * 1.0000001f)"))
        result = self.suite("--cases", "cases", device="opencl:0", program=copy / "bin/metol-suite")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stdout, r"differ by [1-9]\d* pixels")

    def test_the_list_of_gaps_only_shrinks(self):
        for name, exposure in [("right", 1), ("wrong", 2)]:
            (self.folder / name).mkdir()
            sidecar = ["--write-sidecar", f"{name}/edit.xmp", "--overwrite"]
            self.succeeds(self.raw, "a.png", "--set", f"exposure.exposure={exposure}", *sidecar)
            self.succeeds(self.raw, f"{name}/expected.png", "--set", "exposure.exposure=1")
        shutil.copy(self.raw, self.folder)
        (self.folder / "cases.tsv").write_text(
            "case\tgroup\traw\toptions\tmean_limit\tblock\toperations\n"
            "right\tbase\tsample.dng\t\t0.1\t1\texposure:7\n"
            "wrong\tbase\tsample.dng\t\t0.1\t1\texposure:7\n"
        )
        for gaps, status in [("", 1), ("wrong\n", 0), ("wrong\nright\n", 1)]:
            with self.subTest(gaps):
                (self.folder / "gaps.txt").write_text(gaps)
                result = self.suite("--corpus", ".", "--gaps", "gaps.txt")
                self.assertEqual(result.returncode, status, result.stdout)


if __name__ == "__main__":
    unittest.main()

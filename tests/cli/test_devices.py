"""metol-cli with OpenCL: the choice of device, and the cache of binaries."""

import json
import re
import shutil
import unittest
from concurrent.futures import ThreadPoolExecutor

from support import BIN, ProgramTest, has_opencl, run


class WithoutOpenCL(ProgramTest):
    def test_the_cpu_does_it(self):
        (self.folder / "vendors").mkdir()
        env = {"OCL_ICD_VENDORS": str(self.folder / "vendors"), "XDG_CACHE_HOME": str(self.folder)}
        self.assertEqual(self.develop(env=env), self.develop("--device", "cpu"))
        self.assertNotIn("opencl:0", self.succeeds("--list-devices", env=env).stdout)


@unittest.skipUnless(has_opencl(), "there is no OpenCL device")
class Paths(ProgramTest):
    def test_auto_leaves_a_small_job_to_the_cpu(self):
        self.assertNotIn("on GPU", self.succeeds(self.raw, "a.jpg", "-d", "perf").stderr)

    def test_analysis_finds_the_same_on_every_path(self):
        reports = set()
        for path in [["cpu"], ["cpu", "--tile-size", 37, "--threads", 3], ["opencl"]]:
            said = self.succeeds(self.raw, "a.pfm", "-d", "pipe", "--device", *path).stderr
            reports.add(tuple(re.findall("highlights: .*", said)))
        self.assertEqual(len(reports), 1, reports)
        self.assertRegex(str(reports), r"chroma")

    def test_the_cpu_takes_what_does_not_fit_the_device(self):
        raw = self.folder / "large.dng"
        run("metol-sample", "--width", 900, raw, check=True)
        edit = ["--set=diffuse.radius=200", "--set=diffuse.first=0.5", "--set=diffuse.iterations=2"]
        expected = self.develop(*edit, "--device=cpu", source=raw)
        refusal = self.cli(raw, "a.pfm", *edit, "--device=cpu", "--memory=1").stderr
        budget = re.search(r"needs (\d+) MB", refusal)[1]
        options = ["--device=opencl", f"--memory={budget}", "-d", "pipe"]
        self.assertIn("the CPU takes over", self.succeeds(raw, "a.pfm", *edit, *options).stderr)
        self.assertTrue((self.folder / "a.pfm").read_bytes() == expected)

    def test_a_batch_works_ahead_and_keeps_its_order(self):
        """A photo is computed while the one before is encoded. The third is no photo."""
        names = ["a.dng", "b.dng", "c.dng", "d.dng"]
        for width, name in zip([120, 180, 60, 150], names, strict=True):
            run("metol-sample", "--width", width, self.folder / name, check=True)
        (self.folder / "c.dng").write_bytes(b"not a photo")
        results = {}
        for device in ["cpu", "opencl"]:
            edit = ["--set=bilat.detail=0.4", "--enable=dither", "--device", device, "--json"]
            said = self.cli(*names, f"{device}/$(FILE_NAME).png", *edit).stdout
            lines = [json.loads(line) for line in said.splitlines()]
            pictures = [path.read_bytes() for path in sorted((self.folder / device).iterdir())]
            results[device] = [(x["input"], x["status"], x["warnings"]) for x in lines], pictures
        self.assertEqual(len(results["cpu"][1]), 3)
        self.assertTrue(results["cpu"] == results["opencl"])

    def test_each_kernel_is_timed(self):
        said = self.succeeds(self.raw, "a.jpg", "--device", "opencl", "-d", "opencl").stderr
        self.assertRegex(said, r"rcd_blocks_kernel +[\d.]+ ms")

    def test_point_modules_share_a_kernel_and_pixels_move_once(self):
        """Formulas, a table and scratch planes, on a picture just large enough, in six tiles."""
        raw = self.folder / "large.dng"
        run("metol-sample", "--width", 1320, raw, check=True)
        edit = ["--enable", "colorbalancergb", "--set", "colorbalancergb.vibrance=0.3"]
        options = ["--device", "opencl", "--tile-size", 500, "-d", "opencl"]
        said = self.succeeds(raw, "a.pfm", *edit, *options).stderr
        expected = self.develop(*edit, "--device", "cpu", source=raw)
        self.assertTrue((self.folder / "a.pfm").read_bytes() == expected)
        self.assertRegex(said, r"fused_kernel .* in 6 launches")
        self.assertNotRegex(said, "exposure|colorin|calibration|balance|sigmoid|colorout")
        up, down = map(float, re.search(r"([\d.]+) MB up, ([\d.]+) MB down", said).groups())
        self.assertAlmostEqual(up, raw.stat().st_size / 1e6, delta=0.1)
        self.assertAlmostEqual(down, len(expected) / 1e6, delta=0.1)


@unittest.skipUnless(has_opencl(), "there is no OpenCL device")
class Cache(ProgramTest):
    def setUp(self):
        super().setUp()
        self.succeeds(self.raw, "in.pfm", "--width", 30)
        self.plugins = shutil.copytree(BIN / "../lib/metol-tests", self.folder / "plugins")
        self.expected = self.echo("cpu")[0]

    def echo(self, device="opencl", name="out.pfm"):
        """The picture, and whether the plugin's program was compiled."""
        env = {"METOL_PLUGIN_PATH": str(self.plugins), "XDG_CACHE_HOME": str(self.folder / "cache")}
        options = ["--bare", "--enable", "echo", "--overwrite", "--device", device, "-d", "opencl"]
        said = self.succeeds("in.pfm", name, *options, env=env).stderr
        self.assertNotIn("using the CPU", said)
        return (self.folder / name).read_bytes(), "echo.cl: compiled" in said

    def test_a_changed_header_is_compiled_again(self):
        self.assertEqual(self.echo(), (self.expected, True))
        self.assertEqual(self.echo(), (self.expected, False))
        header = self.plugins / "echo.h"
        header.write_text(header.read_text().replace("a->amount", "0.25f"))
        picture, compiled = self.echo()
        self.assertTrue(compiled)
        self.assertNotEqual(picture, self.expected)

    def test_damaged_files_are_replaced(self):
        self.echo()
        for damage in [lambda data: data[: len(data) // 2], lambda data: data[:-9] + b"damaged!!"]:
            for path in (self.folder / "cache/metol").glob("*.bin"):
                path.write_bytes(damage(path.read_bytes()))
            self.assertEqual(self.echo(), (self.expected, True))
        self.assertEqual(self.echo(), (self.expected, False))

    def test_two_processes_share_it(self):
        with ThreadPoolExecutor() as pool:
            results = list(pool.map(lambda name: self.echo(name=name), ["a.pfm", "b.pfm"]))
        self.assertEqual([picture for picture, _ in results], [self.expected] * 2)
        self.assertEqual(self.echo(), (self.expected, False))


if __name__ == "__main__":
    unittest.main()

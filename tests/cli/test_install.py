"""An installed copy, moved elsewhere, and the examples built against it."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from support import BIN, ProgramTest, has_opencl, run

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def call(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


class Installed(ProgramTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        call("cmake", "--install", BIN.parent, "--prefix", cls.shared / "first")
        cls.prefix = (cls.shared / "first").rename(cls.shared / "moved")
        cls.plugin = cls.build("fade")
        call("cmake", "--install", cls.plugin, "--prefix", cls.prefix)

    @classmethod
    def build(cls, example):
        folder = cls.shared / example
        call("cmake", "-S", EXAMPLES / example, "-B", folder, f"-DCMAKE_PREFIX_PATH={cls.prefix}")
        call("cmake", "--build", folder)
        return folder

    def cli(self, *arguments, **options):
        return run(self.prefix / "bin/metol-cli", *arguments, cwd=self.folder, **options)

    def compile(self, package, *arguments):
        environment = {**os.environ, "PKG_CONFIG_PATH": str(self.prefix / "lib/pkgconfig")}
        flags = shlex.split(call("pkg-config", "--cflags", "--libs", package, env=environment))
        call("cc", "-Wall", "-Werror", *arguments, *flags, cwd=self.folder)

    def test_it_needs_nothing_of_the_build(self):
        self.assertIn(str(self.prefix), call("ldd", self.prefix / "bin/metol-cli"))
        run("metol-cli", self.raw, self.folder / "built.pfm", check=True)
        self.assertTrue(self.develop() == (self.folder / "built.pfm").read_bytes())
        self.assertIn("darktable", call(self.prefix / "libexec/metol/darktable-cli", "--version"))

    def test_the_library_has_a_soname_and_only_its_own_symbols(self):
        library = self.prefix / "lib/libmetol.so"
        self.assertIn("[libmetol.so.0]", call("readelf", "-d", library))
        symbols = call("nm", "-D", "--defined-only", "--format=just-symbols", library).split()
        self.assertEqual([name for name in symbols if not name.startswith("mt_")], [])

    def test_the_program_builds_either_way(self):
        self.compile("metol", EXAMPLES / "thumbnail/thumbnail.c", f"-Wl,-rpath,{self.prefix}/lib")
        self.succeeds(self.raw, "own.jpg", "--omit", "location")
        for program in [self.folder / "a.out", self.build("thumbnail") / "thumbnail"]:
            self.assertRegex(call(program, self.raw, self.folder / "a.jpg"), r"^#[0-9a-f]{6}\n$")
            pictures = {(self.folder / name).read_bytes() for name in ["a.jpg", "own.jpg"]}
            self.assertEqual(len(pictures), 1)

    def test_the_plugin_appears_in_the_command(self):
        self.assertIn("Fades the picture", self.succeeds("--list-modules").stdout)
        faded = self.develop("--enable", "fade")
        self.assertTrue(faded != self.develop())
        if has_opencl():
            said = self.succeeds(
                self.raw, "a.pfm", "--enable=fade", "--device=opencl", "-d", "perf"
            )
            self.assertRegex(said.stderr, "fade .* on GPU")
            self.assertTrue((self.folder / "a.pfm").read_bytes() == faded)

    @unittest.skipUnless((BIN / "metol").exists(), "the editor is not built")
    def test_the_plugin_appears_in_the_editor(self):
        sys.path.append(str(EXAMPLES.parent / "tests/editor"))
        from driver import Editor, Screen

        screen = Screen()
        self.addCleanup(screen.close)
        installed = ("sh", "-c", 'exec "$0" "$2"', str(self.prefix / "bin/metol"))
        editor = Editor(screen, self.folder, shutil.copy(self.raw, self.folder), launcher=installed)
        self.addCleanup(editor.kill)
        editor.wait_for_view()
        editor.open_module("fade")
        self.assertIsNotNone(editor.find("fade.grey"))
        for name in ["applications/metol.desktop", "icons/hicolor/scalable/apps/metol.svg"]:
            self.assertTrue((self.prefix / "share" / name).is_file(), name)

    def test_the_plugin_passes_the_generic_tests(self):
        kinds = ["table", "old-versions", "same-bits", "footprint", "bad-values"]
        paths = [word for kind in kinds for word in ["-p", f"/{kind}/fade"]]
        result = run("test-modules", *paths, env={"METOL_PLUGIN_PATH": str(self.plugin)})
        self.assertEqual(len(re.findall(r"(?m)^ok \d+ /.*/fade", result.stdout)), 5, result.stdout)

    def test_an_edit_from_the_tutorials_first_version_keeps_its_picture(self):
        tutorial = (EXAMPLES.parent / "docs/plugin-tutorial.md").read_text("utf-8")
        for name, code in re.findall(r"(?s)`(fade\.\w+)`[^`]*:\n\n```c\n(.*?)```", tutorial):
            (self.folder / name).write_text(code)
        self.compile("metol-plugin", "-shared", "-fPIC", "fade.c", "-o", "fade.so")
        first = {"METOL_PLUGIN_PATH": str(self.folder)}
        self.assertIn("version 1", self.succeeds("--describe", "fade", env=first).stdout)
        old = self.develop("--set", "fade.amount=0.3", "--write-sidecar", "old.xmp", env=first)
        self.assertTrue(self.develop("--sidecar", "old.xmp") == old)
        self.assertTrue(self.develop("--set", "fade.amount=0.3") != old)

    @unittest.skipUnless(shutil.which("bash"), "there is no bash")
    def test_completion(self):
        script = self.prefix / "share/bash-completion/completions/metol-cli"
        for before, word, expected in [
            ("a.nef", "--skip", "--skip-existing"),
            ("--enable", "fad", "fade"),
            ("--set", "fade.g", "fade.grey="),
        ]:
            line = '. "$0"; _metol_cli "$@"; echo "${COMPREPLY[@]}"'
            said = call("bash", "-c", line, script, self.prefix / "bin/metol-cli", word, before)
            self.assertEqual(said.strip(), expected)


if __name__ == "__main__":
    unittest.main()

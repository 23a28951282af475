"""An installed copy, moved elsewhere, and the examples built against it."""

import filecmp
import os
import re
import shlex
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from support import BIN, ProgramTest, has_opencl, run

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES, RELEASED = ROOT / "examples", ROOT / "tests/released"
HAS_NINJA = (BIN.parent / "build.ninja").exists()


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
        cls.plugin = cls.build(EXAMPLES / "fade")
        cls.clarity = cls.build(EXAMPLES / "clarity")
        for plugin in [cls.plugin, cls.clarity]:
            call("cmake", "--install", plugin, "--prefix", cls.prefix)

    @classmethod
    def build(cls, source):
        folder = cls.shared / f"{source.parent.name}-{source.name}"
        generator = ["-G", "Ninja"] if HAS_NINJA else []
        call("cmake", "-S", source, "-B", folder, *generator, f"-DCMAKE_PREFIX_PATH={cls.prefix}")
        call("cmake", "--build", folder)
        return folder

    def cli(self, *arguments, **options):
        return run(self.prefix / "bin/metol-cli", *arguments, cwd=self.folder, **options)

    def flags(self, package):
        environment = {**os.environ, "PKG_CONFIG_PATH": str(self.prefix / "lib/pkgconfig")}
        return shlex.split(call("pkg-config", "--cflags", "--libs", package, env=environment))

    def compile(self, package, *arguments):
        call("cc", "-Wall", "-Werror", *arguments, *self.flags(package), cwd=self.folder)

    def runs_everywhere(self, module, env=None):
        """Returns the module's picture, which every vector width and OpenCL must give."""
        picture = self.develop("--enable", module, env=env)
        self.assertTrue(picture != self.develop())
        self.assertTrue(picture == self.develop("--enable", module, "--vectors=generic", env=env))
        if has_opencl():
            options = ["--enable", module, "--device=opencl", "--overwrite", "-d", "perf"]
            said = self.succeeds(self.raw, "a.pfm", *options, env=env).stderr
            self.assertRegex(said, f"{module} .* on GPU")
            self.assertTrue((self.folder / "a.pfm").read_bytes() == picture)
        return picture

    def test_it_needs_nothing_of_the_build(self):
        self.assertIn(str(self.prefix), call("ldd", self.prefix / "bin/metol-cli"))
        run("metol-cli", self.raw, self.folder / "built.pfm", check=True)
        self.assertTrue(self.develop() == (self.folder / "built.pfm").read_bytes())
        self.assertIn("darktable", call(self.prefix / "libexec/metol/darktable-cli", "--version"))

    def test_the_library_exports_what_its_headers_declare(self):
        library = self.prefix / "lib/libmetol.so"
        self.assertIn("[libmetol.so.1]", call("readelf", "-d", library))
        listed = (ROOT / "src/libmetol.map").read_text("utf-8")
        declared = call(sys.executable, ROOT / "tools/list-symbols")
        self.assertTrue(listed == declared, "run tools/list-symbols > src/libmetol.map")
        symbols = call("nm", "-D", "--defined-only", "--format=just-symbols", library).split()
        self.assertEqual(set(symbols), set(re.findall(r"(\w+);", listed)))

    def test_each_header_stands_alone(self):
        headers = (self.prefix / "include").rglob("*.h")
        headers = [h for h in headers if "A part of" not in h.read_text("utf-8")]
        for number, header in enumerate(headers):
            (self.folder / f"{number}.c").write_text(f'#include "{header}"\n')
        self.compile("metol-plugin", "-fsyntax-only", *self.folder.glob("*.c"))

    def test_a_pass_is_checked_by_the_compiler(self):
        def complaints(declaration="MT_PASS(fill, level)", args="&(level){1}", own=""):
            (self.folder / "fill.h").write_text(f"""#include "kernels/pass.h"
                typedef struct {{ float value; }} level;
                typedef struct {{ float value; }} other;
                MT_INLINE void fill(mt_io io, const level *a, int x, int y)
                {{ mt_set(io.out, 0, x, y, a->value); }}
                {declaration}""")
            (self.folder / "fill.c").write_text(f"""#include <metol/iop.h>
                #include "fill.h"
                {own}
                void run(mt_tile *tile, mt_target target, void *untyped)
                {{ MT_RUN(target, tile, fill, {args}, tile->out.rect, (mt_io){{0}}); }}""")
            command = ["cc", "-w", "-c", "fill.c", *self.flags("metol-plugin")]
            result = subprocess.run(command, capture_output=True, text=True, cwd=self.folder)
            return result.stderr if result.returncode else ""

        self.assertEqual(complaints(), "")
        self.assertIn("not the arguments that fill", complaints(args="&(other){1}"))
        self.assertIn("not the arguments that fill", complaints(args="untyped"))
        self.assertIn("fill does not have the type", complaints("MT_PASS(fill, other)"))
        self.assertIn("fill does not have the type", complaints("MT_FORMULA_PASS(fill, level)"))
        self.assertIn("mt_args_of_fill", complaints(""))
        self.assertIn("fill has no kernel", complaints("", own="MT_PASS(fill, level)"))

    def test_the_first_releases_examples_run_unchanged(self):
        built = {"METOL_PLUGIN_PATH": str(self.build(RELEASED / "fade"))}
        self.assertTrue(self.runs_everywhere("fade", built) == self.develop("--enable", "fade"))

        shutil.copytree(RELEASED / "echo", self.folder, dirs_exist_ok=True)
        self.compile("metol-plugin", "-O3", "-shared", "-fPIC", "echo.c", "-o", "echo.so")
        self.runs_everywhere("echo", {"METOL_PLUGIN_PATH": str(self.folder)})

        call(self.build(RELEASED / "thumbnail") / "thumbnail", self.raw, self.folder / "a.jpg")
        self.succeeds(self.raw, "own.jpg", "--omit", "location")
        self.assertTrue(filecmp.cmp(self.folder / "a.jpg", self.folder / "own.jpg", shallow=False))

    def test_the_programs_for_testing_work(self):
        def installed(program, *arguments):
            return call(self.prefix / "bin" / program, *arguments, cwd=self.folder)

        installed("metol-sample", "--width", "198", "a.dng")
        self.succeeds("a.dng", "a.png")
        installed("metol-deltae", "a.png", "a.png")
        self.assertIn("1 passed", installed("metol-suite", "--device=none", "0001"))
        self.assertTrue((self.folder / "metol-reports/index.html").is_file())
        result = run(self.prefix / "bin/metol-test-modules", "nothing")
        self.assertEqual(result.returncode, 1)
        self.assertIn("no module 'nothing'", result.stderr)

    def test_the_program_builds_either_way(self):
        self.compile("metol", EXAMPLES / "thumbnail/thumbnail.c", f"-Wl,-rpath,{self.prefix}/lib")
        self.succeeds(self.raw, "own.jpg", "--omit", "location")
        for program in [self.folder / "a.out", self.build(EXAMPLES / "thumbnail") / "thumbnail"]:
            self.assertRegex(call(program, self.raw, self.folder / "a.jpg"), r"^#[0-9a-f]{6}\n$")
            pictures = {(self.folder / name).read_bytes() for name in ["a.jpg", "own.jpg"]}
            self.assertEqual(len(pictures), 1)

    def test_the_plugin_appears_in_the_command(self):
        self.assertIn("Fades the picture", self.succeeds("--list-modules").stdout)
        self.runs_everywhere("fade")

    @unittest.skipUnless((BIN / "metol").exists(), "the editor is not built")
    def test_the_plugin_appears_in_the_editor(self):
        sys.path.append(str(ROOT / "tests/editor"))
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
        said = call("ctest", "--verbose", "--no-tests=error", cwd=self.plugin)
        self.assertEqual(len(re.findall(r"ok \d+ /.*/fade", said)), 6, said)

    def test_the_second_plugin_passes_its_tests(self):
        said = call("ctest", "--verbose", "--no-tests=error", cwd=self.clarity)
        self.assertEqual(len(re.findall(r"ok \d+ /.*/clarity", said)), 6, said)
        self.assertIn("1 passed, 0 failed", said)
        self.runs_everywhere("clarity")

    def test_the_second_plugin_measures_the_picture(self):
        def mean_lightness(exposure):
            options = ["--set", f"exposure.exposure={exposure}", "--enable=clarity", "-d", "pipe"]
            said = self.succeeds(self.raw, "a.pfm", "--overwrite", *options).stderr
            return float(re.search(r"mean lightness is ([\d.]+)", said)[1])

        self.assertLess(mean_lightness(-2) + 10, mean_lightness(1))

    @unittest.skipUnless(HAS_NINJA, "the build is not Ninja's")
    def test_a_plugin_is_compiled_as_our_modules_are(self):
        def options(folder, module):
            """Those that shape the code, for each vector width."""
            commands = call("ninja", "-C", folder, "-t", "commands", module).splitlines()
            own = [line for line in commands if re.search(rf" -c \S*/{module}\.c$", line)]
            return [set(re.findall(r" (-[Ofm]\S+|-DNDEBUG)", line)) for line in own]

        ours, theirs = options(BIN.parent, "sharpen"), options(self.clarity, "clarity")
        self.assertEqual(len(theirs), len(list(self.prefix.glob("lib/metol/*/sharpen.so"))))
        self.assertTrue(all({"-O3", "-ffp-contract=off"} <= found for found in theirs), theirs)
        if "CMAKE_BUILD_TYPE:STRING=Release" in (BIN.parent / "CMakeCache.txt").read_text():
            # A native build has scalar code for the tests to compare with.
            self.assertCountEqual([found - {"-O1"} for found in ours], theirs)

    def test_an_edit_from_the_tutorials_first_version_keeps_its_picture(self):
        tutorial = (ROOT / "docs/plugin-tutorial.md").read_text("utf-8")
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
            ("a.nef", "--skip-e", "--skip-existing"),
            ("--enable", "fad", "fade"),
            ("--set", "fade.g", "fade.grey="),
        ]:
            line = '. "$0"; _metol_cli "$@"; echo "${COMPREPLY[@]}"'
            said = call("bash", "-c", line, script, self.prefix / "bin/metol-cli", word, before)
            self.assertEqual(said.strip(), expected)


if __name__ == "__main__":
    unittest.main()

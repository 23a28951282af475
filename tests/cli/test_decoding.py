"""Each decoder gives the samples that were stored, or refuses the file."""

import shutil
import struct
import unittest
from functools import partial

import numpy as np
import raws
from raws import LONG, SHORT, dng_tags, in_a_strip, in_tiles, lossless_jpeg, noise, packed
from support import BIN, CORPUS, RawTest, has_decoder, run

for_libraw = partial(lossless_jpeg, predictor=2)


class Layouts(RawTest):
    def test_whole_words_in_either_order(self):
        samples = noise(110, 102)
        for order in "<>":
            words = samples.astype(f"{order}u2").tobytes()
            self.has_counts(in_a_strip(dng_tags(samples), words, order), samples)

    def test_packed_rows_that_end_within_a_byte(self):
        samples = noise(60, 102)
        self.has_counts(in_a_strip(dng_tags(samples, 14), packed(samples, 14)), samples)

    def test_three_channels(self):
        samples = noise(60, 102, 3)
        self.has_counts(raws.dng(samples), samples)

    def test_tiles(self):
        samples = noise(110, 82)
        self.has_counts(in_tiles(dng_tags(samples), samples, 32, raws.words), samples)
        for encode in [lossless_jpeg, for_libraw]:
            self.has_counts(in_tiles(dng_tags(samples, 12, 7), samples, 32, encode), samples)

    def test_a_large_file_is_given_back_as_it_is_read(self):
        samples = noise(1600, 1600)
        self.has_counts(raws.dng(samples), samples)

    def test_interleaved_rows_and_columns(self):
        samples = noise(61, 50)
        stored = np.concatenate([samples[i::3] for i in range(3)])
        stored = np.concatenate([stored[:, ::2], stored[:, 1::2]], axis=1)
        self.has_counts(raws.dng(stored, {50975: (SHORT, 3), 52547: (SHORT, 2)}), samples)


@unittest.skipUnless(has_decoder("libjxl") and shutil.which("cjxl"), "there is no JPEG XL")
class JpegXl(RawTest):
    def test_a_mosaic_in_tiles_and_colours_in_a_strip(self):
        mosaic, colours = noise(70, 90), noise(40, 50, 3)
        self.has_counts(in_tiles(dng_tags(mosaic, 16, 52546), mosaic, 64, raws.jpeg_xl), mosaic)
        self.has_counts(in_a_strip(dng_tags(colours, 16, 52546), raws.jpeg_xl(colours)), colours)

    def test_bytes_with_a_curve(self):
        samples, curve = noise(40, 50, 3) // 16, np.arange(256) ** 2 // 16
        tags = dng_tags(samples, 8, 52546) | {50712: (SHORT, *curve)}
        self.has_counts(in_a_strip(tags, raws.jpeg_xl(samples, 8)), curve[samples])

    def test_a_damaged_tile_is_an_error(self):
        samples = noise(40, 50)
        whole = raws.jpeg_xl(samples)
        for data in [whole[: len(whole) // 2], raws.jpeg_xl(samples[:20])]:
            self.refuses(in_a_strip(dng_tags(samples, 16, 52546), data), "damaged")


class Damage(RawTest):
    def test_rows_that_are_missing(self):
        samples = noise(110, 102)
        for bits in [16, 14]:
            self.refuses(
                in_a_strip(dng_tags(samples, bits), packed(samples[:90], bits)), "truncated"
            )

    def test_a_tile_without_its_header(self):
        samples = noise(110, 82)
        for encode in [lossless_jpeg, for_libraw]:
            whole = in_tiles(dng_tags(samples, 12, 7), samples, 32, encode)
            before, _, after = whole.rpartition(b"\xff\xd8\xff\xc4")
            self.refuses(before + bytes(4) + after, "damaged")

    def test_a_pattern_that_is_larger_than_it_says(self):
        self.refuses(raws.dng(noise(60, 60), {33422: (raws.BYTE, *[0, 1, 1, 2] * 9)}), "a.dng")

    @unittest.skipUnless((CORPUS / "cameras").is_dir(), "there is no corpus")
    def test_a_cr3_that_lacks_only_the_levels_at_its_end(self):
        run(CORPUS / "bin/make-camera-raws", self.folder, "canon-r6.cr3", check=True)
        self.succeeds("canon-r6.cr3", "a.jpg", "--width", 64, "--draft")
        self.refuses((self.folder / "canon-r6.cr3").read_bytes()[:-100], "truncated", "a.cr3")

    def test_a_size_past_the_limit(self):
        self.refuses(raws.dng(noise(60, 60), {256: (LONG, 65000), 257: (LONG, 65000)}), "limit")

    @unittest.skipUnless((CORPUS / "raws").is_dir(), "there is no corpus")
    def test_a_real_raw_that_was_cut_short(self):
        for raw in set((CORPUS / "raws").iterdir()) - {CORPUS / "raws/README.md"}:
            for size in [1000, *(raw.stat().st_size * part // 25 for part in range(4, 25, 4))]:
                with self.subTest(raw.name, size=size):
                    self.refuses(raw.read_bytes()[:size], raw.name, raw.name)


class Builds(RawTest):
    def test_the_version_names_the_decoders(self):
        self.assertRegex(self.succeeds("--version").stdout, r"\nRaw decoders: .*LibRaw 0\.\d+")

    def test_a_decoder_is_loaded_only_for_a_file_that_needs_it(self):
        def loaded(*arguments):
            log = self.succeeds(*arguments, env={"LD_DEBUG": "files"}).stderr
            return {name for name in ["rawspeed", "libraw", "jxl"] if f"decoders/{name}.so" in log}

        self.assertEqual(loaded(self.raw, "a.jpg"), {"rawspeed"})
        self.assertEqual(loaded("a.jpg", "b.jpg"), set())

    def without_rawspeed(self):
        ignored = shutil.ignore_patterns("rawspeed.so", "encoders")
        shutil.copytree(BIN.parent / "lib", self.folder / "lib", symlinks=True, ignore=ignored)
        (self.folder / "share").symlink_to(BIN.parent / "share")
        (self.folder / "bin").mkdir()
        program = shutil.copy(BIN / "metol-cli", self.folder / "bin")
        return partial(run, program, cwd=self.folder)

    def test_libraw_is_stopped_where_it_would_parse_on_past_the_end(self):
        """A Phase One directory that claims 2^31 entries."""
        directory = b"IIIICwaR" + struct.pack("<3I", 12, 2**31 - 1, 0) + bytes(200)
        (self.folder / "a.iiq").write_bytes(directory)
        malformed = [path for path in [CORPUS / "faults/no-serial.iiq"] if path.exists()]
        without = self.without_rawspeed()
        for path in ["a.iiq", *malformed]:
            self.assertEqual(without(path, "a.jpg").returncode, 1)

    def test_without_rawspeed_only_a_dng_is_trusted(self):
        without = self.without_rawspeed()
        self.assertEqual(without(self.raw, "a.pfm").returncode, 0)
        self.assertEqual((self.folder / "a.pfm").read_bytes(), self.develop())
        samples = noise(200, 300)
        contents = raws.nef(samples, b"NIKON CORPORATION", b"NIKON D200", packed(samples, 12))
        (self.folder / "a.nef").write_bytes(contents)
        refused = without("a.nef", "a.jpg")
        self.assertEqual(refused.returncode, 1)
        self.assertIn("needs RawSpeed", refused.stderr)
        self.assertEqual(without("a.nef", "a.jpg", "--allow-missing").returncode, 0)


if __name__ == "__main__":
    unittest.main()

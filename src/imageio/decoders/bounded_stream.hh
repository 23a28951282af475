/* A file for LibRaw that stops it at the file's end. Some of its decoders never look at what a read
 * returned, and would repeat their last block down the picture, or read on for minutes. */
#pragma once

#include <atomic>
#include <libraw.h>
#include <omp.h>

class bounded_stream : public LibRaw_bigfile_datastream
{
  public:
    using LibRaw_bigfile_datastream::LibRaw_bigfile_datastream;

    int read(void *into, size_t size, size_t count) override
    {
        const int got = LibRaw_bigfile_datastream::read(into, size, count);
        if (got == 0 && size * count > 0)
            note_end(reads_left);
        return got;
    }

    int get_char() override
    {
        const int got = LibRaw_bigfile_datastream::get_char();
        if (got == EOF)
            note_end(bytes_left);
        return got;
    }

    /* A decoder may only fill its buffer of bits in vain. */
    void start_decoding()
    {
        reads_left = 2;
        bytes_left = 16;
    }

    bool ran_out() const
    {
        return reads_left < 0 || bytes_left < 0;
    }

  private:
    /* Parsing a sound file may follow offsets that lead nowhere. */
    std::atomic<long> reads_left = 100000, bytes_left = 100000;
    const int level = omp_get_level();

    /* No exception may leave one of the decoder's parallel regions. */
    void note_end(std::atomic<long> &left) const
    {
        if (--left < 0 && omp_get_level() == level)
            throw LIBRAW_EXCEPTION_IO_EOF; // NOLINT(cert-err09-cpp,cert-err61-cpp,misc-throw-by-value-catch-by-reference)
    }
};

/* A file for LibRaw that knows when it was too short. Some decoders, such as Panasonic's, never
 * look at what a read returned, and would repeat their last block down the picture. */
#pragma once

#include <libraw.h>

class raw_file : public LibRaw_bigfile_datastream
{
  public:
    using LibRaw_bigfile_datastream::LibRaw_bigfile_datastream;

    int read(void *into, size_t size, size_t count) override
    {
        const int got = LibRaw_bigfile_datastream::read(into, size, count);
        empty_reads += got == 0 && size * count > 0;
        return got;
    }

    /* Parsing follows offsets that may lead anywhere, so only what comes after it counts. */
    void start_decoding()
    {
        empty_reads = 0;
    }

    bool ran_out() const
    {
        return empty_reads > look_ahead;
    }

  private:
    static constexpr int look_ahead = 2; /* reads that may fill a decoder's bit buffer in vain */
    long empty_reads = 0;
};

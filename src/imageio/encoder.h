/* What an output format implements. It takes the picture as bands of rows, from the top, on one
 * thread of a team that runs any OpenMP tasks it makes. Its bytes depend neither on the bands'
 * heights nor on the threads. */
#pragma once

#include <errno.h>
#include <stdio.h>

#include "metol/cicp.h"
#include "metol/error.h"
#include "metol/metol.h"

G_BEGIN_DECLS

#define MT_DOTS_PER_INCH 300 /* unless the options say otherwise */

/* Metadata, ready to be stored. Any may be NULL. */
typedef struct {
    GBytes *exif; /* a TIFF structure in the host's byte order, of under 64 kB */
    GBytes *iptc; /* IIM records, for formats with a place for them; `xmp` repeats them */
    GBytes *xmp;
    /* For a format that limits a packet: the same, as what describes the photo and as the edit. */
    GBytes *descriptions, *edit;
} mt_blocks;

typedef struct mt_writer mt_writer;

/* Further pictures of the same size, each of one value for a pixel. */
typedef struct {
    int count;
    const char *const *names;
    /* Any rows of one, into every channel of pixels of the writer's type. */
    gboolean (*render)(const mt_writer *writer, int index, const mt_pixels *pixels, GError **error);
    void *data;
} mt_layers;

struct mt_writer {
    FILE *file;       /* empty, and can seek */
    const char *path; /* for messages */
    int width, height, channels;
    mt_sample_type type;
    int bits;         /* that the file keeps of a sample */
    gboolean is_half; /* its MT_SAMPLE_U16 are the bits of floats */
    int quality, threads;
    gboolean compress;
    double resolution; /* pixels per inch */
    mt_chroma chroma;
    GBytes *icc;      /* or NULL */
    gboolean is_srgb; /* by that profile, or for want of one */
    mt_cicp cicp;     /* the same space, if it has code points */
    mt_blocks blocks;
    mt_layers layers;
    void *state; /* the encoder's `state_size` bytes, zeroed */
};

typedef struct {
    gsize state_size;
    gboolean (*begin)(mt_writer *writer, GError **error);
    gboolean (*write)(mt_writer *writer, const mt_pixels *band, GError **error);
    gboolean (*finish)(mt_writer *writer, GError **error); /* optional */
    void (*clear)(mt_writer *writer);                      /* optional; also after a failure */
    /* In place of the above, for a library that takes only a whole picture. */
    gboolean (*write_all)(mt_writer *writer, const mt_pixels *picture, GError **error);
    int memory;          /* what that library then takes for a pixel, in bytes */
    int rows_per_thread; /* of floats, that an encoder of bands keeps for its own threads */
} mt_encoder;

static inline gboolean mt_chroma_halves_rows(mt_chroma chroma)
{
    return chroma == MT_CHROMA_420 || chroma == MT_CHROMA_440;
}

/* What a plugin of encoders/ defines. */
__attribute__((visibility("default"))) extern const mt_encoder mt_optional_encoder;

/* Fails with the file's own error if it has one, which says more than the encoder's `message`. */
static inline gboolean mt_writer_fail(const mt_writer *writer, const char *message, GError **error)
{
    if (ferror(writer->file) || !message)
        return mt_fail_file(error, errno, "write", writer->path);
    return mt_fail(error, MT_ERROR_OUTPUT, "cannot write '%s': %s", writer->path, message);
}

static inline gboolean mt_writer_put(const mt_writer *writer, const void *bytes, gsize size,
                                     GError **error)
{
    return fwrite(bytes, 1, size, writer->file) == size || mt_writer_fail(writer, NULL, error);
}

/* As two arguments of a call. */
#define MT_DATA_AND_SIZE(bytes) g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)

G_END_DECLS

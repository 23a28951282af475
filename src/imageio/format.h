/* Output formats. Each takes the picture as bands of rows, from the top. */
#pragma once

#include <stdio.h>

#include "metol/metol.h"

typedef struct {
    FILE *file;
    const char *path; /* for messages */
    int width, height, channels;
    mt_sample_type type;
    int quality;
    GBytes *icc; /* or NULL */
    void *state; /* the format's `state_size` bytes, zeroed */
} mt_writer;

typedef struct {
    gsize state_size;
    gboolean (*begin)(mt_writer *writer, GError **error);
    gboolean (*write)(mt_writer *writer, const mt_pixels *band, GError **error);
    gboolean (*finish)(mt_writer *writer, GError **error); /* optional */
    void (*clear)(mt_writer *writer);                      /* optional; also after a failure */
} mt_encoder;

extern const mt_encoder mt_encoder_jpeg, mt_encoder_png, mt_encoder_tiff, mt_encoder_pfm;

typedef struct {
    mt_format_info info;
    const mt_encoder *encoder;
} mt_format;

/* The format that the extension of `path` names, if it takes the options. */
const mt_format *mt_format_for(const char *path, const mt_export_options *options, GError **error);
mt_sample_type mt_format_sample_type(const mt_format *format, const mt_export_options *options);
/* The format's depth that loses least of such samples, and wastes least. */
int mt_format_bits_for(const mt_format *format, mt_sample_type type);

/* Fails with the file's own error if it has one, which says more than the encoder's `message`. */
gboolean mt_writer_fail(const mt_writer *writer, const char *message, GError **error);

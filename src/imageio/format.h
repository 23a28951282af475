/* The table of output formats. */
#pragma once

#include "imageio/encoder.h"

extern const mt_encoder mt_encoder_jpeg, mt_encoder_png, mt_encoder_tiff, mt_encoder_pfm;

typedef struct {
    mt_format_info info;
    const mt_encoder *encoder; /* NULL if it is a plugin, named after the first extension */
    int chroma_kinds;          /* how many of mt_chroma it has, or 0 if it ignores that */
    gboolean is_float;         /* at any depth */
} mt_format;

/* The format that the extension of `path` names, if it is installed and takes the options. */
const mt_format *mt_format_for(const char *path, const mt_export_options *options, GError **error);
/* Loads it if need be, for good. */
const mt_encoder *mt_format_encoder(const mt_format *format, GError **error);
mt_sample_type mt_format_sample_type(const mt_format *format, int bits);
/* The format's depth that loses least of such samples, and wastes least. */
int mt_format_bits_for(const mt_format *format, mt_sample_type type);

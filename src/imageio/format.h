/* The table of output formats. */
#pragma once

#include "imageio/encoder.h"

extern const mt_encoder mt_encoder_jpeg, mt_encoder_png, mt_encoder_tiff, mt_encoder_pfm,
    mt_encoder_ppm;

typedef enum {
    MT_HDR_NONE,
    MT_HDR_GAIN_MAP,
    MT_HDR_PQ,
    MT_HDR_FLOATS, /* which simply go above 1 */
} mt_hdr_kind;

typedef struct {
    mt_format_info info;
    const mt_encoder *encoder; /* NULL if it is a plugin, named after the first extension */
    int chroma_kinds;          /* how many of mt_chroma it has, or 0 if it ignores that */
    gboolean is_float;         /* at any depth */
    gboolean has_halves;       /* floats of 16 bits, beside whole numbers */
    gboolean has_layers;
    mt_hdr_kind hdr; /* unless it has only floats for that */
} mt_format;

/* The format that the extension of `path` names, if it is installed and takes the options. */
const mt_format *mt_format_for(const char *path, const mt_export_options *options, GError **error);
/* Loads it if need be, for good. */
const mt_encoder *mt_format_encoder(const mt_format *format, GError **error);
mt_sample_type mt_format_sample_type(const mt_format *format, int bits);
/* How an export with these options holds its highlights. */
mt_hdr_kind mt_format_hdr(const mt_format *format, const mt_export_options *options);
/* The format's depth that loses least of such samples, and wastes least. */
int mt_format_bits_for(const mt_format *format, mt_sample_type type);

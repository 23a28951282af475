/* The code points of ITU-T H.273, by which PNG, AVIF and video name a colour space. */
#pragma once

#include <glib.h>

/* 0 names none. */
typedef struct {
    int primaries, transfer;
} mt_cicp;

enum {
    MT_CICP_REC709 = 1,
    MT_CICP_REC2020 = 9,
    MT_CICP_P3 = 12,
    /* Transfer functions */
    MT_CICP_SRGB = 13,
    MT_CICP_PQ = 16,
    MT_CICP_HLG = 18,
};

static inline gboolean mt_cicp_is_srgb(mt_cicp codes)
{
    return codes.primaries == MT_CICP_REC709 && codes.transfer == MT_CICP_SRGB;
}

/* Viewers show such a picture rightly only by its code points, and not by its profile. */
static inline gboolean mt_cicp_is_hdr(mt_cicp codes)
{
    return codes.transfer == MT_CICP_PQ || codes.transfer == MT_CICP_HLG;
}

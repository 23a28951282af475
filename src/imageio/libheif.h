/* What HEIF's reader and its encoder share. */
#pragma once

#include <glib.h>
#include <libheif/heif.h>

typedef struct heif_context heif_context;
typedef struct heif_image heif_image;
typedef struct heif_image_handle heif_image_handle;
typedef struct heif_color_profile_nclx heif_color_profile_nclx;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(heif_context, heif_context_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(heif_image, heif_image_release)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(heif_image_handle, heif_image_handle_release)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(heif_color_profile_nclx, heif_nclx_color_profile_free)

/* The first also loads libheif's codecs, for good. */
static inline heif_context *mt_heif_context_new(void)
{
    static gsize once;
    if (g_once_init_enter(&once)) {
        heif_init(NULL);
        g_once_init_leave(&once, 1);
    }
    return heif_context_alloc();
}

/* Interleaved, in the host's byte order. */
static inline enum heif_chroma mt_heif_layout(gboolean is_deep, gboolean has_alpha)
{
    if (!is_deep)
        return has_alpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB;
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        return has_alpha ? heif_chroma_interleaved_RRGGBBAA_LE : heif_chroma_interleaved_RRGGBB_LE;
    return has_alpha ? heif_chroma_interleaved_RRGGBBAA_BE : heif_chroma_interleaved_RRGGBB_BE;
}

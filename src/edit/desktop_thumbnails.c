#include "edit/desktop_thumbnails.h"

#include <glib/gstdio.h>
#include <string.h>

#include "metol/metol.h"

/* Each is named by the digest of its photo's URI. Only those of raws show the edit. */
void mt_desktop_thumbnails_discard(const char *sidecar)
{
    static const char *const sizes[] = {"normal", "large", "x-large", "xx-large"};
    g_autofree char *photo = g_canonicalize_filename(sidecar, NULL);
    if (!g_str_has_suffix(photo, ".xmp"))
        return;
    *strrchr(photo, '.') = '\0';
    g_autofree char *uri = mt_is_raw_name(photo) ? g_filename_to_uri(photo, NULL, NULL) : NULL;
    g_autofree char *digest = uri ? g_compute_checksum_for_string(G_CHECKSUM_MD5, uri, -1) : NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(sizes) && digest; i++) {
        g_autofree char *path =
            g_strdup_printf("%s/thumbnails/%s/%s.png", g_get_user_cache_dir(), sizes[i], digest);
        (void)g_unlink(path);
    }
}

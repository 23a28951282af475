/* What a file's name says of its contents. */
#include <string.h>

#include "metol/metol.h"

static gboolean has_extension(const char *name, const char *const *extensions)
{
    const char *dot = strrchr(name, '.');
    g_autofree char *extension = g_ascii_strdown(dot ? dot + 1 : "", -1);
    return g_strv_contains(extensions, extension);
}

gboolean mt_is_raw_name(const char *name)
{
    static const char *const raws[] = {
        "3fr", "ari", "arq", "arw", "bay", "cr2", "cr3", "crw", "cs1", "dcr", "dcs", "dng", "erf",
        "fff", "gpr", "iiq", "k25", "kdc", "mdc", "mef", "mos", "mrw", "nef", "nrw", "orf", "ori",
        "pef", "raf", "raw", "rw2", "rwl", "sr2", "srf", "srw", "sti", "x3f", NULL};
    return has_extension(name, raws);
}

gboolean mt_is_photo_name(const char *name)
{
    static const char *const pictures[] = {"jpg",  "jpeg", "jpe",  "jfif", "jif",  "mpo",
                                           "png",  "tif",  "tiff", "pfm",  "webp", "avif",
                                           "heic", "heif", "hif",  "jxl",  "exr",  NULL};
    return mt_is_raw_name(name) || has_extension(name, pictures);
}

gboolean mt_is_unreadable_picture_name(const char *name)
{
    static const char *const others[] = {
        "avifs", "bmp", "cap",  "dcm", "eip", "fit", "fits", "fts", "gif", "hdr",
        "heics", "ia",  "insp", "j2c", "j2k", "jp2", "jpc",  "jpf", "jpx", "jxr",
        "kc2",   "lfp", "lri",  "pam", "pbm", "pgm", "pnm",  "ppm", "psb", "psd",
        "ptx",   "pxn", "qoi",  "qtk", "rdc", "rwz", "tga",  "wdp", "xcf", NULL};
    return has_extension(name, others);
}

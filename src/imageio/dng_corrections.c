#include "imageio/dng_corrections.h"

static void clear_correction(void *correction)
{
    g_free(((mt_dng_correction *)correction)->table);
}

mt_dng *mt_dng_new(void)
{
    mt_dng *dng = g_new0(mt_dng, 1);
    dng->corrections = g_array_new(FALSE, FALSE, sizeof(mt_dng_correction));
    g_array_set_clear_func(dng->corrections, clear_correction);
    return dng;
}

void mt_dng_free(mt_dng *dng)
{
    g_array_unref(dng->corrections);
    g_free(dng->unsupported);
    g_free(dng);
}

float *mt_dng_add(mt_dng *dng, mt_dng_correction correction)
{
    correction.table = g_new0(float, (gsize)correction.columns *correction.rows *correction.depth);
    g_array_append_val(dng->corrections, correction);
    return correction.table;
}

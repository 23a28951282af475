/* The inside of a context. */
#pragma once

#include "common/block_pool.h"
#include "common/log.h"
#include "common/opencl/device.h"
#include "common/plugins.h"

struct mt_context {
    mt_logger logger;
    mt_plugins *plugins;
    GKeyFile *facts;  /* data/modules.ini */
    GHashTable *conf; /* see conf.h */
    int threads, tile_size;
    gint64 memory; /* bytes; 0 for no budget */
    gboolean allow_missing, defers_refusals, automatic_presets;
    mt_interpolator scaling_interpolator, warp_interpolator;
    GQueue idle_pools; /* of mt_block_pool */

    char *wanted_device;         /* until the device is first needed */
    gboolean is_device_optional; /* it is "auto" */
    mt_device *device;
    gboolean device_failed;
    double seconds_at_stake; /* that the CPU would need for all renders so far */
};

/* Small pools wait here from one pass to the next, and from one render to the next. */
mt_block_pool *mt_context_take_pool(mt_context *context);
void mt_context_keep_pool(mt_context *context, mt_block_pool *pool);
void mt_context_drop_pools(mt_context *context);

/* The OpenCL device to render on, or NULL for the CPU. */
mt_device *mt_context_device(mt_context *context);
/* Warns, and leaves all further work to the CPU. */
void mt_context_abandon_device(mt_context *context, const GError *cause);

/* For something that an edit needs and Metol lacks. With allow_missing, an MT_ERROR_UNSUPPORTED
 * becomes a warning that ends with `instead`; otherwise this fails with `cause`. Takes `cause`. */
gboolean mt_context_tolerate(const mt_context *context, GError *cause, const char *instead,
                             GError **error);

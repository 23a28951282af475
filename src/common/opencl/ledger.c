#include "common/opencl/ledger.h"

typedef struct {
    int launches;
    guint64 nanoseconds;
    double bytes;
} account;

static int compare_names(const void *a, const void *b, void *unused G_GNUC_UNUSED)
{
    return g_strcmp0(a, b);
}

void mt_ledger_time_kernel(mt_ledger *ledger, const char *name, guint64 nanoseconds, double bytes)
{
    if (!ledger->kernels)
        ledger->kernels = g_tree_new_full(compare_names, NULL, g_free, g_free);
    account *a = g_tree_lookup(ledger->kernels, name);
    if (!a) {
        a = g_new0(account, 1);
        g_tree_insert(ledger->kernels, g_strdup(name), a);
    }
    a->launches++;
    a->nanoseconds += nanoseconds;
    a->bytes += bytes;
}

static gboolean report_kernel(void *name, void *value, void *logger)
{
    const account *a = value;
    mt_log(logger, MT_LOG_OPENCL, "%-36s %9.3f ms %9.1f MB in %d launches", (const char *)name,
           (double)a->nanoseconds / 1e6, a->bytes / 1e6, a->launches);
    return FALSE;
}

void mt_ledger_report(mt_ledger *ledger, const mt_logger *logger)
{
    const mt_traffic *total = &ledger->total;
    if (ledger->kernels)
        g_tree_foreach(ledger->kernels, report_kernel, (void *)logger);
    mt_log(logger, MT_LOG_OPENCL,
           "%" G_GUINT64_FORMAT " launches, %.3f MB up, %.3f MB down, %.1f MB read and written",
           total->launches, (double)total->bytes_up / 1e6, (double)total->bytes_down / 1e6,
           total->kernel_bytes / 1e6);
    mt_ledger_clear(ledger);
}

void mt_ledger_clear(mt_ledger *ledger)
{
    g_clear_pointer(&ledger->kernels, g_tree_unref);
    ledger->total = (mt_traffic){0};
}

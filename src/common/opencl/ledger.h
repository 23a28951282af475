/* What a device has done, for `-d opencl`. */
#pragma once

#include "common/log.h"

typedef struct {
    guint64 launches;
    guint64 bytes_up, bytes_down;
    double kernel_bytes; /* read and written, as mt_kernel_launch estimates them */
} mt_traffic;

typedef struct {
    mt_traffic total;
    GTree *kernels; /* by name; NULL until a kernel has been timed */
} mt_ledger;

void mt_ledger_time_kernel(mt_ledger *ledger, const char *name, guint64 nanoseconds, double bytes);
/* Logs all, and starts again from nothing. */
void mt_ledger_report(mt_ledger *ledger, const mt_logger *logger);
void mt_ledger_clear(mt_ledger *ledger);

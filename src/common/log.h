/* Lines for the caller's log function. */
#pragma once

#include "metol/metol.h"

typedef struct {
    mt_log_func func;
    void *data;
    mt_log_topic topics;
} mt_logger;

static inline gboolean mt_logs(const mt_logger *logger, mt_log_topic topic)
{
    return logger->func && (logger->topics & topic);
}

void mt_log(const mt_logger *logger, mt_log_topic topic, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

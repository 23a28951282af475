#include "common/log.h"

void mt_log(const mt_logger *logger, mt_log_topic topic, const char *format, ...)
{
    if (!mt_logs(logger, topic))
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    logger->func(topic, line, logger->data);
}

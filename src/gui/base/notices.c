#include "base/notices.h"

enum {
    PASSING_SECONDS = 4
};

Notices *notices_new(Hub *hub)
{
    return g_memdup2(&(Notices){hub}, sizeof(Notices));
}

void notices_free(Notices *notices)
{
    g_clear_handle_id(&notices->fading, g_source_remove);
    for (int kind = 0; kind < NOTICE_KINDS; kind++)
        g_free(notices->of[kind].text);
    g_free(notices);
}

static void replace(Notices *notices, NoticeKind kind, Notice notice)
{
    const gboolean is_new = g_strcmp0(notices->of[kind].text, notice.text) != 0;
    g_free(notices->of[kind].text);
    notices->of[kind] = notice;
    if (is_new)
        hub_tell(notices->hub, EVENT_NOTICE);
}

static gboolean fade(void *data)
{
    Notices *notices = data;
    notices->fading = 0;
    notices_clear(notices, NOTICE_PASSING);
    return G_SOURCE_REMOVE;
}

void notices_ask(Notices *notices, NoticeKind kind, const Answer *answers, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    text[0] = g_ascii_toupper(text[0]);
    replace(notices, kind, (Notice){g_utf8_make_valid(text, -1), answers});
    if (kind == NOTICE_PASSING) {
        g_clear_handle_id(&notices->fading, g_source_remove);
        notices->fading = g_timeout_add_seconds(PASSING_SECONDS, fade, notices);
    }
}

void notices_clear(Notices *notices, NoticeKind kind)
{
    replace(notices, kind, (Notice){0});
}

void notices_report(Notices *notices, const GError *error)
{
    if (error)
        notices_say(notices, NOTICE_FAILURE, "%s", error->message);
}

/* The notices that stay, above the picture. */
#include "window/commands.h"

static void dismiss(void *notices, int kind)
{
    notices_clear(notices, kind);
}

static gboolean sign(void *data, GString *signature)
{
    const Notices *notices = ((Window *)data)->editor->notices;
    for (int kind = 0; kind < NOTICE_PASSING; kind++)
        g_string_append_printf(signature, "%s\n",
                               notices->of[kind].text ? notices->of[kind].text : "");
    return TRUE;
}

static void fill(void *data, GtkWidget *box)
{
    static const char *const names[] = {"banner.picture",    "banner.sidecar",   "banner.loss",
                                        "banner.incomplete", "banner.lightroom", "banner.failure"};
    Window *window = data;
    Notices *notices = window->editor->notices;
    for (int kind = 0; kind < NOTICE_PASSING; kind++) {
        const Notice *notice = &notices->of[kind];
        if (!notice->text)
            continue;
        GtkWidget *row = add(box, row_new("banner"));
        g_object_set(add_wide(row, named(paragraph_new(notice->text, NULL), names[kind])), "lines",
                     4, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
        for (const Answer *answer = notice->answers; answer && answer->label; answer++)
            add(row,
                styled(command_button_new(window, answer->command, NULL, answer->label), "raised"));
        if (kind >= NOTICE_INCOMPLETE)
            add(row, button_new(notices->hub, &(Button){"dismiss", "close", NULL, "Dismiss",
                                                        dismiss, NULL, notices, kind}));
    }
}

GtkWidget *banners_new(Window *window)
{
    static const Contents contents = {EVENT_NOTICE, sign, fill};
    return keep_filled(column_new(NULL), window->editor->hub, &contents, window);
}

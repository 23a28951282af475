#include "panels/control.h"

#include <string.h>

#include "widgets/slider.h"

typedef struct {
    Block *block;
    const mt_param *param;
    int index;
    char name[128]; /* of the widget, and of its steps in the history */
    GtkWidget *widget;
    gboolean is_syncing;
} Control;

static Hub *hub_of(const Control *control)
{
    return control->block->editor->hub;
}

static double get_number(void *data)
{
    const Control *control = data;
    return mt_param_get(control->param, control->block->values, control->index);
}

static void set_number(void *data, double value)
{
    const Control *control = data;
    mt_param_put(control->param, control->block->values, control->index, value);
    block_commit(control->block, control->name);
}

/* ---- Numbers ---- */

static GtkWidget *number_new(Control *control, const char *label)
{
    const mt_param *param = control->param;
    const gboolean is_angle = g_strcmp0(param->unit, "°") == 0 && param->range.min == 0;
    const Slider slider = {
        .name = control->name,
        .label = label,
        .unit = param->unit,
        .range = param->range,
        .track = param->slider.min < param->slider.max ? param->slider : param->range,
        .initial = mt_param_get(param, control->block->defaults, control->index),
        .is_integer = param->type != MT_PARAM_FLOAT,
        .ramp = is_angle && g_str_equal(label, "hue") ? &ramp_of_lch_hues : NULL,
        .get = get_number,
        .set = set_number,
        .data = control,
    };
    return slider_new(hub_of(control), &slider);
}

/* ---- Enums ---- */

static int get_choice(void *data)
{
    const mt_choice *choices = ((Control *)data)->param->choices;
    for (int i = 0, shown = 0; choices[i].name; shown += !choices[i++].missing)
        if (!choices[i].missing && choices[i].value == get_number(data))
            return shown;
    return -1;
}

static void set_choice(void *data, int index)
{
    for (const mt_choice *choice = ((Control *)data)->param->choices; choice->name; choice++)
        if (!choice->missing && index-- == 0)
            set_number(data, choice->value);
}

static GtkWidget *enum_new(Control *control, const char *label)
{
    g_autoptr(GPtrArray) titles = g_ptr_array_new_with_free_func(g_free);
    for (const mt_choice *choice = control->param->choices; choice->name; choice++)
        if (!choice->missing)
            g_ptr_array_add(titles, mt_choice_describe(choice));
    g_ptr_array_add(titles, NULL);
    return choice_new(hub_of(control),
                      &(Choice){control->name, label, (const char *const *)titles->pdata,
                                get_choice, set_choice, control});
}

/* ---- Switches ---- */

static void follow_switch(void *data)
{
    Control *control = data;
    control->is_syncing = TRUE;
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(control->widget), get_number(control) != 0);
    control->is_syncing = FALSE;
}

static void toggle(Control *control)
{
    if (!control->is_syncing)
        set_number(control, get_number(control) == 0);
}

static GtkWidget *switch_new(Control *control, const char *label)
{
    control->widget =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "name", control->name, "child", label_new(label, NULL),
                     "tooltip-text", label, "focus-on-click", FALSE, NULL);
    follow_switch(control);
    g_signal_connect_swapped(control->widget, "toggled", G_CALLBACK(toggle), control);
    hub_listen(hub_of(control), EVENT_EDIT, follow_switch, control, control->widget);
    return control->widget;
}

/* ---- Text ---- */

static char *stored_text(const Control *control)
{
    return (char *)control->block->values + control->param->offset;
}

static void follow_text(void *data)
{
    const Control *control = data;
    g_autofree char *text = g_utf8_make_valid(
        stored_text(control), (gssize)strnlen(stored_text(control), control->param->size));
    gtk_entry_set_text(GTK_ENTRY(control->widget), text);
}

static void take_text(Control *control)
{
    const char *text = gtk_entry_get_text(GTK_ENTRY(control->widget));
    if (strlen(text) >= control->param->size) {
        notices_say(control->block->editor->notices, NOTICE_FAILURE,
                    "That text may have %zu bytes at most", control->param->size - 1);
        return;
    }
    memset(stored_text(control), 0, control->param->size);
    g_strlcpy(stored_text(control), text, control->param->size);
    block_commit(control->block, NULL);
}

static void choose_file(void *data, int unused G_GNUC_UNUSED)
{
    Control *control = data;
    g_autoptr(GtkFileChooserNative) chooser =
        gtk_file_chooser_native_new(NULL, GTK_WINDOW(gtk_widget_get_toplevel(control->widget)),
                                    GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
    g_autofree char *path = gtk_native_dialog_run(GTK_NATIVE_DIALOG(chooser)) == GTK_RESPONSE_ACCEPT
                                ? gtk_file_chooser_get_filename(GTK_FILE_CHOOSER(chooser))
                                : NULL;
    if (path && g_utf8_validate(path, -1, NULL)) {
        gtk_entry_set_text(GTK_ENTRY(control->widget), path);
        take_text(control);
    }
}

static GtkWidget *text_new(Control *control, const char *label)
{
    GtkWidget *column = column_new("text-field");
    add(column, label_new(label, NULL));
    GtkWidget *row = add(column, row_new(NULL));
    control->widget = add_wide(row, named(gtk_entry_new(), control->name));
    if (g_str_has_prefix(control->param->name, "file"))
        add(row, button_new(hub_of(control), &(Button){"browse", "folder", NULL, "Choose a file",
                                                       choose_file, .data = control}));
    follow_text(control);
    g_signal_connect_swapped(control->widget, "activate", G_CALLBACK(take_text), control);
    hub_listen(hub_of(control), EVENT_EDIT, follow_text, control, control->widget);
    return column;
}

GtkWidget *control_new(Block *block, const mt_param *param, int index, const char *label)
{
    Control *control = g_memdup2(&(Control){block, param, index}, sizeof(Control));
    g_snprintf(control->name, sizeof control->name,
               mt_param_count(param) > 1 ? "%s.%s[%d]" : "%s.%s", block->info->name, param->name,
               index);
    GtkWidget *widget = param->type == MT_PARAM_TEXT     ? text_new(control, label)
                        : param->choices                 ? enum_new(control, label)
                        : param->flags & MT_PARAM_SWITCH ? switch_new(control, label)
                                                         : number_new(control, label);
    keep_with(widget, control, g_free);
    return widget;
}

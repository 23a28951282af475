#include "panels/control.h"

#include "panels/picking.h"
#include "panels/text.h"
#include "widgets/slider.h"

typedef struct {
    Block *block;
    const mt_param *param;
    int index;
    char *label;
    char name[128]; /* of the widget, and of its steps in the history */
    GtkWidget *widget;
    gboolean is_syncing;
    int *choices; /* the values in its menu, and their number */
    int choice_count;
} Control;

static void control_free(void *control)
{
    g_free(((Control *)control)->label);
    g_free(((Control *)control)->choices);
    g_free(control);
}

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
    Block *block = control->block;
    g_autofree void *before = g_memdup2(block->values, block->info->params_size);
    mt_param_put(control->param, block->values, control->index, value);
    if (block->info->follow_up)
        block->info->follow_up(block->values, before);
    block_commit(block, control->name);
}

/* ---- Numbers ---- */

double shown_factor_of(const mt_param *param)
{
    return param->shown_factor != 0 ? param->shown_factor : 1;
}

const char *shown_unit_of(const mt_param *param)
{
    return param->shown_unit ? param->shown_unit : param->unit;
}

static double get_shown(void *control)
{
    return get_number(control) * shown_factor_of(((Control *)control)->param);
}

/* Rounding must not carry an end of the range past it. */
static void set_shown(void *control, double value)
{
    const mt_param *param = ((Control *)control)->param;
    set_number(control, CLAMP(value / shown_factor_of(param), param->range.min, param->range.max));
}

static mt_range as_shown(const mt_param *param, mt_range range)
{
    return (mt_range){range.min * shown_factor_of(param), range.max * shown_factor_of(param)};
}

static GtkWidget *number_new(Control *control, mt_range track)
{
    const mt_param *param = control->param;
    const Slider slider = {
        .name = control->name,
        .label = control->label,
        .unit = shown_unit_of(param),
        .range = as_shown(param, param->range),
        .track = as_shown(param, track.min < track.max                   ? track
                                 : param->slider.min < param->slider.max ? param->slider
                                                                         : param->range),
        .initial =
            mt_param_get(param, control->block->defaults, control->index) * shown_factor_of(param),
        .is_integer = param->type != MT_PARAM_FLOAT,
        .ramp = param->flags & MT_PARAM_LCH_HUE   ? &ramp_of_lch_hues
                : param->flags & MT_PARAM_HSL_HUE ? &ramp_of_hues
                                                  : NULL,
        .get = get_shown,
        .set = set_shown,
        .data = control,
    };
    return slider_new(hub_of(control), &slider);
}

/* ---- Enums ---- */

static int get_choice(void *data)
{
    const Control *control = data;
    for (int i = 0; i < control->choice_count; i++)
        if (control->choices[i] == get_number(data))
            return i;
    return -1;
}

static void set_choice(void *control, int index)
{
    set_number(control, ((Control *)control)->choices[index]);
}

static gboolean is_offered(Control *control, const mt_choice *choice)
{
    return !choice->missing && (!choice->is_offered || choice->value == get_number(control) ||
                                choice->is_offered(control->block->editor->document->photo));
}

/* The menu changes only when the edit gets, or gives up, a choice that is not offered. */
static gboolean sign_menu(void *data, GString *signature)
{
    Control *control = data;
    if (!control->block->editor->document)
        return FALSE;
    for (const mt_choice *choice = control->param->choices; choice->name; choice++)
        g_string_append_c(signature, is_offered(control, choice) ? '+' : '-');
    return TRUE;
}

static void fill_menu(void *data, GtkWidget *box)
{
    Control *control = data;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    control->choice_count = 0;
    for (const mt_choice *choice = control->param->choices; choice->name; choice++) {
        if (!is_offered(control, choice))
            continue;
        g_autofree char *title = mt_choice_describe(choice);
        g_strv_builder_add(builder, title);
        control->choices = g_renew(int, control->choices, control->choice_count + 1);
        control->choices[control->choice_count++] = choice->value;
    }
    g_auto(GStrv) titles = g_strv_builder_end(builder);
    add(box, choice_new(hub_of(control),
                        &(Choice){control->name, control->label, (const char *const *)titles,
                                  get_choice, set_choice, control}));
}

static GtkWidget *enum_new(Control *control)
{
    static const Contents menu = {.events = EVENT_EDIT, .sign = sign_menu, .fill = fill_menu};
    return keep_filled(column_new(NULL), hub_of(control), &menu, control);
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

static GtkWidget *switch_new(Control *control)
{
    const char *label = control->label;
    control->widget =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "name", control->name, "child", label_new(label, NULL),
                     "tooltip-text", label, "focus-on-click", FALSE, NULL);
    follow_switch(control);
    g_signal_connect_swapped(control->widget, "toggled", G_CALLBACK(toggle), control);
    hub_listen(hub_of(control), EVENT_EDIT, follow_switch, control, control->widget);
    return control->widget;
}

GtkWidget *control_new(Block *block, const mt_param *param, int index, const char *label,
                       mt_range track)
{
    if (param->type == MT_PARAM_TEXT)
        return text_new(block, param, label);
    const gboolean is_element = mt_param_count(param) > 1;
    Control *control = g_new(Control, 1);
    *control = (Control){.block = block, .param = param, .index = index, .label = g_strdup(label)};
    g_snprintf(control->name, sizeof control->name, is_element ? "%s.%s[%d]" : "%s.%s",
               block->info->name, param->name, index);
    GtkWidget *widget = param->choices                   ? enum_new(control)
                        : param->flags & MT_PARAM_SWITCH ? switch_new(control)
                                                         : number_new(control, track);
    keep_with(widget, control, control_free);
    return with_dropper(widget, block, param, is_element ? index : -1);
}

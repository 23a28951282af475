#include "panels/module_panel.h"

#include "panels/form.h"
#include "panels/instance_menu.h"

typedef struct {
    Editor *editor;
    char *address, *title;
    Block *block; /* of the open panel, or NULL */
    GtkWidget *presets_button, *menu;
    char **presets[2]; /* in the menu: the built-in ones, and the user's */
} Panel;

static void panel_free(void *data)
{
    Panel *panel = data;
    g_free(panel->address);
    g_free(panel->title);
    g_strfreev(panel->presets[0]);
    g_strfreev(panel->presets[1]);
    g_free(panel);
}

static mt_edit *edit_of(const Panel *panel)
{
    return panel->editor->document->edit;
}

static void commit(const Panel *panel, const char *what, const GError *error)
{
    g_autofree char *label = g_strconcat(panel->title, ", ", what, NULL);
    notices_report(panel->editor->notices, error);
    document_changed(panel->editor->document, label, NULL);
}

/* ---- The header's buttons ---- */

static gboolean is_on(void *data, int unused G_GNUC_UNUSED)
{
    const Panel *panel = data;
    return panel->editor->document && mt_edit_is_enabled(edit_of(panel), panel->address);
}

static void toggle(void *data, int unused)
{
    const Panel *panel = data;
    const gboolean was_on = is_on(data, unused);
    g_autoptr(GError) error = NULL;
    mt_edit_enable(edit_of(panel), panel->address, !was_on, &error);
    commit(panel, was_on ? "off" : "on", error);
}

static gboolean is_open(const Panel *panel)
{
    return g_strcmp0(panel->editor->focus, panel->address) == 0;
}

static void open_or_close(void *data, int unused G_GNUC_UNUSED)
{
    const Panel *panel = data;
    editor_focus(panel->editor, is_open(panel) ? NULL : panel->address);
}

static void reset(void *data, int unused G_GNUC_UNUSED)
{
    const Panel *panel = data;
    g_autoptr(GError) error = NULL;
    mt_edit_reset(edit_of(panel), panel->address, &error);
    commit(panel, "reset", error);
}

/* ---- Presets. A button's value is twice its index, plus 1 if it is the user's. ---- */

static void apply_preset(void *data, int value)
{
    const Panel *panel = data;
    popover_close(panel->menu);
    g_autoptr(GError) error = NULL;
    if (mt_edit_apply_preset(edit_of(panel), panel->address, panel->presets[value % 2][value / 2],
                             &error))
        document_changed(panel->editor->document, panel->block->label, NULL);
    notices_report(panel->editor->notices, error);
}

static void delete_preset(void *data, int value)
{
    const Panel *panel = data;
    popover_close(panel->menu);
    g_autoptr(GError) error = NULL;
    mt_module_delete_user_preset(panel->block->info, panel->presets[value % 2][value / 2], &error);
    notices_report(panel->editor->notices, error);
}

static void save_preset(void *data, const char *name)
{
    const Panel *panel = data;
    g_autoptr(GError) error = NULL;
    mt_edit_save_preset(edit_of(panel), panel->address, name, &error);
    notices_report(panel->editor->notices, error);
}

static void use_for_new_raws(void *panel, int unused G_GNUC_UNUSED)
{
    popover_close(((Panel *)panel)->menu);
    save_preset(panel, MT_PRESET_FOR_NEW_RAWS);
}

/* NULL if the user's file is damaged. */
static char **list_presets(const Panel *panel, gboolean are_users)
{
    g_autoptr(GError) error = NULL;
    char **names = are_users ? mt_module_list_user_presets(panel->block->info, &error)
                             : mt_module_list_presets(panel->block->info);
    notices_report(panel->editor->notices, error);
    return names;
}

static void show_presets(void *data, int unused G_GNUC_UNUSED)
{
    Panel *panel = data;
    Hub *hub = panel->editor->hub;
    panel->menu = column_new("menu");
    for (int is_users = 0; is_users < 2; is_users++) {
        g_strfreev(panel->presets[is_users]);
        char **names = panel->presets[is_users] = list_presets(panel, is_users);
        for (int i = 0; names && names[i]; i++) {
            GtkWidget *row = add(panel->menu, row_new(NULL));
            add_wide(row,
                     list_button_new(hub, &(Button){names[i], NULL, names[i], NULL, apply_preset,
                                                    NULL, panel, 2 * i + is_users}));
            if (is_users)
                add(row,
                    button_new(hub, &(Button){"preset.delete", "close", NULL, "Delete this preset",
                                              delete_preset, NULL, panel, 2 * i + 1}));
        }
    }
    add(panel->menu, label_new("save these settings as", "heading"));
    add(panel->menu, prompt_new("", "a name", save_preset, panel));
    add(panel->menu,
        list_button_new(hub, &(Button){"preset.new-raws", NULL, "Use them for new raws",
                                       "Every raw without an edit starts with these settings",
                                       use_for_new_raws, .data = panel}));
    popover_show(panel->presets_button, panel->menu);
}

/* ---- The panel ---- */

static GtkWidget *add_action(GtkWidget *header, Panel *panel, const char *icon, const char *tip,
                             void (*press)(void *, int))
{
    return add(header, button_new(panel->editor->hub,
                                  &(Button){icon, icon, NULL, tip, press, .data = panel}));
}

static void add_body(GtkWidget *column, GtkWidget *header, Panel *panel,
                     const mt_instance *instance)
{
    GtkWidget *body = add(styled(column, "open"), column_new("body"));
    panel->block = instance->info ? block_new(panel->editor, instance->address) : NULL;
    if (!panel->block) {
        add(body,
            paragraph_new(
                "Metol lacks this module, or this version of it. The picture is shown without it, "
                "and the sidecar keeps it for darktable.",
                "note"));
        return;
    }
    add(header, instance_menu_new(panel->editor, instance));
    add_action(header, panel, "reset", "Reset", reset);
    panel->presets_button = add_action(header, panel, "presets", "Presets", show_presets);
    add(body, form_new(panel->block));
    Block *blending =
        instance->can_blend ? block_new_blending(panel->editor, instance->address) : NULL;
    if (blending)
        add(body, styled(form_new(blending), "blending"));
}

GtkWidget *module_panel_new(Editor *editor, const mt_instance *instance)
{
    GtkWidget *column = styled(column_new("module"), instance->info ? NULL : "missing");
    GtkWidget *header = add(column, row_new("header"));
    Panel *panel = keep_with(column, g_new(Panel, 1), panel_free);
    *panel = (Panel){editor, g_strdup(instance->address), instance_title(instance)};
    g_autofree char *switch_name = g_strconcat(instance->address, ".switch", NULL);
    GtkWidget *power = add(
        header, styled(button_new(editor->hub,
                                  &(Button){switch_name, "power", NULL,
                                            instance->is_fixed ? "Always on" : "Switch on or off",
                                            toggle, is_on, panel}),
                       "power"));
    gtk_widget_set_sensitive(power, !instance->is_fixed);
    add_wide(header, list_button_new(editor->hub, &(Button){instance->address, NULL, panel->title,
                                                            instance->info && !is_open(panel)
                                                                ? instance->info->purpose
                                                                : NULL,
                                                            open_or_close, .data = panel}));
    if (is_open(panel))
        add_body(column, header, panel, instance);
    return column;
}

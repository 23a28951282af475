/* From keys and buttons to commands. */
#include "view/tool.h"
#include "window/commands.h"

static void run(void *data, int index)
{
    Window *window = data;
    if (GTK_IS_ENTRY(gtk_window_get_focus(window->widget)))
        window_focus_stage(window);
    if (window->editor->document || !commands[index].needs_photo)
        commands[index].run(window, commands[index].value);
}

static gboolean is_on(void *window, int index)
{
    return commands[index].is_on(window, commands[index].value);
}

GtkWidget *command_button_new(Window *window, const char *name, const char *icon, const char *text)
{
    int index = 0;
    while (!g_str_equal(commands[index].name, name))
        index++;
    const Command *command = &commands[index];
    g_auto(GStrv) keys = g_strsplit(command->keys, " ", 0);
    guint key = 0;
    GdkModifierType modifiers = 0;
    if (keys[0])
        gtk_accelerator_parse(keys[0], &key, &modifiers);
    g_autofree char *shortcut = gtk_accelerator_get_label(key, modifiers);
    g_autofree char *tip =
        key ? g_strdup_printf("%s (%s)", command->title, shortcut) : g_strdup(command->title);
    return button_new(window->editor->hub, &(Button){name, icon, text, tip, run,
                                                     command->is_on ? is_on : NULL, window, index});
}

/* Shift is passed over where it only served to reach a sign or a digit. */
static gboolean is_pressed(const char *accelerator, const GdkEventKey *event)
{
    guint key;
    GdkModifierType wanted, consumed;
    gtk_accelerator_parse(accelerator, &key, &wanted);
    gdk_keymap_translate_keyboard_state(gdk_keymap_get_for_display(gdk_display_get_default()),
                                        event->hardware_keycode, event->state, event->group, NULL,
                                        NULL, NULL, &consumed);
    const gboolean is_letter = gdk_keyval_to_upper(key) != key;
    const guint held = event->state & gtk_accelerator_get_default_mod_mask() &
                       ~(is_letter ? 0 : consumed & GDK_SHIFT_MASK);
    return key == gdk_keyval_to_lower(event->keyval) && held == wanted;
}

static gboolean take_as_command(Window *window, const GdkEventKey *event)
{
    for (int i = 0; commands[i].name; i++) {
        g_auto(GStrv) keys = g_strsplit(commands[i].keys, " ", 0);
        for (char **key = keys; *key; key++)
            if (is_pressed(*key, event)) {
                run(window, i);
                return TRUE;
            }
    }
    return FALSE;
}

static gboolean take_as_tools(Editor *editor, guint key)
{
    Tool *tool = editor_tool(editor);
    if (key != GDK_KEY_Escape || !editor->armed)
        return tool && tool->kind->key && tool->kind->key(tool, key);
    editor_arm(editor, NULL);
    return TRUE;
}

/* The widget with the focus has the first word, and an entry keeps all plain keys. */
gboolean commands_take_key(Window *window, GdkEventKey *event)
{
    GtkWidget *focus = gtk_window_get_focus(window->widget);
    if (gtk_grab_get_current())
        return FALSE;
    const gboolean ends_typing =
        GTK_IS_ENTRY(focus) && window->editor->mode != MODE_DARKROOM &&
        (event->keyval == GDK_KEY_Return || event->keyval == GDK_KEY_KP_Enter);
    if (gtk_window_propagate_key_event(window->widget, event)) {
        if (ends_typing)
            window_focus_stage(window);
        return TRUE;
    }
    if (GTK_IS_ENTRY(focus) && event->keyval == GDK_KEY_Escape)
        window_focus_stage(window);
    if (GTK_IS_ENTRY(focus) && !(event->state & (GDK_CONTROL_MASK | GDK_MOD1_MASK)))
        return FALSE;
    return take_as_tools(window->editor, event->keyval) || take_as_command(window, event);
}

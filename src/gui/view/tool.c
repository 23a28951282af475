#include "view/tool.h"

#include "widgets/buttons.h"

static void put_away(void *data)
{
    Tool *tool = data;
    Editor *editor = tool->editor;
    if (editor->armed == tool)
        editor_arm(editor, NULL);
    for (Tool *above = editor->tool; above; above = above->beneath)
        if (above->beneath == tool)
            above->beneath = tool->beneath;
    if (editor->tool == tool)
        editor_set_tool(editor, tool->beneath, tool->beneath ? editor->hidden_traits : 0);
    (tool->kind->free ? tool->kind->free : g_free)(tool);
}

void tool_keep_with(Tool *tool, GtkWidget *widget)
{
    keep_with(widget, tool, put_away);
}

void tool_take_up(Tool *tool, GtkWidget *widget, mt_trait hidden_traits)
{
    Editor *editor = tool->editor;
    tool->beneath = editor->tool;
    tool_keep_with(tool, widget);
    editor_set_tool(editor, tool, editor->hidden_traits | hidden_traits);
}

static gboolean is_armed(void *tool, int unused G_GNUC_UNUSED)
{
    return ((Tool *)tool)->editor->armed == tool;
}

static void toggle(void *tool, int unused)
{
    editor_arm(((Tool *)tool)->editor, is_armed(tool, unused) ? NULL : tool);
}

GtkWidget *tool_button_new(Tool *tool, const char *name, const char *text)
{
    GtkWidget *button =
        button_new(tool->editor->hub,
                   &(Button){name, text ? NULL : "pick", text, tool->hint, toggle, is_armed, tool});
    tool_keep_with(tool, button);
    return button;
}

const char *tool_crosshair(Tool *tool G_GNUC_UNUSED, const Pointer *pointer G_GNUC_UNUSED)
{
    return "crosshair";
}

#include "model/changes.h"

void turn_picture(Editor *editor, mt_turn turn)
{
    g_autoptr(GError) error = NULL;
    if (mt_edit_turn(editor->document->edit, turn, &error))
        document_changed(editor->document, "orientation", NULL);
    notices_report(editor->notices, error);
}

mt_light light_get(const Editor *editor)
{
    mt_light light;
    return mt_edit_get_light(editor->document->edit, &light, NULL)
               ? light
               : mt_photo_get_light(editor->document->photo);
}

void light_set(Editor *editor, mt_light light, const char *key)
{
    mt_edit *edit = editor->document->edit;
    g_autoptr(GError) error = NULL;
    const mt_module_info *module = mt_edit_get_light_module(edit, &error);
    if (module && mt_edit_set_light(edit, light, &error)) {
        g_autofree char *whole_key = key ? g_strconcat(module->name, ".", key, NULL) : NULL;
        document_changed(editor->document, module->label, whole_key);
    }
    notices_report(editor->notices, error);
}

#include "panels/quick.h"

#include "panels/form.h"
#include "widgets/slider.h"

typedef struct {
    Editor *editor;
    const mt_module_info *module;
    const mt_quick_slider *slider;
    char name[96];
    double value; /* as last read, for while the next photo is being opened */
} Quick;

static double get(void *data)
{
    Quick *q = data;
    const Document *document = q->editor->document;
    if (document)
        q->value = mt_edit_get_quick(document->edit, q->module->name, q->slider);
    return q->value;
}

static void set(void *data, double value)
{
    const Quick *q = data;
    Document *document = q->editor->document;
    g_autoptr(GError) error = NULL;
    if (mt_edit_set_quick(document->edit, q->module->name, q->slider, value, &error))
        document_changed(document, q->module->label, q->name);
    notices_report(q->editor->notices, error);
}

static void open_module(void *data, int unused G_GNUC_UNUSED)
{
    const Quick *q = data;
    g_autofree char *address = g_strconcat(q->module->name, ":0", NULL);
    editor_focus(q->editor, address);
}

static GtkWidget *row_for(Quick *q, const mt_edit *fresh)
{
    Hub *hub = q->editor->hub;
    g_snprintf(q->name, sizeof q->name, "quick.%s", q->slider->label);
    const Slider slider = {
        .name = q->name,
        .label = q->slider->label,
        .unit = q->slider->unit,
        .range = q->slider->range,
        .track = q->slider->range,
        .initial = fresh ? mt_edit_get_quick(fresh, q->module->name, q->slider) : 0,
        .get = get,
        .set = set,
        .data = q,
    };
    g_autofree char *address = g_strconcat(q->module->name, ":0", NULL);
    g_autofree char *tip = g_strconcat("Open ", q->module->label, NULL);
    return beside(slider_new(hub, &slider), styled(button_new(hub, &(Button){.name = address,
                                                                             .icon = "onward",
                                                                             .tip = tip,
                                                                             .press = open_module,
                                                                             .data = q}),
                                                   "faint"));
}

static int by_place(const void *a, const void *b)
{
    const mt_quick_slider *first = ((const Quick *)a)->slider, *second = ((const Quick *)b)->slider;
    return first->group != second->group ? (int)first->group - (int)second->group
                                         : first->place - second->place;
}

static GArray *gather(Editor *editor)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Quick));
    g_autoptr(GPtrArray) instances = mt_edit_list_instances(editor->document->edit);
    for (guint i = 0; i < instances->len; i++) {
        const mt_instance *instance = instances->pdata[i];
        const mt_module_info *info = instance->number == 0 ? instance->info : NULL;
        for (const mt_quick_slider *s = info ? info->quick_sliders : NULL; s && s->label; s++)
            g_array_append_vals(all, &(Quick){.editor = editor, .module = info, .slider = s}, 1);
    }
    g_array_sort(all, by_place);
    return all;
}

GtkWidget *quick_new(Editor *editor)
{
    GtkWidget *column = styled(column_new("form"), "quick");
    GArray *all = keep_with(column, gather(editor), (GDestroyNotify)g_array_unref);
    g_autoptr(mt_edit) fresh = mt_edit_new(editor->context, editor->document->photo, NULL);
    for (guint i = 0; i < all->len; i++) {
        Quick *q = &g_array_index(all, Quick, i);
        const mt_group group = q->slider->group;
        if (i == 0 || group != q[-1].slider->group) {
            add(column, label_new(mt_group_name(group), "heading"));
            if (group == MT_GROUP_COLOUR)
                add(column, lighting_new(editor));
        }
        add(column, row_for(q, fresh));
    }
    return column;
}

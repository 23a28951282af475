/* Retouching. Each spot is a shape, and a form in the module's arrays that says what it does. */
#include "panels/form.h"
#include "panels/shapes.h"

static const char *const tools[] = {"heal", "clone", "blur", "fill"};

typedef struct {
    Block *block;
    Shaper *shaper;
    int tool; /* for new spots */
} Spots;

static mt_shape_use use_of(int tool)
{
    return tool < 2 ? MT_USE_CLONE : MT_USE_RETOUCH;
}

/* -1 if there is none. An unused form has the id 0. */
static int form_of(const Block *block, int id)
{
    const mt_param *ids = mt_module_field(block->info, "form_id");
    for (int i = 0; i < mt_param_count(ids); i++)
        if (mt_param_get(ids, block->values, i) == id)
            return i;
    return -1;
}

static void reset_form(Block *block, int form)
{
    for (const mt_param *param = block->info->params; param->name; param++)
        if (g_str_has_prefix(param->name, "form_"))
            mt_param_put(param, block->values, form, 0);
}

static void give_form(const Spots *spots, const mt_member *member)
{
    Block *block = spots->block;
    const int form = form_of(block, 0);
    if (form < 0) {
        mask_remove(block->editor->document->edit, block->address, member);
        notices_say(block->editor->notices, NOTICE_FAILURE,
                    "This instance has no room for more spots. Duplicate it and reset the copy.");
        return;
    }
    reset_form(block, form);
    block_put_at(block, "form_id", form, member->formid);
    block_choose_at(block, "form_algorithm", form, tools[spots->tool]);
    block_put_at(block, "form_blur_radius", form, block_get(block, "blur_radius"));
    block_put_at(block, "form_distort_mode", form, 2);
}

static void match_forms_to_shapes(void *data)
{
    const Spots *spots = data;
    Block *block = spots->block;
    g_autoptr(GArray) members = shaper_members(spots->shaper);
    for (int i = 0; i < mt_param_count(mt_module_field(block->info, "form_id")); i++)
        if (block_at(block, "form_id", i) != 0 &&
            !mask_find(members, (int)block_at(block, "form_id", i)))
            reset_form(block, i);
    const mt_member *newest = mask_find(members, spots->shaper->selected);
    if (newest && form_of(block, newest->formid) < 0)
        give_form(spots, newest);
    mt_edit_set_params(block->editor->document->edit, block->address, block->values, NULL);
}

static void choose_tool(void *data, int tool)
{
    Spots *spots = data;
    spots->tool = tool;
    spots->shaper->use = use_of(tool);
    hub_tell(spots->block->editor->hub, EVENT_VIEW);
}

static gboolean is_chosen(void *spots, int tool)
{
    return ((Spots *)spots)->tool == tool;
}

/* ---- The selected spot's fields ---- */

static int selected_form(const Spots *spots)
{
    return spots->shaper->selected ? form_of(spots->block, spots->shaper->selected) : -1;
}

static gboolean sign_fields(void *data, GString *signature)
{
    const Spots *spots = data;
    const int form = selected_form(spots);
    if (form >= 0)
        g_string_printf(signature, "%d %d %g", spots->shaper->selected,
                        block_get(spots->block, "num_scales") > 0,
                        block_at(spots->block, "form_fill_mode", form));
    return spots->block->editor->document != NULL;
}

static void fill_fields(void *data, GtkWidget *box)
{
    const Spots *spots = data;
    Block *block = spots->block;
    const int form = selected_form(spots);
    if (form < 0)
        return;
    const char *tool = block_choice_at(block, "form_algorithm", form);
    const gboolean has_colour =
        g_str_equal(block_choice_at(block, "form_fill_mode", form), "color");
    g_autofree char *prefix = g_strconcat("form_", tool, NULL),
                    *heading = g_strconcat("this spot: ", tool, NULL);
    add(box, label_new(heading, "heading"));
    for (const mt_param *param = block->info->params; param->name; param++) {
        const gboolean is_colour =
            g_str_has_prefix(param->name, "form_fill") && !param->choices && param->range.min == 0;
        if ((g_str_has_prefix(param->name, prefix) && (has_colour || !is_colour)) ||
            (g_str_equal(param->name, "form_scale") && block_get(block, "num_scales") > 0))
            add(box, control_new(block, param, form, param->label));
    }
}

GtkWidget *spots_new(Block *block, char **words G_GNUC_UNUSED)
{
    static const Contents fields = {EVENT_EDIT | EVENT_VIEW, sign_fields, fill_fields};
    Hub *hub = block->editor->hub;
    GtkWidget *column = column_new(NULL), *tabs = add(column, row_new("tabs"));
    Spots *spots = keep_with(column, g_new(Spots, 1), g_free);
    *spots = (Spots){block, shaper_new(block, use_of(0), column)};
    spots->shaper->before_commit = match_forms_to_shapes;
    spots->shaper->before_commit_data = spots;
    for (int i = 0; i < (int)G_N_ELEMENTS(tools); i++)
        add_wide(tabs, button_new(hub, &(Button){tools[i], NULL, tools[i], "What new spots do",
                                                 choose_tool, is_chosen, spots, i}));
    add_shape_buttons(add(column, row_new("actions")), spots->shaper);
    add(column, keep_filled(column_new(NULL), hub, &fields, spots));
    add(column, shape_list_new(spots->shaper));
    return column;
}

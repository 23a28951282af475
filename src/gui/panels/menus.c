/* Menus that the layout makes, for fields that have no choices of their own. */
#include <math.h>

#include "panels/form.h"

typedef struct {
    Block *block;
    const mt_control *row;
    int chosen, count; /* of elements */
} Menu;

static Menu *menu_for(GtkWidget *owner, Block *block, const mt_control *row)
{
    return keep_with(owner, g_memdup2(&(Menu){.block = block, .row = row}, sizeof(Menu)), g_free);
}

static const char *label_of(const Menu *menu)
{
    return menu->row->title ? menu->row->title : block_field(menu->block, menu->row->field)->label;
}

/* ---- The usual values of a number ---- */

static int get_value(void *data)
{
    const Menu *menu = data;
    for (int i = 0; menu->row->names[i]; i++)
        if (fabs(block_get(menu->block, menu->row->field) - menu->row->values[i]) < 1e-3)
            return i;
    return -1;
}

static void set_value(void *data, int index)
{
    const Menu *menu = data;
    block_put(menu->block, menu->row->field, menu->row->values[index]);
    block_commit(menu->block, NULL);
}

GtkWidget *menu_new(Block *block, const mt_control *row)
{
    if (!block_field(block, row->field) || !row->names || !row->values)
        return NULL;
    GtkWidget *column = column_new(NULL);
    Menu *menu = menu_for(column, block, row);
    g_autofree char *name = g_strconcat(block->info->name, ".", row->field, NULL);
    add(column, choice_new(block->editor->hub, &(Choice){.name = name,
                                                         .label = label_of(menu),
                                                         .titles = row->names,
                                                         .get = get_value,
                                                         .set = set_value,
                                                         .data = menu}));
    return column;
}

/* ---- One element of several arrays ---- */

static int count_of(const Menu *menu)
{
    const double count = block_get(menu->block, menu->row->field);
    return (int)CLAMP(count, 0, g_strv_length((char **)menu->row->names));
}

static int get_element(void *menu)
{
    return ((Menu *)menu)->chosen;
}

static void set_element(void *data, int index)
{
    Menu *menu = data;
    menu->chosen = index;
    hub_tell(menu->block->editor->hub, EVENT_FOCUS);
}

/* An element that has just been added is the one to change. */
static gboolean sign_element(void *data, GString *signature)
{
    Menu *menu = data;
    const int count = count_of(menu);
    if (count == menu->count + 1 || menu->chosen >= count)
        menu->chosen = MAX(count - 1, 0);
    menu->count = count;
    g_string_printf(signature, "%d %d", menu->chosen, count);
    return TRUE;
}

static void fill_element(void *data, GtkWidget *box)
{
    Menu *menu = data;
    Block *block = menu->block;
    if (menu->count == 0)
        return;
    g_autofree const char **titles = g_new0(const char *, menu->count + 1);
    for (int i = 0; i < menu->count; i++)
        titles[i] = menu->row->names[i];
    g_autofree char *name = g_strconcat(block->info->name, ".element", NULL);
    add(box, choice_new(block->editor->hub, &(Choice){.name = name,
                                                      .label = label_of(menu),
                                                      .titles = titles,
                                                      .get = get_element,
                                                      .set = set_element,
                                                      .data = menu}));
    for (const char *const *field = menu->row->fields; *field; field++) {
        const mt_param *param = block_field(block, *field);
        if (param && menu->chosen < mt_param_count(param))
            add(box, control_new(block, param, menu->chosen, param->label, menu->row->slider));
    }
}

GtkWidget *element_new(Block *block, const mt_control *row)
{
    static const Contents contents = {
        .events = EVENT_EDIT | EVENT_FOCUS, .sign = sign_element, .fill = fill_element};
    if (!block_field(block, row->field) || !row->names || !row->fields)
        return NULL;
    GtkWidget *column = column_new(NULL);
    Menu *menu = menu_for(column, block, row);
    menu->count = count_of(menu);
    return keep_filled(column, block->editor->hub, &contents, menu);
}

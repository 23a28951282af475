#include "model/block.h"

#include <string.h>

static mt_edit *edit_of(const Block *block)
{
    return block->editor->document->edit;
}

static gboolean is_blending(const Block *block)
{
    return block->info == mt_blend_info();
}

static const mt_module_info *module_at(Editor *editor, const char *address)
{
    g_autofree char *name = g_strndup(address, strcspn(address, ":"));
    return mt_context_module(editor->context, name, NULL);
}

/* Takes over the defaults. */
static Block *wrap(Editor *editor, const char *address, const mt_module_info *info, void *defaults)
{
    Block *block = g_new(Block, 1);
    *block = (Block){editor,
                     g_strdup(address),
                     module_at(editor, address)->label,
                     info,
                     g_memdup2(defaults, info->params_size),
                     defaults};
    block_reload(block);
    return block;
}

Block *block_new(Editor *editor, const char *address)
{
    void *defaults = mt_edit_get_defaults(editor->document->edit, address, NULL);
    return defaults ? wrap(editor, address, module_at(editor, address), defaults) : NULL;
}

Block *block_new_blending(Editor *editor, const char *address)
{
    g_autoptr(mt_edit) fresh = mt_edit_copy(editor->document->edit, editor->context);
    mt_blend_params defaults;
    return mt_edit_reset(fresh, address, NULL) && mt_edit_get_blend(fresh, address, &defaults, NULL)
               ? wrap(editor, address, mt_blend_info(), g_memdup2(&defaults, sizeof defaults))
               : NULL;
}

void block_free(Block *block)
{
    g_free(block->address);
    g_free(block->values);
    g_free(block->defaults);
    g_free(block);
}

void block_reload(Block *block)
{
    if (is_blending(block)) {
        mt_edit_get_blend(edit_of(block), block->address, block->values, NULL);
        return;
    }
    g_autofree void *values = mt_edit_get_params(edit_of(block), block->address, NULL);
    if (values)
        memcpy(block->values, values, block->info->params_size);
}

void block_commit(Block *block, const char *key)
{
    g_autoptr(GError) error = NULL;
    if (block->before_commit)
        block->before_commit(block);
    if (is_blending(block))
        mt_edit_set_blend(edit_of(block), block->address, block->values, &error);
    else
        mt_edit_set_params(edit_of(block), block->address, block->values, &error);
    notices_report(block->editor->notices, error);
    g_autofree char *whole_key = key ? g_strconcat(block->address, ".", key, NULL) : NULL;
    g_autofree char *label = g_strconcat(block->label, is_blending(block) ? ", mask" : "", NULL);
    document_changed(block->editor->document, label, whole_key);
}

double block_at(const Block *block, const char *field, int index)
{
    return mt_param_get(mt_module_field(block->info, field), block->values, index);
}

void block_put_at(Block *block, const char *field, int index, double value)
{
    mt_param_put(mt_module_field(block->info, field), block->values, index, value);
}

const char *block_choice_at(const Block *block, const char *field, int index)
{
    const mt_choice *choice = mt_module_field(block->info, field)->choices;
    const double value = block_at(block, field, index);
    if (!choice)
        return value != 0 ? "on" : "off";
    while (choice->name && choice->value != value)
        choice++;
    return choice->name ? choice->name : "";
}

gboolean block_is(const Block *block, const char *field, const char *choice)
{
    return g_str_equal(block_choice(block, field), choice);
}

void block_choose_at(Block *block, const char *field, int index, const char *name)
{
    for (const mt_choice *c = mt_module_field(block->info, field)->choices; c->name; c++)
        if (g_str_equal(c->name, name))
            block_put_at(block, field, index, c->value);
}

#include "model/block.h"

#include <string.h>

#include "model/framing.h"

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
    return mt_edit_module_at(editor->document->edit, address, NULL);
}

/* Takes over the defaults. */
static Block *wrap(Editor *editor, const char *address, const mt_module_info *info, void *defaults)
{
    Block *block = g_new(Block, 1);
    *block = (Block){
        .editor = editor,
        .address = g_strdup(address),
        .label = module_at(editor, address)->label,
        .info = info,
        .values = g_memdup2(defaults, info->params_size),
        .defaults = defaults,
    };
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
    if (is_blending(block))
        mt_edit_set_blend(edit_of(block), block->address, block->values, &error);
    else if (mt_edit_set_params(edit_of(block), block->address, block->values, &error) &&
             mt_edit_trim_corners(edit_of(block), block->address, &error))
        keep_crop_in_shape(block->editor->document, edit_of(block), block->info);
    notices_report(block->editor->notices, error);
    g_autofree char *whole_key = key ? g_strconcat(block->address, ".", key, NULL) : NULL;
    g_autofree char *label = g_strconcat(block->label, is_blending(block) ? ", mask" : "", NULL);
    document_changed(block->editor->document, label, whole_key);
}

const mt_param *block_field(const Block *block, const char *name)
{
    return name ? mt_module_field(block->info, name) : NULL;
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

void block_choose_at(Block *block, const char *field, int index, const char *name)
{
    for (const mt_choice *c = mt_module_field(block->info, field)->choices; c->name; c++)
        if (g_str_equal(c->name, name))
            block_put_at(block, field, index, c->value);
}

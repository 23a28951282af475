/* An edit made ready to run: its enabled modules in order, with checked, current parameters. */
#pragma once

#include "edit/edit.h"

typedef struct {
    const mt_plugin *plugin;
    int instance;
    void *params;
    mt_blend_params blend;
    gboolean shows_mask; /* in place of its output */

} mt_step;

typedef struct {
    GArray *steps;      /* of mt_step */
    guint scale_at;     /* a late scaling goes before this step */
    GHashTable *shapes; /* those that the steps use; see mt_shape_table_new() */
} mt_recipe;

/* Clear `recipe` afterwards, also on failure. */
gboolean mt_recipe_init(mt_recipe *recipe, const mt_edit *edit, GError **error);
void mt_recipe_clear(mt_recipe *recipe);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mt_recipe, mt_recipe_clear)

static inline mt_step *mt_recipe_step(const mt_recipe *recipe, guint index)
{
    return &g_array_index(recipe->steps, mt_step, index);
}

/* The index of an addressed instance's step, or -1. */
int mt_recipe_find(const mt_recipe *recipe, const mt_edit *edit, const char *module);
void mt_recipe_remove(mt_recipe *recipe, guint index);

/* An edit made ready to run: its enabled modules in order, with checked, current parameters. */
#pragma once

#include "edit/edit.h"

typedef struct {
    const mt_plugin *plugin;
    int instance;
    void *params;
    mt_blend_params blend;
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

/* An edit made ready to run: its enabled modules in order, with checked, current parameters. */
#pragma once

#include "edit/edit.h"

/* One enabled instance of a module. */
typedef struct {
    const mt_plugin *plugin;
    int instance;
    void *params;
    mt_blend_params blend;
    gboolean shows_mask; /* in place of its output */
} mt_recipe_entry;

typedef struct {
    GArray *entries;     /* of mt_recipe_entry */
    guint scale_at;      /* a late scaling goes before this entry */
    GHashTable *shapes;  /* those that the entries use; see mt_shape_table_new() */
    const mt_edit *edit; /* borrowed */
} mt_recipe;

/* Clear `recipe` afterwards, also on failure. */
gboolean mt_recipe_init(mt_recipe *recipe, const mt_edit *edit, GError **error);
/* With `edit` in place of the original's. */
mt_recipe mt_recipe_copy(const mt_recipe *recipe, const mt_edit *edit);
void mt_recipe_clear(mt_recipe *recipe);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mt_recipe, mt_recipe_clear)

static inline mt_recipe_entry *mt_recipe_at(const mt_recipe *recipe, guint index)
{
    return &g_array_index(recipe->entries, mt_recipe_entry, index);
}

/* The index of an addressed instance's entry, or -1. */
int mt_recipe_find(const mt_recipe *recipe, const mt_edit *edit, const char *module);
void mt_recipe_remove(mt_recipe *recipe, guint index);

/* Styles, which are in darktable's format or in its database. */
#pragma once

#include "edit/edit.h"

typedef struct {
    GPtrArray *items; /* of mt_history_item, the latest first */
    gboolean is_metols;
    gboolean is_partial; /* of Metol's: it holds chosen modules, and no whole look */
    char *source;        /* of Metol's: "raw" or "picture", or NULL */
    char *order;         /* of Metol's: an iop_order_list, or NULL */
} mt_style;

mt_style *mt_style_new(void);
/* From the contents of a .dtstyle. */
mt_style *mt_style_parse(GBytes *contents, GError **error);
/* The name that those contents give it, or NULL. Free with g_free. */
char *mt_style_parse_name(GBytes *contents);
/* By a path or a name. */
mt_style *mt_style_find(const mt_context *context, const char *name, GError **error);
void mt_style_free(mt_style *style);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_style, mt_style_free)

/* As mt_edit_apply_style(). */
gboolean mt_style_apply(mt_edit *edit, const mt_style *style, mt_style_mode mode, GError **error);

#define MT_STYLE_EXTENSION ".dtstyle"
/* Where styles are looked for. New ones go into the first. `config_dir` is darktable's, or NULL for
 * the usual one. Free with g_strfreev. */
char **mt_style_folders(const char *config_dir);

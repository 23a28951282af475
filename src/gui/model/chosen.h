/* What can be done to the chosen photos: the selected ones, or else the current one. One undo takes
 * back a change for all of them. */
#pragma once

#include "model/editor.h"

/* ---- annotating.c ---- */

void chosen_annotate(Editor *editor, const mt_annotation_change *change);
/* The same for any photos. */
void entries_annotate(Editor *editor, GPtrArray *entries, const mt_annotation_change *change);
/* As in darktable, one star and the rejection undo themselves. */
void chosen_rate(Editor *editor, int rating);
/* Takes the label away if all of them have it. */
void chosen_toggle_label(Editor *editor, mt_label label);
/* The words of a list that another lacks. Free with g_strfreev. */
char **keywords_without(char *const *keywords, char *const *others);

/* ---- pasting.c ---- */

typedef struct {
    char **addresses; /* NULL for all but those that belong to one photo */
    mt_paste_mode mode;
} ModuleChoice;

typedef struct {
    GBytes *sidecar;
    char *photo, *camera; /* a path and a model */
} CopiedEdit;

void copied_edit_clear(CopiedEdit *copied);

/* Takes a copied edit. Without a choice, these do as mt_edit_paste() does, and as
 * mt_edit_apply_style() merges. */
void chosen_paste(Editor *editor, const CopiedEdit *copied, const ModuleChoice *choice);
void chosen_apply_style(Editor *editor, const char *style, const ModuleChoice *choice);

/* ---- versions.c ---- */

/* A copy of each. That of a single photo becomes the current one. */
void chosen_add_version(Editor *editor);
void entries_remove_version(Editor *editor, GPtrArray *entries);

/* ---- trashing.c ---- */

/* A photo goes with its JPEG and its sidecars once all its versions go. Otherwise only those
 * versions' sidecars do. */
void entries_trash(Editor *editor, GPtrArray *entries);

/* ---- exporting.c ---- */

void chosen_export(Editor *editor, const mt_export_preset *preset, gboolean allow_missing);
/* Where the first of them would go. Free with g_free. */
char *chosen_export_example(Editor *editor, const mt_export_preset *preset, GError **error);

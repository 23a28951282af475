/* What can be done to the chosen photos: the selected ones, or else the open one. The open photo
 * changes at once, and the others in the background. One undo takes back a change for all. */
#pragma once

#include "model/editor.h"

void chosen_rate(Editor *editor, int rating);
/* Takes the edit in a sidecar, as mt_edit_paste() does. */
void chosen_paste(Editor *editor, GBytes *sidecar);
void chosen_apply_style(Editor *editor, const char *style);

typedef struct {
    const char *folder; /* relative to the photos', unless it is absolute */
    const char *extension;
    mt_scaling scaling;
    mt_export_options options;
    gboolean allow_missing;
} Export;

void chosen_export(Editor *editor, const Export *export);

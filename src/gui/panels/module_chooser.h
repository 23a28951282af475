/* The dialog that asks which modules to paste, to take from a style, or to store as one. */
#pragma once

#include <gtk/gtk.h>

#include "model/chosen.h"

typedef struct {
    const char *title, *verb;   /* "Paste onto 3 photos" and "Paste" */
    const GPtrArray *instances; /* of mt_instance, in pipeline order */
    gboolean asks_for_mode;
} ModuleQuestion;

/* False if it is cancelled. Otherwise free the choice's addresses with g_strfreev. */
gboolean module_chooser_run(GtkWidget *in_window, const ModuleQuestion *question,
                            ModuleChoice *choice);

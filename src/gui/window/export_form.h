/* The fields of an export preset. Most are named after their keys. */
#pragma once

#include "window/window.h"

typedef struct ExportForm ExportForm;

/* `changed` is called after each change to a field. The form goes with its widget. */
ExportForm *export_form_new(Window *window, Listener changed, void *data);
GtkWidget *export_form_widget(const ExportForm *form);
void export_form_show(ExportForm *form, const mt_export_preset *preset);
/* Sets what the form has fields for. */
gboolean export_form_read(const ExportForm *form, mt_export_preset *preset, GError **error);

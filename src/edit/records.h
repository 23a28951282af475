/* History items and shapes as entries of a sidecar's lists. */
#pragma once

#include "common/context.h"
#include "edit/history.h"
#include "edit/xmp.h"

mt_history_item *mt_record_read_item(const xmlNode *node, GError **error);
mt_stored_shape *mt_record_read_shape(const xmlNode *node, GError **error);
void mt_record_write_item(xmlNode *node, const mt_history_item *item);
void mt_record_write_shape(xmlNode *node, const mt_stored_shape *shape, int item_number);
/* As a version number if it is one of darktable's, and otherwise as a list. */
void mt_record_write_order(xmlNode *root, const GArray *order, const mt_context *context);

/* Puts items into the history before the one at `index`, and renumbers what follows. Their records
 * join `added`, unless that is NULL. */
void mt_records_insert(xmlNode *root, int index, const mt_history_item *const *items, int count,
                       GPtrArray *added);
/* Whether any of these records is of this module. */
gboolean mt_records_name(const GPtrArray *records, const char *operation);
/* A record's whole number, or 0. */
int mt_record_number(const xmlNode *record, const char *name);

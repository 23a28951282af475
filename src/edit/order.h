/* The order of modules in a pipe. */
#pragma once

#include "common/context.h"

enum {
    MT_CURRENT_ORDER = 4,
    MT_LONGEST_ORDER = 2000
};

typedef struct {
    char *operation;
    int instance;
} mt_slot;

/* An array of mt_slot, for one of darktable's versions or, unless it is NULL, an iop_order_list. */
GArray *mt_order_new(const mt_context *context, int version, const char *list, GError **error);
/* The index of a slot, or -1. */
int mt_order_find(const GArray *order, const char *operation, int instance);
/* Gives an instance a slot if it has none: after its module's other instances, else where
 * darktable's current order or the plugin puts it. False if nothing says where. */
gboolean mt_order_place(GArray *order, mt_context *context, const char *operation, int instance);

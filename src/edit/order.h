/* The order of modules in a pipe. */
#pragma once

#include "common/context.h"

enum {
    MT_CUSTOM_ORDER = 0,
    MT_LEGACY_ORDER = 1,
    MT_CURRENT_ORDER = 4,
    MT_PICTURE_ORDER = 5, /* for files that are not raw */
    MT_LAST_ORDER = 5,
    MT_MOST_INSTANCES = 1000,
    MT_LONGEST_ORDER = 2000
};

typedef struct {
    char *operation;
    int instance;
} mt_slot;

/* An array of mt_slot, for one of darktable's versions or, unless it is NULL, an iop_order_list. */
GArray *mt_order_new(const mt_context *context, int version, const char *list, GError **error);
GArray *mt_order_new_empty(void);
void mt_order_insert(GArray *order, guint index, const char *operation, int instance);
/* Adds the modules of `base` that `order` lacks, each before the one that it precedes there. */
void mt_order_complete(GArray *order, const GArray *base);
GArray *mt_order_copy(const GArray *order);
/* Adds the slots of `from` that `order` lacks, each after the one that it follows there. */
void mt_order_adopt(GArray *order, const GArray *from);
/* Moves a slot after the one that it follows in `from`, unless it lies between its neighbours there
 * already. `order` has all the slots of `from`. */
void mt_order_imitate(GArray *order, const GArray *from, guint index);
/* Whether a module has been moved from where darktable's orders have it. */
gboolean mt_order_is_arranged(const GArray *order, const mt_context *context);
/* Whether the slots that both have are in the same order. */
gboolean mt_orders_agree(const GArray *a, const GArray *b);
/* As an iop_order_list, without Metol's own modules unless `context` is NULL. Free with g_free. */
char *mt_order_describe(const GArray *order, const mt_context *context);
/* Which of darktable's orders it is, or MT_CUSTOM_ORDER. */
int mt_order_version(const GArray *order, const mt_context *context);
/* Whether Metol has this module and darktable does not. */
gboolean mt_order_is_own(const mt_context *context, const char *operation);
/* The index of a slot, or -1. */
int mt_order_find(const GArray *order, const char *operation, int instance);
/* Gives an instance a slot if it has none: after its module's other instances, else where the
 * plugin puts it. False if nothing says where. */
gboolean mt_order_place(GArray *order, mt_context *context, const char *operation, int instance);

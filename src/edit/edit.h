/* The inside of an edit. Items stay as they were stored until they are run or changed, so a
 * module that is off is never loaded, and one that Metol lacks can be switched off. */
#pragma once

#include "common/context.h"
#include "edit/history.h"

typedef struct mt_origin mt_origin;

struct mt_edit {
    mt_context *context;
    const mt_photo *photo;
    GPtrArray *items;  /* of mt_history_item, one per instance */
    GArray *order;     /* of mt_slot */
    GPtrArray *shapes; /* of mt_stored_shape */
    GBytes *packet;    /* the XMP that it was read from, or NULL */
    mt_origin *origin; /* shared with its copies */
    char **overrides;  /* a module, a field and a value for each; or NULL */
    double peak;       /* see mt_edit_override_peak(); or 0 */
    gboolean is_bare;
    gboolean is_of_raw;      /* it was made for one, whatever `photo` is */
    gboolean lists_defaults; /* its history has each module that was on by default, as since 3.0 */
};

/* An edit without any module. */
mt_edit *mt_edit_new_empty(mt_context *context, const mt_photo *photo);
/* An instance's item, or NULL. */
mt_history_item *mt_edit_find(const mt_edit *edit, const char *operation, int instance);
/* The one with the lowest number, which is what a module's bare name means; or NULL. */
mt_history_item *mt_edit_first_instance(const mt_edit *edit, const char *module);
/* A block of an instance's defaults. `suits`, unless NULL, gets the answer of init_params(). Free
 * with g_free. */
void *mt_edit_default_params(const mt_edit *edit, const mt_iop *iop, int instance,
                             gboolean automatic, gboolean *suits);
/* `automatic` is as for init_params(), whose answer switches the instance on or off. */
mt_history_item *mt_edit_add_defaults(mt_edit *edit, const mt_iop *iop, int instance,
                                      gboolean automatic);
/* Takes `item` as the state of its instance. */
gboolean mt_edit_put(mt_edit *edit, mt_history_item *item, GError **error);
/* Adds those modules of a list in modules.ini's "default edit" that the edit does not have. */
gboolean mt_edit_add_automatic(mt_edit *edit, const char *list, GError **error);
/* False for a picture or a floating-point DNG, which darktable leaves plain. */
gboolean mt_photo_gets_look(const mt_photo *photo);
/* Adds the list "new", and the list "look" if the photo gets it. */
gboolean mt_edit_add_look(mt_edit *edit, GError **error);
/* Lets the gains do the camera's whole white balance, for an edit in which nothing adapts. */
gboolean mt_edit_balance_by_gains(mt_edit *edit, GError **error);
/* Switches on the modules that darktable runs on a raw file in any case. */
void mt_edit_enable_fixed(mt_edit *edit);
/* Adds what darktable adds to a history when it opens one. `edited` is as mt_sidecar_read() gives
 * it. */
gboolean mt_edit_complete(mt_edit *edit, gboolean edited, GError **error);
gboolean mt_edit_complete_without_presets(mt_edit *edit, gboolean edited, GError **error);
/* Whether a list in modules.ini names a module. */
gboolean mt_module_is_listed(const mt_context *context, const char *group, const char *list,
                             const char *operation);
/* An item's parameters as a block of the current version. Free with g_free. */
void *mt_edit_item_params(const mt_edit *edit, const mt_iop *iop, const mt_history_item *item,
                          GError **error);
/* The item that an address names, as mt_edit_set() takes them; or NULL. */
mt_history_item *mt_edit_find_addressed(const mt_edit *edit, const char *module);
/* A copy in which the overrides are ordinary settings. */
mt_edit *mt_edit_with_overrides(const mt_edit *edit, GError **error);
/* A black pixel, for an edit that is only looked at. */
mt_photo *mt_photo_new_stand_in(mt_context *context, GError **error);

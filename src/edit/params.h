/* Parameter blocks, handled through their module's table. */
#pragma once

#include "metol/descriptor.h"
#include "metol/metol.h"

const mt_choice *mt_param_choice(const mt_param *param, int value);

/* NaN for what is neither a number nor one of the field's words. */
double mt_param_parse(const mt_param *param, const char *text);

/* Parses `value` into `field`, as mt_edit_set() describes them. */
gboolean mt_params_set(const mt_module_info *module, void *block, const char *field,
                       const char *value, GError **error);
/* The same for a list, which may be NULL. */
gboolean mt_params_set_values(const mt_module_info *module, void *block,
                              const mt_field_value *values, GError **error);
/* The text that mt_params_set() takes. Free with g_free. */
char *mt_params_get(const mt_module_info *module, const void *block, const char *field,
                    GError **error);
/* Whether a sidecar may hold any finite value there; see MT_TRAIT_OPEN_RANGES. */
gboolean mt_param_is_open(const mt_module_info *module, const mt_param *param);
/* Checks a stored field against its row. A choice that Metol lacks is MT_ERROR_UNSUPPORTED. */
gboolean mt_param_check(const mt_module_info *module, const mt_param *param, const void *block,
                        GError **error);
/* A stored block of any version as a block of the current one. Free with g_free. */
void *mt_params_lift(const mt_iop *iop, const mt_photo *photo, int version, GBytes *stored,
                     GError **error);

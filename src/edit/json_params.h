/* Parameter blocks as JSON objects with named fields. */
#pragma once

#include <jansson.h>

#include "metol/metol.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* NULL if a text field is not UTF-8. */
json_t *mt_params_to_json(const mt_module_info *module, const void *block);
/* Sets the fields that the object names. Their ranges are checked when the edit is run. */
gboolean mt_params_from_json(const mt_module_info *module, json_t *object, void *block,
                             GError **error);
/* With the fewest digits that give the same float back. NaN and infinity are strings. */
json_t *mt_json_float(float value);

/* Finding modules by their traits and roles, so that the library need not know their names. */
#pragma once

#include "edit/edit.h"

/* Also for a module of darktable's that Metol lacks, if modules.ini lists it. It is true for any of
 * several traits. */
gboolean mt_module_has_trait(const mt_context *context, const char *module, mt_trait traits);

typedef enum {
    MT_ROLE_GAINS,
    MT_ROLE_ADAPTATION,
    MT_ROLE_BRIGHTENING,
    MT_ROLE_ORIENTATION,
    MT_ROLE_CROP,
    MT_ROLE_OUTPUT,
    MT_ROLE_DEMOSAICING,
} mt_role;

/* The module that has a role. Those of the default edit are asked first, so that no others are
 * loaded for the roles that they have. */
const mt_iop *mt_module_for_role(const mt_context *context, mt_role role, GError **error);

/* An edit that gives the camera's RGB on the whole sensor, without turning it upright. */
mt_edit *mt_edit_new_of_sensor(mt_context *context, const mt_photo *photo, GError **error);

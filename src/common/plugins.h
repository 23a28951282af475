/* The module loader. A plugin is opened when it is first asked for. */
#pragma once

#include <gmodule.h>

#include "metol/descriptor.h"
#include "metol/metol.h"

typedef struct {
    const mt_iop *iop;
    char *program; /* the path of its OpenCL source */
    GModule *library;
} mt_plugin;

typedef struct mt_plugins mt_plugins;

/* Looks in the folders of METOL_PLUGIN_PATH, then among Metol's own builds for `vectors`. */
mt_plugins *mt_plugins_new(const char *vectors, GError **error);
void mt_plugins_free(mt_plugins *plugins);

/* Fails with MT_ERROR_UNSUPPORTED if there is none of that name. */
const mt_plugin *mt_plugins_get(mt_plugins *plugins, const char *name, GError **error);
/* The names of all that are installed, sorted. */
GPtrArray *mt_plugins_list(const mt_plugins *plugins);

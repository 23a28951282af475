#include "edit/roles.h"

#include "metol/error.h"
#include "metol/photo.h"

gboolean mt_module_has_trait(const mt_context *context, const char *module, mt_trait traits)
{
    const mt_plugin *plugin = mt_plugins_get(context->plugins, module, NULL);
    return plugin && (plugin->iop->info.traits & traits);
}

static gboolean has_role(const mt_module_info *module, mt_role role)
{
    switch (role) {
    case MT_ROLE_GAINS:
        return module->roles.gains != NULL;
    case MT_ROLE_ADAPTATION:
        return module->roles.adaptation != NULL;
    case MT_ROLE_BRIGHTENING:
        return module->roles.brightening != NULL;
    case MT_ROLE_ORIENTATION:
        return module->roles.orientation != NULL;
    case MT_ROLE_CROP:
        return module->roles.crop != NULL;
    case MT_ROLE_OUTPUT:
        return module->roles.output != NULL;
    case MT_ROLE_DEMOSAICING:
        return (module->traits & MT_TRAIT_DEMOSAICS) != 0;
    }
    return FALSE;
}

static const mt_iop *first_with_role(const mt_context *context, char **modules, mt_role role)
{
    for (; modules && *modules; modules++) {
        const mt_plugin *plugin = mt_plugins_get(context->plugins, *modules, NULL);
        if (plugin && has_role(&plugin->iop->info, role))
            return plugin->iop;
    }
    return NULL;
}

const mt_iop *mt_module_for_role(const mt_context *context, mt_role role, GError **error)
{
    static const char *const lists[] = {"always", "look", "new if user crop"};
    static const char *const tasks[] = {
        [MT_ROLE_GAINS] = "the white balance",
        [MT_ROLE_ADAPTATION] = "adapting to a light",
        [MT_ROLE_BRIGHTENING] = "brightening a raw",
        [MT_ROLE_ORIENTATION] = "turning",
        [MT_ROLE_CROP] = "cropping",
        [MT_ROLE_OUTPUT] = "the output profile",
        [MT_ROLE_DEMOSAICING] = "demosaicing",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_auto(GStrv) modules =
            g_key_file_get_string_list(context->facts, "default edit", lists[i], NULL, NULL);
        const mt_iop *iop = first_with_role(context, modules, role);
        if (iop)
            return iop;
    }
    g_autoptr(GPtrArray) installed = mt_plugins_list(context->plugins);
    g_ptr_array_add(installed, NULL);
    const mt_iop *iop = first_with_role(context, (char **)installed->pdata, role);
    if (!iop)
        mt_set_error(error, MT_ERROR_UNSUPPORTED, "no module for %s is installed", tasks[role]);
    return iop;
}

mt_edit *mt_edit_new_of_sensor(mt_context *context, const mt_photo *photo, GError **error)
{
    const mt_iop *turning = mt_module_for_role(context, MT_ROLE_ORIENTATION, error);
    const mt_iop *demosaicing =
        turning ? mt_module_for_role(context, MT_ROLE_DEMOSAICING, error) : NULL;
    g_autoptr(mt_edit) edit = demosaicing ? mt_edit_new_bare(context, photo, error) : NULL;
    if (!edit || (!photo->is_picture && !mt_edit_enable(edit, demosaicing->info.name, TRUE, error)))
        return NULL;
    mt_edit_remove(edit, turning->info.name);
    return g_steal_pointer(&edit);
}

/* Words and tests for what descriptors say. */
#include "edit/params.h"

const char *mt_group_name(mt_group group)
{
    switch (group) {
    case MT_GROUP_BASE:
        return "base";
    case MT_GROUP_TONE:
        return "tone";
    case MT_GROUP_COLOUR:
        return "colour";
    case MT_GROUP_CORRECT:
        return "correct";
    case MT_GROUP_EFFECT:
        return "effect";
    }
    return NULL;
}

gboolean mt_module_is_in_group(const mt_module_info *module, mt_group group)
{
    return ((module->groups ? module->groups : MT_GROUP_EFFECT) & group) != 0;
}

char *mt_choice_describe(const mt_choice *choice)
{
    return choice->label ? g_strdup(choice->label) : g_strdelimit(g_strdup(choice->name), "_", ' ');
}

gboolean mt_condition_holds(const mt_condition *condition, const mt_module_info *module,
                            const void *params)
{
    const mt_param *param = condition->field ? mt_module_field(module, condition->field) : NULL;
    if (!param || !condition->is)
        return TRUE;
    const double stored = mt_param_get(param, params, 0);
    const double value = param->flags & MT_PARAM_SWITCH ? stored != 0 : stored;
    for (const char *const *wanted = condition->is; *wanted; wanted++)
        if (mt_param_parse(param, *wanted) == value)
            return TRUE;
    return FALSE;
}

/* What all of the editor's contexts agree on. */
#pragma once

#include <metol/metol.h>

/* A photo without an edit starts as it would in darktable, with the user's automatic presets. */
static inline mt_settings editor_settings(const mt_settings *given)
{
    mt_settings settings = *given;
    settings.automatic_presets = TRUE;
    return settings;
}

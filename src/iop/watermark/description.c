/* Watermark: its fields, defaults and panel. */
#include "params.h"

static const mt_param fields[] = {
    MT_PLACEMENT_FIELDS,
    {MT_FIELD(params, filename), .label = "marker"},
    {MT_FIELD(params, text), .label = "text"},
    {MT_FIELD(params, color), .label = "colour", .range = {-1e6, 1e6}, .slider = {0, 1}},
    {MT_FIELD(params, font), .label = "font", .flags = MT_PARAM_FONT},
    {0},
};

static gboolean init_params(const mt_photo *photo G_GNUC_UNUSED, gboolean automatic G_GNUC_UNUSED,
                            void *block)
{
    params *p = block;
    g_strlcpy(p->filename, "simple-text.svg", sizeof p->filename);
    g_strlcpy(p->text, "© $(EXIF.YEAR) $(CREATOR)", sizeof p->text);
    g_strlcpy(p->font, USUAL_FONT, sizeof p->font);
    return TRUE;
}

static const mt_control layout[] = {
    {.field = "filename"},
    {.field = "text"},
    {.field = "font"},
    {.kind = MT_CONTROL_COLOUR, .field = "color"},
    {.kind = MT_CONTROL_HANDLES},
    MT_PLACEMENT_CONTROLS,
    {0},
};

static const mt_preset presets[] = {
    {.name = "signature in the corner",
     .values = MT_VALUES({"color", "1,1,1"}, {"opacity", "70"}, {"scale", "3"},
                         {"scale_base", "markerheight"}, {"alignment", "bottom_right"},
                         {"xoffset", "-0.02"}, {"yoffset", "-0.01"})},
    {.name = "proof",
     .values = MT_VALUES({"text", "PROOF"}, {"font", "DejaVu Sans Bold 10"}, {"color", "1,1,1"},
                         {"opacity", "30"}, {"scale", "70"}, {"rotate", "25"})},
    {0},
};

const mt_description description = {
    .info.name = "watermark",
    .info.label = "watermark",
    .info.purpose = "Lays a text, a drawing or a logo over the picture. The text may have "
                    "variables, such as $(TITLE) or $(EXIF.YEAR).",
    .info.version = 7,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_EFFECT,
    .info.traits = MT_TRAIT_DEPENDS_ON_CROP,
    .info.layout = layout,
    .info.presets = presets,
    .info.pickers = pickers,
    .info.roles.handles = &handles,
    .info.roles.files = &files,
    .init_params = init_params,
    .legacy_params = watermark_legacy_params,
};

/* Which adjustments Lightroom or Camera Raw has stored in a sidecar. They write every setting, so
 * only those count that differ from an untouched photo's. */
#include <string.h>

#include "edit/properties.h"
#include "edit/sidecar.h"

#define CAMERA_RAW "http://ns.adobe.com/camera-raw-settings/1.0/"

static const struct {
    const char *words;
    const char *properties; /* a pattern for whole names */
    const char *untouched;  /* one for values beside zero, False and nothing; or NULL */
} adjustments[] = {
    {"white balance", "WhiteBalance|Incremental(Temperature|Tint)", "As Shot"},
    {"exposure", "Exposure(2012)?"},
    {"contrast", "Contrast2012"},
    {"contrast", "Contrast", "\\+?25"},
    {"brightness", "Brightness", "\\+?50"},
    {"highlights", "Highlights2012|HighlightRecovery"},
    {"shadows", "Shadows2012|FillLight"},
    {"whites", "Whites2012"},
    {"blacks", "Blacks2012"},
    {"blacks", "Shadows", "\\+?5"},
    {"texture", "Texture"},
    {"clarity", "Clarity(2012)?"},
    {"dehaze", "Dehaze"},
    {"vibrance", "Vibrance"},
    {"saturation", "Saturation"},
    {"tone curve", "Parametric(Shadows|Darks|Lights|Highlights)"},
    {"tone curve", "ToneCurveName", "Linear|Medium Contrast"},
    {"tone curve", "ToneCurveName2012", "Linear"},
    {"colour mixer", "(Hue|Saturation|Luminance)Adjustment.+"},
    {"black and white", "ConvertToGrayscale"},
    {"colour grading", "SplitToning.+Saturation|ColorGrade.+(Sat|Lum)"},
    {"calibration", "ShadowTint|(Red|Green|Blue)(Hue|Saturation)"},
    {"profile", "CameraProfile", "Adobe Standard.*|Embedded|ACR .*"},
    {"sharpening", "Sharpness", "\\+?(25|40)"},
    {"noise reduction", "LuminanceSmoothing"},
    {"noise reduction", "ColorNoiseReduction", "\\+?25"},
    {"lens corrections",
     "LensProfileEnable|AutoLateralCA|LensManualDistortionAmount|VignetteAmount|Defringe.+Amount"},
    {"perspective", "Perspective(Upright|Vertical|Horizontal|Rotate|Aspect|X|Y)"},
    {"crop", "HasCrop|CropAngle"},
    {"vignette", "PostCropVignetteAmount"},
    {"grain", "GrainAmount"},
    {"spot removal", "RetouchInfo|RetouchAreas|RedEyeInfo"},
    {"masks", "(Paint|Gradient|CircularGradient|MaskGroup)BasedCorrections"},
};

static gboolean matches(const char *pattern, const char *text)
{
    g_autofree char *whole = g_strdup_printf("^(%s)$", pattern);
    return g_regex_match_simple(whole, text, 0, 0);
}

static gboolean is_touched(const xmlNode *property, const char *untouched)
{
    g_autoptr(GPtrArray) items =
        mt_property_items(property->type == XML_ELEMENT_NODE ? property : NULL);
    g_autofree char *value = mt_xml_text(property);
    return items->len > 0 ||
           !(matches("[-+]?[0.]*|[Ff]alse", value) || (untouched && matches(untouched, value)));
}

static GPtrArray *settings_in(xmlNode *root)
{
    GPtrArray *settings = g_ptr_array_new();
    for (xmlNode *description = xmlFirstElementChild(root); description;
         description = xmlNextElementSibling(description)) {
        g_autoptr(GPtrArray) parts = mt_property_parts(description);
        for (guint i = 0; i < parts->len; i++) {
            xmlNode *part = parts->pdata[i];
            if (part->ns && xmlStrEqual(part->ns->href, BAD_CAST CAMERA_RAW))
                g_ptr_array_add(settings, part);
        }
    }
    return settings;
}

char **mt_sidecar_list_lightroom_settings(GBytes *sidecar)
{
    g_autoptr(GStrvBuilder) found = g_strv_builder_new();
    g_autoptr(xmlDoc) document = mt_xmp_parse(sidecar, NULL);
    xmlNode *root = document ? mt_xmp_root(document) : NULL;
    /* A picture that Lightroom has exported lists what is already in its pixels. */
    const xmlNode *applied = mt_property_find(root, "AlreadyApplied");
    if (!root || mt_sidecar_has_history(root) || (applied && is_touched(applied, NULL)))
        return g_strv_builder_end(found);

    g_autoptr(GPtrArray) settings = settings_in(root);
    const char *last = "";
    for (gsize i = 0; i < G_N_ELEMENTS(adjustments) && settings->len > 0; i++) {
        g_autofree char *whole = g_strdup_printf("^(%s)$", adjustments[i].properties);
        g_autoptr(GRegex) names = g_regex_new(whole, 0, 0, NULL);
        for (guint k = 0; k < settings->len && !g_str_equal(last, adjustments[i].words); k++) {
            const xmlNode *setting = settings->pdata[k];
            if (g_regex_match(names, (const char *)setting->name, 0, NULL) &&
                is_touched(setting, adjustments[i].untouched))
                g_strv_builder_add(found, last = adjustments[i].words);
        }
    }
    return g_strv_builder_end(found);
}

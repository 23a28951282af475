/* White balance by temperature and tint, by the camera's presets, or by picking grey. */
#include <math.h>

#include "model/changes.h"
#include "panels/form.h"
#include "view/dropper.h"
#include "widgets/slider.h"

/* The colours that the picture takes on, which are the opposite of the light's. */
static const Ramp ramp_of_kelvin = {3, {0x5a86d6, 0xb4b4b4, 0xd6a04a}};
static const Ramp ramp_of_tint = {3, {0x5aae5a, 0xb4b4b4, 0xbe5ab4}};

static double get_kelvin(void *editor)
{
    return light_get(editor).kelvin;
}

static double get_tint(void *editor)
{
    return light_get(editor).tint;
}

static void set_kelvin(void *editor, double kelvin)
{
    light_set(editor, mt_light_of_kelvin(kelvin, get_tint(editor)), "kelvin");
}

static void set_tint(void *editor, double tint)
{
    light_set(editor, mt_light_of_kelvin(get_kelvin(editor), tint), "tint");
}

static void set_as_shot(void *editor, int unused G_GNUC_UNUSED)
{
    light_set(editor, mt_photo_get_light(((Editor *)editor)->document->photo), NULL);
}

typedef struct {
    Editor *editor;
    GArray *presets;
} PresetMenu;

static void preset_menu_free(void *data)
{
    g_array_unref(((PresetMenu *)data)->presets);
    g_free(data);
}

static int get_preset(void *data)
{
    const PresetMenu *menu = data;
    if (!menu->editor->document) /* the next photo is being opened */
        return -1;
    const mt_light light = light_get(menu->editor);
    for (guint i = 0; i < menu->presets->len; i++) {
        const mt_light preset = g_array_index(menu->presets, mt_light_preset, i).light;
        if (hypot(light.x - preset.x, light.y - preset.y) < 1e-4)
            return (int)i;
    }
    return -1;
}

static void set_preset(void *data, int index)
{
    const PresetMenu *menu = data;
    light_set(menu->editor, g_array_index(menu->presets, mt_light_preset, index).light, NULL);
}

/* Only for a camera whose presets are known. */
static void add_presets(GtkWidget *column, Editor *editor)
{
    g_autoptr(GArray) presets = mt_photo_list_light_presets(editor->document->photo, NULL);
    if (!presets || presets->len == 0)
        return;
    g_autofree const char **titles = g_new0(const char *, presets->len + 1);
    for (guint i = 0; i < presets->len; i++)
        titles[i] = g_array_index(presets, mt_light_preset, i).name;
    PresetMenu *menu = keep_with(column, g_new(PresetMenu, 1), preset_menu_free);
    *menu = (PresetMenu){editor, g_steal_pointer(&presets)};
    add(column, choice_new(editor->hub, &(Choice){.name = "light.preset",
                                                  .label = "camera's preset",
                                                  .titles = titles,
                                                  .get = get_preset,
                                                  .set = set_preset,
                                                  .data = menu}));
}

GtkWidget *lighting_new(Editor *editor)
{
    const mt_light shot = mt_photo_get_light(editor->document->photo);
    GtkWidget *column = column_new(NULL);
    const Slider kelvin = {
        .name = "light.kelvin",
        .label = "temperature",
        .unit = "K",
        .range = {1700, 25000},
        .track = {2000, 12000},
        .initial = shot.kelvin,
        .is_integer = TRUE,
        .is_logarithmic = TRUE,
        .ramp = &ramp_of_kelvin,
        .get = get_kelvin,
        .set = set_kelvin,
        .data = editor,
    };
    const Slider tint = {
        .name = "light.tint",
        .label = "tint",
        .range = {-50, 50},
        .track = {-25, 25},
        .initial = shot.tint,
        .ramp = &ramp_of_tint,
        .get = get_tint,
        .set = set_tint,
        .data = editor,
    };
    add(column, slider_new(editor->hub, &kelvin));
    add(column, slider_new(editor->hub, &tint));
    add_presets(column, editor);
    GtkWidget *row = add(column, row_new("actions"));
    add_wide(row, tool_button_new(
                      dropper_new(editor, NULL, "grey", "Makes something grey that should be"),
                      "light.pick", "pick grey"));
    add_wide(row, button_new(editor->hub,
                             &(Button){"light.as-shot", NULL, "as shot",
                                       "The camera's white balance", set_as_shot, .data = editor}));
    return column;
}

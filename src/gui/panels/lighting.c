/* White balance by temperature and tint, or by picking grey. */
#include "model/light.h"
#include "panels/form.h"
#include "view/pickers.h"
#include "widgets/slider.h"

/* As the picture turns, and not the light. */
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
    light_set(editor, light_as_shot(editor), NULL);
}

GtkWidget *lighting_new(Block *block, char **words G_GNUC_UNUSED)
{
    Editor *editor = block->editor;
    const mt_light shot = light_as_shot(editor);
    GtkWidget *column = column_new(NULL);
    add(column, slider_new(editor->hub, &(Slider){"light.kelvin",
                                                  "temperature",
                                                  "K",
                                                  {1700, 25000},
                                                  {2000, 12000},
                                                  shot.kelvin,
                                                  TRUE,
                                                  TRUE,
                                                  &ramp_of_kelvin,
                                                  get_kelvin,
                                                  set_kelvin,
                                                  editor}));
    add(column, slider_new(editor->hub, &(Slider){"light.tint",
                                                  "tint",
                                                  NULL,
                                                  {-50, 50},
                                                  {-25, 25},
                                                  shot.tint,
                                                  FALSE,
                                                  FALSE,
                                                  &ramp_of_tint,
                                                  get_tint,
                                                  set_tint,
                                                  editor}));
    GtkWidget *row = add(column, row_new("actions"));
    add_wide(row, tool_button_new(grey_picker_new(editor), "light.pick", "pick grey"));
    add_wide(row, button_new(editor->hub,
                             &(Button){"light.as-shot", NULL, "as shot",
                                       "The camera's white balance", set_as_shot, .data = editor}));
    return column;
}

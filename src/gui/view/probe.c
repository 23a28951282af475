#include "view/probe.h"

#include "widgets/ink.h"

#define BELOW_AXIS 0x16265c
#define ABOVE_AXIS 0xffb890

static const mt_graph_role *role_of(const Probe *probe)
{
    return probe->block->info->roles.graph;
}

static gboolean takes_wheel(const Probe *probe)
{
    return role_of(probe) && role_of(probe)->raise;
}

static double place_under(const Probe *probe, const Pointer *pointer)
{
    const Editor *editor = probe->tool.editor;
    return meter_place_at(editor->meter,
                          viewport_to_share(&editor->preview->viewport, pointer->at));
}

static const char *hover(Tool *tool, const Pointer *pointer)
{
    Probe *probe = (Probe *)tool;
    const double place = place_under(probe, pointer);
    meter_mark(tool->editor->meter, place);
    tool->hint = NULL;
    if (isnan(place) || !takes_wheel(probe))
        return NULL;
    const mt_graph_role *role = role_of(probe);
    g_snprintf(probe->reading, sizeof probe->reading,
               "%.1f %s    Wheel: brighter or darker, finely with Ctrl",
               role->axis.min + place * (role->axis.max - role->axis.min),
               role->unit ? role->unit : "");
    tool->hint = probe->reading;
    return "crosshair";
}

static gboolean wheel(Tool *tool, const Pointer *pointer)
{
    const Probe *probe = (Probe *)tool;
    const double place = place_under(probe, pointer);
    if (!takes_wheel(probe) || isnan(place))
        return FALSE;
    role_of(probe)->raise(probe->block->values, place,
                          pointer->steps * (pointer->with_ctrl ? 0.2 : 1));
    block_commit(probe->block, "wheel");
    return TRUE;
}

/* What lies beyond the graph's ends is tinted, since the graph cannot tell it apart. */
static guint32 colour_of(float place)
{
    return isnan(place) ? 0
           : place < 0  ? BELOW_AXIS
           : place > 1  ? ABOVE_AXIS
                        : 0x010101 * (guint32)(255 * place);
}

static void draw(Tool *tool, cairo_t *cr)
{
    const mt_map *map = tool->editor->meter->map;
    if (!((Probe *)tool)->shows_map || !map)
        return;
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, map->width, map->height);
    guint32 *pixels = (guint32 *)cairo_image_surface_get_data(image);
    for (int i = 0; pixels && i < map->width * map->height; i++)
        pixels[i] = colour_of(map->places[i]);
    cairo_surface_mark_dirty(image);
    const Area picture = viewport_picture(&tool->editor->preview->viewport);
    cairo_save(cr);
    cairo_translate(cr, picture.x, picture.y);
    cairo_scale(cr, picture.width / map->width, picture.height / map->height);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
    ink_fill(cr, 0, 0, map->width, map->height);
    cairo_restore(cr);
    cairo_surface_destroy(image);
}

static void probe_free(void *tool)
{
    meter_map(((Tool *)tool)->editor->meter, NULL, 0);
    g_free(tool);
}

Probe *probe_take_up(Block *block, GtkWidget *owner)
{
    static const ToolKind kind = {.draw = draw, .hover = hover, .wheel = wheel, .free = probe_free};
    Probe *probe = g_new(Probe, 1);
    *probe = (Probe){.tool = {.kind = &kind, .editor = block->editor}, .block = block};
    meter_map(block->editor->meter, block->address, 0);
    tool_take_up(&probe->tool, owner, 0);
    return probe;
}

/* The controls for cropping, straightening and turning. */
#include "model/trim.h"
#include "model/turn.h"
#include "panels/form.h"
#include "view/cropper.h"
#include "view/pickers.h"

#include <math.h>

static const struct {
    const char *title;
    int d, n;
} aspects[] = {{"free", 0, 0},
               {"original", 1, 0},
               {"square", 1, 1},
               {"5 : 4", 5, 4},
               {"4 : 3", 4, 3},
               {"7 : 5", 7, 5},
               {"A4", 14142136, 10000000},
               {"3 : 2", 3, 2},
               {"16 : 10", 16, 10},
               {"16 : 9", 16, 9},
               {"2 : 1", 2, 1},
               {"65 : 24", 65, 24},
               {"3 : 1", 3, 1}};

static int get_aspect(void *data)
{
    const Block *block = ((Cropper *)data)->block;
    const double n = block_get(block, "ratio_n"), d = fabs(block_get(block, "ratio_d"));
    if (n < 0 || d == 0)
        return 0;
    for (int i = 1; i < (int)G_N_ELEMENTS(aspects); i++)
        if (aspects[i].n * d == aspects[i].d * n)
            return i;
    return -1;
}

static void set_ratio(Cropper *cropper, double d, double n)
{
    block_put(cropper->block, "ratio_d", d);
    block_put(cropper->block, "ratio_n", n);
    cropper_fit(cropper);
    block_commit(cropper->block, NULL);
}

static void set_aspect(void *cropper, int index)
{
    const Block *block = ((Cropper *)cropper)->block;
    const gboolean is_swapped = block_get(block, "ratio_d") < 0 && block_get(block, "ratio_n") >= 0;
    set_ratio(cropper, is_swapped ? -aspects[index].d : aspects[index].d, aspects[index].n);
}

static void swap_sides(void *cropper, int unused G_GNUC_UNUSED)
{
    const Block *block = ((Cropper *)cropper)->block;
    if (get_aspect(cropper) != 0)
        set_ratio(cropper, -block_get(block, "ratio_d"), block_get(block, "ratio_n"));
}

static int get_guides(void *cropper)
{
    return ((Cropper *)cropper)->guides;
}

static void set_guides(void *data, int index)
{
    Cropper *cropper = data;
    cropper->guides = index;
    hub_tell(cropper->tool.editor->hub, EVENT_VIEW);
}

GtkWidget *cropping_new(Block *block, char **words G_GNUC_UNUSED)
{
    static const char *const guides[] = {"thirds",    "golden section", "grid",
                                         "diagonals", "none",           NULL};
    const char *titles[G_N_ELEMENTS(aspects) + 1] = {0};
    for (gsize i = 0; i < G_N_ELEMENTS(aspects); i++)
        titles[i] = aspects[i].title;
    Hub *hub = block->editor->hub;
    GtkWidget *column = column_new(NULL);
    Cropper *cropper = cropper_new(block, column);
    GtkWidget *row = add(column, choice_new(hub, &(Choice){"crop.aspect", "aspect ratio", titles,
                                                           get_aspect, set_aspect, cropper}));
    add(row, button_new(hub, &(Button){"crop.swap", "turn-right", NULL, "Landscape or portrait",
                                       swap_sides, .data = cropper}));
    add(column, choice_new(hub, &(Choice){"crop.guides", "guides", guides, get_guides, set_guides,
                                          cropper}));
    return column;
}

GtkWidget *levelling_new(Block *block, char **words G_GNUC_UNUSED)
{
    GtkWidget *row = row_new("actions");
    block->before_commit = trim_corners;
    add_wide(row, tool_button_new(level_new(block), "ashift.level", "straighten by a line"));
    return row;
}

static void turn(void *editor, int how)
{
    turn_picture(editor, how);
}

GtkWidget *turning_new(Block *block, char **words G_GNUC_UNUSED)
{
    static const char *const ways[][2] = {[TURN_LEFT] = {"turn-left", "Turn left"},
                                          [TURN_RIGHT] = {"turn-right", "Turn right"},
                                          [TURN_MIRROR] = {"mirror", "Mirror left and right"},
                                          [TURN_UPEND] = {"upend", "Mirror top and bottom"}};
    GtkWidget *row = row_new("actions");
    for (int i = 0; i < (int)G_N_ELEMENTS(ways); i++)
        add_wide(row,
                 button_new(block->editor->hub, &(Button){ways[i][0], ways[i][0], NULL, ways[i][1],
                                                          turn, NULL, block->editor, i}));
    return row;
}

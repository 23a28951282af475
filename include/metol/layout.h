/* How a module is shown: its groups, the layout of its panel, and its presets. A part of types.h;
 * docs/descriptor.md has examples. */
#pragma once

/* ---- Groups: the editor's tabs. A module that names none is among the effects. ---- */

typedef enum {
    MT_GROUP_BASE = 1 << 0, /* what most photos need; these are in a second group as well */
    MT_GROUP_TONE = 1 << 1,
    MT_GROUP_COLOUR = 1 << 2,
    MT_GROUP_CORRECT = 1 << 3,
    MT_GROUP_EFFECT = 1 << 4,
} mt_group;

/* Of a single group, such as "tone"; NULL for any other value. */
const char *mt_group_name(mt_group group);

/* ---- Layout: the rows of a panel, from the top. ---- */

/* A list of strings that ends with NULL. */
#define MT_LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef enum {
    /* The slider, menu, switch or text box of `field`, under `title` if that is given. An array
     * gets one for each of `names`. */
    MT_CONTROL_FIELD,
    MT_CONTROL_HEADING, /* `title` */
    MT_CONTROL_FOLD,    /* the rows up to the next fold lie under `title`, which opens on a click */
    MT_CONTROL_HIDDEN,  /* `fields` are shown nowhere */

    /* Graphs. `names` has one entry for each curve. */
    MT_CONTROL_CURVES, /* of `field`, which has the flag MT_PARAM_CURVES */
    MT_CONTROL_BANDS,  /* the array `field` holds the heights of fixed nodes, curve after curve,
                          from coarse detail to fine; the array `positions` has their places */
    MT_CONTROL_NODES,  /* each curve is `nodes` consecutive fields, starting at one of `fields` */

    /* Tools. Some work through the module's roles; see roles.h. */
    MT_CONTROL_LIGHT, /* temperature, tint and the grey picker, for the edit as a whole */
    MT_CONTROL_TURN,  /* quarter turns and mirroring, for the edit as a whole */
    MT_CONTROL_CROP,  /* a frame over the picture; needs the role `crop` */
    MT_CONTROL_LEVEL, /* sets the angle in `field`, in degrees, so that a drawn line is level */
    MT_CONTROL_SPOTS, /* shapes with a setting each; needs the role `spots` */
    MT_CONTROL_WARPS, /* handles in the picture; needs the role `warps` */

    /* Only for mt_blend_info(). */
    MT_CONTROL_SHAPES,
    MT_CONTROL_RANGES,

    MT_CONTROL_PICKERS,   /* a button for each of the module's pickers in `names`; see tools.h */
    MT_CONTROL_HANDLES,   /* no row, but handles in the picture; needs the role `handles` */
    MT_CONTROL_GUIDES,    /* lines that the user draws, for the picker in `names` */
    MT_CONTROL_RESPONSE,  /* a plot of what the module does to greys, over a histogram */
    MT_CONTROL_HISTOGRAM, /* with a mark for each value of `field`; needs the role `graph` */
    MT_CONTROL_COLOUR,    /* a chooser for the red, green and blue in the array `field` */
    /* A colour wheel for each of `names`. `fields` has a hue and a strength for each, or under
     * MT_GRAPH_OPPONENTS an a* and a b*. They keep their sliders too. */
    MT_CONTROL_WHEELS,
    MT_CONTROL_MENU, /* sets the number in `field` to one of `values`, which it lists by `names` */
    /* A menu of `names`, as many as the field `field` says, and a slider for the chosen element of
     * each array in `fields`. */
    MT_CONTROL_ELEMENT,
} mt_control_kind;

/* What the horizontal axis of a graph stands for. An axis of hues wraps around. */
typedef enum {
    MT_GRAPH_TONES,
    MT_GRAPH_LCH_HUES,
    MT_GRAPH_NAMED_HUES, /* red, orange, yellow, green, cyan, blue, lavender, magenta */
    MT_GRAPH_HSL_HUES,
    MT_GRAPH_OPPONENTS, /* only for wheels */
} mt_graph_axis;

/* It holds while a field has one of the listed choices, or for a switch "on" or "off". It always
 * holds if it names no field. */
typedef struct {
    const char *field;
    const char *const *is;
} mt_condition;

/* One row. The fields that no row shows or hides go into a last fold, "more"; those of
 * MT_CONTROL_NODES go there too, so that exact values can be typed. */
typedef struct {
    mt_control_kind kind;
    const char *title;
    const char *field;
    const char *const *fields;
    const char *positions;
    int nodes;
    const char *const *names; /* of an array's elements or a graph's curves; "" leaves one out */
    mt_graph_axis axis;
    mt_condition when, and_when; /* the row is shown only while both hold */
    mt_range slider;             /* optional: in place of the field's */
    const double *values;
    MT_RESERVED(1);
} mt_control;

/* A layout ends with {0}. */
static inline gboolean mt_control_is_end(const mt_control *control)
{
    return !control || (control->kind == MT_CONTROL_FIELD && !control->field);
}

/* ---- Presets ---- */

/* Both are as mt_edit_set() takes them. */
typedef struct {
    const char *field, *value;
} mt_field_value;

/* A list of those that ends with a NULL field: MT_VALUES({"radius", "6"}, {"mode", "soft"}). */
#define MT_VALUES(...) ((const mt_field_value[]){__VA_ARGS__, {NULL, NULL}})

typedef struct {
    const char *name;             /* NULL ends the list */
    const mt_field_value *values; /* those that differ from the defaults */
    MT_RESERVED(2);
} mt_preset;

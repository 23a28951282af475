/* The tools that a module offers its users: pickers, graphs over histograms, handles in the picture
 * and quick sliders. docs/descriptor.md has examples, and programs use them through measuring.h.
 * In the hooks, `params` is a block of the module's current version. */
#pragma once

#include "types.h"

G_BEGIN_DECLS

typedef struct mt_reading mt_reading; /* what has been measured; see reading.h */

/* An is_offered() for a choice that only sidecars need. */
static inline gboolean mt_is_never_offered(const mt_photo *photo G_GNUC_UNUSED)
{
    return FALSE;
}

/* ---- Pickers: settings from a part of the picture ---- */

typedef enum {
    MT_PICKER_OF_WHOLE = 1 << 0, /* it suits the whole picture, so an editor applies it at once */
    MT_PICKER_SMOOTHS = 1 << 1,  /* a slight blur keeps noise out of the least and greatest value */
    MT_PICKER_OF_GUIDE = 1 << 2, /* it reads the guide of the role `graph`, and not the input */
    /* It gets straight lines in place of pixels: those that are about upright or about level in the
     * picture as it is seen. There is at least one. */
    MT_PICKER_OF_UPRIGHTS = 1 << 3,
    MT_PICKER_OF_LEVELS = 1 << 4,
} mt_picker_flags;

/* The first of a module's pickers is its automatic setting. */
typedef struct mt_picker {
    const char *name;    /* NULL ends the list */
    const char *label;   /* for a button; the name if NULL */
    const char *purpose; /* a short sentence */
    /* The host keeps what it sets within each field's range, and fails if that is not a number. */
    void (*apply)(void *params, const mt_reading *reading);
    int variant; /* is passed on in the reading, so that pickers can share a hook */
    mt_picker_flags flags;
    const char *beside; /* the "field" or "field[index]" whose control gets its dropper, or NULL */
    MT_RESERVED(2);
} mt_picker;

/* ---- A graph's horizontal axis, for the histogram behind it ---- */

/* Only the first hook is needed. */
typedef struct mt_graph_role {
    /* Where each of the reading's pixels lies on the axis, which runs from 0 to 1. */
    void (*place)(const void *params, const mt_reading *reading, float *places);
    /* For a module that goes by a guide, such as a smoothed brightness. Marks a block that has been
     * checked, so that the module gives its guide as a grey picture. place() then reads that. */
    void (*show_guide)(void *params);
    /* Raises the graph around a place by steps of the wheel, which may be fractions or negative. */
    void (*raise)(void *params, double place, double steps);
    mt_range axis; /* the values at its ends, if it has a unit */
    const char *unit;
    MT_RESERVED(2);
} mt_graph_role;

/* ---- Handles: points in the picture that stand for fields ---- */

enum {
    MT_MOST_HANDLES = 8,
    MT_MOST_STROKES = 4,
    MT_STROKE_POINTS = 129,
};

typedef struct {
    int count;
    mt_point points[MT_STROKE_POINTS];
} mt_stroke;

typedef struct {
    int handle_count;
    mt_point handles[MT_MOST_HANDLES];
    const char *purposes[MT_MOST_HANDLES]; /* of each handle, in a word or two */
    mt_stroke strokes[MT_MOST_STROKES];    /* the first is drawn strongest */
} mt_sketch;

/* The piece is committed with these parameters, at full size. Points are pixels of its input. */
typedef struct mt_handles_role {
    void (*sketch)(const mt_piece *piece, const void *params, mt_sketch *sketch); /* it is zeroed */
    /* Throughout a drag, `params` come in as they were at its start. */
    void (*move)(const mt_piece *piece, void *params, int handle, mt_point to);
    MT_RESERVED(2);
} mt_handles_role;

/* ---- Paths, for a module with the role `warps` ---- */

typedef struct mt_paths_role {
    /* Makes a warp that is alone follow the last of a path, by a straight line or a curve. */
    void (*join)(void *params, int index, int previous, gboolean is_curve);
    /* The two control points of the Bezier curve that leads to a warp; false if none does. */
    gboolean (*get_controls)(const void *params, int index, mt_point controls[2]);
    MT_RESERVED(2);
} mt_paths_role;

/* ---- Files that a text field names without their folder ---- */

typedef struct mt_files_role {
    const char *field;
    const char *const *extensions; /* such as ".svg" */
    /* Where they are looked for, the user's folder first. `config_dir` is darktable's. */
    char **(*list_folders)(const char *config_dir);
    MT_RESERVED(2);
} mt_files_role;

/* ---- Quick sliders, which an editor gathers from all modules on its first tab ---- */

/* At 0 it has no effect, and that is what it reads while the module is off. */
typedef struct mt_quick_slider {
    const char *label; /* NULL ends the list */
    const char *unit;
    mt_group group; /* under which it stands */
    int place;      /* there; Metol's own are multiples of 10 */
    mt_range range;
    /* Either it is a field's value times a factor, or it has both hooks. */
    const char *field;
    double factor;
    double (*get)(const void *params);
    void (*set)(void *params, double value);
    const mt_field_value *start; /* optional: for a module that is off and has its defaults */
    gboolean is_strength;        /* of the whole module, which 0 therefore switches off */
    MT_RESERVED(2);
} mt_quick_slider;

G_END_DECLS

/* What an interactive editor needs beyond exporting. A part of metol.h, whose rules for ownership
 * and threads hold here too. */
#pragma once

/* ---- Parameter blocks, through their tables ---- */

/* NULL if the module has no such field. */
const mt_param *mt_module_field(const mt_module_info *module, const char *name);
/* Not for text. `index` is below mt_param_count(). */
double mt_param_get(const mt_param *param, const void *block, int index);
void mt_param_put(const mt_param *param, void *block, int index, double value);

/* For a menu. Free with g_free. */
char *mt_choice_describe(const mt_choice *choice);
gboolean mt_module_is_in_group(const mt_module_info *module, mt_group group);
/* For a row of the module's layout. */
gboolean mt_condition_holds(const mt_condition *condition, const mt_module_info *module,
                            const void *params);

/* Fills `values` from x = 0 to x = 1 with the spline through `count` pairs of x and y. `type` is
 * as an MT_PARAM_CURVES field has it. False unless x rises. */
gboolean mt_curve_sample(const float *nodes, int count, int type, gboolean is_periodic,
                         float *values, int samples);

/* ---- Instances. `module` is an address, as for mt_edit_set(). ---- */

/* For use with `context`, which this call does not touch: that is how an edit reaches another
 * thread. */
mt_edit *mt_edit_copy(const mt_edit *edit, mt_context *context);
gboolean mt_edit_equal(const mt_edit *a, const mt_edit *b);

typedef struct {
    char *address; /* "name:number" */
    char *module;
    char *label; /* what its user called it, or NULL */
    int number;
    const mt_module_info *info; /* NULL if Metol lacks the module, or this version of it */
    gboolean enabled;
    gboolean is_fixed;  /* it cannot be switched off */
    gboolean is_single; /* it cannot have a second instance */
    gboolean can_blend;
    gboolean is_of_one_photo; /* as a crop is; pasting leaves it out unless it is chosen */
} mt_instance;

/* The edit's instances, and one of each other installed module that is not deprecated, in pipeline
 * order. An array of mt_instance *; free it with g_ptr_array_unref. */
GPtrArray *mt_edit_list_instances(const mt_edit *edit);

/* The module of an address, whether or not the edit has that instance. Valid as long as the
 * context. */
const mt_module_info *mt_edit_module_at(const mt_edit *edit, const char *module, GError **error);

/* A block of the current version: the instance's, or its defaults if the edit lacks it. Free with
 * g_free. */
void *mt_edit_get_params(const mt_edit *edit, const char *module, GError **error);
/* The same for the defaults on this photo. */
void *mt_edit_get_defaults(const mt_edit *edit, const char *module, GError **error);
/* Also switches the module on. */
gboolean mt_edit_set_params(mt_edit *edit, const char *module, const void *params, GError **error);
/* The same with another instance's, but for those that would correct for the camera twice. */
gboolean mt_edit_duplicate_params(mt_edit *edit, const char *from, const char *to, GError **error);
/* To the defaults, without blending. */
gboolean mt_edit_reset(mt_edit *edit, const char *module, GError **error);
/* A sidecar that had the instance keeps it, switched off. */
void mt_edit_remove(mt_edit *edit, const char *module);
/* A further instance, on and with its defaults, that runs right after `module`. Returns its
 * address. Free with g_free. */
char *mt_edit_add_instance(mt_edit *edit, const char *module, GError **error);
/* An empty label removes it. */
gboolean mt_edit_set_label(mt_edit *edit, const char *module, const char *label, GError **error);
/* Moves an instance along the pipeline until it has just passed another. Fails with MT_ERROR_USAGE
 * where darktable forbids that, as for anything that would cross demosaicing. */
gboolean mt_edit_move(mt_edit *edit, const char *module, const char *past, GError **error);

/* Makes the edit like `from`, except for what belongs to one photo: its white balance, orientation,
 * lens, crop and spots, and between a raw and a finished picture also its tone mapper. */
void mt_edit_paste(mt_edit *edit, const mt_edit *from);

typedef enum {
    MT_PASTE_ADD,     /* the edit's other modules stay, but for a tone mapper that is replaced */
    MT_PASTE_REPLACE, /* they go back to the default edit's, but for what belongs to one photo */
} mt_paste_mode;

/* What there is to choose from: the edit's own instances, as by mt_edit_list_instances(). */
GPtrArray *mt_edit_list_pastable(const mt_edit *edit);
/* The same for the edit in a sidecar, without its photo. */
GPtrArray *mt_sidecar_list_pastable(mt_context *context, GBytes *sidecar, GError **error);
/* Takes the instances with these addresses, which end with NULL; for NULL, all but those that
 * belong to one photo. The module of the gains brings the whole white balance, and one that reuses
 * another's mask brings that other. What only suits a raw never reaches a finished picture. */
void mt_edit_paste_chosen(mt_edit *edit, const mt_edit *from, const char *const *chosen,
                          mt_paste_mode mode);
/* The same two for a style, which is named as for mt_edit_apply_style(). */
GPtrArray *mt_style_list_pastable(mt_context *context, const char *style, GError **error);
gboolean mt_edit_apply_style_chosen(mt_edit *edit, const char *style, const char *const *chosen,
                                    mt_paste_mode mode, GError **error);

/* An edit with the changes that `mine` and `theirs` have each made to `ancestor`. It fails with
 * MT_ERROR_OUTPUT if they changed one instance or one shape in different ways. */
mt_edit *mt_edit_merge(const mt_edit *ancestor, const mt_edit *mine, const mt_edit *theirs,
                       GError **error);

/* Stores what mt_edit_paste() would take as a style of the user's, but for drawn shapes. */
gboolean mt_edit_save_style(const mt_edit *edit, const char *name, GError **error);
/* The same with only the chosen instances. Such a style leaves an edit's others as they are. */
gboolean mt_edit_save_style_chosen(const mt_edit *edit, const char *name, const char *const *chosen,
                                   GError **error);
/* The names of Metol's styles and darktable's, sorted. Bars part the levels of darktable's menus.
 * Free with g_strfreev. */
char **mt_list_styles(void);

/* ---- Presets: named settings of one module. The user's are in ~/.config/metol/presets.ini. ----
 */

/* The names of the built-in ones, followed by those that the user has made in darktable; and the
 * names of the user's in Metol. Free with g_strfreev. */
char **mt_module_list_presets(const mt_module_info *module);
char **mt_module_list_user_presets(const mt_module_info *module, GError **error);
/* Gives the instance its defaults and then the preset's values, and switches it on; its blending
 * stays. One from darktable brings its own switch and blending, as it does there. Of presets with
 * one name, the user's in Metol comes first, and a built-in one last. */
gboolean mt_edit_apply_preset(mt_edit *edit, const char *module, const char *name, GError **error);
/* Stores the instance's settings as the user's preset, in place of any with that name. */
gboolean mt_edit_save_preset(const mt_edit *edit, const char *module, const char *name,
                             GError **error);
/* With mt_settings.automatic_presets, a raw without an edit gets the user's presets of this name.
 */
#define MT_PRESET_FOR_NEW_RAWS "new raws"
gboolean mt_module_delete_user_preset(const mt_module_info *module, const char *name,
                                      GError **error);

/* ---- Sidecars in memory, so that a program can tell its own writes from another's. Where
 * `sidecar` is NULL, it stands for an empty one. ---- */

GBytes *mt_sidecar_file(const char *path, GError **error);
/* Whole or not at all. A file keeps its owner, permissions and links, and is refused if it is
 * read-only. */
gboolean mt_sidecar_write(const char *path, GBytes *sidecar, GError **error);
/* The same, but it fails with G_FILE_ERROR_AGAIN unless the file still holds `seen`, and it keeps a
 * copy in the user's state folder. A `sidecar` of NULL removes the file. */
gboolean mt_sidecar_replace(const char *path, GBytes *seen, GBytes *sidecar, GError **error);
/* As mt_edit_save(), for any edit. What others have saved since the file held `seen` is kept. */
gboolean mt_edit_save_since(const mt_edit *edit, const char *path, GBytes *seen, GError **error);
/* As mt_edit_load(). `name` is for messages. */
mt_edit *mt_edit_parse(mt_context *context, const mt_photo *photo, GBytes *contents,
                       const char *name, GError **error);
/* The sidecar, with the items added to its history that bring it to the edit's state. */
GBytes *mt_sidecar_compose(const mt_edit *edit, GBytes *sidecar, GError **error);

typedef struct {
    const mt_edit *edit;
    const char *label; /* for a step that changes several modules */
} mt_history_step;

/* The same for a series of edits, each of which becomes one step. Beyond a hundred steps or a
 * megabyte of shapes, the earliest are stored as one. */
GBytes *mt_sidecar_add_steps(GBytes *sidecar, const mt_history_step *steps, int count,
                             GError **error);

/* The steps in the history that an edit was read from, each as its module or else its label. Free
 * with g_strfreev. */
char **mt_edit_list_steps(const mt_edit *edit);
/* The edit as it was after that many of them. */
mt_edit *mt_edit_after_steps(const mt_edit *edit, int count, GError **error);

#define MT_REJECTED (-1)
/* 0 to 5 stars, or MT_REJECTED. A damaged sidecar has 0. */
int mt_sidecar_get_rating(GBytes *sidecar);
GBytes *mt_sidecar_set_rating(GBytes *sidecar, int rating, GError **error);

/* What `sidecar`, the file now at `path`, has lost of Metol's last saves there. Changes that were
 * made on top of them are no loss. */
typedef struct {
    GBytes *sidecar; /* one with the lost edit, or NULL. Free with g_bytes_unref. */
    gboolean has_rating;
    int rating;
} mt_loss;

mt_loss mt_sidecar_find_loss(const char *path, GBytes *sidecar);
/* Discards the copies of those saves. */
void mt_sidecar_accept_loss(const char *path);

/* ---- A pipe that follows an edit ---- */

typedef enum {
    MT_VIEW_PICTURE,
    MT_VIEW_MASK,     /* that of the focused module, as grey from 0 to 1 in the picture's place */
    MT_VIEW_GEOMETRY, /* for its size and positions only, which is quicker to plan */
    /* These end the pipe at the focused module, which must be on. They are always RGB or grey. */
    MT_VIEW_INPUT,
    MT_VIEW_OUTPUT, /* without its blending */
    MT_VIEW_GUIDE,  /* see mt_graph_role in tools.h */
} mt_view_kind;

typedef struct {
    mt_scaling scaling;
    const char *focus; /* the module being edited, or NULL */
    mt_view_kind kind;
    MT_RESERVED(4);
} mt_view;

/* It has no picture until its first update. */
mt_pipe *mt_pipe_new_following(mt_context *context, const mt_photo *photo);
/* Plans the pipe for another state of the edit. With early scaling, all that precedes the first
 * changed module stays: its analyses and, where that saves time, its pixels. The picture has the
 * bits that a new pipe would give. After a failure, the pipe has none until the next update. */
gboolean mt_pipe_update(mt_pipe *pipe, const mt_edit *edit, const mt_view *view, GError **error);

typedef struct {
    int full_width, full_height;     /* of the picture without scaling */
    int sensor_width, sensor_height; /* of what shapes' positions are shares of */
} mt_extent;

mt_extent mt_pipe_get_extent(const mt_pipe *pipe);
/* The picture's ICC profile, or NULL. Valid until the pipe is updated or freed. */
GBytes *mt_pipe_get_profile(const mt_pipe *pipe);
/* The ICC profile of a built-in output type, such as "adobergb". Free with g_bytes_unref. */
GBytes *mt_output_profile_new(const char *type, GError **error);

/* ---- White balance. darktable shares it between two modules; here it is one thing, the light
 * that the edit shows as white. ---- */

gboolean mt_edit_get_light(const mt_edit *edit, mt_light *light, GError **error);
/* It sets colour calibration where that adapts, and in a finished picture; otherwise the gains.
 * Only `x` and `y` are read. */
gboolean mt_edit_set_light(mt_edit *edit, mt_light light, GError **error);
/* The module that this would change. Valid as long as the context. */
const mt_module_info *mt_edit_get_light_module(const mt_edit *edit, GError **error);

/* The camera's white balance. */
mt_light mt_photo_get_light(const mt_photo *photo);

/* Between a light and the camera's response to a grey under it, whose green is 1. */
mt_light mt_photo_light_of(const mt_photo *photo, const double response[3]);
void mt_photo_response_to(const mt_photo *photo, mt_light light, double response[3]);

typedef struct {
    char name[48]; /* such as "daylight" or "cloudy" */
    mt_light light;
} mt_light_preset;

/* The white balance presets of a raw's camera, as an array of mt_light_preset, which may be empty.
 * Fails in a build without their table. Free with g_array_unref. */
GArray *mt_photo_list_light_presets(const mt_photo *photo, GError **error);

/* ---- The tone mapper, and darktable's workflows ---- */

/* The name of the one that is on, or NULL. Free with g_free. */
char *mt_edit_get_tone_mapper(const mt_edit *edit);
/* Switches it on and all others off. NULL leaves the edit without one. */
gboolean mt_edit_set_tone_mapper(mt_edit *edit, const char *module, GError **error);

/* Those that Metol has, by the names in darktable's preferences, such as "scene-referred (filmic)"
 * and "none". Free with g_strfreev. */
char **mt_context_list_workflows(const mt_context *context);
/* The one with the edit's tone mapper, or NULL if there is no such workflow. Free with g_free. */
char *mt_edit_get_workflow(const mt_edit *edit);
/* Gives the white balance, exposure, colour calibration and tone mapper the settings that a new
 * edit has under that workflow. Like darktable, it leaves a finished picture as it is. */
gboolean mt_edit_set_workflow(mt_edit *edit, const char *workflow, GError **error);

/* ---- Turning. The crop goes with the picture. ---- */

typedef enum {
    MT_TURN_LEFT,
    MT_TURN_RIGHT,
    MT_TURN_MIRROR, /* left and right change places */
    MT_TURN_UPEND,  /* top and bottom do */
} mt_turn;

/* Turns the picture as it is now seen. */
gboolean mt_edit_turn(mt_edit *edit, mt_turn turn, GError **error);
/* From the sensor to the picture, by Exif's numbers 1 to 8. 0 after an error. */
int mt_edit_get_orientation(const mt_edit *edit, GError **error);
gboolean mt_edit_set_orientation(mt_edit *edit, int orientation, GError **error);

/* ---- Cropping. `picture_aspect` is the width over the height of the uncropped picture. ---- */

/* The whole picture, if the edit has no crop. */
gboolean mt_edit_get_crop(const mt_edit *edit, mt_crop *crop, GError **error);
/* The edges are stored as they are; mt_crop_fit() makes them agree with the aspect ratio. */
gboolean mt_edit_set_crop(mt_edit *edit, const mt_crop *crop, GError **error);

/* Gives the edges the crop's aspect ratio, about their middle and with the same area. A crop that
 * spans the picture one way becomes as large as it can. */
void mt_crop_fit(mt_crop *crop, double picture_aspect);

/* Where a crop should lie along one axis, in shares of the picture. */
typedef struct {
    double anchor, length;
    int direction; /* 1 if it starts at the anchor, -1 if it ends there, 0 to centre it there */
} mt_crop_span;

/* Sets the edges as near to these as the aspect ratio and the picture allow, as for a drag. */
void mt_crop_place(mt_crop *crop, double picture_aspect, mt_crop_span across, mt_crop_span down);

/* Call it after changing a module that rotates or tilts the picture. It updates that module's own
 * crop of the empty corners, as darktable's window does. Other modules stay as they are. */
gboolean mt_edit_trim_corners(mt_edit *edit, const char *module, GError **error);

/* Gives `edit` the crop, orientation and other modules of `from` that decide what lies where, so
 * that their pictures line up. */
void mt_edit_copy_framing(mt_edit *edit, const mt_edit *from);

/* Any sequence of editing, undoing, saving and reopening keeps every picture; and saves keep each
 * other's changes. */
#include <glib/gstdio.h>
#include <string.h>

#include "edit/blending.h"
#include "edit/order.h"
#include "edit/sidecar.h"
#include "program.h"
#include "rig.h"
#include "sample_raw.h"

static mt_context *context;
static mt_photo *photo;
static char *path;

/* A digest of the picture. */
static char *picture_of(const mt_edit *edit)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(mt_pipe) pipe = mt_pipe_new(context, photo, edit, &(mt_scaling){0}, &error);
    g_assert_no_error(error);
    g_auto(mt_picture) picture = rig_render(pipe, rig_frame(pipe));
    return g_compute_checksum_for_data(G_CHECKSUM_MD5, picture.pixels.data,
                                       picture.pixels.stride * picture.pixels.height);
}

static void set(mt_edit *edit, const char *module, const char *field, double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_autoptr(GError) error = NULL;
    mt_edit_set(edit, module, field, g_ascii_dtostr(text, sizeof text, value), &error);
    g_assert_no_error(error);
}

/* ---- Random changes ---- */

/* The last two are Metol's own. */
static const struct {
    const char *module, *field;
    double low, high;
} sliders[] = {
    {"exposure:0", "exposure", 0, 2},
    {"exposure:1", "exposure", -1, 1},
    {"sigmoid", "middle_grey_contrast", 1, 2},
    {"vignette", "scale", 20, 80},
    {"monochrome", "size", 1, 3},
    {"echo:0", "amount", 0.1, 0.5},
    {"echo:1", "amount", 0.1, 0.5},
};

static int mask_of(const mt_edit *edit, const char *module)
{
    mt_blend_params blend;
    g_assert_true(mt_edit_get_blend(edit, module, &blend, NULL));
    return blend.mask_id;
}

static void draw(mt_edit *edit, int id, GRand *rng)
{
    mt_circle circle = {{(float)g_rand_double(rng), 0.5f}, 0.3f, 0.1f};
    const mt_shape shape = {.id = id, .kind = MT_SHAPE_CIRCLE, .count = 1, .circle = &circle};
    g_assert_true(mt_edit_set_shape(edit, &shape, NULL));
}

static void change_module(mt_edit *edit, GRand *rng)
{
    const int i = g_rand_int_range(rng, 0, G_N_ELEMENTS(sliders));
    const char *module = sliders[i].module;
    const int mask = mask_of(edit, module), kind = g_rand_int_range(rng, 0, 8);
    if (kind == 0) {
        mt_edit_enable(edit, module, !mt_edit_is_enabled(edit, module), NULL);
    } else if (kind == 1) {
        mt_edit_remove(edit, module);
        mt_edit_remove_shape(edit, mask);
    } else if (kind == 2 && mask) {
        mt_edit_remove_shape(edit, mask);
        set(edit, module, "blend.mask_id", 0);
    } else if (kind <= 4 && mask) {
        draw(edit, mask, rng);
    } else if (kind <= 4) {
        const int id = g_rand_int_range(rng, 1, G_MAXINT);
        draw(edit, id, rng);
        set(edit, module, "blend.mask_mode", MT_MASK_UNIFORM | MT_MASK_DRAWN);
        set(edit, module, "blend.mask_id", id);
    } else {
        set(edit, module, sliders[i].field,
            g_rand_double_range(rng, sliders[i].low, sliders[i].high));
    }
}

/* One module, or a pasted edit that may have another order. */
static void change(mt_edit *edit, GRand *rng)
{
    if (g_rand_int_range(rng, 0, 6) > 0) {
        change_module(edit, rng);
        return;
    }
    g_autoptr(mt_edit) other = mt_edit_new(context, photo, NULL);
    g_array_unref(other->order);
    other->order =
        mt_order_new(context, g_rand_boolean(rng) ? MT_LEGACY_ORDER : MT_CURRENT_ORDER, NULL, NULL);
    for (int i = 0; i < 5; i++)
        change_module(other, rng);
    mt_edit_paste(edit, other);
}

/* ---- What a sidecar holds ---- */

/* The pictures of a series of edits, but for those that repeat the one before. */
static void add_picture(GPtrArray *pictures, const mt_edit *edit)
{
    g_autofree char *picture = picture_of(edit);
    if (pictures->len == 0 || !g_str_equal(pictures->pdata[pictures->len - 1], picture))
        g_ptr_array_add(pictures, g_steal_pointer(&picture));
}

static GPtrArray *steps_in(GBytes *sidecar)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(mt_edit) edit = mt_edit_parse(context, photo, sidecar, "", &error);
    g_assert_no_error(error);
    g_auto(GStrv) names = mt_edit_list_steps(edit);
    GPtrArray *steps = g_ptr_array_new_with_free_func((GDestroyNotify)mt_edit_free);
    for (int i = 0; i <= (int)g_strv_length(names); i++)
        g_ptr_array_add(steps, mt_edit_after_steps(edit, i, NULL));
    g_autofree char *last = picture_of(steps->pdata[steps->len - 1]), *whole = picture_of(edit);
    g_assert_cmpstr(last, ==, whole);
    return steps;
}

/* darktable stops at any item, also within one of Metol's steps. */
static void check_each_item_has_its_mask(GBytes *sidecar)
{
    g_autoptr(xmlDoc) document = mt_xmp_parse(sidecar, NULL);
    for (int count = 0; count <= mt_sidecar_end(mt_xmp_root(document)); count++) {
        g_autoptr(mt_edit) edit = mt_edit_new_empty(context, photo);
        g_assert_true(mt_sidecar_read_items(mt_xmp_root(document), count, edit, NULL));
        for (guint i = 0; i < edit->items->len; i++) {
            const mt_history_item *item = edit->items->pdata[i];
            const int mask = item->enabled ? mt_item_peek_blend(item).mask_id : 0;
            g_autoptr(mt_shape) shape = mt_edit_get_shape(edit, mask, NULL);
            g_assert_true(mask == 0 || shape);
        }
    }
}

/* ---- The properties ---- */

/* Edits, undoes and redoes as the editor does. Returns the new sidecar, and adds what it should
 * have gained to `pictures`. */
static GBytes *sit_once(GBytes *sidecar, GPtrArray *steps, GPtrArray *pictures, GRand *rng)
{
    guint current = steps->len - 1, first_new = current;
    for (int i = g_rand_int_range(rng, 1, 9); i > 0; i--) {
        const int kind = g_rand_int_range(rng, 0, 6);
        if (kind == 0) {
            current -= g_rand_int_range(rng, 0, (int)MIN(current, 3) + 1);
        } else if (kind == 1) {
            current += current + 1 < steps->len;
        } else {
            first_new = MIN(first_new, current);
            g_ptr_array_set_size(steps, (int)current + 1);
            g_ptr_array_add(steps, mt_edit_copy(steps->pdata[current], context));
            change(steps->pdata[++current], rng);
        }
    }
    g_autoptr(GArray) made = g_array_new(FALSE, FALSE, sizeof(mt_history_step));
    for (guint i = MIN(first_new, current); i <= current; i++) {
        g_array_append_vals(made, &(mt_history_step){.edit = steps->pdata[i], .label = "step"}, 1);
        add_picture(pictures, steps->pdata[i]);
    }
    return mt_sidecar_add_steps(sidecar, (mt_history_step *)made->data, (int)made->len, NULL);
}

static void test_reopening(void)
{
    g_autoptr(GRand) rng = g_rand_new_with_seed(program_setting("METOL_SEED", 1));
    for (int trial = program_setting("METOL_TRIALS", 12); trial > 0; trial--) {
        g_autoptr(GBytes) sidecar = NULL;
        g_autoptr(GPtrArray) expected = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GPtrArray) steps = steps_in(NULL);
        add_picture(expected, steps->pdata[0]);
        for (int opening = 0; opening < 4; opening++) {
            g_autoptr(GBytes) before = sidecar;
            sidecar = sit_once(before, steps, expected, rng);
            g_ptr_array_unref(steps);
            steps = steps_in(sidecar);
        }
        g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
        for (guint i = 0; i < steps->len; i++)
            add_picture(found, steps->pdata[i]);
        for (guint i = 0; i < MIN(found->len, expected->len); i++)
            g_assert_cmpstr(found->pdata[i], ==, expected->pdata[i]);
        g_assert_cmpuint(found->len, ==, expected->len);
        check_each_item_has_its_mask(sidecar);
    }
}

/* A program saves several changes at a time, and then goes on, reloads, or undoes some steps. */
static void test_saves(void)
{
    g_autoptr(GRand) rng = g_rand_new_with_seed(program_setting("METOL_SEED", 1));
    for (int trial = program_setting("METOL_TRIALS", 8); trial > 0; trial--) {
        g_unlink(path);
        g_autoptr(mt_edit) edit = mt_edit_new(context, photo, NULL);
        g_autoptr(GHashTable) saved = g_hash_table_new_full(NULL, NULL, NULL, g_free);
        for (int round = 0; round < 6; round++) {
            for (int i = g_rand_int_range(rng, 0, 4); i > 0; i--)
                change(edit, rng);
            g_assert_true(mt_edit_save(edit, path, NULL));
            g_autoptr(mt_edit) read = mt_edit_load(context, photo, path, NULL);
            g_auto(GStrv) names = mt_edit_list_steps(read);
            const int count = (int)g_strv_length(names), next = g_rand_int_range(rng, -2, 3);
            g_hash_table_insert(saved, GINT_TO_POINTER(count), picture_of(edit));
            if (next <= 0) {
                mt_edit_free(edit);
                edit = mt_edit_after_steps(read, count + next, NULL);
            }
        }
        g_autoptr(GBytes) sidecar = mt_sidecar_file(path, NULL);
        g_autoptr(GPtrArray) steps = steps_in(sidecar);
        for (guint i = 0; i < steps->len; i++) {
            const char *expected = g_hash_table_lookup(saved, GUINT_TO_POINTER(i));
            g_autofree char *found = expected ? picture_of(steps->pdata[i]) : NULL;
            g_assert_cmpstr(found, ==, expected);
        }
        check_each_item_has_its_mask(sidecar);
    }
}

static void test_last_shape_removed(void)
{
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    g_autoptr(mt_edit) edit = mt_edit_new(context, photo, NULL);
    draw(edit, 7, rng);
    set(edit, "exposure", "blend.mask_mode", MT_MASK_UNIFORM | MT_MASK_DRAWN);
    set(edit, "exposure", "blend.mask_id", 7);
    g_autoptr(GBytes) masked = mt_sidecar_compose(edit, NULL, NULL);
    mt_edit_remove_shape(edit, 7);
    g_autoptr(GBytes) sidecar = mt_sidecar_compose(edit, masked, NULL);
    g_autoptr(mt_edit) read = mt_edit_parse(context, photo, sidecar, "", NULL);
    g_autofree char *found = picture_of(read), *expected = picture_of(edit);
    g_assert_cmpstr(found, ==, expected);
}

/* The first release stored shapes with the last item, and its own modules without a history. */
static void test_first_release(void)
{
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    g_autoptr(mt_edit) edit = mt_edit_new(context, photo, NULL);
    draw(edit, 7, rng);
    set(edit, "exposure:1", "exposure", 1);
    set(edit, "exposure:1", "blend.mask_mode", MT_MASK_UNIFORM | MT_MASK_DRAWN);
    set(edit, "exposure:1", "blend.mask_id", 7);
    g_autofree char *masked = picture_of(edit);
    set(edit, "vignette", "scale", 50);
    g_autofree char *vignetted = picture_of(edit);
    set(edit, "echo", "amount", 0.25);
    g_autoptr(GBytes) composed = mt_sidecar_compose(edit, NULL, NULL);
    g_autoptr(xmlDoc) document = mt_xmp_parse(composed, NULL);
    xmlNode *root = mt_xmp_root(document);
    g_autoptr(GPtrArray) shapes = mt_xmp_array(root, "masks_history");
    mt_xmp_set_int(shapes->pdata[0], "mask_num", mt_sidecar_end(root) - 1);
    g_autoptr(GBytes) old = mt_xml_write(document);

    g_autoptr(GPtrArray) steps = steps_in(old);
    g_autofree char *once = picture_of(steps->pdata[steps->len - 2]);
    g_autofree char *twice = picture_of(steps->pdata[steps->len - 3]);
    g_assert_cmpstr(once, ==, vignetted);
    g_assert_cmpstr(twice, ==, masked);
    g_autoptr(GBytes) saved = mt_sidecar_compose(edit, old, NULL);
    check_each_item_has_its_mask(saved);
}

static void test_many_steps(void)
{
    mt_history_step made[150];
    g_autoptr(GPtrArray) edits = g_ptr_array_new_with_free_func((GDestroyNotify)mt_edit_free);
    for (gsize i = 0; i < G_N_ELEMENTS(made); i++) {
        g_ptr_array_add(edits, mt_edit_new(context, photo, NULL));
        set(edits->pdata[i], "vignette", "scale", (double)i);
        made[i] = (mt_history_step){.edit = edits->pdata[i], .label = "step"};
    }
    g_autoptr(GBytes) sidecar = mt_sidecar_add_steps(NULL, made, G_N_ELEMENTS(made), NULL);
    g_autoptr(mt_edit) read = mt_edit_parse(context, photo, sidecar, "", NULL);
    g_auto(GStrv) names = mt_edit_list_steps(read);
    g_assert_cmpuint(g_strv_length(names), ==, 100);
    g_assert_true(mt_edit_equal(read, made[G_N_ELEMENTS(made) - 1].edit));
}

static void test_two_savers(void)
{
    g_unlink(path);
    g_autoptr(mt_edit) first = mt_edit_new(context, photo, NULL);
    g_assert_true(mt_edit_save(first, path, NULL));
    g_autoptr(mt_edit) second = mt_edit_load(context, photo, path, NULL);
    set(first, "vignette", "scale", 50);
    set(second, "echo", "amount", 0.25);
    for (int i = 0; i < 2; i++)
        g_assert_true(mt_edit_save(first, path, NULL) && mt_edit_save(second, path, NULL));
    g_autoptr(mt_edit) both = mt_edit_load(context, photo, path, NULL);
    g_assert_true(mt_edit_is_enabled(both, "vignette") && mt_edit_is_enabled(both, "echo"));

    g_autoptr(GError) error = NULL;
    set(second, "vignette", "scale", 60);
    g_assert_false(mt_edit_save(second, path, &error));
    g_assert_error(error, MT_ERROR, MT_ERROR_OUTPUT);

    mt_edit_remove(first, "vignette");
    g_assert_true(mt_edit_save(first, path, NULL));
    g_autoptr(mt_edit) last = mt_edit_load(context, photo, path, NULL);
    g_assert_true(!mt_edit_is_enabled(last, "vignette") && mt_edit_is_enabled(last, "echo"));
}

/* ---- The copy of the last save ---- */

static gboolean is_lost(GBytes *sidecar)
{
    const mt_loss loss = mt_sidecar_find_loss(path, sidecar);
    g_bytes_unref(loss.sidecar);
    return loss.sidecar != NULL;
}

static void test_losses(void)
{
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    g_unlink(path);
    g_autoptr(mt_edit) edit = mt_edit_new(context, photo, NULL);
    g_autoptr(GBytes) earlier = NULL;
    for (int i = 0; i < 40; i++) {
        g_autofree char *before = picture_of(edit);
        change_module(edit, rng);
        g_autofree char *after = picture_of(edit);
        g_assert_true(mt_edit_save(edit, path, NULL));
        GBytes *saved = mt_sidecar_file(path, NULL);
        g_assert_true(g_str_equal(before, after) || is_lost(earlier));

        g_autoptr(mt_edit) further = mt_edit_copy(edit, context);
        change(further, rng);
        g_autoptr(GBytes) built_on = mt_sidecar_compose(further, saved, NULL);
        g_assert_false(is_lost(saved) || is_lost(built_on));
        g_bytes_unref(earlier);
        earlier = saved;
    }
    mt_sidecar_accept_loss(path);
    g_assert_false(is_lost(NULL));
}

static goffset size_of_tree(const char *name)
{
    GStatBuf status;
    g_autoptr(GDir) folder = g_dir_open(name, 0, NULL);
    goffset size = !folder && g_stat(name, &status) == 0 ? status.st_size : 0;
    for (const char *entry; folder && (entry = g_dir_read_name(folder));) {
        g_autofree char *within = g_build_filename(name, entry, NULL);
        size += size_of_tree(within);
    }
    return size;
}

static void test_copies_are_bounded(void)
{
    g_autoptr(mt_edit) edit = mt_edit_new(context, photo, NULL);
    set(edit, "vignette", "scale", 50);
    g_autoptr(GBytes) small = mt_sidecar_add_steps(NULL, &(mt_history_step){.edit = edit}, 1, NULL);
    const gsize size = 4 << 20;
    char *text = g_strnfill(size, ' ');
    memcpy(text, g_bytes_get_data(small, NULL), g_bytes_get_size(small));
    g_autoptr(GBytes) large = g_bytes_new_take(text, size);
    for (int i = 0; i < 28; i++) {
        g_autofree char *other = g_strdup_printf("%s.%d", path, i);
        g_assert_true(mt_sidecar_replace(other, NULL, large, NULL));
        const mt_loss loss = mt_sidecar_find_loss(other, NULL);
        g_assert_nonnull(loss.sidecar);
        g_bytes_unref(loss.sidecar);
        g_unlink(other);
    }
    g_assert_cmpint(size_of_tree(g_get_user_state_dir()), <=, 96 << 20);
}

int main(int argc, char **argv)
{
    g_autofree char *folder = g_dir_make_tmp("metol-history-XXXXXX", NULL);
    g_autofree char *state = g_build_filename(folder, "state", NULL);
    g_autofree char *raw = g_build_filename(folder, "sample.dng", NULL);
    g_setenv("XDG_STATE_HOME", state, TRUE);
    rig_use_test_plugins();
    g_test_init(&argc, &argv, NULL);
    g_assert_true(sample_raw_write(&(sample_camera){.width = 48, .height = 32}, raw, NULL));
    context = rig_context_new((mt_settings){.device = "cpu", .threads = 1});
    photo = mt_photo_open(context, raw, NULL);
    path = g_strconcat(raw, ".xmp", NULL);

    g_test_add_func("/steps/reopening", test_reopening);
    g_test_add_func("/steps/saves", test_saves);
    g_test_add_func("/steps/last-shape", test_last_shape_removed);
    g_test_add_func("/steps/first-release", test_first_release);
    g_test_add_func("/steps/many-steps", test_many_steps);
    g_test_add_func("/saving/two-savers", test_two_savers);
    g_test_add_func("/saving/losses", test_losses);
    g_test_add_func("/saving/bounded", test_copies_are_bounded);
    const int status = g_test_run();
    g_free(path);
    mt_photo_free(photo);
    mt_context_free(context);
    remove_tree(folder);
    return status;
}

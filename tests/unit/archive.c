/* A folder's photos, their versions and annotations, choices of modules, and export presets. */
#include <glib/gstdio.h>
#include <string.h>

#include "edit/edit.h"
#include "edit/order.h"
#include "program.h"
#include "rig.h"

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

static char *own_folder(void)
{
    return g_build_filename(g_get_user_data_dir(), g_test_get_path(), NULL);
}

/* In the test's own folder. Free with g_free. */
static char *put_file(const char *name, const char *contents)
{
    g_autofree char *folder = own_folder();
    char *path = g_build_filename(folder, name, NULL);
    g_mkdir_with_parents(folder, 0700);
    g_assert_true(g_file_set_contents(path, contents, -1, NULL));
    return path;
}

static GBytes *packet_with(const char *attributes, const char *elements)
{
    char *text = g_strdup_printf(
        "<x:xmpmeta xmlns:x='adobe:ns:meta/'>"
        "<rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'><rdf:Description"
        " xmlns:dc='http://purl.org/dc/elements/1.1/' xmlns:xmp='http://ns.adobe.com/xap/1.0/'"
        " xmlns:crs='http://ns.adobe.com/camera-raw-settings/1.0/' %s>%s"
        "</rdf:Description></rdf:RDF></x:xmpmeta>",
        attributes, elements);
    return g_bytes_new_take(text, strlen(text));
}

static mt_annotations *annotations_of(const char *photo, int version)
{
    g_autofree char *path = mt_sidecar_find_version(photo, version);
    g_autoptr(GBytes) sidecar = mt_sidecar_file(path, NULL);
    return mt_annotations_read(sidecar, NULL);
}

/* ---- Files ---- */

static void test_listing(void)
{
    for (const char *const *name = LIST("a.NEF", "a.JPG", "a.NEF.xmp", "a_01.NEF.xmp",
                                        "a_12.NEF.xmp", "a_2024.NEF.xmp.bak", "b.jpg", "b_01.jpg",
                                        "b_01.jpg.xmp", "c.cr2", "c_03.cr2.xmp", ".d.jpg", "e.txt");
         *name; name++)
        g_free(put_file(*name, ""));
    g_autofree char *folder = own_folder();
    g_autoptr(GPtrArray) photos = mt_list_photos(folder, NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < photos->len; i++) {
        const mt_photo_files *files = photos->pdata[i];
        g_string_append_printf(found, "%s%s", strrchr(files->path, '/'),
                               files->raw ? " paired" : "");
        for (int v = 0; v < files->version_count; v++)
            g_string_append_printf(found, " %d", files->versions[v]);
        g_string_append_printf(found, " +%u", g_strv_length(files->belongings));
    }
    g_assert_cmpstr(found->str, ==,
                    "/a.JPG paired 0 +0/a.NEF 0 1 12 +4/b.jpg 0 +0/b_01.jpg 0 +1/c.cr2 3 +1");
}

static void test_versions(void)
{
    g_autofree char *photo = put_file("a.nef", ""), *other = put_file("a_01.nef", "");
    g_assert_cmpint(mt_sidecar_add_version(photo, NULL, "grey", NULL), ==, 2);
    g_assert_null(mt_sidecar_find(other));
    g_autoptr(mt_annotations) second = annotations_of(photo, 2), first = annotations_of(photo, 0);
    g_assert_cmpstr(second->version_name, ==, "grey");
    g_assert_cmpstr(first->version_name, ==, "");
    g_assert_false(mt_annotate(photo, 1, &(mt_annotation_change){.title = "none"}, NULL));
    g_assert_true(mt_sidecar_remove_version(photo, 0, NULL));
    g_assert_false(mt_sidecar_remove_version(photo, 2, NULL));
}

/* ---- Annotations ---- */

static void test_annotations(void)
{
    g_autofree char *photo = put_file("a.nef", "");
    g_autoptr(GBytes) foreign = packet_with(
        "xmp:Rating='2.0' xmp:Label='Green'",
        "<dc:subject><rdf:Bag><rdf:li>sea</rdf:li><rdf:li>old</rdf:li></rdf:Bag></dc:subject>");
    g_autofree char *lightrooms = put_file("a.xmp", g_bytes_get_data(foreign, NULL));
    const mt_annotation_change change = {.add_labels = MT_LABEL_RED,
                                         .title = "<Été & \"1\">\a",
                                         .add_keywords = LIST("places | France, gull"),
                                         .remove_keywords = LIST("old")};
    g_assert_true(mt_annotate(photo, 0, &change, NULL));
    g_autoptr(mt_annotations) a = annotations_of(photo, 0);
    g_assert_cmpint(a->rating, ==, 2);
    g_assert_cmpint(a->labels, ==, MT_LABEL_RED | MT_LABEL_GREEN);
    g_assert_cmpstr(a->title, ==, "<Été & \"1\">");
    g_assert_cmpstrv(a->keywords, LIST("gull", "places|France", "sea"));
    g_assert_false(a->is_edited);
    g_autoptr(GBytes) untouched = mt_sidecar_file(lightrooms, NULL);
    g_assert_true(g_bytes_equal(untouched, foreign));

    g_autofree char *path = mt_sidecar_path(photo, 0);
    g_autoptr(GBytes) recovered = mt_sidecar_recover_annotations(path, NULL);
    g_autoptr(mt_annotations) again = mt_annotations_read(recovered, NULL);
    g_assert_cmpstrv(again->keywords, a->keywords);
    g_assert_cmpint(again->labels, ==, a->labels);
}

static void test_lightroom(void)
{
    g_autoptr(GBytes) plain = packet_with(
        "crs:WhiteBalance='As Shot' crs:Exposure2012='0.00' crs:Sharpness='40' crs:HasCrop='False'",
        "");
    g_autoptr(GBytes) edited = packet_with("crs:Exposure2012='+0.35' crs:HasCrop='True'", "");
    g_auto(GStrv) none = mt_sidecar_list_lightroom_settings(plain);
    g_auto(GStrv) some = mt_sidecar_list_lightroom_settings(edited);
    g_assert_null(none[0]);
    g_assert_cmpstrv(some, LIST("exposure", "crop"));
}

/* ---- A choice of modules ---- */

/* The values of four fields; "-" for a module that is off. */
static void assert_edit(const mt_edit *edit, const char *expected)
{
    static const char *const fields[][2] = {
        {"exposure", "exposure"}, {"sharpen", "amount"}, {"vibrance", "amount"}, {"crop", "cw"}};
    g_autoptr(GString) found = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++) {
        g_autofree char *value = mt_edit_get(edit, fields[i][0], fields[i][1], NULL);
        g_string_append_printf(found, "%s%s", i ? " " : "",
                               mt_edit_is_enabled(edit, fields[i][0]) ? value : "-");
    }
    g_assert_cmpstr(found->str, ==, expected);
}

static void test_choices(void)
{
    const struct {
        const char *const *chosen;
        mt_paste_mode mode;
        const char *expected;
    } cases[] = {
        {NULL, MT_PASTE_ADD, "2 1.5 40 0.75"},
        {NULL, MT_PASTE_REPLACE, "2 1.5 - 0.75"},
        {LIST("sharpen"), MT_PASTE_ADD, "1 1.5 40 0.75"},
        {LIST("sharpen:0"), MT_PASTE_REPLACE, "0.7 1.5 - 0.75"},
        {LIST("crop"), MT_PASTE_ADD, "1 - 40 0.5"},
    };
    g_autoptr(mt_context) context = rig_context_new((mt_settings){.device = "cpu"});
    g_autoptr(mt_photo) photo = rig_blank_photo_new(300, 200);
    g_autoptr(mt_edit) from =
        rig_edit_new(context, photo, "exposure exposure 2 sharpen amount 1.5 crop cw 0.5");
    g_autoptr(mt_edit) target =
        rig_edit_new(context, photo, "exposure exposure 1 vibrance amount 40 crop cw 0.75");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(mt_edit) pasted = mt_edit_copy(target, context);
        mt_edit_paste_chosen(pasted, from, cases[i].chosen, cases[i].mode);
        assert_edit(pasted, cases[i].expected);
        g_assert_true(mt_edit_is_enabled(pasted, "sigmoid"));

        g_autoptr(mt_edit) styled = mt_edit_copy(target, context);
        g_assert_true(mt_edit_save_style_chosen(from, "part", cases[i].chosen, NULL));
        g_assert_true(mt_edit_apply_style_chosen(styled, "part", NULL, cases[i].mode, NULL));
        assert_edit(styled, cases[i].expected);
    }
}

static void test_moved_modules(void)
{
    g_autoptr(mt_context) context = rig_context_new((mt_settings){.device = "cpu"});
    g_autoptr(mt_photo) photo = rig_blank_photo_new(300, 200);
    for (const char *const *past = LIST("exposure", "sigmoid"); *past; past++) {
        g_autoptr(mt_edit) from =
            rig_edit_new(context, photo, "toneequal midtones 1 sharpen amount 1");
        g_assert_true(mt_edit_move(from, "toneequal", *past, NULL));
        g_autoptr(mt_edit) whole = rig_edit_new(context, photo, "");
        g_autoptr(mt_edit) part = mt_edit_copy(whole, context),
                           other = mt_edit_copy(whole, context);
        mt_edit_paste_chosen(whole, from, NULL, MT_PASTE_ADD);
        mt_edit_paste_chosen(part, from, LIST("toneequal"), MT_PASTE_ADD);
        mt_edit_paste_chosen(other, from, LIST("sharpen"), MT_PASTE_ADD);
        g_assert_true(mt_orders_agree(whole->order, from->order));
        g_assert_true(mt_orders_agree(part->order, from->order));
        g_assert_false(mt_order_is_arranged(other->order, context));
    }
}

static void test_light_of_another_camera(void)
{
    g_autoptr(mt_context) context = rig_context_new((mt_settings){.device = "cpu"});
    g_autoptr(mt_photo) photo = rig_blank_photo_new(300, 200),
                        other = rig_blank_photo_new(300, 200);
    g_free(other->model);
    other->model = g_strdup("with a weaker red");
    other->as_shot[0] *= 1.25f;
    for (int c = 0; c < 3; c++)
        other->xyz_to_camera[0][c] /= 1.25;
    for (int adapts = 0; adapts < 2; adapts++) {
        g_autoptr(mt_edit) from = rig_edit_new(context, photo, "");
        g_assert_true(mt_edit_enable(from, "channelmixerrgb", adapts, NULL));
        g_assert_true(mt_edit_set_light(from, mt_light_of_kelvin(4200, 3), NULL));
        g_autoptr(mt_edit) edit = rig_edit_new(context, other, "");
        mt_edit_paste_chosen(edit, from, LIST("temperature"), MT_PASTE_ADD);
        mt_light light;
        g_assert_true(mt_edit_get_light(edit, &light, NULL));
        g_assert_cmpfloat_with_epsilon(light.kelvin, 4200, 2);
        g_assert_cmpfloat_with_epsilon(light.tint, 3, 0.05);
    }
}

/* ---- Export presets ---- */

static void test_export_presets(void)
{
    static const char *const values[][2] = {{"size", "15x10.5cm"}, {"resolution", "360"},
                                            {"sharpen", "high"},   {"omit", "location,exif"},
                                            {"chroma", "420"},     {"watermark", " © $(CREATOR)"}};
    g_autoptr(mt_export_preset) preset = mt_export_preset_new();
    for (gsize i = 0; i < G_N_ELEMENTS(values); i++)
        g_assert_true(mt_export_preset_set(preset, values[i][0], values[i][1], NULL));
    g_assert_false(mt_export_preset_set(preset, "size", "large", NULL));
    g_assert_true(mt_export_preset_save(preset, "[prints] 100%", NULL));
    g_auto(GStrv) names = mt_list_export_presets(NULL);
    g_assert_cmpstrv(names, LIST("[prints] 100%"));
    g_autoptr(mt_export_preset) loaded = mt_export_preset_load(names[0], NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(values); i++) {
        g_autofree char *value = mt_export_preset_get(loaded, values[i][0]);
        g_assert_cmpstr(value, ==, values[i][1]);
    }
    g_assert_true(mt_export_preset_delete(names[0], NULL));
    g_assert_null(mt_export_preset_load(names[0], NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/archive/listing", test_listing);
    g_test_add_func("/archive/versions", test_versions);
    g_test_add_func("/archive/annotations", test_annotations);
    g_test_add_func("/archive/lightroom", test_lightroom);
    g_test_add_func("/archive/choices", test_choices);
    g_test_add_func("/archive/moved-modules", test_moved_modules);
    g_test_add_func("/archive/light-of-another-camera", test_light_of_another_camera);
    g_test_add_func("/archive/export-presets", test_export_presets);
    return run_tests_in_own_home();
}

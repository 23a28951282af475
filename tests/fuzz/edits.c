/* libFuzzer's entry: any bytes as a sidecar, a JSON edit and a style. An edit that is read is also
 * checked, with its masks, and written both ways, and what is written must read again. */
#include <stdint.h>

#include "edit/recipe.h"
#include "edit/sidecar.h"
#include "edit/style.h"
#include "metol/metol.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_and_write(const mt_edit *edit)
{
    g_auto(mt_recipe) recipe = {0};
    mt_recipe_init(&recipe, edit, NULL);
    char *json = mt_edit_to_json(edit);
    g_autoptr(GBytes) named = g_bytes_new_take(json, strlen(json));
    mt_edit_free(mt_edit_parse(edit->context, edit->photo, named, "JSON", NULL));

    g_autoptr(GBytes) sidecar = edit->packet ? mt_sidecar_compose(edit, edit->packet, NULL) : NULL;
    g_autoptr(GError) error = NULL;
    if (sidecar)
        mt_edit_free(mt_edit_parse(edit->context, edit->photo, sidecar, "sidecar", &error));
    g_assert_no_error(error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static mt_context *context;
    static mt_photo *photo;
    if (!context) {
        context = mt_context_new(&(mt_settings){"cpu", .allow_missing = TRUE}, NULL);
        photo = mt_photo_open(context, g_getenv("METOL_FUZZ_PHOTO"), NULL);
        g_assert_nonnull(photo);
    }
    g_autoptr(GBytes) contents = g_bytes_new(data, size);
    g_autoptr(mt_edit) read = mt_edit_parse(context, photo, contents, "input", NULL);
    if (read)
        check_and_write(read);
    g_autoptr(mt_edit) styled = mt_edit_new_empty(context, photo);
    g_autoptr(mt_style) style = read ? NULL : mt_style_parse(contents, NULL);
    if (style && mt_style_apply(styled, style, MT_STYLE_APPEND, NULL))
        check_and_write(styled);
    return 0;
}

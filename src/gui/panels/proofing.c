#include "panels/proofing.h"

#include "widgets/buttons.h"
#include "widgets/choosers.h"

typedef struct {
    Editor *editor;
    GtkWidget *row;
    GPtrArray *paths; /* of the files in the menu, which follow the built-in profiles */
    int chosen;
} Proofing;

static const struct {
    const char *title, *type;
} built_in[] = {{"sRGB", "srgb"}, {"Adobe RGB", "adobergb"}, {"Display P3", "display_p3"}};

enum {
    BUILT_IN = G_N_ELEMENTS(built_in)
};

static const char *const extensions[] = {".icc", ".icm", NULL};

static GBytes *read_profile(const Proofing *p, int index, GError **error)
{
    if (index < BUILT_IN)
        return mt_output_profile_new(built_in[index].type, error);
    g_autoptr(GFile) file = g_file_new_for_path(p->paths->pdata[index - BUILT_IN]);
    return g_file_load_bytes(file, NULL, NULL, error);
}

static int get_profile(void *p)
{
    return ((Proofing *)p)->chosen;
}

static gboolean choose(Proofing *p, int index)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) profile = read_profile(p, index, &error);
    notices_report(p->editor->notices, error);
    if (profile && proof_accepts(profile)) {
        p->chosen = index;
        preview_set_proof_profile(p->editor->preview, profile);
    } else if (profile) {
        notices_say(p->editor->notices, NOTICE_FAILURE,
                    "That file is not the ICC profile of a printer or a screen");
    }
    hub_tell(p->editor->hub, EVENT_VIEW);
    return p->chosen == index;
}

static void set_profile(void *p, int index)
{
    choose(p, index);
}

static void browse(void *data, int unused G_GNUC_UNUSED)
{
    Proofing *p = data;
    char *path = choose_file(p->row, extensions);
    if (!path)
        return;
    const guint last = p->paths->len;
    g_ptr_array_add(p->paths, path);
    if (!choose(p, BUILT_IN + (int)last))
        g_ptr_array_remove_index(p->paths, last);
}

static int by_name(const void *a, const void *b)
{
    return g_strcmp0(*(char *const *)a, *(char *const *)b);
}

/* Those that darktable offers for output. */
static GPtrArray *list_files(const Editor *editor)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folder =
        g_build_filename(mt_context_conf(editor->context, "configdir"), "color", "out", NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));)
        if (name_has_extension(name, extensions))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, by_name);
    return paths;
}

static gboolean sign(void *data, GString *signature)
{
    const Proofing *p = data;
    g_string_printf(signature, "%d %u", preview_is_proof(p->editor->preview), p->paths->len);
    return TRUE;
}

static void fill(void *data, GtkWidget *box)
{
    Proofing *p = data;
    Hub *hub = p->editor->hub;
    if (!preview_is_proof(p->editor->preview))
        return;
    g_auto(GStrv) titles = g_new0(char *, BUILT_IN + p->paths->len + 1);
    for (guint i = 0; i < BUILT_IN + p->paths->len; i++)
        titles[i] = i < BUILT_IN ? g_strdup(built_in[i].title)
                                 : g_filename_display_basename(p->paths->pdata[i - BUILT_IN]);
    add_wide(box, choice_new(hub, &(Choice){.name = "proof.profile",
                                            .label = "proof for",
                                            .titles = (const char *const *)titles,
                                            .get = get_profile,
                                            .set = set_profile,
                                            .data = p}));
    add(box, button_new(hub, &(Button){.name = "proof.browse",
                                       .icon = "folder",
                                       .tip = "Choose a printer's profile",
                                       .press = browse,
                                       .data = p}));
    if (!p->editor->preview->proof.profile)
        set_profile(p, 0);
}

static void proofing_free(void *p)
{
    g_ptr_array_unref(((Proofing *)p)->paths);
    g_free(p);
}

GtkWidget *proofing_new(Editor *editor)
{
    static const Contents contents = {.events = EVENT_VIEW, .sign = sign, .fill = fill};
    GtkWidget *row = row_new(NULL);
    Proofing *p = keep_with(row, g_new(Proofing, 1), proofing_free);
    *p = (Proofing){.editor = editor, .row = row, .paths = list_files(editor)};
    return keep_filled(row, editor->hub, &contents, p);
}

/* Moving photos to the desktop's trash, as an action. */
#include "model/action.h"
#include "model/chosen.h"
#include "shoot/trash.h"

/* What a pass has read. The folders are read afresh, since a sidecar may be only moments old. */
typedef struct {
    GHashTable *folders; /* from a path to its array of mt_photo_files */
    GHashTable *photos;  /* from a path to one of those */
    GHashTable *gone;    /* the paths of the photos that have gone whole */
    TrashIndex *trashes;
} Scratch;

static Scratch *scratch_of(Pass *pass)
{
    if (!pass->scratch) {
        const Scratch scratch = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                       (GDestroyNotify)g_ptr_array_unref),
                                 g_hash_table_new(g_str_hash, g_str_equal),
                                 g_hash_table_new(g_str_hash, g_str_equal), trash_index_new()};
        pass->scratch = g_memdup2(&scratch, sizeof scratch);
    }
    return pass->scratch;
}

static void scratch_free(void *data)
{
    Scratch *scratch = data;
    g_hash_table_unref(scratch->gone);
    g_hash_table_unref(scratch->photos);
    g_hash_table_unref(scratch->folders);
    trash_index_free(scratch->trashes);
    g_free(scratch);
}

static const mt_photo_files *files_of(Scratch *scratch, const char *photo, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(photo);
    if (!g_hash_table_contains(scratch->folders, folder)) {
        GPtrArray *photos = mt_list_photos(folder, error);
        if (!photos)
            return NULL;
        g_hash_table_insert(scratch->folders, g_steal_pointer(&folder), photos);
        for (guint i = 0; i < photos->len; i++)
            g_hash_table_insert(scratch->photos, ((mt_photo_files *)photos->pdata[i])->path,
                                photos->pdata[i]);
    }
    const mt_photo_files *files = g_hash_table_lookup(scratch->photos, photo);
    if (!files)
        g_set_error(error, MT_ERROR, MT_ERROR_INPUT, "it is not among its folder's photos");
    return files;
}

static gboolean goes_whole(GHashTable *chosen, const mt_photo_files *files)
{
    for (int i = 0; i < files->version_count; i++) {
        g_autofree char *sidecar = mt_sidecar_path(files->path, files->versions[i]);
        if (!g_hash_table_contains(chosen, sidecar))
            return FALSE;
    }
    return TRUE;
}

/* The action's data is the set of the chosen versions' sidecars. */
static gboolean put(Pass *pass, const Entry *entry, GError **error)
{
    Scratch *scratch = scratch_of(pass);
    if (g_hash_table_contains(scratch->gone, entry->path))
        return TRUE;
    const mt_photo_files *files = files_of(scratch, entry->path, error);
    if (!files)
        return FALSE;
    const gboolean is_whole = goes_whole(pass->data, files);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, is_whole ? entry->path : entry->sidecar);
    if (is_whole)
        g_strv_builder_addv(builder, (const char **)files->belongings);
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    Trashed *trashed = trash_put(paths, error);
    if (!trashed)
        return FALSE;
    action_record(pass->action, entry, trashed);
    if (is_whole)
        g_hash_table_add(scratch->gone, entry->path);
    return TRUE;
}

static gboolean change(Pass *pass, const JobItem *item, GError **error)
{
    return pass->direction == UNDO ? trash_restore(action_outcome(pass->action, item->entry),
                                                   scratch_of(pass)->trashes, error)
                                   : put(pass, item->entry, error);
}

void entries_trash(Editor *editor, GPtrArray *entries)
{
    static const ActionKind kind = {.doing = "Trashing",
                                    .done = "Moved to the trash:",
                                    .effect = JOB_MOVES_FILES,
                                    .change = change,
                                    .free_data = (GDestroyNotify)g_hash_table_unref,
                                    .free_outcome = (GDestroyNotify)trashed_free,
                                    .free_scratch = scratch_free};
    GHashTable *sidecars = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < entries->len; i++)
        g_hash_table_add(sidecars, g_strdup(((Entry *)entries->pdata[i])->sidecar));
    action_start(editor, &kind, g_ptr_array_ref(entries), sidecars);
}

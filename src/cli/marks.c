#include "marks.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#define ATTRIBUTE "user.metol.source"
#define HIDDEN_FOLDER ".metol-sources" /* where a file system has no extended attributes */

static void digest_texts(digest result, const char *first, const char *second, const char *third)
{
    g_autofree char *all = g_strjoin("\n", first, second, third, NULL);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
    g_strlcpy(result, sum, sizeof(digest));
}

/* A file's size, beginning, middle and end tell any two shots apart. `path` may be NULL. */
static char *sample_contents(const char *path)
{
    guchar block[1 << 14];
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    struct stat file = {0};
    const int descriptor = path ? open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
    for (int half = 0; half <= 2 && descriptor >= 0 && fstat(descriptor, &file) == 0; half++) {
        const off_t start = MAX(file.st_size - (off_t)sizeof block, 0) * half / 2;
        const ssize_t size = pread(descriptor, block, sizeof block, start);
        g_checksum_update(sum, block, MAX(size, 0));
    }
    if (descriptor >= 0)
        close(descriptor);
    return g_strdup_printf("%s %" G_GINT64_FORMAT, g_checksum_get_string(sum),
                           (gint64)file.st_size);
}

static void digest_recipe(digest result, const target *t)
{
    const char *slash = strrchr(t->output, '/');
    digest_texts(result,
                 t->kind == OUTPUT_FOLDER ? (t->name ? t->name : "")
                 : slash                  ? slash + 1
                                          : t->output,
                 t->extension, t->suffix);
}

mark mark_for(const options *o, const job *j)
{
    g_autofree char *contents = sample_contents(j->input);
    g_autofree char *path = g_canonicalize_filename(j->input, NULL);
    g_autofree char *edit = sample_contents(o->sidecar ? NULL : j->version.sidecar);
    g_autofree char *name = g_path_get_basename(j->plain_name);
    g_autofree char *number = g_strdup_printf("%.0d", j->version.number); /* 0 is empty */
    mark m;
    digest_recipe(m.recipe, j->target);
    digest_texts(m.name, name, j->target->extension, "");
    digest_texts(m.in_place, contents, path, number);
    digest_texts(m.anywhere, contents, strrchr(path, '/'), edit);
    return m;
}

gboolean mark_has_recipe(const mark *m, const target *t)
{
    digest own;
    digest_recipe(own, t);
    return g_str_equal(own, m->recipe);
}

/* ---- On disk: the four digests, with spaces between them ---- */

static char *hidden_path(const char *output)
{
    g_autofree char *folder = g_path_get_dirname(output), *name = g_path_get_basename(output);
    return g_strconcat(folder, "/" HIDDEN_FOLDER "/", name, ".mark", NULL);
}

gboolean mark_read(mark *m, const char *output)
{
    char attribute[sizeof(mark)] = "";
    g_autofree char *path = hidden_path(output), *hidden = NULL;
    if (getxattr(output, ATTRIBUTE, attribute, sizeof attribute - 1) < 0)
        g_file_get_contents(path, &hidden, NULL, NULL);
    return sscanf(hidden ? hidden : attribute, "%16s %16s %16s %16s", m->recipe, m->name,
                  m->in_place, m->anywhere) == 4;
}

void mark_write(const mark *m, const options *o, const char *output)
{
    g_autofree char *text = g_strjoin(" ", m->recipe, m->name, m->in_place, m->anywhere, NULL);
    if (setxattr(output, ATTRIBUTE, text, strlen(text), 0) == 0 || errno != ENOTSUP)
        return;
    /* A single export to a plain name starts no hidden folder, but keeps one true. */
    g_autofree char *path = hidden_path(output), *folder = g_path_get_dirname(path);
    if (o->output_kind != OUTPUT_FILE || o->skip_existing ||
        g_file_test(o->inputs[0], G_FILE_TEST_IS_DIR))
        (void)mkdir(folder, 0777);
    g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL);
}

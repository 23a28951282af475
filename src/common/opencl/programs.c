#include "common/opencl/programs.h"

typedef enum {
    UNTRIED,
    COMPILING, /* in the background, or waiting for that */
    FINISHED,
} progress;

typedef struct {
    char **files, *text;
    progress state;
    cl_program program;
    GError *error;
} entry;

struct mt_programs {
    cl_context context;
    cl_device_id device;
    const mt_logger *logger;
    GHashTable *entries; /* name -> entry */
    GThreadPool *compiler;
    GMutex lock; /* for each entry's state */
    GCond has_finished;
};

static void free_entry(void *data)
{
    entry *e = data;
    g_strfreev(e->files);
    g_free(e->text);
    g_clear_pointer(&e->program, clReleaseProgram);
    g_clear_error(&e->error);
    g_free(e);
}

mt_programs *mt_programs_new(cl_context context, cl_device_id device, const mt_logger *logger)
{
    mt_programs *programs = g_new(mt_programs, 1);
    *programs = (mt_programs){
        .context = context,
        .device = device,
        .logger = logger,
        .entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_entry),
    };
    g_mutex_init(&programs->lock);
    g_cond_init(&programs->has_finished);
    return programs;
}

void mt_programs_free(mt_programs *programs)
{
    if (programs->compiler)
        g_thread_pool_free(programs->compiler, TRUE, TRUE);
    g_hash_table_unref(programs->entries);
    g_mutex_clear(&programs->lock);
    g_cond_clear(&programs->has_finished);
    g_free(programs);
}

static entry *find_or_add(mt_programs *programs, const char *name, mt_program_source parts)
{
    entry *e = g_hash_table_lookup(programs->entries, name);
    if (!e) {
        e = g_new(entry, 1);
        *e = (entry){.files = g_strdupv((char **)parts.files), .text = g_strdup(parts.text)};
        g_hash_table_insert(programs->entries, g_strdup(name), e);
    }
    return e;
}

static entry *find(mt_programs *programs, const char *name)
{
    return find_or_add(programs, name, (mt_program_source){(const char *[]){name, NULL}, ""});
}

const char *mt_programs_join(mt_programs *programs, mt_program_source parts)
{
    g_autofree char *paths = g_strjoinv("\n", (char **)parts.files);
    g_autofree char *name = g_strconcat(paths, "\n", parts.text, NULL);
    find_or_add(programs, name, parts);
    void *kept = NULL;
    g_hash_table_lookup_extended(programs->entries, name, &kept, NULL);
    return kept;
}

static mt_program_source source_of(const entry *e)
{
    return (mt_program_source){(const char *const *)e->files, e->text};
}

static void build(mt_programs *programs, entry *e, const mt_logger *logger)
{
    e->program =
        mt_program_build(programs->context, programs->device, source_of(e), logger, &e->error);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&programs->lock);
    e->state = FINISHED;
    g_cond_broadcast(&programs->has_finished);
}

/* The caller's log function may be called only on the caller's thread. */
static void build_silently(void *e, void *programs)
{
    build(programs, e, &(mt_logger){0});
}

static progress state_of(mt_programs *programs, const entry *e, gboolean waits)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&programs->lock);
    while (waits && e->state == COMPILING)
        g_cond_wait(&programs->has_finished, &programs->lock);
    return e->state;
}

cl_program mt_programs_get(mt_programs *programs, const char *name, GError **error)
{
    entry *e = find(programs, name);
    if (state_of(programs, e, TRUE) == UNTRIED)
        build(programs, e, programs->logger);
    if (!e->program)
        g_propagate_error(error, g_error_copy(e->error));
    return e->program;
}

gboolean mt_programs_is_ready(mt_programs *programs, const char *name)
{
    const entry *e = find(programs, name);
    const progress state = state_of(programs, e, FALSE);
    return state == FINISHED ||
           (state == UNTRIED && mt_program_is_cached(programs->device, source_of(e)));
}

void mt_programs_prepare(mt_programs *programs, const char *name)
{
    entry *e = find(programs, name);
    if (state_of(programs, e, FALSE) != UNTRIED)
        return;
    if (!programs->compiler)
        programs->compiler = g_thread_pool_new(build_silently, programs, 1, FALSE, NULL);
    e->state = COMPILING;
    g_thread_pool_push(programs->compiler, e, NULL);
}

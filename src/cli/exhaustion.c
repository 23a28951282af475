#include "exhaustion.h"

#include <errno.h>
#include <glib.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static const int crashes[] = {SIGABRT, SIGTRAP, SIGILL, SIGSEGV, SIGBUS};
static struct sigaction earlier[NSIG];
static char line[1024] = "metol-cli: there is not enough memory\n";
static gboolean is_released;
static int is_said;

/* This thread's last request failed, or another's did, or not even a modest one would succeed. */
static gboolean is_exhausted(void)
{
    const size_t modest = 32 << 20;
    if (errno == ENOMEM || g_atomic_int_get(&is_said))
        return TRUE;
    void *block = mmap(NULL, modest, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return block == MAP_FAILED || munmap(block, modest) != 0;
}

/* What a library has just put into the buffer of standard error is never written. */
G_GNUC_NORETURN static void give_up(void)
{
    if (g_atomic_int_add(&is_said, 1) > 0)
        for (;;)
            pause(); /* another thread ends the process */
    const ssize_t written G_GNUC_UNUSED = write(STDERR_FILENO, line, strlen(line));
    _exit(EXIT_FAILURE);
}

static void on_crash(int number)
{
    if (is_exhausted())
        give_up();
    (void)fflush_unlocked(stderr);
    sigaction(number, &earlier[number], NULL);
    (void)raise(number);
}

static void on_fatal_message(const char *domain, GLogLevelFlags level, const char *message,
                             void *data)
{
    if (strstr(message, "failed to allocate") || is_exhausted())
        give_up();
    g_log_default_handler(domain, level, message, data);
}

static void on_exit_by_library(void)
{
    if (!is_released && is_exhausted())
        give_up();
}

/* When GLib has no memory for its message either, it recurses until the stack is full. */
void exhaustion_watch_thread(void)
{
    static _Thread_local char stack[1 << 15];
    static _Thread_local gboolean is_watched;
    stack_t present;
    if (!is_watched && sigaltstack(NULL, &present) == 0 && (present.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    is_watched = TRUE;
}

/* glibc reserves 64 MB of addresses for each thread's heap, which a job scheduler's limit counts.
 */
static void spare_addresses(void)
{
#ifdef M_ARENA_MAX
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, 1);
#endif
}

void exhaustion_catch(void)
{
    spare_addresses();
    static char buffer[BUFSIZ];
    (void)setvbuf(stderr, buffer, _IOFBF, sizeof buffer);
    exhaustion_watch_thread();
    const struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK};
    for (gsize i = 0; i < G_N_ELEMENTS(crashes); i++)
        sigaction(crashes[i], &action, &earlier[crashes[i]]);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal_message, NULL);
    (void)atexit(on_exit_by_library);
}

void exhaustion_blame(const char *path)
{
    const int length =
        g_snprintf(line, sizeof line, "metol-cli: there is not enough memory for '%.900s'\n", path);
    for (int i = 0; i < length - 1; i++)
        if (g_ascii_iscntrl(line[i]))
            line[i] = '?';
}

void exhaustion_release(void)
{
    is_released = TRUE;
}

/* Threads that yield to the window, and hand their results back to the main thread. */
#pragma once

#include <glib.h>

typedef struct Background Background;

typedef struct {
    void (*work)(void *task);   /* on one of the threads */
    void (*finish)(void *task); /* then on the main thread */
    GDestroyNotify free;
} BackgroundWork;

/* As nice(1) counts. */
typedef enum {
    PRIORITY_IN_SIGHT = 4,
    PRIORITY_LATER = 12,
} BackgroundPriority;

/* It is full with `most_tasks` that are not yet finished. */
Background *background_new(const BackgroundWork *work, BackgroundPriority priority, int threads,
                           int most_tasks);
/* Waits for the tasks that have begun. No task is finished after this. */
void background_free(Background *background);
void background_add(Background *background, void *task);
gboolean background_is_full(const Background *background);

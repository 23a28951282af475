/* Running out of memory where no error can be returned. GLib aborts then, OpenMP exits, and some
 * encoders crash, each with words of its own. Here all of that becomes one line and status 1. */
#pragma once

/* Before anything is written to standard error, which from then on needs flushing. */
void exhaustion_catch(void);
/* On each further thread, at any time. */
void exhaustion_watch_thread(void);
/* The photo that the line is to name. */
void exhaustion_blame(const char *path);
/* Before the program ends of its own accord. */
void exhaustion_release(void);

/* What the window remembers from one run to the next, in ~/.local/state/metol/window.ini. If that
 * cannot be read or written, the window only forgets. */
#pragma once

#include <glib.h>

typedef GKeyFile Session;

/* Free with g_key_file_unref. */
Session *session_load(void);
void session_save(Session *session);

int session_get(Session *session, const char *key, int least, int most, int otherwise);
void session_set(Session *session, const char *key, int value);

/* `photo` may be NULL. The places in the last hundred folders are kept. */
void session_set_place(Session *session, const char *folder, const char *photo, int version);
/* Each is NULL if it is unknown, or gone from the disk. Free with g_free. */
char *session_get_folder(Session *session);
char *session_get_photo(Session *session, const char *folder, int *version);

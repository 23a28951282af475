#include "edit/privacy.h"

#include <sqlite3.h>

/* Empty also if an older database lacks the table. */
static char **select_texts(sqlite3 *database, const char *sql)
{
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    sqlite3_stmt *query = NULL;
    if (sqlite3_prepare_v2(database, sql, -1, &query, NULL) == SQLITE_OK)
        while (sqlite3_step(query) == SQLITE_ROW)
            if (sqlite3_column_text(query, 0))
                g_strv_builder_add(texts, (const char *)sqlite3_column_text(query, 0));
    sqlite3_finalize(query);
    return g_strv_builder_end(texts);
}

mt_privacy mt_privacy_read(const mt_context *context)
{
    g_autofree char *path = g_canonicalize_filename(mt_context_conf(context, "configdir"), NULL);
    g_autofree char *folder = g_filename_to_uri(path, NULL, NULL);
    g_autofree char *uri = g_strconcat(folder, "/data.db?immutable=1", NULL);
    sqlite3 *database = NULL;
    sqlite3_open_v2(uri, &database, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL);
    const mt_privacy privacy = {
        .tags = select_texts(database, "SELECT name FROM tags WHERE flags & 2"),
        .properties = select_texts(database, "SELECT tagname FROM meta_data WHERE private"),
    };
    sqlite3_close(database);
    return privacy;
}

void mt_privacy_clear(mt_privacy *privacy)
{
    g_strfreev(privacy->tags);
    g_strfreev(privacy->properties);
}

#include "edit/privacy.h"

#include "common/conf.h"
#include "edit/data_db.h"

mt_privacy mt_privacy_read(const mt_context *context)
{
    const char *folder = mt_context_conf(context, MT_CONF_FOLDER);
    return (mt_privacy){
        .tags = mt_data_db_texts(folder, "SELECT name FROM tags WHERE flags & 2", NULL),
        .properties = mt_data_db_texts(folder, "SELECT tagname FROM meta_data WHERE private", NULL),
    };
}

void mt_privacy_clear(mt_privacy *privacy)
{
    g_strfreev(privacy->tags);
    g_strfreev(privacy->properties);
}

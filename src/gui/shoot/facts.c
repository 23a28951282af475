#include "shoot/facts.h"

#include <glib/gstdio.h>
#include <math.h>
#include <stdint.h>

char *facts_fold(const char *text)
{
    g_autofree char *folded = g_utf8_casefold(text, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_ALL_COMPOSE);
}

G_GNUC_PRINTF(3, 4) static void add_fact(GString *text, gboolean is_known, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (is_known)
        g_string_append_vprintf(g_string_append(text, text->len ? "  ·  " : ""), format, arguments);
    va_end(arguments);
}

char *facts_describe_exposure(const mt_photo_info *info)
{
    GString *text = g_string_new(NULL);
    const gboolean is_short = info->exposure_time > 0 && info->exposure_time < 0.3;
    add_fact(text, info->focal_length > 0, "%.0f mm", info->focal_length);
    add_fact(text, info->aperture > 0, "f/%.3g", round(info->aperture * 10) / 10);
    add_fact(text, is_short, "1/%.0f s", is_short ? 1 / info->exposure_time : 0);
    add_fact(text, info->exposure_time > 0 && !is_short, "%.3g s", info->exposure_time);
    add_fact(text, info->iso > 0, "ISO %.0f", info->iso);
    return g_string_free(text, FALSE);
}

static void set_time(Facts *facts, GDateTime *time)
{
    if (!time)
        return;
    int year, month, day;
    g_date_time_get_ymd(time, &year, &month, &day);
    facts->day = (year * 100 + month) * 100 + day;
    facts->time = g_date_time_to_unix(time) * G_TIME_SPAN_SECOND +
                  g_date_time_get_utc_offset(time) + g_date_time_get_microsecond(time);
}

static void set_shot(Facts *facts, const mt_photo_info *info)
{
    g_autofree char *camera = g_strstrip(g_strjoin(" ", info->make, info->model, NULL));
    facts->camera = *camera ? g_intern_string(camera) : NULL;
    facts->lens = *info->lens ? g_intern_string(info->lens) : NULL;
    facts->exposure = facts_describe_exposure(info);
    set_time(facts, info->taken);
}

static char *words_of(const Facts *facts, const char *path)
{
    const mt_annotations *n = facts->notes;
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *keywords = g_strjoinv("\n", n->keywords);
    g_autofree char *all = g_strjoin("\n", name, n->title, n->description, n->creator, n->rights,
                                     n->version_name, keywords, facts->camera ? facts->camera : "",
                                     facts->lens ? facts->lens : "", NULL);
    return facts_fold(all);
}

static char *look_of(const Store *store, const GStatBuf *file, const mt_annotations *notes)
{
    g_autofree char *all =
        g_strdup_printf("%s %s %jd %jd.%ld %s", mt_version(), store->photo, (intmax_t)file->st_size,
                        (intmax_t)file->st_mtime, file->st_mtim.tv_nsec,
                        notes->is_edited ? notes->edit_digest : "");
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, all, -1);
}

Facts facts_of(const Store *store, FactsDepth depth)
{
    GStatBuf file = {0};
    GBytes *sidecar = store_contents(store);
    Facts facts = {.depth = depth,
                   .is_file = g_stat(store->photo, &file) == 0 && S_ISREG(file.st_mode)};
    g_autoptr(mt_metadata) metadata =
        depth == FACTS_WHOLE ? mt_metadata_read(store->photo, sidecar) : NULL;
    g_autoptr(GDateTime) written = g_date_time_new_from_unix_local(file.st_mtime);
    facts.notes = mt_annotations_read(sidecar, metadata);
    facts.rating = facts.notes->rating;
    facts.labels = facts.notes->labels;
    facts.is_edited = facts.notes->is_edited;
    facts.look = look_of(store, &file, facts.notes);
    set_time(&facts, written);
    if (metadata)
        set_shot(&facts, mt_metadata_get_info(metadata));
    facts.words = words_of(&facts, store->photo);
    return facts;
}

Facts facts_read(const char *path, int version, FactsDepth depth)
{
    g_autoptr(Store) store = store_open(path, version);
    return facts_of(store, depth);
}

void facts_clear(Facts *facts)
{
    g_clear_pointer(&facts->notes, mt_annotations_free);
    g_free(facts->look);
    g_free(facts->exposure);
    g_free(facts->words);
    *facts = (Facts){0};
}

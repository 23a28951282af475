/* The title, keywords, creator and rights of the chosen photos. What is typed is given to the
 * photos that were chosen when typing began, once Enter is pressed or the field is left. */
#include "lighttable/lighttable.h"
#include "model/chosen.h"

#define TEXT(name) offsetof(mt_annotations, name), offsetof(mt_annotation_change, name)

static const struct {
    const char *label, *tip;
    gsize noted, changed; /* its places in annotations and in a change; 0 for the keywords */
} kinds[] = {
    {"title", NULL, TEXT(title)},
    {"caption", NULL, TEXT(description)},
    {"keywords", "Between commas. A bar parts levels: places|France. Those that only some of the "
                 "selected photos have are not listed, and stay."},
    {"creator", NULL, TEXT(creator)},
    {"rights", NULL, TEXT(rights)},
};

typedef struct {
    Editor *editor;
    gsize kind;
    GtkEntry *entry;
    gboolean is_syncing;
    char **keywords;   /* those that it listed */
    GPtrArray *photos; /* that it is being typed for, or NULL */
} Field;

static void field_free(void *data)
{
    Field *field = data;
    g_strfreev(field->keywords);
    g_clear_pointer(&field->photos, g_ptr_array_unref);
    g_free(field);
}

/* ---- Showing ---- */

static const mt_annotations *notes_of(const GPtrArray *photos, guint index)
{
    return ((Entry *)photos->pdata[index])->facts.notes;
}

static char *shared_text(const Field *field, const GPtrArray *photos, gboolean *differs)
{
    const char *shared = NULL;
    for (guint i = 0; i < photos->len && !*differs; i++) {
        const mt_annotations *notes = notes_of(photos, i);
        const char *text = notes ? G_STRUCT_MEMBER(char *, notes, kinds[field->kind].noted) : "";
        *differs = shared && !g_str_equal(shared, text);
        shared = text;
    }
    return g_strdup(shared && !*differs ? shared : "");
}

static char *shared_keywords(Field *field, const GPtrArray *photos, gboolean *differs)
{
    char *none[] = {NULL};
    g_clear_pointer(&field->keywords, g_strfreev);
    for (guint i = 0; i < photos->len; i++) {
        char **own = notes_of(photos, i) ? notes_of(photos, i)->keywords : none;
        g_auto(GStrv) shared = field->keywords ? field->keywords : g_strdupv(own);
        g_auto(GStrv) lacking = keywords_without(shared, own);
        field->keywords = keywords_without(shared, lacking);
        *differs |= lacking[0] || g_strv_length(own) > g_strv_length(field->keywords);
    }
    if (!field->keywords)
        field->keywords = g_strdupv(none);
    return g_strjoinv(", ", field->keywords);
}

static void follow(void *data)
{
    Field *field = data;
    if (field->photos || !gtk_widget_get_mapped(GTK_WIDGET(field->entry)))
        return;
    g_autoptr(GPtrArray) photos = editor_chosen(field->editor);
    gboolean differs = FALSE;
    g_autofree char *text = kinds[field->kind].noted ? shared_text(field, photos, &differs)
                                                     : shared_keywords(field, photos, &differs);
    field->is_syncing = TRUE;
    gtk_entry_set_text(field->entry, text);
    field->is_syncing = FALSE;
    if (differs != (gtk_entry_get_placeholder_text(field->entry) != NULL))
        gtk_entry_set_placeholder_text(field->entry, differs ? "various" : NULL);
    gtk_widget_set_sensitive(GTK_WIDGET(field->entry), photos->len > 0);
}

/* ---- Typing ---- */

static void begin(Field *field)
{
    if (!field->is_syncing && !field->photos)
        field->photos = editor_chosen(field->editor);
}

static char **split_keywords(const char *text)
{
    g_auto(GStrv) parts = g_strsplit(text, ",", 0);
    for (char **part = parts; *part; part++)
        g_strstrip(*part);
    return keywords_without(parts, (char *[]){"", NULL});
}

static void commit(Field *field)
{
    g_autoptr(GPtrArray) photos = g_steal_pointer(&field->photos);
    if (!photos)
        return;
    g_autofree char *text = g_strstrip(g_strdup(gtk_entry_get_text(field->entry)));
    g_auto(GStrv) added = NULL, removed = NULL;
    mt_annotation_change change = {0};
    if (kinds[field->kind].changed) {
        G_STRUCT_MEMBER(const char *, &change, kinds[field->kind].changed) = text;
    } else {
        g_auto(GStrv) typed = split_keywords(text);
        added = keywords_without(typed, field->keywords);
        removed = keywords_without(field->keywords, typed);
        change.add_keywords = (const char *const *)added;
        change.remove_keywords = (const char *const *)removed;
    }
    entries_annotate(field->editor, photos, &change);
}

static void commit_on_leaving(Field *field)
{
    if (!gtk_widget_is_focus(GTK_WIDGET(field->entry)))
        commit(field);
}

/* The window then takes the focus away. */
static gboolean take_escape(Field *field, const GdkEventKey *event)
{
    if (event->keyval == GDK_KEY_Escape) {
        g_clear_pointer(&field->photos, g_ptr_array_unref);
        follow(field);
    }
    return GDK_EVENT_PROPAGATE;
}

static GtkWidget *field_new(Editor *editor, gsize kind)
{
    g_autofree char *name = g_strconcat("description.", kinds[kind].label, NULL);
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "name", name, "tooltip-text", kinds[kind].tip,
                                    "hexpand", TRUE, "width-chars", 8, NULL);
    Field *field = g_memdup2(&(Field){editor, kind, GTK_ENTRY(entry)}, sizeof(Field));
    g_object_set_data_full(G_OBJECT(entry), "field", field, field_free);
    announce(entry, kinds[kind].label);
    g_signal_connect_swapped(entry, "changed", G_CALLBACK(begin), field);
    g_signal_connect_swapped(entry, "activate", G_CALLBACK(commit), field);
    g_signal_connect_swapped(entry, "notify::is-focus", G_CALLBACK(commit_on_leaving), field);
    g_signal_connect_swapped(entry, "key-press-event", G_CALLBACK(take_escape), field);
    g_signal_connect_swapped(entry, "map", G_CALLBACK(follow), field);
    hub_listen(editor->hub, EVENT_FOLDER, follow, field, entry);
    return entry;
}

GtkWidget *description_new(Editor *editor, GtkWidget **keywords)
{
    GtkWidget *column = column_new(NULL);
    add_wide(add(column, row_new("title")), label_new("description", NULL));
    GtkGrid *table = GTK_GRID(add(
        column, styled(g_object_new(GTK_TYPE_GRID, "row-spacing", 3, "column-spacing", 10, NULL),
                       "fields")));
    for (int i = 0; i < (int)G_N_ELEMENTS(kinds); i++) {
        GtkWidget *field = field_new(editor, i);
        gtk_grid_attach(
            table,
            styled(g_object_new(GTK_TYPE_LABEL, "label", kinds[i].label, "xalign", 0.0, NULL),
                   "dim"),
            0, i, 1, 1);
        gtk_grid_attach(table, field, 1, i, 1, 1);
        if (!kinds[i].noted)
            *keywords = field;
    }
    return column;
}

/* The panel that sorts and filters the folder. */
#include "lighttable/lighttable.h"

/* The values of one fact among the folder's photos, such as their cameras. */
typedef struct {
    Folder *folder;
    const char *name, *any;
    gsize in_facts;
    const char **chosen; /* in the filter */
    GPtrArray *titles;   /* `any`, the values, and NULL */
} Facet;

typedef struct {
    Folder *folder;
    GtkWidget *texts[3];
    Facet facets[2];
} Filters;

static void filters_free(void *data)
{
    Filters *filters = data;
    for (gsize i = 0; i < G_N_ELEMENTS(filters->facets); i++)
        g_ptr_array_unref(filters->facets[i].titles);
    g_free(filters);
}

/* It fills its row, and never widens the panel. */
static GtkWidget *wide_choice_new(Folder *folder, const Choice *choice)
{
    GtkWidget *row = styled(choice_new(folder->notices->hub, choice), "wide");
    g_autoptr(GList) children = gtk_container_get_children(GTK_CONTAINER(row));
    g_autoptr(GList) cells = gtk_cell_layout_get_cells(children->data);
    g_object_set(cells->data, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    g_object_set(children->data, "popup-fixed-width", FALSE, NULL);
    gtk_box_set_child_packing(GTK_BOX(row), children->data, TRUE, TRUE, 0, GTK_PACK_START);
    return row;
}

/* ---- Cameras and lenses ---- */

static int compare_titles(const void *a, const void *b)
{
    return g_utf8_collate(*(const char *const *)a, *(const char *const *)b);
}

static gboolean sign_facet(void *data, GString *signature)
{
    const Facet *facet = data;
    const GPtrArray *entries = facet->folder->entries;
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    g_ptr_array_set_size(facet->titles, 0);
    for (guint i = 0; i <= entries->len; i++) {
        const char *value =
            i < entries->len
                ? G_STRUCT_MEMBER(char *, &((Entry *)entries->pdata[i])->facts, facet->in_facts)
                : *facet->chosen;
        if (value && g_hash_table_add(found, (char *)value))
            g_ptr_array_add(facet->titles, (char *)value);
    }
    g_ptr_array_sort(facet->titles, compare_titles);
    g_ptr_array_insert(facet->titles, 0, (char *)facet->any);
    for (guint i = 0; i < facet->titles->len; i++)
        g_string_append_printf(signature, "%s\n", (char *)facet->titles->pdata[i]);
    g_ptr_array_add(facet->titles, NULL);
    return TRUE;
}

static int get_facet(void *data)
{
    const Facet *facet = data;
    guint index = 0;
    return *facet->chosen && g_ptr_array_find(facet->titles, *facet->chosen, &index) ? (int)index
                                                                                     : 0;
}

static void set_facet(void *data, int index)
{
    const Facet *facet = data;
    *facet->chosen = index > 0 ? facet->titles->pdata[index] : NULL;
    folder_rearrange(facet->folder);
}

static void fill_facet(void *data, GtkWidget *box)
{
    Facet *facet = data;
    add(box, wide_choice_new(facet->folder,
                             &(Choice){facet->name, NULL, (const char *const *)facet->titles->pdata,
                                       get_facet, set_facet, facet}));
}

/* ---- Edits and labels ---- */

static int get_edits(void *folder)
{
    return ((Folder *)folder)->filter.edits;
}

static void set_edits(void *folder, int edits)
{
    ((Folder *)folder)->filter.edits = edits;
    folder_rearrange(folder);
}

static gboolean has_label(void *folder, int label)
{
    return (((Folder *)folder)->filter.labels & label) != 0;
}

static void toggle_label(void *folder, int label)
{
    ((Folder *)folder)->filter.labels ^= label;
    folder_rearrange(folder);
}

static GtkWidget *labels_new(Folder *folder)
{
    GtkWidget *row = row_new("labels");
    add_wide(row, label_new("labelled", NULL));
    for (int label = 1; label & MT_ALL_LABELS; label <<= 1) {
        const char *colour = mt_label_name(label);
        g_autofree char *name = g_strconcat("filter.", colour, NULL);
        g_autofree char *tip = g_strdup_printf("Photos with a %s label", colour);
        add(row,
            styled(button_new(folder->notices->hub, &(Button){name, "dot", NULL, tip, toggle_label,
                                                              has_label, folder, label}),
                   colour));
    }
    return row;
}

/* ---- Texts ---- */

static int day_in(GtkWidget *entry, gboolean wants_last)
{
    const char *text = gtk_entry_get_text(GTK_ENTRY(entry));
    const int day = filter_parse_day(text, wants_last);
    (*text && !day ? gtk_style_context_add_class : gtk_style_context_remove_class)(
        gtk_widget_get_style_context(entry), GTK_STYLE_CLASS_ERROR);
    return day;
}

static void take_texts(const Filters *filters)
{
    Filter *filter = &filters->folder->filter;
    filter_set_words(filter, gtk_entry_get_text(GTK_ENTRY(filters->texts[0])));
    filter->first_day = day_in(filters->texts[1], FALSE);
    filter->last_day = day_in(filters->texts[2], TRUE);
    folder_rearrange(filters->folder);
}

static GtkWidget *text_new(Filters *filters, const char *name, const char *placeholder,
                           const char *tip)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "name", name, "placeholder-text", placeholder,
                                    "tooltip-text", tip, "width-chars", 4, NULL);
    g_signal_connect_swapped(entry, "changed", G_CALLBACK(take_texts), filters);
    return entry;
}

static void clear(void *data, int unused G_GNUC_UNUSED)
{
    const Filters *filters = data;
    for (gsize i = 0; i < G_N_ELEMENTS(filters->texts); i++)
        gtk_entry_set_text(GTK_ENTRY(filters->texts[i]), "");
    filter_clear(&filters->folder->filter);
    folder_rearrange(filters->folder);
}

static gboolean is_filtered(void *data, int unused G_GNUC_UNUSED)
{
    return filter_is_set(&((Filters *)data)->folder->filter);
}

/* ---- Sorting ---- */

static int get_key(void *folder)
{
    return ((Folder *)folder)->sorting.key;
}

static void set_key(void *folder, int key)
{
    ((Folder *)folder)->sorting.key = key;
    folder_rearrange(folder);
}

static gboolean is_reversed(void *folder, int unused G_GNUC_UNUSED)
{
    return ((Folder *)folder)->sorting.is_reversed;
}

static void reverse(void *folder, int unused G_GNUC_UNUSED)
{
    ((Folder *)folder)->sorting.is_reversed ^= TRUE;
    folder_rearrange(folder);
}

static GtkWidget *sorting_new(Folder *folder)
{
    static const char *const keys[] = {"sorted by name", "sorted by time", "sorted by stars", NULL};
    GtkWidget *row = row_new(NULL);
    add_wide(row, wide_choice_new(folder, &(Choice){"sort", NULL, keys, get_key, set_key, folder}));
    add(row,
        button_new(folder->notices->hub, &(Button){"reverse", "reverse", NULL, "Reverse the order",
                                                   reverse, is_reversed, folder}));
    return row;
}

GtkWidget *filters_new(Editor *editor, GtkWidget **search)
{
    static const char *const edits[] = {"edited or not", "edited", "not edited", NULL};
    static const char *const date_tip = "A year, a month or a day: 2024, 2024-07 or 2024-07-04";
    static const Contents facet_contents = {EVENT_FACTS, sign_facet, fill_facet};
    Folder *folder = editor->folder;
    GtkWidget *column = column_new(NULL), *title = add(column, row_new("title"));
    GtkWidget *body = column_new("fields");
    Filters *f = keep_with(column, g_new(Filters, 1), filters_free);
    *f = (Filters){
        folder,
        {text_new(f, "filter.text", "search", "In names, titles, keywords, cameras and lenses"),
         text_new(f, "filter.from", "from date", date_tip),
         text_new(f, "filter.until", "until", date_tip)},
        {{folder, "filter.camera", "any camera", offsetof(Facts, camera), &folder->filter.camera,
          g_ptr_array_new()},
         {folder, "filter.lens", "any lens", offsetof(Facts, lens), &folder->filter.lens,
          g_ptr_array_new()}}};
    add_wide(title, label_new("filter", NULL));
    add(title, button_new(editor->hub, &(Button){"filter.clear", "close", NULL, "Show all photos",
                                                 clear, is_filtered, f}));
    g_object_set(add(column, scroller_new(body)), "vscrollbar-policy", GTK_POLICY_NEVER, NULL);
    *search = add(body, f->texts[0]);
    add(body, labels_new(folder));
    add(body, wide_choice_new(
                  folder, &(Choice){"filter.edits", NULL, edits, get_edits, set_edits, folder}));
    for (gsize i = 0; i < G_N_ELEMENTS(f->facets); i++)
        add(body, keep_filled(column_new(NULL), editor->hub, &facet_contents, &f->facets[i]));
    GtkWidget *dates = add(body, row_new(NULL));
    add_wide(dates, f->texts[1]);
    add_wide(dates, f->texts[2]);
    add(body, sorting_new(folder));
    return column;
}

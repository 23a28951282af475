/* All that the window shows, apart from the widgets that show it. */
#pragma once

#include "base/session.h"
#include "model/comparison.h"
#include "model/document.h"
#include "model/meter.h"
#include "shoot/jobs.h"
#include "shoot/selection.h"
#include "shoot/thumbnails.h"

typedef struct Action Action;
typedef struct Snapshots Snapshots;
typedef struct Tool Tool;
typedef struct Undo Undo;

typedef enum {
    MODE_GRID,
    MODE_COMPARE, /* also of a single photo */
    MODE_DARKROOM,
} EditorMode;

/* The width of the grid's cells, in logical pixels. */
enum {
    SMALLEST_THUMBNAIL = 80,
    LARGEST_THUMBNAIL = 1200,
};

typedef struct {
    Hub *hub;
    Notices *notices;
    mt_context *context; /* the main thread's */
    Session *session;
    Folder *folder;
    Entry *current; /* or NULL */
    EditorMode mode;
    int thumbnail_size; /* tell of EVENT_VIEW after changing it */
    Comparison *comparison;
    Thumbnails *thumbnails;
    Jobs *jobs;
    Preview *preview;
    Meter *meter;
    Undo *undo;
    Snapshots *snapshots;
    Entry *opened;          /* the photo that the darkroom has open or is opening, or NULL */
    const char *path;       /* its path */
    Document *document;     /* NULL until it is open */
    char *focus;            /* the address of the module whose panel is open, or NULL */
    Tool *tool;             /* that panel's */
    Tool *armed;            /* one that takes its place for a while */
    mt_trait hidden_traits; /* modules with one of these are left out of the view */
} Editor;

Editor *editor_new(const mt_settings *settings, GError **error);
void editor_free(Editor *editor);

/* These four drop the changes that document_flush() cannot save, so ask first. A photo is opened in
 * the darkroom, and a folder in the grid. */
void editor_open(Editor *editor, const char *path);
void editor_go(Editor *editor, Entry *entry);
void editor_set_mode(Editor *editor, EditorMode mode);
/* The selected photos, or else the current one and the next. 0 gives a pane to each. */
void editor_compare(Editor *editor, int panes);

/* The photo that comes next (for 1) or before (for -1), or NULL. */
Entry *editor_neighbour(const Editor *editor, int direction);
/* The selected photos, or else the current one. Free with g_ptr_array_unref. */
GPtrArray *editor_chosen(const Editor *editor);
/* That of the compared photos, or else the darkroom's. */
const Viewport *editor_viewport(const Editor *editor);
/* Why no photo is shown, or NULL. */
const char *editor_why_empty(const Editor *editor);
/* Stores the session. */
void editor_remember(Editor *editor);
void editor_set_display_profile(Editor *editor, GBytes *profile);

void editor_focus(Editor *editor, const char *address);
/* Modules with one of the traits are left out of the picture meanwhile. */
void editor_set_tool(Editor *editor, Tool *tool, mt_trait hidden_traits);
void editor_arm(Editor *editor, Tool *tool);
/* The tool that gets the pointer, or NULL. */
Tool *editor_tool(const Editor *editor);

/* All that the window shows, apart from the widgets that show it. */
#pragma once

#include "model/document.h"
#include "model/preview.h"
#include "shoot/folder.h"
#include "shoot/jobs.h"
#include "shoot/thumbnails.h"

typedef struct Action Action;
typedef struct Tool Tool;
typedef struct Undo Undo;

typedef struct {
    Hub *hub;
    Notices *notices;
    mt_context *context; /* the main thread's */
    Folder *folder;
    Thumbnails *thumbnails;
    Jobs *jobs;
    Preview *preview;
    Undo *undo;
    char *path;             /* of the photo that is open or being opened, or NULL */
    Document *document;     /* NULL until it is open */
    char *focus;            /* the address of the module whose panel is open, or NULL */
    Tool *tool;             /* that panel's */
    Tool *armed;            /* one that takes its place for a while */
    mt_trait hidden_traits; /* modules with one of these are left out of the view */
} Editor;

Editor *editor_new(const mt_settings *settings, GError **error);
void editor_free(Editor *editor);

/* Takes a photo or a folder. Changes that document_flush() cannot save are dropped, so ask first.
 */
void editor_open(Editor *editor, const char *path);
void editor_focus(Editor *editor, const char *address);
/* Modules with one of the traits are left out of the picture meanwhile. */
void editor_set_tool(Editor *editor, Tool *tool, mt_trait hidden_traits);
void editor_arm(Editor *editor, Tool *tool);
/* The tool that gets the pointer, or NULL. */
Tool *editor_tool(const Editor *editor);

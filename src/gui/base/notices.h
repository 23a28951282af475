/* What the editor has to tell its user. A new notice replaces the last of its kind. */
#pragma once

#include "base/hub.h"

typedef enum {
    NOTICE_PICTURE,    /* why there is none */
    NOTICE_SIDECAR,    /* why changes are not being saved */
    NOTICE_LOSS,       /* what another program has written over */
    NOTICE_INCOMPLETE, /* what the picture lacks */
    NOTICE_LIGHTROOM,  /* what of its settings is not applied */
    NOTICE_FAILURE,    /* of something that the user asked for */
    NOTICE_PASSING,    /* news that needs no answer, and fades */
    NOTICE_KINDS,
} NoticeKind;

typedef struct {
    const char *label, *command; /* a NULL label ends a list */
} Answer;

typedef struct {
    char *text; /* plain UTF-8, or NULL */
    const Answer *answers;
} Notice;

typedef struct {
    Hub *hub;
    Notice of[NOTICE_KINDS];
    guint fading;
} Notices;

Notices *notices_new(Hub *hub);
void notices_free(Notices *notices);
void notices_ask(Notices *notices, NoticeKind kind, const Answer *answers, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
#define notices_say(notices, kind, ...) notices_ask(notices, kind, NULL, __VA_ARGS__)
void notices_clear(Notices *notices, NoticeKind kind);
/* Says the error, if there is one. */
void notices_report(Notices *notices, const GError *error);

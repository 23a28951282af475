/* The thumbnails that file managers keep, by freedesktop.org's standard. */
#pragma once

/* They are renewed only when a photo's own file changes, so a new sidecar has to discard them. */
void mt_desktop_thumbnails_discard(const char *sidecar);

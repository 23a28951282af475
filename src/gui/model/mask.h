/* The shapes of one instance's mask, which lie in a group that may hold further groups. */
#pragma once

#include <metol/metol.h>

/* The members that are not groups, as mt_member, each with the id of its own group. */
GArray *mask_members(const mt_edit *edit, const char *address);
/* NULL if the shape is not among them. */
mt_member *mask_find(GArray *members, int id);

/* Gives the shape an id and a name, and switches the mask on. */
gboolean mask_add(mt_edit *edit, const char *address, mt_shape *shape, GError **error);
/* The same for a shape that the edit has. `join` counts if the mask has others. */
gboolean mask_share(mt_edit *edit, const char *address, int id, mt_member_state join,
                    GError **error);
/* Stores a member's state and opacity. */
void mask_put(mt_edit *edit, const mt_member *member);
/* The shape itself stays if another mask has it. */
void mask_remove(mt_edit *edit, const char *address, const mt_member *member);
/* From the edit, and from each mask that has it. */
void mask_delete_shape(mt_edit *edit, int id);
/* Copies a shape with all its members, and returns the copy's id. */
int mask_clone(mt_edit *edit, int id);

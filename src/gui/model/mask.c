#include "model/mask.h"

#include <string.h>

/* A sidecar's groups may hold each other. */
static void gather(const mt_edit *edit, int id, GHashTable *seen, GArray *members)
{
    g_autoptr(mt_shape) group = mt_edit_get_shape(edit, id, NULL);
    for (int i = 0; group && group->kind == MT_SHAPE_GROUP && i < group->count; i++) {
        mt_member member = group->members[i];
        g_autoptr(mt_shape) shape = g_hash_table_add(seen, GINT_TO_POINTER(member.formid))
                                        ? mt_edit_get_shape(edit, member.formid, NULL)
                                        : NULL;
        member.parentid = id;
        if (shape && shape->kind == MT_SHAPE_GROUP)
            gather(edit, shape->id, seen, members);
        else if (shape && shape->count > 0)
            g_array_append_val(members, member);
    }
}

GArray *mask_members(const mt_edit *edit, const char *address)
{
    GArray *members = g_array_new(FALSE, FALSE, sizeof(mt_member));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    mt_blend_params blend;
    if (mt_edit_get_blend(edit, address, &blend, NULL))
        gather(edit, blend.mask_id, seen, members);
    return members;
}

static int index_of(const mt_member *members, int count, int id)
{
    for (int i = 0; i < count; i++)
        if (members[i].formid == id)
            return i;
    return -1;
}

mt_member *mask_find(GArray *members, int id)
{
    const int index = index_of((mt_member *)members->data, (int)members->len, id);
    return index < 0 ? NULL : &g_array_index(members, mt_member, index);
}

/* At random, so that shapes pasted from another photo do not meet their ids here. */
static int unused_id(const mt_edit *edit)
{
    for (;;) {
        const int id = g_random_int_range(1, G_MAXINT);
        g_autoptr(mt_shape) taken = mt_edit_get_shape(edit, id, NULL);
        if (!taken)
            return id;
    }
}

static char *unused_name(const mt_edit *edit, mt_shape_kind kind)
{
    g_autoptr(GArray) ids = mt_edit_list_shapes(edit);
    guint64 highest = 0;
    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(mt_shape) shape = mt_edit_get_shape(edit, g_array_index(ids, int, i), NULL);
        const char *sign =
            shape && shape->kind == kind && shape->name ? strrchr(shape->name, '#') : NULL;
        if (sign)
            highest = MAX(highest, g_ascii_strtoull(sign + 1, NULL, 10));
    }
    return g_strdup_printf("%s #%" G_GUINT64_FORMAT, mt_shape_info(kind)->name, highest + 1);
}

static gboolean store_new(mt_edit *edit, mt_shape *shape, GError **error)
{
    g_free(shape->name);
    shape->id = unused_id(edit);
    shape->name = unused_name(edit, shape->kind);
    return mt_edit_set_shape(edit, shape, error);
}

static void append_member(mt_shape *group, int id, mt_member_state join)
{
    const int state = MT_MEMBER_USED | MT_MEMBER_SHOWN | (group->count ? (int)join : 0);
    group->members = g_renew(mt_member, group->members, group->count + 1);
    group->members[group->count++] = (mt_member){id, group->id, state, 1};
}

/* The group that `id` names, or else a new one, around whatever it names. */
static mt_shape *group_for(mt_edit *edit, int id, mt_shape_use use, GError **error)
{
    g_autoptr(mt_shape) found = mt_edit_get_shape(edit, id, NULL);
    if (found && found->kind == MT_SHAPE_GROUP)
        return g_steal_pointer(&found);
    g_autoptr(mt_shape) group = g_new(mt_shape, 1);
    *group = (mt_shape){.kind = MT_SHAPE_GROUP, .use = use == MT_USE_MASK ? use : MT_USE_CLONE};
    if (!store_new(edit, group, error))
        return NULL;
    if (found)
        append_member(group, id, MT_MEMBER_UNION);
    return g_steal_pointer(&group);
}

gboolean mask_share(mt_edit *edit, const char *address, int id, mt_member_state join,
                    GError **error)
{
    mt_blend_params blend;
    g_autoptr(mt_shape) shape = mt_edit_get_shape(edit, id, error);
    if (!shape || !mt_edit_get_blend(edit, address, &blend, error))
        return FALSE;
    g_autoptr(mt_shape) group = group_for(edit, blend.mask_id, shape->use, error);
    if (!group)
        return FALSE;
    append_member(group, id, join);
    blend.mask_id = group->id;
    if (shape->use == MT_USE_MASK)
        blend.mask_mode = (blend.mask_mode & MT_MASK_PARAMETRIC) | MT_MASK_UNIFORM | MT_MASK_DRAWN;
    return mt_edit_set_shape(edit, group, error) && mt_edit_set_blend(edit, address, &blend, error);
}

gboolean mask_add(mt_edit *edit, const char *address, mt_shape *shape, GError **error)
{
    return store_new(edit, shape, error) &&
           mask_share(edit, address, shape->id, MT_MEMBER_UNION, error);
}

void mask_put(mt_edit *edit, const mt_member *member)
{
    g_autoptr(mt_shape) group = mt_edit_get_shape(edit, member->parentid, NULL);
    group->members[index_of(group->members, group->count, member->formid)] = *member;
    mt_edit_set_shape(edit, group, NULL);
}

static gboolean is_in_a_group(const mt_edit *edit, int id)
{
    g_autoptr(GArray) ids = mt_edit_list_shapes(edit);
    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(mt_shape) shape = mt_edit_get_shape(edit, g_array_index(ids, int, i), NULL);
        if (shape && shape->kind == MT_SHAPE_GROUP &&
            index_of(shape->members, shape->count, id) >= 0)
            return TRUE;
    }
    return FALSE;
}

void mask_remove(mt_edit *edit, const char *address, const mt_member *member)
{
    g_autoptr(mt_shape) group = mt_edit_get_shape(edit, member->parentid, NULL);
    const int index = index_of(group->members, group->count--, member->formid);
    memmove(group->members + index, group->members + index + 1,
            (group->count - index) * sizeof(mt_member));
    if (index == 0 && group->count > 0) /* there is nothing left for it to join */
        group->members[0].state &= MT_MEMBER_UNION - 1;
    mt_edit_set_shape(edit, group, NULL);
    if (!is_in_a_group(edit, member->formid))
        mt_edit_remove_shape(edit, member->formid);

    mt_blend_params blend;
    if (group->count == 0 && mt_edit_get_blend(edit, address, &blend, NULL) &&
        blend.mask_id == group->id && !is_in_a_group(edit, group->id)) {
        mt_edit_remove_shape(edit, group->id);
        blend.mask_id = 0;
        mt_edit_set_blend(edit, address, &blend, NULL);
    }
}

void mask_delete_shape(mt_edit *edit, int id)
{
    g_autoptr(GPtrArray) instances = mt_edit_list_pastable(edit);
    for (guint i = 0; i < instances->len; i++) {
        const char *address = ((mt_instance *)instances->pdata[i])->address;
        g_autoptr(GArray) members = mask_members(edit, address);
        const mt_member *member = mask_find(members, id);
        if (member)
            mask_remove(edit, address, member);
    }
    mt_edit_remove_shape(edit, id);
}

static int clone_once(mt_edit *edit, int id, GHashTable *copies)
{
    void *known = g_hash_table_lookup(copies, GINT_TO_POINTER(id));
    g_autoptr(mt_shape) shape = known ? NULL : mt_edit_get_shape(edit, id, NULL);
    if (!shape || !store_new(edit, shape, NULL))
        return known ? GPOINTER_TO_INT(known) : id;
    g_hash_table_insert(copies, GINT_TO_POINTER(id), GINT_TO_POINTER(shape->id));
    for (int i = 0; shape->kind == MT_SHAPE_GROUP && i < shape->count; i++) {
        shape->members[i].formid = clone_once(edit, shape->members[i].formid, copies);
        shape->members[i].parentid = shape->id;
    }
    mt_edit_set_shape(edit, shape, NULL);
    return shape->id;
}

int mask_clone(mt_edit *edit, int id)
{
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    return clone_once(edit, id, copies);
}

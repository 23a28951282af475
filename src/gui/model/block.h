/* The parameters of one instance, or its blending, as controls read and change them. */
#pragma once

#include "model/editor.h"

typedef struct {
    Editor *editor;
    char *address;
    const char *label;          /* the module's, for the history */
    const mt_module_info *info; /* mt_blend_info() for blending */
    void *values, *defaults;
} Block;

/* NULL if Metol lacks the module. */
Block *block_new(Editor *editor, const char *address);
Block *block_new_blending(Editor *editor, const char *address);
void block_free(Block *block);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Block, block_free)

/* Reads the values from the edit again. */
void block_reload(Block *block);
/* Puts them into the edit and switches the module on. `key` is as for history_add(). */
void block_commit(Block *block, const char *key);

/* NULL if there is no such field, or no name. */
const mt_param *block_field(const Block *block, const char *name);

/* For the rest, the field must exist. */
double block_at(const Block *block, const char *field, int index);
void block_put_at(Block *block, const char *field, int index, double value);
#define block_get(block, field) block_at(block, field, 0)
#define block_put(block, field, value) block_put_at(block, field, 0, value)
/* An enum's or a switch's value, by its name. */
const char *block_choice_at(const Block *block, const char *field, int index);
void block_choose_at(Block *block, const char *field, int index, const char *choice);

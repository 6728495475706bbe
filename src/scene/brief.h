// Briefs: the objects of which a large level is made, kept in a tenth of the memory.
//
// An object of a screen that only names its types and overrides plain values becomes a list of
// byte patches as soon as it is parsed, and its elements are dropped. Anything more, and anything
// wrong, is left to declarations.c. Whatever later needs a brief's details parses its text again.
#pragma once

#include "scene/model.h"

// What briefs with the same `extends` share.
typedef struct tn_ancestry {
    const char *extends;
    const tn_unit *screen; // The last on which one of them was read in full.
    const tn_decl *model;  // That one.
    tn_form *form;
} tn_ancestry;

#define TN_OBJECT_PATCH UINT16_MAX

// `size` bytes follow it, and then padding to a multiple of four.
typedef struct tn_patch {
    // The id of the class whose first unnamed component it is for, or TN_OBJECT_PATCH.
    uint16_t type;
    uint16_t size;
    uint32_t offset;
} tn_patch;

struct tn_brief {
    tn_head head;
    tn_brief *next; // In its file.
    tn_ancestry *ancestry;
    uint32_t offset, length; // Of its text.
    uint32_t patch_bytes;
    _Alignas(tn_patch) unsigned char patches[];
};

// The state of one file while it is parsed. Start it with `scene` and `source`.
typedef struct tn_briefer {
    tn_scene *scene;
    tn_source *source;
    tn_brief *last;
    const tn_xml_element *parent; // Of the last object.
    // What names were found to mean, by their addresses.
    struct tn_meaning {
        const char *name;
        const tn_type_info *owner;
        const void *meant;
        int axis;
    } members[64], classes[32];
} tn_briefer;

// A tn_xml_def's `take`, whose context is a tn_briefer.
bool tn_take_brief(void *context, const tn_xml_element *element, tn_xml_element *const *open,
                   int depth, uint32_t length);

// NULL if the head is a declaration's.
static inline const tn_brief *tn_brief_of(const tn_head *head)
{
    return head->is_brief ? (const tn_brief *)head : NULL;
}

// The patch after `patch`, or the first for NULL. NULL at the end.
static inline const tn_patch *tn_next_patch(const tn_brief *brief, const tn_patch *patch)
{
    const unsigned char *next =
        patch ? (const unsigned char *)(patch + 1) + ((patch->size + 3) & ~3) : brief->patches;
    return next < brief->patches + brief->patch_bytes ? (const void *)next : NULL;
}

// The place of the part that a patch is for, or -1.
int tn_patched_part(const tn_form *form, const tn_patch *patch);
// A head's declaration, which for a brief is read afresh. NULL when the scene has stopped.
const tn_decl *tn_read_in_full(tn_scene *scene, const tn_head *head);

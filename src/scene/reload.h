// Reloading: making a running game follow its changed files. It watches nothing, and reads from the
// disk only what it is told has changed there. Call it between ticks.
//
// An XML file's text is what the scene last accepted for it: UTF-8 with '\n' line ends, as
// tn_xml_source has it. Offsets here count the bytes of that text.
#pragma once

#include "scene/project.h"

#include <tenon/component.h>

typedef enum tn_change_kind {
    TN_CHANGED_ON_DISK, // Any kind of file.
    TN_CHANGED_BYTES,   // An XML file is now `bytes`, in any encoding.
    TN_CHANGED_SPAN, // `bytes` take the place of `length` bytes at `offset` of an XML file's text.
} tn_change_kind;

// Several changes to one file apply in turn.
typedef struct tn_file_change {
    tn_change_kind kind;
    const char *path; // From the game's folder, as tn_content_find gives it.
    const void *bytes;
    size_t size;
    size_t offset, length;
} tn_file_change;

typedef struct tn_reload_def {
    const tn_file_change *changes;
    int count;                   // With none, the scene is worked out afresh from the text it has.
    tn_diagnostics *diagnostics; // For the faults of the new files. NULL: the game's.
    // Optional. When the files are worked out afresh, `unbind` is called, then `bind` as on a load.
    void (*unbind)(void *context);
    tn_action_binder *bind;
    void *context;
} tn_reload_def;

typedef enum tn_reload_result {
    TN_RELOAD_REFUSED, // There was an error, and nothing has changed: not the text either.
    TN_RELOAD_NOTHING, // The files say what they said.
    TN_RELOAD_OBJECT,  // One object of a screen was read again, at a cost that ignores the rest.
    TN_RELOAD_TYPE,    // One type was read again, and all that may inherit from it merged again.
    TN_RELOAD_WHOLE,   // Everything was worked out afresh, scripts too.
} tn_reload_result;

// Whichever way it takes, the worlds come out the same. One thing differs: after a span in memory
// that adds or drops lines, messages count the lines as they were until the next whole reload.
// A whole reload outdates snapshots. It is refused while a screen loads in the background.
tn_reload_result tn_scene_reload(tn_scene *scene, const tn_reload_def *def);

// Appends an XML file's text. False if the scene has no such file.
bool tn_scene_text(const tn_scene *scene, const char *path, tn_text *text);

// A part of a file's text. `path` lasts as long as the registry, and is NULL for nowhere.
typedef struct tn_span {
    const char *path;
    size_t offset, length;
} tn_span;

// The element that last declares an object: its <object>, or for one that was spawned, its <type>.
// A child that a type brings and no instance mentions has its <object> in that type. Nowhere for an
// object that code made.
tn_span tn_scene_declaration(tn_scene *scene, const tn_world *world, tn_object object);

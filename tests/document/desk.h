// A game in a folder, running in edit mode, with a document that it follows.
#pragma once

#include "document/document.h"
#include "engine/engine.h"
#include "support/files.h"
#include "support/test.h"

typedef struct desk {
    const char *folder;
    tn_diagnostics *errors;
    tn_engine *engine;
    tn_document *document;
} desk;

desk desk_open_folder(const char *folder);
desk desk_open(const char *game_xml);
void desk_close(desk *d);

// A subject by a path such as "s/cart/wheel" or "crate", which must be there.
tn_subject *desk_subject(const desk *d, const char *path);
// The index of the first component of a class, or of "Class:name".
int desk_part(const desk *d, const char *path, const char *class_name);
// Writes a member of an object, or with a class, of a component.
void desk_set(const desk *d, const char *path, const char *class_name, const char *member,
              const char *value);
// What saving would write. The text lasts until the next call.
const char *desk_file(const desk *d, const char *path);
tn_world *desk_world(const desk *d);

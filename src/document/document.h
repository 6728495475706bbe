// A game's XML files as something to edit. An edit changes only the bytes that it must, and can be
// undone. The files in memory are the truth: a scene that is attached follows them, and while they
// have errors it stays as it last was and the errors are listed as problems.
//
// All belongs to one thread. An edit that cannot be made reports why, and changes nothing.
#pragma once

#include "base/text.h"
#include "scene/reload.h"

#include <tenon/content.h>

typedef struct tn_document tn_document;
// An element of a file. It lasts as long as the document, even once it is deleted.
typedef struct tn_element tn_element;

typedef struct tn_document_def {
    tn_content *content;
    tn_registry *registry;
    const char *file;            // The game's first. NULL: "game.xml".
    tn_diagnostics *diagnostics; // For refused edits, and files that cannot be read or written.
} tn_document_def;

// A file of broken XML opens too, but shows nothing and cannot be edited. NULL on failure.
tn_document *tn_document_open(const tn_document_def *def);
void tn_document_close(tn_document *document);

// Reading. Arrays and views belong to the document, and last until its next change.

// Grows with every change, undo and redo included.
uint64_t tn_document_version(const tn_document *document);
tn_element *tn_document_game(tn_document *document); // The first file's root, or NULL.
tn_element *const *tn_document_screens(tn_document *document, int *count);
tn_element *const *tn_document_types(tn_document *document, int *count);
// A screen's own <object> elements, with those that it includes.
tn_element *const *tn_document_objects(tn_document *document, const tn_element *screen, int *count);

// The value of an attribute, or NULL. For "name", the long form counts too.
const char *tn_element_value(const tn_element *element, const char *attribute);
// Steps through the child elements of that name, or of any for NULL. Start with a NULL `after`.
tn_element *tn_element_child(const tn_element *parent, const tn_element *after, const char *name);
const tn_xml_attribute *tn_element_attributes(const tn_element *element, int *count);
// The <type> or <screen> that it is or lies in, or NULL.
tn_element *tn_element_unit(const tn_element *element);
bool tn_element_is_type(const tn_element *element);
tn_location tn_element_at(const tn_element *element);
const char *tn_element_file(const tn_element *element); // Cheaper than its whole place.

// Names an object or a type across edits. `root` is an <object> of a screen, or a <type>, and
// `path` leads down from it, as in "wheel/hub". ":2" stands for a parent's third unnamed child.
typedef struct tn_subject {
    tn_element *root;
    char path[248];
} tn_subject;

bool tn_same_subject(const tn_subject *a, const tn_subject *b);

#define TN_OBJECT_ITSELF (-1) // In place of a component's index.

// A component after inheritance.
typedef struct tn_view_part {
    const tn_type_info *info;      // NULL if its class is unknown.
    const char *class_name, *name; // The name is NULL if it has none.
    int parent;                    // An index, or TN_OBJECT_ITSELF.
    tn_element *own;               // NULL if the object only inherits it.
    tn_element **layers;           // All that declare it, in the order in which they apply.
    int layer_count;
    int ordinal; // Among the unnamed ones of its class that the object inherits, or else -1.
} tn_view_part;

// An object after inheritance. Its <on> elements are children of its layers, and of its parts'.
typedef struct tn_resolved {
    tn_subject subject;
    const struct tn_resolved *parent;
    const char *name;    // NULL if it has none.
    tn_element *own;     // NULL for an inherited child that the root does not mention.
    tn_element **layers; // With its types.
    tn_view_part *parts; // Each comes before its child components.
    int layer_count, part_count, child_count;
    bool is_inherited; // A child that a type brings.
    struct tn_child *children;
} tn_resolved;

// NULL if it is not there, or no longer.
const tn_resolved *tn_document_view(tn_document *document, const tn_subject *subject);
const tn_resolved *tn_view_child(tn_document *document, const tn_resolved *parent, int index);
// Follows "cart/wheel" on a screen. With a NULL screen the path may start with a screen's name or a
// type's. Unnamed objects are written as in a subject.
bool tn_document_find(tn_document *document, const tn_element *screen, const char *path,
                      tn_subject *found);
// Appends the path that finds it with no screen given.
void tn_subject_path(tn_document *document, const tn_subject *subject, tn_text *path);

typedef struct tn_written {
    tn_element *by;   // The last element that writes any of it. NULL: it is the default.
    bool is_override; // That is the object's own.
} tn_written;

// Appends what the files make of a field, as they would spell it. `member` is a field, an axis such
// as "position.x", the name of a need, "enabled", or for the object "extends" and "tags".
tn_written tn_view_value(tn_document *document, const tn_resolved *view, int part,
                         const char *member, tn_text *value);

// Edits. Each is one step of the history, unless it lies between a begin and an end.

void tn_document_begin(tn_document *document, const char *label);
// If an edit was refused, it takes them all back and gives false. With `joins`, the edits become
// part of the step before, as the moves of one drag do.
bool tn_document_end(tn_document *document, bool joins);

// Writes an override, even of an equal value. The text is checked by its field's kind and range.
bool tn_document_set(tn_document *document, const tn_subject *subject, int part, const char *member,
                     const char *value);
bool tn_document_revert(tn_document *document, const tn_subject *subject, int part,
                        const char *member);
// The nearest type that has this object and component, to which tn_document_apply would write.
tn_element *tn_document_type_of(tn_document *document, const tn_subject *subject, int part);
// Moves an override into that type.
bool tn_document_apply(tn_document *document, const tn_subject *subject, int part,
                       const char *member);

// `parent` is a part or TN_OBJECT_ITSELF. A second one of a class gets a name. Gives its index, or
// -1 on failure.
int tn_document_add_component(tn_document *document, const tn_subject *subject, int parent,
                              const char *class_name);
bool tn_document_remove_component(tn_document *document, const tn_subject *subject, int part);

// Where an object goes: last in `parent`, or if that has no root, last on `screen`.
typedef struct tn_spot {
    tn_element *screen;
    tn_subject parent;
} tn_spot;

// A name that is taken gets a number. `name`, `type` and `made` may be NULL.
bool tn_document_add_object(tn_document *document, const tn_spot *spot, const char *name,
                            const char *type, tn_subject *made);
bool tn_document_delete(tn_document *document, const tn_subject *subject);
bool tn_document_duplicate(tn_document *document, const tn_subject *subject, tn_subject *made);
// Its position stays as written. These two bring `subject` up to date, and references follow.
bool tn_document_reparent(tn_document *document, tn_subject *subject, const tn_spot *spot);
bool tn_document_rename(tn_document *document, tn_subject *subject, const char *name);
// Moves all that an object says, but for its name, position and rotation, into a new type.
bool tn_document_make_type(tn_document *document, const tn_subject *subject, const char *name);

// These are for wires, screens and the game's own attributes. NULL on failure.

// The object's or the component's own element, which is written if it has none yet.
tn_element *tn_document_own_element(tn_document *document, const tn_subject *subject, int part);
// `attributes` are pairs of a name and a value, up to a NULL.
tn_element *tn_document_add_element(tn_document *document, tn_element *parent, const char *name,
                                    const char *const *attributes);
// A NULL value removes it. References follow a screen's name.
bool tn_document_set_attribute(tn_document *document, tn_element *element, const char *name,
                               const char *value);
bool tn_document_remove_element(tn_document *document, tn_element *element);

// The history. The labels are NULL when there is no such step.

const char *tn_document_undo_label(const tn_document *document);
const char *tn_document_redo_label(const tn_document *document);
int tn_document_steps(const tn_document *document); // That can be undone.
bool tn_document_undo(tn_document *document);
bool tn_document_redo(tn_document *document);

// The scene that follows.

// Does tn_scene_reload, and whatever else its owner must do around that.
typedef tn_reload_result tn_reloader(void *context, const tn_file_change *changes, int count,
                                     tn_diagnostics *report);
// The scene must have been loaded from the files as they are on disk. NULL detaches it, as while a
// game plays. Attaching one, or the same again, brings it up to date. `reload` may be NULL.
void tn_document_attach(tn_document *document, tn_scene *scene, tn_reloader *reload, void *context);
// Tells the scene that a script or an asset has changed on disk. With NULL it only checks all anew.
void tn_document_refresh(tn_document *document, const char *path);
// What the checker says of the files as they are now, while a scene is attached.
const tn_diagnostics *tn_document_problems(const tn_document *document);
bool tn_document_is_sound(const tn_document *document); // The scene shows the files as they are.
// The innermost object or type at a problem's place.
bool tn_document_subject_at(tn_document *document, tn_location at, tn_subject *found);
// Between a subject and its object in the world of its screen. For an object that no file names,
// the subject is the nearest one above that a file does.
tn_object tn_document_live(tn_document *document, const tn_world *world, const tn_subject *subject);
bool tn_document_subject_of(tn_document *document, const tn_world *world, tn_object object,
                            tn_subject *found);

// The disk.

bool tn_document_is_dirty(const tn_document *document);
// Writes every changed file or none. A file that was changed outside is an error until it is
// settled.
bool tn_document_save(tn_document *document);
// Appends the bytes that saving would write.
bool tn_document_bytes(const tn_document *document, const char *path, tn_text *bytes);

typedef enum tn_outside {
    TN_OUTSIDE_NOTHING,
    TN_OUTSIDE_TAKEN, // As a step that can be undone. The file's elements are new ones.
    TN_OUTSIDE_CLASH, // The file has unsaved edits, so it waits for tn_document_settle.
} tn_outside;

// Looks for XML files that were changed outside. `path` may be NULL, and receives one of them.
tn_outside tn_document_poll(tn_document *document, const char **path);
void tn_document_settle(tn_document *document, const char *path, bool keep_edits);

// The draft is a hidden file in the game's folder that holds unsaved edits against a crash.
// Keeping it when nothing is unsaved removes it, and so does saving.
bool tn_document_keep_draft(tn_document *document);
bool tn_document_has_draft(const tn_document *document);
// As a step that can be undone. A file that has changed on disk since then clashes. A draft that
// cannot be recovered is kept under another name.
bool tn_document_recover_draft(tn_document *document);
void tn_document_drop_draft(tn_document *document);

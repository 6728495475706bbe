// What a document holds. Each file is a tree whose nodes keep their text exactly, so writing the
// nodes in order gives the file back.
//
//   tree.c        reads and writes the nodes
//   history.c     the few changes that a tree allows, each of which can be taken back
//   markup.c      attributes and elements, written in the style of their surroundings
//   files.c       the files, and their screens and types
//   view.c        inheritance
//   spelling.c    where an element writes a field
//   values.c, parts.c, objects.c, elements.c    the edits
//   overrides.c, references.c                   what an edit has to write elsewhere
//   follow.c      the scene that follows
//   disk.c        saving, changes from outside, and the draft
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "document/document.h"
#include "scene/encoding.h"
#include "scene/model.h"

#include <sys/stat.h>

// An element's tags. For any other node, `open` is all of its text. Never changed, only replaced.
typedef struct tn_markup {
    const char *open, *close; // `close` is "" for an element that closes itself.
    const char *name;         // With no prefix. NULL for white space, text, a comment and so on.
    const char *text;         // What text or CDATA stands for.
    const tn_xml_attribute *attributes;
    int attribute_count;
} tn_markup;

struct tn_element {
    const tn_markup *markup;
    struct tn_file *file;
    tn_element *parent, *previous, *next, *first, *last;
    uint32_t line, column;
    uint32_t section; // Its place among its file's sections, plus one.
    uint32_t mark;
    tn_resolved *view; // For a root, while `view_version` is the document's.
    uint64_t view_version;
};

typedef tn_array(tn_element *) tn_elements;

// One reading of a file from the disk.
typedef struct tn_edition {
    tn_element top; // Holds the root, and what stands around it.
    tn_xml_encoding encoding;
    const char *line_end, *indent, *empty_end; // Such as "\r\n", a tab and " />".
    char quote;
    const char *broken; // The bytes of a file that is not XML, which has no nodes.
    size_t broken_size;
} tn_edition;

// A <type>, or an object of a screen, as the scene last accepted it: the unit of a quick reload.
typedef struct tn_file_section {
    tn_element *element;
    size_t offset, length; // The offset is still to be moved by the file's `shifts`.
} tn_file_section;

typedef struct tn_shift {
    uint32_t section;
    ptrdiff_t growth;
} tn_shift;

typedef struct tn_file {
    const char *path;
    tn_edition *edition;
    uint64_t revision, saved_revision, shown_revision; // In memory, on disk, and in the scene.
    bool is_included;                                  // By the game as it is now.
    bool lines_are_known;
    tn_array(tn_file_section) sections;
    tn_array(tn_shift) shifts;

    tn_text on_disk;
    struct stat status; // When `on_disk` was last compared with it.
    bool clashes;
} tn_file;

typedef enum tn_change { TN_RETAG, TN_LINK, TN_UNLINK, TN_REPLACE } tn_change;

// Holds what the change replaces, so doing it again takes it back.
typedef struct tn_operation {
    tn_change change;
    tn_file *file;
    uint64_t revision;
    tn_element *node, *parent, *previous;
    const tn_markup *markup;
    tn_edition *edition;
} tn_operation;

typedef struct tn_step_mark {
    const char *label;
    uint32_t end; // Of its operations.
} tn_step_mark;

struct tn_document {
    tn_document_def def;
    tn_arena arena; // For whatever the history may bring back.
    tn_arena views;
    tn_array(tn_file *) files;
    struct XML_ParserStruct *parser;
    uint64_t version, revisions;
    uint32_t mark;

    tn_elements screens, types;
    tn_array(tn_elements) objects; // For each screen.
    tn_index type_names;
    bool units_are_known;

    tn_array(tn_operation) operations, open_operations;
    tn_array(tn_step_mark) steps;
    uint32_t steps_done;
    int depth; // Of begins.
    const char *label;
    bool refused;

    tn_scene *scene;
    tn_reloader *reload;
    void *reload_context;
    tn_diagnostics *problems;
    tn_elements stale_sections;
    const tn_scene *last_scene;
    bool all_is_stale, is_sound, has_followed;
    bool owns_draft; // It is not an earlier run's, which only the user may drop.
};

// A child while its parent's layers merge.
typedef struct tn_child {
    const char *name;
    tn_element **declarations; // The first is its anchor: the others override that one.
    int declaration_count;
    tn_resolved *view;
} tn_child;

// tree.c

// Zeroed, and kept as long as the document. A failure refuses the edit.
void *tn_document_alloc(tn_document *document, size_t size);
const char *tn_document_keep(tn_document *document, const tn_text *text);
// Reports it, and makes the open step fail. Returns false.
bool tn_refuse_edit(tn_document *document, const tn_element *at, const char *format, ...)
    TN_PRINTF(3, 4);
#define tn_document_push(document, array, ...) \
    (tn_array_push(NULL, array, __VA_ARGS__) || tn_refuse_edit(document, NULL, "out of memory"))

tn_edition *tn_read_edition(tn_document *document, tn_file *file, const tn_text *bytes);
// One element, which belongs to `file` but has no parent yet.
tn_element *tn_read_element(tn_document *document, tn_file *file, const tn_text *text);
tn_element *tn_new_text(tn_document *document, tn_file *file, const char *raw, const char *meaning);
void tn_write_node(const tn_element *node, tn_text *text);
void tn_write_file_bytes(const tn_file *file, tn_text *bytes);
// After `previous`, or first for NULL.
void tn_link_node(tn_element *node, tn_element *parent, tn_element *previous);
void tn_unlink_node(tn_element *node);
bool tn_is_linked_in(const tn_element *node);
bool tn_is_named(const tn_element *node, const char *name);
bool tn_is_blank(const tn_element *node);
int tn_attribute_place(const tn_element *element, const char *name);
// The text directly inside an element, trimmed.
void tn_inner_text(const tn_element *element, tn_text *text);
void tn_count_lines(tn_file *file);

// history.c. These do nothing once the step is refused.

void tn_retag(tn_document *document, tn_element *node, const tn_markup *markup);
void tn_insert_node(tn_document *document, tn_element *node, tn_element *parent,
                    tn_element *previous);
void tn_remove_node(tn_document *document, tn_element *node);
void tn_replace_edition(tn_document *document, tn_file *file, tn_edition *edition);
// Frees the views, which nothing may hold. A long step would otherwise gather them.
void tn_forget_views(tn_document *document);

// markup.c

void tn_write_attribute_at(tn_document *document, tn_element *element, int place,
                           const char *value);
// Adds, changes or for NULL removes.
void tn_write_attribute(tn_document *document, tn_element *element, const char *name,
                        const char *value);
void tn_write_inner_text(tn_document *document, tn_element *element, const char *value);
void tn_rename_tag(tn_document *document, tn_element *element, const char *name);
// These put an element after the child element `after`, or first for NULL. NULL on failure.
tn_element *tn_insert_new(tn_document *document, tn_element *parent, tn_element *after,
                          const char *name, const char *const *attributes);
tn_element *tn_insert_copy(tn_document *document, tn_element *parent, tn_element *after,
                           const tn_element *original);
// With the white space that led to it.
void tn_remove_element(tn_document *document, tn_element *element);
// Makes an element that holds nothing close itself.
void tn_close_element(tn_document *document, tn_element *element);
tn_element *tn_last_element(const tn_element *parent);

// files.c

void tn_find_units(tn_document *document);
tn_element *tn_find_type(tn_document *document, const char *name, size_t length);
tn_element *tn_find_screen_element(tn_document *document, const char *name, size_t length);
bool tn_is_screen(const tn_element *element);
// A <type>, or an <object> that is not inside another or inside a type.
bool tn_is_root(const tn_element *element);
// The first screen that has that root, or NULL.
tn_element *tn_screen_holding(tn_document *document, const tn_element *root);
tn_file *tn_find_file(const tn_document *document, const char *path);
tn_file *tn_open_file(tn_document *document, const char *path);
bool tn_is_called(const tn_element *element, const char *name, size_t length);

// view.c

typedef enum tn_inner_kind {
    TN_INNER_OTHER,
    TN_INNER_FIELD,
    TN_INNER_PART,
    TN_INNER_OBJECT,
    TN_INNER_WIRE,
} tn_inner_kind;

typedef struct tn_inner {
    tn_inner_kind kind;
    const tn_type_info *info; // Of a part, if its class is known.
    const char *class_name;
    tn_named member; // Of a field.
} tn_inner;

// What a node inside an object, or inside a component of the class `owner`, is.
tn_inner tn_classify(const tn_document *document, const tn_type_info *owner,
                     const tn_element *node);
bool tn_holds_text(const tn_element *element);
const tn_resolved *tn_root_view(tn_document *document, tn_element *root);
// The view whose own element this is, or NULL.
const tn_resolved *tn_view_of(tn_document *document, tn_element *element);
// Whether a path starts with the sibling of that name. `*skip` counts down over unnamed ones.
bool tn_is_segment(const char *name, const char *path, long *skip);
// The child at the first segment of a path.
const tn_resolved *tn_view_step(tn_document *document, const tn_resolved *parent, const char *path);
const tn_resolved *tn_view_on_screen(tn_document *document, const tn_element *screen,
                                     const char *path);
// As tn_document_view, but an absent object or part refuses the edit.
const tn_resolved *tn_require_view(tn_document *document, const tn_subject *subject, int part);
tn_element *tn_anchor_of(const tn_resolved *view);

// values.c

// Makes the names of assets mean in `element` what they meant in the file `from`.
void tn_rebase_assets(tn_document *document, tn_element *element, const tn_type_info *info,
                      const tn_file *from);

// overrides.c. Those that give an element write it if it is not there, and give NULL on failure.

tn_element *tn_own_object(tn_document *document, const tn_resolved *view);
tn_element *tn_own_part(tn_document *document, const tn_resolved *view, int index);
tn_element *tn_insert_part(tn_document *document, tn_element *holder, const tn_type_info *owner,
                           const char *class_name, const char *name, const tn_element *model);
void tn_make_removal(tn_document *document, tn_element *element, const char *name);
// Removes an override's element that says nothing, and then those around it that do not.
void tn_prune(tn_document *document, const tn_subject *subject, int index);

// objects.c

enum { TN_LONGEST_NAME = 120, TN_NAME_ROOM = TN_LONGEST_NAME + 16 };

typedef bool tn_name_test(void *context, const char *name);

// "crate7" gives "crate8", or whichever number is the first that is free.
void tn_find_free_name(char name[static TN_NAME_ROOM], const char *wanted, tn_name_test *is_taken,
                       void *context);
// Appends a view's path from its screen or its type, and a '/'. False if one on the way has no
// name.
bool tn_add_path_from_top(const tn_resolved *view, tn_text *path);

// references.c

// Rewrites what refers to an object that is about to get another name, or that `moves` to
// another path from its screen or type. Either may be NULL. `overrides` receives its other
// declarations.
void tn_redirect_references(tn_document *document, const tn_resolved *view, const char *name,
                            const char *path, bool moves, tn_elements *overrides);
void tn_redirect_screen(tn_document *document, const char *from, const char *to);
void tn_redirect_type(tn_document *document, const char *from, const char *to);

// follow.c

// Before a node changes.
void tn_note_change(tn_document *document, const tn_operation *operation);
void tn_follow(tn_document *document);
// Takes the file as it is for what the scene has.
void tn_find_sections(tn_document *document, tn_file *file);

// disk.c

bool tn_read_from_disk(const tn_document *document, tn_file *file, tn_text *bytes);

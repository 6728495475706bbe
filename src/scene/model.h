// What a scene holds. Files become declarations, and declarations merge into forms:
//
//   files.c         finds the files, types and screens
//   declarations.c  reads each <object> and <type> once, with its values parsed (settings.c)
//   lineage.c       refuses cycles among types
//   resolve.c       merges each distinct list of declarations once, into a form
//   check.c         checks what depends on where an object stands
//   spawn.c         makes objects from forms
//
// Objects share forms, so a scene's size follows its files, not what they expand to.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/index.h"
#include "base/name.h"
#include "reflect/values.h"
#include "scene/census.h"
#include "scene/keys.h"
#include "scene/project.h"
#include "scene/scripting.h"
#include "scene/vocabulary.h"

#include <tenon/content.h>
#include <tenon/screen.h>
#include <tenon/template.h>

typedef struct tn_brief tn_brief;
typedef struct tn_decl tn_decl;
typedef struct tn_form tn_form;
typedef struct tn_unit tn_unit;
typedef struct tn_wire tn_wire;

// What a declaration and a brief (see brief.h) both start with.
typedef struct tn_head {
    const char *name; // NULL if it has none.
    const struct tn_source *source;
    uint32_t line, column;
    uint32_t hash; // Of the name.
    bool is_brief, in_type;
} tn_head;

// An object: a form, and what last declared it. Unless the form holds that, it lies over the form.
typedef struct tn_node {
    tn_form *form;
    const tn_head *head;
} tn_node;

typedef tn_array(tn_node) tn_nodes;

typedef struct tn_source {
    tn_xml *xml;                      // NULL if it could not be read.
    const char *path;                 // From the game's folder.
    const struct tn_source *includer; // While it is being read.
    uint32_t place;                   // Among the scene's sources.
    bool reading, read;
    tn_brief *briefs;                     // Those that no screen has claimed yet.
    tn_nodes objects;                     // Of an <objects> file, with those of its own includes.
    tn_array(struct tn_section) sections; // These two are in order. See sections.h.
    tn_array(struct tn_splice) splices;
} tn_source;

// Where a value was written. Its location is worked out only when something is reported.
typedef struct tn_origin {
    const tn_source *source;
    const tn_xml_element *element;     // NULL: not in a file, but at `at`.
    const tn_xml_attribute *attribute; // NULL: the element's text.
    const tn_location *at;
} tn_origin;

typedef enum tn_role {
    TN_ROLE_VALUE,
    TN_ROLE_LINK,    // Names objects, which differ for each instance.
    TN_ROLE_PICK,    // Names the component that meets a need.
    TN_ROLE_ENABLED, // Of a component.
} tn_role;

// One value as a file wrote it.
typedef struct tn_setting {
    union {
        const tn_field *field;
        const tn_need *need; // For a pick.
    };
    const tn_xml_element *element;
    int16_t attribute; // -1: the element's text.
    int8_t axis;
    uint8_t role;
    uint8_t start, size; // The part of `bytes` that was written.
    bool reported;
    _Alignas(4) unsigned char bytes[16];
} tn_setting;

typedef tn_array(tn_setting) tn_settings;

// A component as one element declares it.
typedef struct tn_part_decl {
    const tn_source *source;
    const tn_xml_element *element;
    const tn_type_info *info;
    const char *name; // NULL if it has none.
    struct tn_part_decl *first_child, *next;
    tn_wire *wires;
    uint64_t reported_needs;
    uint16_t ordinal; // Among its unnamed siblings of the same class.
    uint16_t setting_count;
    bool remove;
    bool faulty; // An error has been reported in it.
    tn_setting settings[];
} tn_part_decl;

// An <object> or a <type> as its element declares it.
struct tn_decl {
    tn_head head;
    const tn_xml_element *element;
    tn_unit *const *bases; // Up to a NULL.
    tn_part_decl *parts;
    tn_decl *first_child, *next;
    tn_wire *wires;
    uint16_t setting_count;
    bool remove;
    bool thin;             // It only sets values, so it may be laid over a shared form's bytes.
    bool incomplete;       // One of its bases or classes is unknown.
    tn_setting settings[]; // Of tn_object_values.
};

// What an object has apart from its components.
typedef struct tn_object_values {
    tn_vec3 position;
    tn_euler rotation;
    tn_vec3 scale;
    tn_string tags;
    bool enabled;
} tn_object_values;

// tn_vocabulary's attributes of <object>, in order. <type> has all but the last.
enum {
    TN_OBJECT_NAME,
    TN_OBJECT_EXTENDS,
    TN_OBJECT_POSITION,
    TN_OBJECT_ROTATION,
    TN_OBJECT_SCALE,
    TN_OBJECT_TAGS,
    TN_OBJECT_ENABLED,
    TN_OBJECT_REMOVE
};
// And those of <component>.
enum { TN_PART_CLASS, TN_PART_NAME, TN_PART_ENABLED, TN_PART_REMOVE };

#define TN_OBJECT_ATTRIBUTE(index) (&tn_vocabulary[TN_TAG_OBJECT].attributes[index])
#define TN_PART_ATTRIBUTE(index) (&tn_vocabulary[TN_TAG_COMPONENT].attributes[index])

// The offsets of a field that was not written, and of the one that it starts as.
typedef struct tn_follower {
    uint32_t to, from;
} tn_follower;

typedef struct tn_applied {
    tn_part_decl *decl;
    struct tn_applied *next;
} tn_applied;

// A component after inheritance.
typedef struct tn_form_part {
    const tn_type_info *info;
    const char *name, *picks;
    tn_applied *first, *last; // Its declarations, in the order in which they apply.
    int parent;               // A place among the form's parts, or -1.
    const tn_follower *followers;
    uint32_t follower_count;
    uint32_t added_by, removed_by; // While merging: the layer's number, from 1.
} tn_form_part;

// An <on> of a form.
typedef struct tn_form_wire {
    tn_wire *wire;
    const tn_form *form;
    int part;      // Whose events it hears, or -1 for those of the whole object.
    tn_list texts; // In a form's first wire, once tn_wire_texts has made it.
} tn_form_wire;

// How a form compares with an earlier version. See plan.c.
typedef struct tn_likeness {
    const tn_form *before;
    uint64_t changed_parts; // A bit for each place whose bytes differ.
    uint32_t mark;          // Of the plan that found this.
    bool differs_in_values; // At most: in `changed_parts`, and in its children.
    bool is_same;
} tn_likeness;

// What a list of declarations, its layers, comes to. A screen is a form with no layers.
struct tn_form {
    const tn_decl **layers;
    tn_form_part *parts; // Each comes before its child components.
    tn_node *children;
    tn_form_wire *wires;
    uint32_t layer_count, part_count, child_count, wire_count;
    tn_index names;                // Of the children, if there are many.
    uint32_t object_count, height; // With its descendants.
    tn_object_values placement;
    tn_quat rotation;
    tn_template *template; // Made at the first spawn. It has no children.
    bool has_links, has_rules;
    bool contextual; // It or a descendant must be checked wherever it stands.
    bool checked;
    bool incomplete; // Something that it inherits could not be read, so its gaps are no errors.
    bool failed;     // Merging it or a descendant was an error.
    tn_likeness likeness;
};

typedef enum tn_use_kind { TN_USE_BASE, TN_USE_PART, TN_USE_SPAWN } tn_use_kind;

// One unit's mention of a type: as its own base, as that of an object inside it, or to spawn.
typedef struct tn_type_use {
    tn_unit *type;
    tn_use_kind kind;
    const tn_source *source;
    const tn_xml_element *by; // The <object> or <type>, or for a spawn, any element.
} tn_type_use;

typedef struct tn_asset_use {
    const char *kind, *name;
    const tn_source *source;
    tn_asset asset;
    tn_loaded loaded;
    tn_diagnostic failure; // Its message is NULL if it loaded.
    const tn_unit *last_user;
} tn_asset_use;

typedef struct tn_system_use {
    const tn_system_type *type;
    bool enabled, visible;
    int32_t update_order, draw_order;
} tn_system_use;

// A <type> or a <screen>.
struct tn_unit {
    tn_scene *scene;
    const char *name;
    tn_source *source;
    const tn_xml_element *element;
    bool is_screen;
    tn_form *form;
    tn_array(tn_type_use) uses;
    tn_array(tn_asset_use *) assets;

    tn_decl *decl;
    tn_unit *as_bases[2]; // The `bases` of whatever extends only this type.
    uint32_t depth;       // Of inheritance.
    uint32_t mark;        // For walks: equal to the scene's `mark` once seen.
    const tn_unit *last_screen, *spawned_on;
    const tn_type_use *user; // Leads to an object of a screen that needs this type.
    bool extended, measured, broken;

    tn_screen_flags flags;
    tn_nodes objects; // The children of its form.
    tn_wire *wires;
    tn_array(tn_system_use) systems;
    tn_array(const tn_asset_use *) all_assets; // With those of the types that it reaches.

    // Made when first needed, to go between an object of the screen and its node in one step.
    tn_array(uint64_t) keys;
    tn_index key_places;
    tn_census census; // It may be out of date.
};

typedef tn_array(tn_unit *) tn_unit_list;

typedef struct tn_units {
    tn_unit_list list;
    tn_index names;
} tn_units;

struct tn_scene {
    tn_game *game;
    tn_registry *registry;
    tn_content *content;
    const tn_allocator *allocator;
    tn_diagnostics *diagnostics; // A list of its own while it loads, and then the game's.
    tn_arena arena, scratch;
    tn_game_settings settings, unwritten;
    uint32_t foreign_paths; // The search paths that the content had before.
    tn_array(const char *) init;

    tn_array(tn_source *) sources;
    tn_index source_paths;
    tn_units types, screens;
    tn_array(tn_asset_use *) assets;
    tn_index asset_names;
    tn_array(struct tn_ancestry *) ancestries;
    tn_index ancestry_texts;
    tn_array(tn_form *) forms;
    tn_index form_layers;
    tn_array(struct tn_override *) overrides;
    tn_array(struct tn_known_wire) wires;
    tn_index wire_texts;
    tn_array(tn_origin) scripts;
    tn_scripting scripting;
    tn_program *program; // NULL if there is no script.

    const struct tn_reading *reading; // While it loads.
    tn_unit *unit;                    // The one being read.
    tn_settings pending;              // Stacks: the settings of the components being read,
    tn_settings placing;              // and those of the objects.
    tn_array(const tn_decl *) layers; // A stack, for the forms being merged.
    tn_array(tn_form_part) parts;     // Of the form being merged.
    uint32_t mark;
    uint64_t object_count;
    uint64_t budget, spent; // See tn_scene_spend.
    uint64_t suggestions;   // Names compared so far.
    bool lost_file;         // It may have declared any name, so unknown ones are no further error.
    bool lost_class;        // The same for a script, and classes.
    bool stopped;           // Out of memory, or past a limit.

    // See reload_part.c.
    uint64_t text_size, waste;
    tn_diagnostics *trial;
    bool has_type_sections, has_object_sections, is_tainted;
};

// Where a scene's files come from, and who hears of its actions.
typedef struct tn_reading {
    tn_scene_def def;
    tn_action_binder *bind;
    void *bind_context;
    // Optional. Appends a file's bytes, or gives false if it is to be read from the disk.
    bool (*supply)(void *context, const char *path, tn_text *bytes);
    void *supply_context;
} tn_reading;

// tn_name_equal, without a call for the many names whose first letters differ.
static inline bool tn_same_name(const char *written, const char *known)
{
    bool differ = (*written ^ *known) & 0x1f && *written >= 'A' && *written != '_' && *known != '_';
    return !differ && tn_name_equal(written, known);
}

// scene.c

void tn_scene_start(tn_scene *scene, tn_game *game, tn_content *content);
// Reads and checks everything, and leaves the game as it is but for classes, actions and content.
bool tn_scene_read(tn_scene *scene, const tn_reading *reading, tn_diagnostics *diagnostics);
void tn_merge_and_check(tn_scene *scene);
// Passes on to the game the settings that differ from `before`.
void tn_apply_game_settings(tn_scene *scene, const tn_game_settings *before);
// All but the struct itself.
void tn_scene_free(tn_scene *scene);

// address.c

// Takes over what tn_address_override was given, where it still applies.
bool tn_inherit_overrides(tn_scene *scene, const tn_scene *before);

// provenance.c

// Fills in a screen's `keys` and `key_places`. False when out of memory.
bool tn_key_objects(tn_scene *scene, tn_unit *screen);

// limits.c. These stop the scene, with an error, when they fail.

void *tn_scene_alloc(tn_scene *scene, size_t size);
bool tn_scene_out_of_memory(tn_scene *scene);
#define tn_scene_push(scene, array, ...) \
    (tn_array_push((scene)->allocator, array, __VA_ARGS__) || tn_scene_out_of_memory(scene))
// Counts work that can grow faster than the files do, in bytes of memory or their worth in time.
bool tn_scene_spend(tn_scene *scene, uint64_t cost, const tn_source *source,
                    const tn_xml_element *element);
bool tn_check_depth(tn_scene *scene, int depth, const tn_source *source,
                    const tn_xml_element *element);
bool tn_check_part_count(tn_scene *scene, uint32_t count, const tn_source *source,
                         const tn_xml_element *element);
bool tn_check_object_count(tn_scene *scene, uint64_t count, const tn_source *source,
                           const tn_xml_element *element);

// Counts the objects of the files that screens include, before any of those files is parsed.
bool tn_check_included_objects(tn_scene *scene);

// Fails once there are more errors than anyone would read.
bool tn_scene_weigh_errors(tn_scene *scene);

// tn_suggest for the game's own names, of which there can be millions. False once so many have
// been compared that suggestions must stop.
bool tn_scene_suggest(tn_scene *scene, tn_suggestion *suggestion, const char *name);

// files.c

void tn_read_files(tn_scene *scene);
// The place of a file among the sources, or their count.
uint32_t tn_source_place(const tn_scene *scene, const char *path);
// Follows an <include> of `from`, which is being read. NULL after an error.
tn_source *tn_include(tn_scene *scene, tn_source *from, const tn_xml_element *element);
tn_unit *tn_find_unit(const tn_units *units, const char *name, size_t length);
tn_unit *tn_unit_named(const tn_units *units, const char *name);
// As tn_find_unit, but none is an error.
tn_unit *tn_require_unit(tn_scene *scene, const tn_units *units, const char *name, size_t length,
                         tn_origin origin);
// Notes that the unit being read mentions a type.
void tn_use_type(tn_scene *scene, tn_type_use use);

// scripts.c

void tn_collect_script(tn_scene *scene, const tn_source *source, const tn_xml_element *element);
// Registers the classes of all that were collected.
void tn_compile_scripts(tn_scene *scene);
// Once types, screens and actions are known: reports those that a script names in vain.
void tn_check_script_mentions(tn_scene *scene);
void tn_free_scripts(tn_scene *scene);

// screens.c

void tn_read_screen(tn_scene *scene, tn_unit *screen);
// True for a screen that C code has declared.
bool tn_is_code_screen(const tn_scene *scene, const char *name);
// Does what can fail, before any screen is declared.
bool tn_prepare_screens(tn_scene *scene);
bool tn_add_scene_system(tn_screen *screen, const tn_system_use *use);
// It replaces an earlier version's declaration.
bool tn_declare_scene_screen(tn_scene *scene, tn_unit *screen);

// elements.c

tn_location tn_origin_at(tn_origin origin);
const char *tn_origin_text(tn_origin origin);
const tn_field *tn_find_attribute(tn_tag tag, const char *name);
// Checks an element's attributes against the vocabulary, and unless `values` is NULL, parses them
// into it. False if there was an error.
bool tn_read_attributes(tn_scene *scene, const tn_source *source, const tn_xml_element *element,
                        tn_tag tag, void *values);
// The same for an element that holds nothing.
bool tn_read_leaf(tn_scene *scene, const tn_source *source, const tn_xml_element *element,
                  tn_tag tag, void *values);
void tn_refuse_attribute(tn_scene *scene, tn_origin origin, tn_tag tag);
void tn_refuse_element(tn_scene *scene, const tn_source *source, const tn_xml_element *element,
                       tn_tag parent);
void tn_refuse_text(tn_scene *scene, const tn_source *source, const tn_xml_element *element);
// By its last dotted part, with or without a trailing "Component". NULL when there is none.
const tn_type_info *tn_find_class(const tn_registry *registry, const char *name);
// Offers every class. Returns the one that the suggestion now names, if any.
const tn_type_info *tn_suggest_class(const tn_registry *registry, tn_suggestion *suggestion);
// If the name is that of a type, says how to use one.
void tn_suggest_extending(const tn_scene *scene, tn_suggestion *suggestion);
void tn_suggest_field(const tn_type_info *info, tn_suggestion *suggestion);

// declarations.c

// What a name on an object or a component stands for.
typedef struct tn_named {
    const tn_field *field;
    const tn_need *need;
    int axis;
} tn_named;

// `info` is NULL for an object.
tn_named tn_find_member(tn_tag tag, const tn_type_info *info, const char *name);
// NULL when the scene has stopped.
tn_decl *tn_read_decl(tn_scene *scene, const tn_source *source, const tn_xml_element *element,
                      tn_tag tag, int depth);

// settings.c

// Parses and checks a value, and finds the assets and types that it names. `owner` is for messages.
bool tn_read_setting(tn_scene *scene, tn_origin origin, const char *owner, const tn_field *field,
                     int axis, tn_setting *setting);
// The same for other text than the origin's.
bool tn_read_setting_text(tn_scene *scene, tn_origin origin, const char *text, const char *owner,
                          const tn_field *field, int axis, tn_setting *setting);
tn_origin tn_setting_origin(const tn_source *source, const tn_setting *setting);
bool tn_is_link(const tn_field *field);
void tn_apply_setting(const tn_setting *setting, void *data);
// The last setting of a part that wrote that field or need, or NULL. `axis` may be TN_WHOLE for
// any. `overlay` may be NULL, and so may `source`, which receives the setting's file.
tn_setting *tn_last_setting(const tn_form_part *part, tn_part_decl *overlay, const void *member,
                            int axis, const tn_source **source);
// The same for a part of an object, with its overlay. A brief's patches are not seen.
const tn_setting *tn_node_setting(tn_node node, int place, const tn_field *field);
// The text of the last setting of a field or a need, or "".
const char *tn_written_text(const tn_form_part *part, const void *member);
// What the files loaded from the asset's path, if it is of that kind. Otherwise NULL.
const void *tn_scene_asset(const tn_scene *scene, tn_asset asset, const char *kind);
// Writes a part's bytes: its defaults, then its settings.
void tn_bake_part(const tn_form_part *part, void *data);
// Updates the fields that start as another and that no layer wrote.
void tn_bake_followers(const tn_form_part *part, void *data);
// Writes the settings of a thin declaration into bytes that were baked without them.
void tn_bake_overlay(const tn_form_part *part, const tn_part_decl *overlay, void *data);

// lineage.c

void tn_check_lineage(tn_scene *scene);
// Lists `from` and every type that it reaches, nearest first.
bool tn_list_reached(tn_scene *scene, tn_unit *from, tn_unit_list *reached);

// resolve.c. These give NULL when the scene has stopped.

tn_form *tn_resolve_type(tn_scene *scene, tn_unit *type);
tn_form *tn_resolve_screen(tn_scene *scene, tn_unit *screen);
// For an object of the screen with that form. The result's form is NULL after an error.
tn_node tn_resolve_object(tn_scene *scene, tn_form *screen, const tn_head *head);
// NULL when the form has no child of that name.
const tn_node *tn_form_child(const tn_form *form, const char *name, size_t length);
// The declaration to lay over the node's form. NULL if there is none, and for a brief.
const tn_decl *tn_node_overlay(tn_node node);

// merge.c

// These merge what the form's layers hold, and give false when the scene has stopped.
bool tn_merge_parts(tn_scene *scene, tn_form *form);
bool tn_merge_wires(tn_scene *scene, tn_form *form, tn_wire *own);
// The place of the part that a thin declaration's component lies over, or -1.
int tn_overlaid_part(const tn_form *form, const tn_part_decl *decl);
// The other way round. NULL if the node has none for that part.
tn_part_decl *tn_part_overlay(tn_node node, int part);

// check.c

// An object among those around it. The outermost scope is a screen, whose node has no `head`.
typedef struct tn_scope {
    const struct tn_scope *outer;
    tn_node node;
} tn_scope;

void tn_check_screen(tn_scene *scene, tn_unit *screen);
void tn_check_object(tn_scene *scene, const tn_unit *screen, tn_node object);
// Follows "cart/wheel" down from a form, or looks for it as tn_find does. NULL when there is none.
const tn_node *tn_descend(const tn_form *form, const char *path);
const tn_node *tn_look_up(const tn_scope *scope, const char *path);
// The object on that screen, whose name `*path` may start with, and then no longer does.
const tn_node *tn_node_on_screen(const tn_unit *screen, const char **path);
void tn_suggest_object(tn_scene *scene, const tn_scope *scope, tn_suggestion *suggestion);
// True if something around it could not be read, and might have held what is missed.
bool tn_scope_is_incomplete(const tn_scope *scope);
// Adds the note that leads from an error in a type to the object that met it.
void tn_note_user(tn_scene *scene, const tn_scope *scope, const tn_source *source,
                  const tn_xml_element *faulty);
tn_location tn_head_at(const tn_head *head);
void tn_note_use(tn_diagnostics *diagnostics, const tn_source *source, const tn_xml_element *user);
// Checks the objects that `names` lists for a field.
bool tn_check_references(tn_scene *scene, const tn_scope *scope, const char *owner,
                         const tn_field *field, const char *names, tn_origin origin);
// The node whose part meets a need for a component, and that part's place, or TN_UNMET or
// TN_AMBIGUOUS.
int tn_bind_need(const tn_scene *scene, const tn_scope *scope, int part, const tn_need *need,
                 const tn_scope **owner);

// spawn.c

bool tn_part_enabled(const tn_form_part *part);
tn_location tn_part_at(const tn_form_part *part);
// Writes the bytes that the part at `place` starts with on that object.
void tn_bake_node_part(tn_node node, int place, void *data);
tn_object_def tn_node_object(const tn_scene *scene, tn_node node);
tn_object tn_spawn_node(tn_scene *scene, tn_world *world, tn_node node, const tn_object_def *def);

// report.c

// Passes the scene's own list on to another, in the order of the files, with a note of who uses
// each faulty type.
void tn_pass_on_diagnostics(tn_scene *scene, tn_diagnostics *to);

// The first pass: follows includes, and collects the names that the second pass may then use in
// any order.
#include "scene/model.h"

#include "base/number.h"
#include "base/path.h"
#include "scene/brief.h"

#include <string.h>

enum { FORMAT = 1, BUDGET_PER_BYTE = 64 };

uint32_t tn_source_place(const tn_scene *scene, const char *path)
{
    tn_each_candidate (i, &scene->source_paths, tn_hash_text(path))
        if (strcmp(scene->sources.items[i]->path, path) == 0)
            return i;
    return scene->sources.count;
}

static tn_source *open_source(tn_scene *scene, const char *path, const void *bytes, size_t size,
                              tn_location at)
{
    tn_source *source = tn_scene_alloc(scene, sizeof *source);
    if (!source || !tn_scene_push(scene, &scene->sources, source))
        return NULL;
    source->place = scene->sources.count - 1;
    tn_briefer briefer = {.scene = scene, .source = source};
    char full[PATH_MAX];
    if (!tn_join_path(full, tn_content_folder(scene->content), path))
        *full = '\0';
    tn_text supplied = {.allocator = scene->allocator};
    const tn_reading *reading = scene->reading;
    if (reading->supply && reading->supply(reading->supply_context, path, &supplied)) {
        bytes = tn_text_get(&supplied);
        size = supplied.length;
    }
    // Objects hold it in their locations, and may outlive this version of the scene.
    source->path = tn_constant_text(scene->registry, tn_constant_string(scene->registry, path));
    if (supplied.failed || !*source->path ||
        !tn_index_add(scene->allocator, &scene->source_paths, tn_hash_text(path),
                      scene->sources.count - 1))
        tn_scene_out_of_memory(scene);
    else
        source->xml =
            tn_xml_read(&(tn_xml_def){source->path, full, bytes, size, at, scene->diagnostics,
                                      scene->allocator, tn_take_brief, &briefer, true});
    tn_text_free(&supplied);
    if (!source->xml) {
        scene->lost_file = true;
        return NULL;
    }
    tn_xml_source(source->xml, &size);
    scene->text_size += size;
    scene->budget += (uint64_t)size * BUDGET_PER_BYTE;
    return source;
}

static void add_chain(tn_text *chain, const tn_source *from, const tn_source *to)
{
    if (to != from)
        add_chain(chain, from, to->includer);
    tn_text_printf(chain, "%s -> ", to->path);
}

tn_source *tn_include(tn_scene *scene, tn_source *from, const tn_xml_element *element)
{
    tn_read_leaf(scene, from, element, TN_TAG_INCLUDE, NULL);
    const tn_xml_attribute *file = tn_xml_find(element, "file");
    if (!file)
        return NULL;
    tn_location at = tn_xml_value_at(from->xml, element, file);
    int depth = 0;
    for (const tn_source *outer = from; outer; outer = outer->includer)
        depth++;
    if (depth > TN_MAX_DEPTH) {
        scene->lost_file = true;
        tn_error(scene->diagnostics, at, "limit", "includes are nested past the limit of %d deep",
                 TN_MAX_DEPTH);
        return NULL;
    }
    const char *path = tn_content_find(
        scene->content, &(tn_request){NULL, file->value, from->path, at, scene->diagnostics});
    if (!path)
        return NULL;
    uint32_t place = tn_source_place(scene, path);
    if (place == scene->sources.count)
        return open_source(scene, path, NULL, 0, at);
    tn_source *source = scene->sources.items[place];
    if (!source->reading)
        return source->xml ? source : NULL;
    tn_text chain = {.allocator = scene->allocator};
    add_chain(&chain, source, from);
    tn_error(scene->diagnostics, at, "cycle", "files include one another in a cycle: %s%s",
             tn_text_get(&chain), path);
    tn_text_free(&chain);
    return NULL;
}

tn_unit *tn_find_unit(const tn_units *units, const char *name, size_t length)
{
    tn_each_candidate (i, &units->names, tn_hash_bytes(name, length)) {
        tn_unit *unit = units->list.items[i];
        if (tn_is_span(unit->name, name, length))
            return unit;
    }
    return NULL;
}

tn_unit *tn_unit_named(const tn_units *units, const char *name)
{
    return tn_find_unit(units, name, strlen(name));
}

tn_unit *tn_require_unit(tn_scene *scene, const tn_units *units, const char *name, size_t length,
                         tn_origin origin)
{
    tn_unit *unit = tn_find_unit(units, name, length);
    if (unit || scene->lost_file)
        return unit;
    char wrong[128];
    snprintf(wrong, sizeof wrong, "%.*s", (int)TN_MIN(length, sizeof wrong), name);
    tn_suggestion suggestion = {.wrong = wrong};
    tn_each (candidate, &units->list)
        if (!tn_scene_suggest(scene, &suggestion, (*candidate)->name))
            break;
    bool screen = units == &scene->screens;
    tn_error(scene->diagnostics, tn_origin_at(origin), screen ? "unknown-screen" : "unknown-type",
             "unknown %s '%s'%s", screen ? "screen" : "type", wrong, suggestion.text);
    return NULL;
}

void tn_use_type(tn_scene *scene, tn_type_use use)
{
    tn_unit *user = scene->unit;
    if (!user)
        return;
    if (use.kind != TN_USE_SPAWN) {
        use.type->extended |= use.kind == TN_USE_BASE;
        // A screen's first mention stands for all of them.
        if (user->is_screen && use.type->last_screen == user)
            return;
        use.type->last_screen = user;
    }
    (void)tn_scene_push(scene, &user->uses, use);
}

// One with a faulty name is still read, for its other errors, but cannot be found.
static void collect_unit(tn_scene *scene, tn_source *source, const tn_xml_element *element,
                         tn_tag tag)
{
    tn_units *units = tag == TN_TAG_TYPE ? &scene->types : &scene->screens;
    const char *what = tag == TN_TAG_TYPE ? "type" : "screen";
    const tn_xml_attribute *attribute = tn_xml_find(element, "name");
    const char *name = attribute ? attribute->value : "";
    tn_unit *unit = tn_scene_alloc(scene, sizeof *unit);
    if (!unit || !tn_scene_push(scene, &units->list, unit))
        return;
    *unit = (tn_unit){
        scene, name, source, element, .is_screen = tag != TN_TAG_TYPE, .as_bases = {unit}};
    if (!attribute && unit->is_screen)
        return;
    tn_location at = tn_xml_value_at(source->xml, element, attribute);
    const tn_unit *earlier = tn_unit_named(units, name);
    if (!*name) {
        tn_error(scene->diagnostics, at, "bad-name", "a %s needs a name", what);
    } else if (strpbrk(name, unit->is_screen ? " \t\n/" : " \t\n,")) {
        tn_error(scene->diagnostics, at, "bad-name",
                 "the %s name '%s' must have no spaces and no '%c'", what, name,
                 unit->is_screen ? '/' : ',');
    } else if (earlier) {
        tn_error(scene->diagnostics, at, "duplicate-name", "there is already a %s named '%s'", what,
                 name);
        tn_note(scene->diagnostics, tn_xml_at(earlier->source->xml, earlier->element),
                "'%s' was first declared here", name);
    } else if (!tn_index_add(scene->allocator, &units->names, tn_hash_bytes(name, strlen(name)),
                             units->list.count - 1)) {
        tn_scene_out_of_memory(scene);
    }
}

// The kind as loaders and fields spell it. NULL after an error.
static const char *asset_kind(tn_scene *scene, tn_origin origin)
{
    static const char *const usual[] = {"model", "texture", "audio", "font", "script", "data"};
    tn_suggestion suggestion = {.wrong = origin.attribute->value};
    for (size_t i = 0; i < TN_COUNT_OF(usual); i++) {
        if (tn_name_equal(usual[i], suggestion.wrong))
            return usual[i];
        tn_suggest(&suggestion, usual[i]);
    }
    for (int id = 0; id < tn_registry_count(scene->registry); id++) {
        const tn_type_info *info = tn_registry_at(scene->registry, id);
        for (int i = 0; i < info->field_count; i++)
            if (info->fields[i].asset && tn_name_equal(info->fields[i].asset, suggestion.wrong))
                return info->fields[i].asset;
    }
    if (tn_content_has_loader(scene->content, suggestion.wrong))
        return suggestion.wrong;
    tn_error(scene->diagnostics, tn_origin_at(origin), "bad-value", "unknown kind of asset '%s'%s",
             suggestion.wrong, suggestion.text);
    return NULL;
}

static void collect_path(tn_scene *scene, const tn_source *source, const tn_xml_element *element)
{
    tn_read_leaf(scene, source, element, TN_TAG_PATH, NULL);
    const tn_xml_attribute *dir = tn_xml_find(element, "dir"), *type = tn_xml_find(element, "type");
    const char *kind = type ? asset_kind(scene, (tn_origin){source, element, type, NULL}) : NULL;
    if (dir)
        tn_content_add_path(scene->content,
                            &(tn_request){kind, dir->value, source->path,
                                          tn_xml_value_at(source->xml, element, dir),
                                          scene->diagnostics});
}

static void collect_action(tn_scene *scene, const tn_source *source, const tn_xml_element *element)
{
    bool valid = tn_read_leaf(scene, source, element, TN_TAG_ACTION, NULL);
    const tn_xml_attribute *name = tn_xml_find(element, "name");
    if (name &&
        tn_actions_declare(tn_game_actions(scene->game), name->value,
                           tn_xml_value_at(source->xml, element, name)) >= 0 &&
        valid && scene->reading->bind)
        scene->reading->bind(scene->reading->bind_context,
                             &(tn_scene_action){name->value, source->xml, element},
                             scene->diagnostics);
}

// A newer format may mean anything by the rest, so nothing else is reported about it.
static bool check_format(tn_scene *scene, const tn_source *source, const tn_xml_element *root)
{
    const tn_xml_attribute *format = tn_xml_find(root, "format");
    const char *at = format ? format->value + strspn(format->value, " ") : "";
    double version;
    if (!format || !tn_read_number(&at, &version) || version <= FORMAT)
        return true;
    scene->stopped = true;
    return tn_error(
        scene->diagnostics, tn_xml_value_at(source->xml, root, format), "newer-format",
        "this file is in format %s, and this version of Tenon reads format %d; a newer Tenon is needed",
        format->value, FORMAT);
}

static void collect_file(tn_scene *scene, tn_source *source);

static void collect_include(tn_scene *scene, tn_source *from, const tn_xml_element *element)
{
    tn_source *source = tn_include(scene, from, element);
    if (!source)
        return;
    const tn_xml_element *root = tn_xml_root(source->xml);
    tn_tag tag = tn_tag_of(root->name);
    if (tag != TN_TAG_GAME && tag != TN_TAG_TYPES && tag != TN_TAG_TYPE && tag != TN_TAG_SCREEN &&
        tag != TN_TAG_GAMESTATE) {
        tn_error(scene->diagnostics, tn_xml_at(from->xml, element), "bad-include",
                 "the root of '%s' is <%s>; here it must be <types>, <type>, <screen> or <game>%s",
                 source->path, root->name,
                 tag == TN_TAG_OBJECTS ? ", as <objects> are included inside a screen" : "");
    } else if (!source->read) {
        source->includer = from;
        collect_file(scene, source);
        source->includer = NULL;
    }
}

static void collect_file(tn_scene *scene, tn_source *source)
{
    const tn_xml_element *root = tn_xml_root(source->xml);
    tn_tag root_tag = tn_tag_of(root->name);
    source->read = true;
    if (root_tag != TN_TAG_GAME && root_tag != TN_TAG_TYPES) {
        collect_unit(scene, source, root, root_tag);
        return;
    }
    if (!check_format(scene, source, root))
        return;
    tn_read_attributes(scene, source, root, root_tag, source->includer ? NULL : &scene->settings);
    source->reading = true;
    for (const tn_xml_element *child = root->first_child; child && !scene->stopped;
         child = child->next) {
        tn_tag tag = tn_tag_of(child->name);
        switch (tag) {
        case TN_TAG_PATH: collect_path(scene, source, child); break;
        case TN_TAG_INCLUDE: collect_include(scene, source, child); break;
        case TN_TAG_ACTION: collect_action(scene, source, child); break;
        case TN_TAG_SCRIPT: tn_collect_script(scene, source, child); break;
        case TN_TAG_TYPE:
        case TN_TAG_SCREEN:
        case TN_TAG_GAMESTATE: collect_unit(scene, source, child, tag); break;
        default: tn_refuse_element(scene, source, child, root_tag);
        }
    }
    source->reading = false;
}

static void read_init(tn_scene *scene, const tn_source *source)
{
    const tn_xml_element *root = tn_xml_root(source->xml);
    tn_origin origin = {source, root, tn_xml_find(root, "init"), NULL};
    const char *at = origin.attribute ? origin.attribute->value : "";
    size_t length;
    scene->mark++;
    for (const char *word; (word = tn_next_listed(&at, &length));) {
        const char *name = tn_arena_span(&scene->arena, word, length);
        if (!name) {
            tn_scene_out_of_memory(scene);
            return;
        }
        (void)tn_scene_push(scene, &scene->init, name);
        tn_unit *screen = tn_is_code_screen(scene, name)
                              ? NULL
                              : tn_require_unit(scene, &scene->screens, word, length, origin);
        if (screen && screen->mark == scene->mark)
            tn_error(scene->diagnostics, tn_origin_at(origin), "duplicate-name",
                     "init names the screen '%s' twice", name);
        else if (screen)
            screen->mark = scene->mark;
    }
    if (!scene->init.count && scene->screens.list.count)
        (void)tn_scene_push(scene, &scene->init, scene->screens.list.items[0]->name);
}

void tn_read_files(tn_scene *scene)
{
    const tn_scene_def *def = &scene->reading->def;
    const char *path = def->file ? def->file : "game.xml";
    if (!def->bytes && !scene->reading->supply)
        path = tn_content_find(scene->content,
                               &(tn_request){.name = path, .diagnostics = scene->diagnostics});
    tn_source *source = path ? open_source(scene, path, def->bytes, def->size, TN_NOWHERE) : NULL;
    if (!source)
        return;
    const tn_xml_element *root = tn_xml_root(source->xml);
    if (tn_tag_of(root->name) != TN_TAG_GAME) {
        tn_error(scene->diagnostics, tn_xml_at(source->xml, root), "not-a-game",
                 "a game's file must start with <game>, not <%s>", root->name);
        return;
    }
    collect_file(scene, source);
    if (!scene->stopped && tn_check_included_objects(scene))
        read_init(scene, source);
}

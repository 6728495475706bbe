// The checks that need a whole object, or the objects around it: needs, references and wiring.
// A fault is marked on the declaration that has it, so it is reported for its first user alone.
#include "scene/model.h"

#include "scene/brief.h"
#include "scene/clip_check.h"
#include "scene/map_check.h"
#include "scene/rules.h"
#include "scene/wiring.h"
#include "world/needs.h"

#include <string.h>

const tn_node *tn_descend(const tn_form *form, const char *path)
{
    for (;;) {
        size_t length = strcspn(path, "/");
        const tn_node *node = tn_form_child(form, path, length);
        if (!node || !path[length])
            return node;
        form = node->form;
        path += length + 1;
    }
}

const tn_node *tn_look_up(const tn_scope *scope, const char *path)
{
    const tn_node *node = NULL;
    for (; scope && !node; scope = scope->outer)
        node = tn_descend(scope->node.form, path);
    return node;
}

const tn_node *tn_node_on_screen(const tn_unit *screen, const char **path)
{
    size_t length = strlen(screen->name);
    const tn_node *node = tn_descend(screen->form, *path);
    if (!node && strncmp(*path, screen->name, length) == 0 && (*path)[length] == '/')
        node = tn_descend(screen->form, *path += length + 1);
    return node;
}

static void suggest_children(tn_scene *scene, const tn_form *form, tn_suggestion *suggestion)
{
    for (uint32_t i = 0; i < form->child_count; i++)
        if (!tn_scene_suggest(scene, suggestion, form->children[i].head->name))
            return;
}

void tn_suggest_object(tn_scene *scene, const tn_scope *scope, tn_suggestion *suggestion)
{
    const char *path = suggestion->wrong, *slash = strrchr(path, '/');
    if (!slash) {
        for (; scope; scope = scope->outer)
            suggest_children(scene, scope->node.form, suggestion);
        return;
    }
    char parent_path[256];
    snprintf(parent_path, sizeof parent_path, "%.*s", (int)(slash - path), path);
    const tn_node *parent = tn_look_up(scope, parent_path);
    const tn_unit *screen = tn_find_unit(&scene->screens, path, (size_t)(slash - path));
    suggestion->wrong = parent || screen ? slash + 1 : parent_path;
    if (parent || (screen && screen->form))
        suggest_children(scene, parent ? parent->form : screen->form, suggestion);
    else
        tn_suggest_object(scene, scope, suggestion);
    suggestion->wrong = path;
}

bool tn_scope_is_incomplete(const tn_scope *scope)
{
    while (scope && !scope->node.form->incomplete)
        scope = scope->outer;
    return scope;
}

static const char *name_of(const tn_scope *scope)
{
    return scope->node.head && scope->node.head->name ? scope->node.head->name : "";
}

tn_location tn_head_at(const tn_head *head)
{
    return (tn_location){head->source->path, head->line, head->column, 1};
}

void tn_note_use(tn_diagnostics *diagnostics, const tn_source *source, const tn_xml_element *user)
{
    tn_location at = tn_xml_at(source->xml, user);
    const char *name = tn_xml_value(user, "name");
    if (tn_tag_of(user->name) != TN_TAG_OBJECT)
        tn_note(diagnostics, at, "used to spawn objects here");
    else if (name)
        tn_note(diagnostics, at, "used by object '%s'", name);
    else
        tn_note(diagnostics, at, "used by this object");
}

void tn_note_user(tn_scene *scene, const tn_scope *scope, const tn_source *source,
                  const tn_xml_element *faulty)
{
    while (scope->node.head && scope->node.head->in_type)
        scope = scope->outer;
    const tn_head *head = scope->node.head;
    const tn_decl *decl =
        head && tn_scene_weigh_errors(scene) ? tn_read_in_full(scene, head) : NULL;
    if (decl &&
        (source != head->source || faulty->offset - decl->element->offset >= decl->element->length))
        tn_note_use(scene->diagnostics, head->source, decl->element);
}

static tn_part part_of(const tn_form_part *part)
{
    return (tn_part){part->info, part->name, part->picks};
}

// With `report`, an ambiguous need is reported there.
static int match(const tn_scene *scene, const tn_scope *scope, const tn_scope *among, int place,
                 const tn_need *need, const tn_location *report)
{
    tn_part parts[TN_MAX_COMPONENTS], stranger = part_of(&scope->node.form->parts[place]);
    const tn_form *form = among->node.form;
    int count = (int)form->part_count;
    for (int i = 0; i < count; i++)
        parts[i] = part_of(&form->parts[i]);
    const tn_part *who = among == scope ? &parts[place] : &stranger;
    if (report)
        tn_report_ambiguous(scene->diagnostics, *report, scene->registry, name_of(scope), who, need,
                            parts, count);
    return count ? tn_match_need(scene->registry, who, need, parts, count) : TN_UNMET;
}

int tn_bind_need(const tn_scene *scene, const tn_scope *scope, int part, const tn_need *need,
                 const tn_scope **owner)
{
    if (need->kind != TN_NEED_ANCESTOR)
        return match(scene, scope, *owner = scope, part, need, NULL);
    int found = TN_UNMET;
    for (const tn_scope *outer = scope->outer; outer && found == TN_UNMET; outer = outer->outer)
        found = match(scene, scope, *owner = outer, part, need, NULL);
    return found;
}

// A spawned type can be given any parent.
static bool is_spawned(const tn_scope *scope)
{
    while (scope->outer && scope->outer->outer)
        scope = scope->outer;
    return scope->node.head && scope->node.head->in_type;
}

// False if it reported something.
static bool check_need(tn_scene *scene, const tn_scope *scope, int place, const tn_need *need)
{
    const tn_form_part *part = &scope->node.form->parts[place];
    const tn_part_decl *decl = part->first->decl;
    const tn_scope *owner = scope;
    int found = TN_UNMET;
    if (need->kind == TN_NEED_SERVICE) {
        // The engine's own services come with its devices, and a system may bring any other.
        if (need->optional || tn_starts_with(need->target, "tn_") ||
            tn_services_get_named(tn_game_services(scene->game), need->target))
            return true;
        tn_warning(scene->diagnostics, tn_part_at(part), "missing-need",
                   "%s needs the service %s, which nothing has provided yet",
                   part->info->type->name, need->target);
        return false;
    }
    if (need->kind == TN_NEED_OBJECT
            ? tn_look_up(scope, need->target) != NULL
            : (found = tn_bind_need(scene, scope, place, need, &owner)) >= 0)
        return true;

    const tn_source *source = decl->source;
    const tn_setting *pick =
        part->picks ? tn_last_setting(part, NULL, need, TN_WHOLE, &source) : NULL;
    bool looks_outward = need->kind == TN_NEED_ANCESTOR || need->kind == TN_NEED_OBJECT;
    if (found == TN_UNMET &&
        ((need->optional && !pick) || (need->kind == TN_NEED_ANCESTOR && is_spawned(scope)) ||
         (looks_outward ? tn_scope_is_incomplete(scope) : scope->node.form->incomplete)))
        return true;
    tn_location at = pick ? tn_origin_at(tn_setting_origin(source, pick)) : tn_part_at(part);
    tn_part who = part_of(part);
    if (found == TN_UNMET)
        tn_report_unmet(scene->diagnostics, at, scene->registry, name_of(scope), &who, need);
    else
        match(scene, scope, owner, place, need, &at);
    tn_note_user(scene, scope, source, pick ? pick->element : decl->element);
    return false;
}

static void check_needs(tn_scene *scene, const tn_scope *scope, int place)
{
    const tn_form *form = scope->node.form;
    const tn_form_part *part = &form->parts[place];
    for (int i = 0; i < part->info->need_count; i++) {
        const tn_need *need = &part->info->needs[i];
        if (form->checked && need->kind != TN_NEED_ANCESTOR && need->kind != TN_NEED_OBJECT)
            continue;
        // A faulty pick is the fault of the layer that wrote it.
        tn_setting *pick = part->picks ? tn_last_setting(part, NULL, need, TN_WHOLE, NULL) : NULL;
        uint64_t bit = UINT64_C(1) << i % 64;
        if ((pick ? pick->reported : part->first->decl->reported_needs & bit) ||
            check_need(scene, scope, place, need))
            continue;
        if (pick)
            pick->reported = true;
        else
            part->first->decl->reported_needs |= bit;
    }
}

bool tn_check_references(tn_scene *scene, const tn_scope *scope, const char *owner,
                         const tn_field *field, const char *names, tn_origin origin)
{
    bool valid = true;
    for (const char *at = names; *at;) {
        at += strspn(at, " \t\n");
        size_t span = field->kind == TN_KIND_LIST ? strcspn(at, ";") : strlen(at), length = span;
        while (length && tn_is_space(at[length - 1]))
            length--;
        char name[512];
        memcpy(name, at, length = TN_MIN(length, sizeof name - 1));
        name[length] = '\0';
        at += span + (at[span] == ';');
        if (!length || tn_look_up(scope, name) || tn_scope_is_incomplete(scope))
            continue;
        if (tn_look_up_in_maps(scene, scope, name).form) {
            // One that is spawned too, or later, may find it.
            valid &= (scope->node.head && scope->node.head->in_type) ||
                     tn_error(scene->diagnostics, tn_origin_at(origin), "dangling-reference",
                              "%s.%s: '%s' comes from a tile map, and so too late for a "
                              "reference; set this field with <on>, or use a tag",
                              owner, field->name, name);
            continue;
        }
        tn_suggestion suggestion = {.wrong = name};
        tn_suggest_object(scene, scope, &suggestion);
        valid =
            tn_error(scene->diagnostics, tn_origin_at(origin), "dangling-reference",
                     "%s.%s: there is no object '%s'%s", owner, field->name, name, suggestion.text);
    }
    return valid;
}

static void check_links(tn_scene *scene, const tn_scope *scope, const tn_form_part *part)
{
    for (int i = 0; i < part->info->field_count; i++) {
        const tn_field *field = &part->info->fields[i];
        const tn_source *source;
        tn_setting *link =
            tn_is_link(field) ? tn_last_setting(part, NULL, field, TN_WHOLE, &source) : NULL;
        if (!link || link->reported)
            continue;
        tn_origin origin = tn_setting_origin(source, link);
        link->reported = !tn_check_references(scene, scope, part->info->type->name, field,
                                              tn_origin_text(origin), origin);
        if (link->reported)
            tn_note_user(scene, scope, source, link->element);
    }
}

static void check_scope(tn_scene *scene, const tn_scope *scope);

// Objects share a form though their values differ, so each is held to the rules.
static void check_object(tn_scene *scene, const tn_scope *outer, tn_node node)
{
    if (!node.form->checked || node.form->contextual)
        check_scope(scene, &(tn_scope){outer, node});
    else if (node.form->has_rules)
        tn_check_rules(scene, &(tn_scope){outer, node});
}

static void check_scope(tn_scene *scene, const tn_scope *scope)
{
    tn_form *form = scope->node.form;
    for (int i = 0; i < (int)form->part_count; i++) {
        check_needs(scene, scope, i);
        if (form->contextual)
            tn_check_clip_fields(scene, scope, i);
        if (form->has_links)
            check_links(scene, scope, &form->parts[i]);
        if (form->contextual)
            tn_check_address_fields(scene, scope, &form->parts[i]);
    }
    for (uint32_t i = 0; i < form->wire_count; i++)
        tn_check_wire(scene, scope, &form->wires[i]);
    tn_check_rules(scene, scope);
    form->checked = true;
    for (uint32_t i = 0; i < form->child_count && !scene->stopped; i++)
        check_object(scene, scope, form->children[i]);
}

// A type that the screen may spawn is checked as if it stood there.
static void check_spawned(tn_scene *scene, const tn_scope *screen, tn_unit *type,
                          const tn_unit *owner)
{
    if (type->spawned_on == owner || type->broken)
        return;
    type->spawned_on = owner;
    tn_form *form = tn_resolve_type(scene, type);
    if (form && tn_scene_spend(scene, form->contextual ? form->object_count * sizeof(void *) : 0,
                               type->source, type->element))
        check_scope(scene, &(tn_scope){screen, {form, &type->decl->head}});
}

// So is one that a tile map spawns, as a child of the map's object.
static void check_mapped(tn_scene *scene, const tn_scope *scope, const tn_unit *owner)
{
    const tn_tilemap *map = tn_spawning_map(scene, scope->node);
    for (int i = 0; map && i < map->layer_count; i++) {
        for (int k = 0; k < map->layers[i].object_count; k++) {
            tn_unit *type = tn_mapped_type(scene, &map->layers[i].objects[k]);
            if (type)
                check_spawned(scene, scope, type, owner);
        }
    }
    const tn_form *form = scope->node.form;
    for (uint32_t i = 0; i < form->child_count && !scene->stopped; i++)
        check_mapped(scene, &(tn_scope){scope, form->children[i]}, owner);
}

static bool uses_a_map(const tn_unit *unit)
{
    tn_each (use, &unit->assets)
        if (strcmp((*use)->kind, "tilemap") == 0)
            return true;
    return false;
}

void tn_check_object(tn_scene *scene, const tn_unit *screen, tn_node object)
{
    check_object(scene, &(tn_scope){NULL, {screen->form, NULL}}, object);
}

void tn_check_screen(tn_scene *scene, tn_unit *screen)
{
    tn_scope scope = {NULL, {screen->form, NULL}};
    check_scope(scene, &scope);
    tn_unit_list reached = {0};
    bool has_map = false;
    if (tn_list_reached(scene, screen, &reached)) {
        tn_each (unit, &reached) {
            has_map |= uses_a_map(*unit);
            tn_each (use, &(*unit)->uses)
                if (use->kind == TN_USE_SPAWN)
                    check_spawned(scene, &scope, use->type, screen);
        }
    }
    if (has_map)
        check_mapped(scene, &scope, screen);
    tn_array_free(scene->allocator, &reached);
}

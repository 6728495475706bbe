// A <screen>: reading it, and making it when the game asks for it.
#include "game/screens.h"
#include "scene/brief.h"
#include "scene/rehearsal.h"
#include "scene/target.h"
#include "scene/wiring.h"
#include "world/loading.h"

#include <string.h>

enum { LOOK_AHEAD = 8 };

static void read_system(tn_scene *scene, tn_unit *screen, const tn_xml_element *element)
{
    const tn_xml_attribute *name = tn_xml_find(element, "class");
    tn_system_use use = {name ? tn_find_system_type(scene->game, name->value) : NULL, true, true, 0,
                         0};
    if (use.type) {
        use.update_order = use.type->update_order;
        use.draw_order = use.type->draw_order;
    } else if (name) {
        tn_suggestion suggestion = {.wrong = name->value};
        for (int i = 0; tn_system_type_at(scene->game, i); i++)
            tn_suggest(&suggestion, tn_system_type_at(scene->game, i)->name);
        tn_error(scene->diagnostics, tn_xml_value_at(screen->source->xml, element, name),
                 "unknown-system", "unknown system '%s'%s", name->value, suggestion.text);
    }
    if (tn_read_leaf(scene, screen->source, element, TN_TAG_SYSTEM, &use) && use.type)
        (void)tn_scene_push(scene, &screen->systems, use);
}

// Takes the briefs that stand before an element, or all for NULL. A screen's first of each ancestry
// is read in full, which checks its types for the rest.
static void claim_briefs(tn_scene *scene, tn_source *source, const tn_xml_element *before,
                         tn_nodes *objects)
{
    for (const tn_brief *brief;
         !scene->stopped && (brief = source->briefs) && (!before || brief->offset < before->offset);
         source->briefs = brief->next) {
        // Briefs lie in order in their arena.
        __builtin_prefetch((const char *)brief + 2048);
        tn_ancestry *ancestry = brief->ancestry;
        const tn_head *head = &brief->head;
        if (ancestry->screen != scene->unit || ancestry->model->incomplete) {
            if (!tn_scene_weigh_errors(scene) || !(ancestry->model = tn_read_in_full(scene, head)))
                return;
            ancestry->screen = scene->unit;
            head = &ancestry->model->head;
        }
        if (!tn_scene_push(scene, objects, (tn_node){NULL, head}))
            return;
    }
}

static void read_contents(tn_scene *scene, tn_source *source, const tn_xml_element *parent,
                          tn_tag tag, tn_nodes *objects);

// Each file is read once, however often its objects are then repeated.
static void include_objects(tn_scene *scene, tn_source *from, const tn_xml_element *element,
                            tn_nodes *objects)
{
    tn_source *source = tn_include(scene, from, element);
    if (!source)
        return;
    const tn_xml_element *root = tn_xml_root(source->xml);
    if (tn_tag_of(root->name) != TN_TAG_OBJECTS) {
        tn_error(scene->diagnostics, tn_xml_at(from->xml, element), "bad-include",
                 "the root of '%s' is <%s>; inside a screen it must be <objects>", source->path,
                 root->name);
        return;
    }
    if (!source->read) {
        source->read = true;
        source->includer = from;
        tn_read_attributes(scene, source, root, TN_TAG_OBJECTS, NULL);
        read_contents(scene, source, root, TN_TAG_OBJECTS, &source->objects);
        source->includer = NULL;
    }
    size_t count = source->objects.count, size = count * sizeof(tn_node);
    if (!count || !tn_check_object_count(scene, objects->count + count, from, element) ||
        !tn_scene_spend(scene, size, from, element))
        return;
    if (!tn_array_reserve(scene->allocator, objects, objects->count + count)) {
        tn_scene_out_of_memory(scene);
        return;
    }
    memcpy(objects->items + objects->count, source->objects.items, size);
    objects->count += (uint32_t)count;
}

static void read_contents(tn_scene *scene, tn_source *source, const tn_xml_element *parent,
                          tn_tag tag, tn_nodes *objects)
{
    source->reading = true;
    for (const tn_xml_element *child = parent->first_child; child && !scene->stopped;
         child = child->next) {
        claim_briefs(scene, source, child, objects);
        if (tn_same_name(child->name, "object")) {
            const tn_decl *decl = tn_read_decl(scene, source, child, TN_TAG_OBJECT, 1);
            if (decl)
                (void)tn_scene_push(scene, objects, (tn_node){NULL, &decl->head});
        } else if (tn_same_name(child->name, "include")) {
            include_objects(scene, source, child, objects);
        } else if (tag == TN_TAG_SCREEN && tn_same_name(child->name, "system")) {
            read_system(scene, scene->unit, child);
        } else if (tag == TN_TAG_SCREEN && tn_same_name(child->name, "on")) {
            tn_read_wire(scene, source, child, tag, NULL, &scene->unit->wires);
        } else {
            tn_refuse_element(scene, source, child, tag);
        }
    }
    claim_briefs(scene, source, parent->next, objects);
    source->reading = false;
}

void tn_read_screen(tn_scene *scene, tn_unit *screen)
{
    screen->flags = tn_default_screen_def().flags;
    tn_read_attributes(scene, screen->source, screen->element, TN_TAG_SCREEN, &screen->flags);
    read_contents(scene, screen->source, screen->element, TN_TAG_SCREEN, &screen->objects);
}

// The game keeps a declaration for good, but a reload may drop its screen.
static const tn_unit *unit_of(const tn_scene *scene, const tn_screen *screen)
{
    const char *name = tn_screen_name(screen);
    const tn_unit *unit = tn_unit_named(&scene->screens, name);
    if (!unit)
        tn_error(tn_game_diagnostics(scene->game), TN_NOWHERE, "unknown-screen",
                 "the screen '%s' is no longer in the game's files", name);
    return unit;
}

// This may run on a loading thread, so it writes nothing to the scene. The check loaded every
// asset, and only those that the game has unloaded since are read again.
static bool load(void *context, tn_screen *screen)
{
    const tn_unit *unit = unit_of(context, screen);
    if (!unit)
        return false;
    tn_content *content = unit->scene->content;
    for (uint32_t i = 0; i < unit->all_assets.count; i++) {
        const tn_asset_use *use = unit->all_assets.items[i];
        tn_request request = {use->kind, use->name, use->source->path,
                              tn_xml_at(unit->source->xml, unit->element), NULL};
        if (!tn_content_get(content, use->loaded, use->kind) &&
            TN_IS_NULL(tn_content_request(content, &request)))
            return false;
        if (!tn_screen_report_progress(screen, (float)(i + 1) / (float)unit->all_assets.count))
            return false;
    }
    return true;
}

bool tn_add_scene_system(tn_screen *screen, const tn_system_use *use)
{
    tn_system *system = tn_system_create(tn_screen_game(screen), use->type);
    if (!system)
        return false;
    tn_system_set_enabled(system, use->enabled);
    tn_system_set_visible(system, use->visible);
    tn_system_set_update_order(system, use->update_order);
    tn_system_set_draw_order(system, use->draw_order);
    return tn_systems_add(tn_screen_systems(screen), system, TN_OWNED);
}

bool tn_make_screen_objects(const tn_unit *unit, tn_world *world)
{
    tn_expect_objects(world, unit->form->object_count);
    for (uint32_t i = 0, unnamed = 0; i < unit->form->child_count; i++) {
        tn_node node = unit->form->children[i];
        if (i + 2 * LOOK_AHEAD < unit->form->child_count) {
            const char *ahead = (const char *)unit->form->children[i + 2 * LOOK_AHEAD].head;
            __builtin_prefetch(ahead);
            __builtin_prefetch(ahead + 64);
            const char *name = unit->form->children[i + LOOK_AHEAD].head->name;
            if (name)
                tn_expect_name(world, name);
        }
        tn_object_def def = tn_node_object(unit->scene, node);
        def.key = tn_next_key(TN_SCREEN_KEY, def.name, &unnamed);
        if (TN_IS_NULL(tn_spawn_node(unit->scene, world, node, &def)))
            return false;
    }
    return tn_connect_wires(world, unit->form, TN_NO_OBJECT) &&
           tn_apply_overrides(unit->scene, unit, world);
}

static bool fill(void *context, tn_screen *screen)
{
    const tn_unit *unit = unit_of(context, screen);
    if (!unit || !tn_make_screen_objects(unit, tn_screen_world(screen)))
        return false;
    tn_each (use, &unit->systems)
        if (!tn_add_scene_system(screen, use))
            return false;
    return true;
}

static bool gather_assets(tn_scene *scene, tn_unit *screen)
{
    tn_unit_list reached = {0};
    tn_list_reached(scene, screen, &reached);
    tn_each (unit, &reached)
        tn_each (use, &(*unit)->assets)
            (void)tn_scene_push(scene, &screen->all_assets, *use);
    tn_array_free(scene->allocator, &reached);
    return !scene->stopped;
}

bool tn_is_code_screen(const tn_scene *scene, const char *name)
{
    const tn_screen_def *def = tn_find_screen_def(scene->game, name);
    return def && def->fill != fill;
}

bool tn_prepare_screens(tn_scene *scene)
{
    tn_each (screen, &scene->screens.list) {
        tn_unit *unit = *screen;
        if (tn_is_code_screen(scene, unit->name))
            return tn_error(scene->diagnostics, tn_xml_at(unit->source->xml, unit->element),
                            "duplicate-name",
                            "the game's code has already declared a screen named '%s'", unit->name);
        if (!gather_assets(scene, unit))
            return false;
    }
    return true;
}

bool tn_declare_scene_screen(tn_scene *scene, tn_unit *screen)
{
    tn_screen_def def = {.name = screen->name,
                         .flags = screen->flags,
                         .load = load,
                         .fill = fill,
                         .context = scene,
                         .at = tn_xml_at(screen->source->xml, screen->element)};
    return tn_redeclare_screen(scene->game, &def);
}

// From forms to objects: copy the form's template, then patch in what the object itself wrote.
#include "scene/model.h"

#include "base/report.h"
#include "scene/brief.h"
#include "scene/wiring.h"

#include <string.h>

static void apply_patch(const tn_patch *patch, void *data)
{
    memcpy((char *)data + patch->offset, patch + 1, patch->size);
}

tn_object_def tn_node_object(const tn_scene *scene, tn_node node)
{
    tn_object_values placement = node.form->placement;
    const tn_decl *overlay = tn_node_overlay(node);
    const tn_brief *brief = tn_brief_of(node.head);
    for (int i = 0; overlay && i < overlay->setting_count; i++)
        tn_apply_setting(&overlay->settings[i], &placement);
    for (const tn_patch *patch = NULL;
         brief && (patch = tn_next_patch(brief, patch)) && patch->type == TN_OBJECT_PATCH;)
        apply_patch(patch, &placement);
    tn_euler own = placement.rotation, shared = node.form->placement.rotation;
    bool turned = own.x != shared.x || own.y != shared.y || own.z != shared.z;
    return (tn_object_def){
        .name = node.head->name,
        .tags =
            TN_IS_NULL(placement.tags) ? NULL : tn_constant_text(scene->registry, placement.tags),
        .position = placement.position,
        .rotation = turned ? tn_quat_from_euler(placement.rotation) : node.form->rotation,
        .scale = placement.scale,
        .enabled = placement.enabled,
        .at = tn_head_at(node.head),
    };
}

bool tn_part_enabled(const tn_form_part *part)
{
    const tn_setting *enabled =
        tn_last_setting(part, NULL, TN_PART_ATTRIBUTE(TN_PART_ENABLED), TN_WHOLE, NULL);
    return !enabled || enabled->bytes[0];
}

tn_location tn_part_at(const tn_form_part *part)
{
    return tn_xml_at(part->first->decl->source->xml, part->first->decl->element);
}

typedef tn_array(tn_template_link) link_list;

static bool add_links(tn_scene *scene, const tn_form_part *part, int place, link_list *links)
{
    for (int i = 0; i < part->info->field_count; i++) {
        const tn_field *field = &part->info->fields[i];
        const char *names = tn_is_link(field) ? tn_written_text(part, field) : "";
        if (*names &&
            !tn_array_push(scene->allocator, links, (tn_template_link){place, field->name, names}))
            return false;
    }
    return true;
}

static tn_template *make_template(tn_scene *scene, const tn_form *form, tn_diagnostics *diagnostics)
{
    link_list links = {0};
    tn_component_def *components =
        tn_arena_alloc(&scene->scratch, (form->part_count + 1) * sizeof *components);
    bool whole = components;
    for (uint32_t i = 0; whole && i < form->part_count; i++) {
        const tn_form_part *part = &form->parts[i];
        void *data = tn_arena_alloc(&scene->scratch, part->info->type->size);
        if (data)
            tn_bake_part(part, data);
        components[i] = (tn_component_def){part->info->type, data,
                                           part->name,       part->picks,
                                           part->parent + 1, !tn_part_enabled(part),
                                           tn_part_at(part)};
        whole = data && (!form->has_links || add_links(scene, part, (int)i, &links));
    }
    tn_template_def def = {.components = components,
                           .component_count = (int)form->part_count,
                           .links = links.items,
                           .link_count = (int)links.count};
    tn_template *made = whole ? tn_template_create(scene->registry, &def, diagnostics) : NULL;
    if (!whole)
        tn_report_no_memory(diagnostics);
    tn_array_free(scene->allocator, &links);
    tn_arena_clear(&scene->scratch);
    return made;
}

static void *data_of(const tn_world *world, tn_object object, int place)
{
    tn_ref refs[TN_MAX_COMPONENTS];
    tn_list_components(world, object, NULL, refs, place + 1);
    return tn_deref_type(world, refs[place], NULL);
}

static void apply_overlay(tn_world *world, tn_object object, const tn_form *form,
                          const tn_decl *overlay)
{
    for (const tn_part_decl *decl = overlay->parts; decl; decl = decl->next) {
        int place = tn_overlaid_part(form, decl);
        tn_bake_overlay(&form->parts[place], decl, data_of(world, object, place));
    }
}

// Returns the first patch of the next component.
static const tn_patch *apply_patches(const tn_brief *brief, const tn_patch *patch, void *data)
{
    for (uint16_t type = patch->type; patch && patch->type == type;
         patch = tn_next_patch(brief, patch))
        apply_patch(patch, data);
    return patch;
}

// The same, with what follows from them.
static const tn_patch *bake_patches(const tn_brief *brief, const tn_patch *patch,
                                    const tn_form_part *part, void *data)
{
    if (part->follower_count) {
        apply_patches(brief, patch, data);
        tn_bake_followers(part, data);
    }
    return apply_patches(brief, patch, data);
}

static void apply_brief(tn_world *world, tn_object object, const tn_form *form,
                        const tn_brief *brief)
{
    const tn_patch *patch = tn_next_patch(brief, NULL);
    while (patch && patch->type == TN_OBJECT_PATCH)
        patch = tn_next_patch(brief, patch);
    while (patch) {
        int place = tn_patched_part(form, patch);
        patch = bake_patches(brief, patch, &form->parts[place], data_of(world, object, place));
    }
}

void tn_bake_node_part(tn_node node, int place, void *data)
{
    const tn_form_part *part = &node.form->parts[place];
    const tn_brief *brief = tn_brief_of(node.head);
    const tn_part_decl *overlay = tn_part_overlay(node, place);
    tn_bake_part(part, data);
    if (overlay)
        tn_bake_overlay(part, overlay, data);
    const tn_patch *patch = brief ? tn_next_patch(brief, NULL) : NULL;
    while (patch && patch->type != part->info->id)
        patch = tn_next_patch(brief, patch);
    if (patch && tn_patched_part(node.form, patch) == place)
        bake_patches(brief, patch, part, data);
}

// Kept out of the recursion below, whose frames would otherwise hold its array.
__attribute__((noinline)) static tn_object spawn_alone(tn_scene *scene, tn_world *world,
                                                       tn_node node, const tn_object_def *def)
{
    tn_form *form = node.form;
    if (!form->template &&
        !(form->template = make_template(scene, form, tn_world_diagnostics(world))))
        return TN_NO_OBJECT;
    tn_object object = tn_spawn(world, form->template, def);
    const tn_decl *overlay = tn_node_overlay(node);
    if (TN_IS_NULL(object))
        return object;
    if (node.head->is_brief) {
        apply_brief(world, object, form, tn_brief_of(node.head));
    } else if (overlay) {
        apply_overlay(world, object, form, overlay);
    } else if (!node.head->in_type) {
        // No other object has this form.
        tn_template_destroy(form->template);
        form->template = NULL;
    }
    return object;
}

tn_object tn_spawn_node(tn_scene *scene, tn_world *world, tn_node node, const tn_object_def *def)
{
    const tn_form *form = node.form;
    tn_object object = spawn_alone(scene, world, node, def);
    bool whole =
        !TN_IS_NULL(object) && (!form->wire_count || tn_connect_wires(world, form, object));
    for (uint32_t i = 0, unnamed = 0; whole && i < form->child_count; i++) {
        tn_object_def child = tn_node_object(scene, form->children[i]);
        child.parent = object;
        child.key = tn_next_key(def->key, child.name, &unnamed);
        whole = !TN_IS_NULL(tn_spawn_node(scene, world, form->children[i], &child));
    }
    if (!whole && !TN_IS_NULL(object))
        tn_destroy(world, object);
    return whole ? object : TN_NO_OBJECT;
}

bool tn_scene_has_type(const tn_scene *scene, const char *type)
{
    return scene && type && tn_unit_named(&scene->types, type);
}

// A type that others extend is merged on its own only when it is first asked for, since it may
// remove what only they bring.
static tn_unit *spawnable_type(tn_world *world, const char *name)
{
    tn_services *services = world ? tn_world_setup(world)->services : NULL;
    tn_scene *scene = services ? tn_services_get(services, tn_scene) : NULL;
    if (!scene || !name) {
        tn_error(world ? tn_world_diagnostics(world) : NULL, TN_NOWHERE, "unknown-type", "%s",
                 name ? "this world has no game files to take a type from"
                      : "a type's name is NULL");
        return NULL;
    }
    tn_unit *type =
        tn_require_unit(scene, &scene->types, name, strlen(name), (tn_origin){.at = &TN_NOWHERE});
    if (type && (!tn_resolve_type(scene, type) || type->form->failed)) {
        tn_error(scene->diagnostics, tn_xml_at(type->source->xml, type->element), "bad-type",
                 "type '%s' cannot be spawned on its own", name);
        return NULL;
    }
    return type;
}

static tn_object_def object_of(const tn_unit *type)
{
    tn_object_def def = tn_node_object(type->scene, (tn_node){type->form, &type->decl->head});
    def.name = NULL;
    def.key = tn_type_key(type->name);
    return def;
}

bool tn_type_object(tn_world *world, const char *type, tn_object_def *def)
{
    const tn_unit *unit = spawnable_type(world, type);
    if (unit && def)
        *def = object_of(unit);
    return unit;
}

tn_object tn_spawn_type(tn_world *world, const char *type, const tn_object_def *def)
{
    const tn_unit *unit = spawnable_type(world, type);
    if (!unit)
        return TN_NO_OBJECT;
    tn_object_def own = def ? *def : object_of(unit);
    own.key = tn_type_key(unit->name);
    return tn_spawn_node(unit->scene, world, (tn_node){unit->form, &unit->decl->head}, &own);
}

tn_object tn_spawn_type_at(tn_world *world, const char *type, tn_vec3 position)
{
    const tn_unit *unit = spawnable_type(world, type);
    if (!unit)
        return TN_NO_OBJECT;
    tn_object_def def = object_of(unit);
    def.position = position;
    return tn_spawn_node(unit->scene, world, (tn_node){unit->form, &unit->decl->head}, &def);
}

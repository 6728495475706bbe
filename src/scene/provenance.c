// From a live object back to the text that made it.
#include "scene/reload.h"

#include "scene/brief.h"
#include "scene/plan.h"
#include "scene/sections.h"

#include <tenon/screen.h>

#include <string.h>

bool tn_key_objects(tn_scene *scene, tn_unit *screen)
{
    const tn_form *form = screen->form;
    if (screen->keys.count == form->child_count)
        return true;
    if (!tn_array_reserve(scene->allocator, &screen->keys, form->child_count) ||
        !tn_index_reserve(scene->allocator, &screen->key_places, form->child_count))
        return false;
    for (uint32_t i = 0, unnamed = 0; i < form->child_count; i++) {
        uint64_t key = tn_next_key(TN_SCREEN_KEY, form->children[i].head->name, &unnamed);
        screen->keys.items[screen->keys.count++] = key;
        tn_index_add(scene->allocator, &screen->key_places, (uint32_t)key, i);
    }
    return true;
}

static tn_node find_below(tn_node node, uint64_t key, uint64_t wanted)
{
    tn_node found = key == wanted ? node : (tn_node){0};
    for (uint32_t i = 0, unnamed = 0; !found.form && node.form && i < node.form->child_count; i++) {
        tn_node child = node.form->children[i];
        found = find_below(child, tn_next_key(key, child.head->name, &unnamed), wanted);
    }
    return found;
}

// The declaration takes the brief's place, so that it is read only once.
static tn_node in_full(tn_scene *scene, tn_node *node)
{
    const tn_decl *decl = tn_read_in_full(scene, node->head);
    if (decl)
        node->head = &decl->head;
    return *node;
}

// Its form is NULL if no declaration has the object's key.
static tn_node find_node(tn_scene *scene, const tn_world *world, tn_object object)
{
    uint64_t wanted = tn_object_key(world, object);
    const tn_screen *active = wanted ? tn_screen_of(world) : NULL;
    const char *name = active ? tn_screen_name(active) : "";
    tn_unit *screen = tn_unit_named(&scene->screens, name);
    tn_node found = {0};
    // Unless play has moved it, it is under the object of the screen that it was declared in.
    for (tn_object at = object; screen && !TN_IS_NULL(at) && tn_key_objects(scene, screen);
         at = tn_parent(world, at)) {
        uint64_t key = tn_object_key(world, at);
        tn_each_candidate (i, &screen->key_places, (uint32_t)key)
            if (screen->keys.items[i] == key &&
                (found = find_below(in_full(scene, &screen->form->children[i]), key, wanted)).form)
                return found;
    }
    tn_each (type, &scene->types.list)
        if (wanted && !found.form && (*type)->form)
            found = find_below((tn_node){(*type)->form, &(*type)->decl->head},
                               tn_type_key((*type)->name), wanted);
    return found.form || !screen ? found
                                 : find_below((tn_node){screen->form, NULL}, TN_SCREEN_KEY, wanted);
}

static tn_span span_of(const tn_source *source, size_t offset, size_t length)
{
    return (tn_span){source->path, tn_present_offset(source, offset), length};
}

static tn_span declaration_of(const tn_head *head)
{
    uint32_t offset, length;
    tn_head_extent(head, &offset, &length);
    return span_of(head->source, offset, length);
}

static bool is_inherited(tn_node node, const tn_world *world, tn_object object)
{
    return node.head->in_type &&
           !(node.head->name && tn_object_key(world, object) == tn_type_key(node.head->name));
}

tn_span tn_scene_declaration(tn_scene *scene, const tn_world *world, tn_object object,
                             bool *inherited)
{
    tn_node node = find_node(scene, world, object);
    if (inherited)
        *inherited = node.form && is_inherited(node, world, object);
    return node.form ? declaration_of(node.head) : (tn_span){0};
}

static const tn_setting *find_setting(tn_node node, const tn_world *world, tn_ref component,
                                      const char *name, const tn_source **source)
{
    if (!component.pool)
        return tn_last_placement(node, tn_find_member(TN_TAG_OBJECT, NULL, name), source);
    int place = tn_declared_place(world, node.form, component);
    if (place < 0)
        return NULL;
    const tn_form_part *part = &node.form->parts[place];
    tn_named member = tn_find_member(TN_TAG_COMPONENT, part->info, name);
    if (member.field && member.field->places_object)
        return tn_last_placement(
            node, (tn_named){TN_OBJECT_ATTRIBUTE(TN_OBJECT_POSITION), NULL, member.axis}, source);
    const void *meant = member.need ? (const void *)member.need : member.field;
    return tn_last_setting(part, tn_part_overlay(node, place), meant, member.axis, source);
}

tn_provenance tn_scene_provenance(tn_scene *scene, const tn_world *world, tn_ref component,
                                  const char *member)
{
    tn_node node = member ? find_node(scene, world, component.object) : (tn_node){0};
    const tn_decl *decl = node.form ? tn_read_in_full(scene, node.head) : NULL;
    if (!decl)
        return (tn_provenance){0};
    const tn_source *source = NULL;
    const tn_setting *setting =
        find_setting((tn_node){node.form, &decl->head}, world, component, member, &source);
    if (!setting)
        return (tn_provenance){0};
    tn_origin origin = tn_setting_origin(source, setting);
    size_t offset, length;
    tn_xml_value_extent(source->xml, origin.element, origin.attribute, &offset, &length);
    return (tn_provenance){
        span_of(source, origin.element->offset, origin.element->length),
        span_of(source, offset, length),
        !is_inherited(node, world, component.object) && source == decl->head.source &&
            origin.element->offset - decl->element->offset < decl->element->length};
}

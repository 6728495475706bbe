// From a live object back to the text that made it.
#include "scene/reload.h"

#include "scene/brief.h"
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

tn_span tn_scene_declaration(tn_scene *scene, const tn_world *world, tn_object object)
{
    tn_node node = find_node(scene, world, object);
    if (!node.form)
        return (tn_span){0};
    uint32_t offset, length;
    tn_head_extent(node.head, &offset, &length);
    return (tn_span){node.head->source->path, tn_present_offset(node.head->source, offset), length};
}

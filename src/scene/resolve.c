// Inheritance. An object is a list of layers: its bases' declarations, each once, then its own.
// Equal lists share one form, so types that multiply one another are counted and never expanded.
#include "scene/model.h"

#include <string.h>

enum { FEW_CHILDREN = 8, LAYER_COST = 32, CHILD_COST = 48 };

// A child while its parent's layers merge. Its declarations are a chain through `mentions`.
typedef struct sibling {
    const char *name;
    uint32_t first, last;
    uint32_t layer; // The last that declared it.
    bool removed;
} sibling;

typedef struct mention {
    const tn_decl *decl;
    uint32_t next; // 0 ends the chain.
} mention;

typedef struct family {
    tn_array(sibling) siblings;
    tn_array(mention) mentions;
    tn_index names; // Of those not removed.
} family;

static uint32_t hash_name(const char *name)
{
    return tn_hash_bytes(name, strlen(name));
}

static bool is_named(const tn_node *node, const char *name, size_t length)
{
    return node->decl->name && strncmp(node->decl->name, name, length) == 0 &&
           !node->decl->name[length];
}

const tn_node *tn_form_child(const tn_form *form, const char *name, size_t length)
{
    if (form->names.capacity) {
        tn_each_candidate (i, &form->names, tn_hash_bytes(name, length))
            if (is_named(&form->children[i], name, length))
                return &form->children[i];
        return NULL;
    }
    for (uint32_t i = 0; i < form->child_count && i < FEW_CHILDREN; i++)
        if (is_named(&form->children[i], name, length))
            return &form->children[i];
    return NULL;
}

const tn_decl *tn_node_overlay(tn_node node)
{
    uint32_t count = node.form->layer_count;
    return count && node.form->layers[count - 1] == node.decl ? NULL : node.decl;
}

static void report_duplicate(tn_scene *scene, const tn_decl *decl, const tn_decl *earlier)
{
    tn_error(scene->diagnostics,
             tn_xml_value_at(decl->source->xml, decl->element, tn_xml_find(decl->element, "name")),
             "duplicate-name", "there is already an object named '%s' here%s", decl->name,
             decl == earlier ? ", because this file is included twice" : "");
    if (decl != earlier)
        tn_note(scene->diagnostics, tn_xml_at(earlier->source->xml, earlier->element),
                "'%s' was first declared here", decl->name);
    tn_scene_weigh_errors(scene);
}

static void refuse_removal(tn_scene *scene, tn_form *form, const family *f, const tn_decl *decl)
{
    if (form->incomplete)
        return;
    form->failed = true;
    tn_location at = tn_xml_at(decl->source->xml, decl->element);
    if (!decl->name) {
        tn_error(scene->diagnostics, at, "nothing-to-remove",
                 "to remove an inherited child, give its name");
        return;
    }
    tn_suggestion suggestion = {.wrong = decl->name};
    tn_each (other, &f->siblings)
        if (!tn_scene_suggest(scene, &suggestion, other->removed ? NULL : other->name))
            break;
    tn_error(scene->diagnostics, at, "nothing-to-remove",
             "cannot remove '%s': no such child is inherited%s", decl->name, suggestion.text);
    tn_scene_weigh_errors(scene);
}

static void add_to_family(tn_scene *scene, tn_form *form, family *f, const tn_decl *decl,
                          uint32_t layer)
{
    uint32_t hash = decl->name ? hash_name(decl->name) : 0, place = f->mentions.count;
    sibling *known = NULL;
    tn_each_candidate (i, &f->names, hash)
        if (decl->name && strcmp(f->siblings.items[i].name, decl->name) == 0)
            known = &f->siblings.items[i];
    if (known && known->layer == layer) {
        form->failed = true;
        report_duplicate(scene, decl, f->mentions.items[known->last].decl);
    } else if (decl->remove && !known) {
        refuse_removal(scene, form, f, decl);
    } else if (decl->remove) {
        known->removed = true;
        tn_index_remove(&f->names, hash, (uint32_t)(known - f->siblings.items));
    } else if (!tn_scene_push(scene, &f->mentions, (mention){decl, 0})) {
        return;
    } else if (known) {
        known->last = f->mentions.items[known->last].next = place;
        known->layer = layer;
    } else if (tn_scene_push(scene, &f->siblings,
                             (sibling){decl->name, place, place, layer, false}) &&
               decl->name &&
               !tn_index_add(scene->allocator, &f->names, hash, f->siblings.count - 1)) {
        tn_scene_out_of_memory(scene);
    }
}

static bool lacks_a_base(const tn_decl *decl)
{
    bool lacks = decl->incomplete;
    for (tn_unit *const *base = decl->bases; *base; base++)
        lacks |= (*base)->broken;
    return lacks;
}

static void push_layers(tn_scene *scene, const tn_decl *decl)
{
    for (tn_unit *const *base = decl->bases; *base; base++) {
        scene->spent += LAYER_COST;
        if ((*base)->mark != scene->mark && !(*base)->broken) {
            (*base)->mark = scene->mark;
            push_layers(scene, (*base)->decl);
        }
    }
    (void)tn_scene_push(scene, &scene->layers, decl);
}

static tn_form *resolve_layers(tn_scene *scene, uint32_t first, uint32_t count, int depth);

static bool can_lie_over(const tn_form *form, const tn_decl *decl)
{
    for (const tn_part_decl *part = decl->parts; part; part = part->next)
        if (tn_overlaid_part(form, part) < 0)
            return false;
    return true;
}

static tn_node resolve_node(tn_scene *scene, const mention *mentions, uint32_t first, int depth)
{
    const tn_decl *decl = mentions[first].decl;
    tn_form *form = decl->bases[0] && !decl->bases[1] ? decl->bases[0]->form : NULL;
    if (form && decl->thin && !mentions[first].next && can_lie_over(form, decl))
        return (tn_node){form, decl};

    uint32_t bottom = scene->layers.count;
    scene->mark++;
    do {
        push_layers(scene, decl = mentions[first].decl);
    } while ((first = mentions[first].next));
    uint32_t count = scene->layers.count - bottom;
    form = NULL;
    if (tn_scene_spend(scene, LAYER_COST, decl->source, decl->element) &&
        tn_check_depth(scene, depth, decl->source, decl->element)) {
        if (decl->thin && !lacks_a_base(decl))
            form = resolve_layers(scene, bottom, count - 1, depth);
        if (!scene->stopped && !(form && can_lie_over(form, decl)))
            form = resolve_layers(scene, bottom, count, depth);
    }
    scene->layers.count = bottom;
    return (tn_node){form, decl};
}

static bool make_room_for_children(tn_scene *scene, tn_form *form, uint32_t count, uint32_t named)
{
    if (!count)
        return true;
    if (count > FEW_CHILDREN && !tn_index_reserve(scene->allocator, &form->names, TN_MAX(named, 1)))
        return tn_scene_out_of_memory(scene);
    return (form->children = tn_scene_alloc(scene, count * sizeof *form->children));
}

static bool adopt(tn_scene *scene, tn_form *form, tn_node child)
{
    const tn_decl *decl = child.decl;
    if (scene->stopped || !child.form)
        return false;
    if (decl->name && form->names.capacity &&
        !tn_index_add(scene->allocator, &form->names, hash_name(decl->name), form->child_count))
        return tn_scene_out_of_memory(scene);
    form->children[form->child_count++] = child;
    form->object_count += child.form->object_count;
    form->height = TN_MAX(form->height, child.form->height + 1);
    form->contextual |= child.form->contextual;
    form->failed |= child.form->failed;
    return tn_check_object_count(scene, form->object_count, decl->source, decl->element);
}

static bool merge_children(tn_scene *scene, tn_form *form, int depth)
{
    family f = {0};
    for (uint32_t layer = 0; layer < form->layer_count; layer++)
        for (const tn_decl *decl = form->layers[layer]->first_child;
             decl && tn_scene_spend(scene, CHILD_COST, decl->source, decl->element);
             decl = decl->next)
            add_to_family(scene, form, &f, decl, layer);
    if (!scene->stopped && make_room_for_children(scene, form, f.siblings.count, f.names.count))
        tn_each (child, &f.siblings)
            if (!child->removed &&
                !adopt(scene, form, resolve_node(scene, f.mentions.items, child->first, depth + 1)))
                break;
    tn_array_free(scene->allocator, &f.siblings);
    tn_array_free(scene->allocator, &f.mentions);
    tn_index_free(scene->allocator, &f.names);
    return !scene->stopped;
}

static tn_form *new_form(tn_scene *scene, uint32_t layer_count)
{
    tn_form *form = tn_scene_alloc(scene, sizeof *form + layer_count * sizeof *form->layers);
    if (!form || !tn_scene_push(scene, &scene->forms, form))
        return NULL;
    form->layers = (const tn_decl **)(form + 1);
    form->layer_count = layer_count;
    form->placement = (tn_object_values){.scale = {1, 1, 1}, .enabled = true};
    scene->spent += sizeof *form + LAYER_COST;
    return form;
}

static tn_form *resolve_layers(tn_scene *scene, uint32_t first, uint32_t count, int depth)
{
    const tn_decl **layers = scene->layers.items + first;
    uint32_t hash = tn_hash_bytes(layers, count * sizeof *layers);
    tn_each_candidate (i, &scene->form_layers, hash) {
        tn_form *known = scene->forms.items[i];
        if (known->layer_count == count &&
            memcmp(known->layers, layers, count * sizeof *layers) == 0)
            return known;
    }
    tn_form *form = new_form(scene, count);
    if (!form)
        return NULL;
    uint32_t place = scene->forms.count - 1;
    form->object_count = form->height = 1;
    for (uint32_t i = 0; i < count; i++) {
        const tn_decl *layer = form->layers[i] = layers[i];
        form->incomplete |= lacks_a_base(layer);
        for (int k = 0; k < layer->setting_count; k++)
            tn_apply_setting(&layer->settings[k], &form->placement);
    }
    form->rotation = tn_quat_from_euler(form->placement.rotation);
    if (!tn_merge_parts(scene, form) || !tn_merge_wires(scene, form, NULL) ||
        !merge_children(scene, form, depth))
        return NULL;
    if (count && !tn_check_depth(scene, (int)form->height, form->layers[count - 1]->source,
                                 form->layers[count - 1]->element))
        return NULL;
    return tn_index_add(scene->allocator, &scene->form_layers, hash, place) ||
                   tn_scene_out_of_memory(scene)
               ? form
               : NULL;
}

tn_form *tn_resolve_type(tn_scene *scene, tn_unit *type)
{
    if (type->form || scene->stopped)
        return type->form;
    uint32_t bottom = scene->layers.count;
    type->mark = ++scene->mark;
    push_layers(scene, type->decl);
    if (tn_scene_spend(scene, 0, type->source, type->element))
        type->form = resolve_layers(scene, bottom, scene->layers.count - bottom, 1);
    scene->layers.count = bottom;
    return type->form;
}

tn_form *tn_resolve_screen(tn_scene *scene, tn_unit *screen)
{
    uint32_t named = 0;
    tn_each (decl, &screen->objects)
        named += (*decl)->name != NULL;
    tn_form *form = new_form(scene, 0);
    if (!form || !make_room_for_children(scene, form, screen->objects.count, named) ||
        !tn_merge_wires(scene, form, screen->wires))
        return NULL;
    for (uint32_t i = 0; i < screen->objects.count && !scene->stopped; i++) {
        const tn_decl *decl = screen->objects.items[i];
        const tn_node *earlier =
            decl->name ? tn_form_child(form, decl->name, strlen(decl->name)) : NULL;
        if (decl->remove) {
            refuse_removal(scene, form, &(family){0}, decl);
            continue;
        }
        // With its type's form at hand, an object that only sets values needs no list of layers.
        if (decl->thin && decl->bases[0] && !decl->bases[1] && !decl->bases[0]->broken)
            tn_resolve_type(scene, decl->bases[0]);
        if (earlier)
            report_duplicate(scene, decl, earlier->decl);
        tn_node node = resolve_node(scene, &(mention){decl, 0}, 0, 1);
        if (!earlier && adopt(scene, form, node))
            tn_check_depth(scene, (int)node.form->height, decl->source, decl->element);
    }
    tn_array_free(scene->allocator, &screen->objects);
    form->incomplete = scene->lost_file;
    scene->object_count += form->object_count;
    tn_check_object_count(scene, scene->object_count, screen->source, screen->element);
    return screen->form = scene->stopped ? NULL : form;
}

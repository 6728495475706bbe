// Inheritance. An object is a list of layers: its bases' declarations, each once, then its own.
// Equal lists share one form, so types that multiply one another are counted and never expanded.
#include "scene/brief.h"

#include <string.h>

// Past this many a screen's index grows as it fills, since its objects may have no names.
enum { MOST_RESERVED = 1 << 21 };
enum { FEW_CHILDREN = 8, LOOK_AHEAD = 8, LAYER_COST = 32, CHILD_COST = 48 };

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

static bool is_named(const tn_node *node, const char *name, size_t length)
{
    return node->head->name && tn_is_span(node->head->name, name, length);
}

static const tn_node *find_child(const tn_form *form, const char *name, size_t length,
                                 uint32_t hash)
{
    tn_each_candidate (i, &form->names, hash)
        if (is_named(&form->children[i], name, length))
            return &form->children[i];
    for (uint32_t i = 0; !form->names.capacity && i < form->child_count; i++)
        if (is_named(&form->children[i], name, length))
            return &form->children[i];
    return NULL;
}

const tn_node *tn_form_child(const tn_form *form, const char *name, size_t length)
{
    return find_child(form, name, length, tn_hash_bytes(name, length));
}

const tn_decl *tn_node_overlay(tn_node node)
{
    const tn_decl *decl = node.head->is_brief ? NULL : (const tn_decl *)node.head;
    uint32_t count = node.form->layer_count;
    return count && node.form->layers[count - 1] == decl ? NULL : decl;
}

static void report_duplicate(tn_scene *scene, const tn_head *head, const tn_head *earlier)
{
    const tn_decl *decl = tn_read_in_full(scene, head);
    if (!decl)
        return;
    bool same = head->source == earlier->source && head->line == earlier->line &&
                head->column == earlier->column;
    tn_error(scene->diagnostics,
             tn_xml_value_at(head->source->xml, decl->element, tn_xml_find(decl->element, "name")),
             "duplicate-name", "there is already an object named '%s' here%s", head->name,
             same ? ", because this file is included twice" : "");
    if (!same)
        tn_note(scene->diagnostics, tn_head_at(earlier), "'%s' was first declared here",
                head->name);
    tn_scene_weigh_errors(scene);
}

static void refuse_removal(tn_scene *scene, tn_form *form, const family *f, const tn_decl *decl)
{
    if (form->incomplete)
        return;
    form->failed = true;
    tn_location at = tn_xml_at(decl->head.source->xml, decl->element);
    if (!decl->head.name) {
        tn_error(scene->diagnostics, at, "nothing-to-remove",
                 "to remove an inherited child, give its name");
        return;
    }
    tn_suggestion suggestion = {.wrong = decl->head.name};
    tn_each (other, &f->siblings)
        if (!tn_scene_suggest(scene, &suggestion, other->removed ? NULL : other->name))
            break;
    tn_error(scene->diagnostics, at, "nothing-to-remove",
             "cannot remove '%s': no such child is inherited%s", decl->head.name, suggestion.text);
    tn_scene_weigh_errors(scene);
}

static void add_to_family(tn_scene *scene, tn_form *form, family *f, const tn_decl *decl,
                          uint32_t layer)
{
    uint32_t hash = decl->head.hash, place = f->mentions.count;
    sibling *known = NULL;
    tn_each_candidate (i, &f->names, hash)
        if (decl->head.name && strcmp(f->siblings.items[i].name, decl->head.name) == 0)
            known = &f->siblings.items[i];
    if (known && known->layer == layer) {
        form->failed = true;
        report_duplicate(scene, &decl->head, &f->mentions.items[known->last].decl->head);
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
                             (sibling){decl->head.name, place, place, layer, false}) &&
               decl->head.name &&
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
        return (tn_node){form, &decl->head};

    uint32_t bottom = scene->layers.count;
    scene->mark++;
    do {
        push_layers(scene, decl = mentions[first].decl);
    } while ((first = mentions[first].next));
    uint32_t count = scene->layers.count - bottom;
    form = NULL;
    if (tn_scene_spend(scene, LAYER_COST, decl->head.source, decl->element) &&
        tn_check_depth(scene, depth, decl->head.source, decl->element)) {
        if (decl->thin && !lacks_a_base(decl))
            form = resolve_layers(scene, bottom, count - 1, depth);
        if (!scene->stopped && !(form && can_lie_over(form, decl)))
            form = resolve_layers(scene, bottom, count, depth);
    }
    scene->layers.count = bottom;
    return (tn_node){form, &decl->head};
}

static bool index_children(tn_scene *scene, tn_form *form, uint32_t count)
{
    return count <= FEW_CHILDREN || tn_index_reserve(scene->allocator, &form->names, count) ||
           tn_scene_out_of_memory(scene);
}

static bool adopt(tn_scene *scene, tn_form *form, tn_node child)
{
    const tn_head *head = child.head;
    if (scene->stopped || !child.form)
        return false;
    if (head->name && form->names.capacity &&
        !tn_index_add(scene->allocator, &form->names, head->hash, form->child_count))
        return tn_scene_out_of_memory(scene);
    form->children[form->child_count++] = child;
    form->object_count += child.form->object_count;
    form->height = TN_MAX(form->height, child.form->height + 1);
    form->contextual |= child.form->contextual;
    form->failed |= child.form->failed;
    const tn_decl *decl = form->object_count > TN_MAX_OBJECTS ? tn_read_in_full(scene, head) : NULL;
    return decl ? tn_check_object_count(scene, form->object_count, head->source, decl->element)
                : !scene->stopped;
}

static bool merge_children(tn_scene *scene, tn_form *form, int depth)
{
    family f = {0};
    for (uint32_t layer = 0; layer < form->layer_count; layer++)
        for (const tn_decl *decl = form->layers[layer]->first_child;
             decl && tn_scene_spend(scene, CHILD_COST, decl->head.source, decl->element);
             decl = decl->next)
            add_to_family(scene, form, &f, decl, layer);
    if (!scene->stopped && f.siblings.count && index_children(scene, form, f.siblings.count) &&
        (form->children = tn_scene_alloc(scene, f.siblings.count * sizeof *form->children)))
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
    if (count && !tn_check_depth(scene, (int)form->height, form->layers[count - 1]->head.source,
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

// The form of a brief's types. NULL if it adds a component to them, or they are faulty.
static tn_form *form_under(tn_scene *scene, const tn_brief *brief)
{
    tn_ancestry *ancestry = brief->ancestry;
    if (!ancestry->form && !lacks_a_base(ancestry->model)) {
        scene->mark++;
        push_layers(scene, ancestry->model);
        if (tn_scene_spend(scene, 0, brief->head.source, ancestry->model->element))
            ancestry->form = resolve_layers(scene, 0, scene->layers.count - 1, 1);
        scene->layers.count = 0;
    }
    for (const tn_patch *patch = NULL; ancestry->form && (patch = tn_next_patch(brief, patch));)
        if (patch->type != TN_OBJECT_PATCH && tn_patched_part(ancestry->form, patch) < 0)
            return NULL;
    return ancestry->form;
}

tn_node tn_resolve_object(tn_scene *scene, tn_form *screen, const tn_head *head)
{
    tn_form *form = head->is_brief ? form_under(scene, tn_brief_of(head)) : NULL;
    const tn_decl *decl = form || scene->stopped ? NULL : tn_read_in_full(scene, head);
    if (!decl)
        return (tn_node){form, head};
    if (decl->remove) {
        refuse_removal(scene, screen, &(family){0}, decl);
        return (tn_node){NULL, head};
    }
    // A file that is included many times would have its briefs read as often.
    scene->spent += head->is_brief ? 16 * (uint64_t)tn_brief_of(head)->length : 0;
    if (!tn_scene_spend(scene, 0, head->source, decl->element))
        return (tn_node){NULL, head};
    // With its type's form at hand, an object that only sets values needs no list of layers.
    if (decl->thin && decl->bases[0] && !decl->bases[1] && !decl->bases[0]->broken)
        tn_resolve_type(scene, decl->bases[0]);
    return resolve_node(scene, &(mention){decl, 0}, 0, 1);
}

// The screen's list of objects becomes its form's children, in place.
tn_form *tn_resolve_screen(tn_scene *scene, tn_unit *screen)
{
    const tn_nodes *objects = &screen->objects;
    tn_form *form = new_form(scene, 0);
    if (!form || !tn_merge_wires(scene, form, screen->wires) ||
        !index_children(scene, form, TN_MIN(objects->count, MOST_RESERVED)))
        return NULL;
    form->children = objects->items;
    for (uint32_t i = 0; i < objects->count && !scene->stopped; i++) {
        if (i + 2 * LOOK_AHEAD < objects->count && form->names.capacity) {
            __builtin_prefetch(objects->items[i + 2 * LOOK_AHEAD].head);
            __builtin_prefetch(&form->names.cells[objects->items[i + LOOK_AHEAD].head->hash &
                                                  (form->names.capacity - 1)]);
        }
        const tn_head *head = objects->items[i].head;
        const tn_node *earlier =
            head->name ? find_child(form, head->name, strlen(head->name), head->hash) : NULL;
        tn_node node = tn_resolve_object(scene, form, head);
        if (earlier)
            report_duplicate(scene, head, earlier->head);
        else
            adopt(scene, form, node);
    }
    form->incomplete = scene->lost_file;
    scene->object_count += form->object_count;
    tn_check_object_count(scene, scene->object_count, screen->source, screen->element);
    return screen->form = scene->stopped ? NULL : form;
}

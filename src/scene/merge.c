// How the components of a form's layers merge.
#include "scene/model.h"

#include "scene/clip_check.h"
#include "scene/rules.h"

#include "scene/wiring.h"

#include <string.h>

typedef struct merger {
    tn_scene *scene;
    tn_form *form;
    uint32_t layer; // From 1.
} merger;

// Unnamed components pair up with what was there when the layer began, whatever it removes or adds.
static int find_inherited(const tn_form_part *parts, uint32_t count, int parent,
                          const tn_part_decl *decl, uint32_t layer)
{
    uint32_t skip = decl->name ? 0 : decl->ordinal;
    for (uint32_t i = 0; i < count; i++) {
        const tn_form_part *part = &parts[i];
        if (part->info != decl->info || part->parent != parent || part->added_by == layer ||
            !part->name != !decl->name)
            continue;
        if (decl->name ? !part->removed_by && strcmp(part->name, decl->name) == 0
                       : (!part->removed_by || part->removed_by == layer) && skip-- == 0)
            return (int)i;
    }
    return -1;
}

int tn_overlaid_part(const tn_form *form, const tn_part_decl *decl)
{
    return find_inherited(form->parts, form->part_count, -1, decl, UINT32_MAX);
}

tn_part_decl *tn_part_overlay(tn_node node, int part)
{
    const tn_decl *overlay = tn_node_overlay(node);
    for (tn_part_decl *decl = overlay ? overlay->parts : NULL; decl; decl = decl->next)
        if (tn_overlaid_part(node.form, decl) == part)
            return decl;
    return NULL;
}

static void refuse_removal(const merger *m, const tn_part_decl *decl)
{
    if (m->form->incomplete)
        return;
    tn_suggestion suggestion = {.wrong = decl->name ? decl->name : ""};
    tn_each (part, &m->scene->parts)
        if (part->info == decl->info && part->name && !part->removed_by)
            tn_suggest(&suggestion, part->name);
    m->form->failed = true;
    tn_error(m->scene->diagnostics, tn_xml_at(decl->source->xml, decl->element),
             "nothing-to-remove", "cannot remove %s%s%s: no such component is inherited%s",
             decl->info->type->name, decl->name ? ":" : "", decl->name ? decl->name : "",
             suggestion.text);
}

static void merge_list(const merger *m, tn_part_decl *first, int parent)
{
    tn_scene *scene = m->scene;
    for (tn_part_decl *decl = first; decl; decl = decl->next) {
        if (!tn_scene_spend(scene, sizeof(tn_form_part) + scene->parts.count, decl->source,
                            decl->element))
            return;
        int place = find_inherited(scene->parts.items, scene->parts.count, parent, decl, m->layer);
        if (decl->remove) {
            if (place < 0)
                refuse_removal(m, decl);
            else
                scene->parts.items[place].removed_by = m->layer;
            continue;
        }
        tn_applied *applied = tn_scene_alloc(scene, sizeof *applied);
        if (!applied)
            return;
        applied->decl = decl;
        if (place >= 0) {
            tn_form_part *part = &scene->parts.items[place];
            part->last = part->last->next = applied;
        } else if (tn_scene_push(scene, &scene->parts,
                                 (tn_form_part){decl->info, decl->name, NULL, applied, applied,
                                                parent, .added_by = m->layer})) {
            place = (int)scene->parts.count - 1;
        }
        merge_list(m, decl->first_child, place);
    }
}

// Copies what was not removed, each part before its children. A child comes after its parent.
static void flatten(const merger *m, int from_parent, int to_parent)
{
    tn_form *form = m->form;
    for (int i = from_parent + 1; i < (int)m->scene->parts.count; i++) {
        const tn_form_part *part = &m->scene->parts.items[i];
        if (part->parent != from_parent || part->removed_by)
            continue;
        form->parts[form->part_count] = *part;
        form->parts[form->part_count].parent = to_parent;
        flatten(m, i, (int)form->part_count++);
    }
}

static const char *join_picks(tn_scene *scene, const tn_form_part *part)
{
    tn_text text = {.allocator = scene->allocator};
    for (int i = 0; i < part->info->need_count; i++) {
        const tn_need *need = &part->info->needs[i];
        const char *name = tn_written_text(part, need);
        if (*name)
            tn_text_printf(&text, "%s%s=%s", text.length ? ";" : "", need->name, name);
    }
    const char *picks = text.length ? tn_arena_text(&scene->arena, text.bytes) : NULL;
    if (text.failed || (text.length && !picks))
        tn_scene_out_of_memory(scene);
    tn_text_free(&text);
    return picks;
}

static void find_followers(tn_scene *scene, tn_form_part *part)
{
    const tn_type_info *info = part->info;
    tn_follower found[TN_MAX_FIELDS];
    for (int i = 0; i < info->field_count; i++) {
        const tn_field *field = &info->fields[i];
        if (field->initial_from && !tn_last_setting(part, NULL, field, TN_WHOLE, NULL))
            found[part->follower_count++] =
                (tn_follower){field->offset, tn_type_field(info, field->initial_from)->offset};
    }
    if (part->follower_count && !(part->followers = tn_arena_copy(
                                      &scene->arena, found, part->follower_count * sizeof *found)))
        tn_scene_out_of_memory(scene);
}

static void sum_up(tn_scene *scene, tn_form *form, tn_form_part *part)
{
    const tn_type_info *info = part->info;
    for (int i = 0; i < info->need_count; i++)
        form->contextual |=
            info->needs[i].kind == TN_NEED_ANCESTOR || info->needs[i].kind == TN_NEED_OBJECT;
    form->contextual |= tn_names_clips(info);
    form->has_rules |= tn_rules_of(info) != NULL;
    find_followers(scene, part);
    bool has_picks = false;
    for (const tn_applied *applied = part->first; applied; applied = applied->next) {
        for (int i = 0; i < applied->decl->setting_count; i++) {
            form->has_links |= applied->decl->settings[i].role == TN_ROLE_LINK;
            form->contextual |= applied->decl->settings[i].role == TN_ROLE_VALUE &&
                                tn_holds_addresses(applied->decl->settings[i].field);
            has_picks |= applied->decl->settings[i].role == TN_ROLE_PICK;
        }
    }
    if (has_picks)
        part->picks = join_picks(scene, part);
}

// A list of wires is in reverse. With NULL `form->wires` this only counts.
static void add_wires(tn_form *form, tn_wire *list, int part)
{
    for (const tn_wire *wire = list; wire; wire = wire->next)
        form->wire_count++;
    uint32_t place = form->wire_count;
    for (tn_wire *wire = list; wire && form->wires; wire = wire->next)
        form->wires[--place] = (tn_form_wire){wire, form, .part = part};
}

static void add_all_wires(tn_form *form, tn_wire *own)
{
    form->wire_count = 0;
    for (int i = 0; i < (int)form->part_count; i++)
        for (const tn_applied *applied = form->parts[i].first; applied; applied = applied->next)
            add_wires(form, applied->decl->wires, i);
    for (uint32_t i = 0; i < form->layer_count; i++)
        add_wires(form, form->layers[i]->wires, -1);
    add_wires(form, own, -1);
}

bool tn_merge_wires(tn_scene *scene, tn_form *form, tn_wire *own)
{
    add_all_wires(form, own);
    if (!form->wire_count)
        return true;
    size_t size = form->wire_count * sizeof *form->wires;
    if (!(form->wires = tn_scene_alloc(scene, size)))
        return false;
    add_all_wires(form, own);
    form->contextual = true;
    return tn_scene_spend(scene, size, form->wires->wire->source, form->wires->wire->element);
}

bool tn_merge_parts(tn_scene *scene, tn_form *form)
{
    merger m = {scene, form, 0};
    scene->parts.count = 0;
    while (m.layer < form->layer_count && !scene->stopped)
        merge_list(&m, form->layers[m.layer++]->parts, -1);
    if (scene->stopped || !scene->parts.count)
        return !scene->stopped;
    if (!(form->parts = tn_scene_alloc(scene, scene->parts.count * sizeof *form->parts)))
        return false;
    flatten(&m, -1, -1);
    for (uint32_t i = 0; i < form->part_count; i++)
        sum_up(scene, form, &form->parts[i]);
    form->contextual |= form->has_links;
    const tn_decl *last = form->layers[form->layer_count - 1];
    return tn_check_part_count(scene, form->part_count, last->head.source, last->element) &&
           !scene->stopped;
}

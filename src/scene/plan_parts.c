// Play may have added and removed components. What it added stays, after the declared ones, and
// what it removed stays away.
#include "scene/plan.h"

#include "scene/pairing.h"
#include "world/needs.h"
#include "world/strings.h"

// Before a world is retyped it has the old classes, and afterwards the new.
static bool is_of_class(const tn_registry *registry, const tn_type *type, const tn_type_info *info)
{
    const tn_type_info *heir = type == info->type ? info : tn_successor(registry, info);
    return heir && heir->type == type;
}

// Writes the place among `live` of each of the form's parts, or -1.
static void find_declared(const tn_registry *registry, const tn_form *form, const tn_slot *live,
                          int count, int *places, bool *declared)
{
    memset(declared, 0, (size_t)count);
    for (uint32_t i = 0; i < form->part_count; i++) {
        const tn_form_part *part = &form->parts[i];
        int parent = part->parent < 0 ? 0 : places[part->parent] + 1;
        places[i] = -1;
        for (int k = 0; k < count && (part->parent < 0 || parent); k++) {
            if (!declared[k] && live[k].def.parent == parent &&
                is_of_class(registry, live[k].def.type, part->info) &&
                tn_same_or_no_text(live[k].def.name, part->name)) {
                declared[k] = true;
                places[i] = k;
                break;
            }
        }
    }
}

static void compare_with_live(tn_lineup *lineup, const tn_slot *live, int count)
{
    lineup->differs = lineup->count != count;
    lineup->moves = false;
    for (int i = 0; i < count && !lineup->differs; i++) {
        const tn_component_def *a = &live[i].def, *b = &lineup->slots[i].def;
        lineup->differs = !tn_same_ref(live[i].kept, lineup->slots[i].kept) ||
                          a->parent != b->parent || !tn_same_or_no_text(a->picks, b->picks);
        lineup->moves |=
            a->at.file != b->at.file || a->at.line != b->at.line || a->at.column != b->at.column;
    }
}

bool tn_line_up(const tn_plan *plan, const tn_revised *revised, tn_lineup *lineup)
{
    const tn_form *before = revised->before.form, *after = revised->after.form;
    tn_slot live[TN_MAX_COMPONENTS];
    int count = tn_read_composition(plan->world, revised->object, live);
    int formers[TN_MAX_COMPONENTS], places[TN_MAX_COMPONENTS];
    int slot_of_part[TN_MAX_COMPONENTS], slot_of_live[TN_MAX_COMPONENTS]; // From 1. 0: none.
    bool declared[TN_MAX_COMPONENTS];
    find_declared(plan->scene->registry, before, live, count, places, declared);
    tn_pair_parts(plan->scene->registry, before, after, formers);
    memset(slot_of_live, 0, (size_t)count * sizeof *slot_of_live);

    int made = 0;
    for (int i = 0; i < (int)after->part_count; i++) {
        const tn_form_part *part = &after->parts[i];
        int place = formers[i] < 0 ? -1 : places[formers[i]];
        int parent = part->parent < 0 ? 0 : slot_of_part[part->parent];
        slot_of_part[i] = 0;
        if ((formers[i] >= 0 && place < 0) || (part->parent >= 0 && !parent))
            continue;
        lineup->slots[made] = (tn_slot){
            place < 0 ? TN_NO_REF : live[place].kept,
            {part->info->type, NULL, part->name, part->picks, parent, false, tn_part_at(part)}};
        lineup->before[made] = formers[i];
        lineup->after[made] = i;
        slot_of_part[i] = ++made;
        if (place >= 0)
            slot_of_live[place] = made;
    }
    for (int i = 0; i < count; i++) {
        int parent = live[i].def.parent ? slot_of_live[live[i].def.parent - 1] : 0;
        if (declared[i] || (live[i].def.parent && !parent))
            continue;
        if (made == TN_MAX_COMPONENTS)
            return tn_error(
                plan->scene->diagnostics, tn_head_at(revised->after.head), "limit",
                "with those that it got in play, this object is past the limit of %d components",
                TN_MAX_COMPONENTS);
        lineup->slots[made] = live[i];
        lineup->slots[made].def.parent = parent;
        lineup->before[made] = lineup->after[made] = -1;
        slot_of_live[i] = ++made;
    }
    lineup->count = made;
    compare_with_live(lineup, live, count);
    return true;
}

// The checker has seen what the files declare, but not what play has made of it.
static bool check_needs(const tn_plan *plan, const tn_revised *revised, const tn_lineup *lineup)
{
    const tn_scene *scene = plan->scene;
    tn_part parts[TN_MAX_COMPONENTS];
    for (int i = 0; i < lineup->count; i++) {
        const tn_component_def *def = &lineup->slots[i].def;
        parts[i] =
            (tn_part){tn_registry_find(scene->registry, def->type->name), def->name, def->picks};
    }
    for (int i = 0; i < lineup->count; i++) {
        for (int k = 0; parts[i].info && k < parts[i].info->need_count; k++) {
            const tn_need *need = &parts[i].info->needs[k];
            if (need->kind != TN_NEED_SIBLING && need->kind != TN_NEED_WITH)
                continue;
            int found = tn_match_need(scene->registry, &parts[i], need, parts, lineup->count);
            if (found >= 0 || (found == TN_UNMET && need->optional))
                continue;
            const char *name = tn_name(plan->world, revised->object);
            tn_location at = lineup->slots[i].def.at;
            at = at.file ? at : tn_head_at(revised->after.head);
            if (found == TN_UNMET)
                tn_report_unmet(scene->diagnostics, at, scene->registry, name, &parts[i], need);
            else
                tn_report_ambiguous(scene->diagnostics, at, scene->registry, name, &parts[i], need,
                                    parts, lineup->count);
            tn_note(scene->diagnostics, tn_head_at(revised->after.head),
                    "that is with the components that this object has in the running game");
            return false;
        }
    }
    return true;
}

static bool is_met_above(const tn_plan *plan, const tn_need *need, tn_object object)
{
    const tn_registry *registry = plan->scene->registry;
    const tn_type_info *wanted = tn_registry_find(registry, need->target);
    tn_ref refs[TN_MAX_COMPONENTS];
    while (wanted && !TN_IS_NULL(object = tn_parent(plan->world, object)))
        for (int i = tn_list_components(plan->world, object, NULL, refs, TN_MAX_COMPONENTS); i--;)
            if (tn_type_is(tn_successor(registry, tn_component_type(plan->world, refs[i])),
                           wanted->type))
                return true;
    return false;
}

bool tn_check_instance(const tn_plan *plan, const tn_scope *scope, tn_object instance)
{
    const tn_scene *scene = plan->scene;
    const tn_form *form = scope->node.form;
    for (int i = 0; i < (int)form->part_count; i++) {
        const tn_form_part *part = &form->parts[i];
        for (int k = 0; k < part->info->need_count; k++) {
            const tn_need *need = &part->info->needs[k];
            const tn_scope *owner;
            if (need->optional || need->kind == TN_NEED_OBJECT || need->kind == TN_NEED_SERVICE ||
                tn_bind_need(scene, scope, i, need, &owner) != TN_UNMET ||
                (need->kind == TN_NEED_ANCESTOR && is_met_above(plan, need, instance)))
                continue;
            const char *name = scope->node.head->name;
            tn_report_unmet(scene->diagnostics, tn_part_at(part), scene->registry, name ? name : "",
                            &(tn_part){part->info, part->name, part->picks}, need);
            tn_note(scene->diagnostics, TN_NOWHERE, "the running game has spawned this");
            return false;
        }
    }
    for (uint32_t i = 0; i < form->child_count; i++)
        if (!tn_check_instance(plan, &(tn_scope){scope, form->children[i]}, instance))
            return false;
    return true;
}

// True unless play has pointed the field elsewhere.
static bool still_leads_to(tn_world *world, tn_ref ref, const tn_field *field, const char *names)
{
    tn_value_home home = tn_world_value_home(world, ref.object);
    tn_value named = {0};
    tn_problem problem;
    return tn_value_parse(&home, field, TN_WHOLE, names, &named.as, &problem) &&
           tn_value_equal(&home, field, &named.as,
                          (const char *)tn_deref_type(world, ref, NULL) + field->offset);
}

static void note_links(tn_plan *plan, tn_ref ref, const tn_form_part *before,
                       const tn_form_part *after)
{
    for (int i = 0; i < after->info->field_count; i++) {
        const tn_field *field = &after->info->fields[i];
        if (!tn_is_link(field))
            continue;
        const tn_field *former = tn_type_field(before->info, field->name);
        former = former && tn_is_link(former) ? former : NULL;
        const char *names = tn_written_text(after, field), *old = tn_written_text(before, former);
        if (strcmp(names, old) != 0 ||
            (former && *old && still_leads_to(plan->world, ref, former, old)))
            tn_plan_push(plan, relinks, (tn_relink){ref, field, names});
    }
}

void tn_plan_parts(tn_plan *plan, const tn_revised *revised)
{
    const tn_form *before = revised->before.form, *after = revised->after.form;
    bool alike = before->part_count == after->part_count && !before->has_links && !after->has_links;
    for (uint32_t i = 0; alike && i < after->part_count; i++) {
        const tn_form_part *a = &before->parts[i], *b = &after->parts[i];
        alike = a->info == b->info && a->parent == b->parent &&
                tn_same_or_no_text(a->name, b->name) && tn_same_or_no_text(a->picks, b->picks);
    }
    if (alike)
        return;
    tn_lineup lineup;
    if (!tn_line_up(plan, revised, &lineup) || !check_needs(plan, revised, &lineup)) {
        plan->failed = true;
        return;
    }
    for (int i = 0; i < lineup.count; i++)
        if (lineup.before[i] >= 0)
            note_links(plan, lineup.slots[i].kept, &before->parts[lineup.before[i]],
                       &after->parts[lineup.after[i]]);
}

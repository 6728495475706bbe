#include "scene/plan.h"

#include "scene/brief.h"
#include "scene/pairing.h"

// One declaration in one version.
typedef struct version {
    tn_node node;
    uint64_t key;
} version;

static bool same_place(tn_location a, tn_location b)
{
    return a.file == b.file && a.line == b.line && a.column == b.column;
}

static bool same_bytes(tn_plan *plan, const tn_form_part *a, const tn_form_part *b)
{
    size_t size = a->info->type->size;
    char *bytes = tn_arena_alloc(&plan->scene->scratch, 2 * size + 1);
    if (bytes) {
        tn_bake_part(a, bytes);
        tn_bake_part(b, bytes + size);
    }
    bool same = bytes && memcmp(bytes, bytes + size, size) == 0;
    tn_arena_clear(&plan->scene->scratch);
    return same;
}

static bool same_outline(const tn_form_part *a, const tn_form_part *b)
{
    return a->info == b->info && a->parent == b->parent && tn_same_or_no_text(a->name, b->name) &&
           tn_same_or_no_text(a->picks, b->picks) && a->follower_count == b->follower_count &&
           (!a->follower_count ||
            memcmp(a->followers, b->followers, a->follower_count * sizeof *a->followers) == 0) &&
           tn_part_enabled(a) == tn_part_enabled(b) && same_place(tn_part_at(a), tn_part_at(b));
}

static bool same_node(tn_plan *plan, tn_node a, tn_node b);

// Most objects share their form with many others, so the answer is kept.
static tn_likeness compare_forms(tn_plan *plan, const tn_form *a, tn_form *b)
{
    if (b->likeness.before == a && b->likeness.mark == plan->mark)
        return b->likeness;
    // What its names lead to may have changed, even where they have not.
    bool alike = !a->contextual && !b->contextual && a->part_count == b->part_count &&
                 a->part_count <= 64 &&
                 memcmp(&a->placement, &b->placement, offsetof(tn_object_values, enabled) + 1) == 0;
    uint64_t changed = 0;
    for (uint32_t i = 0; alike && i < a->part_count; i++)
        if ((alike = same_outline(&a->parts[i], &b->parts[i])))
            changed |= (uint64_t)!same_bytes(plan, &a->parts[i], &b->parts[i]) << i;
    bool same = alike && !changed && a->child_count == b->child_count;
    for (uint32_t i = 0; same && i < a->child_count; i++)
        same = same_node(plan, a->children[i], b->children[i]);
    return b->likeness = (tn_likeness){a, changed, plan->mark, alike, same};
}

// True only if there is surely nothing to do.
static bool same_node(tn_plan *plan, tn_node a, tn_node b)
{
    if (a.head != b.head) {
        const tn_brief *x = tn_brief_of(a.head), *y = tn_brief_of(b.head);
        if (!x || !y || !same_place(tn_head_at(a.head), tn_head_at(b.head)) ||
            !tn_same_or_no_text(a.head->name, b.head->name) || x->patch_bytes != y->patch_bytes ||
            memcmp(x->patches, y->patches, x->patch_bytes) != 0)
            return false;
    }
    return compare_forms(plan, a.form, b.form).is_same;
}

static void count_objects(tn_plan *plan)
{
    if (!plan->counted && !tn_take_census(plan->scene->allocator, plan->census, plan->world))
        plan->failed = !tn_scene_out_of_memory(plan->scene);
    plan->counted = true;
}

// A screen's declaration has at most one object, so a census that still knows it will do.
static void count_if_unsure(tn_plan *plan, uint64_t key)
{
    const tn_counted *known = plan->counted ? NULL : tn_census_first(plan->census, key);
    if (!known || tn_object_key(plan->world, known->object) != key)
        count_objects(plan);
}

static void check_name_is_free(tn_plan *plan, tn_object parent, const tn_head *head)
{
    if (head->name && !TN_IS_NULL(tn_find_child(plan->world, parent, head->name)))
        plan->failed = !tn_error(
            plan->scene->diagnostics, tn_head_at(head), "duplicate-name",
            "the running game has already made an object named '%s' here; choose another name",
            head->name);
}

static void doom(tn_plan *plan, version gone)
{
    count_if_unsure(plan, gone.key);
    tn_each_counted (counted, plan->census, gone.key)
        tn_plan_push(plan, doomed, counted->object);
    // Play may have taken its children elsewhere.
    for (uint32_t i = 0, unnamed = 0; i < gone.node.form->child_count; i++) {
        tn_node child = gone.node.form->children[i];
        doom(plan, (version){child, tn_next_key(gone.key, child.head->name, &unnamed)});
    }
}

static void bear(tn_plan *plan, uint64_t parent_key, version child, uint32_t place)
{
    tn_seat seat = {.node = child.node, .key = child.key, .place = place};
    if (parent_key == TN_SCREEN_KEY) {
        check_name_is_free(plan, TN_NO_OBJECT, child.node.head);
        tn_plan_push(plan, seats, seat);
        return;
    }
    tn_each_counted (parent, plan->census, parent_key) {
        check_name_is_free(plan, seat.parent = parent->object, child.node.head);
        tn_plan_push(plan, seats, seat);
    }
}

static void compare(tn_plan *plan, version before, version after, bool is_spawned);

static bool changes_order(const uint32_t *formers, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (formers[i] == TN_UNPAIRED || (i && formers[i] < formers[i - 1]))
            return true;
    return false;
}

// `keys` has room for those of the old children. It keeps the ones that no new child has taken.
static void compare_paired(tn_plan *plan, version before, version after, const uint32_t *formers,
                           uint64_t *keys)
{
    const tn_form *old = before.node.form, *new = after.node.form;
    for (uint32_t i = 0, unnamed = 0; i < old->child_count; i++)
        keys[i] = tn_next_key(before.key, old->children[i].head->name, &unnamed);
    bool reseats = before.key != TN_SCREEN_KEY && changes_order(formers, new->child_count);
    for (uint32_t i = 0, unnamed = 0; i < new->child_count; i++) {
        version child = {new->children[i], 0};
        child.key = tn_next_key(after.key, child.node.head->name, &unnamed);
        if (formers[i] == TN_UNPAIRED) {
            bear(plan, before.key, child, i);
            continue;
        }
        version former = {old->children[formers[i]], keys[formers[i]]};
        keys[formers[i]] = 0;
        compare(plan, former, child, false);
        if (!reseats)
            continue;
        count_if_unsure(plan, former.key);
        tn_each_counted (counted, plan->census, former.key)
            tn_plan_push(plan, seats, (tn_seat){.object = counted->object, .place = i});
    }
    for (uint32_t i = 0; i < old->child_count; i++)
        if (keys[i])
            doom(plan, (version){old->children[i], keys[i]});
}

static void compare_children(tn_plan *plan, version before, version after)
{
    size_t olds = before.node.form->child_count, news = after.node.form->child_count;
    size_t size = olds * sizeof(uint64_t) + news * sizeof(uint32_t);
    if (!size)
        return;
    const tn_allocator *allocator = plan->scene->allocator;
    uint64_t *keys = tn_alloc(allocator, size);
    if (keys &&
        tn_pair_children(allocator, before.node.form, after.node.form, (uint32_t *)(keys + olds)))
        compare_paired(plan, before, after, (uint32_t *)(keys + olds), keys);
    else
        plan->failed = !tn_scene_out_of_memory(plan->scene);
    tn_free(allocator, keys, size);
}

static void compare(tn_plan *plan, version before, version after, bool is_spawned)
{
    if (plan->failed || (before.key == after.key && same_node(plan, before.node, after.node)))
        return;
    count_if_unsure(plan, before.key);
    bool renamed = before.key != after.key &&
                   !tn_same_or_no_text(before.node.head->name, after.node.head->name);
    tn_revised revised = {.before = before.node, after.node, after.key, .is_spawned = is_spawned};
    if (before.key == after.key && before.node.head == after.node.head) {
        tn_likeness likeness = compare_forms(plan, before.node.form, after.node.form);
        revised.only_parts = likeness.differs_in_values ? likeness.changed_parts : 0;
    }
    tn_each_counted (counted, plan->census, before.key) {
        revised.object = counted->object;
        if (renamed)
            check_name_is_free(plan, tn_parent(plan->world, counted->object), after.node.head);
        if (!revised.only_parts)
            tn_plan_parts(plan, &revised);
        tn_plan_push(plan, revised, revised);
    }
    compare_children(plan, before, after);
}

void tn_plan_screen(tn_plan *plan, tn_form *before, tn_form *after)
{
    plan->mark = ++plan->scene->mark;
    compare_children(plan, (version){{before, NULL}, TN_SCREEN_KEY},
                     (version){{after, NULL}, TN_SCREEN_KEY});
}

void tn_plan_object(tn_plan *plan, tn_node before, tn_node after, uint64_t key)
{
    plan->mark = ++plan->scene->mark;
    compare(plan, (version){before, key}, (version){after, key}, false);
}

void tn_plan_type(tn_plan *plan, tn_node before, tn_unit *after)
{
    uint64_t key = tn_type_key(after->name);
    if (!tn_resolve_type(plan->scene, after) || after->form->failed) {
        plan->failed = !tn_error(
            plan->scene->diagnostics, tn_head_at(&after->decl->head), "bad-type",
            "type '%s' has been spawned, and can no longer stand on its own", after->name);
        return;
    }
    plan->mark = ++plan->scene->mark;
    count_objects(plan);
    tn_node node = {after->form, &after->decl->head};
    // Only where a form is contextual do its instances differ.
    tn_each_counted (instance, plan->census, key) {
        plan->failed |= !tn_check_instance(plan, &(tn_scope){NULL, node}, instance->object);
        if (plan->failed || !node.form->contextual)
            break;
    }
    compare(plan, (version){before, key}, (version){node, key}, true);
}

void tn_plan_free(tn_plan *plan)
{
    const tn_allocator *allocator = plan->scene->allocator;
    tn_array_free(allocator, &plan->revised);
    tn_array_free(allocator, &plan->doomed);
    tn_array_free(allocator, &plan->recomposed);
    tn_array_free(allocator, &plan->seats);
    tn_array_free(allocator, &plan->relinks);
}

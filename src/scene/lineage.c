// The graph of which types mention which. Files decide its depth, so nothing here recurses.
#include "scene/model.h"

enum { LONGEST_CHAIN = 24 };

typedef struct visit {
    tn_unit *type;
    uint32_t next_use;
} visit;

typedef tn_array(visit) visits;

static tn_location extends_at(const tn_source *source, const tn_xml_element *element)
{
    return tn_xml_value_at(source->xml, element, tn_xml_find(element, "extends"));
}

static void report_cycle(tn_scene *scene, const visit *first, const visit *last,
                         const tn_type_use *closing)
{
    tn_text chain = {.allocator = scene->allocator};
    bool contains = false;
    for (const visit *at = first; at <= last; at++) {
        if (at - first == LONGEST_CHAIN && at < last) {
            tn_text_add(&chain, "... -> ");
            at = last;
        }
        tn_text_printf(&chain, "%s -> ", at->type->name);
        contains |= at->type->uses.items[at->next_use - 1].kind == TN_USE_PART;
    }
    tn_error(scene->diagnostics, extends_at(closing->source, closing->by), "cycle",
             "type '%s' %s itself, in the cycle %s%s", first->type->name,
             contains ? "contains" : "extends", tn_text_get(&chain), first->type->name);
    tn_text_free(&chain);
}

static void measure_depth(tn_scene *scene, tn_unit *type)
{
    type->depth = 0;
    tn_each (use, &type->uses) {
        if (use->kind == TN_USE_BASE) {
            type->broken |= use->type->broken;
            type->depth = TN_MAX(type->depth, use->type->depth + 1);
        }
    }
    if (type->depth > TN_MAX_DEPTH && !type->broken) {
        type->broken = true;
        tn_error(scene->diagnostics, extends_at(type->source, type->element), "limit",
                 "type '%s' is past the limit of inheritance %d deep", type->name, TN_MAX_DEPTH);
    }
}

// While a type is on the stack, its `depth` is its place there.
static void enter(tn_scene *scene, visits *stack, tn_unit *type)
{
    type->mark = scene->mark;
    type->depth = stack->count;
    (void)tn_scene_push(scene, stack, (visit){type, 0});
}

// Each cycle has an edge back to a type on the stack. With that type left out, merging ends.
void tn_check_lineage(tn_scene *scene)
{
    visits stack = {0};
    scene->mark++;
    tn_each (root, &scene->types.list) {
        if ((*root)->mark != scene->mark)
            enter(scene, &stack, *root);
        while (stack.count && !scene->stopped) {
            visit *top = &stack.items[stack.count - 1];
            if (top->next_use == top->type->uses.count) {
                measure_depth(scene, top->type);
                top->type->measured = true;
                stack.count--;
                continue;
            }
            const tn_type_use *use = &top->type->uses.items[top->next_use++];
            if (use->kind == TN_USE_SPAWN || use->type->measured)
                continue;
            if (use->type->mark != scene->mark) {
                enter(scene, &stack, use->type);
            } else {
                report_cycle(scene, &stack.items[use->type->depth], top, use);
                use->type->broken = true;
            }
        }
    }
    tn_array_free(scene->allocator, &stack);
}

bool tn_list_reached(tn_scene *scene, tn_unit *from, tn_unit_list *reached)
{
    from->mark = ++scene->mark;
    (void)tn_scene_push(scene, reached, from);
    for (uint32_t i = 0; i < reached->count && !scene->stopped; i++) {
        const tn_unit *unit = reached->items[i];
        tn_scene_spend(scene, sizeof(void *) * (uint64_t)(unit->uses.count + unit->assets.count),
                       from->source, from->element);
        tn_each (use, &unit->uses)
            if (use->type->mark != scene->mark && tn_scene_push(scene, reached, use->type))
                use->type->mark = scene->mark;
    }
    return !scene->stopped;
}

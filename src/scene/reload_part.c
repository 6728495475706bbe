// An edit inside one object or one type. Only that element is read again, into the scene as it is.
// What it replaces stays in memory until a whole reload, which is asked for once there is enough.
// Anything doubtful is left to a whole reload too, so this never reports.
#include "scene/reloading.h"

#include "scene/brief.h"
#include "scene/pairing.h"
#include "scene/sections.h"

#include <tenon/screen.h>

// Of memory that a byte of text comes to, at a guess, and the waste that any scene may have.
enum { WASTE_PER_BYTE = 8, FREE_WASTE = 256 << 10 };

static const tn_xml_element *parse_section(tn_scene *scene, const tn_span_edit *edit,
                                           tn_found_section found)
{
    const char *old = tn_xml_source(edit->source->xml, NULL) + found.kept_at;
    size_t start = edit->offset - found.offset, end = start + edit->length;
    tn_text text = {.allocator = scene->allocator};
    tn_text_add_bytes(&text, old, start);
    tn_text_add_bytes(&text, edit->text, edit->size);
    tn_text_add_bytes(&text, old + end, found.length - end);
    const tn_xml_element *element = text.failed || memchr(edit->text, '\r', edit->size)
                                        ? NULL
                                        : tn_xml_append(edit->source->xml, text.bytes, text.length,
                                                        found.section->line, found.section->column);
    scene->waste += text.length * WASTE_PER_BYTE;
    tn_text_free(&text);
    return element;
}

static bool has_use(const tn_type_use *uses, uint32_t count, tn_type_use wanted)
{
    for (uint32_t i = 0; i < count; i++)
        if (uses[i].type == wanted.type && uses[i].kind == wanted.kind)
            return true;
    return false;
}

// NULL if it has a new name, or mentions a type that its unit did not: the checks of cycles and of
// what a screen may spawn then have to be made again.
static tn_decl *read_section(tn_scene *scene, tn_unit *unit, const tn_head *former,
                             const tn_xml_element *element)
{
    tn_tag tag = unit->is_screen ? TN_TAG_OBJECT : TN_TAG_TYPE;
    if (tn_tag_of(element->name) != tag ||
        (tag == TN_TAG_TYPE && !tn_same_or_no_text(tn_xml_value(element, "name"), unit->name)))
        return NULL;
    uint32_t uses = unit->uses.count;
    scene->unit = unit;
    tn_decl *decl = tn_read_decl(scene, former->source, element, tag, 1);
    scene->unit = NULL;
    bool familiar = decl && tn_same_or_no_text(decl->head.name, former->name);
    for (uint32_t i = uses; familiar && i < unit->uses.count; i++)
        familiar = has_use(unit->uses.items, uses, unit->uses.items[i]);
    unit->uses.count = uses;
    return familiar ? decl : NULL;
}

static bool went_well(const tn_scene *scene)
{
    return !scene->stopped && !tn_diagnostics_count(scene->diagnostics) &&
           !tn_diagnostics_errors(scene->diagnostics);
}

// True if whatever an address or a need elsewhere could find in it is still there.
static bool keeps_outline(const tn_registry *registry, const tn_form *before, const tn_form *after)
{
    if (before == after)
        return true;
    if (before->child_count != after->child_count || after->part_count < before->part_count)
        return false;
    for (uint32_t i = 0; i < before->part_count; i++)
        if (before->parts[i].info != after->parts[i].info ||
            !tn_same_or_no_text(before->parts[i].name, after->parts[i].name))
            return false;
    for (uint32_t i = 0; i < before->child_count; i++)
        if (!tn_same_or_no_text(before->children[i].head->name, after->children[i].head->name) ||
            !keeps_outline(registry, before->children[i].form, after->children[i].form))
            return false;
    return true;
}

static void run_plans(tn_scene *scene, tn_plans *plans)
{
    tn_diagnostics *own = scene->diagnostics;
    scene->diagnostics = tn_game_diagnostics(scene->game);
    tn_run_plans(plans, NULL, NULL);
    scene->diagnostics = own;
}

static bool reload_object(tn_scene *scene, const tn_section *section, const tn_xml_element *element)
{
    tn_unit *screen = section->unit;
    tn_node *node = &screen->form->children[section->place], before = *node;
    const tn_decl *decl = read_section(scene, screen, before.head, element);
    tn_node after = decl ? tn_resolve_object(scene, screen->form, &decl->head) : (tn_node){0};
    if (!after.form || !went_well(scene) ||
        !keeps_outline(scene->registry, before.form, after.form) || !tn_key_objects(scene, screen))
        return false;
    *node = after;
    tn_check_object(scene, screen, after);
    const tn_screen *active = tn_find_screen(scene->game, screen->name);
    tn_plan plan = {scene, active ? tn_screen_world(active) : NULL, .census = &screen->census};
    if (active && went_well(scene))
        tn_plan_object(&plan, before, after, screen->keys.items[section->place]);
    bool accepted = went_well(scene);
    if (!accepted)
        *node = before;
    else if (active)
        run_plans(scene, &(tn_plans){&plan, 1, 1});
    tn_plan_free(&plan);
    return accepted;
}

// What merging made of a type or a screen.
typedef struct merged {
    tn_unit *unit;
    tn_form *form;
    tn_decl *decl;
    tn_nodes objects;
} merged;

typedef struct former_forms {
    tn_array(merged) units;
    tn_index by_name;
    tn_index form_layers;
    uint64_t object_count;
} former_forms;

static tn_node former_node(void *context, bool is_screen, const char *name)
{
    const former_forms *former = context;
    tn_each_candidate (i, &former->by_name, tn_hash_text(name)) {
        const merged *m = &former->units.items[i];
        if (m->unit->is_screen == is_screen && strcmp(m->unit->name, name) == 0)
            return (tn_node){m->form, m->decl ? &m->decl->head : NULL};
    }
    return (tn_node){0};
}

static bool set_aside(tn_scene *scene, former_forms *former, tn_unit *unit)
{
    tn_nodes objects = {0};
    uint32_t count = unit->objects.count;
    if (!tn_array_reserve(scene->allocator, &objects, count) ||
        !tn_index_add(scene->allocator, &former->by_name, tn_hash_text(unit->name),
                      former->units.count) ||
        !tn_array_push(scene->allocator, &former->units,
                       (merged){unit, unit->form, unit->decl, unit->objects})) {
        tn_array_free(scene->allocator, &objects);
        return false;
    }
    if ((objects.count = count))
        memcpy(objects.items, unit->objects.items, count * sizeof(tn_node));
    unit->objects = objects;
    unit->form = NULL;
    unit->spawned_on = NULL;
    return true;
}

static void forget_ancestries(tn_scene *scene)
{
    tn_each (ancestry, &scene->ancestries)
        (*ancestry)->form = NULL;
}

static bool set_forms_aside(tn_scene *scene, former_forms *former)
{
    former->form_layers = scene->form_layers;
    former->object_count = scene->object_count;
    scene->form_layers = (tn_index){0};
    scene->object_count = 0;
    forget_ancestries(scene);
    bool whole = true;
    tn_each (type, &scene->types.list)
        whole = whole && set_aside(scene, former, *type);
    tn_each (screen, &scene->screens.list)
        whole = whole && set_aside(scene, former, *screen);
    return whole;
}

// Frees the large parts of one version, after putting the former back unless `accepted`.
static void end_merge(tn_scene *scene, former_forms *former, bool accepted)
{
    tn_each (m, &former->units) {
        merged dropped = *m;
        if (!accepted) {
            dropped = (merged){m->unit, m->unit->form, NULL, m->unit->objects};
            m->unit->form = m->form;
            m->unit->decl = m->decl;
            m->unit->objects = m->objects;
        }
        if (m->unit->is_screen && dropped.form) {
            dropped.form->child_count = 0;
            tn_index_free(scene->allocator, &dropped.form->names);
        }
        tn_array_free(scene->allocator, &dropped.objects);
    }
    tn_index_free(scene->allocator, accepted ? &former->form_layers : &scene->form_layers);
    if (!accepted) {
        scene->form_layers = former->form_layers;
        scene->object_count = former->object_count;
        forget_ancestries(scene);
    }
    tn_array_free(scene->allocator, &former->units);
    tn_index_free(scene->allocator, &former->by_name);
}

static bool reload_type(tn_scene *scene, tn_unit *type, const tn_xml_element *element)
{
    tn_decl *decl = read_section(scene, type, &type->decl->head, element);
    tn_unit *const *old = type->decl->bases, *const *new = decl ? decl->bases : old;
    while (*old && *old == *new)
        old++, new++;
    if (!decl || *old || *new || !went_well(scene))
        return false;
    former_forms former = {0};
    tn_plans plans = {0};
    bool accepted = set_forms_aside(scene, &former);
    if (accepted) {
        type->decl = decl;
        tn_merge_and_check(scene);
        accepted = went_well(scene) &&
                   tn_plan_worlds(scene, &(tn_former_scene){former_node, &former}, &plans) &&
                   went_well(scene);
    }
    if (accepted) {
        type->element = element;
        run_plans(scene, &plans);
    }
    tn_free_plans(scene, &plans);
    end_merge(scene, &former, accepted);
    return accepted;
}

tn_reload_result tn_reload_part(tn_scene *scene, const tn_span_edit *edit)
{
    tn_source *source = edit->source;
    if (scene->is_tainted || scene->waste > FREE_WASTE + scene->text_size * 2)
        return TN_RELOAD_REFUSED;
    tn_found_section found = tn_find_section(scene, source, edit->offset, edit->length);
    const tn_xml_element *element = found.section ? parse_section(scene, edit, found) : NULL;
    if (!element ||
        !tn_array_reserve(scene->allocator, &source->splices, source->splices.count + 1) ||
        !(scene->trial || (scene->trial = tn_diagnostics_create(scene->allocator))))
        return TN_RELOAD_REFUSED;

    tn_diagnostics *game = scene->diagnostics;
    uint64_t spent = scene->spent;
    tn_unit *unit = found.section->unit;
    scene->diagnostics = scene->trial;
    scene->spent = 0;
    bool accepted = unit->is_screen ? reload_object(scene, found.section, element)
                                    : reload_type(scene, unit, element);
    // A fault is marked where it was found, so that it would not be reported a second time.
    scene->is_tainted = !went_well(scene);
    scene->waste += scene->spent;
    scene->spent = spent;
    scene->stopped = false;
    scene->diagnostics = game;
    if (!accepted)
        return TN_RELOAD_REFUSED;
    tn_splice_section(source, found.section, element);
    return unit->is_screen ? TN_RELOAD_OBJECT : TN_RELOAD_TYPE;
}

// The bindings that a game's files declare, which are replaced when the files are.
#include "engine/live.h"

#include "base/report.h"
#include "input/bindings.h"

typedef __typeof__(((tn_bindings *)0)->list) binding_list;

typedef struct tn_saved_bindings {
    binding_list unwritten, declared;
    binding_list in_use; // While others are being bound. The game may have changed them.
    bool is_rebinding;
    tn_diagnostics *report; // Of the reload in progress.
} saved_bindings;

static bool copy(const tn_engine *engine, binding_list *to, const binding_list *from)
{
    if (!tn_array_reserve(engine->def.allocator, to, from->count))
        return false;
    to->count = 0;
    tn_each (binding, from)
        to->items[to->count++] = *binding;
    return true;
}

static bool are_same(const binding_list *left, const binding_list *right)
{
    bool same = left->count == right->count;
    for (uint32_t i = 0; same && i < left->count; i++) {
        const tn_binding *a = &left->items[i], *b = &right->items[i];
        same = a->kind == b->kind && a->code == b->code && a->action == b->action &&
               a->half == b->half && a->dead_zone == b->dead_zone && a->players == b->players;
    }
    return same;
}

saved_bindings *tn_save_bindings(tn_engine *engine)
{
    saved_bindings *saved = tn_new(engine->def.allocator, saved_bindings);
    if (saved && copy(engine, &saved->unwritten, &engine->bindings->list))
        return saved;
    tn_delete(engine->def.allocator, saved);
    return NULL;
}

bool tn_note_declared_bindings(tn_engine *engine)
{
    return copy(engine, &engine->live->bindings->declared, &engine->bindings->list);
}

void tn_engine_bind_action(void *context, const tn_scene_action *action,
                           tn_diagnostics *diagnostics)
{
    tn_engine *engine = context;
    tn_array(tn_binding_attribute) attributes = {0};
    bool complete = true;
    for (uint32_t i = 0; i < action->element->attribute_count; i++) {
        const tn_xml_attribute *attribute = &action->element->attributes[i];
        tn_binding_attribute entry = {attribute->name, attribute->value,
                                      tn_xml_name_at(action->xml, action->element, attribute),
                                      tn_xml_value_at(action->xml, action->element, attribute)};
        complete = complete && tn_array_push(engine->def.allocator, &attributes, entry);
    }
    engine->bindings->diagnostics = diagnostics;
    if (complete)
        tn_bind_attributes(engine->bindings, attributes.items, (int)attributes.count,
                           tn_xml_at(action->xml, action->element));
    else
        tn_report_no_memory(diagnostics);
    engine->bindings->diagnostics = engine->diagnostics;
    tn_array_free(engine->def.allocator, &attributes);
}

// Goes back to the bindings that there were before any file.
static void begin_rebinding(void *context)
{
    tn_engine *engine = context;
    saved_bindings *saved = engine->live->bindings;
    saved->is_rebinding = true;
    saved->in_use = engine->bindings->list;
    engine->bindings->list = (binding_list){0};
    if (!copy(engine, &engine->bindings->list, &saved->unwritten))
        tn_report_no_memory(saved->report);
}

// Keeps the new ones if they are `accepted` and the files now declare other ones than they did.
static void end_rebinding(tn_engine *engine, bool accepted)
{
    saved_bindings *saved = engine->live->bindings;
    tn_bindings *bindings = engine->bindings;
    if (!saved->is_rebinding)
        return;
    saved->is_rebinding = false;
    if (accepted && !are_same(&bindings->list, &saved->declared)) {
        tn_note_declared_bindings(engine);
        tn_array_free(engine->def.allocator, &saved->in_use);
    } else {
        tn_array_free(engine->def.allocator, &bindings->list);
        bindings->list = saved->in_use;
    }
    if (engine->shown)
        tn_bindings_refresh(bindings);
}

tn_reload_result tn_engine_take_changes(void *engine, const tn_file_change *changes, int count,
                                        tn_diagnostics *report)
{
    tn_engine *self = engine;
    self->live->bindings->report = report;
    tn_reload_def def = {changes, count, report, begin_rebinding, tn_engine_bind_action, engine};
    tn_reload_result result = tn_scene_reload(self->scene, &def);
    end_rebinding(self, result != TN_RELOAD_REFUSED);
    return result;
}

void tn_free_saved_bindings(const tn_engine *engine, saved_bindings *saved)
{
    if (!saved)
        return;
    tn_array_free(engine->def.allocator, &saved->unwritten);
    tn_array_free(engine->def.allocator, &saved->declared);
    tn_delete(engine->def.allocator, saved);
}

// Fields and methods by name.
#include "base/name.h"
#include "reflect/description.h"
#include "reflect/values.h"
#include "world/state.h"
#include "world/strings.h"

#include <tenon/change.h>
#include <tenon/strings.h>

#include <string.h>

// One member of one live component.
typedef struct target {
    const tn_world *world;
    tn_ref ref;
    const tn_type_info *info;
    char *data;
    const char *member;
} target;

static bool find_target(const tn_world *world, tn_ref ref, const char *member, target *found)
{
    *found = (target){.world = world, .ref = ref, .member = member};
    if (!world)
        return false;
    if (member && (found->info = tn_component_type(world, ref)) &&
        (found->data = tn_deref_type(world, ref, NULL)))
        return true;
    if (member)
        tn_error(tn_world_diagnostics(world), TN_NOWHERE, "stale-handle",
                 "cannot reach '%s': the component does not exist", member);
    else
        tn_error(tn_world_diagnostics(world), TN_NOWHERE, "null",
                 "the name of a field or a method is NULL");
    return false;
}

static bool report(const target *t, const tn_problem *problem)
{
    const char *object = tn_name(t->world, t->ref.object);
    return tn_error(tn_world_diagnostics(t->world), tn_component_location(t->world, t->ref),
                    problem->code, "%s%s%s.%s: %s", object, *object ? "." : "", t->info->type->name,
                    t->member, problem->text);
}

static const tn_field *find_field(const target *t, const char *name)
{
    const tn_field *field = tn_type_field(t->info, name);
    if (field)
        return field;
    tn_suggestion suggestion = {.wrong = name};
    for (int i = 0; i < t->info->field_count; i++)
        tn_suggest(&suggestion, t->info->fields[i].name);
    tn_error(tn_world_diagnostics(t->world), tn_component_location(t->world, t->ref),
             "unknown-field", "%s has no field '%s'%s", t->info->type->name, name, suggestion.text);
    return NULL;
}

static tn_value load(const target *t, const tn_field *field)
{
    tn_value value;
    memset(&value, 0, sizeof value);
    value.kind = field->kind;
    memcpy(&value.as, t->data + field->offset, tn_kind_size(field->kind));
    return value;
}

static bool store(tn_world *world, const target *t, const tn_value_home *home,
                  const tn_field *field, const tn_value *value)
{
    void *bytes = t->data + field->offset;
    bool differs = !tn_value_equal(home, field, bytes, &value->as);
    // The mark comes first, so that a write is never left without one.
    if (differs && !tn_mark_at(world, t->ref, t->info->type, field->offset))
        return false;
    // An asset is equal with or without its path, and the path is worth having.
    if (differs || (field->kind == TN_KIND_ASSET && !TN_IS_NULL(value->as.asset.path)))
        memcpy(bytes, &value->as, tn_kind_size(field->kind));
    return true;
}

static bool convert(const tn_world *world, tn_value *value, tn_kind kind, tn_problem *problem)
{
    if (value->kind == TN_KIND_INT && kind == TN_KIND_FLOAT)
        *value = TN_FLOAT((float)value->as.integer);
    else if (value->kind == TN_KIND_INT && kind == TN_KIND_ENUM)
        value->kind = kind;
    if (value->kind != kind)
        return tn_refuse(problem, "wrong-kind", "expected a value of kind %s, not %s",
                         tn_kind_name(kind), tn_kind_name(value->kind));
    if (kind == TN_KIND_OBJECT && !TN_IS_NULL(value->as.object) &&
        !tn_exists(world, value->as.object))
        return tn_refuse(problem, "stale-handle", "the object no longer exists");
    return true;
}

tn_value tn_get_field(const tn_world *world, tn_ref ref, const char *field)
{
    target t;
    const tn_field *found = find_target(world, ref, field, &t) ? find_field(&t, field) : NULL;
    return found ? load(&t, found) : TN_NO_VALUE;
}

bool tn_set_field(tn_world *world, tn_ref ref, const char *field, tn_value value)
{
    target t;
    const tn_field *found = find_target(world, ref, field, &t) ? find_field(&t, field) : NULL;
    if (!found)
        return false;
    tn_value_home home = tn_world_value_home(world, ref.object);
    tn_problem problem;
    if (!convert(world, &value, found->kind, &problem) ||
        !tn_value_check(&home, found, &value.as, &problem))
        return report(&t, &problem);
    return store(world, &t, &home, found, &value);
}

bool tn_set_field_text(tn_world *world, tn_ref ref, const char *field, const char *text)
{
    target t;
    if (!find_target(world, ref, field, &t))
        return false;
    char name[256];
    const char *dot = strchr(field, '.');
    if (dot)
        snprintf(name, sizeof name, "%.*s", (int)(dot - field), field);
    const tn_field *found = find_field(&t, dot ? name : field);
    if (!found)
        return false;

    tn_value_home home = tn_world_value_home(world, ref.object);
    tn_value value = load(&t, found);
    int axis = dot ? tn_kind_axis(found->kind, dot + 1) : TN_WHOLE;
    tn_problem problem;
    if (!text)
        tn_refuse(&problem, "null", "the text is NULL");
    else if (dot && axis == TN_WHOLE)
        tn_refuse(&problem, "unknown-field", "a value of kind %s has no axis '%s'",
                  tn_kind_name(found->kind), dot + 1);
    else if (tn_value_parse(&home, found, axis, text, &value.as, &problem))
        return store(world, &t, &home, found, &value);
    return report(&t, &problem);
}

static const tn_method *find_method(const target *t)
{
    const tn_method *method = tn_type_method(t->info, t->member);
    if (method)
        return method;
    tn_suggestion suggestion = {.wrong = t->member};
    for (int i = 0; i < t->info->method_count; i++)
        tn_suggest(&suggestion, t->info->methods[i].name);
    tn_error(tn_world_diagnostics(t->world), tn_component_location(t->world, t->ref),
             "unknown-method", "%s has no method '%s'%s", t->info->type->name, t->member,
             suggestion.text);
    return NULL;
}

// A method may rely on its required needs, which are null until the first safe point.
static bool check_injected(const target *t, tn_problem *problem)
{
    static const tn_ref null_need;
    if (tn_is_attached(t->world, t->ref))
        return true;
    for (int i = 0; i < t->info->need_count; i++) {
        const tn_need *need = &t->info->needs[i];
        uint32_t size = tn_need_size(need);
        if (!need->optional && size && memcmp(t->data + need->offset, &null_need, size) == 0)
            return tn_refuse(problem, "not-attached", "it is not attached yet, and so has no %s",
                             need->target);
    }
    return true;
}

static bool check_argument(const target *t, const tn_value_home *home, tn_kind kind,
                           tn_value *argument, tn_problem *problem)
{
    if (!convert(t->world, argument, kind, problem))
        return false;
    // A parameter does not say what its choices or its items are.
    if (kind == TN_KIND_ENUM || kind == TN_KIND_FLAGS || kind == TN_KIND_LIST)
        return true;
    return tn_value_check(home, &(tn_field){.kind = kind}, &argument->as, problem);
}

static bool check_arguments(const target *t, const tn_value_home *home, const tn_method *method,
                            const tn_value *given, int count, tn_value *checked,
                            tn_problem *problem)
{
    int wanted = 0;
    while (wanted < TN_MAX_ARGUMENTS && method->parameters[wanted].kind)
        wanted++;
    if (count != wanted)
        return tn_refuse(problem, "bad-arguments", "it takes %d argument%s, not %d", wanted,
                         wanted == 1 ? "" : "s", count);
    if (count && !given)
        return tn_refuse(problem, "null", "the arguments are NULL");
    for (int i = 0; i < count; i++) {
        checked[i] = given[i];
        tn_problem reason;
        if (!check_argument(t, home, method->parameters[i].kind, &checked[i], &reason))
            return tn_refuse(problem, reason.code, "argument '%s': %s", method->parameters[i].name,
                             reason.text);
    }
    return true;
}

bool tn_call_method(tn_world *world, tn_ref ref, const char *method, const tn_value *arguments,
                    int count, tn_value *result)
{
    target t;
    const tn_method *found = find_target(world, ref, method, &t) ? find_method(&t) : NULL;
    tn_value checked[TN_MAX_ARGUMENTS];
    tn_call call = {.world = world, .self = ref, .arguments = checked};
    bool ok = false;
    if (found) {
        tn_value_home home = tn_world_value_home(world, ref.object);
        tn_problem problem;
        ok = (check_injected(&t, &problem) &&
              check_arguments(&t, &home, found, arguments, count, checked, &problem)) ||
             report(&t, &problem);
    }
    if (ok) {
        uint64_t errors = tn_diagnostics_errors(tn_world_diagnostics(world));
        memset(&call.result, 0, sizeof call.result);
        call.result.kind = found->returns;
        call.method = found;
        call.tick = &world->tick;
        ((void (*)(void *, tn_call *))found->function)(t.data, &call);
        ok = tn_diagnostics_errors(tn_world_diagnostics(world)) == errors;
    }
    if (result)
        *result = call.result;
    return ok;
}

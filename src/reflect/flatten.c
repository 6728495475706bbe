#include "base/name.h"
#include "reflect/description.h"
#include "reflect/registry.h"
#include "reflect/values.h"

#include <string.h>

// An info under construction, with its arrays still writable.
typedef struct draft {
    tn_registry *registry;
    tn_diagnostics *diagnostics;
    const tn_type *type;
    tn_type_info inherited, info;
    char *defaults;
    tn_field *fields;
    tn_need *needs;
    tn_method *methods;
    tn_event_def *events;
    tn_handler *handlers;
    tn_provision *provisions;
    uint32_t own_phases;
    bool out_of_memory;
} draft;

static void *inherit(draft *d, const void *items, size_t count, size_t more, size_t size)
{
    void *copy = tn_arena_alloc(&d->registry->arena, (count + more) * size);
    if (!copy)
        d->out_of_memory = true;
    else if (count)
        memcpy(copy, items, count * size);
    return copy;
}

static void start_from_base(draft *d)
{
    size_t own[TN_MEMBER_VERSION + 1] = {0};
    const tn_type_info *base = NULL;
    for (const tn_member *member = tn_type_members(d->type); member->kind; member++) {
        own[member->kind]++;
        if (member->kind == TN_MEMBER_BASE)
            base = tn_registry_info(d->registry, member->as.base);
    }
    if (base)
        d->inherited = d->info = *base;
    tn_type_info *info = &d->info;
    info->type = d->type;
    info->base = base;
    size_t base_size = base ? base->type->size : 0;
    info->defaults = d->defaults =
        inherit(d, info->defaults, base_size, d->type->size - base_size, 1);
#define INHERIT(items, count, kind) \
    info->items = d->items =        \
        inherit(d, info->items, (size_t)info->count, own[kind], sizeof *d->items)
    INHERIT(fields, field_count, TN_MEMBER_FIELD);
    INHERIT(needs, need_count, TN_MEMBER_NEED);
    INHERIT(methods, method_count, TN_MEMBER_METHOD);
    INHERIT(events, event_count, TN_MEMBER_EVENT);
    INHERIT(handlers, handler_count, TN_MEMBER_HANDLER);
    INHERIT(provisions, provision_count, TN_MEMBER_PROVISION);
#undef INHERIT
}

// Fields, needs and methods each start with their name.
static bool declares(const tn_type *type, const char *name)
{
    for (const tn_member *member = tn_type_members(type); member->kind; member++) {
        if (member->kind >= TN_MEMBER_FIELD && member->kind <= TN_MEMBER_METHOD &&
            tn_name_equal(member->as.field.name, name))
            return true;
        if (member->kind == TN_MEMBER_FIELD &&
            tn_word_place(member->as.field.was, name, strlen(name)) >= 0)
            return true;
    }
    return false;
}

static void make_way_for_own_names(draft *d)
{
    for (tn_field *field = d->fields; field < d->fields + d->info.field_count; field++)
        if (field->spare_name_ && declares(d->type, field->name))
            field->name = field->spare_name_;
}

static bool clash(const draft *d, const char *sort, const char *name, const char *other)
{
    return tn_error(d->diagnostics, tn_type_location(d->type), "name-clash",
                    "%s.%s: its name clashes with the %s '%s'", d->type->name, name, sort, other);
}

static bool overlap(uint32_t a, uint32_t a_size, uint32_t b, uint32_t b_size)
{
    return a_size && b_size && a < b + b_size && b < a + a_size;
}

static bool bytes_are_free(const draft *d, const char *name, uint32_t offset, uint32_t size)
{
    const char *other = NULL;
    for (int i = 0; i < d->info.field_count; i++)
        if (overlap(offset, size, d->fields[i].offset, tn_kind_size(d->fields[i].kind)))
            other = d->fields[i].name;
    for (int i = 0; i < d->info.need_count; i++)
        if (overlap(offset, size, d->needs[i].offset, tn_need_size(&d->needs[i])))
            other = d->needs[i].name;
    return !other ||
           tn_type_fault(d->type, d->diagnostics, name, "it shares its bytes with '%s'", other);
}

// False if the field's kind cannot hold `initial`.
static bool write_initial(const tn_field *field, void *value)
{
    double initial = field->initial;
    if (field->kind == TN_KIND_FLOAT || tn_kind_axes(field->kind)) {
        for (uint32_t i = 0; i < tn_kind_size(field->kind) / sizeof(float); i++)
            ((float *)value)[i] = (float)initial;
        return true;
    }
    if (initial != floor(initial))
        return false;
    if (field->kind == TN_KIND_BOOL && (initial == 0 || initial == 1))
        *(bool *)value = initial == 1;
    else if ((field->kind == TN_KIND_INT || field->kind == TN_KIND_ENUM) && initial >= INT32_MIN &&
             initial <= INT32_MAX)
        *(int32_t *)value = (int32_t)initial;
    else if (field->kind == TN_KIND_FLAGS && initial >= 0 && initial <= UINT32_MAX)
        *(uint32_t *)value = (uint32_t)initial;
    else
        return initial == 0;
    return true;
}

static bool write_default(const draft *d, const tn_field *field)
{
    void *value = d->defaults + field->offset;
    if (field->initial_from) {
        // No file or setter can write a NaN, so it tells the world that the field was left alone.
        *(float *)value = NAN;
        return true;
    }
    if (!write_initial(field, value))
        return tn_type_fault(d->type, d->diagnostics, field->name,
                             "a field of kind %s cannot start as %g", tn_kind_name(field->kind),
                             field->initial);
    tn_value_home home = {.registry = d->registry};
    tn_problem problem;
    if (field->initial_text
            ? tn_value_parse(&home, field, TN_WHOLE, field->initial_text, value, &problem)
            : tn_value_check(&home, field, value, &problem))
        return true;
    if (strcmp(problem.code, "out-of-memory") == 0)
        return tn_type_out_of_memory(d->type, d->diagnostics);
    return tn_type_fault(d->type, d->diagnostics, field->name, "its default is not valid: %s",
                         problem.text);
}

static const tn_field *field_with_a_name_of(const draft *d, const tn_field *field)
{
    const tn_field *other = tn_type_field(&d->info, field->name);
    size_t length;
    for (const char *at = field->was, *word; (word = tn_next_word(&at, &length));)
        for (int i = 0; i < d->info.field_count; i++)
            if (tn_name_equal_span(d->fields[i].name, word, length) ||
                tn_word_place(d->fields[i].was, word, length) >= 0)
                other = &d->fields[i];
    return other;
}

static bool add_field(draft *d, tn_field field)
{
    const tn_field *other = field_with_a_name_of(d, &field);
    if (other)
        return clash(d, "field", field.name, other->name);
    if (d->info.field_count == TN_MAX_FIELDS)
        return tn_type_fault(d->type, d->diagnostics, NULL, "it has more than %d fields",
                             TN_MAX_FIELDS);
    if (!bytes_are_free(d, field.name, field.offset, tn_kind_size(field.kind)))
        return false;
    field.help = field.help ? field.help : "";
    d->fields[d->info.field_count++] = field;
    return write_default(d, &field);
}

static bool add_need(draft *d, tn_need need)
{
    int withs = need.kind == TN_NEED_WITH;
    for (int i = 0; i < d->info.need_count; i++) {
        const tn_need *other = &d->needs[i];
        withs += other->kind == TN_NEED_WITH;
        // A TN_WITH is named after its class, as a member that needs that class often is.
        if (tn_name_equal(other->name, need.name) &&
            (other->kind == TN_NEED_WITH) == (need.kind == TN_NEED_WITH))
            return clash(d, "need", need.name, other->name);
    }
    if (withs > TN_MAX_WITH)
        return tn_type_fault(d->type, d->diagnostics, NULL, "it has more than %d TN_WITH",
                             TN_MAX_WITH);
    if (!bytes_are_free(d, need.name, need.offset, tn_need_size(&need)))
        return false;
    d->needs[d->info.need_count++] = need;
    return true;
}

static bool add_event(draft *d, tn_event_def event)
{
    const tn_event_def *other = tn_type_event(&d->info, event.name);
    if (other)
        return clash(d, "event", event.name, other->name);
    event.help = event.help ? event.help : "";
    d->events[d->info.event_count++] = event;
    return true;
}

// A method, a handler or a provision takes the place of an inherited one, or else goes at the end.

static bool add_method(draft *d, tn_method method)
{
    int at = 0;
    while (at < d->info.method_count && !tn_name_equal(d->methods[at].name, method.name))
        at++;
    if (at == d->info.method_count)
        d->info.method_count++;
    else if (at >= d->inherited.method_count ||
             d->methods[at].function != d->inherited.methods[at].function)
        return clash(d, "method", method.name, d->methods[at].name);
    method.help = method.help ? method.help : "";
    d->methods[at] = method;
    return true;
}

static bool add_handler(draft *d, tn_handler handler)
{
    int at = 0;
    while (at < d->info.handler_count && !tn_name_equal(d->handlers[at].event, handler.event))
        at++;
    if (at == d->info.handler_count)
        d->info.handler_count++;
    else if (at >= d->inherited.handler_count ||
             d->handlers[at].function != d->inherited.handlers[at].function)
        return tn_type_fault(d->type, d->diagnostics, NULL, "it handles '%s' twice", handler.event);
    d->handlers[at] = handler;
    return true;
}

static bool add_provision(draft *d, tn_provision provision)
{
    int at = 0;
    while (at < d->info.provision_count && d->provisions[at].interface != provision.interface)
        at++;
    if (at == d->info.provision_count)
        d->info.provision_count++;
    else if (at >= d->inherited.provision_count ||
             d->provisions[at].functions != d->inherited.provisions[at].functions)
        return tn_type_fault(d->type, d->diagnostics, NULL, "it provides %s twice",
                             provision.interface->name);
    d->provisions[at] = provision;
    return true;
}

static bool add_callback(draft *d, tn_callback callback)
{
    if (d->own_phases & 1u << callback.phase)
        return tn_type_fault(d->type, d->diagnostics, NULL, "it has two callbacks for one phase");
    d->own_phases |= 1u << callback.phase;
    d->info.callbacks[callback.phase] = callback;
    return true;
}

static bool add_member(draft *d, const tn_member *member)
{
    switch (member->kind) {
    case TN_MEMBER_FIELD: return add_field(d, member->as.field);
    case TN_MEMBER_NEED: return add_need(d, member->as.need);
    case TN_MEMBER_METHOD: return add_method(d, member->as.method);
    case TN_MEMBER_EVENT: return add_event(d, member->as.event);
    case TN_MEMBER_HANDLER: return add_handler(d, member->as.handler);
    case TN_MEMBER_CALLBACK: return add_callback(d, member->as.callback);
    case TN_MEMBER_PROVISION: return add_provision(d, member->as.provision);
    default: return true;
    }
}

static bool check_initial_from(const draft *d, const tn_field *field)
{
    if (!field->initial_from)
        return true;
    const tn_field *source = tn_type_field(&d->info, field->initial_from);
    return (source && source->kind == TN_KIND_FLOAT && !source->initial_from) ||
           tn_type_fault(d->type, d->diagnostics, field->name,
                         "it starts as '%s', which must be a float field with a default of its own",
                         field->initial_from);
}

tn_type_info *tn_flatten_type(tn_registry *registry, const tn_type *type,
                              tn_diagnostics *diagnostics)
{
    bool ok = true;
    for (const tn_member *member = tn_type_members(type); member->kind; member++) {
        ok &= tn_check_member(type, member, diagnostics);
        if ((unsigned)member->kind > TN_MEMBER_VERSION)
            return NULL;
    }
    if (!ok)
        return NULL;

    draft d = {.registry = registry, .diagnostics = diagnostics, .type = type};
    start_from_base(&d);
    tn_type_info *info = tn_arena_alloc(&registry->arena, sizeof *info);
    if (!info || d.out_of_memory) {
        tn_type_out_of_memory(type, diagnostics);
        return NULL;
    }
    make_way_for_own_names(&d);
    for (const tn_member *member = tn_type_members(type); member->kind; member++)
        ok &= add_member(&d, member);
    for (int i = d.inherited.field_count; i < d.info.field_count; i++)
        ok &= check_initial_from(&d, &d.fields[i]);
    *info = d.info;
    return ok ? info : NULL;
}

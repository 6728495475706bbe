#include "reflect/description.h"

#include "base/name.h"
#include "reflect/values.h"

#include <string.h>

enum { LARGEST_ALIGNMENT = 16, LARGEST_SIZE = 1 << 20, MOST_FLAGS = 32 };

tn_location tn_type_location(const tn_type *type)
{
    return (tn_location){.file = type->file, .line = type->line};
}

const tn_member *tn_type_members(const tn_type *type)
{
    static const tn_member none = {.kind = TN_MEMBER_END};
    const tn_member *members = type->describe ? type->describe() : type->members;
    return members ? members : &none;
}

bool tn_type_fault(const tn_type *type, tn_diagnostics *diagnostics, const char *member,
                   const char *format, ...)
{
    char fault[400];
    va_list arguments;
    va_start(arguments, format);
    tn_vformat(fault, sizeof fault, format, arguments);
    va_end(arguments);
    return tn_error(diagnostics, tn_type_location(type), "bad-type", "%s%s%s: %s", type->name,
                    member ? "." : "", member ? member : "", fault);
}

bool tn_type_out_of_memory(const tn_type *type, tn_diagnostics *diagnostics)
{
    return tn_error(diagnostics, tn_type_location(type), "out-of-memory",
                    "out of memory while registering %s", type->name);
}

// A name must do as an XML name, and as one part of an address.
static bool is_name(const char *name)
{
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-0123456789";
    return name && !name[strspn(name, allowed)] && !strchr("-0123456789", *name) &&
           !tn_name_equal(name, "");
}

static const char *base_fault(const tn_type *type, const tn_type *base)
{
    if (!base)
        return "its base is NULL";
    if (base->is_interface)
        return "it extends an interface; use TN_PROVIDES";
    return base->size > type->size || base->alignment > type->alignment
               ? "its struct must start with its base's"
               : NULL;
}

static const char *provision_fault(const tn_provision *provision)
{
    if (!provision->interface || !provision->interface->is_interface)
        return "what it provides is not an interface";
    return provision->functions ? NULL : "it provides an interface without its functions";
}

static const char *outline_fault(const tn_type *type)
{
    if (type->members && type->describe)
        return "it has both `members` and `describe`";
    if (type->is_interface)
        return tn_type_members(type)->kind ? "an interface has no members" : NULL;
    if (type->size == 0 || type->size > LARGEST_SIZE)
        return "its size must be from 1 byte to 1 MiB";
    if (type->alignment == 0 || LARGEST_ALIGNMENT % type->alignment || type->size % type->alignment)
        return "its alignment must be 1, 2, 4, 8 or 16, and divide its size";
    const char *fault = NULL;
    int bases = 0;
    for (const tn_member *member = tn_type_members(type); member->kind && !fault; member++) {
        if (member->kind == TN_MEMBER_BASE)
            fault = bases++ ? "it has more than one base" : base_fault(type, member->as.base);
        else if (member->kind == TN_MEMBER_PROVISION)
            fault = provision_fault(&member->as.provision);
    }
    return fault;
}

bool tn_check_outline(const tn_type *type, tn_diagnostics *diagnostics)
{
    if (!is_name(type->name))
        return tn_error(
            diagnostics, tn_type_location(type), "bad-type",
            "'%s' cannot name a type: start with a letter, and use letters, digits, '_' and '-'",
            type->name ? type->name : "");
    const char *fault = outline_fault(type);
    return !fault || tn_type_fault(type, diagnostics, NULL, "%s", fault);
}

static const char *place_fault(const tn_type *type, uint32_t offset, uint32_t size)
{
    if (offset > type->size || size > type->size - offset)
        return "it lies outside the struct";
    uint32_t alignment = TN_MIN(size, 4);
    return offset % alignment || type->alignment < alignment ? "it is not aligned" : NULL;
}

static const char *choices_fault(tn_kind kind, const char *choices)
{
    if (kind != TN_KIND_ENUM && kind != TN_KIND_FLAGS)
        return choices ? "only an enum or flags can have choices" : NULL;
    int count = 0;
    size_t length;
    for (const char *at = choices, *word; (word = tn_next_word(&at, &length)); count++)
        if (tn_word_place(choices, word, length) != count)
            return "two of its choices have the same name";
    if (count == 0 || strpbrk(choices, ",;|"))
        return "it needs the names of its choices, between spaces";
    return kind == TN_KIND_FLAGS && count > MOST_FLAGS ? "it has more than 32 flags" : NULL;
}

// What `tenon check` can verify in a string.
static bool is_checked_text(const char *asset)
{
    static const char *const sorts[] = {"action",           "screen", "clip",   "number address",
                                        "writable address", "value",  "pattern"};
    for (size_t i = 0; i < TN_COUNT_OF(sorts); i++)
        if (strcmp(asset, sorts[i]) == 0)
            return true;
    return false;
}

// `kind` is the field's, or its items'.
static const char *options_fault(const tn_field *field, tn_kind kind)
{
    bool numeric = kind == TN_KIND_INT || kind == TN_KIND_FLOAT || tn_kind_axes(kind);
    bool ranged =
        (field->min != 0 || field->max != 0) && (field->min != -HUGE_VAL || field->max != HUGE_VAL);
    if (!(field->min <= field->max))
        return "its `min` is above its `max`";
    if (ranged && !numeric)
        return "only numbers and vectors can have a range";
    if (kind == TN_KIND_ASSET && !field->asset)
        return "an asset must say what it is, as in .asset = \"texture\"";
    if (kind != TN_KIND_ASSET && field->asset &&
        !(kind == TN_KIND_STRING && is_checked_text(field->asset)))
        return "`asset` is only for a tn_asset, or a string that names an action, a screen or a clip, "
               "or is one of those in address.h";
    if (field->uniform && kind != TN_KIND_VEC2 && kind != TN_KIND_VEC3)
        return "only a vec2 or a vec3 can be `uniform`";
    if (field->places_object && field->kind != TN_KIND_VEC3)
        return "only a vec3 can place its object";
    if ((field->initial != 0) + (field->initial_text != NULL) + (field->initial_from != NULL) > 1)
        return "give only one of `initial`, `initial_text` and `initial_from`";
    if (field->initial_from && field->kind != TN_KIND_FLOAT)
        return "only a float can have `initial_from`";
    if (field->initial_text && *field->initial_text && kind == TN_KIND_OBJECT)
        return "a reference to an object always starts null; use TN_NEEDS_OBJECT";
    return choices_fault(kind, field->choices);
}

static const char *field_fault(const tn_type *type, const tn_field *field)
{
    if (!tn_kind_size(field->kind))
        return "it has no kind; an enum or flags must take 4 bytes";
    if (field->kind == TN_KIND_LIST && !tn_kind_is_item(field->item))
        return "a list's items need a kind, which cannot be a list";
    if ((unsigned)field->storage > TN_DERIVED)
        return "its storage is unknown";
    if (field->storage == TN_SAVED &&
        tn_word_place("name enabled remove", field->name, strlen(field->name)) >= 0)
        return "game files use that name on every component";
    const char *fault = place_fault(type, field->offset, tn_kind_size(field->kind));
    return fault ? fault
                 : options_fault(field, field->kind == TN_KIND_LIST ? field->item : field->kind);
}

uint32_t tn_need_size(const tn_need *need)
{
    switch (need->kind) {
    case TN_NEED_SIBLING:
    case TN_NEED_ANCESTOR: return sizeof(tn_ref);
    case TN_NEED_OBJECT: return sizeof(tn_object);
    case TN_NEED_SERVICE: return sizeof(tn_service);
    default: return 0;
    }
}

static const char *need_fault(const tn_type *type, const tn_need *need)
{
    if (!need->target || !*need->target)
        return "it does not say what it needs";
    if (need->named && (need->kind == TN_NEED_OBJECT || need->kind == TN_NEED_SERVICE))
        return "`named` is only for a need of a component";
    if (need->kind == TN_NEED_WITH)
        return NULL;
    uint32_t size = tn_need_size(need);
    return size ? place_fault(type, need->offset, size) : "its kind of need is unknown";
}

static bool is_kind_or_none(tn_kind kind)
{
    return kind == TN_KIND_NONE || tn_kind_size(kind);
}

static const char *method_fault(const tn_method *method)
{
    if (!method->function)
        return "it has no function";
    for (int i = 0; i < TN_MAX_ARGUMENTS; i++) {
        const tn_parameter *parameter = &method->parameters[i];
        if (!parameter->name && !parameter->kind)
            continue;
        if (!is_name(parameter->name) || !tn_kind_size(parameter->kind))
            return "each parameter needs a name and a kind";
        if (i > 0 && !parameter[-1].kind)
            return "its parameters have a gap";
    }
    return is_kind_or_none(method->returns) ? NULL : "the kind that it returns is unknown";
}

static const char *event_fault(const tn_event_def *event)
{
    if (tn_name_equal(event->name, "moved"))
        return "the world raises the event of that name";
    return is_kind_or_none(event->carries) ? NULL : "the kind that it carries is unknown";
}

static const char *callback_fault(const tn_callback *callback)
{
    if ((unsigned)callback->phase >= TN_PHASE_COUNT || !callback->function)
        return "a callback needs a phase and a function";
    if (callback->parallel && callback->phase != TN_PHASE_UPDATE)
        return "only an update can be `parallel`";
    if (callback->render_types && callback->phase != TN_PHASE_DRAW &&
        callback->phase != TN_PHASE_PRE_RENDER)
        return "only drawing has `render_types`";
    return NULL;
}

static const char *member_fault(const tn_type *type, const tn_member *member)
{
    switch (member->kind) {
    case TN_MEMBER_FIELD: return field_fault(type, &member->as.field);
    case TN_MEMBER_NEED: return need_fault(type, &member->as.need);
    case TN_MEMBER_METHOD: return method_fault(&member->as.method);
    case TN_MEMBER_EVENT: return event_fault(&member->as.event);
    case TN_MEMBER_HANDLER: return member->as.handler.function ? NULL : "its handler is NULL";
    case TN_MEMBER_CALLBACK: return callback_fault(&member->as.callback);
    case TN_MEMBER_PROVISION:
    case TN_MEMBER_BASE: return NULL;
    case TN_MEMBER_VERSION:
        return member->as.version.migrate && !member->as.version.number
                   ? "a migration needs a version number above 0"
                   : NULL;
    default: return "a member's kind is unknown; does the list end with {0}?";
    }
}

bool tn_check_member(const tn_type *type, const tn_member *member, tn_diagnostics *diagnostics)
{
    // All of these sorts of member start with their name.
    bool named = member->kind >= TN_MEMBER_FIELD && member->kind <= TN_MEMBER_HANDLER;
    const char *name = named ? member->as.field.name : NULL;
    if (named && !is_name(name))
        return tn_type_fault(
            type, diagnostics, NULL,
            "'%s' cannot name a member: start with a letter, and use letters, digits, '_' and '-'",
            name ? name : "");
    const char *fault = member_fault(type, member);
    return !fault || tn_type_fault(type, diagnostics, name, "%s", fault);
}

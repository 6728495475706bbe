// `tenon schema --lua`: api.lua, then a class for each registered type.
#include "script/script.h"

#include "base/name.h"
#include "reflect/registry.h"

static const unsigned char api[] = {
#include "api.inc"
};

// An annotation ends with its line.
static void add_help(tn_text *text, const char *help)
{
    size_t length;
    for (const char *word; (word = tn_next_word(&help, &length));) {
        tn_text_add_char(text, ' ');
        tn_text_add_bytes(text, word, length);
    }
    tn_text_add_char(text, '\n');
}

static void add_kind(tn_text *text, tn_kind kind, const char *choices)
{
    static const char *const names[] = {"nil",     "boolean", "integer", "number", "vec2",
                                        "vec3",    "vec3",    "color",   "string", "integer",
                                        "integer", "string",  "string",  "Object", "any[]"};
    if (!choices || kind == TN_KIND_FLAGS) {
        tn_text_add(text, choices ? "string" : names[kind]);
        return;
    }
    size_t length;
    for (const char *word, *between = "("; (word = tn_next_word(&choices, &length)); between = "|")
        tn_text_printf(text, "%s\"%.*s\"", between, (int)length, word);
    tn_text_add_char(text, ')');
}

static void add_field(tn_text *text, const tn_field *field)
{
    tn_text_printf(text, "---@field %s ", field->name);
    if (field->kind == TN_KIND_FLAGS)
        tn_text_add(text, "table<string, boolean>|string");
    else
        add_kind(text, field->kind == TN_KIND_LIST ? field->item : field->kind, field->choices);
    tn_text_add(text, field->kind == TN_KIND_LIST     ? "[]"
                      : field->kind == TN_KIND_OBJECT ? "?"
                                                      : "");
    add_help(text, field->help);
}

static void add_method(tn_text *text, const tn_method *method)
{
    tn_text_printf(text, "---@field %s fun(self", method->name);
    for (int i = 0; i < TN_MAX_ARGUMENTS && method->parameters[i].kind; i++) {
        tn_text_printf(text, ", %s: ", method->parameters[i].name);
        add_kind(text, method->parameters[i].kind, NULL);
    }
    tn_text_add(text, method->returns ? "): " : ")");
    if (method->returns)
        add_kind(text, method->returns, NULL);
    add_help(text, method->help);
}

// An interface has no members of its own, so it stands for the classes that provide it.
static void add_interface(tn_text *text, const tn_registry *registry, const tn_type *interface)
{
    tn_text_printf(text, "---@alias %s Component", interface->name);
    for (int id = 0; id < tn_registry_count(registry); id++) {
        const tn_type_info *info = tn_registry_at(registry, id);
        if (info->type != interface && tn_type_is(info, interface))
            tn_text_printf(text, "|%s", info->type->name);
    }
    tn_text_add_char(text, '\n');
}

static void add_class(tn_text *text, const tn_registry *registry, const tn_type_info *info)
{
    const tn_type_info none = {0}, *base = info->base ? info->base : &none;
    tn_text_printf(text, "---@class %s: %s\n", info->type->name,
                   info->base ? base->type->name : "Component");
    for (int i = base->field_count; i < info->field_count; i++)
        add_field(text, &info->fields[i]);
    for (int i = base->need_count; i < info->need_count; i++) {
        const tn_need *need = &info->needs[i];
        const tn_type_info *target = tn_registry_find(registry, need->target);
        if (need->kind != TN_NEED_SERVICE && need->kind != TN_NEED_WITH)
            tn_text_printf(text, "---@field %s %s%s\n", need->name,
                           need->kind == TN_NEED_OBJECT ? "Object"
                           : target                     ? target->type->name
                                                        : "Component",
                           need->optional ? "?" : "");
    }
    for (int i = base->method_count; i < info->method_count; i++)
        add_method(text, &info->methods[i]);
}

void tn_lua_annotate(const tn_registry *registry, tn_text *text)
{
    tn_text_add_bytes(text, api, sizeof api);
    for (int id = 0; id < tn_registry_count(registry); id++) {
        const tn_type_info *info = tn_registry_at(registry, id);
        if (tn_has_yielded(registry, info))
            continue;
        tn_text_add(text, "\n---");
        add_help(text, info->type->help ? info->type->help : "");
        if (info->type->is_interface)
            add_interface(text, registry, info->type);
        else
            add_class(text, registry, info);
    }
    tn_text_add(text, "\n---@class Object\n");
    for (int id = 0; id < tn_registry_count(registry); id++) {
        const char *name = tn_registry_at(registry, id)->type->name;
        if (!tn_has_yielded(registry, tn_registry_at(registry, id)))
            tn_text_printf(text, "---@field %s %s?\n", name, name);
    }
}

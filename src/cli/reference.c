#include "cli/reference.h"

#include "base/name.h"
#include "base/number.h"
#include "reflect/registry.h"
#include "reflect/values.h"
#include "scene/address_check.h"

#include <ctype.h>
#include <string.h>

void tn_describe_default(tn_registry *registry, const tn_type_info *info, const tn_field *field,
                         tn_text *text)
{
    tn_value_home home = {.registry = registry};
    if (field->initial_text)
        tn_text_add(text, field->initial_text);
    else
        tn_value_format(&home, field, TN_WHOLE, (const char *)info->defaults + field->offset, text);
}

static void describe_range(const tn_field *field, tn_text *text)
{
    if (field->min == 0 && field->max == 0)
        return;
    bool has_min = isfinite(field->min), has_max = isfinite(field->max);
    if (has_min) {
        tn_text_add(text, has_max ? ", " : ", at least ");
        tn_text_add_float(text, (float)field->min);
    }
    if (has_max) {
        tn_text_add(text, has_min ? " to " : ", at most ");
        tn_text_add_float(text, (float)field->max);
    }
}

static void add_words(tn_text *text, const char *words)
{
    size_t length;
    const char *separator = "";
    for (const char *word; (word = tn_next_word(&words, &length)); separator = ", ")
        tn_text_printf(text, "%s%.*s", separator, (int)length, word);
}

void tn_describe_kind(const tn_field *field, tn_text *text)
{
    tn_kind kind = field->kind;
    if (kind == TN_KIND_LIST) {
        tn_text_add(text, "list of ");
        kind = field->item;
    }
    if (kind == TN_KIND_ENUM || kind == TN_KIND_FLAGS) {
        tn_text_add(text, kind == TN_KIND_ENUM ? "one of " : "any of ");
        add_words(text, field->choices);
    } else if (kind == TN_KIND_ASSET && field->asset) {
        tn_text_printf(text, "%s file", field->asset);
    } else if (tn_holds_addresses(field)) {
        tn_text_add(text, field->asset);
    } else if (field->asset) {
        tn_text_printf(text, "%s name", field->asset);
    } else {
        tn_text_printf(text, "%s%s", tn_kind_name(kind), field->uniform ? " or one number" : "");
        describe_range(field, text);
    }
    if (field->unit)
        tn_text_printf(text, ", in %s", field->unit);
}

// Help is plain text, so what Markdown would take for a tag or the end of a cell is escaped.
static void add_prose(tn_text *page, const char *prose)
{
    bool in_code = false;
    for (; prose && *prose; prose++) {
        in_code ^= *prose == '`';
        if (*prose == '|' || (*prose == '<' && !in_code))
            tn_text_add_char(page, '\\');
        tn_text_add_bytes(page, *prose == '\n' ? " " : prose, 1);
    }
}

static void add_link(tn_text *page, const char *name)
{
    tn_text_printf(page, "[%s](#", name);
    for (; *name; name++)
        tn_text_add_char(page, (char)tolower((unsigned char)*name));
    tn_text_add_char(page, ')');
}

static void write_field(tn_registry *registry, const tn_type_info *info, const tn_field *field,
                        tn_text *page)
{
    tn_text_printf(page, "| `%s` | ", field->name);
    tn_describe_kind(field, page);
    tn_text_add(page, " | ");

    tn_text initial = {0};
    tn_describe_default(registry, info, field, &initial);
    if (field->initial_from)
        tn_text_printf(page, "as `%s`", field->initial_from);
    else if (initial.length && field->storage == TN_SAVED && !field->places_object)
        tn_text_printf(page, "`%s`", tn_text_get(&initial));
    tn_text_free(&initial);

    tn_text_add(page, " | ");
    add_prose(page, field->help);
    if (field->storage != TN_SAVED)
        tn_text_add(page, " *Not written in game files.*");
    if (field->was) {
        tn_text_add(page, " Also spelt ");
        add_words(page, field->was);
        tn_text_add_char(page, '.');
    }
    tn_text_add(page, " |\n");
}

static void write_need(const tn_need *need, tn_text *page)
{
    tn_text_add(page, need->optional ? "- Uses " : "- Needs ");
    if (need->kind == TN_NEED_OBJECT)
        tn_text_printf(page, "the object `%s`", need->target);
    else if (need->kind == TN_NEED_SERVICE)
        tn_text_printf(page, "the service `%s`", need->target);
    else
        add_link(page, need->target);
    if (need->named)
        tn_text_printf(page, " named `%s`", need->named);
    if (need->kind == TN_NEED_ANCESTOR)
        tn_text_add(page, " on an ancestor");
    tn_text_add(page, need->optional ? ", if there is one.\n" : ".\n");
}

static void write_method(const tn_method *method, tn_text *page)
{
    tn_text_printf(page, "- Method `%s(", method->name);
    for (int i = 0; i < TN_MAX_ARGUMENTS && method->parameters[i].name; i++)
        tn_text_printf(page, "%s%s: %s", i ? ", " : "", method->parameters[i].name,
                       tn_kind_name(method->parameters[i].kind));
    tn_text_add(page, ")`");
    if (method->returns != TN_KIND_NONE)
        tn_text_printf(page, ", giving %s", tn_kind_name(method->returns));
    tn_text_add(page, ": ");
    add_prose(page, method->help);
    tn_text_add_char(page, '\n');
}

static void write_event(const tn_event_def *event, tn_text *page)
{
    tn_text_printf(page, "- Event `%s`", event->name);
    if (event->carries != TN_KIND_NONE)
        tn_text_printf(page, ", carrying %s", tn_kind_name(event->carries));
    tn_text_add(page, ": ");
    add_prose(page, event->help);
    tn_text_add_char(page, '\n');
}

static void write_relation(const char *verb, const tn_type *other, tn_text *page)
{
    tn_text_printf(page, "- %s ", verb);
    add_link(page, other->name);
    tn_text_add(page, ".\n");
}

void tn_write_reference_section(tn_registry *registry, const tn_type_info *info, tn_text *page)
{
    tn_text_printf(page, "## %s\n\n%s", info->type->name,
                   info->type->is_interface ? "An interface. " : "");
    add_prose(page, info->type->help);
    tn_text_add_char(page, '\n');

    if (info->field_count)
        tn_text_add(page, "\n| field | holds | default | meaning |\n| --- | --- | --- | --- |\n");
    for (int i = 0; i < info->field_count; i++)
        write_field(registry, info, &info->fields[i], page);

    tn_text list = {0};
    if (info->base)
        write_relation("Extends", info->base->type, &list);
    for (int i = 0; i < info->provision_count; i++)
        write_relation("Provides", info->provisions[i].interface, &list);
    for (int id = 0; info->type->is_interface && id < tn_registry_count(registry); id++) {
        const tn_type_info *other = tn_registry_at(registry, id);
        if (other != info && tn_type_is(other, info->type))
            write_relation("Provided by", other->type, &list);
    }
    for (int i = 0; i < info->need_count; i++)
        write_need(&info->needs[i], &list);
    for (int i = 0; i < info->method_count; i++)
        write_method(&info->methods[i], &list);
    for (int i = 0; i < info->event_count; i++)
        write_event(&info->events[i], &list);
    if (list.length)
        tn_text_printf(page, "\n%s", tn_text_get(&list));
    page->failed |= list.failed;
    tn_text_free(&list);
}

// The type whose name comes next in the alphabet, or the first for NULL.
static const tn_type_info *next_by_name(const tn_registry *registry, const tn_type_info *last)
{
    const tn_type_info *next = NULL;
    for (int id = 0; id < tn_registry_count(registry); id++) {
        const tn_type_info *info = tn_registry_at(registry, id);
        if (!tn_has_yielded(registry, info) &&
            (!last || strcmp(info->type->name, last->type->name) > 0) &&
            (!next || strcmp(info->type->name, next->type->name) < 0))
            next = info;
    }
    return next;
}

void tn_write_reference(tn_registry *registry, tn_text *page)
{
    tn_text_add(
        page,
        "# Components\n\n"
        "This page is the output of `tenon components`. In a game file a component is an element\n"
        "and its fields are attributes. `name`, `enabled` and `remove` work on all of them.\n\n");
    for (const tn_type_info *info = next_by_name(registry, NULL); info;) {
        add_link(page, info->type->name);
        info = next_by_name(registry, info);
        tn_text_add(page, info ? " ·\n" : "\n");
    }
    for (const tn_type_info *info = NULL; (info = next_by_name(registry, info));) {
        tn_text_add_char(page, '\n');
        tn_write_reference_section(registry, info, page);
    }
}

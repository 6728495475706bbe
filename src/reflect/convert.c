#include "reflect/convert.h"

#include "base/name.h"

#include <string.h>

static bool has_choices(tn_kind kind)
{
    return kind == TN_KIND_ENUM || kind == TN_KIND_FLAGS;
}

static bool have_same_choices(const tn_field *a, const tn_field *b)
{
    return a->choices && b->choices && strcmp(a->choices, b->choices) == 0;
}

static bool is_text(tn_kind kind)
{
    return kind == TN_KIND_STRING || kind == TN_KIND_ASSET || kind == TN_KIND_TYPE_NAME;
}

static tn_kind item_kind(const tn_field *field)
{
    return field->kind == TN_KIND_LIST ? field->item : field->kind;
}

static bool through_text(const tn_value_home *home, const tn_field *old, const void *from,
                         const tn_field *field, void *to, tn_problem *problem)
{
    tn_text text = {.allocator = tn_home_allocator(home)};
    tn_value_format(home, old, TN_WHOLE, from, &text);
    if (old->kind == TN_KIND_VEC2 && field->kind == TN_KIND_VEC3)
        tn_text_add(&text, " 0");
    bool converted = text.failed
                         ? tn_refuse(problem, "out-of-memory", "out of memory")
                         : tn_value_parse(home, field, TN_WHOLE, tn_text_get(&text), to, problem);
    tn_text_free(&text);
    return converted;
}

// Neither field is a list.
static bool convert_one(const tn_value_home *home, const tn_field *old, const void *from,
                        const tn_field *field, void *to, tn_problem *problem)
{
    if (old->kind == field->kind && (!has_choices(old->kind) || have_same_choices(old, field))) {
        if (!tn_value_check(home, field, from, problem))
            return false;
        memcpy(to, from, tn_kind_size(field->kind));
        return true;
    }
    if (old->kind == TN_KIND_OBJECT || field->kind == TN_KIND_OBJECT)
        return tn_refuse(problem, "wrong-kind", "it was of kind %s, and is now of kind %s",
                         tn_kind_name(old->kind), tn_kind_name(field->kind));

    // Text would spell these as words, which a number cannot hold.
    static const tn_field integer = {.kind = TN_KIND_INT};
    bool wants_number = field->kind == TN_KIND_INT || field->kind == TN_KIND_FLOAT;
    if (wants_number && old->kind == TN_KIND_BOOL)
        return through_text(home, &integer, &(int32_t){*(const bool *)from}, field, to, problem);
    if (wants_number && old->kind == TN_KIND_ENUM)
        return through_text(home, &integer, from, field, to, problem);
    if (old->kind == TN_KIND_INT && field->kind == TN_KIND_ENUM)
        return convert_one(home, field, from, field, to, problem);
    return through_text(home, old, from, field, to, problem);
}

bool tn_convert_value(const tn_value_home *home, const tn_field *old, const void *from,
                      const tn_field *field, void *to, tn_problem *problem)
{
    if (old->kind != TN_KIND_LIST && field->kind != TN_KIND_LIST)
        return convert_one(home, old, from, field, to, problem);
    tn_field old_item = *old, item = *field;
    old_item.kind = item_kind(old);
    item.kind = item_kind(field);

    tn_items items = {from, 1, old_item.kind};
    if (old->kind == TN_KIND_LIST)
        items = tn_home_items(home, *(const tn_list *)from);
    else if (is_text(old->kind) && TN_IS_NULL(*(const tn_string *)from))
        items.count = 0;
    int count = items.count;
    if (field->kind != TN_KIND_LIST)
        return count == 1 ? convert_one(home, &old_item, items.bytes, &item, to, problem)
                          : tn_refuse(problem, "wrong-kind",
                                      "it was a list of %d, and now holds one value", count);

    size_t size = ((size_t)count + 1) * tn_kind_size(item.kind);
    char *converted = tn_alloc_zero(tn_home_allocator(home), size);
    if (!converted)
        return tn_refuse(problem, "out-of-memory", "out of memory");
    bool whole = true;
    for (size_t i = 0; whole && i < (size_t)count; i++)
        whole = convert_one(home, &old_item, items.bytes + i * tn_kind_size(old_item.kind), &item,
                            converted + i * tn_kind_size(item.kind), problem);
    whole = whole && (tn_home_add_list(home, (tn_items){converted, count, item.kind}, to) ||
                      tn_refuse(problem, "out-of-memory", "out of memory"));
    tn_free(tn_home_allocator(home), converted, size);
    return whole;
}

static const tn_field *field_named(const tn_field *fields, int count, const char *name)
{
    for (int i = 0; i < count; i++)
        if (tn_name_equal(fields[i].name, name))
            return &fields[i];
    return NULL;
}

const tn_field *tn_heir_of(const tn_field *old_fields, int old_count, int old,
                           const tn_field *fields, int count)
{
    const char *name = old_fields[old].name;
    const tn_field *heir = field_named(fields, count, name);
    for (int i = 0; !heir && i < count; i++)
        if (tn_word_place(fields[i].was, name, strlen(name)) >= 0 &&
            !field_named(old_fields, old_count, fields[i].name))
            heir = &fields[i];
    return heir && heir->storage != TN_DERIVED ? heir : NULL;
}

void tn_convert_fields(const tn_value_home *home, const tn_field *old_fields, int old_count,
                       const void *from, const tn_type_info *info, void *to, tn_loss_function *lost,
                       void *context)
{
    for (int i = 0; i < old_count; i++) {
        const tn_field *old = &old_fields[i];
        if (old->storage == TN_DERIVED)
            continue;
        const tn_field *heir =
            tn_heir_of(old_fields, old_count, i, info->fields, info->field_count);
        tn_problem problem;
        bool kept = heir ? tn_convert_value(home, old, (const char *)from + old->offset, heir,
                                            (char *)to + heir->offset, &problem)
                         : tn_refuse(&problem, "unknown-field", "there is no such field any more");
        if (!kept && lost)
            lost(context, old, &problem);
    }
}

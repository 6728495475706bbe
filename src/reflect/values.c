// Values in memory: checking, comparing and writing them. parse.c reads them.
#include "reflect/values.h"

#include "base/name.h"
#include "base/number.h"
#include "reflect/list_syntax.h"
#include "reflect/range.h"

#include <string.h>

bool tn_refuse(tn_problem *problem, const char *code, const char *format, ...)
{
    if (!problem)
        return false;
    problem->code = code;
    va_list arguments;
    va_start(arguments, format);
    tn_vformat(problem->text, sizeof problem->text, format, arguments);
    va_end(arguments);
    return false;
}

static const void *item_at(tn_items list, int i)
{
    return list.bytes + (size_t)i * tn_kind_size(list.kind);
}

static int float_count(tn_kind kind)
{
    return kind == TN_KIND_FLOAT ? 1 : tn_kind_axes(kind);
}

static bool check_string(const tn_value_home *home, const tn_string *string, tn_problem *problem)
{
    return TN_IS_NULL(*string) || *tn_home_text(home, *string) ||
           tn_refuse(problem, "stale-handle", "the string no longer exists");
}

static bool check(const tn_value_home *home, const tn_field *field, tn_kind kind, const void *value,
                  tn_problem *problem)
{
    switch (kind) {
    case TN_KIND_INT: return tn_check_int(field, *(const int32_t *)value, problem);
    case TN_KIND_ENUM: {
        int32_t choice = *(const int32_t *)value;
        return (choice >= 0 && choice < tn_word_count(field->choices)) ||
               tn_refuse(problem, "out-of-range",
                         "%d is out of range: the choices are numbered from 0 to %d", choice,
                         tn_word_count(field->choices) - 1);
    }
    case TN_KIND_FLAGS: {
        int count = tn_word_count(field->choices);
        return count >= 32 || *(const uint32_t *)value >> count == 0 ||
               tn_refuse(problem, "out-of-range", "0x%x has a bit that is none of the %d flags",
                         *(const uint32_t *)value, count);
    }
    case TN_KIND_STRING:
    case TN_KIND_TYPE_NAME: return check_string(home, value, problem);
    case TN_KIND_ASSET: {
        const tn_asset *asset = value;
        return check_string(home, &asset->name, problem) &&
               check_string(home, &asset->path, problem);
    }
    default: return tn_check_floats(field, kind, value, float_count(kind), problem);
    }
}

bool tn_value_check(const tn_value_home *home, const tn_field *field, const void *value,
                    tn_problem *problem)
{
    if (field->kind != TN_KIND_LIST)
        return check(home, field, field->kind, value, problem);
    if (TN_IS_NULL(*(const tn_list *)value))
        return true;
    tn_items list = tn_home_items(home, *(const tn_list *)value);
    if (!list.kind)
        return tn_refuse(problem, "stale-handle", "the list no longer exists");
    if (list.kind != field->item)
        return tn_refuse(problem, "wrong-kind", "expected a list of %s, not of %s",
                         tn_kind_name(field->item), tn_kind_name(list.kind));
    for (int i = 0; i < list.count; i++)
        if (!check(home, field, list.kind, item_at(list, i), problem))
            return false;
    return true;
}

static bool same_text(const tn_value_home *home, const tn_string *a, const tn_string *b)
{
    return strcmp(tn_home_text(home, *a), tn_home_text(home, *b)) == 0;
}

static bool equal(const tn_value_home *home, tn_kind kind, const void *a, const void *b)
{
    if (memcmp(a, b, tn_kind_size(kind)) == 0)
        return true;
    switch (kind) {
    case TN_KIND_STRING:
    case TN_KIND_TYPE_NAME: return same_text(home, a, b);
    case TN_KIND_ASSET: {
        // A path that has not been looked for yet says nothing.
        const tn_asset *x = a, *y = b;
        return same_text(home, &x->name, &y->name) &&
               (TN_IS_NULL(x->path) || TN_IS_NULL(y->path) || same_text(home, &x->path, &y->path));
    }
    case TN_KIND_LIST: {
        tn_items x = tn_home_items(home, *(const tn_list *)a),
                 y = tn_home_items(home, *(const tn_list *)b);
        bool same = x.count == y.count && x.kind == y.kind;
        for (int i = 0; same && i < x.count; i++)
            same = equal(home, x.kind, item_at(x, i), item_at(y, i));
        return same;
    }
    default:
        for (int i = 0; i < float_count(kind); i++)
            if (((const float *)a)[i] != ((const float *)b)[i])
                return false;
        return float_count(kind) > 0;
    }
}

bool tn_value_equal(const tn_value_home *home, const tn_field *field, const void *a, const void *b)
{
    return equal(home, field->kind, a, b);
}

static void format_enum(const char *choices, int32_t choice, tn_text *text)
{
    size_t length;
    const char *word;
    for (int place = 0; (word = tn_next_word(&choices, &length)); place++) {
        if (place == choice) {
            tn_text_add_bytes(text, word, length);
            return;
        }
    }
    tn_text_printf(text, "%d", choice);
}

static void format_flags(const char *choices, uint32_t flags, tn_text *text)
{
    for (uint32_t left = flags; left; left &= left - 1) {
        if (left != flags)
            tn_text_add_char(text, ' ');
        format_enum(choices, __builtin_ctz(left), text);
    }
}

static void format(const tn_value_home *home, const tn_field *field, tn_kind kind,
                   const void *value, tn_text *text)
{
    switch (kind) {
    case TN_KIND_BOOL: tn_text_add(text, *(const bool *)value ? "true" : "false"); break;
    case TN_KIND_INT: tn_text_printf(text, "%d", *(const int32_t *)value); break;
    case TN_KIND_ENUM: format_enum(field->choices, *(const int32_t *)value, text); break;
    case TN_KIND_FLAGS: format_flags(field->choices, *(const uint32_t *)value, text); break;
    case TN_KIND_STRING:
    case TN_KIND_ASSET:
    case TN_KIND_TYPE_NAME: tn_text_add(text, tn_home_text(home, *(const tn_string *)value)); break;
    case TN_KIND_OBJECT:
        if (home->name_object && !TN_IS_NULL(*(const tn_object *)value))
            home->name_object(home->context, *(const tn_object *)value, text);
        break;
    default:
        for (int i = 0; i < float_count(kind); i++) {
            if (i)
                tn_text_add_char(text, ' ');
            tn_text_add_float(text, ((const float *)value)[i]);
        }
    }
}

static void add_escaped(tn_text *text, const char *item)
{
    for (const char *at = item; *at; at++) {
        bool would_be_trimmed = tn_is_space(*at) && (at == item || !at[1]);
        bool would_escape = *at == '\\' && (!at[1] || tn_is_escapable(at[1]));
        if (*at == ';' || would_be_trimmed || would_escape)
            tn_text_add_char(text, '\\');
        tn_text_add_char(text, *at);
    }
}

static void format_list(const tn_value_home *home, const tn_field *field, tn_items list,
                        tn_text *text)
{
    tn_text item = {.allocator = text->allocator};
    for (int i = 0; i < list.count; i++) {
        if (i)
            tn_text_add(text, tn_kind_is_word(list.kind) ? " " : "; ");
        tn_text_clear(&item);
        format(home, field, list.kind, item_at(list, i), &item);
        add_escaped(text, tn_text_get(&item));
    }
    // One ';' at the end is ignored, so an empty last item needs its own.
    if (list.count && !item.length)
        tn_text_add_char(text, ';');
    text->failed |= item.failed;
    tn_text_free(&item);
}

void tn_value_format(const tn_value_home *home, const tn_field *field, int axis, const void *value,
                     tn_text *text)
{
    if (axis >= 0 && axis < tn_kind_axes(field->kind))
        tn_text_add_float(text, ((const float *)value)[axis]);
    else if (field->kind == TN_KIND_LIST)
        format_list(home, field, tn_home_items(home, *(const tn_list *)value), text);
    else
        format(home, field, field->kind, value, text);
}

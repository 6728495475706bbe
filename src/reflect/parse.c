// Reading values from text. parse_numbers.c has the kinds that are numbers.
#include "reflect/parse.h"
#include "reflect/colors.h"
#include "reflect/list_syntax.h"

#include <string.h>

span tn_trim_span(const char *text)
{
    span trimmed = {.start = skip_space(text)};
    trimmed.length = strlen(trimmed.start);
    while (trimmed.length && tn_is_space(trimmed.start[trimmed.length - 1]))
        trimmed.length--;
    return trimmed;
}

quote tn_quoted(span text)
{
    size_t length = TN_MIN(text.length, LONGEST_QUOTE);
    while (length && length < text.length && (text.start[length] & 0xc0) == 0x80)
        length--;
    quote result = {""};
    for (size_t i = 0; i < length; i++)
        result.text[i] = (char)(tn_is_space(text.start[i]) ? ' ' : text.start[i]);
    if (length < text.length)
        memcpy(result.text + length, "...", sizeof "...");
    return result;
}

bool tn_expected(const reader *r, const char *what, span text, const char *hint)
{
    if (!text.length)
        return tn_refuse(r->problem, "bad-value", "expected %s, but the value is empty", what);
    return tn_refuse(r->problem, "bad-value", "expected %s, not '%s'%s", what, tn_quoted(text).text,
                     hint);
}

static bool out_of_memory(const reader *r)
{
    return tn_refuse(r->problem, "out-of-memory", "out of memory");
}

static bool parse_color(const reader *r, const char *text, void *value)
{
    span word = tn_trim_span(text);
    if (word.length == 6 && strspn(word.start, "0123456789abcdefABCDEF") == 6)
        return tn_expected(r, "a colour", word, "; write '#' before hexadecimal digits");
    if (word.length && (is_digit(*word.start) || strchr("(.+-", *word.start)))
        return tn_parse_floats(r, TN_KIND_COLOR, 4, text, value);
    tn_color color;
    if (tn_read_color(word.start, word.length, &color)) {
        if (!tn_value_check(
                r->home,
                &(tn_field){.kind = TN_KIND_COLOR, .min = r->field->min, .max = r->field->max},
                &color, r->problem))
            return false;
        *(tn_color *)value = color;
        return true;
    }
    if (*word.start == '#')
        return tn_expected(r, "#rgb, #rrggbb or #rrggbbaa", word, "");
    quote wrong = tn_quoted(word);
    tn_suggestion suggestion = {.wrong = wrong.text};
    tn_suggest_color(&suggestion);
    return tn_expected(r, "a colour (#rrggbb, a CSS name, or 3 or 4 numbers)", word,
                       suggestion.text);
}

// Names match ignoring '-', but "-1" is not "1".
static int find_choice(const char *choices, span word)
{
    return *word.start == '-' && is_digit(word.start[1]) && !strchr(choices, '-')
               ? -1
               : tn_word_place(choices, word.start, word.length);
}

static bool parse_bool(const reader *r, const char *text, bool *value)
{
    span word = tn_trim_span(text);
    int place = find_choice("false true no yes off on 0 1", word);
    if (place < 0)
        return tn_expected(r, "true or false", word, "");
    *value = place % 2;
    return true;
}

static bool parse_choice(const reader *r, span word, int32_t *value)
{
    int place = find_choice(r->field->choices, word);
    if (place >= 0) {
        *value = place;
        return true;
    }
    quote wrong = tn_quoted(word);
    tn_suggestion suggestion = {.wrong = wrong.text};
    char what[160] = "one of";
    size_t length, used = strlen(what);
    const char *separator = " ";
    for (const char *at = r->field->choices, *choice; (choice = tn_next_word(&at, &length));
         separator = ", ") {
        tn_suggest_span(&suggestion, choice, length);
        if (used < sizeof what)
            used += (size_t)snprintf(what + used, sizeof what - used, "%s%.*s", separator,
                                     (int)length, choice);
    }
    if (used >= sizeof what)
        memcpy(what + sizeof what - sizeof "...", "...", sizeof "...");
    return tn_expected(r, what, word, suggestion.text);
}

static bool parse_flags(const reader *r, const char *text, uint32_t *value)
{
    static const char separators[] = " \t\r\n,|";
    uint32_t flags = 0;
    for (const char *at = text; *(at += strspn(at, separators));) {
        span word = {at, strcspn(at, separators)};
        at += word.length;
        if (tn_name_equal_span("none", word.start, word.length) &&
            find_choice(r->field->choices, word) < 0)
            continue;
        int32_t bit = 0;
        if (!parse_choice(r, word, &bit))
            return false;
        flags |= 1u << bit;
    }
    *value = flags;
    return true;
}

static bool parse_object(const reader *r, const char *name, tn_object *value)
{
    tn_object object = TN_NO_OBJECT;
    if (*name && r->home->find_object && !r->home->find_object(r->home->context, name, &object))
        return tn_refuse(r->problem, "unknown-object", "there is no object '%s'",
                         tn_quoted(tn_trim_span(name)).text);
    *value = object;
    return true;
}

// Reads the name of an asset, a type or an object, without the space around it.
static bool parse_name(const reader *r, tn_kind kind, const char *text, void *value)
{
    span word = tn_trim_span(text);
    const char *name = word.start;
    tn_text copy = {.allocator = tn_home_allocator(r->home)};
    if (name[word.length]) {
        tn_text_add_bytes(&copy, word.start, word.length);
        name = tn_text_get(&copy);
    }
    bool ok;
    if (copy.failed)
        ok = out_of_memory(r);
    else if (kind == TN_KIND_OBJECT)
        ok = parse_object(r, name, value);
    else if (kind == TN_KIND_TYPE_NAME && tn_word_count(name) > 1)
        ok = tn_expected(r, "the name of one type", word, "");
    else
        ok = tn_home_add_string(r->home, name, value) || out_of_memory(r);
    if (ok && kind == TN_KIND_ASSET)
        ((tn_asset *)value)->path = (tn_string){0, 0};
    tn_text_free(&copy);
    return ok;
}

static bool parse_one(const reader *r, tn_kind kind, const char *text, void *value)
{
    switch (kind) {
    case TN_KIND_BOOL: return parse_bool(r, text, value);
    case TN_KIND_INT: return tn_parse_int(r, text, value);
    case TN_KIND_FLOAT: return tn_parse_floats(r, kind, 1, text, value);
    case TN_KIND_VEC2: return tn_parse_floats(r, kind, 2, text, value);
    case TN_KIND_VEC3:
    case TN_KIND_ROTATION: return tn_parse_floats(r, kind, 3, text, value);
    case TN_KIND_COLOR: return parse_color(r, text, value);
    case TN_KIND_STRING: return tn_home_add_string(r->home, text, value) || out_of_memory(r);
    case TN_KIND_ENUM: return parse_choice(r, tn_trim_span(text), value);
    case TN_KIND_FLAGS: return parse_flags(r, text, value);
    case TN_KIND_ASSET:
    case TN_KIND_TYPE_NAME:
    case TN_KIND_OBJECT: return parse_name(r, kind, text, value);
    default:
        return tn_refuse(r->problem, "wrong-kind", "a value of kind %s cannot be written as text",
                         tn_kind_name(kind));
    }
}

// Copies the item that starts at `at`, and gives the start of the next.
static const char *take_item(const char *at, bool is_word, tn_text *item)
{
    tn_text_clear(item);
    size_t kept = 0; // Leaves out the space at the end.
    for (; *at && *at != ';' && !(is_word && (*at == ',' || tn_is_space(*at))); at++) {
        bool escaped = *at == '\\' && tn_is_escapable(at[1]);
        at += escaped;
        tn_text_add_char(item, *at);
        if (escaped || !tn_is_space(*at))
            kept = item->length;
    }
    tn_text_cut(item, kept);
    at = skip_space(at);
    return skip_space(at + (*at == ';' || (is_word && *at == ',')));
}

static bool parse_list(const reader *r, const char *text, tn_list *value)
{
    tn_kind kind = r->field->item;
    if (!tn_kind_is_item(kind))
        return tn_refuse(r->problem, "wrong-kind", "the kind of the list's items is not known");
    if (kind == TN_KIND_FLOAT && !tn_check_commas(r, text))
        return false;
    tn_text item = {.allocator = tn_home_allocator(r->home)}, items = item;
    bool ok = true;
    const char *at = skip_space(text);
    for (int number = 1; ok && *at; number++) {
        at = take_item(at, tn_kind_is_word(kind), &item);
        tn_problem problem;
        tn_value parsed = TN_NO_VALUE;
        if (item.failed)
            ok = out_of_memory(r);
        else if (!parse_one(&(reader){r->home, r->field, &problem}, kind, tn_text_get(&item),
                            &parsed.as))
            ok = tn_refuse(r->problem, problem.code, "item %d: %s%s", number, problem.text,
                           number == 1 && !*at && strpbrk(tn_text_get(&item), ", ")
                               ? " (a list has ';' between its items)"
                               : "");
        else
            tn_text_add_bytes(&items, &parsed.as, tn_kind_size(kind));
    }
    size_t count = items.length / tn_kind_size(kind);
    ok = ok && ((!items.failed && count <= INT32_MAX &&
                 tn_home_add_list(r->home, (tn_items){items.bytes, (int)count, kind}, value)) ||
                out_of_memory(r));
    tn_text_free(&item);
    tn_text_free(&items);
    return ok;
}

bool tn_value_parse(const tn_value_home *home, const tn_field *field, int axis, const char *text,
                    void *value, tn_problem *problem)
{
    const reader r = {home, field, problem};
    if (axis == TN_WHOLE)
        return field->kind == TN_KIND_LIST ? parse_list(&r, text, value)
                                           : parse_one(&r, field->kind, text, value);
    if (axis < 0 || axis >= tn_kind_axes(field->kind))
        return tn_refuse(problem, "bad-value", "a value of kind %s has no such axis",
                         tn_kind_name(field->kind));
    return tn_parse_floats(&r, field->kind, 1, text, (float *)value + axis);
}

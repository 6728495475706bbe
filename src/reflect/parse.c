// Reading values from text.
#include "base/number.h"
#include "reflect/colors.h"
#include "reflect/list_syntax.h"
#include "reflect/range.h"
#include "reflect/registry.h"

#include <tenon/strings.h>

#include <string.h>

enum { MOST_AXES = 4, LONGEST_QUOTE = 60 };

// What stays the same while one field is read.
typedef struct reader {
    const tn_value_home *home;
    const tn_field *field;
    tn_problem *problem;
} reader;

// Part of a terminated text.
typedef struct span {
    const char *start;
    size_t length;
} span;

// Text cut to fit in a message.
typedef struct quote {
    char text[LONGEST_QUOTE + 4];
} quote;

static const char *skip_space(const char *at)
{
    while (tn_is_space(*at))
        at++;
    return at;
}

static span trim(const char *text)
{
    span trimmed = {.start = skip_space(text)};
    trimmed.length = strlen(trimmed.start);
    while (trimmed.length && tn_is_space(trimmed.start[trimmed.length - 1]))
        trimmed.length--;
    return trimmed;
}

static quote quoted(span text)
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

static bool expected(const reader *r, const char *what, span text, const char *hint)
{
    if (!text.length)
        return tn_refuse(r->problem, "bad-value", "expected %s, but the value is empty", what);
    return tn_refuse(r->problem, "bad-value", "expected %s, not '%s'%s", what, quoted(text).text,
                     hint);
}

static bool out_of_memory(const reader *r)
{
    return tn_refuse(r->problem, "out-of-memory", "out of memory");
}

static const tn_allocator *scratch_allocator(const reader *r)
{
    return r->home->blobs      ? r->home->blobs->allocator
           : r->home->registry ? tn_registry_allocator(r->home->registry)
                               : NULL;
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static bool is_tight_comma(const char *start, const char *at)
{
    return *at == ',' && at > start && is_digit(at[-1]) && is_digit(at[1]);
}

// True for "1,5 2" or "1,5; 2", whose commas cannot be separators like the rest.
static bool mixes_separators(const char *text)
{
    bool tight = false, loose = false;
    for (const char *at = text; *at; at++) {
        tight |= is_tight_comma(text, at);
        if (is_digit(*at) && (at[1] == ' ' || at[1] == ';')) {
            const char *next = at + 1 + strspn(at + 1, " ;");
            loose |= is_digit(*next) || *next == '-' || *next == '+' || *next == '.';
        }
    }
    return tight && loose;
}

static bool refuse_decimal_comma(const reader *r, const char *text)
{
    return tn_refuse(r->problem, "bad-value", "'%s' has a decimal comma; write a point, as in 1.5",
                     quoted(trim(text)).text);
}

// Gives how many numbers the text holds and keeps the first four, or -1 if it holds anything else.
static int read_numbers(const char *text, double *numbers, bool *has_comma)
{
    const char *at = skip_space(text);
    bool bracketed = *at == '(';
    at = skip_space(at + bracketed);
    for (int count = 1;; count++) {
        double number;
        if (!tn_read_number(&at, &number))
            return -1;
        if (count <= MOST_AXES)
            numbers[count - 1] = number;
        const char *next = skip_space(at);
        if (bracketed ? *next == ')' : !*next)
            return *skip_space(next + bracketed) ? -1 : count;
        if (*next == ',') {
            *has_comma |= is_tight_comma(text, next);
            next = skip_space(next + 1);
        }
        if (next == at)
            return -1;
        at = next;
    }
}

// What comes along when numbers are copied from a web page or a word processor.
static const char *advice_on_pasting(const char *text)
{
    static const struct {
        const char *character, *advice;
    } strays[] = {
        {"\u00a0", "; it holds a no-break space, so type the spaces again"},
        {"\u202f", "; it holds a no-break space, so type the spaces again"},
        {"\u2009", "; it holds a thin space, so type the spaces again"},
        {"\u200b", "; it holds an invisible space, so type it again"},
        {"\ufeff", "; it holds an invisible space, so type it again"},
        {"\u2212", "; it holds a typeset minus, so write '-'"},
        {"\u2013", "; it holds a dash, so write '-'"},
        {"\u2014", "; it holds a dash, so write '-'"},
        {"\u00b0", "; leave out the degree sign"},
    };
    for (size_t i = 0; i < TN_COUNT_OF(strays); i++)
        if (strstr(text, strays[i].character))
            return strays[i].advice;
    return "";
}

static bool refuse_numbers(const reader *r, const char *what, const char *text, int count)
{
    char hint[48] = "";
    span word = trim(text);
    size_t sign = *word.start == '-' || *word.start == '+';
    if (tn_word_place("nan inf infinity", word.start + sign, word.length - sign) >= 0)
        snprintf(hint, sizeof hint, "; NaN and infinity are not allowed");
    else if (count > 0)
        snprintf(hint, sizeof hint, ", which has %d", count);
    return expected(r, what, word, *hint ? hint : advice_on_pasting(text));
}

// Reads from `fewest` to `most` numbers, or one if `uniform`. Gives their count, or 0 on failure.
static int parse_numbers(const reader *r, const char *text, const char *what, int fewest, int most,
                         bool uniform, double *numbers)
{
    bool has_comma = false;
    int count = read_numbers(text, numbers, &has_comma);
    bool fits = (count >= fewest && count <= most) || (count == 1 && uniform);
    if (TN_UNLIKELY(has_comma) &&
        (mixes_separators(text) || (!fits && count == 2 && (most == 1 || uniform))))
        return refuse_decimal_comma(r, text);
    return fits ? count : refuse_numbers(r, what, text, count);
}

static bool parse_int(const reader *r, const char *text, int32_t *value)
{
    double numbers[MOST_AXES] = {0};
    if (!parse_numbers(r, text, "a whole number", 1, 1, false, numbers))
        return false;
    if (numbers[0] != floor(numbers[0]))
        return expected(r, "a whole number", trim(text), "");
    if (!tn_check_int(r->field, numbers[0], r->problem))
        return false;
    *value = (int32_t)numbers[0];
    return true;
}

// Reads `axes` floats: the whole of a value of that kind, or one axis of it.
static bool parse_floats(const reader *r, tn_kind kind, int axes, const char *text, float *value)
{
    static const char *const whats[] = {"", "a number", "2 numbers", "3 numbers", "3 or 4 numbers"};
    bool uniform = r->field->uniform && axes > 1;
    const char *what = !uniform ? whats[axes] : axes == 2 ? "1 or 2 numbers" : "1 or 3 numbers";
    // A colour's alpha may be left out.
    double numbers[MOST_AXES] = {0, 0, 0, 1};
    int count = parse_numbers(r, text, what, TN_MIN(axes, 3), axes, uniform, numbers);
    if (!count)
        return false;
    float floats[MOST_AXES] = {0};
    for (int i = 0; i < axes; i++) {
        floats[i] = (float)numbers[count == 1 ? 0 : i];
        if (isinf(floats[i]))
            return tn_refuse(r->problem, "out-of-range",
                             "'%s' is out of range: a number goes up to about 3.4e38",
                             quoted(trim(text)).text);
    }
    if (!tn_check_floats(r->field, kind, floats, axes, r->problem))
        return false;
    for (int i = 0; i < axes; i++)
        value[i] = floats[i];
    return true;
}

static bool parse_color(const reader *r, const char *text, void *value)
{
    span word = trim(text);
    if (word.length == 6 && strspn(word.start, "0123456789abcdefABCDEF") == 6)
        return expected(r, "a colour", word, "; write '#' before hexadecimal digits");
    if (word.length && (is_digit(*word.start) || strchr("(.+-", *word.start)))
        return parse_floats(r, TN_KIND_COLOR, 4, text, value);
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
        return expected(r, "#rgb, #rrggbb or #rrggbbaa", word, "");
    quote wrong = quoted(word);
    tn_suggestion suggestion = {.wrong = wrong.text};
    tn_suggest_color(&suggestion);
    return expected(r, "a colour (#rrggbb, a CSS name, or 3 or 4 numbers)", word, suggestion.text);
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
    span word = trim(text);
    int place = find_choice("false true no yes off on 0 1", word);
    if (place < 0)
        return expected(r, "true or false", word, "");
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
    quote wrong = quoted(word);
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
    return expected(r, what, word, suggestion.text);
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

static bool parse_string(const reader *r, const char *text, tn_string *value)
{
    tn_string string;
    if (r->home->blobs)
        tn_blobs_add_string(r->home->blobs, text, &string);
    else
        string = tn_constant_string(r->home->registry, text);
    if (*text && TN_IS_NULL(string))
        return out_of_memory(r);
    *value = string;
    return true;
}

static bool parse_object(const reader *r, const char *name, tn_object *value)
{
    tn_object object = TN_NO_OBJECT;
    if (*name && r->home->find_object && !r->home->find_object(r->home->context, name, &object))
        return tn_refuse(r->problem, "unknown-object", "there is no object '%s'",
                         quoted(trim(name)).text);
    *value = object;
    return true;
}

// Reads the name of an asset, a type or an object, without the space around it.
static bool parse_name(const reader *r, tn_kind kind, const char *text, void *value)
{
    span word = trim(text);
    const char *name = word.start;
    tn_text copy = {.allocator = scratch_allocator(r)};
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
        ok = expected(r, "the name of one type", word, "");
    else
        ok = parse_string(r, name, value);
    if (ok && kind == TN_KIND_ASSET)
        ((tn_asset *)value)->path = (tn_string){0, 0};
    tn_text_free(&copy);
    return ok;
}

static bool parse_one(const reader *r, tn_kind kind, const char *text, void *value)
{
    switch (kind) {
    case TN_KIND_BOOL: return parse_bool(r, text, value);
    case TN_KIND_INT: return parse_int(r, text, value);
    case TN_KIND_FLOAT: return parse_floats(r, kind, 1, text, value);
    case TN_KIND_VEC2: return parse_floats(r, kind, 2, text, value);
    case TN_KIND_VEC3:
    case TN_KIND_ROTATION: return parse_floats(r, kind, 3, text, value);
    case TN_KIND_COLOR: return parse_color(r, text, value);
    case TN_KIND_STRING: return parse_string(r, text, value);
    case TN_KIND_ENUM: return parse_choice(r, trim(text), value);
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

static bool keep_list(const reader *r, const tn_text *items, tn_list *value)
{
    tn_kind kind = r->field->item;
    size_t count = items->length / tn_kind_size(kind);
    if (items->failed || count > INT32_MAX)
        return out_of_memory(r);
    tn_list list;
    if (r->home->blobs)
        tn_blobs_add_list(r->home->blobs, kind, items->bytes, (int)count, &list);
    else
        list = tn_constant_list(r->home->registry, kind, items->bytes, (int)count);
    if (count && TN_IS_NULL(list))
        return out_of_memory(r);
    *value = list;
    return true;
}

static bool parse_list(const reader *r, const char *text, tn_list *value)
{
    tn_kind kind = r->field->item;
    if (!tn_kind_is_item(kind))
        return tn_refuse(r->problem, "wrong-kind", "the kind of the list's items is not known");
    if (kind == TN_KIND_FLOAT && mixes_separators(text))
        return refuse_decimal_comma(r, text);
    tn_text item = {.allocator = scratch_allocator(r)}, items = item;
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
    ok = ok && keep_list(r, &items, value);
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
    return parse_floats(&r, field->kind, 1, text, (float *)value + axis);
}

#include "cli/json.h"

#include "base/name.h"
#include "base/number.h"
#include "base/report.h"

#include <xxhash.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Each object and each component of a dump is two levels.
enum { MOST_DEPTH = 1024 };

typedef struct reader {
    const char *start, *at, *end, *file;
    tn_arena *arena;
    tn_text scratch;
    tn_diagnostics *diagnostics;
} reader;

static bool fail(const reader *in, const char *wanted)
{
    tn_location at = {.file = in->file, .line = 1, .column = 1};
    for (const char *byte = in->start; byte < in->at; byte++) {
        at.line += *byte == '\n';
        at.column = *byte == '\n' ? 1 : at.column + ((*byte & 0xc0) != 0x80);
    }
    return tn_error(in->diagnostics, at, "bad-json", "%s where JSON needs %s",
                    in->at == in->end ? "the file ends" : "something else stands", wanted);
}

static bool has_memory(const reader *in, bool allocated)
{
    return allocated || tn_report_no_memory(in->diagnostics);
}

static void skip_space(reader *in)
{
    while (tn_is_space(*in->at))
        in->at++;
}

static bool take(reader *in, const char *token)
{
    skip_space(in);
    bool found = tn_starts_with(in->at, token);
    in->at += found ? strlen(token) : 0;
    return found;
}

// Reads \uXXXX. 0 if something else stands there.
static uint32_t read_unit(reader *in)
{
    char digits[5] = "";
    if (in->at[0] != '\\' || in->at[1] != 'u')
        return 0;
    for (int i = 0; i < 4; i++)
        if (!isxdigit((unsigned char)(digits[i] = in->at[2 + i])))
            return 0;
    in->at += 6;
    return (uint32_t)strtoul(digits, NULL, 16);
}

static bool read_escape(reader *in)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = in->at[1] ? strchr(letters, in->at[1]) : NULL;
    if (letter) {
        tn_text_add_char(&in->scratch, meanings[letter - letters]);
        in->at += 2;
        return true;
    }
    uint32_t code = read_unit(in);
    if (code >> 10 == 0xd800 >> 10) {
        uint32_t low = read_unit(in);
        code = low >> 10 == 0xdc00 >> 10 ? 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff)) : 0;
    }
    if (!code)
        return fail(in, "a character's escape");
    tn_text_add_point(&in->scratch, code);
    return true;
}

static bool read_string(reader *in, const char **text)
{
    if (!take(in, "\""))
        return fail(in, "a string");
    tn_text_clear(&in->scratch);
    while (*in->at != '"') {
        if ((unsigned char)*in->at < ' ')
            return fail(in, "the end of a string");
        if (*in->at != '\\')
            tn_text_add_char(&in->scratch, *in->at++);
        else if (!read_escape(in))
            return false;
    }
    in->at++;
    *text = tn_arena_text(in->arena, tn_text_get(&in->scratch));
    return has_memory(in, *text && !in->scratch.failed);
}

static uint64_t hash_text(const char *text, uint64_t seed)
{
    return XXH3_64bits_withSeed(text, strlen(text), seed);
}

static bool read_scalar(reader *in, tn_json *value)
{
    const char *start = in->at;
    double number;
    if (*start == '"') {
        value->kind = TN_JSON_STRING;
        if (!read_string(in, &value->text))
            return false;
    } else if (take(in, "true") || take(in, "false") || take(in, "null")) {
        value->text = *start == 't' ? "true" : *start == 'f' ? "false" : "null";
    } else if (tn_read_number(&in->at, &number)) {
        number += 0.0;
        value->kind = TN_JSON_NUMBER;
        value->hash = XXH3_64bits(&number, sizeof number);
        value->text = tn_arena_span(in->arena, start, (size_t)(in->at - start));
        return has_memory(in, value->text);
    } else {
        return fail(in, "a value");
    }
    value->hash = hash_text(value->text, value->kind);
    return true;
}

static tn_json *read_value(reader *in, int depth);

// After the opening bracket.
static bool read_members(reader *in, tn_json *value, int depth)
{
    bool keyed = value->kind == TN_JSON_OBJECT;
    const char *closing = keyed ? "}" : "]";
    value->hash = value->kind;
    if (take(in, closing))
        return true;
    const tn_json **link = &value->first;
    do {
        const char *key = NULL;
        if (keyed && !(read_string(in, &key) && (take(in, ":") || fail(in, "a colon"))))
            return false;
        tn_json *member = read_value(in, depth + 1);
        if (!member)
            return false;
        member->key = key;
        *link = member;
        link = &member->next;
        // The order of an object's members does not count.
        value->hash = keyed ? value->hash + hash_text(key, member->hash)
                            : XXH3_64bits_withSeed(&member->hash, sizeof member->hash, value->hash);
    } while (take(in, ","));
    return take(in, closing) || fail(in, keyed ? "a comma or '}'" : "a comma or ']'");
}

static tn_json *read_value(reader *in, int depth)
{
    tn_json *value = tn_arena_alloc(in->arena, sizeof *value);
    if (!has_memory(in, value) || !(depth < MOST_DEPTH || fail(in, "a value less deeply nested")))
        return NULL;
    value->text = "";
    value->kind = take(in, "[") ? TN_JSON_LIST : take(in, "{") ? TN_JSON_OBJECT : TN_JSON_WORD;
    bool read =
        value->kind == TN_JSON_WORD ? read_scalar(in, value) : read_members(in, value, depth);
    return read ? value : NULL;
}

const tn_json *tn_json_read(const char *text, size_t size, const char *file, tn_arena *arena,
                            tn_diagnostics *diagnostics)
{
    reader in = {text,       text, text + size, file, arena, {.allocator = arena->allocator},
                 diagnostics};
    const tn_json *value = read_value(&in, 0);
    tn_text_free(&in.scratch);
    skip_space(&in);
    return value && (in.at == in.end || fail(&in, "the end of the file")) ? value : NULL;
}

const tn_json *tn_json_member(const tn_json *object, const char *key)
{
    for (const tn_json *member = object ? object->first : NULL; member; member = member->next)
        if (member->key && strcmp(member->key, key) == 0)
            return member;
    return NULL;
}

void tn_json_write(const tn_json *value, tn_text *text)
{
    if (value->kind == TN_JSON_STRING) {
        tn_text_add_json(text, value->text);
    } else if (value->kind == TN_JSON_WORD || value->kind == TN_JSON_NUMBER) {
        tn_text_add(text, value->text);
    } else {
        tn_text_add_char(text, value->kind == TN_JSON_LIST ? '[' : '{');
        for (const tn_json *member = value->first; member; member = member->next) {
            if (member->key) {
                tn_text_add_json(text, member->key);
                tn_text_add(text, ": ");
            }
            tn_json_write(member, text);
            tn_text_add(text, member->next ? ", " : "");
        }
        tn_text_add_char(text, value->kind == TN_JSON_LIST ? ']' : '}');
    }
}

// A dump is a tree of things (screens, objects, components and systems) that have values. Things
// are paired by their names, and what differs is named by its address.
#include "cli/differences.h"

#include "base/array.h"
#include "base/file.h"
#include "state/save.h"
#include "state/state.h"

#include <tenon/content.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct comparison {
    const char *const *names;
    tn_text *out;
    tn_text address;
    uint64_t count, most;
} comparison;

// One of a list of things.
typedef struct thing {
    const tn_json *json;
    const char *class, *name;
    uint32_t place;   // In its list.
    uint32_t ordinal; // Among those of the same class and name, from 1. 0: there is no other.
    const struct thing *partner;
} thing;

typedef tn_array(thing) things;

const tn_json *tn_read_dump(const tn_text *text, const char *file, tn_arena *arena,
                            tn_diagnostics *diagnostics)
{
    const char *start = tn_text_get(text);
    const tn_json *dump = NULL;
    if (start[strspn(start, " \t\r\n")] == '{' &&
        !(dump = tn_json_read(start, text->length, file, arena, diagnostics)))
        return NULL;
    const tn_json *screens = tn_json_member(dump, "screens");
    const tn_json *format = tn_json_member(dump, "format");
    if (format && strtol(format->text, NULL, 10) > TN_DUMP_FORMAT)
        tn_error(diagnostics, (tn_location){.file = file}, "newer-format",
                 "this dump has format %s, and this version of Tenon reads up to format %d",
                 format->text, TN_DUMP_FORMAT);
    else if (!screens || screens->kind != TN_JSON_LIST)
        tn_error(diagnostics, (tn_location){.file = file}, "foreign-file",
                 "this is neither a dump nor a save");
    else
        return dump;
    return NULL;
}

const tn_json *tn_read_state(const char *path, tn_arena *arena, tn_diagnostics *diagnostics)
{
    tn_text text = {0}, json = {0};
    const tn_json *dump = NULL;
    if (!tn_read_file(path, TN_MAX_FILE_SIZE, &text))
        tn_error(diagnostics, (tn_location){.file = path}, "unreadable-file", "cannot read it: %s",
                 strerror(errno));
    else if (!tn_is_save(text.bytes, text.length))
        dump = tn_read_dump(&text, path, arena, diagnostics);
    else if (tn_dump_save(text.bytes, text.length, path, &json, diagnostics))
        dump = tn_read_dump(&json, path, arena, diagnostics);
    tn_text_free(&json);
    tn_text_free(&text);
    return dump;
}

// Escapes it as JSON does, so that a name cannot break a line or steer the terminal.
static void add_name(tn_text *text, const char *name)
{
    size_t start = text->length;
    tn_text_add_json(text, name);
    if (text->failed)
        return;
    memmove(text->bytes + start, text->bytes + start + 1, text->length - start - 2);
    tn_text_cut(text, text->length - 2);
}

// False when there is no room for another line.
static bool begin_line(comparison *c)
{
    if (c->count++ >= c->most)
        return false;
    tn_text_printf(c->out, "%s: ", tn_text_get(&c->address));
    return true;
}

static void report_lonely(comparison *c, int side)
{
    if (begin_line(c))
        tn_text_printf(c->out, "only in %s\n", c->names[side]);
}

static void report_values(comparison *c, const tn_json *a, const tn_json *b)
{
    if (!begin_line(c))
        return;
    tn_json_write(a, c->out);
    tn_text_add(c->out, " -> ");
    tn_json_write(b, c->out);
    tn_text_add_char(c->out, '\n');
}

static const char *text_of(const tn_json *object, const char *key)
{
    const tn_json *member = tn_json_member(object, key);
    return member ? member->text : "";
}

static int by_label(const thing *a, const thing *b)
{
    int order = strcmp(a->class, b->class);
    return order ? order : strcmp(a->name, b->name);
}

static int by_contents(const thing *a, const thing *b)
{
    return (a->json->hash > b->json->hash) - (a->json->hash < b->json->hash);
}

static int by_place(const void *a, const void *b)
{
    uint32_t first = ((const thing *)a)->place, second = ((const thing *)b)->place;
    return (first > second) - (first < second);
}

typedef int ordering(const thing *a, const thing *b);

static int by_ordering_then_place(const void *a, const void *b, void *context)
{
    const thing *first = *(const thing *const *)a, *second = *(const thing *const *)b;
    int order = (*(ordering **)context)(first, second);
    return order ? order : by_place(first, second);
}

typedef tn_array(thing *) lineup;

static bool line_up(const things *all, ordering *order, lineup *line)
{
    if (!tn_array_reserve(NULL, line, all->count + 1))
        return false;
    tn_each (each, all)
        if (!each->partner)
            line->items[line->count++] = each;
    qsort_r((void *)line->items, line->count, sizeof *line->items, by_ordering_then_place,
            (void *)&order);
    return true;
}

// Pairs the things that have no partner yet and that `order` finds equal.
static bool pair(const things sides[2], ordering *order)
{
    lineup a = {0}, b = {0};
    bool lined_up = line_up(&sides[0], order, &a) && line_up(&sides[1], order, &b);
    for (uint32_t i = 0, k = 0; lined_up && i < a.count && k < b.count;) {
        int result = order(a.items[i], b.items[k]);
        if (result == 0) {
            a.items[i]->partner = b.items[k];
            b.items[k]->partner = a.items[i];
        }
        i += result <= 0;
        k += result >= 0;
    }
    tn_array_free(NULL, &a);
    tn_array_free(NULL, &b);
    return lined_up;
}

static bool gather(const tn_json *list, things *all)
{
    for (const tn_json *item = list ? list->first : NULL; item; item = item->next) {
        thing added = {item, text_of(item, "class"), text_of(item, "name"), .place = all->count};
        if (!tn_array_push(NULL, all, added))
            return false;
    }
    lineup line = {0};
    if (!line_up(all, by_label, &line))
        return false;
    for (uint32_t i = 1; i < line.count; i++) {
        if (by_label(line.items[i - 1], line.items[i]) == 0) {
            line.items[i - 1]->ordinal = TN_MAX(line.items[i - 1]->ordinal, 1);
            line.items[i]->ordinal = line.items[i - 1]->ordinal + 1;
        }
    }
    tn_array_free(NULL, &line);
    return true;
}

static void add_label(tn_text *address, const thing *which)
{
    bool is_screen = !address->length;
    tn_text_add(address, is_screen ? "" : *which->class ? "." : "/");
    add_name(address, which->class);
    tn_text_add(address, *which->class && *which->name ? ":" : "");
    add_name(address, is_screen && !*which->name ? "(background)" : which->name);
    if (which->ordinal || !(is_screen || *which->class || *which->name))
        tn_text_printf(address, "#%u", TN_MAX(which->ordinal, 1));
}

static void compare_members(comparison *c, const tn_json *a, const tn_json *b, bool are_fields);

static void compare_things(comparison *c, const tn_json *a, const tn_json *b)
{
    // Identical things pair first, so that one which came or went does not shift its namesakes.
    things sides[2] = {{0}};
    if (!gather(a, &sides[0]) || !gather(b, &sides[1]) || !pair(sides, by_contents) ||
        !pair(sides, by_label))
        c->out->failed = true;

    size_t length = c->address.length;
    const thing *latest = NULL;
    for (int side = 0; side < 2; side++) {
        tn_each (each, &sides[side]) {
            if (side && each->partner)
                continue;
            add_label(&c->address, each);
            if (!each->partner) {
                report_lonely(c, side);
            } else {
                bool overtakes = latest && each->partner < latest && by_label(each, latest) != 0;
                if (overtakes && begin_line(c))
                    tn_text_printf(c->out, "comes earlier in %s\n", c->names[1]);
                latest = each->partner;
                compare_members(c, each->json, each->partner->json, false);
            }
            tn_text_cut(&c->address, length);
        }
    }
    tn_array_free(NULL, &sides[0]);
    tn_array_free(NULL, &sides[1]);
}

static bool holds_things(const tn_json *value)
{
    return value && value->kind == TN_JSON_LIST && value->first &&
           value->first->kind == TN_JSON_OBJECT;
}

// What follows from other values, or says nothing about the game.
static bool is_passed_over(const char *key)
{
    return !strcmp(key, "world_position") || !strcmp(key, "hash") || !strcmp(key, "format");
}

// Either may be NULL.
static void compare_member(comparison *c, const char *key, const tn_json *a, const tn_json *b,
                           bool is_field)
{
    if ((a && b && a->hash == b->hash) || (!is_field && is_passed_over(key)))
        return;
    if (!is_field && (holds_things(a) || holds_things(b))) {
        compare_things(c, a, b);
        return;
    }
    if (!is_field && !strcmp(key, "fields") && a && b) {
        compare_members(c, a, b, true);
        return;
    }
    size_t length = c->address.length;
    tn_text_add(&c->address, length ? "." : "");
    add_name(&c->address, key);
    if (a && b)
        report_values(c, a, b);
    else
        report_lonely(c, a ? 0 : 1);
    tn_text_cut(&c->address, length);
}

static void compare_members(comparison *c, const tn_json *a, const tn_json *b, bool are_fields)
{
    if (a->hash == b->hash)
        return;
    if (a->kind != TN_JSON_OBJECT || b->kind != TN_JSON_OBJECT) {
        report_values(c, a, b);
        return;
    }
    for (const tn_json *member = a->first; member; member = member->next)
        compare_member(c, member->key, member, tn_json_member(b, member->key), are_fields);
    for (const tn_json *member = b->first; member; member = member->next)
        if (!tn_json_member(a, member->key))
            compare_member(c, member->key, NULL, member, are_fields);
}

uint64_t tn_write_differences(const tn_json *const dumps[2], const char *const names[2],
                              uint64_t most, tn_text *text)
{
    comparison c = {.names = names, .out = text, .most = most};
    compare_members(&c, dumps[0], dumps[1], false);
    const tn_json *a = tn_json_member(dumps[0], "hash"), *b = tn_json_member(dumps[1], "hash");
    if (!c.count && a && b && a->hash != b->hash) {
        tn_text_add(&c.address, "hash");
        if (begin_line(&c))
            tn_text_add(text, "differs in what a dump leaves out: the random numbers, the physics, "
                              "or less than a thousandth of a degree\n");
    }
    text->failed |= c.address.failed;
    tn_text_free(&c.address);
    return c.count;
}

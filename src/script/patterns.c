// Lua matches a pattern in one call that nothing can stop, and some patterns take for ever. So
// each match is first rehearsed here, counting steps. A faulty pattern is left for Lua to refuse.
#include "script/program.h"

#include <assert.h>
#include <ctype.h>

enum { MOST_CAPTURES = 32, DEEPEST = 200, STEPS_AT_ONCE = 4096 };

typedef const unsigned char *cursor;

typedef struct rehearsal {
    lua_State *lua;
    cursor text, text_end, pattern_end;
    struct {
        cursor start, end; // `end` is NULL while it is open.
    } captures[MOST_CAPTURES];
    int capture_count, steps;
    bool faulty;
} rehearsal;

static void step(rehearsal *r, ptrdiff_t steps)
{
    r->steps += (int)steps;
    if (r->steps >= STEPS_AT_ONCE) {
        tn_lua_spend(r->lua, r->steps);
        r->steps = 0;
    }
}

// Counts as a match, so that the rehearsal ends.
static cursor give_up(rehearsal *r)
{
    r->faulty = true;
    return r->text_end;
}

static bool in_class(int character, int class)
{
    static const char letters[] = "acdglpsuwx";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph, islower,
                                        ispunct, isspace, isupper, isalnum, isxdigit};
    const char *letter = class ? strchr(letters, tolower(class)) : NULL;
    return letter ? !tests[letter - letters](character) == !!isupper(class) : character == class;
}

// The end of the single-character item at `at`, or NULL.
static cursor item_end(const rehearsal *r, cursor at)
{
    if (*at != '[') {
        at += *at == '%' ? 2 : 1;
        return at <= r->pattern_end ? at : NULL;
    }
    at += at[1] == '^' ? 2 : 1;
    for (bool first = true; at < r->pattern_end; first = false) {
        if (*at == ']' && !first)
            return at + 1;
        at += *at == '%' ? 2 : 1;
    }
    return NULL;
}

static bool item_takes(rehearsal *r, cursor item, cursor end, int character)
{
    step(r, end - item);
    if (*item != '[')
        return *item == '%' ? in_class(character, item[1]) : *item == '.' || *item == character;
    bool negated = item[1] == '^';
    for (cursor at = item + 1 + negated; at < end - 1;) {
        bool range = *at != '%' && at[1] == '-' && at + 2 < end - 1;
        if (*at == '%' ? in_class(character, at[1])
                       : *at <= character && character <= at[range ? 2 : 0])
            return !negated;
        at += *at == '%' ? 2 : range ? 3 : 1;
    }
    return negated;
}

static cursor match(rehearsal *r, cursor text, cursor pattern, int depth);

static cursor match_capture(rehearsal *r, cursor text, cursor pattern, int depth)
{
    int at = r->capture_count;
    if (*pattern == '(') {
        if (at == MOST_CAPTURES)
            return give_up(r);
        r->captures[at].start = text;
        r->captures[at].end = NULL;
        r->capture_count++;
        // A position, "()", is one level deep and not two.
        cursor end = match(r, text, pattern + 1, depth + (pattern[1] != ')'));
        r->capture_count -= !end;
        return end;
    }
    while (at > 0 && r->captures[at - 1].end)
        at--;
    if (at <= 0 || at > MOST_CAPTURES)
        return give_up(r);
    r->captures[at - 1].end = text;
    cursor end = match(r, text, pattern + 1, depth + 1);
    if (!end)
        r->captures[at - 1].end = NULL;
    return end;
}

// %b, %f, or a capture's number. Advances both cursors; false if it does not match.
static bool match_escape(rehearsal *r, cursor *text, cursor *pattern)
{
    cursor at = *text, item = *pattern + 2;
    if (item[-1] == 'b') {
        if (item + 2 > r->pattern_end)
            return give_up(r);
        if (at == r->text_end || *at != item[0])
            return false;
        int open = 1;
        while (open && ++at < r->text_end)
            open += *at == item[1] ? -1 : *at == item[0];
        step(r, at - *text);
        *text = at + !open;
        *pattern = item + 2;
        return !open;
    }
    if (item[-1] == 'f') {
        cursor end = *item == '[' ? item_end(r, item) : NULL;
        if (!end)
            return give_up(r);
        *pattern = end;
        return !item_takes(r, item, end, at == r->text ? 0 : at[-1]) &&
               item_takes(r, item, end, *at);
    }
    int number = item[-1] - '1';
    if (number < 0 || number >= r->capture_count || !r->captures[number].end)
        return give_up(r);
    ptrdiff_t length = r->captures[number].end - r->captures[number].start;
    step(r, length / 16);
    if (length > r->text_end - at || memcmp(at, r->captures[number].start, (size_t)length) != 0)
        return false;
    *text += length;
    *pattern = item;
    return true;
}

// An item that takes the character at `text`, and is followed by '*', '+' or '-'.
static cursor match_many(rehearsal *r, cursor text, cursor item, cursor end, int depth)
{
    assert(text);
    if (*end == '-') {
        for (;; text++) {
            cursor found = match(r, text, end + 1, depth + 1);
            if (found || text == r->text_end || !item_takes(r, item, end, *text))
                return found;
        }
    }
    cursor at = text, fewest = text + (*end == '+');
    while (at < r->text_end && item_takes(r, item, end, *at))
        at++;
    for (;; at--) {
        cursor found = match(r, at, end + 1, depth + 1);
        if (found || at == fewest)
            return found;
    }
}

// Where the match ends, or NULL. Lua keeps a zero byte after each string, which this may read.
static cursor match(rehearsal *r, cursor text, cursor pattern, int depth)
{
    assert(text);
    if (depth > DEEPEST)
        return give_up(r);
    for (step(r, 1); pattern < r->pattern_end && !r->faulty;) {
        if (*pattern == '(' || *pattern == ')')
            return match_capture(r, text, pattern, depth);
        if (*pattern == '$' && pattern + 1 == r->pattern_end)
            return text == r->text_end ? text : NULL;
        if (*pattern == '%' && (pattern[1] == 'b' || pattern[1] == 'f' || isdigit(pattern[1]))) {
            if (!match_escape(r, &text, &pattern))
                return NULL;
            continue;
        }
        cursor end = item_end(r, pattern), found;
        if (!end)
            return give_up(r);
        bool takes = text < r->text_end && item_takes(r, pattern, end, *text);
        bool optional = *end == '*' || *end == '-' || *end == '?';
        if (!takes && !optional)
            return NULL;
        if (takes && (*end == '*' || *end == '-' || *end == '+'))
            return match_many(r, text, pattern, end, depth);
        if (takes && optional && (found = match(r, text + 1, end + 1, depth + 1)))
            return found;
        step(r, 1);
        text += !optional;
        pattern = end + optional;
    }
    return text;
}

void tn_lua_spend_match(lua_State *L, lua_Integer start, bool throughout, bool anchors)
{
    size_t length, pattern_length;
    cursor text = (cursor)luaL_checklstring(L, 1, &length);
    cursor pattern = (cursor)luaL_checklstring(L, 2, &pattern_length);
    rehearsal r = {L, text, text + length, .pattern_end = pattern + pattern_length};
    if (start > (lua_Integer)length + 1)
        return;
    if (start > 0)
        text += start - 1;
    else if (start < 0 && start >= -(lua_Integer)length)
        text = r.text_end + start;

    bool anchored = anchors && *pattern == '^';
    for (cursor last = NULL;;) {
        r.capture_count = 0;
        cursor end = match(&r, text, pattern + anchored, 0);
        if (anchored || r.faulty || (end && !throughout))
            break;
        if (end && end != last)
            text = last = end;
        else if (text++ == r.text_end)
            break;
    }
    tn_lua_spend(L, r.steps);
}

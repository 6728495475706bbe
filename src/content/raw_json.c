#include "content/raw_json.h"

#include "base/name.h"

#include <stdlib.h>
#include <string.h>

static bool separates(char character)
{
    return character == ',' || character == ':' || tn_is_space(character);
}

static char *end_of_value(char *at, char *end)
{
    int depth = 0;
    for (; at < end; at++) {
        if (*at == '"') {
            for (at++; at < end - 1 && *at != '"'; at++)
                at += *at == '\\';
            if (at >= end || !depth)
                return at < end ? at + 1 : end;
        } else if (*at == '{' || *at == '[') {
            depth++;
        } else if (*at == '}' || *at == ']') {
            if (depth-- <= 1)
                return depth ? at : at + 1;
        } else if (!depth && separates(*at)) {
            break;
        }
    }
    return at;
}

bool tn_raw_next(tn_raw_json container, tn_raw_json *item)
{
    if (container.start == container.end || (*container.start != '{' && *container.start != '['))
        return false;
    char *at = item->end ? item->end : container.start + 1;
    while (at < container.end && separates(*at))
        at++;
    *item = (tn_raw_json){at, end_of_value(at, container.end)};
    return item->end > at;
}

tn_raw_json tn_raw_key(tn_raw_json object, const char *name)
{
    tn_each_json (key, object) {
        if (tn_raw_is(key, name))
            return key;
        if (!tn_raw_next(object, &key))
            break;
    }
    return (tn_raw_json){0};
}

tn_raw_json tn_raw_member(tn_raw_json object, const char *name)
{
    tn_raw_json value = tn_raw_key(object, name);
    return value.start && tn_raw_next(object, &value) ? value : (tn_raw_json){0};
}

bool tn_raw_is(tn_raw_json value, const char *text)
{
    size_t length = strlen(text);
    return value.start && (size_t)(value.end - value.start) == length + 2 && *value.start == '"' &&
           !memcmp(value.start + 1, text, length);
}

int64_t tn_raw_count(tn_raw_json value)
{
    int64_t count = 0;
    for (const char *at = value.start; at != value.end; at++) {
        if (*at < '0' || *at > '9' || (count = count * 10 + (*at - '0')) > UINT32_MAX)
            return -1;
    }
    return value.start ? count : -1;
}

void tn_raw_string(tn_raw_json value, tn_text *text)
{
    if (value.end - value.start < 2)
        return;
    for (const char *at = value.start + 1, *end = value.end - 1; at < end;) {
        // Neighbouring units go together, since a character may take two.
        uint8_t units[4];
        size_t size = 0;
        for (; size < 4 && end - at >= 6 && at[0] == '\\' && at[1] == 'u'; at += 6) {
            long unit = strtol((char[]){at[2], at[3], at[4], at[5], '\0'}, NULL, 16);
            if (size > 0 && (unit & 0xfc00) != 0xdc00)
                break;
            units[size++] = (uint8_t)unit, units[size++] = (uint8_t)(unit >> 8);
        }
        if (size > 0) {
            tn_text_add_utf16(text, units, size, false);
            continue;
        }
        at += *at == '\\';
        tn_text_add_char(text, *at++);
    }
}

bool tn_raw_collect(const tn_allocator *allocator, tn_raw_json array, tn_raw_list *items)
{
    items->count = 0;
    tn_each_json (item, array) {
        if (!tn_array_push(allocator, items, item))
            return false;
    }
    return true;
}

tn_raw_json tn_raw_item(const tn_raw_list *items, tn_raw_json index)
{
    int64_t place = tn_raw_count(index);
    return place >= 0 && place < items->count ? items->items[place] : (tn_raw_json){0};
}

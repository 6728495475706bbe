#include "ui/tmx/reader.h"

#include "base/name.h"
#include "base/number.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PROPERTY_NAME = 256 };

bool tn_tmx_fail(tmx_reader *r, tmx_element *element, const char *attribute, const char *code,
                 const char *format, ...)
{
    if (r->failed)
        return false;
    r->failed = true;
    tn_location at =
        tn_xml_value_at(r->xml, element, attribute ? tn_xml_find(element, attribute) : NULL);
    va_list arguments;
    va_start(arguments, format);
    tn_report(r->def->diagnostics, TN_ERROR, at, code, format, arguments);
    va_end(arguments);
    return false;
}

bool tn_tmx_unsupported(tmx_reader *r, tmx_element *element, const char *attribute,
                        const char *feature)
{
    return tn_tmx_fail(r, element, attribute, "unsupported-map", "Tenon does not support %s",
                       feature);
}

bool tn_tmx_have_memory(tmx_reader *r, bool allocated)
{
    return allocated ||
           tn_tmx_fail(r, tn_xml_root(r->xml), NULL, "out-of-memory", "out of memory for the map");
}

void *tn_tmx_alloc(tmx_reader *r, size_t count, size_t size)
{
    if (r->failed || count == 0)
        return NULL;
    void *memory = tn_arena_alloc(r->arena, count * size);
    tn_tmx_have_memory(r, memory);
    return memory;
}

bool tn_tmx_is(tmx_element *element, const char *name)
{
    return !strcmp(element->name, name);
}

tmx_element *tn_tmx_child(tmx_element *parent, const char *name)
{
    for (tmx_element *child = parent->first_child; child; child = child->next)
        if (tn_tmx_is(child, name))
            return child;
    return NULL;
}

int tn_tmx_count_children(tmx_element *parent, const char *name)
{
    int count = 0;
    for (tmx_element *child = parent->first_child; child; child = child->next)
        count += tn_tmx_is(child, name);
    return count;
}

int64_t tn_tmx_whole(tmx_reader *r, tmx_element *element, const char *name, int64_t low,
                     int64_t high, int64_t absent)
{
    const char *text = tn_xml_value(element, name), *at = text;
    double number = 0;
    if (!text && absent >= low && absent <= high)
        return absent;
    if (!text)
        tn_tmx_fail(r, element, NULL, "bad-map", "<%s> needs the attribute '%s'", element->name,
                    name);
    else if (tn_read_number(&at, &number) && !*at && number == floor(number) &&
             number >= (double)low && number <= (double)high)
        return (int64_t)number;
    else
        tn_tmx_fail(r, element, name, "bad-map", "'%s' must be a whole number from %lld to %lld",
                    name, (long long)low, (long long)high);
    return low;
}

float tn_tmx_number(tmx_reader *r, tmx_element *element, const char *name, float absent)
{
    const char *at = tn_xml_value(element, name);
    double number = 0;
    if (!at)
        return absent;
    if (tn_read_number(&at, &number) && !*at && fabs(number) <= TMX_MAX_PLACE)
        return (float)number;
    tn_tmx_fail(r, element, name, "bad-map", "'%s' must be a number within %d of zero", name,
                TMX_MAX_PLACE);
    return absent;
}

// Tiled puts alpha first, and sometimes leaves out the '#'.
static bool parse_color(const char *text, uint32_t *argb)
{
    text += *text == '#';
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] || (digits != 6 && digits != 8))
        return false;
    *argb = (uint32_t)strtoul(text, NULL, 16) | (digits == 6 ? 0xff000000u : 0);
    return true;
}

tn_color tn_tmx_color(tmx_reader *r, tmx_element *element, const char *name, tn_color absent)
{
    const char *text = tn_xml_value(element, name);
    uint32_t argb = 0;
    if (text && parse_color(text, &argb))
        return (tn_color){(float)(argb >> 16 & 255) / 255, (float)(argb >> 8 & 255) / 255,
                          (float)(argb & 255) / 255, (float)(argb >> 24) / 255};
    if (text)
        tn_tmx_fail(r, element, name, "bad-map", "'%s' must be a colour, as #rrggbb or #aarrggbb",
                    name);
    return absent;
}

int tn_tmx_choice(tmx_reader *r, tmx_element *element, const char *name, const char *choices)
{
    const char *text = tn_xml_value(element, name), *at = choices, *word;
    size_t length = 0;
    if (!text || !*text)
        return 0;
    for (int i = 0; (word = tn_next_word(&at, &length)); i++)
        if (tn_name_equal_span(text, word, length))
            return i;
    tn_tmx_fail(r, element, name, "unsupported-map",
                "Tenon does not support the %s '%.64s'; it supports: %s", name, text, choices);
    return 0;
}

static const char *keep(tmx_reader *r, const char *text)
{
    const char *copy = text && *text ? tn_arena_text(r->arena, text) : "";
    return tn_tmx_have_memory(r, copy) ? copy : "";
}

const char *tn_tmx_text(tmx_reader *r, tmx_element *element, const char *name)
{
    return keep(r, tn_xml_value(element, name));
}

const char *tn_tmx_type(tmx_reader *r, tmx_element *element)
{
    return tn_tmx_text(r, element, tn_xml_find(element, "type") ? "type" : "class");
}

static const char *property_value(tmx_reader *r, tmx_element *property)
{
    const char *type = tn_xml_value(property, "type"), *value = tn_xml_value(property, "value");
    uint32_t argb = 0;
    char color[10];
    if (type && !strcmp(type, "list"))
        tn_tmx_unsupported(r, property, "type", "properties that are lists");
    if (!type || !value || strcmp(type, "color") != 0 || !parse_color(value, &argb))
        return keep(r, value ? value : property->text);
    snprintf(color, sizeof color, "#%08x", argb << 8 | argb >> 24);
    return keep(r, color);
}

// The members of a property of a class are named "property.member". With no `items` it only counts.
static int flatten(tmx_reader *r, tmx_element *owner, char *name, size_t length,
                   tn_map_property *items)
{
    tmx_element *list = tn_tmx_child(owner, "properties");
    int count = 0;
    for (tmx_element *property = list ? list->first_child : NULL; property && !r->failed;
         property = property->next) {
        const char *own = tn_xml_value(property, "name");
        size_t end = length + (size_t)snprintf(name + length, MAX_PROPERTY_NAME - length, "%s%s",
                                               length ? "." : "", own ? own : "");
        if (!own || end >= MAX_PROPERTY_NAME)
            tn_tmx_fail(r, property, "name", "bad-map",
                        "a property needs a name of fewer than %d bytes", MAX_PROPERTY_NAME);
        else if (tn_tmx_child(property, "properties"))
            count += flatten(r, property, name, end, items ? items + count : NULL);
        else if (items)
            items[count++] =
                (tn_map_property){keep(r, name), property_value(r, property), property->line};
        else
            count++;
    }
    return count;
}

tn_map_properties tn_tmx_read_properties(tmx_reader *r, tmx_element *owner)
{
    char name[MAX_PROPERTY_NAME];
    tn_map_property *items =
        tn_tmx_alloc(r, (size_t)flatten(r, owner, name, 0, NULL), sizeof *items);
    return (tn_map_properties){items, items ? flatten(r, owner, name, 0, items) : 0};
}

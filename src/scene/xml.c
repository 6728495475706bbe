#include "scene/xml.h"

#include "base/alloc.h"
#include "base/arena.h"
#include "base/file.h"
#include "base/name.h"
#include "scene/broken_xml.h"
#include "scene/encoding.h"

#include <errno.h>
#include <string.h>

enum { RECENT_NAMES = 256, CHUNK = 64 << 10 };

struct tn_xml {
    tn_arena arena;
    tn_text source;
    const char *name;
    const tn_xml_element *root;
};

typedef struct recent_name {
    const char *written;
    const char *local; // Without its prefix.
    bool is_schema;    // As an attribute it speaks to XML tools, not to us.
} recent_name;

typedef struct builder {
    tn_xml *xml;
    XML_Parser parser;
    tn_diagnostics *diagnostics;
    bool ascii, has_doctype, stopped;
    tn_location place; // Of `offset`.
    size_t offset;
    int depth;
    tn_xml_element *open[TN_XML_MAX_DEPTH];
    const tn_xml_element **link; // Where the next element goes.
    tn_text text;                // Of the open elements, end to end.
    size_t text_start[TN_XML_MAX_DEPTH];
    recent_name names[RECENT_NAMES];
} builder;

static bool is_space(char c)
{
    return c == ' ' || c == '\n' || c == '\t';
}

// Asking expat for a line makes it read everything twice; memchr is several times faster.
static void catch_up(builder *b)
{
    const char *from = b->xml->source.bytes + b->offset;
    b->offset = (size_t)XML_GetCurrentByteIndex(b->parser);
    const char *to = b->xml->source.bytes + b->offset;
    for (const char *end; from < to && (end = memchr(from, '\n', (size_t)(to - from)));
         from = end + 1) {
        b->place.line++;
        b->place.column = 1;
    }
    if (b->ascii)
        b->place.column += (uint32_t)(to - from);
    else
        b->place = tn_advance_location(b->place, from, to);
}

TN_PRINTF(3, 4) static void refuse(builder *b, const char *code, const char *format, ...)
{
    if (b->stopped)
        return;
    catch_up(b);
    va_list arguments;
    va_start(arguments, format);
    tn_report(b->diagnostics, TN_ERROR, b->place, code, format, arguments);
    va_end(arguments);
    b->stopped = true;
    XML_StopParser(b->parser, XML_FALSE);
}

static void *need_memory(builder *b, void *memory)
{
    if (!memory)
        refuse(b, "out-of-memory", "out of memory");
    return memory;
}

// Names repeat, so they share their text while they stay in a small cache.
static const recent_name *share_name(builder *b, const char *written)
{
    uint32_t hash = 0;
    for (const char *at = written; *at; at++)
        hash = hash * 33 + (uint8_t)*at;
    recent_name *name = &b->names[hash % RECENT_NAMES];
    if (name->written && strcmp(name->written, written) == 0)
        return name;
    const char *copy = need_memory(b, tn_arena_text(&b->xml->arena, written));
    if (!copy)
        return NULL;
    const char *colon = strchr(copy, ':');
    *name = (recent_name){copy, colon && colon[1] ? colon + 1 : copy, strcmp(copy, "xmlns") == 0};
    name->is_schema |= colon && (strncmp(copy, "xml", 3) == 0 || strncmp(copy, "xsi:", 4) == 0 ||
                                 strstr(colon, "chemaLocation"));
    return name;
}

// After a DOCTYPE, expat takes unknown entities to be declared elsewhere and drops them.
static void refuse_unknown_entities(builder *b)
{
    static const char *const known[] = {"&#", "&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    const char *at = b->xml->source.bytes + b->offset,
               *end = at + XML_GetCurrentByteCount(b->parser);
    for (; (at = memchr(at, '&', (size_t)(end - at))); at++) {
        size_t i = 0;
        while (i < TN_COUNT_OF(known) && strncmp(at, known[i], strlen(known[i])) != 0)
            i++;
        if (i == TN_COUNT_OF(known))
            refuse(b, "broken-xml", "unknown entity in this tag");
    }
}

static tn_xml_element *make_element(builder *b, const char *name, const char **pairs)
{
    size_t count = 0, text_size = 0, sizes[TN_XML_MAX_ATTRIBUTES];
    for (; pairs[2 * count]; count++) {
        if (count == TN_XML_MAX_ATTRIBUTES) {
            refuse(b, "limit", "this tag is past the limit of %d attributes",
                   TN_XML_MAX_ATTRIBUTES);
            return NULL;
        }
        text_size += sizes[count] = strlen(pairs[2 * count + 1]) + 1;
    }
    size_t size = sizeof(tn_xml_element) + count * sizeof(tn_xml_attribute);
    tn_xml_element *element = need_memory(b, tn_arena_alloc(&b->xml->arena, size + text_size));
    const recent_name *shared = element ? share_name(b, name) : NULL;
    if (!shared)
        return NULL;
    element->name = shared->local;
    element->offset = (uint32_t)b->offset;
    element->line = b->place.line;
    element->column = b->place.column;
    char *text = (char *)element + size;
    for (size_t i = 0; i < count; text += sizes[i++]) {
        if (!(shared = share_name(b, pairs[2 * i])))
            return NULL;
        if (!shared->is_schema)
            element->attributes[element->attribute_count++] =
                (tn_xml_attribute){shared->local, memcpy(text, pairs[2 * i + 1], sizes[i])};
    }
    return element;
}

static void on_start(void *context, const char *name, const char **pairs)
{
    builder *b = context;
    catch_up(b);
    if (b->depth == TN_XML_MAX_DEPTH)
        refuse(b, "limit",
               "nesting is too deep: the limit is 128 objects, or %d elements of any kind",
               TN_XML_MAX_DEPTH);
    if (b->has_doctype)
        refuse_unknown_entities(b);
    tn_xml_element *element = b->stopped ? NULL : make_element(b, name, pairs);
    if (!element)
        return;
    *b->link = element;
    b->link = &element->first_child;
    b->text_start[b->depth] = b->text.length;
    b->open[b->depth++] = element;
}

static void on_end(void *context, const char *name)
{
    (void)name;
    builder *b = context;
    if (b->stopped)
        return;
    tn_xml_element *element = b->open[--b->depth];
    b->link = &element->next;
    size_t start = b->text_start[b->depth], end = b->text.length;
    if (end == start)
        return;
    while (is_space(b->text.bytes[end - 1]))
        end--;
    element->text =
        need_memory(b, tn_arena_span(&b->xml->arena, b->text.bytes + start, end - start));
    b->text.length = start;
}

static void on_text(void *context, const char *text, int length)
{
    builder *b = context;
    if (b->stopped)
        return;
    if (b->text.length == b->text_start[b->depth - 1])
        for (; length && is_space(*text); length--)
            text++;
    if (!length)
        return;
    tn_text_add_bytes(&b->text, text, (size_t)length);
    if (b->text.failed)
        need_memory(b, NULL);
}

static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_declarations)
{
    (void)name, (void)system, (void)public;
    builder *b = context;
    b->has_doctype = true;
    if (has_declarations)
        refuse(b, "entity",
               "entity declarations are refused, as is all else between a DOCTYPE's [ ]");
}

static void on_skipped_entity(void *context, const char *name, int is_parameter)
{
    (void)is_parameter;
    refuse(context, "broken-xml", "unknown entity '&%s;'", name);
}

static bool parse(builder *b)
{
    XML_SetUserData(b->parser, b);
    XML_SetElementHandler(b->parser, on_start, on_end);
    XML_SetCharacterDataHandler(b->parser, on_text);
    XML_SetStartDoctypeDeclHandler(b->parser, on_doctype);
    XML_SetSkippedEntityHandler(b->parser, on_skipped_entity);
    // expat copies what it is given, so pieces that fit the cache are faster than the whole.
    const char *at = tn_text_get(&b->xml->source);
    for (size_t left = b->xml->source.length;; at += CHUNK, left -= CHUNK) {
        if (XML_Parse(b->parser, at, (int)TN_MIN(left, CHUNK), left <= CHUNK) != XML_STATUS_OK)
            break;
        if (left <= CHUNK)
            return !b->stopped;
    }
    if (!b->stopped) {
        XML_Index offset = XML_GetCurrentByteIndex(b->parser);
        tn_xml_break fault = {
            b->xml,  b->xml->name, XML_GetErrorCode(b->parser), (size_t)TN_MAX(offset, 0),
            b->open, b->depth};
        tn_report_broken_xml(&fault, b->diagnostics);
    }
    return false;
}

// Building the tree of so many objects would take seconds and gigabytes, so they are counted first.
static bool has_too_many_objects(const tn_text *source)
{
    if (source->length < sizeof "<object" * TN_MAX_OBJECTS)
        return false;
    uint32_t count = 0;
    for (const char *at = source->bytes; at && count <= TN_MAX_OBJECTS && (at = strchr(at, '<'));) {
        if (*++at == '!')
            at = strstr(at, at[1] == '[' ? "]]>" : at[1] == '-' ? "-->" : ">");
        else
            count += (*at | ' ') == 'o' && strncasecmp(at, "object", 6) == 0 && at[6] <= '>';
    }
    return count > TN_MAX_OBJECTS;
}

static bool build(tn_xml *xml, const tn_xml_def *def)
{
    builder b = {.xml = xml,
                 .diagnostics = def->diagnostics,
                 .place = {xml->name, 1, 1, 1},
                 .link = &xml->root,
                 .text = {.allocator = def->allocator}};
    if (!tn_decode_xml(&xml->source, xml->name, def->diagnostics, &b.ascii))
        return false;
    if (has_too_many_objects(&xml->source))
        return tn_error(def->diagnostics, b.place, "limit",
                        "this file is past the limit of 16 million objects");
    if (!(b.parser = XML_ParserCreate("UTF-8")))
        return tn_error(def->diagnostics, b.place, "out-of-memory", "out of memory");
    bool parsed = parse(&b);
    XML_ParserFree(b.parser);
    tn_text_free(&b.text);
    return parsed;
}

static bool fetch(tn_xml *xml, const tn_xml_def *def)
{
    int error = EFBIG;
    if (!def->bytes) {
        if (tn_read_file(def->path, TN_XML_MAX_SIZE, &xml->source))
            return true;
        error = errno;
    } else if (def->size <= TN_XML_MAX_SIZE) {
        tn_text_add_bytes(&xml->source, def->bytes, def->size);
        return true;
    }
    tn_location at = def->at.file ? def->at : (tn_location){.file = xml->name};
    if (error == EFBIG)
        return tn_error(def->diagnostics, at, "limit", "'%s' is past the limit of 512 MiB a file",
                        xml->name);
    return tn_error(def->diagnostics, at, "missing-file", "cannot read '%s': %s", xml->name,
                    strerror(error));
}

tn_xml *tn_xml_read(const tn_xml_def *def)
{
    tn_xml *xml = tn_new(def->allocator, tn_xml);
    if (xml) {
        xml->arena.allocator = xml->source.allocator = def->allocator;
        xml->name = tn_arena_text(&xml->arena, def->name ? def->name : def->path ? def->path : "");
    }
    if (!xml || !xml->name)
        tn_error(def->diagnostics, def->at, "out-of-memory", "out of memory");
    else if (fetch(xml, def) && build(xml, def))
        return xml;
    tn_xml_destroy(xml);
    return NULL;
}

void tn_xml_destroy(tn_xml *xml)
{
    if (!xml)
        return;
    const tn_allocator *allocator = xml->arena.allocator;
    tn_text_free(&xml->source);
    tn_arena_free(&xml->arena);
    tn_delete(allocator, xml);
}

const tn_xml_element *tn_xml_root(const tn_xml *xml)
{
    return xml->root;
}

const char *tn_xml_source(const tn_xml *xml, size_t *size)
{
    if (size)
        *size = xml->source.length;
    return tn_text_get(&xml->source);
}

const tn_xml_attribute *tn_xml_find(const tn_xml_element *element, const char *name)
{
    for (uint32_t i = 0; i < element->attribute_count; i++)
        if (tn_name_equal(element->attributes[i].name, name))
            return &element->attributes[i];
    return NULL;
}

const char *tn_xml_value(const tn_xml_element *element, const char *name)
{
    const tn_xml_attribute *attribute = tn_xml_find(element, name);
    return attribute ? attribute->value : NULL;
}

static tn_location span(const tn_xml *xml, const tn_xml_element *element, const char *from,
                        const char *to)
{
    tn_location tag = {xml->name, element->line, element->column, 0};
    tn_location start = tn_advance_location(tag, xml->source.bytes + element->offset, from);
    tn_location end = tn_advance_location(start, from, to);
    start.length = end.line == start.line ? TN_MAX(end.column - start.column, 1) : 1;
    return start;
}

tn_location tn_xml_at(const tn_xml *xml, const tn_xml_element *element)
{
    return (tn_location){xml->name, element->line, element->column,
                         (uint32_t)strlen(element->name) + 1};
}

// expat has accepted the tag, so every attribute has its '=' and both quotes.
static tn_location find_in_tag(const tn_xml *xml, const tn_xml_element *element,
                               const tn_xml_attribute *attribute, bool value)
{
    const char *at = xml->source.bytes + element->offset;
    at += strcspn(at, " \t\n/>");
    size_t length = attribute ? strlen(attribute->name) : 0;
    while (attribute && (at += strspn(at, " \t\n"), *at != '/' && *at != '>')) {
        const char *name_end = at + strcspn(at, " \t\n="), *quote = strpbrk(name_end, "\"'");
        const char *value_end = strchr(quote + 1, *quote),
                   *local = name_end - TN_MIN(length, (size_t)(name_end - at));
        if ((local == at || local[-1] == ':') && strncmp(local, attribute->name, length) == 0)
            return value ? span(xml, element, quote + 1, value_end)
                         : span(xml, element, at, name_end);
        at = value_end + 1;
    }
    return tn_xml_at(xml, element);
}

tn_location tn_xml_name_at(const tn_xml *xml, const tn_xml_element *element,
                           const tn_xml_attribute *attribute)
{
    return find_in_tag(xml, element, attribute, false);
}

tn_location tn_xml_value_at(const tn_xml *xml, const tn_xml_element *element,
                            const tn_xml_attribute *attribute)
{
    return find_in_tag(xml, element, attribute, true);
}

#include "scene/xml.h"

#include "base/alloc.h"
#include "base/arena.h"
#include "base/file.h"
#include "scene/broken_xml.h"
#include "scene/encoding.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { RECENT_NAMES = 256, CHUNK = 64 << 10, LARGEST_PIECE = 256 << 20 };

typedef struct recent_name {
    const char *written;
    const char *local; // Without its prefix.
    bool is_schema;    // As an attribute it speaks to XML tools, not to us.
} recent_name;

typedef struct open_element {
    const tn_xml_element **link; // What points at it.
    tn_arena before;             // The arena as it was before it.
    size_t text_start;
} open_element;

typedef struct builder {
    tn_xml *xml;
    XML_Parser parser;
    const tn_xml_def *def;
    bool has_doctype, stopped;
    tn_location start; // Where the text that is being parsed begins,
    uint32_t base;     // and its offset.
    bool counts_lines;
    uint32_t counted, lines, line_start;
    int depth;
    tn_xml_element *open[TN_XML_MAX_DEPTH];
    open_element opened[TN_XML_MAX_DEPTH];
    const tn_xml_element **link; // Where the next element goes.
    const tn_xml_element *again; // The last one that was read again.
    tn_text text;                // Of the open elements, end to end.
    recent_name names[RECENT_NAMES];
} builder;

struct tn_xml {
    tn_arena arena, names;
    tn_text source;
    size_t size; // Of the file, which is the start of `source`.
    const char *name;
    const tn_xml_element *root;
    builder *builder; // Kept from one element that is read again to the next.
};

static bool is_space(char c)
{
    return c == ' ' || c == '\n' || c == '\t';
}

static uint32_t current_offset(const builder *b)
{
    return b->base + (uint32_t)XML_GetCurrentByteIndex(b->parser);
}

// Where every byte is a character, looking for line ends is far quicker than asking expat.
static tn_location count_up_to_here(builder *b)
{
    const char *text = b->xml->source.bytes, *at = text + b->counted;
    b->counted = current_offset(b);
    for (; (at = memchr(at, '\n', (size_t)(text + b->counted - at))); b->lines++)
        b->line_start = (uint32_t)(++at - text);
    return (tn_location){b->start.file, b->lines + 1, b->counted - b->line_start + 1, 1};
}

static tn_location current_place(builder *b)
{
    if (b->counts_lines && current_offset(b) >= b->counted)
        return count_up_to_here(b);
    uint32_t lines = (uint32_t)XML_GetCurrentLineNumber(b->parser) - 1;
    uint32_t column =
        (uint32_t)XML_GetCurrentColumnNumber(b->parser) + (lines ? 1 : b->start.column);
    return (tn_location){b->start.file, b->start.line + lines, column, 1};
}

TN_PRINTF(3, 4) static void refuse(builder *b, const char *code, const char *format, ...)
{
    if (b->stopped)
        return;
    va_list arguments;
    va_start(arguments, format);
    tn_report(b->def->diagnostics, TN_ERROR, current_place(b), code, format, arguments);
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
    if (name->written && tn_same_text(name->written, written))
        return name;
    const char *copy = need_memory(b, tn_arena_text(&b->xml->names, written));
    if (!copy)
        return NULL;
    const char *colon = strchr(copy, ':');
    *name = (recent_name){copy, colon && colon[1] ? colon + 1 : copy, strcmp(copy, "xmlns") == 0};
    name->is_schema |= colon && (tn_starts_with(copy, "xml") || tn_starts_with(copy, "xsi:") ||
                                 strstr(colon, "chemaLocation"));
    return name;
}

// After a DOCTYPE, expat takes unknown entities to be declared elsewhere and drops them.
static void refuse_unknown_entities(builder *b)
{
    static const char *const known[] = {"&#", "&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    const char *at = b->xml->source.bytes + current_offset(b),
               *end = at + XML_GetCurrentByteCount(b->parser);
    for (; (at = memchr(at, '&', (size_t)(end - at))); at++) {
        size_t i = 0;
        while (i < TN_COUNT_OF(known) && !tn_starts_with(at, known[i]))
            i++;
        if (i == TN_COUNT_OF(known))
            refuse(b, "broken-xml", "unknown entity in this tag");
    }
}

static void refuse_attributes(builder *b)
{
    refuse(b, "limit", "this tag is past the limit of %d attributes", TN_XML_MAX_ATTRIBUTES);
}

// expat reads a whole tag before it shows any of it, which takes seconds for a huge one.
static bool is_crowded_tag(const char *at)
{
    if (at[0] != '<' || at[1] == '!' || at[1] == '?')
        return false;
    int values = 0;
    while (values <= TN_XML_MAX_ATTRIBUTES && (at = strpbrk(at + 1, "\"'>")) && *at != '>' &&
           (at = strchr(at + 1, *at)))
        values++;
    return values > TN_XML_MAX_ATTRIBUTES;
}

static tn_xml_element *make_element(builder *b, const char *name, const char **pairs)
{
    size_t count = 0;
    for (; pairs[2 * count]; count++) {
        if (count == TN_XML_MAX_ATTRIBUTES) {
            refuse_attributes(b);
            return NULL;
        }
    }
    size_t size = sizeof(tn_xml_element) + count * sizeof(tn_xml_attribute);
    // With no entities, the values are no longer than their tag.
    size_t room = size + (count ? (size_t)XML_GetCurrentByteCount(b->parser) : 0);
    tn_arena *arena = &b->xml->arena;
    tn_xml_element *element = need_memory(b, tn_arena_alloc(arena, room));
    const recent_name *shared = element ? share_name(b, name) : NULL;
    if (!shared)
        return NULL;
    element->name = shared->local;
    tn_location place = current_place(b);
    element->offset = current_offset(b);
    element->line = place.line;
    element->column = place.column;
    char *text = (char *)element + size;
    for (size_t i = 0; i < count; i++) {
        if (!(shared = share_name(b, pairs[2 * i])))
            return NULL;
        if (shared->is_schema)
            continue;
        element->attributes[element->attribute_count++] = (tn_xml_attribute){shared->local, text};
        for (const char *from = pairs[2 * i + 1]; (*text++ = *from); from++)
            continue;
    }
    if (arena->next == (char *)element + room)
        arena->next = text;
    return element;
}

static void on_start(void *context, const char *name, const char **pairs)
{
    builder *b = context;
    if (b->depth == TN_XML_MAX_DEPTH)
        refuse(b, "limit",
               "nesting is too deep: the limit is 128 objects, or %d elements of any kind",
               TN_XML_MAX_DEPTH);
    if (b->has_doctype)
        refuse_unknown_entities(b);
    if (b->stopped)
        return;
    b->opened[b->depth] = (open_element){b->link, b->xml->arena, b->text.length};
    tn_xml_element *element = make_element(b, name, pairs);
    if (!element)
        return;
    *b->link = element;
    b->link = &element->first_child;

    b->open[b->depth++] = element;
}

static void finish_text(builder *b, tn_xml_element *element, size_t start)
{
    size_t end = b->text.length;
    while (is_space(b->text.bytes[end - 1]))
        end--;
    element->text =
        need_memory(b, tn_arena_span(&b->xml->arena, b->text.bytes + start, end - start));
    b->text.length = start;
}

static void on_end(void *context, const char *name)
{
    (void)name;
    builder *b = context;
    if (b->stopped)
        return;
    tn_xml_element *element = b->open[--b->depth];
    const open_element *opened = &b->opened[b->depth];
    b->link = &element->next;
    if (b->text.length > opened->text_start)
        finish_text(b, element, opened->text_start);
    element->length =
        current_offset(b) + (uint32_t)XML_GetCurrentByteCount(b->parser) - element->offset;
    if (!b->def->take || !b->depth ||
        !b->def->take(b->def->context, element, b->open, b->depth, element->length))
        return;
    b->link = opened->link;
    *b->link = NULL;
    // The next element then has the same memory, which is still in the cache.
    if (b->xml->arena.pages == opened->before.pages)
        b->xml->arena = opened->before;
}

static void on_text(void *context, const char *text, int length)
{
    builder *b = context;
    if (b->stopped)
        return;
    if (b->text.length == b->opened[b->depth - 1].text_start)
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

// expat goes through every piece but the last a second time, to count its lines. So it gets the
// whole text at once, unless its copy of that would be huge, or some tag may be.
static size_t piece_size(const char *text, size_t length)
{
    for (size_t at = 0; at + CHUNK <= length; at += CHUNK / 2) {
        if (length > LARGEST_PIECE || !memchr(text + at, '<', CHUNK / 2))
            return CHUNK;
    }
    return length;
}

static bool parse(builder *b, size_t length)
{
    XML_SetUserData(b->parser, b);
    XML_SetElementHandler(b->parser, on_start, on_end);
    XML_SetCharacterDataHandler(b->parser, on_text);
    XML_SetStartDoctypeDeclHandler(b->parser, on_doctype);
    XML_SetSkippedEntityHandler(b->parser, on_skipped_entity);
    const char *at = tn_text_get(&b->xml->source) + b->base;
    XML_Index examined = -1;
    for (size_t left = length, piece = piece_size(at, length);; at += piece, left -= piece) {
        if (XML_Parse(b->parser, at, (int)TN_MIN(left, piece), left <= piece) != XML_STATUS_OK)
            break;
        if (left <= piece)
            return !b->stopped;
        XML_Index pending = XML_GetCurrentByteIndex(b->parser);
        if (pending > examined && is_crowded_tag(b->xml->source.bytes + current_offset(b))) {
            refuse_attributes(b);
            break;
        }
        examined = TN_MAX(examined, pending);
    }
    if (!b->stopped && b->def->diagnostics) {
        XML_Index offset = XML_GetCurrentByteIndex(b->parser);
        tn_xml_break fault = {
            b->xml,  b->xml->name, XML_GetErrorCode(b->parser), (size_t)TN_MAX(offset, 0),
            b->open, b->depth};
        tn_report_broken_xml(&fault, b->def->diagnostics);
    }
    return false;
}

uint32_t tn_xml_count_objects(const char *text)
{
    uint32_t count = 0;
    for (const char *at = text; at && count <= TN_MAX_OBJECTS && (at = strchr(at, '<'));) {
        if (*++at == '!')
            at = strstr(at, at[1] == '[' ? "]]>" : at[1] == '-' ? "-->" : ">");
        else
            count += (*at | ' ') == 'o' && strncasecmp(at, "object", 6) == 0 && at[6] <= '>';
    }
    return count;
}

// Building the tree of so many objects would take seconds and gigabytes, so they are counted first.
static bool has_too_many_objects(const tn_text *source)
{
    return source->length >= sizeof "<object" * TN_MAX_OBJECTS &&
           tn_xml_count_objects(source->bytes) > TN_MAX_OBJECTS;
}

static void drop_builder(tn_xml *xml)
{
    if (!xml->builder)
        return;
    XML_ParserFree(xml->builder->parser);
    tn_text_free(&xml->builder->text);
    tn_delete(xml->arena.allocator, xml->builder);
    xml->builder = NULL;
}

// For its huge pages.
static void *allocate(size_t size)
{
    return tn_alloc(NULL, size);
}

static builder *need_builder(tn_xml *xml)
{
    if (xml->builder)
        return xml->builder;
    builder *b = xml->builder = tn_new(xml->arena.allocator, builder);
    if (!b)
        return NULL;
    b->xml = xml;
    b->text.allocator = xml->arena.allocator;
    static const XML_Memory_Handling_Suite memory = {allocate, realloc, free};
    if (!(b->parser = XML_ParserCreate_MM("UTF-8", &memory, NULL)))
        drop_builder(xml);
    return xml->builder;
}

static bool build(tn_xml *xml, const tn_xml_def *def)
{
    tn_location start = {xml->name, 1, 1, 1};
    bool ascii;
    if (!tn_decode_xml(&xml->source, xml->name, def->diagnostics, &ascii))
        return false;
    if (has_too_many_objects(&xml->source))
        return tn_error(def->diagnostics, start, "limit",
                        "this file is past the limit of 16 million objects");
    builder *b = need_builder(xml);
    if (!b)
        return tn_error(def->diagnostics, start, "out-of-memory", "out of memory");
    b->def = def;
    b->start = start;
    b->link = &xml->root;
    b->counts_lines = ascii;
    xml->size = xml->source.length;
    bool parsed = parse(b, xml->source.length);
    drop_builder(xml);
    return parsed;
}

const tn_xml_element *tn_xml_read_again(tn_xml *xml, uint32_t offset, uint32_t length,
                                        uint32_t line, uint32_t column)
{
    static const tn_xml_def quietly = {0};
    builder *b = need_builder(xml);
    if (!b)
        return NULL;
    b->def = &quietly;
    b->counts_lines = false;
    b->text.length = 0;
    b->start = (tn_location){xml->name, line, column, 1};
    b->base = offset;
    b->link = &b->again;
    b->depth = 0;
    b->stopped = false;
    return XML_ParserReset(b->parser, "UTF-8") && parse(b, length) ? b->again : NULL;
}

const tn_xml_element *tn_xml_append(tn_xml *xml, const char *text, size_t length, uint32_t line,
                                    uint32_t column)
{
    // A terminator ends each text, for whoever scans one.
    size_t offset = xml->source.length + 1;
    if (offset + length > TN_XML_MAX_SIZE || !tn_text_reserve(&xml->source, length + 1)) {
        xml->source.failed = false;
        return NULL;
    }
    tn_text_add_char(&xml->source, '\0');
    tn_text_add_bytes(&xml->source, text, length);
    const tn_xml_element *element =
        tn_xml_read_again(xml, (uint32_t)offset, (uint32_t)length, line, column);
    return element && element->length == length ? element : NULL;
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
        xml->arena.allocator = xml->names.allocator = xml->source.allocator = def->allocator;
        const char *name = def->name ? def->name : def->path ? def->path : "";
        xml->name = def->name_lasts ? name : tn_arena_text(&xml->arena, name);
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
    drop_builder(xml);
    tn_text_free(&xml->source);
    tn_arena_free(&xml->names);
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
        *size = xml->size;
    return tn_text_get(&xml->source);
}

tn_location tn_xml_at(const tn_xml *xml, const tn_xml_element *element)
{
    return (tn_location){xml->name, element->line, element->column,
                         (uint32_t)strlen(element->name) + 1};
}

#include "document/tree.h"

#include <expat.h>
#include <string.h>

bool tn_refuse_edit(tn_document *document, const tn_element *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!document->refused)
        tn_report(document->def.diagnostics, TN_ERROR, at ? tn_element_at(at) : TN_NOWHERE,
                  "refused-edit", format, arguments);
    va_end(arguments);
    document->refused = document->depth > 0;
    return false;
}

static void *checked(tn_document *document, void *memory)
{
    if (!memory)
        tn_refuse_edit(document, NULL, "out of memory");
    return memory;
}

void *tn_document_alloc(tn_document *document, size_t size)
{
    return checked(document, tn_arena_alloc(&document->arena, TN_MAX(size, 1)));
}

const char *tn_document_keep(tn_document *document, const tn_text *text)
{
    return checked(document,
                   text->failed ? NULL : tn_arena_text(&document->arena, tn_text_get(text)));
}

void tn_link_node(tn_element *node, tn_element *parent, tn_element *previous)
{
    node->parent = parent;
    node->previous = previous;
    node->next = previous ? previous->next : parent->first;
    *(previous ? &previous->next : &parent->first) = node;
    *(node->next ? &node->next->previous : &parent->last) = node;
}

void tn_unlink_node(tn_element *node)
{
    *(node->previous ? &node->previous->next : &node->parent->first) = node->next;
    *(node->next ? &node->next->previous : &node->parent->last) = node->previous;
    node->parent = node->previous = node->next = NULL;
}

bool tn_is_linked_in(const tn_element *node)
{
    while (node->parent)
        node = node->parent;
    return node == &node->file->edition->top;
}

static tn_element *new_node(tn_document *document, tn_file *file, tn_markup **markup)
{
    struct {
        tn_element node;
        tn_markup markup;
    } *made = tn_document_alloc(document, sizeof *made);
    if (!made)
        return NULL;
    made->markup.close = "";
    made->node = (tn_element){.markup = *markup = &made->markup, .file = file};
    return &made->node;
}

tn_element *tn_new_text(tn_document *document, tn_file *file, const char *raw, const char *meaning)
{
    tn_markup *markup;
    tn_element *node = raw ? new_node(document, file, &markup) : NULL;
    if (node) {
        markup->open = raw;
        markup->text = meaning;
    }
    return node;
}

// Expat says where each tag and comment lies, and what is between them is text.
typedef struct reading {
    tn_document *document;
    const char *text;
    size_t read;
    tn_element *open;
    tn_text meaning; // Of the text since `read`.
    int depth;
    bool failed;
} reading;

static const char *keep_span(reading *r, const char *text, size_t length)
{
    const char *copy = checked(r->document, tn_arena_span(&r->document->arena, text, length));
    r->failed |= !copy;
    return copy ? copy : "";
}

static void add_text(reading *r, size_t end)
{
    if (end == r->read)
        return;
    const char *raw = keep_span(r, r->text + r->read, end - r->read),
               *said = tn_text_get(&r->meaning);
    tn_element *node = tn_new_text(r->document, r->open->file, raw,
                                   strcmp(raw, said) ? keep_span(r, said, r->meaning.length) : raw);
    r->failed |= !node || r->meaning.failed;
    if (node)
        tn_link_node(node, r->open, r->open->last);
    tn_text_clear(&r->meaning);
    r->read = end;
}

static size_t event_start(const reading *r)
{
    return (size_t)XML_GetCurrentByteIndex(r->document->parser);
}

static const char *take_event(reading *r)
{
    size_t start = event_start(r), length = (size_t)XML_GetCurrentByteCount(r->document->parser);
    add_text(r, start);
    r->read = start + length;
    return keep_span(r, r->text + start, length);
}

static void stop(reading *r)
{
    r->failed = true;
    XML_StopParser(r->document->parser, XML_FALSE);
}

static const char *keep_name(reading *r, const char *name)
{
    const char *colon = strchr(name, ':');
    bool is_foreign = tn_starts_with(name, "xmlns") || tn_starts_with(name, "xsi:");
    name = colon && !is_foreign ? colon + 1 : name;
    return keep_span(r, name, strlen(name));
}

static void on_start(void *context, const char *name, const char **pairs)
{
    reading *r = context;
    const char *open = take_event(r);
    int count = XML_GetSpecifiedAttributeCount(r->document->parser) / 2;
    tn_markup *markup;
    tn_element *node = new_node(r->document, r->open->file, &markup);
    tn_xml_attribute *attributes =
        tn_document_alloc(r->document, sizeof *attributes * (size_t)count);
    if (!node || !attributes || ++r->depth > TN_XML_MAX_DEPTH) {
        stop(r);
        return;
    }
    for (int i = 0; i < count; i++, pairs += 2)
        attributes[i] =
            (tn_xml_attribute){keep_name(r, pairs[0]), keep_span(r, pairs[1], strlen(pairs[1]))};
    *markup = (tn_markup){open, "", keep_name(r, name), NULL, attributes, count};
    tn_link_node(node, r->open, r->open->last);
    r->open = node;
}

static void on_end(void *context, const char *name)
{
    reading *r = context;
    (void)name;
    if (r->failed)
        return;
    tn_markup *markup = (tn_markup *)(r->open + 1);
    if (markup->open[strlen(markup->open) - 2] != '/')
        markup->close = take_event(r);
    r->open = r->open->parent;
    r->depth--;
}

static void on_text(void *context, const char *text, int length)
{
    tn_text_add_bytes(&((reading *)context)->meaning, text, (size_t)length);
}

static void on_comment(void *context, const char *text)
{
    reading *r = context;
    (void)text;
    tn_element *node = tn_new_text(r->document, r->open->file, take_event(r), NULL);
    if (node)
        tn_link_node(node, r->open, r->open->last);
    else
        stop(r);
}

static void on_entity(void *context, const char *name, int is_parameter, const char *value,
                      int length, const char *base, const char *system, const char *public,
                      const char *notation)
{
    (void)name, (void)is_parameter, (void)value, (void)length;
    (void)base, (void)system, (void)public, (void)notation;
    stop(context);
}

static bool read_into(tn_document *document, tn_element *top, const tn_text *text)
{
    if (document->parser)
        XML_ParserReset(document->parser, "UTF-8");
    else if (!(document->parser = checked(document, XML_ParserCreate("UTF-8"))))
        return false;
    reading r = {document, tn_text_get(text), .open = top};
    XML_SetUserData(document->parser, &r);
    XML_SetElementHandler(document->parser, on_start, on_end);
    XML_SetCharacterDataHandler(document->parser, on_text);
    XML_SetCommentHandler(document->parser, on_comment);
    XML_SetEntityDeclHandler(document->parser, on_entity);
    // Expat refuses a declaration that is not the very first thing.
    add_text(&r, strspn(r.text, " \t\r\n"));
    r.text += r.read;
    size_t length = text->length - r.read;
    r.read = 0;
    bool read = !text->failed &&
                XML_Parse(document->parser, r.text, (int)length, XML_TRUE) == XML_STATUS_OK;
    if (read)
        add_text(&r, length);
    tn_text_free(&r.meaning);
    return read && !r.failed;
}

static void find_style(tn_edition *edition, const char *text)
{
    const char *end = strpbrk(text, "\r\n");
    edition->line_end = !end || *end == '\n' ? "\n" : end[1] == '\n' ? "\r\n" : "\r";
    const char *empty = strstr(text, "/>");
    edition->empty_end = empty && empty > text && empty[-1] == ' ' ? " />" : "/>";
    const tn_element *root = tn_element_child(&edition->top, NULL, NULL),
                     *first = root ? tn_element_child(root, NULL, NULL) : NULL;
    const char *quote = first ? strpbrk(first->markup->open, "\"'") : NULL;
    edition->quote = quote ? *quote : '"';
    const char *space = first && first->previous && tn_is_blank(first->previous)
                            ? first->previous->markup->open
                            : "";
    const char *indent = space + strlen(space);
    while (indent > space && (indent[-1] == ' ' || indent[-1] == '\t'))
        indent--;
    edition->indent = indent > space ? indent : "  ";
}

tn_edition *tn_read_edition(tn_document *document, tn_file *file, const tn_text *bytes)
{
    static const tn_markup nothing = {.open = "", .close = ""};
    tn_edition *edition = tn_document_alloc(document, sizeof *edition);
    if (!edition)
        return NULL;
    edition->top = (tn_element){.markup = &nothing, .file = file};
    tn_text text = {0};
    tn_text_add_bytes(&text, tn_text_get(bytes), bytes->length);
    if (!tn_decode_xml_exactly(&text, &edition->encoding) ||
        !read_into(document, &edition->top, &text)) {
        edition->top.first = edition->top.last = NULL;
        edition->broken = tn_arena_copy(&document->arena, tn_text_get(bytes), bytes->length + 1);
        edition->broken_size = bytes->length;
        edition = checked(document, edition->broken ? edition : NULL);
    } else {
        find_style(edition, tn_text_get(&text));
    }
    tn_text_free(&text);
    return edition;
}

tn_element *tn_read_element(tn_document *document, tn_file *file, const tn_text *text)
{
    tn_element top = {.file = file};
    if (!read_into(document, &top, text) || !top.first)
        return tn_refuse_edit(document, NULL, "XML cannot hold that text"), NULL;
    tn_element *element = top.first;
    tn_unlink_node(element);
    return element;
}

void tn_write_node(const tn_element *node, tn_text *text)
{
    tn_text_add(text, node->markup->open);
    for (const tn_element *child = node->first; child; child = child->next)
        tn_write_node(child, text);
    tn_text_add(text, node->markup->close);
}

void tn_write_file_bytes(const tn_file *file, tn_text *bytes)
{
    const tn_edition *edition = file->edition;
    if (edition->broken) {
        tn_text_add_bytes(bytes, edition->broken, edition->broken_size);
        return;
    }
    tn_text text = {0};
    tn_write_node(&edition->top, &text);
    tn_encode_xml(&text, edition->encoding, bytes);
    tn_text_free(&text);
}

bool tn_is_named(const tn_element *node, const char *name)
{
    return node && node->markup->name && tn_same_name(node->markup->name, name);
}

bool tn_is_blank(const tn_element *node)
{
    const char *open = node->markup->open;
    return !node->markup->name && !open[strspn(open, " \t\r\n")];
}

int tn_attribute_place(const tn_element *element, const char *name)
{
    for (int i = 0; i < element->markup->attribute_count; i++)
        if (tn_same_name(element->markup->attributes[i].name, name))
            return i;
    return -1;
}

const char *tn_element_value(const tn_element *element, const char *attribute)
{
    int place = tn_attribute_place(element, attribute);
    if (place >= 0)
        return element->markup->attributes[place].value;
    bool may_be_long = !tn_is_screen(element) && element->parent && element->parent->parent;
    const tn_element *field = may_be_long ? tn_element_child(element, NULL, attribute) : NULL;
    if (!field)
        return NULL;
    const char *value = tn_element_value(field, "value");
    return value ? value : field->first ? field->first->markup->text : "";
}

tn_element *tn_element_child(const tn_element *parent, const tn_element *after, const char *name)
{
    tn_element *child = after ? after->next : parent->first;
    while (child && !(name ? tn_is_named(child, name) : child->markup->name != NULL))
        child = child->next;
    return child;
}

const tn_xml_attribute *tn_element_attributes(const tn_element *element, int *count)
{
    *count = element->markup->attribute_count;
    return element->markup->attributes;
}

void tn_inner_text(const tn_element *element, tn_text *text)
{
    size_t start = text->length;
    for (const tn_element *child = element->first; child; child = child->next) {
        const char *said = child->markup->text ? child->markup->text : "";
        tn_text_add(text, said + (text->length == start ? strspn(said, " \t\r\n") : 0));
    }
    while (text->length > start && tn_is_space(text->bytes[text->length - 1]))
        tn_text_cut(text, text->length - 1);
}

static void advance(tn_location *place, const char *text)
{
    for (; *text; text++) {
        if (*text == '\n' || (*text == '\r' && text[1] != '\n'))
            *place = (tn_location){.line = place->line + 1, .column = 1};
        else
            place->column += (*text & 0xc0) != 0x80;
    }
}

static void number(tn_element *node, tn_location *place)
{
    node->line = place->line;
    node->column = place->column;
    advance(place, node->markup->open);
    for (tn_element *child = node->first; child; child = child->next)
        number(child, place);
    advance(place, node->markup->close);
}

void tn_count_lines(tn_file *file)
{
    if (!file->lines_are_known)
        number(&file->edition->top, &(tn_location){.line = 1, .column = 1});
    file->lines_are_known = true;
}

const char *tn_element_file(const tn_element *element)
{
    return element->file->path;
}

tn_location tn_element_at(const tn_element *element)
{
    tn_count_lines(element->file);
    return (tn_location){element->file->path, element->line, element->column, 0};
}

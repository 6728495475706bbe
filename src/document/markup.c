#include "document/tree.h"

#include <string.h>

#define SPACE " \t\r\n"

// Where an attribute stands in its tag: the space before it, its name, and between its quotes.
typedef struct extent {
    size_t space, name, value, end;
} extent;

static extent find_extent(const char *tag, int place)
{
    extent at = {.end = strcspn(tag, SPACE "/>") - 1};
    for (int i = 0; i <= place; i++) {
        at.space = at.end + 1;
        at.name = at.space + strspn(tag + at.space, SPACE);
        at.value = at.name + strcspn(tag + at.name, "\"'") + 1;
        at.end = (size_t)(strchr(tag + at.value, tag[at.value - 1]) - tag);
    }
    return at;
}

// `quote` is 0 for an element's text.
static void add_escaped(tn_text *text, const char *value, char quote)
{
    for (; *value; value++) {
        if (*value == '&' || *value == '<')
            tn_text_add(text, *value == '&' ? "&amp;" : "&lt;");
        else if (*value == '>' && !quote)
            tn_text_add(text, "&gt;");
        else if (*value == quote)
            tn_text_add(text, quote == '"' ? "&quot;" : "&apos;");
        else if (*value == '\r' || *value == '\n' || *value == '\t')
            tn_text_printf(text, "&#%d;", *value);
        else
            tn_text_add_char(text, *value);
    }
}

static tn_element *parse(tn_document *document, tn_file *file, tn_text *text)
{
    tn_fit_xml_encoding(text, file->edition->encoding);
    tn_element *element = document->refused ? NULL : tn_read_element(document, file, text);
    tn_text_free(text);
    return element;
}

// Reading the new tags back gives their attributes, and refuses what XML cannot hold.
static void set_tags(tn_document *document, tn_element *element, tn_text *open, const char *close)
{
    tn_text_add(open, close);
    const tn_element *parsed = parse(document, element->file, open);
    if (parsed)
        tn_retag(document, element, parsed->markup);
}

static void splice_tag(tn_document *document, tn_element *element, size_t from, size_t to,
                       tn_text *middle)
{
    tn_text open = {.failed = middle->failed};
    tn_text_add_bytes(&open, element->markup->open, from);
    tn_text_add(&open, tn_text_get(middle));
    tn_text_add(&open, element->markup->open + to);
    tn_text_free(middle);
    set_tags(document, element, &open, element->markup->close);
}

void tn_write_attribute_at(tn_document *document, tn_element *element, int place, const char *value)
{
    if (document->refused ||
        (value && strcmp(value, element->markup->attributes[place].value) == 0))
        return;
    extent at = find_extent(element->markup->open, place);
    tn_text middle = {0};
    if (value)
        add_escaped(&middle, value, element->markup->open[at.end]);
    splice_tag(document, element, value ? at.value : at.space, value ? at.end : at.end + 1,
               &middle);
}

static void add_attribute(tn_text *text, const char *name, const char *value, char quote)
{
    tn_text_printf(text, "%s=%c", name, quote);
    add_escaped(text, value, quote);
    tn_text_add_char(text, quote);
}

static bool is_plain_name(const char *name)
{
    return *name &&
           !name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.")];
}

void tn_write_attribute(tn_document *document, tn_element *element, const char *name,
                        const char *value)
{
    int place = tn_attribute_place(element, name), count = element->markup->attribute_count;
    if (place >= 0)
        tn_write_attribute_at(document, element, place, value);
    if (place >= 0 || !value)
        return;
    if (!is_plain_name(name)) {
        tn_refuse_edit(document, element, "'%s' cannot be the name of an attribute", name);
        return;
    }
    const char *tag = element->markup->open;
    extent last = find_extent(tag, count - 1);
    tn_text middle = {0};
    // Where each attribute has a line, so does this one.
    bool has_lines = count > 1;
    for (int i = 1; i < count && has_lines; i++) {
        extent at = find_extent(tag, i);
        has_lines = strcspn(tag + at.space, "\r\n") < at.name - at.space;
    }
    tn_text_add_bytes(&middle, has_lines ? tag + last.space : " ",
                      has_lines ? last.name - last.space : 1);
    add_attribute(&middle, name, value,
                  (char)(count ? tag[last.end] : element->file->edition->quote));
    splice_tag(document, element, last.end + 1, last.end + 1, &middle);
}

static int tag_name_length(const tn_element *element)
{
    return (int)strcspn(element->markup->open + 1, SPACE "/>");
}

void tn_rename_tag(tn_document *document, tn_element *element, const char *name)
{
    tn_text open = {0}, close = {0};
    tn_text_printf(&open, "<%s%s", name, element->markup->open + 1 + tag_name_length(element));
    if (*element->markup->close)
        tn_text_printf(&close, "</%s>", name);
    set_tags(document, element, &open, tn_text_get(&close));
    tn_text_free(&close);
}

static void set_closed(tn_document *document, tn_element *element, bool closes_itself)
{
    const tn_markup *markup = element->markup;
    if (closes_itself == !*markup->close)
        return;
    tn_text open = {0}, close = {0};
    tn_text_add_bytes(&open, markup->open,
                      find_extent(markup->open, markup->attribute_count - 1).end + 1);
    tn_text_add(&open, closes_itself ? element->file->edition->empty_end : ">");
    if (!closes_itself)
        tn_text_printf(&close, "</%.*s>", tag_name_length(element), markup->open + 1);
    set_tags(document, element, &open, tn_text_get(&close));
    tn_text_free(&close);
}

void tn_close_element(tn_document *document, tn_element *element)
{
    if (!element->first)
        set_closed(document, element, true);
}

static bool is_text(const tn_element *node)
{
    return node && node->markup->text;
}

void tn_write_inner_text(tn_document *document, tn_element *element, const char *value)
{
    tn_text text = {0};
    tn_inner_text(element, &text);
    bool is_same = strcmp(tn_text_get(&text), value) == 0;
    tn_text_free(&text);
    if (is_same)
        return;
    // Text is read trimmed, so only an attribute can hold spaces at its ends.
    bool needs_attribute = !*value || tn_is_space(*value) || tn_is_space(value[strlen(value) - 1]);
    const char *raw = is_text(element->first) && element->first == element->last
                          ? element->first->markup->open
                          : "";
    size_t start = strspn(raw, SPACE), end = strlen(raw);
    while (end > start && tn_is_space(raw[end - 1]))
        end--;
    for (tn_element *child = element->first, *next; child; child = next) {
        next = child->next;
        if (is_text(child))
            tn_remove_node(document, child);
    }
    set_closed(document, element, needs_attribute && !element->first);
    if (needs_attribute) {
        tn_write_attribute(document, element, "value", value);
        return;
    }
    tn_text_printf(&text, "<a>%.*s", (int)start, raw);
    add_escaped(&text, value, 0);
    tn_text_printf(&text, "%s</a>", raw + end);
    tn_element *holder = parse(document, element->file, &text);
    if (holder)
        tn_insert_node(document,
                       tn_new_text(document, element->file, holder->first->markup->open,
                                   holder->first->markup->text),
                       element, NULL);
}

static bool ends_line(const tn_element *node)
{
    return node && tn_is_blank(node) && strpbrk(node->markup->open, "\r\n");
}

// NULL unless the node is the first thing on its line.
static const char *indent_of(const tn_element *node)
{
    if (!node->parent->parent)
        return "";
    if (!ends_line(node->previous))
        return NULL;
    const char *space = node->previous->markup->open, *indent = space + strlen(space);
    while (indent[-1] == ' ' || indent[-1] == '\t')
        indent--;
    return indent;
}

static bool has_blank_line(const tn_element *space)
{
    const char *end =
        ends_line(space) ? strstr(space->markup->open, space->file->edition->line_end) : NULL;
    return end && strstr(end + 1, space->file->edition->line_end);
}

static tn_element *new_space(tn_document *document, tn_file *file, int line_ends,
                             const char *indent, const char *more)
{
    tn_text text = {0};
    while (line_ends--)
        tn_text_add(&text, file->edition->line_end);
    tn_text_printf(&text, "%s%s", indent, more);
    const char *kept = tn_document_keep(document, &text);
    tn_text_free(&text);
    return tn_new_text(document, file, kept, kept);
}

tn_element *tn_last_element(const tn_element *parent)
{
    tn_element *last = parent->last;
    while (last && !last->markup->name)
        last = last->previous;
    return last;
}

// A comment on an element's line is about that element.
static tn_element *end_of_line(tn_element *node)
{
    tn_element *end = node;
    for (node = node->next; node && !node->markup->name && !ends_line(node); node = node->next)
        end = tn_is_blank(node) ? end : node;
    return end;
}

// Adds the white space for a new child. `*previous` becomes the node that the child is to follow.
static void make_room(tn_document *document, tn_element *parent, tn_element **previous)
{
    tn_file *file = parent->file;
    tn_element *after = *previous, *model = after ? after : tn_element_child(parent, NULL, NULL);
    const char *outer = indent_of(parent), *indent = model ? indent_of(model) : outer;
    set_closed(document, parent, false);
    *previous = after ? end_of_line(after) : NULL;
    if (!indent)
        return;
    if (!model && !ends_line(parent->last))
        tn_insert_node(document, new_space(document, file, 1, indent, ""), parent, parent->last);
    bool is_spaced = after && *after->markup->close && has_blank_line(after->previous);
    tn_element *space =
        new_space(document, file, is_spaced ? 2 : 1, indent, model ? "" : file->edition->indent);
    tn_insert_node(document, space, parent, *previous);
    *previous = space;
}

static tn_element *insert_text(tn_document *document, tn_element *parent, tn_element *previous,
                               tn_text *text)
{
    tn_element *element = parse(document, parent->file, text);
    tn_insert_node(document, element, parent, previous);
    return document->refused ? NULL : element;
}

tn_element *tn_insert_new(tn_document *document, tn_element *parent, tn_element *after,
                          const char *name, const char *const *attributes)
{
    const tn_edition *style = parent->file->edition;
    tn_text text = {0};
    tn_text_printf(&text, "<%s", name);
    bool is_plain = is_plain_name(name);
    for (; attributes && attributes[0]; attributes += 2) {
        is_plain &= is_plain_name(attributes[0]);
        if (attributes[1]) {
            tn_text_add_char(&text, ' ');
            add_attribute(&text, attributes[0], attributes[1], style->quote);
        }
    }
    tn_text_add(&text, style->empty_end);
    if (!is_plain)
        tn_refuse_edit(document, parent, "XML cannot hold the names in %s", tn_text_get(&text));
    make_room(document, parent, &after);
    return insert_text(document, parent, after, &text);
}

typedef struct copying {
    tn_text text;
    const char *old_indent, *indent;
    const tn_edition *style;
} copying;

// Only white space between nodes is moved, so what values and comments say stays as it is.
static void copy_node(copying *copy, const tn_element *node)
{
    const char *at = node->markup->open;
    if (ends_line(node)) {
        size_t length = strlen(copy->old_indent);
        for (const char *end; (end = strpbrk(at, "\r\n"));
             at = end + (end[0] == '\r' && end[1] == '\n') + 1)
            tn_text_add(&copy->text, copy->style->line_end);
        tn_text_add(&copy->text, copy->indent);
        at += strncmp(at, copy->old_indent, length) == 0 ? length : 0;
        const char *step = node->file->edition->indent;
        for (; *step && tn_starts_with(at, step); at += strlen(step))
            tn_text_add(&copy->text, copy->style->indent);
    }
    tn_text_add(&copy->text, at);
    for (const tn_element *child = node->first; child; child = child->next)
        copy_node(copy, child);
    tn_text_add(&copy->text, node->markup->close);
}

tn_element *tn_insert_copy(tn_document *document, tn_element *parent, tn_element *after,
                           const tn_element *original)
{
    const char *old_indent = indent_of(original);
    make_room(document, parent, &after);
    const char *space = ends_line(after) ? after->markup->open : "";
    copying copy = {.old_indent = old_indent ? old_indent : "",
                    .indent = space + strspn(space, "\r\n"),
                    .style = parent->file->edition};
    copy_node(&copy, original);
    return insert_text(document, parent, after, &copy.text);
}

void tn_remove_element(tn_document *document, tn_element *element)
{
    if (document->refused)
        return;
    tn_element *parent = element->parent, *before = element->previous, *after = element->next;
    tn_remove_node(document, element);
    if (ends_line(before) && ends_line(after)) {
        bool keeps_gap = has_blank_line(before) && !has_blank_line(after) && after->next;
        tn_remove_node(document, keeps_gap ? after : before);
    } else if (ends_line(before) && after && tn_is_blank(after)) {
        tn_remove_node(document, after);
    }
    if (parent->first && parent->first == parent->last && tn_is_blank(parent->first))
        tn_remove_node(document, parent->first);
    tn_close_element(document, parent);
}

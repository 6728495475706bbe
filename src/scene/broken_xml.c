#include "scene/broken_xml.h"

#include "base/alloc.h"
#include "base/name.h"
#include "scene/encoding.h"

#include <string.h>

typedef struct inquiry {
    const tn_xml_break *fault;
    tn_diagnostics *diagnostics;
    const char *start, *end, *at;
} inquiry;

static tn_location place_of(const inquiry *q, const char *at)
{
    return tn_advance_location((tn_location){q->fault->file, 1, 1, 1}, q->start, at);
}

TN_PRINTF(3, 4) static void blame(const inquiry *q, const char *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tn_report(q->diagnostics, TN_ERROR, place_of(q, at), "broken-xml", format, arguments);
    va_end(arguments);
}

static int name_length(const char *at)
{
    return (int)TN_MIN(strcspn(at, " \t\n=<>/;&\"'"), 64);
}

static bool is_curly_quote(const char *at)
{
    return tn_starts_with(at, "\xe2\x80") && (uint8_t)at[2] >= 0x98 && (uint8_t)at[2] <= 0x9f;
}

// The last `text` that starts before `at`, or NULL.
static const char *last_before(const inquiry *q, const char *at, const char *text)
{
    while (at > q->start)
        if (tn_starts_with(--at, text))
            return at;
    return NULL;
}

static bool is_inside(const inquiry *q, const char *open, const char *close)
{
    const char *opened = last_before(q, q->at, open), *closed = last_before(q, q->at - 1, close);
    return opened && (!closed || closed < opened);
}

static void blame_open_element(const inquiry *q, const char *what_came)
{
    const tn_xml_element *open = q->fault->open[q->fault->depth - 1];
    blame(q, q->at, "%s, but <%s> on line %u is still open; close it with '/>' or '</%s>'",
          what_came, open->name, open->line, open->name);
    tn_note(q->diagnostics, tn_xml_at(q->fault->xml, open), "<%s> was opened here", open->name);
}

static void blame_end_tag(const inquiry *q)
{
    int length = name_length(q->at);
    const tn_xml_element *inner = q->fault->open[q->fault->depth - 1];
    bool closes_outer = false;
    for (int i = 0; i < q->fault->depth - 1; i++)
        closes_outer |= tn_name_equal_span(q->fault->open[i]->name, q->at, (size_t)length);
    if (closes_outer && !tn_name_equal_span(inner->name, q->at, (size_t)length)) {
        char what_came[80];
        snprintf(what_came, sizeof what_came, "found </%.*s>", length, q->at);
        blame_open_element(q, what_came);
        return;
    }
    blame(q, q->at,
          "</%.*s> does not match <%s> on line %u; an end tag is spelt exactly as its "
          "start tag, and a tag that ends in '/>' has none",
          length, q->at, inner->name, inner->line);
    tn_note(q->diagnostics, tn_xml_at(q->fault->xml, inner), "<%s> was opened here", inner->name);
}

// Reads the tag again up to the fault. A lost quote shows only where the next value starts.
static bool blame_tag(const inquiry *q)
{
    const char *tag = last_before(q, q->at, "<"), *quote = NULL, *last_quote = NULL, *curly = NULL;
    if (!tag)
        return false;
    for (const char *at = tag; at < q->at; at++) {
        if (quote && *at == *quote) {
            last_quote = quote;
            quote = NULL;
        } else if (!quote && (*at == '"' || *at == '\'')) {
            quote = at;
            curly = NULL;
        } else if (!quote && *at == '>') {
            return false;
        } else if (!curly && is_curly_quote(at)) {
            curly = at;
        }
    }
    const char *before = q->at - 1;
    while (before > tag && strchr(" \t\n", *before))
        before--;
    bool after_value = last_quote && !quote && q->at[-1] == *last_quote;
    bool lost_quote = after_value && q->at[-2] == '=';
    if (is_curly_quote(q->at) || (curly && (quote || lost_quote)))
        blame(q, is_curly_quote(q->at) ? q->at : curly,
              "this is a curly quote, as word processors type them; write a straight \" instead");
    else if (quote || lost_quote)
        blame(q, quote ? quote : last_quote, "this value has no closing quote%s",
              quote ? ", or holds a '<', which is written '&lt;'" : "");
    else if (q->at == tag + 1)
        blame(q, tag, "a bare '<' starts a tag; in text, write '&lt;'");
    else if (*q->at == '<')
        blame(q, tag, "the tag <%.*s is left open; end it with '>' or '/>'", name_length(tag + 1),
              tag + 1);
    else if (*before == '=')
        blame(q, q->at, "a value must stand in quotes, as in name=\"value\"");
    else if (after_value)
        blame(
            q, q->at,
            "expected a space, '>' or '/>' after a value; a quote inside one is written '&quot;'");
    else if (strchr("/>\"'", *q->at) || before != q->at - 1)
        blame(q, q->at, "expected an attribute, as in name=\"value\"");
    else
        return false;
    return true;
}

static bool blame_token(const inquiry *q)
{
    const char *word = q->at;
    while (word > q->start && !strchr(" \t\n<>\"';&", word[-1]))
        word--;
    uint8_t byte = (uint8_t)*q->at;
    if (q->at < q->end && !tn_utf8_length(q->at, q->end))
        blame(q, q->at,
              "the byte 0x%02X is not UTF-8; save the file as UTF-8, or declare "
              "encoding=\"Windows-1252\"",
              byte);
    else if (q->at < q->end && byte < ' ' && byte != '\n' && byte != '\t')
        blame(q, q->at, "the control character 0x%02X is not allowed; is this a text file?", byte);
    else if (q->at - q->start >= 2 && tn_starts_with(q->at - 2, "--") &&
             is_inside(q, "<!--", "-->"))
        blame(q, q->at - 2, "'--' is not allowed inside a comment, and comments do not nest");
    else if (word > q->start && word[-1] == '&')
        blame(q, word - 1, "a bare '&' must be written '&amp;'");
    else if (tn_starts_with(q->at, "\xc2\xa0"))
        blame(q, q->at, "this is a no-break space, as web pages have; type an ordinary space");
    else if (q->at > q->start && tn_starts_with(q->at - 1, "<<<<<<<"))
        blame(q, q->at - 1, "the file still holds a merge conflict");
    else
        return blame_tag(q);
    return true;
}

static bool blame_likely_cause(const inquiry *q)
{
    switch (q->fault->error) {
    case XML_ERROR_INVALID_TOKEN: return blame_token(q);
    case XML_ERROR_TAG_MISMATCH: blame_end_tag(q); return true;
    case XML_ERROR_NO_ELEMENTS:
        if (q->fault->depth)
            blame_open_element(q, "the file ends");
        else
            blame(q, q->start, "the file is empty: it holds no element");
        return true;
    case XML_ERROR_UNCLOSED_TOKEN:
        if (tn_starts_with(q->at, "<!--"))
            blame(q, q->at, "this comment is never closed with '-->'");
        else
            blame(q, q->at, "the file ends inside this tag; is a quote or a '>' missing?");
        return true;
    case XML_ERROR_DUPLICATE_ATTRIBUTE:
        blame(q, q->at, "the attribute '%.*s' is written twice", name_length(q->at), q->at);
        return true;
    case XML_ERROR_UNDEFINED_ENTITY:
        blame(
            q, q->at,
            "unknown entity; XML has only &amp; &lt; &gt; &quot; &apos; and numbers such as &#233;");
        return true;
    case XML_ERROR_JUNK_AFTER_DOC_ELEMENT:
        blame(q, q->at, "a file has one root element, and this comes after its end");
        return true;
    case XML_ERROR_MISPLACED_XML_PI:
        blame(q, q->at,
              "'<?xml' must be the very start of the file, with no space or comment before it");
        return true;
    case XML_ERROR_XML_DECL: return is_curly_quote(q->at) && blame_tag(q);
    case XML_ERROR_SYNTAX:
        blame(q, q->at, "expected an element; is this an XML file?");
        return true;
    default: return false;
    }
}

void tn_report_broken_xml(const tn_xml_break *fault, tn_diagnostics *diagnostics)
{
    size_t size;
    const char *source = tn_xml_source(fault->xml, &size);
    inquiry q = {fault, diagnostics, source, source + size, source + TN_MIN(fault->offset, size)};
    if (!blame_likely_cause(&q))
        blame(&q, q.at, "broken XML: %s", XML_ErrorString(fault->error));
}

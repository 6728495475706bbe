#include "cli/printer.h"

#include "base/file.h"
#include "scene/encoding.h"
#include "scene/xml.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A longer line is cut down to this many characters around the caret.
enum { EXCERPT_WIDTH = 120 };
// Finding a column takes time in proportion to it, and a generated file may be all one line.
enum { LAST_COLUMN_SHOWN = 10000 };
// See tn_error.
enum { LIST_CAPACITY = 10000 };

static const char *const severity_names[] = {"error", "warning", "note"};
static const char *const severity_colors[] = {"\033[1;31m", "\033[1;33m", "\033[1;36m"};
static const char bold[] = "\033[1m", plain[] = "\033[0m";

bool tn_wants_color(FILE *stream)
{
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

static void read_source(const tn_printer *printer, tn_source_file *source)
{
    tn_text path = {0};
    bool is_script = printer->script && strcmp(source->name, printer->script) == 0;
    if (printer->folder && *source->name != '/' && !is_script)
        tn_text_printf(&path, "%s/", printer->folder);
    tn_text_add(&path, source->name);
    bool ascii, found = tn_read_file(tn_text_get(&path), TN_XML_MAX_SIZE, &source->text);
    tn_text_free(&path);
    if (!found || !tn_decode_xml(&source->text, source->name, NULL, &ascii))
        return;
    const char *text = tn_text_get(&source->text), *end = text + source->text.length;
    for (const char *line = text; line < end;) {
        if (!tn_array_push(NULL, &source->starts, (uint32_t)(line - text)))
            return;
        const char *stop = memchr(line, '\n', (size_t)(end - line));
        line = stop ? stop + 1 : end;
    }
}

static const tn_source_file *find_source(tn_printer *printer, const char *name)
{
    tn_each (source, &printer->sources)
        if (strcmp(source->name, name) == 0)
            return source;
    tn_source_file source = {.name = tn_copy_text(NULL, name)};
    if (!source.name || !tn_array_push(NULL, &printer->sources, source)) {
        tn_free_text(NULL, source.name);
        return NULL;
    }
    tn_source_file *added = &printer->sources.items[printer->sources.count - 1];
    read_source(printer, added);
    return added;
}

// Copies one character. A game's text must not be able to send commands to the terminal.
static uint32_t add_character(tn_text *out, const char **at, const char *end)
{
    const char *start = *at;
    uint32_t character = tn_utf8_next(at, end);
    bool control =
        (character < 0x20 && character != '\t') || (character >= 0x7f && character < 0xa0);
    if (control || character == 0xfffd)
        tn_text_add(out, "\xef\xbf\xbd");
    else
        tn_text_add_bytes(out, start, (size_t)(*at - start));
    return character;
}

void tn_add_printable(tn_text *out, const char *text)
{
    for (const char *end = text + strlen(text); text < end;)
        add_character(out, &text, end);
}

static void add_excerpt(tn_printer *printer, const tn_diagnostic *diagnostic, tn_text *out)
{
    tn_location at = diagnostic->at;
    const tn_source_file *source = find_source(printer, at.file);
    if (!source || at.line > source->starts.count)
        return;
    const char *line = source->text.bytes + source->starts.items[at.line - 1];
    const char *end =
        source->text.bytes +
        (at.line < source->starts.count ? source->starts.items[at.line] : source->text.length);
    end -= end[-1] == '\n';

    uint32_t column = 1,
             first = at.column > EXCERPT_WIDTH * 3 / 4 ? at.column - EXCERPT_WIDTH / 2 : 1;
    for (; column < first && line < end; column++)
        line += TN_MAX(1, tn_utf8_length(line, end));

    tn_text indent = {0};
    tn_text_printf(out, "%5" PRIu32 " | %s", at.line, first > 1 ? "..." : "");
    for (; line < end && column < first + EXCERPT_WIDTH; column++) {
        uint32_t character = add_character(out, &line, end);
        if (column < at.column)
            tn_text_add_char(&indent, character == '\t' ? '\t' : ' ');
    }
    tn_text_add(out, line < end ? "...\n" : "\n");

    if (at.column) {
        int gutter = TN_MAX(5, snprintf(NULL, 0, "%" PRIu32, at.line));
        tn_text_printf(out, "%*s | %s%s%s^", gutter, "", first > 1 ? "   " : "",
                       tn_text_get(&indent),
                       printer->color ? severity_colors[diagnostic->severity] : "");
        for (uint32_t i = 1; i < at.length && at.column + i < column; i++)
            tn_text_add_char(out, '~');
        tn_text_printf(out, "%s\n", printer->color ? plain : "");
    }
    tn_text_free(&indent);
}

static void add_diagnostic(tn_printer *printer, const tn_diagnostic *diagnostic, tn_text *out)
{
    tn_location at = diagnostic->at;
    bool color = printer->color;
    tn_text_add(out, color ? bold : "");
    if (at.file) {
        tn_add_printable(out, at.file);
        if (at.line)
            tn_text_printf(out, ":%" PRIu32, at.line);
        if (at.line && at.column)
            tn_text_printf(out, ":%" PRIu32, at.column);
        tn_text_add(out, ": ");
    }
    tn_text_printf(out, "%s%s:%s ", color ? severity_colors[diagnostic->severity] : "",
                   severity_names[diagnostic->severity], color ? plain : "");
    tn_add_printable(out, diagnostic->message);
    tn_text_add_char(out, '\n');
    if (at.file && at.line && at.column <= LAST_COLUMN_SHOWN && diagnostic->severity != TN_NOTE)
        add_excerpt(printer, diagnostic, out);
}

bool tn_printer_has_news(const tn_printer *printer)
{
    return printer->printed < tn_diagnostics_count(printer->list);
}

void tn_printer_flush(tn_printer *printer)
{
    tn_text out = {0};
    while (tn_printer_has_news(printer)) {
        const tn_diagnostic *diagnostic = tn_diagnostics_at(printer->list, printer->printed++);
        printer->errors += diagnostic->severity == TN_ERROR;
        printer->warnings += diagnostic->severity == TN_WARNING;
        tn_text_clear(&out);
        add_diagnostic(printer, diagnostic, &out);
        fputs(out.failed ? diagnostic->message : tn_text_get(&out), printer->stream);
    }
    tn_text_free(&out);
}

void tn_printer_summarize(const tn_printer *printer)
{
    int errors = printer->errors, warnings = printer->warnings;
    if (errors)
        fprintf(printer->stream, "%d error%s%s", errors, errors == 1 ? "" : "s",
                warnings ? " and " : "\n");
    if (warnings)
        fprintf(printer->stream, "%d warning%s\n", warnings, warnings == 1 ? "" : "s");
    if (printer->printed >= LIST_CAPACITY)
        fputs("Any further ones are left out.\n", printer->stream);
}

void tn_printer_free(tn_printer *printer)
{
    tn_each (source, &printer->sources) {
        tn_free_text(NULL, source->name);
        tn_text_free(&source->text);
        tn_array_free(NULL, &source->starts);
    }
    tn_array_free(NULL, &printer->sources);
}

void tn_diagnostics_json(const tn_diagnostics *list, tn_text *json)
{
    int count = tn_diagnostics_count(list);
    tn_text_add_char(json, '[');
    for (int i = 0; i < count; i++) {
        const tn_diagnostic *diagnostic = tn_diagnostics_at(list, i);
        tn_text_add(json, i ? ",\n  {\"file\": " : "\n  {\"file\": ");
        tn_text_add_json(json, diagnostic->at.file ? diagnostic->at.file : "");
        tn_text_printf(
            json,
            ", \"line\": %" PRIu32 ", \"column\": %" PRIu32 ", \"severity\": \"%s\", \"message\": ",
            diagnostic->at.line, diagnostic->at.column, severity_names[diagnostic->severity]);
        tn_text_add_json(json, diagnostic->message);
        tn_text_add(json, ", \"code\": ");
        tn_text_add_json(json, diagnostic->code ? diagnostic->code : "");
        tn_text_add_char(json, '}');
    }
    tn_text_add(json, count ? "\n]\n" : "]\n");
}

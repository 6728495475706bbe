// Prints diagnostics as a compiler does: the message, the line that it is about, and a caret.
#pragma once

#include "base/array.h"
#include "base/text.h"

typedef struct tn_source_file {
    char *name;
    tn_text text;              // UTF-8. Empty if the file cannot be read.
    tn_array(uint32_t) starts; // Of each line.
} tn_source_file;

// Start one as `tn_printer printer = {.list = list, .stream = stderr, .color = ...};`.
typedef struct tn_printer {
    const tn_diagnostics *list;
    FILE *stream;
    bool color;
    const char *folder; // The game's, from which its files are named.
    const char *script; // The one file that is named from the working folder instead. May be NULL.
    int printed, errors, warnings;
    tn_array(tn_source_file) sources;
} tn_printer;

// True for a terminal, unless NO_COLOR is set or the terminal is a dumb one.
bool tn_wants_color(FILE *stream);

// Appends text with its control characters replaced, so that it cannot steer a terminal.
void tn_add_printable(tn_text *out, const char *text);

bool tn_printer_has_news(const tn_printer *printer);
// Prints what the list has gained since the last call.
void tn_printer_flush(tn_printer *printer);
// Prints a line such as "2 errors and 1 warning", unless there were none.
void tn_printer_summarize(const tn_printer *printer);
void tn_printer_free(tn_printer *printer);

// Appends the whole list as JSON.
void tn_diagnostics_json(const tn_diagnostics *list, tn_text *json);

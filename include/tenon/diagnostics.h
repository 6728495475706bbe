// Errors, warnings and notes, each with the place that caused it.
//
// A function that can fail returns false, NULL or a null handle, and adds the reason to a list.
// Any thread may call any function but create and destroy.
#pragma once

#include <tenon/memory.h>

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

TN_API_BEGIN

#if defined(__GNUC__)
#define TN_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define TN_PRINTF(format_at, first_at)
#endif

typedef enum tn_severity { TN_ERROR, TN_WARNING, TN_NOTE } tn_severity;

// Lines and columns count from 1; columns and lengths count characters. Zero means unknown.
typedef struct tn_location {
    const char *file;
    uint32_t line, column, length;
} tn_location;

#define TN_NOWHERE ((tn_location){NULL, 0, 0, 0})

typedef struct tn_diagnostic {
    tn_severity severity;
    tn_location at;
    const char *code; // Names the kind of fault for programs, such as "missing-need".
    const char *message;
} tn_diagnostic;

typedef struct tn_diagnostics tn_diagnostics;

// NULL when out of memory.
tn_diagnostics *tn_diagnostics_create(const tn_allocator *allocator);
void tn_diagnostics_destroy(tn_diagnostics *list);

// Adds a diagnostic and copies its text. One that the list already holds is not added again, and
// neither are the notes that follow it. Past 10,000 entries they are only counted.
// With a NULL list nothing happens. tn_error returns false, for `return tn_error(...)`.
// A `format` is printf's, here and in every header, and cannot be NULL.
bool tn_error(tn_diagnostics *list, tn_location at, const char *code, const char *format, ...)
    TN_PRINTF(4, 5);
void tn_warning(tn_diagnostics *list, tn_location at, const char *code, const char *format, ...)
    TN_PRINTF(4, 5);
void tn_note(tn_diagnostics *list, tn_location at, const char *format, ...) TN_PRINTF(3, 4);
void tn_report(tn_diagnostics *list, tn_severity severity, tn_location at, const char *code,
               const char *format, va_list arguments) TN_PRINTF(5, 0);

// How often an error was reported, repeats included. Compare it before and after a call.
uint64_t tn_diagnostics_errors(const tn_diagnostics *list);
// The entries that it holds, of any severity.
int tn_diagnostics_count(const tn_diagnostics *list);
// The list owns the result until it is cleared. NULL when `index` is out of range.
const tn_diagnostic *tn_diagnostics_at(const tn_diagnostics *list, int index);
// Drops the entries, and sets the count of errors to 0.
void tn_diagnostics_clear(tn_diagnostics *list);
// Writes every entry as "file:line:column: error: message".
void tn_diagnostics_print(const tn_diagnostics *list, FILE *stream);

TN_API_END

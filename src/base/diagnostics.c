#include <tenon/diagnostics.h>

#include "base/arena.h"
#include "base/array.h"
#include "base/index.h"
#include "base/report.h"
#include "base/text.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum { MOST_ENTRIES = 10000 };

struct tn_diagnostics {
    const tn_allocator *allocator;
    atomic_uint_least64_t errors;
    // Guards what follows. A pointer, so that readers of a const list can lock.
    pthread_mutex_t *lock;
    pthread_mutex_t lock_storage;
    tn_arena arena;
    tn_array(const tn_diagnostic *) entries;
    tn_index index; // Of errors and warnings.
    tn_text message;
    uint64_t left_out;
    bool dropping_notes; // The last error or warning was not added.
};

tn_diagnostics *tn_diagnostics_create(const tn_allocator *allocator)
{
    tn_diagnostics *list = tn_new(allocator, tn_diagnostics);
    if (!list)
        return NULL;
    list->allocator = list->arena.allocator = list->message.allocator = allocator;
    list->lock = &list->lock_storage;
    pthread_mutex_init(list->lock, NULL);
    return list;
}

void tn_diagnostics_destroy(tn_diagnostics *list)
{
    if (!list)
        return;
    pthread_mutex_destroy(list->lock);
    tn_arena_free(&list->arena);
    tn_array_free(list->allocator, &list->entries);
    tn_index_free(list->allocator, &list->index);
    tn_text_free(&list->message);
    tn_delete(list->allocator, list);
}

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool holds(const tn_diagnostics *list, uint32_t hash, const tn_diagnostic *entry)
{
    tn_each_candidate (i, &list->index, hash) {
        const tn_diagnostic *held = list->entries.items[i];
        if (held->severity == entry->severity && held->at.line == entry->at.line &&
            held->at.column == entry->at.column && same_text(held->at.file, entry->at.file) &&
            same_text(held->code, entry->code) && same_text(held->message, entry->message))
            return true;
    }
    return false;
}

static bool append(tn_diagnostics *list, uint32_t hash, const tn_diagnostic *entry)
{
    uint32_t count = list->entries.count;
    if (count == MOST_ENTRIES || !tn_array_reserve(list->allocator, &list->entries, count + 1))
        return false;
    tn_diagnostic *copy = tn_arena_copy(&list->arena, entry, sizeof *entry);
    if (!copy || !(copy->code = tn_arena_text(&list->arena, entry->code)) ||
        !(copy->message = tn_arena_text(&list->arena, entry->message)))
        return false;
    if (entry->at.file && !(copy->at.file = tn_arena_text(&list->arena, entry->at.file)))
        return false;
    if (entry->severity != TN_NOTE && !tn_index_add(list->allocator, &list->index, hash, count))
        return false;
    list->entries.items[list->entries.count++] = copy;
    return true;
}

static void add(tn_diagnostics *list, tn_diagnostic entry)
{
    uint32_t hash =
        tn_hash_with(tn_hash_text(entry.message), (uint64_t)entry.at.line << 32 | entry.at.column);
    if (entry.severity == TN_NOTE) {
        if (!list->dropping_notes)
            append(list, hash, &entry);
    } else if (holds(list, hash, &entry)) {
        list->dropping_notes = true;
    } else {
        list->dropping_notes = !append(list, hash, &entry);
        list->left_out += list->dropping_notes;
    }
}

void tn_report(tn_diagnostics *list, tn_severity severity, tn_location at, const char *code,
               const char *format, va_list arguments)
{
    if (!list)
        return;
    pthread_mutex_lock(list->lock);
    if (severity == TN_ERROR)
        list->errors++;
    tn_text_clear(&list->message);
    tn_text_vprintf(&list->message, format, arguments);
    const char *message = list->message.failed ? "out of memory" : tn_text_get(&list->message);
    add(list, (tn_diagnostic){severity, at, code ? code : "", message});
    list->message.failed = false;
    pthread_mutex_unlock(list->lock);
}

bool tn_error(tn_diagnostics *list, tn_location at, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tn_report(list, TN_ERROR, at, code, format, arguments);
    va_end(arguments);
    return false;
}

void tn_warning(tn_diagnostics *list, tn_location at, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tn_report(list, TN_WARNING, at, code, format, arguments);
    va_end(arguments);
}

void tn_note(tn_diagnostics *list, tn_location at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tn_report(list, TN_NOTE, at, "note", format, arguments);
    va_end(arguments);
}

bool tn_report_no_memory(tn_diagnostics *list)
{
    return tn_error(list, TN_NOWHERE, "out-of-memory", "out of memory");
}

void tn_report_again(tn_diagnostics *list, const tn_diagnostic *entry)
{
    if (entry->severity == TN_ERROR)
        tn_error(list, entry->at, entry->code, "%s", entry->message);
    else if (entry->severity == TN_WARNING)
        tn_warning(list, entry->at, entry->code, "%s", entry->message);
    else
        tn_note(list, entry->at, "%s", entry->message);
}

uint64_t tn_diagnostics_errors(const tn_diagnostics *list)
{
    return list ? list->errors : 0;
}

int tn_diagnostics_count(const tn_diagnostics *list)
{
    if (!list)
        return 0;
    pthread_mutex_lock(list->lock);
    int count = (int)list->entries.count;
    pthread_mutex_unlock(list->lock);
    return count;
}

const tn_diagnostic *tn_diagnostics_at(const tn_diagnostics *list, int index)
{
    if (!list)
        return NULL;
    pthread_mutex_lock(list->lock);
    const tn_diagnostic *entry =
        (uint32_t)index < list->entries.count ? list->entries.items[index] : NULL;
    pthread_mutex_unlock(list->lock);
    return entry;
}

void tn_diagnostics_clear(tn_diagnostics *list)
{
    if (!list)
        return;
    pthread_mutex_lock(list->lock);
    list->errors = 0;
    list->left_out = 0;
    list->entries.count = 0;
    list->dropping_notes = false;
    tn_index_clear(&list->index);
    tn_arena_clear(&list->arena);
    pthread_mutex_unlock(list->lock);
}

static void print_entry(const tn_diagnostic *entry, FILE *stream)
{
    if (entry->at.file) {
        fprintf(stream, "%s:", entry->at.file);
        if (entry->at.line)
            fprintf(stream, "%" PRIu32 ":", entry->at.line);
        if (entry->at.line && entry->at.column)
            fprintf(stream, "%" PRIu32 ":", entry->at.column);
        fputc(' ', stream);
    }
    const char *severity = entry->severity == TN_ERROR     ? "error"
                           : entry->severity == TN_WARNING ? "warning"
                                                           : "note";
    fprintf(stream, "%s: %s\n", severity, entry->message);
}

void tn_diagnostics_print(const tn_diagnostics *list, FILE *stream)
{
    if (!list || !stream)
        return;
    pthread_mutex_lock(list->lock);
    tn_each (entry, &list->entries)
        print_entry(*entry, stream);
    if (list->left_out)
        fprintf(stream, "note: %" PRIu64 " more are not shown\n", list->left_out);
    pthread_mutex_unlock(list->lock);
}

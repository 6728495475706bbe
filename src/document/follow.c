// Keeps a scene, and through it the worlds, in step with the files in memory.
//
// An edit inside a type or a screen's object sends the scene only that element, so its cost does
// not depend on the size of the file. Any other edit, and any error, sends whole files.
#include "document/tree.h"

#include "base/report.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SHIFTS = 256, MOST_QUICK_SECTIONS = 1024 };

static tn_element *root_of(tn_element *node)
{
    while (node && !tn_is_root(node))
        node = node->parent;
    return node;
}

void tn_note_change(tn_document *document, const tn_operation *operation)
{
    tn_element *changed = operation->change == TN_RETAG ? operation->node : operation->parent,
               *root = root_of(changed);
    // A type's name or tag may be what changes.
    document->units_are_known &= root && !(root == changed && !tn_is_named(root, "object"));
    tn_elements *stale = &document->stale_sections;
    if (!root || !root->section || stale->count == MOST_QUICK_SECTIONS) {
        document->all_is_stale = true;
        return;
    }
    tn_each (known, stale)
        if (*known == root)
            return;
    document->all_is_stale |= !tn_array_push(NULL, stale, root);
}

// The scene counts "\r\n" as one byte.
static size_t tidy_length(const char *text)
{
    size_t length = strlen(text);
    for (; (text = strstr(text, "\r\n")); text += 2)
        length--;
    return length;
}

static void measure(tn_document *document, tn_element *node, size_t *offset)
{
    tn_file *file = node->file;
    size_t start = *offset;
    *offset += tidy_length(node->markup->open);
    for (tn_element *child = node->first; child; child = child->next)
        measure(document, child, offset);
    *offset += tidy_length(node->markup->close);
    if (tn_is_root(node) && tn_document_push(document, &file->sections,
                                             (tn_file_section){node, start, *offset - start}))
        node->section = file->sections.count;
}

void tn_find_sections(tn_document *document, tn_file *file)
{
    tn_each (section, &file->sections)
        section->element->section = 0;
    file->sections.count = file->shifts.count = 0;
    file->shown_revision = file->revision;
    measure(document, &file->edition->top, &(size_t){0});
}

static size_t offset_of(const tn_file *file, uint32_t section)
{
    size_t offset = file->sections.items[section].offset;
    tn_each (shift, &file->shifts)
        offset += shift->section < section ? (size_t)shift->growth : 0;
    return offset;
}

static void apply_shifts(tn_file *file)
{
    tn_each (shift, &file->shifts)
        for (uint32_t i = shift->section + 1; i < file->sections.count; i++)
            file->sections.items[i].offset += (size_t)shift->growth;
    file->shifts.count = 0;
}

static bool resize(tn_file *file, uint32_t section, size_t length)
{
    ptrdiff_t growth = (ptrdiff_t)length - (ptrdiff_t)file->sections.items[section].length;
    file->sections.items[section].length = length;
    for (uint32_t i = 0; i < file->shifts.count; i++) {
        if (file->shifts.items[i].section != section)
            continue;
        if (!(file->shifts.items[i].growth += growth))
            tn_array_remove(&file->shifts, i);
        return true;
    }
    if (file->shifts.count == MOST_SHIFTS)
        apply_shifts(file);
    return !growth || tn_array_push(NULL, &file->shifts, (tn_shift){section, growth});
}

typedef struct delivery {
    tn_array(tn_file_change) changes;
    tn_text bytes; // Of all changes, one after another.
} delivery;

static bool send(tn_document *document, delivery *all, tn_diagnostics *report)
{
    const char *bytes = tn_text_get(&all->bytes);
    tn_each (change, &all->changes) {
        change->bytes = bytes;
        bytes += change->size;
    }
    bool is_taken = (!all->bytes.failed || tn_report_no_memory(report)) &&
                    document->reload(document->reload_context, all->changes.items,
                                     (int)all->changes.count, report) != TN_RELOAD_REFUSED;
    tn_array_free(NULL, &all->changes);
    tn_text_free(&all->bytes);
    return is_taken;
}

// The scene finds a section by a span inside it, so the first and last bytes, '<' and '>', stay
// out.
static bool send_section(tn_document *document, const tn_element *root)
{
    tn_file *file = root->file;
    uint32_t section = root->section - 1;
    tn_text text = {0};
    tn_write_node(root, &text);
    tn_tidy_line_ends(&text);
    size_t length = text.length;
    tn_file_change change = {TN_CHANGED_SPAN,
                             file->path,
                             tn_text_get(&text) + 1,
                             length - 2,
                             offset_of(file, section) + 1,
                             file->sections.items[section].length - 2};
    bool is_taken = !text.failed && document->reload(document->reload_context, &change, 1,
                                                     document->problems) != TN_RELOAD_REFUSED;
    tn_text_free(&text);
    file->shown_revision = UINT64_MAX;
    return is_taken && resize(file, section, length);
}

static bool send_sections(tn_document *document)
{
    tn_each (root, &document->stale_sections)
        if (!send_section(document, *root))
            return false;
    tn_each (root, &document->stale_sections)
        (*root)->file->shown_revision = (*root)->file->revision;
    return true;
}

// `path` is a file that is not XML, or NULL.
static void send_files(tn_document *document, const char *path)
{
    delivery all = {0};
    tn_find_units(document);
    tn_each (each, &document->files) {
        const tn_file *file = *each;
        size_t start = all.bytes.length;
        if (file->revision == file->shown_revision && file->revision == file->saved_revision)
            continue;
        tn_write_file_bytes(file, &all.bytes);
        all.bytes.failed |= !tn_array_push(
            NULL, &all.changes,
            (tn_file_change){TN_CHANGED_BYTES, file->path, .size = all.bytes.length - start});
    }
    if (path)
        all.bytes.failed |=
            !tn_array_push(NULL, &all.changes, (tn_file_change){TN_CHANGED_ON_DISK, .path = path});
    tn_diagnostics_clear(document->problems);
    document->is_sound = send(document, &all, document->problems);
    document->all_is_stale = !document->is_sound;
    document->stale_sections.count = 0;
    tn_each (file, &document->files)
        if (document->is_sound &&
            ((*file)->revision != (*file)->shown_revision || !(*file)->sections.count))
            tn_find_sections(document, *file);
}

void tn_follow(tn_document *document)
{
    if (!document->scene || (!document->all_is_stale && !document->stale_sections.count))
        return;
    // Only whole files give messages the right lines, and drop the warnings that no longer hold.
    if (document->all_is_stale || tn_diagnostics_count(document->problems) ||
        !send_sections(document) || tn_diagnostics_count(document->problems))
        send_files(document, NULL);
    document->stale_sections.count = 0;
}

static tn_reload_result reload_plainly(void *scene, const tn_file_change *changes, int count,
                                       tn_diagnostics *report)
{
    return tn_scene_reload(scene, &(tn_reload_def){changes, count, .diagnostics = report});
}

void tn_document_attach(tn_document *document, tn_scene *scene, tn_reloader *reload, void *context)
{
    // Another scene has read what is on disk now, whatever the last one was shown.
    if (scene && document->last_scene && scene != document->last_scene) {
        document->all_is_stale = true;
        tn_each (file, &document->files)
            (*file)->shown_revision = UINT64_MAX;
    }
    document->scene = scene;
    document->last_scene = scene ? scene : document->last_scene;
    document->reload = reload ? reload : reload_plainly;
    document->reload_context = reload ? context : scene;
    tn_follow(document);
}

void tn_document_refresh(tn_document *document, const char *path)
{
    if (document->scene && !(path && tn_find_file(document, path)))
        send_files(document, path);
    document->version++;
}

const tn_diagnostics *tn_document_problems(const tn_document *document)
{
    return document->problems;
}

bool tn_document_is_sound(const tn_document *document)
{
    return document->is_sound;
}

static bool starts_after(const tn_element *node, tn_location at)
{
    return node->line > at.line || (node->line == at.line && at.column && node->column > at.column);
}

bool tn_document_subject_at(tn_document *document, tn_location at, tn_subject *found)
{
    tn_file *file = at.file ? tn_find_file(document, at.file) : NULL;
    if (!file)
        return false;
    file->lines_are_known = false; // Edits keep lines up to date, but not columns.
    tn_count_lines(file);
    const tn_resolved *view = NULL;
    for (tn_element *node = file->edition->top.first; node; node = node->first) {
        while (node->next && !starts_after(node->next, at))
            node = node->next;
        if (starts_after(node, at))
            break;
        const tn_resolved *inner = tn_view_of(document, node);
        view = inner ? inner : view;
    }
    if (view)
        *found = view->subject;
    return view;
}

// The root that the scene made a parentless object from.
static tn_element *declaration_of(tn_document *document, const tn_world *world, tn_object object)
{
    tn_span span =
        document->scene ? tn_scene_declaration(document->scene, world, object) : (tn_span){0};
    const tn_file *file = span.path ? tn_find_file(document, span.path) : NULL;
    uint32_t low = 0, high = file ? file->sections.count : 0;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        size_t offset = offset_of(file, middle);
        if (offset == span.offset)
            return file->sections.items[middle].element;
        *(offset < span.offset ? &low : &high) = middle + (offset < span.offset);
    }
    return NULL;
}

static bool is_nameless(const tn_world *world, tn_object object)
{
    return !*tn_name(world, object);
}

static tn_object live_child(const tn_world *world, tn_object parent, const char *path)
{
    long skip = *path == ':' ? strtol(path + 1, NULL, 10) : 0;
    tn_object child = tn_first_child(world, parent);
    while (!TN_IS_NULL(child) && !tn_is_segment(tn_name(world, child), path, &skip))
        child = tn_next_sibling(world, child);
    return child;
}

tn_object tn_document_live(tn_document *document, const tn_world *world, const tn_subject *subject)
{
    if (!subject->root || !tn_is_linked_in(subject->root))
        return TN_NO_OBJECT;
    const char *name = tn_element_value(subject->root, "name");
    bool is_named = name && *name;
    tn_object object =
        is_named ? tn_find(world, TN_NO_OBJECT, name) : tn_first_child(world, TN_NO_OBJECT);
    while (!TN_IS_NULL(object) && !(is_named != is_nameless(world, object) &&
                                    declaration_of(document, world, object) == subject->root))
        object = is_named ? TN_NO_OBJECT : tn_next_sibling(world, object);
    for (const char *at = subject->path; *at && !TN_IS_NULL(object); at += *at == '/') {
        object = live_child(world, object, at);
        at += strcspn(at, "/");
    }
    return object;
}

static const tn_resolved *view_of(tn_document *document, const tn_world *world, tn_object object,
                                  bool *is_exact)
{
    tn_object parent = tn_parent(world, object);
    if (TN_IS_NULL(parent))
        return tn_root_view(document, declaration_of(document, world, object));
    const tn_resolved *above = view_of(document, world, parent, is_exact);
    char ordinal[16];
    int unnamed = 0;
    for (tn_object other = tn_first_child(world, parent); other.index != object.index;
         other = tn_next_sibling(world, other))
        unnamed += is_nameless(world, other);
    snprintf(ordinal, sizeof ordinal, ":%d", unnamed);
    const tn_resolved *view =
        above && *is_exact
            ? tn_view_step(document, above,
                           is_nameless(world, object) ? ordinal : tn_name(world, object))
            : NULL;
    *is_exact = view;
    return view ? view : above;
}

bool tn_document_subject_of(tn_document *document, const tn_world *world, tn_object object,
                            tn_subject *found)
{
    const tn_resolved *view =
        tn_exists(world, object) ? view_of(document, world, object, &(bool){true}) : NULL;
    if (view)
        *found = view->subject;
    return view;
}

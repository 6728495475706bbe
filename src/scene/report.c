// The passes find errors in their own order. People fix them from the top of a file down.
#include "scene/model.h"

#include "base/report.h"

#include <stdlib.h>
#include <string.h>

// An error or a warning, and the notes after it.
typedef struct finding {
    int first, count;
    uint32_t file; // A place among the sources. Past them for any other file.
    uint64_t place;
} finding;

static uint64_t place_of(uint32_t line, uint32_t column)
{
    return (uint64_t)line << 32 | column;
}

static int compare(const void *left, const void *right)
{
    const finding *a = left, *b = right;
    if (a->file != b->file)
        return a->file < b->file ? -1 : 1;
    return a->place != b->place ? a->place < b->place ? -1 : 1 : a->first - b->first;
}

static void find_users(tn_scene *scene)
{
    tn_unit_list queue = {0};
    tn_each (screen, &scene->screens.list)
        (void)tn_array_push(scene->allocator, &queue, *screen);
    for (uint32_t i = 0; i < queue.count; i++) {
        const tn_unit *unit = queue.items[i];
        tn_each (use, &unit->uses)
            if (!use->type->user && tn_array_push(scene->allocator, &queue, use->type))
                use->type->user = unit->is_screen ? use : unit->user;
    }
    tn_array_free(scene->allocator, &queue);
}

// The type in whose element a finding lies, or NULL. `*cursor` only moves on through a file.
static const tn_unit *type_around(const tn_scene *scene, const finding *f,
                                  const tn_xml_element **cursor)
{
    const tn_xml *xml = f->file < scene->sources.count ? scene->sources.items[f->file]->xml : NULL;
    if (!xml)
        return NULL;
    const tn_xml_element *root = tn_xml_root(xml);
    if (!*cursor)
        *cursor = tn_tag_of(root->name) == TN_TAG_TYPE ? root : root->first_child;
    while (*cursor && (*cursor)->next &&
           place_of((*cursor)->next->line, (*cursor)->next->column) <= f->place)
        *cursor = (*cursor)->next;
    if (!*cursor || place_of((*cursor)->line, (*cursor)->column) > f->place)
        return NULL;
    const char *name = tn_xml_value(*cursor, "name");
    const tn_unit *type = name ? tn_unit_named(&scene->types, name) : NULL;
    return type && type->element == *cursor ? type : NULL;
}

// Returns whether there was a note of a user among them.
static bool pass_on(const tn_diagnostics *from, tn_diagnostics *to, int first, int count)
{
    bool has_user = false;
    for (int i = first; i < first + count; i++) {
        const tn_diagnostic *d = tn_diagnostics_at(from, i);
        tn_report_again(to, d);
        has_user |= d->severity == TN_NOTE && tn_starts_with(d->message, "used ");
    }
    return has_user;
}

static int list_findings(const tn_scene *scene, finding *findings)
{
    int count = 0;
    for (int i = 0; i < tn_diagnostics_count(scene->diagnostics); i++) {
        const tn_diagnostic *d = tn_diagnostics_at(scene->diagnostics, i);
        if (d->severity != TN_NOTE || !count)
            findings[count++] =
                (finding){i, 0, tn_source_place(scene, d->at.file ? d->at.file : ""),
                          place_of(d->at.line, d->at.column)};
        findings[count - 1].count++;
    }
    qsort(findings, (size_t)count, sizeof *findings, compare);
    return count;
}

void tn_pass_on_diagnostics(tn_scene *scene, tn_diagnostics *to)
{
    tn_diagnostics *own = scene->diagnostics;
    int total = tn_diagnostics_count(own);
    finding *findings = total ? tn_alloc(scene->allocator, (size_t)total * sizeof *findings) : NULL;
    if (!findings) {
        pass_on(own, to, 0, total);
        return;
    }
    find_users(scene);
    const tn_xml_element *cursor = NULL;
    for (int i = 0, count = list_findings(scene, findings); i < count; i++) {
        if (i && findings[i].file != findings[i - 1].file)
            cursor = NULL;
        const tn_unit *type = type_around(scene, &findings[i], &cursor);
        bool is_error = tn_diagnostics_at(own, findings[i].first)->severity == TN_ERROR;
        if (!pass_on(own, to, findings[i].first, findings[i].count) && is_error && type &&
            type->user)
            tn_note_use(to, type->user->source, type->user->by);
    }
    tn_free(scene->allocator, findings, (size_t)total * sizeof *findings);
}

#include "scene/reloading.h"

#include "base/file.h"
#include "base/report.h"
#include "scene/encoding.h"
#include "scene/sections.h"

#include <tenon/history.h>
#include <tenon/screen.h>
#include <tenon/snapshot.h>

#include <string.h>

typedef struct rewrite {
    const char *path;
    tn_source *source; // NULL for a file that the scene does not have yet.
    tn_text text;
    bool from_disk;
    bool is_gone; // Its text is then left to the disk, and to whoever includes it.
} rewrite;

typedef struct reloader {
    tn_scene *scene;
    tn_reload_def def;
    tn_array(rewrite) rewrites;
    bool touches_more; // A script or an asset.
} reloader;

static tn_source *source_called(const tn_scene *scene, const char *path)
{
    uint32_t place = path ? tn_source_place(scene, path) : scene->sources.count;
    return place < scene->sources.count ? scene->sources.items[place] : NULL;
}

bool tn_scene_text(const tn_scene *scene, const char *path, tn_text *text)
{
    const tn_source *source = source_called(scene, path);
    if (source)
        tn_add_present_text(source, text);
    return source;
}

static rewrite *rewrite_of(reloader *r, const tn_file_change *change, tn_source *source)
{
    tn_each (known, &r->rewrites)
        if (strcmp(known->path, change->path) == 0)
            return known;
    rewrite added = {change->path, source, .text.allocator = r->scene->allocator};
    if (!tn_array_push(r->scene->allocator, &r->rewrites, added))
        return NULL;
    rewrite *kept = &r->rewrites.items[r->rewrites.count - 1];
    if (source && change->kind == TN_CHANGED_SPAN)
        tn_add_present_text(source, &kept->text);
    return kept;
}

static bool replace_span(const reloader *r, tn_text *text, const tn_file_change *change)
{
    if (text->failed)
        return tn_report_no_memory(r->def.diagnostics);
    if (change->offset > text->length || change->length > text->length - change->offset)
        return tn_error(r->def.diagnostics, (tn_location){.file = change->path}, "bad-argument",
                        "the span to replace lies outside the file's text");
    size_t end = change->offset + change->length;
    tn_text next = {.allocator = text->allocator};
    tn_text_add_bytes(&next, tn_text_get(text), change->offset);
    tn_text_add_bytes(&next, change->size ? change->bytes : "", change->size);
    tn_text_add_bytes(&next, tn_text_get(text) + end, text->length - end);
    tn_text_free(text);
    *text = next;
    return true;
}

static bool read_from_disk(const reloader *r, rewrite *file)
{
    char full[PATH_MAX];
    return tn_join_path(full, tn_content_folder(r->scene->content), file->path) &&
           tn_read_file(full, TN_XML_MAX_SIZE, &file->text);
}

static bool take_change(reloader *r, const tn_file_change *change)
{
    if (!change || !change->path || (change->size && !change->bytes))
        return tn_error(r->def.diagnostics, TN_NOWHERE, "bad-argument",
                        "a change needs the path of its file, and its bytes");
    tn_source *source = source_called(r->scene, change->path);
    if (!source && change->kind == TN_CHANGED_ON_DISK)
        return r->touches_more = true;
    rewrite *file = rewrite_of(r, change, source);
    if (!file)
        return tn_report_no_memory(r->def.diagnostics);
    if (change->kind == TN_CHANGED_SPAN)
        return replace_span(r, &file->text, change);
    tn_text_clear(&file->text);
    file->from_disk = change->kind == TN_CHANGED_ON_DISK;
    if (!file->from_disk)
        tn_text_add_bytes(&file->text, change->size ? change->bytes : "", change->size);
    if ((file->is_gone = file->from_disk && !read_from_disk(r, file)))
        return r->touches_more = true;
    return file->text.failed
               ? tn_report_no_memory(r->def.diagnostics)
               : tn_decode_xml(&file->text, file->path, r->def.diagnostics, &(bool){false});
}

static size_t common_start(const char *a, const char *b, size_t size)
{
    enum { STRIDE = 1024 };
    size_t same = 0;
    while (size - same >= STRIDE && memcmp(a + same, b + same, STRIDE) == 0)
        same += STRIDE;
    while (same < size && a[same] == b[same])
        same++;
    return same;
}

// `a` and `b` point just past the texts.
static size_t common_end(const char *a, const char *b, size_t size)
{
    enum { STRIDE = 1024 };
    size_t same = 0;
    while (size - same >= STRIDE && memcmp(a - same - STRIDE, b - same - STRIDE, STRIDE) == 0)
        same += STRIDE;
    while (same < size && *(a - same - 1) == *(b - same - 1))
        same++;
    return same;
}

static size_t count_lines(const char *text, size_t size)
{
    size_t lines = 0;
    for (size_t i = 0; i < size; i++)
        lines += text[i] == '\n';
    return lines;
}

// The shortest span that makes the difference. False if there is no difference.
static bool find_edit(const reloader *r, const rewrite *file, tn_span_edit *edit, bool *moves_lines)
{
    if (!file->source || file->is_gone)
        return *moves_lines = true;
    tn_text present = {.allocator = r->scene->allocator};
    tn_add_present_text(file->source, &present);
    const char *old = tn_text_get(&present), *new = tn_text_get(&file->text);
    size_t shorter = TN_MIN(present.length, file->text.length);
    size_t start = common_start(old, new, shorter);
    size_t end = common_end(old + present.length, new + file->text.length, shorter - start);
    tn_span_edit found = {file->source, start, present.length - end - start, new + start,
                          file->text.length - end - start};
    bool differs = found.length || found.size;
    if (differs)
        *edit = found;
    // Somebody who edits a file by hand goes by the lines that messages give.
    *moves_lines |= present.failed || (file->from_disk && count_lines(old + start, found.length) !=
                                                              count_lines(found.text, found.size));
    tn_text_free(&present);
    return differs;
}

// The mark keeps a text from being decoded a second time.
static bool supply_text(void *context, const char *path, tn_text *bytes)
{
    const reloader *r = context;
    tn_text_add(bytes, "\xef\xbb\xbf");
    tn_each (file, &r->rewrites) {
        if (strcmp(file->path, path) == 0) {
            tn_text_add_bytes(bytes, tn_text_get(&file->text), file->text.length);
            return !file->is_gone;
        }
    }
    return tn_scene_text(r->scene, path, bytes);
}

static tn_reload_result reload_whole(reloader *r)
{
    // The scene's own memory is about to hold the next version.
    tn_scene before = *r->scene, *scene = r->scene;
    r->scene = &before;
    tn_reading reading = {.def.file = before.sources.items[0]->path,
                          .bind = r->def.bind,
                          .bind_context = r->def.context,
                          .supply = supply_text,
                          .supply_context = r};
    bool reloaded = tn_reload_whole(scene, &r->def, &reading);
    r->scene = scene;
    return reloaded ? TN_RELOAD_WHOLE : TN_RELOAD_REFUSED;
}

static tn_reload_result reload_texts(reloader *r, bool may_be_partial)
{
    for (int i = 0; i < r->def.count; i++)
        if (!take_change(r, &r->def.changes[i]))
            return TN_RELOAD_REFUSED;
    tn_span_edit edit = {0};
    int edits = 0;
    bool needs_whole = r->touches_more || !r->def.count;
    tn_each (file, &r->rewrites) {
        if (file->text.failed)
            return tn_report_no_memory(r->def.diagnostics), TN_RELOAD_REFUSED;
        edits += find_edit(r, file, &edit, &needs_whole);
    }
    if (!needs_whole && !edits)
        return TN_RELOAD_NOTHING;
    tn_reload_result result = may_be_partial && !needs_whole && edits == 1
                                  ? tn_reload_part(r->scene, &edit)
                                  : TN_RELOAD_REFUSED;
    return result ? result : reload_whole(r);
}

tn_reload_result tn_scene_reload(tn_scene *scene, const tn_reload_def *def)
{
    reloader r = {scene, def ? *def : (tn_reload_def){0}, {0}, false};
    if (!r.def.diagnostics)
        r.def.diagnostics = scene->diagnostics;
    if (tn_game_is_loading(scene->game)) {
        tn_error(r.def.diagnostics, TN_NOWHERE, "busy",
                 "cannot reload while a screen loads in the background");
        return TN_RELOAD_REFUSED;
    }
    // A lone span is tried before any text is copied, so that the size of its file does not count.
    const tn_file_change *lone = r.def.count == 1 ? r.def.changes : NULL;
    tn_source *source = lone && lone->kind == TN_CHANGED_SPAN && (lone->bytes || !lone->size)
                            ? source_called(scene, lone->path)
                            : NULL;
    tn_reload_result result =
        source ? tn_reload_part(scene, &(tn_span_edit){source, lone->offset, lone->length,
                                                       lone->size ? lone->bytes : "", lone->size})
               : TN_RELOAD_REFUSED;
    if (!result)
        result = reload_texts(&r, !source);
    tn_each (file, &r.rewrites)
        tn_text_free(&file->text);
    tn_array_free(scene->allocator, &r.rewrites);
    if (result == TN_RELOAD_WHOLE)
        tn_outdate_snapshots(scene->game);
    else if (result > TN_RELOAD_NOTHING)
        tn_history_note_edit(scene->game);
    if (result > TN_RELOAD_NOTHING)
        tn_game_request_redraw(scene->game);
    return result;
}

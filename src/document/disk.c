// Saving, noticing what others have saved, and the draft.
#include "document/tree.h"

#include "base/file.h"
#include "content/loaders.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// After this line it holds, for each file, a line and the file's bytes. The line has their number,
// the hash of the file on disk that was edited, and its path, with spaces between.
#define DRAFT_FORMAT "Tenon draft 1\n"

typedef struct full_path {
    char text[PATH_MAX];
} full_path;

static full_path locate(const tn_document *document, const char *path)
{
    full_path full;
    snprintf(full.text, sizeof full.text, "%s/%s", tn_content_folder(document->def.content), path);
    return full;
}

static bool cannot(const tn_document *document, const char *verb, const char *path)
{
    return tn_error(document->def.diagnostics, TN_NOWHERE, "cannot-write", "cannot %s '%s': %s",
                    verb, path, strerror(errno));
}

bool tn_read_from_disk(const tn_document *document, tn_file *file, tn_text *bytes)
{
    full_path full = locate(document, file->path);
    return stat(full.text, &file->status) == 0 && tn_read_file(full.text, TN_XML_MAX_SIZE, bytes);
}

static bool is_same(const tn_text *a, const tn_text *b)
{
    return a->length == b->length && memcmp(tn_text_get(a), tn_text_get(b), a->length) == 0;
}

static bool is_dirty(const tn_file *file)
{
    return file->revision != file->saved_revision;
}

bool tn_document_is_dirty(const tn_document *document)
{
    tn_each (file, &document->files)
        if (is_dirty(*file))
            return true;
    return false;
}

bool tn_document_bytes(const tn_document *document, const char *path, tn_text *bytes)
{
    const tn_file *file = tn_find_file(document, path);
    if (file)
        tn_write_file_bytes(file, bytes);
    return file && !bytes->failed;
}

// A file that has gone differs from nothing: saving writes it again.
static bool read_if_changed(const tn_document *document, tn_file *file, tn_text *bytes)
{
    return tn_read_from_disk(document, file, bytes) && !is_same(bytes, &file->on_disk);
}

typedef struct saving {
    tn_file *file;
    tn_text bytes;
    tn_staged_file staged;
} saving;

static bool stage(tn_document *document, saving *save)
{
    tn_file *file = save->file;
    if (file->clashes || read_if_changed(document, file, &save->bytes)) {
        file->clashes = true;
        return tn_error(document->def.diagnostics, (tn_location){.file = file->path},
                        "changed-outside",
                        "the file was changed by another program, so nothing was saved");
    }
    tn_text_clear(&save->bytes);
    tn_write_file_bytes(file, &save->bytes);
    errno = ENOMEM;
    return (!save->bytes.failed &&
            (is_same(&save->bytes, &file->on_disk) ||
             tn_stage_file(locate(document, file->path).text, tn_text_get(&save->bytes),
                           save->bytes.length, &save->staged))) ||
           cannot(document, "write", file->path);
}

bool tn_document_save(tn_document *document)
{
    tn_array(saving) all = {0};
    bool done = true;
    tn_each (file, &document->files)
        if (done && is_dirty(*file))
            done = tn_document_push(document, &all, (saving){.file = *file}) &&
                   stage(document, &all.items[all.count - 1]);
    // Every byte is on the disk before the first file is replaced.
    tn_each (save, &all) {
        done =
            done && (tn_commit_file(&save->staged) || cannot(document, "write", save->file->path));
        tn_discard_file(&save->staged);
        tn_text_free(done ? &save->file->on_disk : &save->bytes);
        if (done) {
            save->file->on_disk = save->bytes;
            save->file->saved_revision = save->file->revision;
        }
    }
    tn_array_free(NULL, &all);
    if (done && document->owns_draft)
        tn_document_drop_draft(document);
    return done;
}

// With `keep_edits`, what is on disk only stops being news.
static void take_from_disk(tn_document *document, tn_file *file, tn_text *bytes, bool keep_edits)
{
    tn_text_free(&file->on_disk);
    file->on_disk = *bytes;
    *bytes = (tn_text){0};
    file->clashes = false;
    if (!keep_edits)
        tn_replace_edition(document, file, tn_read_edition(document, file, &file->on_disk));
    file->saved_revision = keep_edits || document->refused ? UINT64_MAX : file->revision;
}

static bool was_touched(const tn_document *document, const tn_file *file)
{
    struct stat now;
    const struct stat *then = &file->status;
    return stat(locate(document, file->path).text, &now) == 0 &&
           (now.st_ino != then->st_ino || now.st_size != then->st_size ||
            now.st_ctim.tv_sec != then->st_ctim.tv_sec ||
            now.st_ctim.tv_nsec != then->st_ctim.tv_nsec);
}

tn_outside tn_document_poll(tn_document *document, const char **path)
{
    tn_outside news = TN_OUTSIDE_NOTHING;
    tn_document_begin(document, "Reload");
    tn_each (each, &document->files) {
        tn_file *file = *each;
        tn_text bytes = {0};
        bool has_changed = was_touched(document, file) && read_if_changed(document, file, &bytes);
        file->clashes |= has_changed && is_dirty(file);
        if (has_changed && !file->clashes)
            take_from_disk(document, file, &bytes, false);
        tn_text_free(&bytes);
        tn_outside own = file->clashes ? TN_OUTSIDE_CLASH
                         : has_changed ? TN_OUTSIDE_TAKEN
                                       : TN_OUTSIDE_NOTHING;
        if (own > news && (news = own, path))
            *path = file->path;
    }
    tn_document_end(document, false);
    return news;
}

void tn_document_settle(tn_document *document, const char *path, bool keep_edits)
{
    tn_file *file = tn_find_file(document, path);
    if (!file || !file->clashes)
        return;
    tn_document_begin(document, "Reload");
    tn_text bytes = {0};
    if (tn_read_from_disk(document, file, &bytes))
        take_from_disk(document, file, &bytes, keep_edits);
    file->clashes = false;
    tn_text_free(&bytes);
    tn_document_end(document, false);
}

// FNV-1a, which unlike the engine's own hashes will never change.
static unsigned long long hash_of(const tn_text *bytes)
{
    uint64_t hash = 0xcbf29ce484222325u;
    for (size_t i = 0; i < bytes->length; i++)
        hash = (hash ^ (uint8_t)bytes->bytes[i]) * 0x100000001b3u;
    return hash;
}

static full_path locate_draft(const tn_document *document)
{
    char name[NAME_MAX + 1];
    snprintf(name, sizeof name, ".%s.draft", tn_path_leaf(document->files.items[0]->path));
    return locate(document, name);
}

bool tn_document_has_draft(const tn_document *document)
{
    return access(locate_draft(document).text, F_OK) == 0;
}

void tn_document_drop_draft(tn_document *document)
{
    unlink(locate_draft(document).text);
}

bool tn_document_keep_draft(tn_document *document)
{
    document->owns_draft = true;
    if (!tn_document_is_dirty(document)) {
        tn_document_drop_draft(document);
        return true;
    }
    tn_text draft = {0}, bytes = {0};
    tn_text_add(&draft, DRAFT_FORMAT);
    tn_each (file, &document->files) {
        if (!is_dirty(*file))
            continue;
        tn_text_clear(&bytes);
        tn_write_file_bytes(*file, &bytes);
        tn_text_printf(&draft, "%zu %llx %s\n", bytes.length, hash_of(&(*file)->on_disk),
                       (*file)->path);
        tn_text_add_bytes(&draft, tn_text_get(&bytes), bytes.length);
    }
    full_path path = locate_draft(document);
    errno = ENOMEM;
    bool done =
        (!draft.failed && !bytes.failed && tn_write_file(path.text, draft.bytes, draft.length)) ||
        cannot(document, "write", path.text);
    tn_text_free(&draft);
    tn_text_free(&bytes);
    return done;
}

// Gives what follows the file, or NULL.
static char *recover_file(tn_document *document, char *at, const char *end)
{
    size_t size = strtoull(at, &at, 10);
    unsigned long long base = strtoull(at, &at, 16);
    char *line_end = strchr(at, '\n');
    if (*at != ' ' || !line_end || size > (size_t)(end - line_end - 1))
        return NULL;
    *line_end = '\0';
    const char *path = tn_content_probe(document->def.content, &(tn_request){.name = at + 1}).path;
    tn_file *file = path ? tn_open_file(document, path) : NULL;
    if (!file)
        return tn_refuse_edit(document, NULL, "the draft has edits to '%s', which is gone", at + 1),
               NULL;
    file->clashes |= base != hash_of(&file->on_disk);
    tn_text bytes = {0};
    tn_text_add_bytes(&bytes, line_end + 1, size);
    tn_replace_edition(document, file,
                       bytes.failed ? NULL : tn_read_edition(document, file, &bytes));
    tn_text_free(&bytes);
    return line_end + 1 + size;
}

// The next draft would replace it, and its text can still be copied out by hand.
static void set_aside(const tn_document *document, const char *draft)
{
    char kept[PATH_MAX + 32];
    int number = 0;
    do {
        snprintf(kept, sizeof kept, "%s.kept%d", draft, ++number);
    } while (access(kept, F_OK) == 0);
    if (rename(draft, kept) == 0)
        tn_warning(document->def.diagnostics, TN_NOWHERE, "kept-draft", "the draft is now '%s'",
                   kept);
}

bool tn_document_recover_draft(tn_document *document)
{
    tn_text draft = {0};
    full_path path = locate_draft(document);
    if (!tn_read_file(path.text, SIZE_MAX / 2, &draft))
        return tn_text_free(&draft), cannot(document, "read", path.text);
    tn_document_begin(document, "Recover");
    const char *end = draft.bytes + draft.length;
    char *at =
        tn_starts_with(draft.bytes, DRAFT_FORMAT) ? draft.bytes + strlen(DRAFT_FORMAT) : NULL;
    while (at && at < end)
        at = recover_file(document, at, end);
    if (!at)
        tn_refuse_edit(document, NULL, "'%s' is damaged, or is a newer Tenon's", path.text);
    tn_text_free(&draft);
    if (tn_document_end(document, false))
        return document->owns_draft = true;
    tn_each (file, &document->files)
        (*file)->clashes &= is_dirty(*file);
    set_aside(document, path.text);
    return false;
}

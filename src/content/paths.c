#include "content/paths.h"

#include "base/text.h"

#include <string.h>

bool tn_paths_open(tn_paths *paths, const char *folder, const tn_allocator *allocator)
{
    paths->arena = (tn_arena){.allocator = allocator};
    return tn_folder_open(&paths->folder, folder);
}

void tn_paths_close(tn_paths *paths)
{
    const tn_allocator *allocator = paths->arena.allocator;
    tn_array_free(allocator, &paths->texts);
    tn_array_free(allocator, &paths->search);
    tn_array_free(allocator, &paths->answers);
    tn_index_free(allocator, &paths->text_index);
    tn_index_free(allocator, &paths->answer_index);
    tn_array_free(allocator, &paths->found);
    tn_index_free(allocator, &paths->found_index);
    tn_arena_free(&paths->arena);
    tn_folder_close(&paths->folder);
}

static const char *find_text(const tn_paths *paths, const char *text)
{
    uint32_t hash = tn_hash_text(text);
    tn_each_candidate (entry, &paths->text_index, hash) {
        if (!strcmp(paths->texts.items[entry], text))
            return paths->texts.items[entry];
    }
    return NULL;
}

const char *tn_paths_intern(tn_paths *paths, const char *text)
{
    const char *known = find_text(paths, text);
    if (known)
        return known;
    uint32_t hash = tn_hash_text(text);
    const tn_allocator *allocator = paths->arena.allocator;
    const char *copy = tn_arena_text(&paths->arena, text);
    if (!copy || !tn_array_push(allocator, &paths->texts, copy) ||
        !tn_index_add(allocator, &paths->text_index, hash, paths->texts.count - 1))
        return NULL;
    return copy;
}

// Steps through the folders in which a name is tried.
typedef struct bases {
    const tn_paths *paths;
    const tn_request *request;
    uint32_t step;
    char beside[PATH_MAX];
} bases;

static bool holds_kind(const char *folder_kind, const char *kind)
{
    return tn_name_equal(folder_kind, kind) ||
           (tn_name_equal(folder_kind, "audio") && tn_name_equal(kind, "music"));
}

static const char *next_base(bases *self)
{
    const tn_request *request = self->request;
    if (request->name[0] == '/' || request->name[0] == '\\')
        return self->step++ ? NULL : "";
    if (self->step == 0) {
        self->step++;
        int length = request->from ? (int)(tn_path_leaf(request->from) - request->from) : 0;
        if (length) {
            snprintf(self->beside, sizeof self->beside, "%.*s", length - 1, request->from);
            return self->beside;
        }
    }
    if (self->step == 1) {
        self->step++;
        return "";
    }
    while (self->step - 2 < self->paths->search.count) {
        tn_search_path search = self->paths->search.items[self->step++ - 2];
        if (!search.kind || (request->kind && holds_kind(search.kind, request->kind)))
            return search.folder;
    }
    return NULL;
}

static bool is_found(const tn_paths *paths, const char *interned)
{
    tn_each_candidate (entry, &paths->found_index, tn_hash_path(interned))
        if (paths->found.items[entry] == interned)
            return true;
    return false;
}

bool tn_paths_have_found(const tn_paths *paths, const char *path)
{
    return is_found(paths, find_text(paths, path));
}

// Interns the path. NULL when out of memory.
static const char *note_found(tn_paths *paths, const char *text)
{
    const char *path = tn_paths_intern(paths, text);
    if (!path || is_found(paths, path))
        return path;
    const tn_allocator *allocator = paths->arena.allocator;
    bool noted =
        tn_array_push(allocator, &paths->found, path) &&
        tn_index_add(allocator, &paths->found_index, tn_hash_path(path), paths->found.count - 1);
    return noted ? path : NULL;
}

static tn_found look(tn_paths *paths, const tn_request *request, bool is_folder)
{
    bases places = {.paths = paths, .request = request};
    tn_folder_entry entry;
    bool first = true;
    for (const char *base; (base = next_base(&places)); first = false) {
        tn_presence presence =
            tn_folder_look(&paths->folder, base, request->name, is_folder, &entry);
        if (presence == TN_PRESENT)
            return (tn_found){presence, note_found(paths, entry.path), entry.case_differs};
        // "../a.png" is a fair name beside a file in a subfolder, though not from the later bases.
        if (presence == TN_LINKED_OUT || (presence == TN_ABOVE && first))
            return (tn_found){.presence = presence};
    }
    return (tn_found){.presence = TN_ABSENT};
}

static void report_absent(const tn_paths *paths, const tn_request *request, const char *what)
{
    tn_suggestion suggestion = {.wrong = tn_path_leaf(request->name)};
    tn_text tried = {.allocator = paths->arena.allocator};
    bases places = {.paths = paths, .request = request};
    for (const char *base; (base = next_base(&places));) {
        tn_folder_suggest(&paths->folder, base, request->name, &suggestion);
        tn_text_add(&tried, tried.length ? " or " : "");
        if (*base)
            tn_text_printf(&tried, "'%s'", base);
        else
            tn_text_add(&tried, "the game's folder");
    }
    tn_error(request->diagnostics, request->at, "missing-file", "cannot find the %s '%s' in %s%s",
             what, request->name, tn_text_get(&tried), suggestion.text);
    tn_text_free(&tried);
}

static const char *report(const tn_paths *paths, const tn_request *request, tn_found found,
                          const char *what)
{
    if (found.presence == TN_ABSENT)
        report_absent(paths, request, what);
    else if (found.presence != TN_PRESENT)
        tn_error(request->diagnostics, request->at, "outside-game",
                 "'%s' leads outside the game's folder%s", request->name,
                 found.presence == TN_LINKED_OUT ? ", through a link" : "");
    else if (!found.path)
        tn_error(request->diagnostics, request->at, "out-of-memory", "out of memory");
    else if (found.case_differs)
        tn_warning(request->diagnostics, request->at, "path-case",
                   "'%s' differs in letter case from the %s '%s'", request->name, what, found.path);
    return found.path;
}

bool tn_paths_add(tn_paths *paths, const tn_request *request)
{
    tn_search_path search = {.folder =
                                 report(paths, request, look(paths, request, true), "folder")};
    if (!search.folder)
        return false;
    if (request->kind)
        search.kind = tn_paths_intern(paths, request->kind);
    tn_each (known, &paths->search) {
        if (known->folder == search.folder && known->kind == search.kind)
            return true;
    }
    if ((request->kind && !search.kind) ||
        !tn_array_push(paths->arena.allocator, &paths->search, search))
        return tn_error(request->diagnostics, request->at, "out-of-memory", "out of memory");
    return true;
}

// Without memory the answer is only not kept. A later search path never changes one.
static void remember(tn_paths *paths, tn_answer answer, uint32_t hash)
{
    answer.kind = tn_paths_intern(paths, answer.kind);
    answer.from = tn_paths_intern(paths, answer.from);
    answer.name = tn_paths_intern(paths, answer.name);
    const tn_allocator *allocator = paths->arena.allocator;
    if (answer.kind && answer.from && answer.name &&
        tn_array_push(allocator, &paths->answers, answer))
        tn_index_add(allocator, &paths->answer_index, hash, paths->answers.count - 1);
}

tn_found tn_paths_probe(tn_paths *paths, const tn_request *request)
{
    tn_answer answer = {.kind = request->kind ? request->kind : "",
                        .from = request->from ? request->from : "",
                        .name = request->name};
    uint32_t hash = tn_hash_with(tn_hash_text(answer.name), tn_hash_text(answer.from));
    tn_each_candidate (entry, &paths->answer_index, hash) {
        const tn_answer *known = &paths->answers.items[entry];
        if (!strcmp(known->name, answer.name) && !strcmp(known->from, answer.from) &&
            !strcmp(known->kind, answer.kind))
            return known->found;
    }
    answer.found = look(paths, request, false);
    if (answer.found.path)
        remember(paths, answer, hash);
    return answer.found;
}

const char *tn_paths_find(tn_paths *paths, const tn_request *request)
{
    return report(paths, request, tn_paths_probe(paths, request), "file");
}

void tn_paths_forget(tn_paths *paths)
{
    paths->answers.count = 0;
    tn_index_clear(&paths->answer_index);
}

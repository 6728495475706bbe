// Chooses and packs the game's files: those that loading it found, and those that its code names.
#include "pack/pack.h"

#include "base/file.h"
#include "base/report.h"
#include "content/loaders.h"
#include "content/renewal.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct choosing {
    tn_packing *packing;
    const char *root;
    tn_text code;  // All scripts, and the program if it is the game's own.
    tn_text file;  // The last that was packed.
    bool *matched; // For each pattern.
} choosing;

static bool holds(const char *folder, const char *name)
{
    char path[PATH_MAX];
    return tn_join_path(path, folder, name) && access(path, F_OK) == 0;
}

static bool is_or_holds_found(tn_content *content, const char *name)
{
    const char *path;
    for (uint32_t i = 0; (path = tn_content_found(content, i)); i++)
        if (tn_starts_with(path, name) && (!path[strlen(name)] || path[strlen(name)] == '/'))
            return true;
    return false;
}

// Version control, build folders and packs, the one being written too.
static bool is_foreign(const choosing *self, const char *path, const char *name, mode_t mode)
{
    if (strcmp(path, self->packing->parcel.draft) == 0)
        return true;
    return (*tn_path_leaf(name) == '.' ||
            (S_ISDIR(mode) && (holds(path, "CMakeCache.txt") || holds(path, TN_MANIFEST)))) &&
           !is_or_holds_found(self->packing->def->content, name);
}

static bool read_script(tn_walk *walk, const char *path, const char *name, mode_t mode)
{
    choosing *self = walk->context;
    walk->prune = is_foreign(self, path, name, mode);
    if (walk->prune || !S_ISREG(mode) || !tn_path_has_extension(name, "lua") ||
        !tn_content_has_found(self->packing->def->content, name))
        return true;
    return tn_read_file(path, TN_MAX_FILE_SIZE, &self->code) ||
           tn_parcel_fail(&self->packing->parcel, "read", path);
}

static bool is_in_a_name(char character)
{
    return isalnum((unsigned char)character) || character == '_' || character == '-';
}

// Code may load a file at any time, but mostly by a name that it spells out.
static bool is_named_in(const tn_text *code, const char *leaf)
{
    size_t length = strlen(leaf);
    const char *start = tn_text_get(code), *end = start + code->length;
    for (const char *at = start; (at = memmem(at, (size_t)(end - at), leaf, length)); at++)
        if (!is_in_a_name(at[length]) && (at == start || !is_in_a_name(at[-1])))
            return true;
    return false;
}

static bool is_credit(const char *leaf)
{
    static const char *const patterns[] = {"licen[cs]e*", "copying*", "credits*", "notice*"};
    for (size_t i = 0; i < TN_COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], leaf, FNM_CASEFOLD) == 0)
            return true;
    return false;
}

static bool is_asked_for(choosing *self, const char *name)
{
    const tn_pack_def *def = self->packing->def;
    bool asked = false;
    for (int i = 0; i < def->include_count; i++) {
        char pattern[PATH_MAX];
        const char *given = def->includes[i];
        size_t length = strlen(given += tn_starts_with(given, "./") ? 2 : 0);
        snprintf(pattern, sizeof pattern, "%.*s",
                 (int)length - (length && given[length - 1] == '/'), given);
        if (fnmatch(pattern, name, FNM_LEADING_DIR) == 0)
            asked = self->matched[i] = true;
    }
    return asked;
}

// Sources and tests are never wanted in a pack, though a program may hold their names.
static bool is_workshop(const char *name)
{
    return tn_starts_with(name, "tests/") || strcmp(tn_path_leaf(name), "CMakeLists.txt") == 0 ||
           tn_path_has_extension(name, "c h cpp hpp cmake xsd md");
}

// Sounds have many formats and are known by their contents, so whatever is not known may be one.
static void note_kind(tn_packing *packing, const char *name, const tn_text *file)
{
    if (tn_path_has_extension(name, "lua"))
        packing->has_scripts = true;
    else if (tn_path_has_extension(name, TN_MODEL_EXTENSIONS))
        packing->has_models = packing->has_jpegs = true;
    else if (strncmp(tn_text_get(file), "\xff\xd8", 2) == 0)
        packing->has_jpegs = true;
    else if (!tn_path_has_extension(name, "xml tmx tsx png ttf otf mtl bin txt md") &&
             !is_credit(tn_path_leaf(name)))
        packing->has_sounds = true;
}

// A link that stays inside the game becomes a relative one. The game cannot use any other.
static bool pack_link(choosing *self, const char *path, const char *name, const char *packed)
{
    char real[PATH_MAX];
    size_t root_length = strlen(self->root);
    if (!realpath(path, real) || strncmp(real, self->root, root_length) != 0 ||
        real[root_length] != '/')
        return true;
    tn_text target = {0};
    for (const char *slash = name; (slash = strchr(slash, '/')); slash++)
        tn_text_add(&target, "../");
    tn_text_add(&target, real + root_length + 1);
    bool done = tn_parcel_add_link(&self->packing->parcel, packed, tn_text_get(&target));
    tn_text_free(&target);
    return done;
}

static bool choose(tn_walk *walk, const char *path, const char *name, mode_t mode)
{
    choosing *self = walk->context;
    tn_packing *packing = self->packing;
    char packed[PATH_MAX];
    if ((walk->prune = is_foreign(self, path, name, mode)))
        return true;
    if (!tn_join_path(packed, "game", name))
        return tn_parcel_fail(&packing->parcel, "write", name);
    bool found = tn_content_has_found(packing->def->content, name);
    if (S_ISDIR(mode))
        return !found || tn_parcel_add_folder(&packing->parcel, packed);
    if (S_ISLNK(mode))
        return pack_link(self, path, name, packed);
    const char *leaf = tn_path_leaf(name);
    bool wanted = is_asked_for(self, name) || found || strcmp(name, packing->def->entry) == 0 ||
                  is_credit(leaf) ||
                  (!is_workshop(name) && strchr(leaf, '.') && is_named_in(&self->code, leaf));
    if (!wanted) {
        if (!is_workshop(name))
            tn_text_printf(&packing->left_out, "%s\n", name);
        return true;
    }
    if (!tn_parcel_add_copy(&packing->parcel, packed, path, &self->file))
        return false;
    note_kind(packing, name, &self->file);
    packing->game_files++;
    return true;
}

static bool walk_game(choosing *self, tn_walk_visitor *visit)
{
    return tn_parcel_walk(&self->packing->parcel, (tn_walk){.visit = visit, .context = self},
                          self->root);
}

bool tn_pack_game_files(tn_packing *packing)
{
    const tn_pack_def *def = packing->def;
    choosing self = {.packing = packing,
                     .root = tn_content_folder(def->content),
                     .matched = calloc((size_t)def->include_count + 1, sizeof(bool))};
    if (!self.matched)
        return tn_report_no_memory(def->diagnostics);
    bool done = !def->has_own_code || tn_read_file(TN_OWN_PROGRAM, SIZE_MAX / 2, &self.code) ||
                tn_parcel_fail(&packing->parcel, "read", TN_OWN_PROGRAM);
    done = done && walk_game(&self, read_script) && walk_game(&self, choose);
    for (int i = 0; done && i < def->include_count; i++)
        done = self.matched[i] ||
               tn_error(def->diagnostics, TN_NOWHERE, "missing-file",
                        "--include '%s' matches no file in the game's folder", def->includes[i]);
    free(self.matched);
    tn_text_free(&self.code);
    tn_text_free(&self.file);
    return done;
}

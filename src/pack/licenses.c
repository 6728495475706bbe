// Packs the licences that the build collected: a folder for each library, named as it is up to
// ".so".
#include "pack/pack.h"

#include "base/file.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// They are installed beside the engine's library or program. A game that was linked to the engine
// in its build folder finds them there.
static void find_collection(char collection[static PATH_MAX])
{
    const char *built = TENON_BUILT_LICENSES;
    Dl_info engine;
    bool shared = dladdr(built, &engine) && strstr(engine.dli_fname, "/libtenon");
    char folder[PATH_MAX];
    if (shared ? realpath(engine.dli_fname, folder) != NULL : tn_find_own_program(folder)) {
        folder[strrchr(folder, '/') - folder] = '\0';
        if (tn_join_path(collection, folder, "../share/tenon/licenses") &&
            access(collection, F_OK) == 0)
            return;
    }
    snprintf(collection, PATH_MAX, "%s", built);
}

typedef struct copying {
    tn_parcel *parcel;
    char folder[PATH_MAX]; // In the parcel.
    tn_text bytes;
} copying;

static bool copy(tn_walk *walk, const char *path, const char *name, mode_t mode)
{
    copying *to = walk->context;
    char target[PATH_MAX];
    if (!tn_join_path(target, to->folder, name))
        return tn_parcel_fail(to->parcel, "write", name);
    return S_ISDIR(mode) || tn_parcel_add_copy(to->parcel, target, path, &to->bytes);
}

bool tn_pack_license(tn_packing *packing, const char *library)
{
    char stem[NAME_MAX + 1], collection[PATH_MAX], source[PATH_MAX];
    const char *suffix = strstr(library, ".so");
    snprintf(stem, sizeof stem, "%.*s", suffix ? (int)(suffix - library) : NAME_MAX, library);
    find_collection(collection);
    copying to = {.parcel = &packing->parcel};
    if (access(collection, F_OK) != 0) {
        tn_warning(to.parcel->diagnostics, TN_NOWHERE, "no-license",
                   "no licences are packed, because this build has not collected them; build the "
                   "target tenon-licenses, and pack again before you hand the game on");
        return true;
    }
    if (!tn_join_path(to.folder, "licenses", stem) || !tn_join_path(source, collection, stem) ||
        access(source, F_OK) != 0) {
        tn_warning(to.parcel->diagnostics, TN_NOWHERE, "no-license",
                   "the licence of %s is not known; add it before you hand the game on", library);
        return true;
    }
    bool done = tn_parcel_walk(to.parcel, (tn_walk){.visit = copy, .context = &to}, source);
    tn_text_free(&to.bytes);
    return done;
}

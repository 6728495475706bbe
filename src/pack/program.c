// Packs this program, and the libraries that it cannot expect of a player's system.
#include "pack/pack.h"

#include "base/arena.h"
#include "base/array.h"
#include "base/path.h"
#include "pack/binary.h"

#include <errno.h>
#include <string.h>

#define OWN_LIBRARIES "$ORIGIN/lib"

typedef struct gathering {
    tn_packing *packing;
    tn_arena arena;
    tn_array(const char *) names; // Packed, or still to be.
} gathering;

// The C library, and whatever has to match the machine's drivers and servers.
static bool is_the_systems(const char *library)
{
    static const char *const starts[] = {
        "ld-linux", "libc.so",  "libm.so",   "libmvec.",  "libdl.",      "libpthread.",
        "librt.",   "libutil.", "libresolv", "libvulkan", "libGL",       "libEGL",
        "libdrm",   "libgbm",   "libX",      "libxcb",    "libwayland-", "libxkb",
        "libdbus",  "libudev",  "libasound", "libpulse",  "libjack",     "libpipewire",
    };
    for (size_t i = 0; i < TN_COUNT_OF(starts); i++)
        if (tn_starts_with(library, starts[i]))
            return true;
    return false;
}

// The engine calls these only to read a file, and reads none outside the game's folder.
static bool is_idle_reader(const tn_packing *packing, const char *library)
{
    return (!packing->has_models && tn_starts_with(library, "libassimp.")) ||
           (!packing->has_sounds && tn_starts_with(library, "libsndfile.")) ||
           (!packing->has_jpegs && tn_starts_with(library, "libturbojpeg.")) ||
           (!packing->has_scripts && tn_starts_with(library, "liblua"));
}

// True if `user`, a library or for NULL the program, never calls one that it was linked to.
static bool is_idle(const tn_packing *packing, const char *user, const char *library)
{
    // HarfBuzz has Unicode tables of its own, and uses GLib's only for a caller that asks.
    if (user && tn_starts_with(user, "libharfbuzz."))
        return tn_starts_with(library, "libglib-");
    bool is_engine = user ? tn_starts_with(user, "libtenon") : !packing->def->has_own_code;
    return is_engine && is_idle_reader(packing, library);
}

static bool want(gathering *all, const char *library)
{
    tn_each (name, &all->names)
        if (strcmp(*name, library) == 0)
            return true;
    const char *copy = tn_arena_text(&all->arena, library);
    return copy && tn_array_push(NULL, &all->names, copy);
}

static bool gather_needs(gathering *all, tn_binary *binary, const char *user)
{
    int nth = 0;
    for (const char *library; (library = tn_binary_needed(binary, nth));) {
        if (is_idle(all->packing, user, library) && tn_binary_forgo(binary, library))
            continue;
        if (!is_the_systems(library) && !want(all, library))
            return false;
        nth++;
    }
    return true;
}

// `library` is NULL for the program.
static bool pack_binary(gathering *all, const char *library)
{
    tn_parcel *parcel = &all->packing->parcel;
    const char *source = library ? tn_loaded_library(library) : TN_OWN_PROGRAM;
    char name[PATH_MAX] = "play";
    tn_binary binary = {0};
    errno = ENOENT;
    bool done = (source && tn_binary_read(&binary, source) && gather_needs(all, &binary, library) &&
                 (!library || tn_join_path(name, "lib", library))) ||
                tn_parcel_fail(parcel, "read", library ? library : source);
    if (done && !tn_binary_set_search_path(&binary, library ? "" : OWN_LIBRARIES))
        done = tn_error(parcel->diagnostics, TN_NOWHERE, "cannot-pack",
                        "the program has no search path for libraries to replace; link it with "
                        "-Wl,-rpath,'" OWN_LIBRARIES "'");
    if (done) {
        tn_binary_strip(&binary);
        done = tn_parcel_add(parcel, name, &binary.file, !library);
    }
    tn_binary_free(&binary);
    return done;
}

bool tn_pack_program(tn_packing *packing)
{
    gathering all = {.packing = packing};
    bool done = pack_binary(&all, NULL);
    for (uint32_t i = 0; done && i < all.names.count; i++) {
        const char *library = all.names.items[i];
        done = pack_binary(&all, library) &&
               (tn_starts_with(library, "libtenon") || tn_pack_license(packing, library));
    }
    packing->libraries = (int)all.names.count;
    tn_array_free(NULL, &all.names);
    tn_arena_free(&all.arena);
    return done;
}

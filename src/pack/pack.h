// Writes a folder that plays one game on a machine without Tenon: this very program as `play`, its
// libraries in lib/, the game in game/, and licenses/.
#pragma once

#include "pack/parcel.h"

#include <tenon/content.h>

typedef struct tn_pack_def {
    const char *destination;
    tn_content *content;         // Which has loaded the game, and so knows its files.
    const char *entry;           // The game's first file, in the content's folder.
    const char *const *includes; // Patterns of further files.
    int include_count;
    bool has_own_code; // The program is a game written in C.
    tn_diagnostics *diagnostics;
} tn_pack_def;

typedef struct tn_packing {
    const tn_pack_def *def;
    tn_parcel parcel;
    int game_files, libraries;
    tn_text left_out; // A line for each of the game's files that is not packed.
    bool has_models, has_sounds, has_jpegs, has_scripts;
} tn_packing;

// False has been reported, and leaves the destination as it was. Free `left_out` in either case.
bool tn_pack(const tn_pack_def *def, tn_packing *packing);
// If this program is a pack's `play`, gives its game's first file.
bool tn_find_packed_game(char path[static PATH_MAX]);

// Unlike its path, this still leads to the program that runs after it was built again.
#define TN_OWN_PROGRAM "/proc/self/exe"

// The steps of tn_pack.
bool tn_pack_game_files(tn_packing *packing);
bool tn_pack_program(tn_packing *packing);
// `library` is a name such as libz.so.1, or "tenon" for the engine.
bool tn_pack_license(tn_packing *packing, const char *library);

// How a scene reaches a language without linking it. The service `tn_scripting`.
//
// A game's scripts are compiled together into a program, which never changes. When one of its files
// does, a new program is compiled beside it, and the old one is destroyed once nothing uses it.
#pragma once

#include <tenon/game.h>

typedef struct tn_program tn_program;

// A <script>.
typedef struct tn_script_file {
    const char *path; // As tn_content_find gave it.
    tn_location at;
} tn_script_file;

// A name that a script spells out, for something that only the game's other files can declare.
typedef struct tn_script_mention {
    const char *kind; // "type", "field", "screen", "action", or a kind of asset.
    const char *name;
    tn_location at;
} tn_script_mention;

typedef struct tn_scripting {
    // Runs the files, and the modules that they require, with no effect on the game. It reports
    // faults to `diagnostics` and still gives what it could read. NULL only when out of memory.
    tn_program *(*compile)(tn_game *game, const tn_script_file *files, int count,
                           tn_diagnostics *diagnostics);
    // The types that it declares, each after its base, then NULL. The caller registers them.
    const tn_type *const *(*types)(const tn_program *program);
    // The path of every file that it read, then NULL.
    const char *const *(*files)(const tn_program *program);
    const tn_script_mention *(*mentions)(const tn_program *program, uint32_t *count);
    // After the last component of its types has gone.
    void (*destroy)(tn_program *program);
} tn_scripting;

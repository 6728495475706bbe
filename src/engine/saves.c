// The save that a run starts from or leaves behind, and the game's slots.
#include "engine/engine.h"

#include "base/file.h"
#include "scene/address.h"
#include "scene/project.h"
#include "state/save.h"

#include <tenon/strings.h>

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

bool tn_engine_open_slots(tn_engine *engine)
{
    tn_game *game = engine->game;
    tn_game_options *options = tn_game_configure(game);
    if (!options->name)
        options->name = tn_constant_text(engine->registry, tn_scene_settings(engine->scene)->name);
    if (engine->def.forget_saves)
        return tn_open_slots_in_memory(game);
    // Games with no name must not share their slots.
    char path[PATH_MAX];
    bool by_folder = !*options->name && realpath(engine->folder, path);
    return tn_open_slots_named(game, engine->def.saves,
                               by_folder ? strrchr(path, '/') + 1 : options->name);
}

bool tn_engine_read_first_save(tn_engine *engine)
{
    const char *path = engine->def.load;
    if (path && !tn_read_file(path, TN_LARGEST_SAVE, &engine->first_save))
        return tn_error(engine->diagnostics, TN_NOWHERE, "unreadable-file", "cannot load '%s': %s",
                        path, strerror(errno));
    engine->starts_from_save |= path != NULL;
    return true;
}

bool tn_engine_load_first_save(tn_engine *engine)
{
    char source[512] = "the save";
    if (engine->def.load)
        snprintf(source, sizeof source, "'%s'", engine->def.load);
    bool loaded = tn_game_load_bytes(engine->game, engine->first_save.bytes,
                                     engine->first_save.length, source);
    tn_text_free(&engine->first_save);
    // They stood in for what the files say, which the save has replaced.
    tn_each (set, &engine->overrides)
        loaded = loaded && tn_address_set(engine->game, set->address, set->value, TN_NOWHERE);
    return loaded;
}

bool tn_engine_write_save(tn_engine *engine, const char *path)
{
    return tn_require_started(engine, "write a save") &&
           (tn_game_save(engine->game, path) || tn_blame_machine(engine));
}

// What a replay knows of the state, the build and the files, to tell whether they are the same.
#include "engine/replay/format.h"

#include "base/file.h"
#include "content/loaders.h"
#include "engine/engine.h"
#include "game/snapshot.h"
#include "state/state.h"

#include <tenon/object.h>

#include <string.h>

static uint32_t add_text(uint32_t crc, const char *text)
{
    return tn_crc(crc, text ? text : "", text ? strlen(text) + 1 : 1);
}

static uint32_t add_places(uint32_t crc, const tn_world *world, tn_object parent)
{
    for (tn_object object = tn_first_child(world, parent); !TN_IS_NULL(object);
         object = tn_next_sibling(world, object)) {
        tn_vec3 at = tn_position(world, object);
        tn_quat turn = tn_rotation(world, object);
        float place[] = {at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w};
        for (size_t i = 0; i < TN_COUNT_OF(place); i++)
            place[i] += 0.0f;
        crc = add_places(tn_crc(crc, place, sizeof place), world, object);
    }
    return crc;
}

tn_check tn_take_check(tn_engine *engine)
{
    tn_check check = {.whole = (uint32_t)tn_state_hash(engine->game)};
    for (int i = 0; i < tn_screen_count(engine->game); i++) {
        const tn_screen *screen = tn_screen_at(engine->game, i);
        check.outline = add_text(check.outline, tn_screen_name(screen));
        check.outline = add_places(check.outline, tn_screen_world(screen), TN_NO_OBJECT);
    }
    return check;
}

static uint32_t add_fields(uint32_t crc, const char *type, const tn_field *fields, int count)
{
    crc = add_text(crc, type);
    for (int i = 0; i < count; i++) {
        if (fields[i].storage == TN_DERIVED)
            continue;
        crc = add_text(add_text(crc, fields[i].name), tn_kind_name(fields[i].kind));
        crc = add_text(crc, fields[i].choices);
    }
    return crc;
}

// Hashing a small game shows a change to the hash itself, which nobody then need remember to note.
static bool hash_specimen(tn_engine *engine, uint32_t *hash)
{
    tn_game *game = tn_game_create(&(tn_game_def){.allocator = engine->def.allocator});
    tn_world *world = game ? tn_screen_world(tn_background_screen(game)) : NULL;
    bool made = world && !TN_IS_NULL(tn_create(world, NULL)) && tn_game_tick(game);
    *hash = made ? (uint32_t)tn_state_hash(game) : 0;
    tn_game_destroy(game);
    return made || tn_engine_out_of_memory(engine);
}

bool tn_build_marks(tn_engine *engine, tn_replay_header *header)
{
    header->version = TENON_VERSION;
    header->game_mark = 0;
    if (!hash_specimen(engine, &header->engine_mark))
        return false;
    header->engine_mark = add_text(header->engine_mark, TENON_VERSION);
    for (int id = 0; id < tn_registry_count(engine->registry); id++) {
        uint32_t *mark = id < engine->stock_types ? &header->engine_mark : &header->game_mark;
        const tn_type_info *info = tn_registry_at(engine->registry, id);
        *mark = add_fields(*mark, info->type->name, info->fields, info->field_count);
    }
    const tn_system_type *system;
    for (int i = 0; (system = tn_system_type_at(engine->game, i)); i++) {
        tn_field fields[TN_MAX_FIELDS];
        if (system->state)
            header->game_mark = add_fields(header->game_mark, system->name, fields,
                                           tn_state_fields(system, fields));
    }
    return true;
}

bool tn_game_file_crc(tn_engine *engine, const char *path, uint32_t *crc)
{
    // The path may come from a replay, so the content must vouch for it.
    tn_content *content = tn_engine_service(engine, tn_content);
    const char *found = tn_content_probe(content, &(tn_request){.name = path}).path;
    tn_text full = {.allocator = engine->def.allocator}, bytes = full;
    tn_text_printf(&full, "%s/%s", tn_content_folder(content), found ? found : "");
    bool read = found && !full.failed && tn_read_file(full.bytes, TN_MAX_FILE_SIZE, &bytes);
    *crc = tn_crc(0, bytes.bytes, bytes.length);
    tn_text_free(&full);
    tn_text_free(&bytes);
    return read;
}

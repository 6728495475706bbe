// A save describes its own types, so an empty game can be given stand-ins for them, and dumped.
#include "state/save.h"

#include "base/report.h"
#include "game/snapshot.h"
#include "state/state.h"

typedef struct stand_in {
    tn_type type;
    tn_system_type system;
    tn_member members[];
} stand_in;

static stand_in *make_stand_in(tn_arena *arena, const tn_saved_type *saved)
{
    size_t count = (size_t)saved->field_count;
    stand_in *made = tn_arena_alloc(arena, sizeof *made + (count + 2) * sizeof(tn_member));
    if (!made)
        return NULL;
    made->type = (tn_type){
        .name = saved->name, .size = saved->size + 4, .alignment = 4, .members = made->members};
    for (size_t i = 0; i < count; i++) {
        tn_field field = saved->fields[i];
        tn_kind kind = field.item ? field.item : field.kind;
        field.min = field.max = 0;
        field.choices = kind == TN_KIND_ENUM || kind == TN_KIND_FLAGS ? field.choices : NULL;
        field.asset = kind == TN_KIND_ASSET ? "file" : NULL;
        made->members[i] = (tn_member){TN_MEMBER_FIELD, {.field = field}};
    }
    made->members[count] = (tn_member){TN_MEMBER_VERSION, {.version.number = saved->version}};
    return made;
}

static const tn_type_info *stand_in_component(tn_registry *registry, const tn_saved_type *saved,
                                              tn_save_reader *loader)
{
    if (!tn_registry_find(registry, saved->name)) {
        stand_in *made = make_stand_in(loader->context, saved);
        if (tn_require_memory(loader, made))
            tn_require(loader, tn_register(registry, &made->type, NULL));
    }
    return tn_registry_find(registry, saved->name);
}

static const tn_system_type *stand_in_system(tn_game *game, const tn_saved_type *saved,
                                             tn_save_reader *loader)
{
    stand_in *made = saved->field_count ? make_stand_in(loader->context, saved) : NULL;
    if (!saved->field_count || !tn_require_memory(loader, made))
        return NULL;
    made->type.name = "State";
    made->system = (tn_system_type){saved->name, .size = made->type.size, .state = &made->type};
    return tn_require(loader, tn_check_system_state(game, &made->system)) ? &made->system : NULL;
}

bool tn_dump_save(const void *bytes, size_t size, const char *source, tn_text *json,
                  tn_diagnostics *diagnostics)
{
    tn_writer payload = {.allocator = json->allocator};
    tn_arena types = {.allocator = json->allocator};
    tn_stand_ins stand_ins = {stand_in_component, stand_in_system, .context = &types};
    tn_game *game =
        tn_game_create(&(tn_game_def){.diagnostics = diagnostics, .allocator = json->allocator});
    bool loaded = (game || tn_report_no_memory(diagnostics)) && tn_game_start(game) &&
                  tn_unseal_save(bytes, size, source, diagnostics, &payload) &&
                  tn_load_payload(game, payload.bytes, payload.size, source, &stand_ins);
    if (loaded)
        tn_state_dump_as(game, stand_ins.hash, json);
    tn_game_destroy(game);
    tn_arena_free(&types);
    tn_writer_free(&payload);
    return loaded;
}

#include "edition.h"

edition open_edition_of(const tn_type *const *types)
{
    tn_game *game = tn_game_create(NULL);
    tn_game_configure(game)->name = "Test";
    for (; *types; types++)
        assert_true(tn_register(tn_game_registry(game), *types, NULL));
    tn_screen_def yard = tn_default_screen_def();
    yard.name = "yard";
    assert_true(tn_declare_screen(game, &yard) && tn_push_screen(game, "yard") &&
                tn_game_start(game));
    return (edition){game, tn_game_diagnostics(game)};
}

tn_world *world_of(edition e)
{
    return tn_screen_world(tn_top_screen(e.game));
}

tn_object named(edition e, const char *name)
{
    return tn_find(world_of(e), TN_NO_OBJECT, name);
}

tn_object add_object_of(edition e, const char *name, const tn_type *type, const char *const *fields)
{
    tn_object_def def = tn_default_object_def();
    def.name = name;
    tn_object object = tn_create(world_of(e), &def);
    tn_ref ref = tn_add_component(world_of(e), object, &(tn_component_def){.type = type});
    for (; *fields; fields += 2)
        tn_set_field_text(world_of(e), ref, fields[0], fields[1]);
    assert_no_errors(e.diagnostics);
    return object;
}

bool hand_over(edition old, edition later)
{
    tn_writer save = {0};
    assert_true(tn_game_tick(old.game) && tn_game_save_bytes(old.game, &save));
    assert_no_errors(old.diagnostics);
    tn_game_destroy(old.game);
    bool loaded = tn_game_load_bytes(later.game, save.bytes, save.size, NULL);
    tn_writer_free(&save);
    return loaded;
}

#include "scene/model.h"

#include "scene/wiring.h"

#include <string.h>

#define BASE_BUDGET ((uint64_t)192 << 20)

static tn_game_settings default_settings(tn_game *game)
{
    return (tn_game_settings){
        .format = 1,
        .width = 1280,
        .height = 720,
        .resizable = true,
        .tick_rate = tn_game_clock(game)->rate,
        .variable_step = tn_game_clock(game)->variable_step,
        .draw_on_demand = tn_game_configure(game)->draw_on_demand,
        .clear_color = tn_game_configure(game)->clear_color,
        .gravity = {0, -9.81f, 0},
    };
}

static void read_units(tn_scene *scene)
{
    tn_each (type, &scene->types.list) {
        scene->unit = *type;
        if (!scene->stopped)
            (*type)->decl = tn_read_decl(scene, (*type)->source, (*type)->element, TN_TAG_TYPE, 1);
    }
    tn_each (screen, &scene->screens.list) {
        scene->unit = *screen;
        if (!scene->stopped)
            tn_read_screen(scene, *screen);
    }
    scene->unit = NULL;
}

// Every screen is counted before any is walked.
static void resolve_and_check(tn_scene *scene)
{
    if (!scene->stopped)
        tn_check_lineage(scene);
    tn_each (type, &scene->types.list)
        if (!(*type)->extended && !(*type)->broken)
            tn_resolve_type(scene, *type);
    tn_each (screen, &scene->screens.list)
        if (!scene->stopped)
            tn_resolve_screen(scene, *screen);
    tn_each (screen, &scene->screens.list)
        if (!scene->stopped)
            tn_check_screen(scene, *screen);
}

static bool join_game(tn_scene *scene)
{
    tn_game *game = scene->game;
    tn_each (screen, &scene->screens.list) {
        const tn_unit *unit = *screen;
        if (tn_find_screen_def(game, unit->name))
            return tn_error(scene->diagnostics, tn_xml_at(unit->source->xml, unit->element),
                            "duplicate-name",
                            "the game's code has already declared a screen named '%s'", unit->name);
    }
    tn_each (screen, &scene->screens.list)
        if (!tn_declare_scene_screen(scene, *screen))
            return false;
    tn_game_settings *settings = &scene->settings;
    if (TN_IS_NULL(settings->title))
        settings->title = settings->name;
    tn_clock_set_rate(tn_game_clock(game), settings->tick_rate);
    tn_clock_set_variable_step(tn_game_clock(game), settings->variable_step);
    tn_game_configure(game)->draw_on_demand = settings->draw_on_demand;
    tn_game_configure(game)->clear_color = settings->clear_color;
    return tn_services_add(tn_game_services(game), tn_scene, scene);
}

static bool load(tn_scene *scene, const tn_scene_def *def, tn_action_binder *bind, void *context)
{
    tn_diagnostics *own = tn_diagnostics_create(scene->allocator),
                   *game = tn_game_diagnostics(scene->game);
    uint64_t errors = tn_diagnostics_errors(game);
    if (!own)
        return tn_error(game, TN_NOWHERE, "out-of-memory", "out of memory");
    scene->diagnostics = own;
    tn_register_wiring(scene->registry, own);
    tn_read_files(scene, def, bind, context);
    tn_compile_scripts(scene);
    read_units(scene);
    resolve_and_check(scene);
    tn_pass_on_diagnostics(scene);
    // With no memory, a list counts an error that it cannot keep.
    if (tn_diagnostics_errors(own) && tn_diagnostics_errors(game) == errors)
        tn_error(game, TN_NOWHERE, "out-of-memory", "out of memory");
    tn_diagnostics_destroy(own);
    scene->diagnostics = game;
    return tn_diagnostics_errors(game) == errors && join_game(scene);
}

tn_scene *tn_scene_load_binding(tn_game *game, const tn_scene_def *def, tn_action_binder *bind,
                                void *context)
{
    tn_content *content = game ? tn_services_require(tn_game_services(game), tn_content) : NULL;
    if (!content)
        return NULL;
    if (tn_services_get(tn_game_services(game), tn_scene)) {
        tn_error(tn_game_diagnostics(game), TN_NOWHERE, "misuse",
                 "this game has already loaded its files");
        return NULL;
    }
    const tn_allocator *allocator = tn_game_allocator(game);
    tn_scene *scene = tn_new(allocator, tn_scene);
    if (!scene) {
        tn_error(tn_game_diagnostics(game), TN_NOWHERE, "out-of-memory", "out of memory");
        return NULL;
    }
    *scene = (tn_scene){game,
                        tn_game_registry(game),
                        content,
                        allocator,
                        .arena.allocator = allocator,
                        .scratch.allocator = allocator,
                        .settings = default_settings(game),
                        .budget = BASE_BUDGET};
    if (load(scene, def ? def : &(tn_scene_def){0}, bind, context))
        return scene;
    tn_scene_destroy(scene);
    return NULL;
}

tn_scene *tn_scene_load(tn_game *game, const tn_scene_def *def)
{
    return tn_scene_load_binding(game, def, NULL, NULL);
}

static void free_units(const tn_allocator *allocator, tn_units *units)
{
    tn_each (item, &units->list) {
        tn_unit *unit = *item;
        tn_array_free(allocator, &unit->uses);
        tn_array_free(allocator, &unit->assets);
        tn_array_free(allocator, &unit->objects);
        tn_array_free(allocator, &unit->systems);
        tn_array_free(allocator, &unit->all_assets);
    }
    tn_array_free(allocator, &units->list);
    tn_index_free(allocator, &units->names);
}

void tn_scene_destroy(tn_scene *scene)
{
    if (!scene)
        return;
    const tn_allocator *allocator = scene->allocator;
    tn_each (form, &scene->forms) {
        if ((*form)->template)
            tn_template_destroy((*form)->template);
        tn_index_free(allocator, &(*form)->names);
    }
    tn_each (source, &scene->sources) {
        tn_xml_destroy((*source)->xml);
        tn_array_free(allocator, &(*source)->objects);
    }
    free_units(allocator, &scene->types);
    free_units(allocator, &scene->screens);
    tn_free_scripts(scene);
    tn_free_known_wires(scene);
    tn_array_free(allocator, &scene->init);
    tn_array_free(allocator, &scene->sources);
    tn_array_free(allocator, &scene->assets);
    tn_array_free(allocator, &scene->ancestries);
    tn_index_free(allocator, &scene->ancestry_texts);
    tn_array_free(allocator, &scene->forms);
    tn_array_free(allocator, &scene->overrides);
    tn_array_free(allocator, &scene->pending);
    tn_array_free(allocator, &scene->placing);
    tn_array_free(allocator, &scene->layers);
    tn_array_free(allocator, &scene->parts);
    tn_index_free(allocator, &scene->source_paths);
    tn_index_free(allocator, &scene->asset_names);
    tn_index_free(allocator, &scene->form_layers);
    tn_arena_free(&scene->scratch);
    tn_arena_free(&scene->arena);
    tn_delete(allocator, scene);
}

const tn_game_settings *tn_scene_settings(const tn_scene *scene)
{
    return &scene->settings;
}

const char *tn_scene_init_screen(const tn_scene *scene, int index)
{
    return index >= 0 && (uint32_t)index < scene->init.count ? scene->init.items[index] : NULL;
}

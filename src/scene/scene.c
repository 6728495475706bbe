#include "scene/model.h"

#include "base/report.h"
#include "content/renewal.h"
#include "reflect/shelf.h"
#include "scene/sections.h"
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
void tn_merge_and_check(tn_scene *scene)
{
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

void tn_apply_game_settings(tn_scene *scene, const tn_game_settings *before)
{
    tn_game *game = scene->game;
    tn_game_settings *settings = &scene->settings;
    if (TN_IS_NULL(settings->title))
        settings->title = settings->name;
    if (settings->tick_rate != before->tick_rate)
        tn_clock_set_rate(tn_game_clock(game), settings->tick_rate);
    if (settings->variable_step != before->variable_step)
        tn_clock_set_variable_step(tn_game_clock(game), settings->variable_step);
    if (settings->draw_on_demand != before->draw_on_demand)
        tn_game_configure(game)->draw_on_demand = settings->draw_on_demand;
    tn_color a = settings->clear_color, b = before->clear_color;
    if (a.r != b.r || a.g != b.g || a.b != b.b || a.a != b.a)
        tn_game_configure(game)->clear_color = a;
}

static bool join_game(tn_scene *scene)
{
    if (!tn_prepare_screens(scene))
        return false;
    tn_each (screen, &scene->screens.list)
        if (!tn_declare_scene_screen(scene, *screen))
            return false;
    tn_apply_game_settings(scene, &scene->unwritten);
    return tn_services_add(tn_game_services(scene->game), tn_scene, scene);
}

bool tn_scene_read(tn_scene *scene, const tn_reading *reading, tn_diagnostics *diagnostics)
{
    tn_diagnostics *own = tn_diagnostics_create(scene->allocator);
    uint64_t errors = tn_diagnostics_errors(diagnostics);
    if (!own)
        return tn_report_no_memory(diagnostics);
    scene->diagnostics = own;
    scene->reading = reading;
    tn_register_wiring(scene->registry, own);
    tn_registry_settle(scene->registry);
    tn_read_files(scene);
    tn_compile_scripts(scene);
    read_units(scene);
    if (!scene->stopped) {
        tn_check_lineage(scene);
        tn_check_script_mentions(scene);
    }
    tn_merge_and_check(scene);
    tn_pass_on_diagnostics(scene, diagnostics);
    // With no memory, a list counts an error that it cannot keep.
    if (tn_diagnostics_errors(own) && tn_diagnostics_errors(diagnostics) == errors)
        tn_report_no_memory(diagnostics);
    tn_diagnostics_destroy(own);
    scene->diagnostics = tn_game_diagnostics(scene->game);
    scene->reading = NULL;
    return tn_diagnostics_errors(diagnostics) == errors;
}

void tn_scene_start(tn_scene *scene, tn_game *game, tn_content *content)
{
    const tn_allocator *allocator = tn_game_allocator(game);
    *scene = (tn_scene){game,
                        tn_game_registry(game),
                        content,
                        allocator,
                        tn_game_diagnostics(game),
                        .arena.allocator = allocator,
                        .scratch.allocator = allocator,
                        .settings = default_settings(game),
                        .unwritten = default_settings(game),
                        .foreign_paths = tn_content_search_count(content),
                        .budget = BASE_BUDGET};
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
        tn_report_no_memory(tn_game_diagnostics(game));
        return NULL;
    }
    tn_scene_start(scene, game, content);
    tn_reading reading = {def ? *def : (tn_scene_def){0}, bind, .bind_context = context};
    if (tn_scene_read(scene, &reading, scene->diagnostics) && join_game(scene))
        return scene;
    // The classes of its scripts go with it.
    if (scene->program)
        tn_unshelve(scene->registry, &(tn_shelf){0});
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
        tn_array_free(allocator, &unit->keys);
        tn_index_free(allocator, &unit->key_places);
        tn_census_free(allocator, &unit->census);
    }
    tn_array_free(allocator, &units->list);
    tn_index_free(allocator, &units->names);
}

void tn_scene_free(tn_scene *scene)
{
    const tn_allocator *allocator = scene->allocator;
    tn_each (form, &scene->forms) {
        if ((*form)->template)
            tn_template_destroy((*form)->template);
        tn_index_free(allocator, &(*form)->names);
    }
    tn_each (source, &scene->sources) {
        tn_xml_destroy((*source)->xml);
        tn_array_free(allocator, &(*source)->objects);
        tn_array_free(allocator, &(*source)->sections);
        tn_array_free(allocator, &(*source)->splices);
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
    tn_diagnostics_destroy(scene->trial);
}

void tn_scene_destroy(tn_scene *scene)
{
    if (!scene)
        return;
    tn_scene_free(scene);
    tn_delete(scene->allocator, scene);
}

const tn_game_settings *tn_scene_settings(const tn_scene *scene)
{
    return &scene->settings;
}

const char *tn_scene_init_screen(const tn_scene *scene, int index)
{
    return index >= 0 && (uint32_t)index < scene->init.count ? scene->init.items[index] : NULL;
}

// Reads only as much of a game as tells its classes.
#include "scene/model.h"

#include "base/report.h"

tn_scene *tn_scene_load_classes(tn_game *game, const tn_scene_def *def)
{
    const tn_allocator *allocator = tn_game_allocator(game);
    tn_content *content = tn_services_require(tn_game_services(game), tn_content);
    if (!content)
        return NULL;
    tn_scene *scene = tn_new(allocator, tn_scene);
    tn_diagnostics *unheard = tn_diagnostics_create(allocator);
    if (scene && unheard) {
        tn_scene_start(scene, game, content);
        scene->diagnostics = unheard;
        scene->reading = &(tn_reading){.def = *def};
        tn_read_files(scene);
        scene->diagnostics = tn_game_diagnostics(game);
        tn_compile_scripts(scene);
        scene->reading = NULL;
    } else {
        tn_report_no_memory(tn_game_diagnostics(game));
        tn_delete(allocator, scene);
        scene = NULL;
    }
    tn_diagnostics_destroy(unheard);
    return scene;
}

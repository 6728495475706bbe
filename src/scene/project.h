// What a game's files say beyond its objects, for whoever starts the game.
#pragma once

#include "base/text.h"
#include "scene/xml.h"

#include <tenon/scene.h>
#include <tenon/strings.h>

// The attributes of <game>, with their defaults. Read the strings with tn_constant_text.
typedef struct tn_game_settings {
    tn_string name, title; // The title is the name unless it is written.
    tn_string init;
    int32_t format;
    int32_t width, height;
    bool resizable, fullscreen;
    int32_t quality; // A tn_quality.
    // tn_scene_load has applied these to the game, where they were written.
    int32_t tick_rate;
    bool variable_step, draw_on_demand;
    tn_color clear_color;
    tn_vec3 gravity;
    int32_t max_bodies, max_contacts; // 0: the default.
} tn_game_settings;

// The scene owns the results.
const tn_game_settings *tn_scene_settings(const tn_scene *scene);
// The first screens, bottom first, then NULL.
const char *tn_scene_init_screen(const tn_scene *scene, int index);

// An <action>. Its name is declared and its attributes are known ones; their values are unread.
typedef struct tn_scene_action {
    const char *name;
    const tn_xml *xml;
    const tn_xml_element *element;
} tn_scene_action;

// As tn_scene_load. Unless it is NULL, `bind` is called for each <action>, so that its errors,
// which it reports to `diagnostics`, come in the same run as all others.
typedef void tn_action_binder(void *context, const tn_scene_action *action,
                              tn_diagnostics *diagnostics);
tn_scene *tn_scene_load_binding(tn_game *game, const tn_scene_def *def, tn_action_binder *bind,
                                void *context);

// Registers the classes of a game's scripts, and reports only what is wrong with those. The scene
// must outlive their use, and is good for nothing but tn_scene_destroy. NULL when out of memory.
tn_scene *tn_scene_load_classes(tn_game *game, const tn_scene_def *def);

// Appends an object ("cart/wheel", "yard/player") or a type as resolved: each value with the file
// and line that it came from, and what each need is bound to. An unknown name is an error.
bool tn_scene_explain(tn_scene *scene, const char *object, tn_text *text);

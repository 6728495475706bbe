// `tenon view`: plays a small game that is written around one model.
#include "cli/commands.h"

#include "base/name.h"
#include "cli/viewer.h"

#include <tenon/animation.h>

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { USUAL_YAW = 25 };

#define CONTROLS                                                                          \
    "drag: orbit    right drag: pan    wheel: zoom    F: frame    G: grid    N, B: next " \
    "and previous clip    space: pause"

// A model inside a game may name files anywhere in that game. Any other keeps to its own folder.
// Gives the length of that folder in the model's full path.
static size_t folder_length(const char *path)
{
    char game[PATH_MAX + 16];
    size_t own = (size_t)(strrchr(path, '/') - path);
    for (size_t length = own; length > 0; length--) {
        snprintf(game, sizeof game, "%.*s/game.xml", (int)length, path);
        if (path[length] == '/' && access(game, F_OK) == 0)
            return length;
    }
    return own;
}

// Swaps the engine for one that has the Viewer, and whose folder holds the model.
static bool move_engine(tn_cli *cli, const char *folder)
{
    static const tn_type *const components[] = {TN_TYPE(Viewer), NULL};
    tn_engine_def def = cli->engine->def;
    def.path = folder;
    def.app = &(tn_app){.components = components};
    tn_engine_destroy(cli->engine);
    cli->engine = tn_engine_create(&def, cli->diagnostics);
    cli->printer.folder = cli->engine ? cli->engine->folder : NULL;
    return cli->engine;
}

static void add_clips(tn_text *text, const tn_model *model)
{
    for (int clip = 0; clip < tn_clip_count(model); clip++)
        tn_text_printf(text, "%s'%s' (%.2f s)", clip ? ", " : "", tn_clip_name(model, clip),
                       (double)tn_clip_duration(model, clip));
    tn_text_add(text, tn_clip_count(model) ? "" : "none");
}

static bool choose_clip(tn_cli *cli, const tn_model *model, int *clip)
{
    const char *name = cli->arguments.animation;
    *clip = name ? tn_clip_find(model, name) : 0;
    if (*clip >= 0 || !*name)
        return true;
    tn_suggestion suggestion = {.wrong = name};
    tn_text clips = {0};
    for (int i = 0; i < tn_clip_count(model); i++)
        tn_suggest(&suggestion, tn_clip_name(model, i));
    add_clips(&clips, model);
    tn_error(cli->diagnostics, TN_NOWHERE, "unknown-clip", "'%s' has no clip '%s'%s",
             cli->arguments.operands[0], name, suggestion.text);
    tn_note(cli->diagnostics, TN_NOWHERE, "its clips: %s", tn_text_get(&clips));
    tn_text_free(&clips);
    return false;
}

// The front right, unless the model is a sheet that can be seen only from behind.
static int best_yaw(const tn_model *model)
{
    tn_vec3 back =
        tn_quat_rotate(tn_quat_from_euler((tn_euler){0, USUAL_YAW, 0}), (tn_vec3){0, 0, 1});
    float toward = 0, away = 0;
    for (const uint32_t *at = model->indices; at != model->indices + model->index_count; at += 3) {
        tn_vec3 corner = model->vertices[at[0]].position;
        float area =
            tn_vec3_dot(back, tn_vec3_cross(tn_vec3_sub(model->vertices[at[1]].position, corner),
                                            tn_vec3_sub(model->vertices[at[2]].position, corner)));
        *(area > 0 ? &toward : &away) += fabsf(area);
    }
    return away > 10 * toward ? USUAL_YAW + 180 : USUAL_YAW;
}

// The sun is on the camera, so that the side in view is always lit. The camera comes first, so
// that the Viewer can place the model before the first frame.
static void write_game(tn_text *xml, const char *model, const char *clip,
                       const tn_arguments *arguments)
{
    bool has_captions = !arguments->engine.headless && !arguments->screenshot;
    tn_text_add(xml, "<game name=\"");
    tn_text_add_xml(xml, strrchr(model, '/') + 1);
    tn_text_add(xml, "\" clear_color=\"#474c55\">"
                     "<action name='pan' mouse='right middle'/><action name='frame' keys='f'/>"
                     "<action name='zoom_in' keys='equals keypad_plus'/>"
                     "<action name='zoom_out' keys='minus keypad_minus'/>"
                     "<action name='next_clip' keys='n'/><action name='previous_clip' keys='b'/>"
                     "<action name='grid' keys='g'/>"
                     "<screen name='view'><on action='ui_back' quit='true'/>"
                     "<object name='camera'>");
    tn_text_printf(
        xml,
        "<Camera fov='%d' near='0.01' far='100'/><Viewer model='model' caption='%s' yaw='%d'/>"
        "<Light direction='0.45 -0.55 -0.7' shadow_distance='8'/></object>"
        "<object name='model'><Visual model=\"",
        TN_VIEWER_FOV, has_captions ? "caption" : "", (int)arguments->yaw.value);
    tn_text_add_xml(xml, model);
    tn_text_add(xml, "\"/><Animator clip=\"");
    tn_text_add_xml(xml, clip);
    tn_text_add(xml, "\"/></object>");
    if (has_captions)
        tn_text_add(xml, "<object name='caption'><Label anchor='top' offset='0 16' font_size='20'/>"
                         "</object><object><Label anchor='bottom' offset='0 -14' font_size='15' "
                         "color='#ffffffb0' text='" CONTROLS "'/></object>");
    tn_text_add(xml, "</screen></game>");
}

static void describe(tn_text *text, const tn_model *model)
{
    tn_vec3 size = tn_vec3_sub(model->high, model->low);
    tn_text_printf(
        text, "size       %.4g x %.4g x %.4g m\ntriangles  %u\nmaterials  %u\nclips      ",
        (double)size.x, (double)size.y, (double)size.z, model->index_count / 3, model->part_count);
    add_clips(text, model);
    tn_text_add_char(text, '\n');
}

// The model is loaded first, so that what is wrong with it is not put down to a line of that game.
static void show(tn_cli *cli, const char *name)
{
    tn_content *content = tn_engine_service(cli->engine, tn_content);
    const tn_model *model = tn_content_model(content, tn_content_load(content, "model", name));
    int clip;
    if (!model || !choose_clip(cli, model, &clip))
        return;
    describe(&cli->output, model);
    tn_arguments *arguments = &cli->arguments;
    arguments->ticks.given |= arguments->engine.headless || arguments->screenshot;
    if (!arguments->yaw.given)
        arguments->yaw.value = (uint64_t)best_yaw(model);
    tn_text xml = {0};
    write_game(&xml, name, tn_clip_name(model, clip), arguments);
    cli->engine->source = (tn_scene_def){"view.xml", tn_text_get(&xml), xml.length};
    if (xml.failed)
        tn_engine_out_of_memory(cli->engine);
    else
        tn_cli_run(cli);
    tn_text_free(&xml);
}

static void view(tn_cli *cli)
{
    const char *given = cli->arguments.operands[0];
    char path[PATH_MAX], folder[PATH_MAX];
    struct stat status;
    bool found = realpath(given, path) && stat(path, &status) == 0;
    if (!found || S_ISDIR(status.st_mode)) {
        tn_error(cli->diagnostics, (tn_location){.file = given}, "missing-file",
                 "cannot open the model: %s", strerror(found ? EISDIR : errno));
        return;
    }
    size_t length = folder_length(path);
    snprintf(folder, sizeof folder, "%.*s", (int)length + 1, path);
    if (move_engine(cli, folder))
        show(cli, path + length);
}

// clang-format off
static const tn_flag flags[] = {
    TN_FLAG(TEXT,   animation,       "--animation",  "NAME", "play that clip (default: the first); '' is none"),
    TN_FLAG(COUNT,  yaw,             "--yaw",        "DEGREES", "look from that far round from +Z (default 25)", 0, 360),
    TN_FLAG(SWITCH, engine.headless, "--headless",   NULL,   "open no window"),
    TN_FLAG(COUNT,  ticks,           "--ticks",      "N",    "stop after N ticks, at 60 a second", 0, INT64_MAX),
    TN_FLAG(SIZE,   engine,          "--size",       "WxH",  "set the size of the window or the picture"),
    TN_FLAG(OUTPUT, screenshot,      "--screenshot", "PNG",  "write a picture after the last tick, and stop"),
    {0},
};
// clang-format on

const tn_command tn_view_command = {
    .name = "view",
    .help = "Shows a model, framed and lit.",
    .notes =
        "Drag to orbit, drag with the right button to pan, and turn the wheel to zoom. F frames the\n"
        "model, G shows a grid, N and B step through its clips, and space pauses them.",
    .game = TN_GAME_NONE,
    .operands = {"MODEL"},
    .flags = flags,
    .run = view,
};

#include "stage.h"

#include "engine/engine.h"
#include "scene/address.h"
#include "support/files.h"
#include "support/test.h"

#include <dirent.h>
#include <stdlib.h>

static void require(const stage *s, bool success, const char *what)
{
    if (success)
        return;
    tn_diagnostics_print(s->diagnostics, stderr);
    fail_msg("the stage failed at: %s", what);
}

stage *stage_open(void)
{
    stage *s = calloc(1, sizeof *s);
    assert_non_null(s);
    snprintf(s->folder, sizeof s->folder, "%s", test_folder());
    s->def = (tn_engine_def){.path = s->folder,
                             .app = &s->app,
                             .headless = true,
                             .width = 320,
                             .height = 240,
                             .threads = 1};
    s->diagnostics = tn_diagnostics_create(NULL);
    return s;
}

void stage_close(stage *s)
{
    tn_engine_destroy(s->engine);
    tn_diagnostics_destroy(s->diagnostics);
    free(s);
}

void stage_write(stage *s, const char *name, const void *bytes, size_t size)
{
    test_write_bytes(s->folder, name, bytes, size);
}

void stage_write_text(stage *s, const char *name, const char *text)
{
    test_write(s->folder, name, text);
}

void stage_copy(stage *s, const char *name, const char *from)
{
    DIR *folder = opendir(from);
    if (!folder) {
        size_t size;
        const char *bytes = test_read(from, &size);
        stage_write(s, name, bytes, size);
        return;
    }
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (entry->d_name[0] != '.')
            stage_copy(s, test_path(name, entry->d_name), test_path(from, entry->d_name));
    closedir(folder);
}

const char *stage_path(stage *s, const char *name)
{
    snprintf(s->path, sizeof s->path, "%s", test_path(s->folder, name));
    return s->path;
}

bool stage_try_start(stage *s, const char *xml)
{
    tn_text game = {0};
    if (strstr(xml, "<game"))
        tn_text_add(&game, xml);
    else
        tn_text_printf(&game, "<game><screen name='main'>%s</screen></game>", xml);
    stage_write_text(s, "game.xml", tn_text_get(&game));
    tn_text_free(&game);

    tn_engine_destroy(s->engine);
    s->engine = tn_engine_create(&s->def, s->diagnostics);
    return s->engine && tn_engine_start(s->engine);
}

void stage_start(stage *s, const char *xml)
{
    require(s, stage_try_start(s, xml), "the start");
}

stage *stage_play(const char *xml)
{
    stage *s = stage_open();
    stage_start(s, xml);
    return s;
}

void stage_tick(stage *s, int ticks)
{
    for (int i = 0; i < ticks; i++)
        require(s, tn_engine_tick(s->engine), "a tick");
}

void stage_hold(stage *s, const char *action, int ticks)
{
    tn_actions *actions = tn_game_actions(tn_engine_game(s->engine));
    require(s, tn_actions_hold(actions, 1, action, 1), action);
    stage_tick(s, ticks);
    tn_actions_hold(actions, 1, action, 0);
}

bool stage_try_script(stage *s, const char *steps)
{
    uint64_t errors = tn_diagnostics_errors(s->diagnostics);
    tn_text xml = {0};
    tn_text_printf(&xml, "<play>%s</play>", steps);
    tn_play *script = tn_play_read(&(tn_xml_def){
        .name = "play.xml", .bytes = xml.bytes, .size = xml.length, .diagnostics = s->diagnostics});
    if (script && tn_play_check(script, s->engine)) {
        while (tn_play_resume(script, s->engine)) {
            tn_engine_tick(s->engine);
            tn_play_count_tick(script, s->engine);
        }
    }
    tn_play_destroy(script);
    tn_text_free(&xml);
    return errors == tn_diagnostics_errors(s->diagnostics);
}

void stage_script(stage *s, const char *steps)
{
    require(s, stage_try_script(s, steps), steps);
}

tn_world *stage_world(stage *s)
{
    return tn_screen_world(tn_top_screen(tn_engine_game(s->engine)));
}

tn_object stage_object(stage *s, const char *path)
{
    tn_object object = tn_find(stage_world(s), TN_NO_OBJECT, path);
    require(s, !TN_IS_NULL(object), path);
    return object;
}

static tn_value value_at(stage *s, const char *address, tn_world **world)
{
    tn_value value = TN_NO_VALUE;
    require(s, tn_address_get(tn_engine_game(s->engine), address, &value, world, TN_NOWHERE),
            address);
    return value;
}

float stage_number(stage *s, const char *address)
{
    tn_value value = value_at(s, address, NULL);
    if (value.kind == TN_KIND_BOOL)
        return value.as.boolean;
    if (value.kind == TN_KIND_INT || value.kind == TN_KIND_ENUM)
        return (float)value.as.integer;
    require(s, value.kind == TN_KIND_FLOAT, "reading a number");
    return value.as.number;
}

tn_vec3 stage_vec3(stage *s, const char *address)
{
    tn_value value = value_at(s, address, NULL);
    require(s, value.kind == TN_KIND_VEC3 || value.kind == TN_KIND_ROTATION, "reading a vector");
    return value.as.vec3;
}

const char *stage_text(stage *s, const char *address)
{
    tn_text text = {0};
    require(s, tn_address_format(tn_engine_game(s->engine), address, &text, TN_NOWHERE), address);
    const char *kept = tn_arena_text(&s->engine->arena, tn_text_get(&text));
    tn_text_free(&text);
    return kept;
}

void stage_set(stage *s, const char *address, const char *text)
{
    require(s, tn_engine_set(s->engine, address, text), address);
}

bool stage_reported(const stage *s, const char *text)
{
    char *printed = NULL;
    size_t size;
    FILE *stream = open_memstream(&printed, &size);
    assert_non_null(stream);
    tn_diagnostics_print(s->diagnostics, stream);
    fclose(stream);
    bool found = strstr(printed, text) != NULL;
    free(printed);
    return found;
}

static void *copy_bytes(const void *bytes, size_t size)
{
    void *copy = malloc(size + 1);
    assert_non_null(copy);
    return size ? memcpy(copy, bytes, size) : copy;
}

unsigned char *stage_pixels(stage *s, int *width, int *height)
{
    uint64_t errors = tn_diagnostics_errors(s->diagnostics);
    const tn_image *image = tn_engine_picture(s->engine);
    require(s, image && errors == tn_diagnostics_errors(s->diagnostics), "drawing");
    if (!image)
        return NULL;
    *width = image->width;
    *height = image->height;
    return copy_bytes(image->pixels, (size_t)image->width * (size_t)image->height * 4);
}

int16_t *stage_sound(stage *s, size_t *frames)
{
    require(s, s->def.record_audio, "recording, which needs `def.record_audio`");
    tn_sound sound = tn_audio_recording(tn_engine_service(s->engine, tn_audio));
    *frames = sound.frames;
    return copy_bytes(sound.samples, *frames * 2 * sizeof(int16_t));
}

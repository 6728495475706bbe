// <expect picture>: compares what the game draws with a PNG that lies beside the script.
#include "engine/engine.h"

#include "content/folder.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

// Drivers round and filter a little differently, so a channel may be this far off.
#define NOISE (12 / 255.0f)

static bool pixels_differ(tn_color a, tn_color b)
{
    return fabsf(a.r - b.r) > NOISE || fabsf(a.g - b.g) > NOISE || fabsf(a.b - b.b) > NOISE;
}

// Unless `map` is NULL, it gets the picture in pale grey, with what differs in red.
static size_t count_differences(const tn_image *drawn, const tn_image *expected, uint8_t *map)
{
    size_t count = 0;
    for (int y = 0; y < drawn->height; y++) {
        for (int x = 0; x < drawn->width; x++) {
            tn_color color = tn_image_pixel(drawn, x, y);
            bool differs = pixels_differ(color, tn_image_pixel(expected, x, y));
            count += differs;
            if (!map)
                continue;
            uint8_t grey = (uint8_t)(160 + 30 * (color.r + color.g + color.b));
            memcpy(map, differs ? (uint8_t[]){255, 0, 0, 255} : (uint8_t[]){grey, grey, grey, 255},
                   4);
            map += 4;
        }
    }
    return count;
}

static void leave_picture(const tn_play_step *step, tn_engine *engine, const tn_image *image,
                          const char *what)
{
    tn_text path = {.allocator = engine->def.allocator};
    tn_text_printf(&path, "%s.line-%" PRIu32 ".%s.png", engine->pictures.evidence,
                   tn_xml_at(engine->script->xml, step->element).line, what);
    tn_image_save(image, tn_text_get(&path), engine->diagnostics);
    tn_text_free(&path);
}

// `expected` is NULL if it cannot be laid over the other.
static void leave_evidence(const tn_play_step *step, tn_engine *engine, const tn_image *drawn,
                           const tn_image *expected)
{
    if (!engine->pictures.evidence)
        return;
    leave_picture(step, engine, drawn, "drawn");
    size_t size = (size_t)drawn->width * (size_t)drawn->height * 4;
    uint8_t *map = expected ? tn_alloc(engine->def.allocator, size) : NULL;
    if (!map)
        return;
    count_differences(drawn, expected, map);
    leave_picture(step, engine, &(tn_image){drawn->width, drawn->height, 8, false, map},
                  "difference");
    tn_free(engine->def.allocator, map, size);
}

static void judge(const tn_play *script, const tn_play_step *step, tn_engine *engine,
                  const tn_image *drawn, const tn_image *expected, const char *path)
{
    bool fits = expected && expected->width == drawn->width && expected->height == drawn->height;
    double pixels = (double)drawn->width * drawn->height;
    double share = fits ? (double)count_differences(drawn, expected, NULL) / pixels : 1;
    if (fits && share <= (double)step->within)
        return;

    tn_location at = tn_xml_at(script->xml, step->element);
    if (engine->pictures.update) {
        if (tn_image_save(drawn, path, engine->diagnostics))
            tn_warning(script->diagnostics, at, "picture-updated",
                       "wrote '%s'; look at it before you keep it", path);
        return;
    }
    if (!expected)
        tn_error(script->diagnostics, at, "expect-failed",
                 "there is no picture '%s' to compare with; the command 'test --update' writes it",
                 path);
    else if (!fits)
        tn_error(script->diagnostics, at, "expect-failed",
                 "'%s' is %d by %d pixels, but the game is drawn at %d by %d", step->picture,
                 expected->width, expected->height, drawn->width, drawn->height);
    else
        tn_error(script->diagnostics, at, "expect-failed",
                 "after tick %" PRIu64 ", %.3g%% of the pixels differ from '%s', and %.3g%% may",
                 tn_game_clock(engine->game)->ticks, 100 * share, step->picture,
                 100 * (double)step->within);
    leave_evidence(step, engine, drawn, fits ? expected : NULL);
}

static const tn_image *draw(const tn_play_step *step, tn_engine *engine)
{
    tn_graphics *graphics = tn_engine_service(engine, tn_graphics);
    if (!graphics || !step->width)
        return tn_engine_picture(engine);
    tn_size usual = tn_graphics_size(graphics);
    tn_graphics_resize(graphics, step->width, step->height);
    const tn_image *image = tn_engine_picture(engine);
    tn_graphics_resize(graphics, usual.width, usual.height);
    return image;
}

void tn_play_expect_picture(const tn_play *script, const tn_play_step *step, tn_engine *engine)
{
    tn_location at = tn_play_value_at(script, step, "picture");
    if (engine->shown) {
        tn_warning(script->diagnostics, at, "picture-skipped",
                   "pictures are compared only when headless");
        return;
    }
    const tn_image *drawn = draw(step, engine);
    if (!drawn)
        return;

    // The picture is no file of the game's, so it is loaded by a content of its own.
    tn_text path = {.allocator = engine->def.allocator}, folder = path;
    int length = *step->picture == '/' ? 0 : (int)(tn_path_leaf(at.file) - at.file);
    tn_text_printf(&path, "%.*s%s", length, at.file, step->picture);
    const char *leaf = tn_path_leaf(tn_text_get(&path));
    tn_text_add_bytes(&folder, tn_text_get(&path), (size_t)(leaf - tn_text_get(&path)));
    bool exists = access(tn_text_get(&path), F_OK) == 0;
    tn_content_def def = {tn_text_get(&folder),
                          engine->pictures.update ? NULL : script->diagnostics,
                          engine->def.allocator};
    tn_content *content = exists ? tn_content_create(&def) : NULL;
    const tn_image *expected = tn_content_image(
        content,
        tn_content_request(content, &(tn_request){.kind = "texture", .name = leaf, .at = at}));
    if (expected || !exists || engine->pictures.update)
        judge(script, step, engine, drawn, expected, tn_text_get(&path));
    tn_content_destroy(content);
    tn_text_free(&folder);
    tn_text_free(&path);
}

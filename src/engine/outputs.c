// What a run leaves behind: the dump, the screenshot and the recording.
#include "engine/engine.h"

#include "base/file.h"
#include "state/state.h"

#include <tenon/object.h>

#include <errno.h>
#include <string.h>

uint64_t tn_engine_hash(const tn_engine *engine)
{
    return engine ? tn_state_hash(engine->game) : 0;
}

uint64_t tn_engine_object_count(const tn_engine *engine)
{
    uint64_t count = 0;
    for (int i = 0; i < tn_screen_count(engine->game); i++)
        count += tn_object_count(tn_screen_world(tn_screen_at(engine->game, i)));
    return count;
}

static bool may_write(tn_engine *engine, const char *what, const char *path)
{
    return tn_require_started(engine, what) &&
           (path || tn_error(engine->diagnostics, TN_NOWHERE, "bad-argument",
                             "cannot %s: its path is NULL", what));
}

// `others` are the endings of formats that might have been meant.
static void warn_of_misnomer(tn_engine *engine, const char *path, const char *format,
                             const char *others)
{
    if (tn_path_has_extension(path, others))
        tn_warning(engine->diagnostics, TN_NOWHERE, "wrong-extension",
                   "'%s' is written as %s, whatever its name says", path, format);
}

static bool write_text(const tn_text *text, const char *path)
{
    if (text->failed) {
        errno = ENOMEM;
        return false;
    }
    if (strcmp(path, "-") != 0)
        return tn_write_file(path, text->bytes, text->length);
    return fwrite(text->bytes, 1, text->length, stdout) == text->length && fflush(stdout) == 0;
}

bool tn_engine_write_text(tn_engine *engine, const tn_text *text, const char *path)
{
    if (write_text(text, path))
        return true;
    tn_error(engine->diagnostics, TN_NOWHERE, "cannot-write", "cannot write '%s': %s", path,
             strerror(errno));
    return tn_blame_machine(engine);
}

bool tn_engine_write_dump(tn_engine *engine, const char *path)
{
    if (!may_write(engine, "write a dump", path))
        return false;
    tn_text json = {0};
    tn_state_dump(engine->game, &json);
    bool written = tn_engine_write_text(engine, &json, path);
    tn_text_free(&json);
    return written;
}

bool tn_engine_write_screenshot(tn_engine *engine, const char *path)
{
    if (!may_write(engine, "write a screenshot", path))
        return false;
    warn_of_misnomer(engine, path, "PNG",
                     "avif bmp exr gif heic jpeg jpg jxl pdf ppm qoi svg tga tif tiff webp");
    const tn_image *image = tn_engine_picture(engine);
    return (image && tn_image_save(image, path, engine->diagnostics)) || tn_blame_machine(engine);
}

bool tn_engine_write_audio(tn_engine *engine, const char *path)
{
    if (!may_write(engine, "write the sound", path))
        return false;
    tn_audio *audio = tn_engine_service(engine, tn_audio);
    if (!audio)
        return tn_error(engine->diagnostics, TN_NOWHERE, "no-audio",
                        "cannot write the sound: the engine was started without `record_audio`");
    warn_of_misnomer(engine, path, "WAV", "aac aif aiff au flac m4a mp3 oga ogg opus pcm raw wma");
    return tn_audio_save(audio, path) || tn_blame_machine(engine);
}

#include "game_folder.h"

#include <sndfile.h>
#include <unistd.h>

enum { FRAMES = 8000 };

static const tn_sound *load(game_folder *game, const char *name)
{
    return tn_content_sound(game->content, tn_content_load(game->content, "audio", name));
}

// A tone on the first channel, and silence on any others.
static const char *write_tone(game_folder *game, const char *name, int format, int channels,
                              float peak)
{
    const char *path = test_path(game->path, name);
    SNDFILE *file = sf_open(
        path, SFM_WRITE, &(SF_INFO){.samplerate = 16000, .channels = channels, .format = format});
    assert_non_null(file);
    for (int i = 0; i < FRAMES; i++)
        sf_writef_float(file, (float[6]){peak * sinf((float)i * TN_PI / 20)}, 1);
    sf_close(file);
    return path;
}

TEST(every_format_gives_the_same_sound)
{
    const int formats[] = {
        SF_FORMAT_WAV | SF_FORMAT_PCM_U8,         SF_FORMAT_WAV | SF_FORMAT_PCM_16,
        SF_FORMAT_WAV | SF_FORMAT_PCM_24,         SF_FORMAT_WAV | SF_FORMAT_FLOAT,
        SF_FORMAT_AIFF | SF_FORMAT_PCM_16,        SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
        SF_FORMAT_OGG | SF_FORMAT_VORBIS,         SF_FORMAT_OGG | SF_FORMAT_OPUS,
        SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III};
    game_folder game;
    game_folder_open(&game, NULL);
    tn_content_set_preserve(game.content, false);
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        write_tone(&game, "tone", formats[i], 2, 0.5f);
        const tn_sound *sound = load(&game, "tone");
        assert_no_errors(game.diagnostics);
        assert_int_equal(sound->rate, 16000);
        assert_int_equal(sound->frames, FRAMES);
        assert_near(sound->samples[2 * 4010], 16384, 1500);
        assert_near(sound->samples[2 * 4010 + 1], 0, 1500);
    }
    assert_int_equal(tn_diagnostics_count(game.diagnostics), 0);
    game_folder_close(&game);
}

TEST(floats_beyond_full_scale_clip_and_do_not_wrap)
{
    game_folder game;
    game_folder_open(&game, NULL);
    write_tone(&game, "loud.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 1, 1.5f);
    assert_int_equal(load(&game, "loud.wav")->samples[10], INT16_MAX);
    assert_int_equal(load(&game, "loud.wav")->samples[30], INT16_MIN);
    game_folder_close(&game);
}

TEST(a_sound_that_cannot_be_used_says_why)
{
    game_folder game;
    game_folder_open(&game, NULL);
    test_write(game.path, "text.wav", "not a sound");
    assert_null(load(&game, "text.wav"));
    assert_error(game.diagnostics, "broken-asset", "text.wav", "Ogg Vorbis");
    write_tone(&game, "surround.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 6, 0.5f);
    assert_null(load(&game, "surround.wav"));
    assert_error(game.diagnostics, "broken-asset", "6 channels");
    assert_int_equal(
        truncate(write_tone(&game, "cut.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 1, 0.5f), 1000),
        0);
    assert_null(load(&game, "cut.flac"));
    assert_error(game.diagnostics, "broken-asset", "cut.flac");
    assert_int_equal(
        truncate(write_tone(&game, "cut.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 1, 0.5f), 1000), 0);
    assert_non_null(load(&game, "cut.wav"));
    assert_warning(game.diagnostics, "broken-asset", "cut.wav", "shorter");
    game_folder_close(&game);
}

static void check_is_audible(game_folder *game, const char *name)
{
    const tn_sound *sound = load(game, name);
    assert_no_errors(game->diagnostics);
    int peak = 0;
    for (size_t i = 0; i < sound->frames * (size_t)sound->channels; i++)
        peak = sound->samples[i] > peak ? sound->samples[i] : peak;
    assert_true(peak > 500);
}

TEST(the_sounds_of_a_real_game_load)
{
    game_folder game;
    game_folder_open(&game, test_asset("platformer"));
    assert_true(each_file(game.path, "ogg", check_is_audible, &game) >= 6);
    game_folder_close(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_the_same_sound),
        cmocka_unit_test(floats_beyond_full_scale_clip_and_do_not_wrap),
        cmocka_unit_test(a_sound_that_cannot_be_used_says_why),
        cmocka_unit_test(the_sounds_of_a_real_game_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "audio/loudness.h"
#include "support/allocator.h"
#include "support/files.h"

#include <tenon/audio.h>

#include <stdlib.h>
#include <unistd.h>

static struct {
    const char *folder;
    test_allocator heap;
    tn_audio_def def;
    tn_audio *audio;
    tn_voice_def mono, stereo;
} rig;

static tn_voice_def load_tone(const char *name, uint16_t channels)
{
    tone file;
    test_write_bytes(rig.folder, name, &file, make_tone(&file, channels));
    return tn_default_voice_def(tn_content_load(rig.def.content, "audio", name));
}

static int set_up(void **state)
{
    (void)state;
    // OpenAL reads this once. ALSA is told of no card, so no test sounds a real one.
    setenv("ALSOFT_DRIVERS", "alsa", 1);
    rig.folder = test_folder();
    setenv("ALSA_CONFIG_PATH", test_write(rig.folder, "alsa.conf", ""), 1);
    tn_diagnostics *diagnostics = tn_diagnostics_create(NULL);
    rig.def = (tn_audio_def){TN_AUDIO_RECORD,
                             tn_content_create(&(tn_content_def){rig.folder, diagnostics, NULL}),
                             diagnostics, test_allocator_init(&rig.heap)};
    rig.audio = tn_audio_create(&rig.def);
    rig.mono = load_tone("mono.wav", 1);
    rig.stereo = load_tone("stereo.wav", 2);
    return rig.audio ? 0 : -1;
}

static int tear_down(void **state)
{
    (void)state;
    tn_audio_destroy(rig.audio);
    tn_content_destroy(rig.def.content);
    tn_diagnostics_destroy(rig.def.diagnostics);
    assert_all_freed(&rig.heap);
    return 0;
}

// Plays on, and measures the last 50 ms.
static loudness hear(tn_audio *audio, double seconds)
{
    assert_true(tn_audio_advance(audio, seconds));
    tn_sound sound = tn_audio_recording(audio);
    size_t frames = TN_AUDIO_RATE / 20;
    return loudness_of(sound.samples + 2 * (sound.frames - frames), frames);
}

TEST(a_sound_plays_once_and_then_there_is_true_silence)
{
    tn_audio_play(rig.audio, &rig.mono);
    loudness heard = hear(rig.audio, 0.45);
    assert_true(heard.left > 0.15);
    assert_near(heard.right, heard.left, 1e-3);
    assert_near(hear(rig.audio, 0.2).left, 0, 0);
}

TEST(a_loop_plays_until_it_is_stopped)
{
    rig.mono.mix.loop = true;
    tn_voice voice = tn_audio_play(rig.audio, &rig.mono);
    assert_true(hear(rig.audio, 2.2).left > 0.15);
    tn_audio_stop(rig.audio, voice);
    assert_near(hear(rig.audio, 0.1).left, 0, 0);
}

TEST(a_paused_voice_keeps_its_place)
{
    rig.mono.start = 0.2f;
    tn_voice voice = tn_audio_play(rig.audio, &rig.mono);
    hear(rig.audio, 0.1);
    tn_audio_set_mix(rig.audio, voice, &(tn_voice_mix){1, 1, .paused = true});
    assert_near(hear(rig.audio, 1).left, 0, 0);
    tn_audio_set_mix(rig.audio, voice, &rig.mono.mix);
    assert_true(hear(rig.audio, 0.15).left > 0.15);
    assert_near(hear(rig.audio, 0.15).left, 0, 0);
}

TEST(volumes_multiply)
{
    tn_voice voice = tn_audio_play(rig.audio, &rig.mono);
    double full = hear(rig.audio, 0.1).left;
    tn_audio_set_mix(rig.audio, voice, &(tn_voice_mix){.volume = 2, .pitch = 1});
    tn_audio_set_volume(rig.audio, 0.25f);
    assert_near(hear(rig.audio, 0.1).left, full / 2, 1e-3);
}

TEST(a_stereo_file_keeps_its_sides_unless_it_is_positional)
{
    tn_audio_play(rig.audio, &rig.stereo);
    loudness heard = hear(rig.audio, 0.1);
    assert_near(heard.left, 0.354, 0.01);
    assert_near(heard.right, 0, 0);
    hear(rig.audio, 1);
    rig.stereo.positional = true;
    rig.stereo.mix.direction = (tn_vec3){5, 0, 0};
    tn_audio_play(rig.audio, &rig.stereo);
    heard = hear(rig.audio, 0.1);
    assert_true(heard.right > 0.1 && heard.right > 3 * heard.left);
}

TEST(a_bright_sound_of_a_low_rate_gains_no_whistle)
{
    tone file;
    size_t size = make_tone(&file, 1);
    for (int i = 0; i < 4000; i++)
        file.samples[i] = (int16_t)(16384 * sin(i * M_PI / 2));
    test_write_bytes(rig.folder, "bright.wav", &file, size);
    rig.mono.sound = tn_content_load(rig.def.content, "audio", "bright.wav");
    tn_audio_play(rig.audio, &rig.mono);
    assert_true(hear(rig.audio, 0.2).left > 0.15);
    // This sum is zero for a pure tone of 2 kHz.
    const int16_t *left = tn_audio_recording(rig.audio).samples;
    for (int i = 8000; i < 9000; i += 2)
        assert_near(left[i - 2] + left[i + 2] - 2 * cos(M_PI / 12) * left[i], 0, 30);
}

TEST(a_stale_voice_does_not_reach_the_one_that_took_its_place)
{
    tn_voice old = tn_audio_play(rig.audio, &rig.mono);
    hear(rig.audio, 1);
    assert_int_equal(tn_audio_play(rig.audio, &rig.mono).index, old.index);
    tn_audio_stop(rig.audio, old);
    assert_true(hear(rig.audio, 0.1).left > 0.15);
}

TEST(voices_run_out_without_an_error_and_come_back)
{
    for (int round = 0; round < 2; round++) {
        int played = 0;
        for (int i = 0; i < 300; i++)
            played += !TN_IS_NULL(tn_audio_play(rig.audio, &rig.mono));
        assert_int_equal(played, 256);
        hear(rig.audio, 0.6);
    }
    assert_no_errors(rig.def.diagnostics);
}

TEST(a_voice_outlasts_its_unloaded_sound_but_no_new_one_starts)
{
    tn_audio_play(rig.audio, &rig.mono);
    tn_content_unload(rig.def.content, rig.mono.sound);
    tn_audio_play(rig.audio, &rig.stereo);
    assert_true(hear(rig.audio, 0.1).right > 0.15);
    assert_true(TN_IS_NULL(tn_audio_play(rig.audio, &rig.mono)));
    assert_error(rig.def.diagnostics, "stale-handle");
}

TEST(music_that_is_told_to_loop_as_it_ends_gives_its_voice_back)
{
    tn_voice_def music =
        tn_default_voice_def(tn_content_load(rig.def.content, "music", "mono.wav"));
    const tn_music *file = tn_content_get(rig.def.content, music.sound, "music");
    tn_audio_set_max_voices(rig.audio, 1);
    tn_voice voice = tn_audio_play(rig.audio, &music);
    // The decoder reads a little ahead, and so has come to the end by now.
    tn_audio_advance(rig.audio, (file->frames - 4.0) / file->rate);
    music.mix.loop = true;
    tn_audio_set_mix(rig.audio, voice, &music.mix);
    loudness after = hear(rig.audio, 0.2);
    assert_near(after.left + after.right, 0, 0);
    assert_false(TN_IS_NULL(tn_audio_play(rig.audio, &rig.mono)));
}

TEST(two_games_do_not_hear_each_other)
{
    tn_audio *other = tn_audio_create(&rig.def);
    tn_audio_play(rig.audio, &rig.mono);
    assert_near(hear(other, 0.1).left, 0, 0);
    tn_audio_destroy(other);
    assert_true(hear(rig.audio, 0.1).left > 0.15);
}

TEST(the_recording_does_not_drift_and_saves_as_it_is)
{
    tn_audio_play(rig.audio, &rig.stereo);
    for (int tick = 0; tick < 144; tick++)
        tn_audio_advance(rig.audio, 1.0 / 144);
    assert_true(tn_audio_save(rig.audio, test_path(rig.folder, "out.wav")));
    const tn_sound *saved =
        tn_content_sound(rig.def.content, tn_content_load(rig.def.content, "audio", "out.wav"));
    assert_int_equal(saved->frames, TN_AUDIO_RATE);
    assert_int_equal(saved->rate, TN_AUDIO_RATE);
    assert_memory_equal(saved->samples, tn_audio_recording(rig.audio).samples, TN_AUDIO_RATE * 4);
    assert_int_equal(tn_diagnostics_count(rig.def.diagnostics), 0);
}

TEST(with_no_card_it_is_silent_and_says_so_once)
{
    const char *path = test_path(rig.folder, "stderr");
    FILE *capture = fopen(path, "w");
    int original = dup(STDERR_FILENO);
    if (!capture || original < 0)
        abort();
    dup2(fileno(capture), STDERR_FILENO);
    rig.def.output = TN_AUDIO_DEVICE;
    tn_audio *audio = tn_audio_create(&rig.def);
    tn_voice voice = tn_audio_play(audio, &rig.mono);
    tn_audio_destroy(audio);
    dup2(original, STDERR_FILENO);
    close(original);
    fclose(capture);

    assert_true(TN_IS_NULL(voice));
    assert_warning(rig.def.diagnostics, "no-sound-card", "silently");
    assert_int_equal(tn_diagnostics_count(rig.def.diagnostics), 1);
    assert_string_equal(test_read(path, NULL), "");
}

#define FRESH(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        FRESH(a_sound_plays_once_and_then_there_is_true_silence),
        FRESH(a_loop_plays_until_it_is_stopped),
        FRESH(a_paused_voice_keeps_its_place),
        FRESH(volumes_multiply),
        FRESH(a_stereo_file_keeps_its_sides_unless_it_is_positional),
        FRESH(a_bright_sound_of_a_low_rate_gains_no_whistle),
        FRESH(a_stale_voice_does_not_reach_the_one_that_took_its_place),
        FRESH(voices_run_out_without_an_error_and_come_back),
        FRESH(a_voice_outlasts_its_unloaded_sound_but_no_new_one_starts),
        FRESH(music_that_is_told_to_loop_as_it_ends_gives_its_voice_back),
        FRESH(two_games_do_not_hear_each_other),
        FRESH(the_recording_does_not_drift_and_saves_as_it_is),
        FRESH(with_no_card_it_is_silent_and_says_so_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

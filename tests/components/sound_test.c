#include "audio/loudness.h"
#include "stage.h"

#include <tenon/content.h>
#include <tenon/snapshot.h>

#include <stdlib.h>

#define EAR "<object name='ear'><Camera/></object>"

// The game has tone.wav and stereo.wav, each half a second long.
static stage *start(bool record, const char *xml)
{
    stage *s = stage_open();
    s->def.record_audio = record;
    tone file;
    stage_write(s, "tone.wav", &file, make_tone(&file, 1));
    stage_write(s, "stereo.wav", &file, make_tone(&file, 2));
    stage_start(s, xml);
    return s;
}

// Runs some ticks, and measures the last three.
static loudness hear(stage *s, int ticks)
{
    stage_tick(s, ticks);
    size_t frames, last = 2400;
    int16_t *samples = stage_sound(s, &frames);
    loudness heard = loudness_of(samples + 2 * (frames - last), last);
    free(samples);
    return heard;
}

static void call(stage *s, const char *object, const char *method)
{
    tn_ref sound = tn_find_component(stage_world(s), stage_object(s, object), NULL, NULL);
    assert_true(tn_call_method(stage_world(s), sound, method, NULL, 0, NULL));
}

TEST(a_sound_is_louder_on_its_own_side_however_the_listener_is_turned)
{
    const struct {
        const char *rotation, *right, *left;
    } poses[] = {{"0 0 0", "15 0 0", "5 0 0"},
                 {"0 90 0", "10 0 -5", "10 0 5"},
                 {"0 180 0", "5 0 0", "15 0 0"},
                 {"0 0 90", "10 5 0", "10 -5 0"},
                 {"-80 -90 0", "10 0 5", "10 0 -5"}};
    stage *s = start(true, "<object name='ear' position='10 0 0'><Camera/></object>"
                           "<object name='a'><PositionalAudio file='stereo.wav'/></object>");
    for (size_t i = 0; i < sizeof poses / sizeof *poses; i++) {
        stage_set(s, "ear.rotation", poses[i].rotation);
        stage_set(s, "a.position", poses[i].right);
        loudness heard = hear(s, 8);
        assert_true(heard.right > 0.05 && heard.right > 3 * heard.left);
        stage_set(s, "a.position", poses[i].left);
        heard = hear(s, 8);
        assert_true(heard.left > 0.05 && heard.left > 3 * heard.right);
    }
    stage_close(s);
}

TEST(it_starts_inside_the_play_range_and_stops_outside_the_stop_range)
{
    stage *s = start(
        true,
        "<object name='ear' position='0 0 15'><Camera/></object>"
        "<object name='a'><PositionalAudio file='tone.wav' play_range='10' stop_range='20'/></object>");
    assert_near(hear(s, 8).left, 0, 0);
    stage_set(s, "ear.position.z", "5");
    double near = hear(s, 8).left;
    assert_true(near > 0.1);
    stage_set(s, "ear.position.z", "15");
    assert_near(hear(s, 8).left, near / 3, 0.005);
    stage_set(s, "ear.position.z", "21");
    assert_near(hear(s, 8).left, 0, 0);
    assert_false(stage_number(s, "a.PositionalAudio.playing"));
    stage_set(s, "a.position.z", "16");
    assert_near(hear(s, 8).left, near, 0.005);
    stage_set(s, "a.PositionalAudio.max_volume", "0.5");
    assert_near(hear(s, 8).left, near / 2, 0.005);
    stage_close(s);
}

TEST(either_range_alone_is_the_edge)
{
    stage *s = start(
        false, EAR
        "<object name='a' position='40 0 0'><PositionalAudio file='tone.wav' play_range='50'/></object>"
        "<object name='b' position='6 0 0'><PositionalAudio file='tone.wav' stop_range='5'/></object>");
    stage_tick(s, 2);
    assert_true(stage_number(s, "a.PositionalAudio.playing"));
    assert_false(stage_number(s, "b.PositionalAudio.playing"));
    stage_close(s);
}

TEST(a_stopped_source_stays_silent_when_the_listener_comes_back)
{
    stage *s = start(true, EAR "<object name='a'><PositionalAudio file='tone.wav'/></object>");
    assert_true(hear(s, 8).left > 0.1);
    call(s, "a", "stop");
    stage_set(s, "ear.position.z", "100");
    stage_tick(s, 2);
    stage_set(s, "ear.position.z", "0");
    assert_near(hear(s, 8).left, 0, 0);
    call(s, "a", "play");
    assert_true(hear(s, 8).left > 0.1);
    stage_close(s);
}

TEST(a_sound_plays_once_then_raises_finished)
{
    stage *s = start(
        true,
        "<object name='a' position='500 0 0'><Sound file='tone.wav'>"
        "<on event='finished' set='b.position.x' to='1'/></Sound></object><object name='b'/>");
    assert_true(hear(s, 29).left > 0.1);
    assert_near(stage_number(s, "b.position.x"), 0, 0);
    assert_near(hear(s, 8).left, 0, 0);
    assert_near(stage_number(s, "b.position.x"), 1, 0);
    assert_false(stage_number(s, "a.Sound.playing"));
    stage_close(s);
}

TEST(without_autoplay_it_waits_for_play_and_loops_until_stop)
{
    stage *s =
        start(true, "<object name='a'><Sound file='tone.wav' autoplay='no' loop='yes'/></object>");
    assert_near(hear(s, 8).left, 0, 0);
    call(s, "a", "play");
    assert_true(hear(s, 100).left > 0.1);
    call(s, "a", "stop");
    assert_near(hear(s, 8).left, 0, 0);
    stage_close(s);
}

TEST(disabling_or_destroying_stops_it_and_enabling_plays_it_again)
{
    stage *s = start(true, "<object name='a'><Sound file='tone.wav' loop='yes'/></object>");
    stage_tick(s, 8);
    tn_set_object_enabled(stage_world(s), stage_object(s, "a"), false);
    assert_near(hear(s, 8).left, 0, 0);
    tn_set_object_enabled(stage_world(s), stage_object(s, "a"), true);
    assert_true(hear(s, 8).left > 0.1);
    tn_destroy(stage_world(s), stage_object(s, "a"));
    assert_near(hear(s, 8).left, 0, 0);
    stage_close(s);
}

TEST(changing_the_file_changes_what_is_heard)
{
    stage *s = start(true, "<object name='a'><Sound file='tone.wav' loop='yes'/></object>");
    assert_true(hear(s, 8).right > 0.1);
    stage_set(s, "a.Sound.file", "stereo.wav");
    loudness heard = hear(s, 8);
    assert_true(heard.left > 0.1 && heard.right == 0);
    stage_close(s);
}

TEST(a_sound_that_was_unloaded_loads_again_when_it_plays)
{
    stage *s = start(true, "<object name='a'><Sound file='tone.wav' autoplay='no'/></object>");
    stage_tick(s, 2);
    tn_content_unload_all(tn_services_get(tn_world_setup(stage_world(s))->services, tn_content));
    call(s, "a", "play");
    assert_true(hear(s, 8).left > 0.1);
    stage_close(s);
}

TEST(a_frozen_screen_pauses_its_sounds)
{
    stage *s = start(
        true,
        "<game><screen name='main'><on action='pause' push='pause'/>"
        "<object name='a'><Sound file='tone.wav'/></object></screen>"
        "<screen name='pause' blocks_update='true'><on action='use' pop='true'/></screen></game>");
    assert_true(hear(s, 8).left > 0.1);
    stage_hold(s, "pause", 1);
    assert_near(hear(s, 60).left, 0, 0);
    stage_hold(s, "use", 1);
    assert_true(hear(s, 10).left > 0.1);
    assert_near(hear(s, 20).left, 0, 0);
    stage_close(s);
}

TEST(the_state_is_the_same_with_and_without_output)
{
    const char *xml =
        "<object name='ear' position='-12 0 0'><Camera/><Mover velocity='20 0 0'/></object>"
        "<object name='a'><PositionalAudio file='tone.wav' play_range='8'/><Sound file='tone.wav' pitch='2'/></object>";
    const char *addresses[] = {"a.PositionalAudio.playing", "a.PositionalAudio.time",
                               "a.Sound.playing", "a.Sound.time"};
    stage *loud = start(true, xml), *quiet = start(false, xml);
    float ticks_played = 0;
    for (int tick = 0; tick < 80; tick++) {
        stage_tick(loud, 1);
        stage_tick(quiet, 1);
        for (int i = 0; i < 4; i++)
            assert_near(stage_number(quiet, addresses[i]), stage_number(loud, addresses[i]), 0);
        ticks_played += stage_number(quiet, addresses[0]);
    }
    assert_near(ticks_played, 48, 1);
    stage_close(loud);
    stage_close(quiet);
}

TEST(music_streams_round_its_loop_with_no_gap_and_fades_out_on_stop)
{
    stage *s = start(true, "<object name='a'><Music file='stereo.wav' fade='0.5'/></object>");
    assert_near(hear(s, 17).left, 0.354 / 2, 0.03);
    stage_tick(s, 13);
    for (int i = 0; i < 30; i++) {
        loudness heard = hear(s, 3);
        assert_near(heard.left, 0.354, 0.005);
        assert_near(heard.right, 0, 0);
    }
    call(s, "a", "stop");
    assert_near(hear(s, 16).left, 0.354 / 2, 0.03);
    assert_near(hear(s, 22).left, 0, 0);
    assert_false(stage_number(s, "a.Music.playing"));
    stage_close(s);
}

TEST(music_is_found_on_the_audio_path_ends_by_itself_and_is_refused_when_broken)
{
    for (int broken = 0; broken < 2; broken++) {
        stage *s = stage_open();
        s->def.record_audio = true;
        tone file;
        size_t size = make_tone(&file, 1);
        stage_write(s, "tunes/a.wav", &file, broken ? 30 : size);
        assert_int_equal(
            stage_try_start(s,
                            "<game><path dir='tunes' type='audio'/><screen name='a'>"
                            "<object><Music file='a.wav' loop='false'/></object></screen></game>"),
            !broken);
        if (broken)
            assert_error(s->diagnostics, "broken-asset", "a.wav");
        else
            assert_true(hear(s, 28).left > 0.15 && hear(s, 9).left == 0);
        stage_close(s);
    }
}

TEST(a_groups_volume_scales_its_own_sounds_alone)
{
    stage *s = start(
        true,
        "<object name='desk'><Mixer master='0.5'/><Music file='stereo.wav'/></object>"
        "<object name='a' position='9 0 0'><PositionalAudio file='tone.wav' group='ambience'/></object>");
    double right = hear(s, 6).right;
    assert_true(right > 0.05);
    stage_set(s, "desk.Mixer.music", "0");
    assert_near(hear(s, 6).right, right, 1e-3);
    stage_set(s, "desk.Mixer.music", "0.5");
    stage_set(s, "desk.Mixer.ambience", "0");
    loudness heard = hear(s, 6);
    assert_near(heard.left, 0.354 / 4, 0.002);
    assert_near(heard.right, 0, 0);
    stage_close(s);
}

TEST(every_source_follows_its_volume_and_its_group)
{
    static const char *const sources[][2] = {
        {"Sound", "volume"}, {"Music", "volume"}, {"PositionalAudio", "max_volume"}};
    static const char *const groups[] = {"effects", "music", "speech", "ambience", "interface"};
    for (int i = 0; i < 3 * 5; i++) {
        const char *class = sources[i / 5][0], *group = groups[i % 5];
        char text[200];
        snprintf(text, sizeof text,
                 EAR "<object name='a'><Mixer/><%s file='tone.wav' group='%s'/></object>", class,
                 group);
        stage *s = start(true, text);
        double full = hear(s, 8).left;
        assert_true(full > 0.1);
        snprintf(text, sizeof text, "a.Mixer.%s", group);
        stage_set(s, text, "0.5");
        assert_near(hear(s, 8).left, full / 2, 0.005);
        snprintf(text, sizeof text, "a.%s.%s", class, sources[i / 5][1]);
        stage_set(s, text, "0.5");
        assert_near(hear(s, 8).left, full / 4, 0.005);
        stage_close(s);
    }
}

TEST(twice_the_pitch_is_an_octave_higher)
{
    static const char *const screens[] = {
        "<object><Sound file='tone.wav' pitch='2'/></object>",
        EAR "<object><PositionalAudio file='tone.wav' pitch='2'/></object>"};
    for (int i = 0; i < 2; i++) {
        stage *s = start(true, screens[i]);
        stage_tick(s, 12);
        size_t frames, rises = 0;
        int16_t *samples = stage_sound(s, &frames);
        for (size_t at = frames - 4800; at < frames; at++)
            rises += samples[2 * at - 2] < 0 && samples[2 * at] >= 0;
        assert_near(rises, 80, 1);
        free(samples);
        stage_close(s);
    }
}

TEST(past_the_cap_the_loudest_are_heard_and_the_rest_come_back_when_there_is_room)
{
    stage *s = start(
        true, "<object><Mixer max_voices='1'/></object>"
              "<object name='a' position='-15 0 0'><PositionalAudio file='tone.wav'/></object>"
              "<object name='b' position='5 0 0'><PositionalAudio file='tone.wav'/></object>");
    loudness heard = hear(s, 12);
    assert_true(heard.right > 10 * heard.left);
    stage_set(s, "b.position.x", "22");
    heard = hear(s, 12);
    assert_true(heard.left > 10 * heard.right);
    tn_destroy(stage_world(s), stage_object(s, "a"));
    heard = hear(s, 12);
    assert_true(heard.right > 10 * heard.left);
    stage_close(s);
}

TEST(after_a_restore_sounds_go_on_from_where_they_were)
{
    stage *s = start(
        true, "<object name='a'><Music file='stereo.wav' loop='false'/></object>"
              "<object name='b'><Sound file='tone.wav' loop='true' autoplay='false'/></object>");
    tn_game *game = tn_engine_game(s->engine);
    tn_snapshot *snapshot = tn_snapshot_create(NULL);
    stage_tick(s, 18);
    assert_true(tn_game_snapshot(game, snapshot));
    stage_tick(s, 20);
    uint64_t hash = tn_engine_hash(s->engine);
    call(s, "b", "play");
    assert_true(hear(s, 9).right > 0.15);

    assert_true(tn_game_restore(game, snapshot));
    loudness heard = hear(s, 9);
    assert_near(heard.left, 0.354, 0.005);
    assert_near(heard.right, 0, 0);
    assert_near(hear(s, 11).left, 0, 0);
    assert_int_equal(tn_engine_hash(s->engine), hash);
    tn_snapshot_destroy(snapshot);
    stage_close(s);
}

TEST(a_rollback_of_a_few_ticks_is_not_heard)
{
    stage *stages[2];
    int16_t *samples[2];
    size_t frames = 0;
    tn_snapshot *snapshot = tn_snapshot_create(NULL);
    for (int i = 0; i < 2; i++) {
        stages[i] = start(true, "<object><Sound file='tone.wav'/></object>");
        stage_tick(stages[i], 5);
        assert_true(tn_game_snapshot(tn_engine_game(stages[i]->engine), snapshot));
        stage_tick(stages[i], 2);
        assert_true(i == 0 || tn_game_restore(tn_engine_game(stages[i]->engine), snapshot));
        stage_tick(stages[i], 9);
        samples[i] = stage_sound(stages[i], &frames);
    }
    assert_memory_equal(samples[0], samples[1], frames * 4);
    for (int i = 0; i < 2; i++) {
        free(samples[i]);
        stage_close(stages[i]);
    }
    tn_snapshot_destroy(snapshot);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_is_louder_on_its_own_side_however_the_listener_is_turned),
        cmocka_unit_test(it_starts_inside_the_play_range_and_stops_outside_the_stop_range),
        cmocka_unit_test(either_range_alone_is_the_edge),
        cmocka_unit_test(a_stopped_source_stays_silent_when_the_listener_comes_back),
        cmocka_unit_test(a_sound_plays_once_then_raises_finished),
        cmocka_unit_test(without_autoplay_it_waits_for_play_and_loops_until_stop),
        cmocka_unit_test(disabling_or_destroying_stops_it_and_enabling_plays_it_again),
        cmocka_unit_test(changing_the_file_changes_what_is_heard),
        cmocka_unit_test(a_sound_that_was_unloaded_loads_again_when_it_plays),
        cmocka_unit_test(a_frozen_screen_pauses_its_sounds),
        cmocka_unit_test(the_state_is_the_same_with_and_without_output),
        cmocka_unit_test(music_streams_round_its_loop_with_no_gap_and_fades_out_on_stop),
        cmocka_unit_test(
            music_is_found_on_the_audio_path_ends_by_itself_and_is_refused_when_broken),
        cmocka_unit_test(a_groups_volume_scales_its_own_sounds_alone),
        cmocka_unit_test(every_source_follows_its_volume_and_its_group),
        cmocka_unit_test(twice_the_pitch_is_an_octave_higher),
        cmocka_unit_test(
            past_the_cap_the_loudest_are_heard_and_the_rest_come_back_when_there_is_room),
        cmocka_unit_test(after_a_restore_sounds_go_on_from_where_they_were),
        cmocka_unit_test(a_rollback_of_a_few_ticks_is_not_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

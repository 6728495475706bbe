#include "components/audio/emitters.h"

#include "base/array.h"
#include "base/report.h"

#include <tenon/change.h>
#include <tenon/event.h>
#include <tenon/game.h>
#include <tenon/render.h>
#include <tenon/strings.h>

#include <stdlib.h>
#include <string.h>

// A source that has been refused a voice asks again after this many ticks.
#define PATIENCE 6
// A voice plays on through a restore that moves its sound by less than this many seconds.
#define SEAMLESS 0.25f

typedef struct emitter {
    tn_ref component; // Null while the place is free.
    tn_emitter_def def;
    tn_vec3 position;
    tn_loaded sound;
    float duration;
    tn_voice voice;
    tn_voice_mix mix;
    float time; // As of its last visit.
    int wait;
    bool awake;
    uint32_t next_free; // Plus one.
} emitter;

typedef struct emitters {
    tn_world *world;
    const tn_allocator *allocator;
    tn_array(emitter) all;
    tn_array(uint32_t) awake;  // Has room for all, so that waking cannot fail.
    uint32_t first_free;       // Plus one.
    tn_array(tn_ref) finished; // In this commit.
    tn_array(emitter) former;  // Those that had a voice when a restore began.
    tn_vec3 listener;
    bool stepped; // False in edit mode, where nothing plays.
} emitters;

static tn_audio *audio_of(const emitters *self)
{
    return tn_services_get(tn_world_setup(self->world)->services, tn_audio);
}

static void wake(emitters *self, emitter *source)
{
    if (!source->awake)
        self->awake.items[self->awake.count++] = (uint32_t)(source - self->all.items);
    source->awake = true;
}

static void silence(emitters *self, emitter *source)
{
    tn_audio_stop(audio_of(self), source->voice);
    source->voice = (tn_voice){0};
    source->wait = 0;
}

static bool same_sound(tn_loaded a, tn_loaded b)
{
    return a.index == b.index && a.generation == b.generation;
}

static void load(emitters *self, emitter *source)
{
    const char *kind = source->def.streamed ? "music" : "audio";
    tn_loaded sound = tn_load_asset(self->world, source->component, kind, source->def.file);
    if (same_sound(sound, source->sound))
        return;
    silence(self, source);
    source->sound = sound;
    source->duration = 0;
    if (TN_IS_NULL(sound))
        return;
    tn_content *content = tn_services_get(tn_world_setup(self->world)->services, tn_content);
    const tn_sound *samples = tn_content_sound(content, sound);
    const tn_music *music = tn_content_get(content, sound, "music");
    source->duration = samples ? (float)samples->frames / (float)samples->rate
                               : (float)music->frames / (float)music->rate;
}

// A source with no voice keeps its time, and comes in there when it gets one.
static void sound_out(emitters *self, emitter *source, float time)
{
    tn_audio *audio = audio_of(self);
    if (!audio)
        return;
    if (tn_audio_was_dropped(audio, source->voice))
        silence(self, source);
    if (!TN_IS_NULL(source->voice)) {
        tn_audio_set_mix(audio, source->voice, &source->mix);
    } else if (!tn_game_is_seeking(
                   tn_services_get(tn_world_setup(self->world)->services, tn_game)) &&
               source->wait-- <= 0) {
        source->voice = tn_audio_play(
            audio, &(tn_voice_def){source->sound, source->def.positional, time, source->mix});
        source->wait = PATIENCE;
    }
}

// Returns whether the emitter needs a visit in the next tick.
static bool play_on(emitters *self, emitter *source, const tn_view *listener, float dt)
{
    tn_vec3 offset = tn_quat_rotate(tn_quat_inverse(listener->rotation),
                                    tn_vec3_sub(source->position, listener->position));
    tn_emission emission = source->def.visit(self->world, source->component, offset, dt);
    tn_playback *playback = emission.playback;
    // The game may have unloaded the sound. This is done with no output too, to stay in step.
    if (playback->playing && TN_IS_NULL(source->voice) && !TN_IS_NULL(source->sound))
        load(self, source);
    if (!playback->playing || !(source->duration > 0)) {
        silence(self, source);
        playback->playing = false;
        return emission.watchful;
    }
    if (playback->time >= source->duration && !emission.mix.loop) {
        // A sound card can be a little behind the ticks, so the voice is left to end by itself.
        source->voice = (tn_voice){0};
        source->wait = 0;
        playback->playing = false;
        playback->time = 0;
        tn_mark_all(self->world, source->component);
        if (!tn_array_push(self->allocator, &self->finished, source->component))
            tn_fail(self->world, source->component, "out of memory");
        return emission.watchful;
    }
    playback->time = fmodf(playback->time, source->duration);
    source->mix = emission.mix;
    sound_out(self, source, playback->time);
    playback->time += dt * emission.mix.pitch;
    source->time = playback->time;
    return true;
}

static void emitters_step(void *state, const tn_tick *tick)
{
    (void)tick;
    ((emitters *)state)->stepped = true;
}

static int by_component(const void *first, const void *second)
{
    const tn_ref *a = first, *b = second;
    if (a->object.index != b->object.index)
        return a->object.index < b->object.index ? -1 : 1;
    return (a->pool > b->pool) - (a->pool < b->pool);
}

// The order in which sources woke is not state, so it must not be that of their events.
static void raise_finished(emitters *self)
{
    if (self->finished.count > 1)
        qsort(self->finished.items, self->finished.count, sizeof(tn_ref), by_component);
    tn_each (component, &self->finished)
        tn_raise(self->world, *component, "finished", TN_NO_OBJECT, TN_NO_VALUE);
    self->finished.count = 0;
}

static void emitters_commit(void *state, const tn_tick *tick)
{
    emitters *self = state;
    if (!self->stepped)
        return;
    self->stepped = false;
    tn_view listener = {.rotation = TN_QUAT_IDENTITY};
    tn_active_view(self->world, 0, &listener);
    if (!tn_vec3_equal(listener.position, self->listener)) {
        self->listener = listener.position;
        tn_each (source, &self->all) {
            tn_vec3 offset = tn_vec3_sub(source->position, listener.position);
            if (source->def.positional &&
                tn_vec3_dot(offset, offset) <= source->def.reach * source->def.reach)
                wake(self, source);
        }
    }
    uint32_t kept = 0;
    tn_each (index, &self->awake) {
        emitter *source = &self->all.items[*index];
        source->awake =
            !TN_IS_NULL(source->component.object) && play_on(self, source, &listener, tick->dt);
        if (source->awake)
            self->awake.items[kept++] = *index;
    }
    self->awake.count = kept;
    raise_finished(self);
}

static void emitters_restored(void *state)
{
    emitters *self = state;
    tn_each (old, &self->former) {
        tn_each (source, &self->all) {
            if (tn_same_ref(source->component, old->component) &&
                same_sound(source->sound, old->sound) && source->time > 0 &&
                fabsf(source->time - old->time) < SEAMLESS) {
                source->voice = old->voice;
                source->mix = old->mix;
                old->voice = (tn_voice){0};
            }
        }
        silence(self, old);
    }
    self->former.count = 0;
}

static void emitters_freeze(void *state, bool frozen)
{
    emitters *self = state;
    tn_each (source, &self->all) {
        source->mix.paused = frozen;
        tn_audio_set_mix(audio_of(self), source->voice, &source->mix);
    }
}

static void *emitters_create(tn_world *world)
{
    const tn_allocator *allocator = tn_world_setup(world)->allocator;
    emitters *self = tn_new(allocator, emitters);
    if (self)
        *self = (emitters){.world = world, .allocator = allocator};
    else
        tn_report_no_memory(tn_world_diagnostics(world));
    return self;
}

static void emitters_destroy(void *state)
{
    emitters *self = state;
    tn_each (old, &self->former)
        silence(self, old);
    tn_array_free(self->allocator, &self->former);
    tn_array_free(self->allocator, &self->finished);
    tn_array_free(self->allocator, &self->all);
    tn_array_free(self->allocator, &self->awake);
    tn_delete(self->allocator, self);
}

static const tn_subsystem subsystem = {
    .name = "sound",
    .create = emitters_create,
    .destroy = emitters_destroy,
    .step = emitters_step,
    .commit = emitters_commit,
    .freeze = emitters_freeze,
    .restored = emitters_restored,
    .order = 1000, // After whatever places the camera.
};

static emitter *at_place(emitters *self, uint32_t place)
{
    return self && place && place <= self->all.count ? &self->all.items[place - 1] : NULL;
}

static emitter *take_place(emitters *self, tn_ref component, tn_playback *playback)
{
    if (!self->first_free && tn_array_reserve(self->allocator, &self->awake, self->all.count + 1) &&
        tn_array_extend(self->allocator, &self->all, self->all.count + 1))
        self->first_free = self->all.count;
    emitter *source = at_place(self, self->first_free);
    playback->emitter_ = self->first_free;
    if (!source) {
        tn_fail(self->world, component, "out of memory");
        return NULL;
    }
    self->first_free = source->next_free;
    source->component = component;
    return source;
}

void tn_emitter_set(tn_world *world, tn_ref self, tn_playback *playback, const tn_emitter_def *def)
{
    emitters *state = tn_world_subsystem(world, &subsystem);
    emitter *source = at_place(state, playback->emitter_);
    // A component that was copied from another has no emitter of its own yet.
    if (state && (!source || !tn_same_ref(source->component, self)))
        source = take_place(state, self, playback);
    if (!source)
        return;
    const char *track = tn_string_text(world, playback->track);
    if (tn_world_is_restoring(world))
        source->time = playback->time;
    else if (*track && strcmp(track, tn_string_text(world, def->file.name)) != 0)
        playback->time = 0;
    playback->track = def->file.name;
    source->def = *def;
    source->position = tn_world_position(world, self.object);
    load(state, source);
    wake(state, source);
}

void tn_emitter_remove(tn_world *world, tn_playback *playback)
{
    emitters *self = tn_world_find_subsystem(world, &subsystem);
    emitter *source = at_place(self, playback->emitter_);
    if (source) {
        if (TN_IS_NULL(source->voice) || !tn_world_is_restoring(world) ||
            !tn_array_push(self->allocator, &self->former, *source))
            silence(self, source);
        *source = (emitter){.awake = source->awake, .next_free = self->first_free};
        self->first_free = playback->emitter_;
    }
    *playback = (tn_playback){0};
}

void tn_emitter_moved(tn_world *world, const tn_playback *playback)
{
    emitters *self = tn_world_find_subsystem(world, &subsystem);
    emitter *source = at_place(self, playback->emitter_);
    if (source) {
        source->position = tn_world_position(world, source->component.object);
        wake(self, source);
    }
}

void tn_emitter_rewind(tn_world *world, tn_playback *playback, bool playing)
{
    playback->playing = playing;
    playback->time = 0;
    emitters *self = tn_world_find_subsystem(world, &subsystem);
    emitter *source = at_place(self, playback->emitter_);
    if (source) {
        silence(self, source);
        wake(self, source);
    }
}

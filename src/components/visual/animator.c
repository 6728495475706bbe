// A tick moves only the clocks of the clips. Vertices are posed when a frame is drawn.
#include "components/visual/gait.h"
#include "components/visual/group.h"

#include "base/name.h"

#include <tenon/change.h>
#include <tenon/event.h>
#include <tenon/strings.h>

#include <string.h>

// Ticks add up to a little less than the duration that they should equal.
#define NEAR_THE_END 1e-4f

static bool same_text(const tn_world *world, tn_string a, tn_string b)
{
    return strcmp(tn_string_text(world, a), tn_string_text(world, b)) == 0;
}

static bool is_empty(const tn_world *world, tn_string string)
{
    return !*tn_string_text(world, string);
}

static void drop_puppet(Animator *self, tn_world *world)
{
    if (!self->puppet_)
        return;
    tn_visual_wear(world, self->visual, NULL, (tn_loaded){0});
    tn_puppet_destroy(self->puppet_);
    self->puppet_ = NULL;
}

// The Visual's model, which can be changed or reloaded at any time. NULL when it has none.
static const tn_model *model_of(Animator *self, tn_world *world)
{
    const Visual *visual = tn_deref(world, self->visual, Visual);
    tn_content *content = tn_services_get(tn_world_setup(world)->services, tn_content);
    if (!visual || !content)
        return NULL;
    const tn_model *model = tn_content_model(content, self->model_);
    if ((model || TN_IS_NULL(self->model_)) &&
        memcmp(&self->asset_, &visual->model, sizeof self->asset_) == 0)
        return model;
    drop_puppet(self, world);
    self->asset_ = visual->model;
    self->model_ = tn_load_asset(world, self->visual, "model", self->asset_);
    return tn_content_model(content, self->model_);
}

static int find(const tn_world *world, const tn_model *model, tn_string name)
{
    return tn_clip_find(model, tn_string_text(world, name));
}

static float duration_of(const tn_world *world, const tn_model *model, tn_string name)
{
    return tn_clip_duration(model, find(world, model, name));
}

static bool require(tn_world *world, tn_ref ref, const tn_model *model, tn_string name)
{
    if (is_empty(world, name) || find(world, model, name) >= 0)
        return true;
    tn_suggestion suggestion = {.wrong = tn_string_text(world, name)};
    for (int clip = 0; clip < tn_clip_count(model); clip++)
        tn_suggest(&suggestion, tn_clip_name(model, clip));
    return tn_fail(world, ref, "its model has no clip '%s'%s", suggestion.wrong, suggestion.text);
}

static float wrap(float time, float duration, bool loops)
{
    if (!(duration > 0))
        return 0;
    return tn_clamp(loops ? time - duration * floorf(time / duration) : time, 0, duration);
}

static tn_cue wanted_cue(const Animator *self, const tn_world *world, tn_cue gait)
{
    if (!is_empty(world, self->interlude))
        return (tn_cue){self->interlude, 1, false};
    return is_empty(world, self->clip) ? gait : (tn_cue){self->clip, 1, self->loop};
}

// What was playing fades out under it. If that was still fading in, what lay under it stays too.
static void start(Animator *self, tn_world *world, const tn_model *model, tn_string clip)
{
    float phase = self->speed < 0 ? 1 : 0, before = duration_of(world, model, self->playing);
    if (before > 0 && tn_is_stride(self, world, self->playing) && tn_is_stride(self, world, clip) &&
        !same_text(world, clip, self->playing))
        phase = self->time / before;
    if (self->blend > 0) {
        self->earlier = self->previous;
        self->earlier_time = self->previous_time;
        self->previous = self->playing;
        self->previous_time = self->time;
        self->previous_blend = self->blend;
        self->previous_loops = self->loops;
    }
    self->playing = clip;
    self->time = phase * duration_of(world, model, clip);
    self->blend = self->fade > 0 ? 0 : 1;
    self->ended = false;
    self->advance_ = self->blend_advance_ = 0;
}

static void announce(const Animator *self, const tn_tick *tick, const char *event)
{
    tn_raise(tick->world, tick->self, event, TN_NO_OBJECT,
             (tn_value){TN_KIND_STRING, {.string = self->playing}});
}

static void advance(Animator *self, const tn_tick *tick, const tn_model *model, float rate)
{
    int clip = find(tick->world, model, self->playing);
    float duration = tn_clip_duration(model, clip), step = tick->dt * rate * self->speed;
    float before = wrap(self->time, duration, self->loops), time = before + step;
    bool at_end = step > 0 ? time >= duration - NEAR_THE_END : step < 0 && time <= NEAR_THE_END;
    if (self->loops) {
        self->time = wrap(time, duration, true);
        if (clip >= 0 && duration > 0 && (time >= duration || (time < 0 && before > 0)))
            announce(self, tick, "looped");
    } else {
        self->time = !at_end ? time : step > 0 ? duration : 0;
        if (at_end && !self->ended && clip >= 0)
            announce(self, tick, "finished");
        if (at_end && !self->holds)
            self->interlude = (tn_string){0};
    }
    self->ended = !self->loops && (step == 0 ? self->ended : at_end);
    self->advance_ = self->loops ? step : self->time - before;
}

static void fade(Animator *self, const tn_tick *tick, const tn_model *model)
{
    float before = self->blend, step = self->fade > 0 ? tick->dt / self->fade : 1;
    float duration = duration_of(tick->world, model, self->previous), was = self->previous_time;
    self->blend = self->blend + step < 1 - NEAR_THE_END ? self->blend + step : 1;
    self->blend_advance_ = self->blend - before;
    if (before >= 1) {
        self->previous = self->earlier = (tn_string){0};
        self->previous_time = self->earlier_time = 0;
        return;
    }
    self->previous_time = wrap(was + tick->dt * self->speed, duration, self->previous_loops);
    self->previous_advance_ =
        self->previous_loops ? tick->dt * self->speed : self->previous_time - was;
}

static void update(Animator *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    const tn_model *model = model_of(self, world);
    tn_cue cue = wanted_cue(self, world, tn_follow_gait(self, tick));
    if (!same_text(world, cue.clip, self->playing)) {
        require(world, tick->self, model, cue.clip);
        start(self, world, model, cue.clip);
        tn_mark(world, tick->self, Animator, playing);
    }
    self->loops = cue.loops;
    advance(self, tick, model, cue.rate);
    fade(self, tick, model);
    if (self->advance_ != 0 || self->blend_advance_ != 0)
        tn_mark(world, tick->self, Animator, time);
}

static void attach(Animator *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    const tn_model *model = model_of(self, world);
    const tn_string names[] = {self->clip, self->idle, self->walk,
                               self->run,  self->jump, self->fall};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        require(world, tick->self, model, names[i]);
    self->last_position = tn_world_position(world, tick->object);
    if (is_empty(world, self->playing)) {
        tn_cue cue = wanted_cue(self, world, (tn_cue){self->idle, 1, true});
        self->playing = cue.clip;
        self->loops = cue.loops;
    }
}

static void disable(Animator *self, const tn_tick *tick)
{
    drop_puppet(self, tick->world);
}

static tn_pose_layer layer_of(const tn_world *world, const tn_model *model, tn_string name,
                              float time, bool loops, float blend)
{
    int clip = find(world, model, name);
    return (tn_pose_layer){clip, wrap(time, tn_clip_duration(model, clip), loops),
                           blend * blend * (3 - 2 * blend)};
}

static tn_pose pose_of(const Animator *self, const tn_tick *tick, const tn_model *model)
{
    float back = 1 - tick->frame->alpha, blend = self->blend - back * self->blend_advance_;
    tn_pose pose = {0};
    pose.layers[2] = layer_of(tick->world, model, self->playing, self->time - back * self->advance_,
                              self->loops, blend);
    if (blend < 1) {
        pose.layers[0] = layer_of(tick->world, model, self->earlier, self->earlier_time, false, 1);
        pose.layers[1] = layer_of(tick->world, model, self->previous,
                                  self->previous_time - back * self->previous_advance_,
                                  self->previous_loops, self->previous_blend);
    }
    return pose;
}

static void pre_render(Animator *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    const tn_model *model = model_of(self, world);
    const Visual *visual = tn_deref(world, self->visual, Visual);
    if (!tn_clip_count(model) || TN_IS_NULL(visual->drawable_))
        return;
    bool is_new = !self->puppet_;
    if (is_new && !(self->puppet_ = tn_puppet_create(model, tn_world_setup(world)->allocator))) {
        tn_fail(world, tick->self, "out of memory");
        return;
    }
    tn_pose pose = pose_of(self, tick, model);
    bool moved = tn_puppet_pose(self->puppet_, &pose);
    if (is_new || visual->posed_ != tn_puppet_model(self->puppet_))
        tn_visual_wear(world, self->visual, tn_puppet_model(self->puppet_), self->model_);
    else if (moved)
        tn_drawable_reshaped(world, visual->drawable_);
}

// False after an error.
static bool cue_up(Animator *self, tn_call *call, tn_string interlude, bool holds)
{
    const tn_model *model = model_of(self, call->world);
    tn_string clip = call->arguments[0].as.string;
    if (!require(call->world, call->self, model, clip))
        return false;
    start(self, call->world, model, clip);
    self->interlude = interlude;
    self->holds = holds;
    self->loops = false;
    tn_mark(call->world, call->self, Animator, playing);
    return true;
}

static void play(Animator *self, tn_call *call)
{
    if (cue_up(self, call, (tn_string){0}, false)) {
        self->clip = call->arguments[0].as.string;
        tn_mark(call->world, call->self, Animator, clip);
    }
}

static void play_once(Animator *self, tn_call *call)
{
    cue_up(self, call, call->arguments[0].as.string, false);
}

static void play_and_hold(Animator *self, tn_call *call)
{
    cue_up(self, call, call->arguments[0].as.string, true);
}

static void stop(Animator *self, tn_call *call)
{
    self->clip = self->interlude = (tn_string){0};
    self->holds = false;
    tn_mark(call->world, call->self, Animator, clip);
}

#define CLIP .parameters = {{"clip", TN_KIND_STRING}}

TN_COMPONENT(Animator, "Plays the clips of its Visual's model, and fades from each to the next. With no `clip` it can choose one by how its object moves.",
    TN_FIELD(clip, "The clip to play. Empty: the one for how it moves, or else none.", .asset = "clip", .was = "animation"),
    TN_FIELD(loop, "`clip` repeats. Otherwise it stays on its last frame.", .initial = 1),
    TN_FIELD(speed, "How fast clips play. 0 pauses them, and below 0 they play backwards.", .initial = 1, .min = -1000, .max = 1000),
    TN_FIELD(fade, "How long one clip takes to give way to the next.", .initial = 0.2, .min = 0, .unit = "s"),
    TN_FIELD(time, "How far into its clip it is. Set it to keep a crowd out of step.", .min = 0, .unit = "s"),
    TN_FIELD(idle, "The clip for standing still.", .asset = "clip"),
    TN_FIELD(walk, "The clip for moving.", .asset = "clip"),
    TN_FIELD(run, "The clip for moving nearer to run_speed than to walk_speed.", .asset = "clip"),
    TN_FIELD(jump, "The clip for a body that is off the ground. It plays once.", .asset = "clip"),
    TN_FIELD(fall, "The clip for such a body on its way down.", .asset = "clip"),
    TN_FIELD(walk_speed, "The speed that `walk` was made for. At others it plays faster or slower.", .initial = 1.5, .min = 0.01, .unit = "m/s"),
    TN_FIELD(run_speed, "The same for `run`.", .initial = 4.5, .min = 0.01, .unit = "m/s"),
    TN_FIELD(playing, "The clip that it shows, or is fading to.", .storage = TN_RUNTIME),
    TN_FIELD(blend, "How far that has faded in.", .storage = TN_RUNTIME, .initial = 1, .min = 0, .max = 1),
    TN_FIELD(loops, "That clip repeats.", .storage = TN_RUNTIME),
    TN_FIELD(ended, "It has stopped on its last frame.", .storage = TN_RUNTIME),
    TN_FIELD(interlude, "The clip that play_once or play_and_hold asked for.", .storage = TN_RUNTIME),
    TN_FIELD(holds, "It was play_and_hold.", .storage = TN_RUNTIME),
    TN_FIELD(previous, "The clip that is fading out.", .storage = TN_RUNTIME),
    TN_FIELD(previous_time, "How far into that clip it is.", .storage = TN_RUNTIME, .unit = "s"),
    TN_FIELD(previous_blend, "How far that had faded in.", .storage = TN_RUNTIME, .min = 0, .max = 1),
    TN_FIELD(previous_loops, "That clip repeats.", .storage = TN_RUNTIME),
    TN_FIELD(earlier, "The clip that `previous` was fading in over.", .storage = TN_RUNTIME),
    TN_FIELD(earlier_time, "Where that one stopped.", .storage = TN_RUNTIME, .unit = "s"),
    TN_FIELD(pace, "How fast it moves over the ground.", .storage = TN_RUNTIME, .unit = "m/s"),
    TN_FIELD(air_time, "How long it has been off the ground.", .storage = TN_RUNTIME, .unit = "s"),
    TN_FIELD(last_position, "Where in the world its object was a tick ago.", .storage = TN_RUNTIME, .unit = "m"),
    TN_NEEDS(visual, Visual),
    TN_NEEDS(body, PhysicsObject, .optional = true),
    TN_NEEDS_ANCESTOR(carrier, PhysicsObject, .optional = true),
    TN_METHOD(play, play, "Sets `clip`, and plays it from its start.", CLIP),
    TN_METHOD(play_once, play_once, "Plays a clip once, and then goes back to what it would be playing.", CLIP),
    TN_METHOD(play_and_hold, play_and_hold, "Plays a clip once, and stays on its last frame until another method is called.", CLIP),
    TN_METHOD(stop, stop, "Ends those, and empties `clip`."),
    TN_EVENT(finished, "A clip that does not repeat reached its end. Carries its name.", .carries = TN_KIND_STRING),
    TN_EVENT(looped, "A clip started over. Carries its name.", .carries = TN_KIND_STRING),
    TN_ATTACH(attach),
    TN_DISABLE(disable),
    TN_UPDATE(update, .order = 100),
    TN_PRE_RENDER(pre_render));

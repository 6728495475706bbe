#include "components/flat/plane.h"

#include "base/alloc.h"

#include <tenon/change.h>
#include <tenon/event.h>
#include <tenon/rules.h>

#include <stdio.h>

enum { FAULT_SIZE = 128 };

// These stay in range even for fields that code has written badly.
static int frames_of(const Sprite *self)
{
    return TN_MAX(self->columns, 1) * TN_MAX(self->rows, 1);
}

static int last_frame_of(const Sprite *self)
{
    return TN_MAX(self->last_frame < 0 ? frames_of(self) - 1 : self->last_frame, self->first_frame);
}

static bool is_animated(const Sprite *self)
{
    return self->playing && self->fps > 0;
}

tn_sprite tn_sprite_picture(const Sprite *self, tn_size texture)
{
    int columns = TN_MAX(self->columns, 1), rows = TN_MAX(self->rows, 1);
    int frame = TN_MIN(TN_MAX(self->frame, 0), frames_of(self) - 1);
    int width = TN_MAX(texture.width / columns, 1), height = TN_MAX(texture.height / rows, 1);
    tn_vec2 pixels = {(float)width, (float)height};
    tn_vec2 scale = {self->size.x / pixels.x, self->size.y / pixels.y};
    if (scale.x == 0 && scale.y == 0)
        scale.y = 1 / (self->pixels_per_unit > 0 ? self->pixels_per_unit : pixels.y);
    return (tn_sprite){
        .position = {self->offset.x, -self->offset.y},
        .source = {frame % columns * width, frame / columns * height, width, height},
        .tint = self->color,
        .origin = {self->pivot.x * pixels.x, self->pivot.y * pixels.y},
        .scale = {(scale.x > 0 ? scale.x : scale.y) * (self->flip_x ? -1.0f : 1.0f),
                  (scale.y > 0 ? scale.y : scale.x) * (self->flip_y ? -1.0f : 1.0f)},
    };
}

bool tn_sprite_advance(const tn_tick *tick, tn_ref ref)
{
    Sprite *self = tn_deref(tick->world, ref, Sprite);
    if (!self)
        return false;
    if (!is_animated(self) || !tn_enabled(tick->world, ref))
        return self->listed_ = false;

    // Six sixtieths of a second at ten frames a second must make one frame, however they round.
    const float slack = 1e-4f;
    self->phase += self->fps * tick->dt;
    float steps = floorf(self->phase + slack);
    if (steps < 1)
        return true;
    self->phase -= steps;
    int first = self->first_frame, last = last_frame_of(self);
    int next = TN_MAX(self->frame, first) + (int)fminf(steps, 1e6f);
    self->frame = next <= last ? next
                  : self->loop ? first + (next - first) % (last - first + 1)
                               : last;
    tn_mark(tick->world, ref, Sprite, frame);
    if (next > last && !self->loop) {
        self->playing = false;
        tn_mark(tick->world, ref, Sprite, playing);
        tn_raise(tick->world, ref, "finished", TN_NO_OBJECT, TN_NO_VALUE);
    }
    return true;
}

static void sprite_enable(Sprite *self, const tn_tick *tick)
{
    if (!is_animated(self))
        return;
    if (self->frame < self->first_frame || self->frame > last_frame_of(self))
        self->frame = self->first_frame;
    if (!self->listed_)
        tn_plane_animate(tick->world, tick->self);
    self->listed_ = true;
}

static bool find_fault(const Sprite *self, char fault[FAULT_SIZE])
{
    int highest = TN_MAX(self->frame, last_frame_of(self));
    if (highest >= frames_of(self))
        snprintf(fault, FAULT_SIZE,
                 "there is no frame %d: %d columns by %d rows make frames 0 to %d", highest,
                 self->columns, self->rows, frames_of(self) - 1);
    else if (self->last_frame >= 0 && self->last_frame < self->first_frame)
        snprintf(fault, FAULT_SIZE, "last_frame %d comes before first_frame %d", self->last_frame,
                 self->first_frame);
    else
        return false;
    return true;
}

static void check_frames(const Sprite *self, tn_world *world, tn_ref ref)
{
    char fault[FAULT_SIZE];
    if (find_fault(self, fault))
        tn_fail(world, ref, "%s", fault);
}

static void check(const void *self, tn_checker *checker)
{
    char fault[FAULT_SIZE];
    if (find_fault(self, fault))
        tn_checker_fail(checker, "%s", fault);
}

static const Rules rules = {check};

static void sprite_attach(Sprite *self, const tn_tick *tick)
{
    tn_plane_require(tick->world);
    self->listed_ = false;
    self->image_ = tn_load_asset(tick->world, tick->self, "texture", self->texture);
    check_frames(self, tick->world, tick->self);
}

static void sprite_changed(Sprite *self, const tn_tick *tick)
{
    if (tn_is_marked(tick->world, tick->self, Sprite, texture))
        self->image_ = tn_load_asset(tick->world, tick->self, "texture", self->texture);
    check_frames(self, tick->world, tick->self);
    sprite_enable(self, tick);
}

static void sprite_play(Sprite *self, tn_call *call)
{
    int first = call->arguments[0].as.integer, last = call->arguments[1].as.integer;
    if (first < 0 || last < first || last >= frames_of(self)) {
        tn_fail(call->world, call->self, "cannot play frames %d to %d of a sheet that has 0 to %d",
                first, last, frames_of(self) - 1);
        return;
    }
    if (self->playing && first == self->first_frame && last == last_frame_of(self))
        return;
    self->frame = self->first_frame = first;
    self->last_frame = last;
    self->phase = 0;
    self->playing = true;
    tn_mark_all(call->world, call->self);
}

TN_COMPONENT(Sprite, "A picture in the plane of x and y, or one frame of a sheet, which it can animate.",
    TN_FIELD(texture, "The image. With none it is a plain rectangle.", .asset = "texture"),
    TN_FIELD(color, "Multiplies the image.", .initial_text = "white"),
    TN_FIELD(size, "Its width and height. An axis that is 0 keeps the frame's proportions.", .min = 0, .unit = "m", .uniform = true),
    TN_FIELD(pixels_per_unit, "With no size: the image's pixels in a metre. With neither, it is 1 m high.", .min = 0),
    TN_FIELD(pivot, "The point of the frame that lies on the object: 0 0 is its top left, 1 1 its bottom right.", .initial = 0.5),
    TN_FIELD(offset, "Moves the picture alone.", .unit = "m"),
    TN_FIELD(layer, "Higher layers draw in front. Within a layer, a greater z does."),
    TN_FIELD(sort_by_y, "At equal layer and z, the lower on the screen draws in front."),
    TN_FIELD(flip_x, "Mirrors it left to right, about its pivot."),
    TN_FIELD(flip_y, "Mirrors it top to bottom, about its pivot."),
    TN_FIELD(smooth, "Filters the image. Leave it off for pixel art."),
    TN_ENUM(blend, "alpha additive multiply opaque", "How it mixes with what is behind."),
    TN_FIELD(columns, "Frames across the sheet.", .initial = 1, .min = 1, .max = TN_MAX_IMAGE_SIDE),
    TN_FIELD(rows, "Frames down the sheet.", .initial = 1, .min = 1, .max = TN_MAX_IMAGE_SIDE),
    TN_FIELD(frame, "The frame that shows, from 0, row by row.", .min = 0),
    TN_FIELD(fps, "Frames each second. At 0 it stands still.", .min = 0, .max = 1000),
    TN_FIELD(first_frame, "Where the animation starts.", .min = 0, .max = 1 << 28),
    TN_FIELD(last_frame, "Where it ends; -1 is the sheet's last.", .initial = -1, .min = -1, .max = 1 << 28),
    TN_FIELD(loop, "Starts again at the end.", .initial = true),
    TN_FIELD(playing, "Whether the animation runs. One that does not loop clears it.", .initial = true),
    TN_FIELD(phase, "How much of the present frame's time has passed.", .storage = TN_RUNTIME),
    TN_METHOD(play, sprite_play, "Plays these frames from the first, unless they are playing already.",
        .parameters = {{"first", TN_KIND_INT}, {"last", TN_KIND_INT}}),
    TN_EVENT(finished, "An animation that does not loop has ended."),
    TN_PROVIDES(Rules, &rules),
    TN_ATTACH(sprite_attach),
    TN_ENABLE(sprite_enable),
    TN_CHANGED(sprite_changed));

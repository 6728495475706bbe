// `owed_` and `game_rest_` count nanoseconds times the rate. A fixed step is then exactly
// TN_SECOND of them at any rate, so nothing is rounded and nothing drifts.
#include <tenon/clock.h>

#include "base/alloc.h"

#include <time.h>

// The scale is applied in millionths, which makes decimal ones such as 0.1 exact.
#define SCALE_UNIT INT64_C(1000000)

static float seconds(int64_t nanoseconds)
{
    return (float)((double)nanoseconds / (double)TN_SECOND);
}

static int64_t scale_of(const tn_clock *clock)
{
    return llround(clock->scale * (double)SCALE_UNIT);
}

tn_clock tn_default_clock(void)
{
    return (tn_clock){.rate = 60, .scale = 1};
}

bool tn_clock_set_rate(tn_clock *clock, int rate)
{
    if (!clock || rate < 1 || rate > TN_MAX_TICK_RATE)
        return false;
    clock->owed_ =
        clock->owed_ / clock->rate * rate + clock->owed_ % clock->rate * rate / clock->rate;
    clock->game_rest_ = clock->game_rest_ * rate / clock->rate;
    clock->rate = rate;
    return true;
}

bool tn_clock_set_scale(tn_clock *clock, double scale)
{
    if (!clock || !(scale >= 0 && scale <= TN_MAX_TIME_SCALE))
        return false;
    clock->scale = scale;
    return true;
}

void tn_clock_set_variable_step(tn_clock *clock, bool variable_step)
{
    if (clock)
        clock->variable_step = variable_step;
}

void tn_clock_set_paused(tn_clock *clock, bool paused)
{
    if (!clock)
        return;
    clock->paused = paused;
    if (!paused)
        clock->steps_ = 0;
}

void tn_clock_single_step(tn_clock *clock)
{
    if (!clock)
        return;
    clock->paused = true;
    clock->steps_++;
}

void tn_clock_advance(tn_clock *clock, int64_t elapsed)
{
    if (!clock)
        return;
    elapsed = TN_MIN(TN_MAX(elapsed, 0), INT64_MAX - clock->real_time);
    clock->real_time += elapsed;
    clock->running_slowly = false;
    if (clock->paused)
        return;

    int64_t scale = scale_of(clock);
    int64_t scaled = TN_MIN(elapsed, TN_MAX_CATCH_UP) * scale + clock->scale_rest_;
    clock->scale_rest_ = scaled % SCALE_UNIT;
    clock->owed_ += scaled / SCALE_UNIT * clock->rate;

    // Ticks that were due and never run are part of the same allowance.
    int64_t most = TN_MAX_CATCH_UP * TN_MAX(scale, SCALE_UNIT) / SCALE_UNIT * clock->rate;
    clock->owed_ = TN_MIN(clock->owed_, clock->variable_step ? most : most + TN_SECOND - 1);

    // A game that is sped up runs several ticks in a frame without being late.
    bool late = elapsed > TN_SECOND / clock->rate;
    clock->running_slowly = !clock->variable_step && late && clock->owed_ >= 2 * TN_SECOND;
    clock->between_ticks_ = true;
}

bool tn_clock_due(const tn_clock *clock)
{
    if (!clock)
        return false;
    if (clock->paused)
        return clock->steps_ > 0;
    return clock->owed_ >= (clock->variable_step ? clock->rate : TN_SECOND);
}

float tn_clock_tick(tn_clock *clock)
{
    if (!clock)
        return 0;
    int64_t step = TN_SECOND;
    if (!clock->paused && tn_clock_due(clock)) {
        if (clock->variable_step)
            step = clock->owed_;
        clock->owed_ -= step;
    } else {
        clock->steps_ -= clock->steps_ > 0;
        clock->between_ticks_ = false;
    }
    clock->ticks++;
    clock->game_rest_ += step;
    clock->game_time += clock->game_rest_ / clock->rate;
    clock->game_rest_ %= clock->rate;
    return (float)((double)step / ((double)TN_SECOND * clock->rate));
}

tn_frame tn_clock_draw(tn_clock *clock)
{
    if (!clock)
        return (tn_frame){0};
    bool interpolates = clock->between_ticks_ && !clock->paused && !clock->variable_step;
    tn_frame frame = {
        .alpha = interpolates ? seconds(TN_MIN(clock->owed_, TN_SECOND)) : 1,
        .game_time = seconds(clock->game_time - clock->drawn_game_time_),
        .real_time = seconds(clock->real_time - clock->drawn_real_time_),
        .running_slowly = clock->running_slowly,
        .render_types = TN_RENDER_ALL,
    };
    clock->drawn_game_time_ = clock->game_time;
    clock->drawn_real_time_ = clock->real_time;
    return frame;
}

int64_t tn_clock_until_due(const tn_clock *clock)
{
    if (!clock)
        return 0;
    if (tn_clock_due(clock))
        return 0;
    int64_t scale = scale_of(clock);
    if (clock->paused || scale == 0)
        return TN_MAX_CATCH_UP;
    if (clock->variable_step)
        return 0;
    int64_t game_time = (TN_SECOND - clock->owed_ + clock->rate - 1) / clock->rate;
    return TN_MIN((game_time * SCALE_UNIT + scale - 1) / scale, TN_MAX_CATCH_UP);
}

int64_t tn_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * TN_SECOND + now.tv_nsec;
}

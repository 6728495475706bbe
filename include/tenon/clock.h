// The clock: turns real time into ticks and draws. A game has one (tn_game_clock), and it also
// works alone. It reads no time itself and owns no memory. It reports no error.
//
//     tn_clock_advance(&clock, nanoseconds_since_the_last_frame);
//     while (tn_clock_due(&clock))
//         update(tn_clock_tick(&clock));
//     draw(tn_clock_draw(&clock));
#pragma once

#include <tenon/world.h>

TN_API_BEGIN

// Times are whole nanoseconds.
#define TN_SECOND INT64_C(1000000000)
// The most real time that one frame makes up for. The rest is dropped.
#define TN_MAX_CATCH_UP (TN_SECOND / 2)
#define TN_MAX_TICK_RATE 10000
#define TN_MAX_TIME_SCALE 1000

// Read the members that have no trailing '_'. Change them through the functions.
typedef struct tn_clock {
    int rate;           // Ticks a second.
    bool variable_step; // One tick a frame, as long as the frame was.
    bool paused;
    bool running_slowly; // This frame runs more than one tick.
    double scale;        // Game seconds for each real second.
    uint64_t ticks;      // Ticks begun.
    int64_t game_time;   // What those ticks cover.
    int64_t real_time;   // What tn_clock_advance was given, in all.

    int64_t owed_, game_rest_, scale_rest_, drawn_game_time_, drawn_real_time_;
    int steps_;
    bool between_ticks_;
} tn_clock;

// At time zero, with a fixed step of 60 Hz.
tn_clock tn_default_clock(void);
// These give false, and change nothing, outside 1..TN_MAX_TICK_RATE and 0..TN_MAX_TIME_SCALE.
bool tn_clock_set_rate(tn_clock *clock, int rate);
bool tn_clock_set_scale(tn_clock *clock, double scale);
// With a variable step, each frame is one tick.
void tn_clock_set_variable_step(tn_clock *clock, bool variable_step);
// While paused no tick falls due, and none is made up for afterwards.
void tn_clock_set_paused(tn_clock *clock, bool paused);
// Pauses, and lets one tick of the fixed step fall due.
void tn_clock_single_step(tn_clock *clock);

// Starts a frame, `elapsed` real nanoseconds after the last. Less than zero counts as zero.
void tn_clock_advance(tn_clock *clock, int64_t elapsed);
// True while the frame has ticks left to run.
bool tn_clock_due(const tn_clock *clock);
// Begins a tick and returns its length in seconds. If none is due, it is one fixed step.
float tn_clock_tick(tn_clock *clock);
// The times for a draw, with every render type. The next draw's are counted from here.
tn_frame tn_clock_draw(tn_clock *clock);
// Real nanoseconds until a tick falls due, for a loop that sleeps. At most TN_MAX_CATCH_UP.
int64_t tn_clock_until_due(const tn_clock *clock);

// The machine's monotonic time, from an arbitrary start. Any thread.
int64_t tn_now(void);

TN_API_END

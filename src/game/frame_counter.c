#include <tenon/system.h>

typedef struct counter {
    tn_frame_counter totals; // First, because users see the state as this.
    uint64_t frames_before, ticks_before;
    double seconds;
    float slowest_frame;
} counter;

static void count_tick(tn_system *system, const tn_tick *tick)
{
    (void)tick;
    counter *self = tn_system_state(system);
    self->totals.ticks++;
}

static void count_frame(tn_system *system, const tn_tick *tick)
{
    counter *self = tn_system_state(system);
    tn_frame_counter *totals = &self->totals;
    totals->frames++;
    self->seconds += (double)tick->frame->real_time;
    self->slowest_frame = fmaxf(self->slowest_frame, tick->frame->real_time);
    if (self->seconds < 1)
        return;
    totals->frames_per_second =
        (float)((double)(totals->frames - self->frames_before) / self->seconds);
    totals->ticks_per_second =
        (float)((double)(totals->ticks - self->ticks_before) / self->seconds);
    totals->slowest_frame = self->slowest_frame;
    *self = (counter){*totals, .frames_before = totals->frames, .ticks_before = totals->ticks};
}

const tn_system_type tn_frame_counter_system = {
    .name = "FrameCounter",
    .help = "Counts frames and ticks, and their rates in real time.",
    .size = sizeof(counter),
    .update = count_tick,
    .draw = count_frame,
};

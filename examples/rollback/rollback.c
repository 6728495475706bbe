// Rollback, as a game over a network does it, with both ends in one process.
//
// Each peer knows its own player's input at once, and the other's DELAY ticks late. Meanwhile it
// guesses that the other still holds what it last held. When a guess turns out wrong, it restores a
// snapshot and runs those ticks again.
#include <tenon/snapshot.h>
#include <tenon/tenon.h>

#include <inttypes.h>

enum { TICKS = 600, DELAY = 6, SNAPSHOTS = DELAY + 1 };

typedef struct peer {
    tn_engine *engine;
    int own, other; // Players, counted from 0.
    uint64_t held[2]
                 [TICKS]; // What each holds in each tick. The other's is a guess from `heard` on.
    uint64_t heard;
    tn_snapshot *before[SNAPSHOTS]; // The state before each of the last few ticks.
    int rollbacks;
} peer;

// The peer's input source. It gives the frame of any tick, as often as it is asked.
static void sample(void *context, tn_input *input)
{
    const peer *self = context;
    for (int player = 0; player < 2; player++) {
        const uint64_t *held = self->held[player] + input->tick;
        tn_player_input_hold(&input->players[player], held[0], input->tick ? held[-1] : 0);
    }
}

static bool join(peer *self, int player, const char *folder, tn_diagnostics *diagnostics)
{
    self->own = player;
    self->other = 1 - player;
    self->engine =
        tn_engine_create(&(tn_engine_def){.path = folder, .headless = true}, diagnostics);
    for (int i = 0; i < SNAPSHOTS; i++)
        self->before[i] = tn_snapshot_create(NULL);
    return tn_engine_start(self->engine) &&
           tn_game_set_input(tn_engine_game(self->engine), (tn_input_source){sample, self});
}

static void leave(peer *self)
{
    for (int i = 0; i < SNAPSHOTS; i++)
        tn_snapshot_destroy(self->before[i]);
    tn_engine_destroy(self->engine);
}

// Random input stands in for a person here. A game would sample tn_device_input.
static void read_controls(peer *self, uint64_t tick)
{
    tn_random_input_def person = {.seed = (uint64_t)self->own};
    tn_input_source controls = tn_random_input(&person);
    tn_input input = {.actions = tn_game_actions(tn_engine_game(self->engine)), .tick = tick};
    controls.sample(controls.context, &input);
    self->held[self->own][tick] = input.players[0].held;
}

static void run_until(peer *self, uint64_t end)
{
    tn_game *game = tn_engine_game(self->engine);
    uint64_t *others = self->held[self->other];
    for (uint64_t tick = tn_game_clock(game)->ticks; tick < end; tick++) {
        if (tick >= self->heard)
            others[tick] = tick ? others[tick - 1] : 0;
        tn_game_snapshot(game, self->before[tick % SNAPSHOTS]);
        tn_engine_tick(self->engine);
    }
}

// The other peer's input for one tick arrives.
static void receive(peer *self, uint64_t held)
{
    uint64_t tick = self->heard++;
    if (self->held[self->other][tick] == held)
        return;
    self->held[self->other][tick] = held;
    tn_game_restore(tn_engine_game(self->engine), self->before[tick % SNAPSHOTS]);
    self->rollbacks++;
}

static void play(peer peers[2])
{
    for (uint64_t now = 0; now < TICKS + DELAY; now++) {
        for (peer *self = peers; self < peers + 2; self++) {
            if (now < TICKS)
                read_controls(self, now);
            if (now >= DELAY)
                receive(self, peers[self->other].held[self->other][now - DELAY]);
            run_until(self, now < TICKS ? now + 1 : TICKS);
        }
    }
}

// A third game that knows all input from the start shows where the two should have ended.
static void referee(peer *self, const peer peers[2])
{
    for (int tick = 0; tick < TICKS; tick++)
        for (int player = 0; player < 2; player++)
            self->held[player][tick] = peers[player].held[player][tick];
    for (int tick = 0; tick < TICKS; tick++)
        tn_engine_tick(self->engine);
}

int main(int argc, char **argv)
{
    static peer peers[3];
    tn_diagnostics *diagnostics = tn_diagnostics_create(NULL);
    bool agree = true;
    for (int i = 0; i < 3; i++)
        agree = agree && join(&peers[i], i % 2, argc > 1 ? argv[1] : ".", diagnostics);
    if (agree) {
        play(peers);
        referee(&peers[2], peers);
    }
    for (int i = 0; agree && i < 2; i++) {
        uint64_t hash = tn_engine_hash(peers[i].engine);
        printf("player %d rolled back %d times and ended on %016" PRIx64 "\n", i + 1,
               peers[i].rollbacks, hash);
        agree = peers[i].rollbacks > 0 && hash == tn_engine_hash(peers[2].engine);
    }
    for (int i = 0; i < 3; i++)
        leave(&peers[i]);
    tn_diagnostics_print(diagnostics, stderr);
    agree = agree && !tn_diagnostics_errors(diagnostics);
    tn_diagnostics_destroy(diagnostics);
    return !agree;
}

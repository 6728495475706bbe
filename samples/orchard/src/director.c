// A system: it belongs to no object, and sets the pace of a round.
#include "orchard.h"

#include <tenon/scene.h>

enum { MOST_APPLES = 3, LAWN_COLUMNS = 16, LAWN_ROWS = 9 };

typedef struct director {
    float elapsed, next_apple, next_wasp;
} director;

TN_COMPONENT(director, "Where a round stands, in seconds from its start.",
    TN_FIELD(elapsed, "Now."),
    TN_FIELD(next_apple, "When an apple may fall."),
    TN_FIELD(next_wasp, "When a wasp comes."));

static void begin_round(director *self, tn_game *game)
{
    self->next_wasp = 2;
    scoreboard *scores = tn_services_require(tn_game_services(game), scoreboard);
    if (scores)
        scores->score = 0;
}

static float random_cell(tn_world *world, int count)
{
    return floorf(tn_random(world) * (float)count) + 0.5f - (float)count / 2;
}

// False if the cell that chance picked is taken.
static bool drop_apple(tn_world *world)
{
    tn_ref map =
        tn_find_component(world, tn_find(world, TN_NO_OBJECT, "orchard"), TN_TYPE(TileMap), NULL);
    tn_vec3 place = {random_cell(world, LAWN_COLUMNS), 0, 0};
    place.y = random_cell(world, LAWN_ROWS);
    if (tn_tile_at(world, map, "obstacles", place) || tn_tile_at(world, map, "crowns", place))
        return false;
    tn_spawn_type_at(world, "apple", place);
    return true;
}

static void director_update(tn_system *system, const tn_tick *tick)
{
    director *self = tn_system_state(system);
    if (self->elapsed == 0)
        begin_round(self, tn_system_game(system));
    self->elapsed += tick->dt;

    int apples = 0;
    tn_tagged(tick->world, "apple", &apples);
    if (apples < MOST_APPLES && self->elapsed >= self->next_apple && drop_apple(tick->world))
        self->next_apple = self->elapsed + 0.6f;

    if (self->elapsed >= self->next_wasp) {
        float angle = 2 * TN_PI * tn_random(tick->world);
        tn_spawn_type_at(tick->world, "wasp", (tn_vec3){14 * cosf(angle), 9 * sinf(angle), 0});
        self->next_wasp = self->elapsed + fmaxf(4.5f - self->elapsed / 15, 0.9f);
    }
}

const tn_system_type director_system = {
    .name = "Director",
    .help = "Drops apples, and sends wasps ever more often.",
    .size = sizeof(director),
    .state = TN_TYPE(director),
    .update = director_update,
};

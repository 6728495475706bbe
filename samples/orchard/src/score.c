#include "orchard.h"

#include <tenon/scene.h>
#include <tenon/strings.h>

TN_COMPONENT(scoreboard, "The scores.",
    TN_FIELD(score, "Of this round, or the last."),
    TN_FIELD(best, "Of any round."));

const tn_system_type scoreboard_system = {
    .name = "Scoreboard",
    .help = "Keeps the scores from one round to the next.",
    .size = sizeof(scoreboard),
    .state = TN_TYPE(scoreboard),
};

typedef struct Prize {
    int32_t points;
    bool awarded;
    tn_service scores;
} Prize;

static void prize_award(Prize *self, tn_call *call)
{
    tn_world *world = call->world;
    if (self->awarded)
        return;
    self->awarded = true;
    scoreboard *scores = tn_use(world, self->scores, scoreboard);
    scores->score += self->points;
    scores->best = scores->score > scores->best ? scores->score : scores->best;

    char text[16];
    snprintf(text, sizeof text, "+%d", self->points);
    tn_object sparkle =
        tn_spawn_type_at(world, "sparkle", tn_world_position(world, call->self.object));
    tn_set_field_text(world, tn_find_component(world, sparkle, TN_TYPE(Label), NULL), "text", text);
    tn_destroy(world, call->self.object);
}

TN_COMPONENT(Prize, "Points for the scoreboard.",
    TN_FIELD(points, "What it is worth.", .initial = 10),
    TN_FIELD(awarded, "Whether it has been counted.", .storage = TN_RUNTIME),
    TN_NEEDS_SERVICE(scores, scoreboard),
    TN_METHOD(award, prize_award, "Adds the points, and turns its object into a sparkle."));

typedef struct ScoreText {
    tn_string prefix;
    bool best;
    int32_t shown;
    tn_ref label;
    tn_service scores;
} ScoreText;

static void show_score(ScoreText *self, const tn_tick *tick)
{
    const scoreboard *scores = tn_use(tick->world, self->scores, scoreboard);
    int value = self->best ? scores->best : scores->score;
    if (value == self->shown)
        return;
    char text[128];
    snprintf(text, sizeof text, "%s%d", tn_string_text(tick->world, self->prefix), value);
    tn_set_field_text(tick->world, self->label, "text", text);
    self->shown = value;
}

TN_COMPONENT(ScoreText, "Keeps a Label showing the score.",
    TN_FIELD(prefix, "What comes before the number."),
    TN_FIELD(best, "Shows the best score instead."),
    TN_FIELD(shown, "The number that the label has.", .initial = -1, .storage = TN_RUNTIME),
    TN_NEEDS(label, Label),
    TN_NEEDS_SERVICE(scores, scoreboard),
    TN_COMMIT(show_score));

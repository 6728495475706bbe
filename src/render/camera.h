// Which cameras a picture shows.
#pragma once

#include <tenon/input.h>
#include <tenon/render.h>

// Writes one view for each player who has a camera of their own, or else the main one, and returns
// how many that is.
int tn_shown_views(const tn_world *world, float alpha, tn_view views[TN_MAX_PLAYERS]);

// Which cameras a picture shows.
#pragma once

#include <tenon/input.h>
#include <tenon/render.h>

// Writes one view for each player who has a camera of their own, or else the main one, and returns
// how many that is.
int tn_shown_views(const tn_world *world, float alpha, tn_view views[TN_MAX_PLAYERS]);
bool tn_has_own_view(const tn_world *world, int player);
// The part of the picture that one of those views fills.
tn_rect tn_split_area(int index, int count, tn_size size);
// That of a player, or with 0 of the main view. For one who has no camera it is the whole picture.
tn_rect tn_player_area(const tn_world *world, int player, tn_size size);

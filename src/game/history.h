// The history, as the tick sees it.
#pragma once

#include <tenon/history.h>

typedef struct tn_history tn_history;

// Before a tick's input is sampled, and after its clock has ticked. Both need a history.
void tn_history_open_tick(tn_game *game);
void tn_history_record(tn_game *game, float dt);

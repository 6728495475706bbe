// What Dialogue's timing and its box share.
#pragma once

#include <tenon/components/logic.h>

// Makes the world draw whichever Dialogue speaks.
void tn_show_dialogues(tn_world *world);
// The bytes of the line that have been said: whole words, so that none jumps to the next row.
size_t tn_spoken_length(const Dialogue *self, const char *line);

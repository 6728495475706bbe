// What subsystems keep in a snapshot or a save: for each, its name and the bytes that it wrote.
//
// A section whose subsystem the world has not created yet waits in the world until it does.
#pragma once

#include "world/state.h"

// With `out->lasting` the subsystems write for a save.
void tn_write_sections(tn_world *world, tn_writer *out);
// Replaces the sections that wait. False when they are malformed, which fails the reader, or when
// out of memory.
bool tn_read_sections(tn_world *world, tn_reader *in);
// Calls a subsystem's `restore` with its section, or with no bytes. False if it refused them.
bool tn_deliver_section(tn_world *world, const tn_subsystem *subsystem, void *state);
bool tn_has_section(const tn_world *world, const tn_subsystem *subsystem);
// Frees the sections, unless one still waits.
void tn_sweep_sections(tn_world *world);

// Getting into and out of a vehicle. A driver keeps its place among the objects, so its address and
// its camera stay as they are. It is carried in the seat, with whatever moved it switched off.
#pragma once

#include <tenon/components/physics.h>

// Both do nothing if the seat is already so.
void tn_take_seat(tn_world *world, tn_ref vehicle, tn_object driver);
void tn_leave_seat(tn_world *world, tn_ref vehicle);
// Lets a player in or out with `use`, and frees the seat of a driver who has gone.
void tn_tend_seat(VehicleController *self, const tn_tick *tick);
// The driver's player, or else the vehicle's own.
int tn_player_in_seat(const tn_world *world, const VehicleController *self);

// Names that a new program does not need. They keep working, and world.h brings them in.
#pragma once

#include <tenon/diagnostics.h>
#include <tenon/value.h>

TN_API_BEGIN

struct tn_actions;
struct tn_audio;
struct tn_bindings;
struct tn_drawable_id;
struct tn_game;
struct tn_input;
struct tn_system;
struct tn_system_type;
struct tn_systems;
struct tn_voice;
struct tn_voice_mix;
struct tn_world;

// Former names

// Now tn_audio_set_mix.
void tn_audio_mix(struct tn_audio *audio, struct tn_voice voice, const struct tn_voice_mix *mix);
// Now tn_game_needs_redraw.
bool tn_game_needs_draw(const struct tn_game *game);
// Now tn_history_note_edit.
void tn_history_keep(struct tn_game *game);
// Now tn_systems_add_new.
struct tn_system *tn_systems_create(struct tn_systems *systems, const struct tn_system_type *type);

// The engine's own, for reading and reloading a game's files

// An attribute of an <action> element: name, keys, mouse, buttons, axis, player or dead_zone.
typedef struct tn_binding_attribute {
    const char *name, *value;
    tn_location name_at, value_at;
} tn_binding_attribute;

// As tn_bind, for the <action> element at `at`.
bool tn_bind_attributes(struct tn_bindings *bindings, const tn_binding_attribute *attributes,
                        int count, tn_location at);
// As tn_actions_find and tn_find_system_type, but none is an error at `at`, with a suggestion.
int tn_actions_require(const struct tn_actions *actions, const char *name, tn_location at);
const struct tn_system_type *tn_require_system_type(const struct tn_game *game, const char *name,
                                                    tn_location at);
// The `key` of its definition.
uint64_t tn_object_key(const struct tn_world *world, tn_object object);
// Says that the game's types or files were replaced. Snapshots taken until now are then refused.
void tn_outdate_snapshots(struct tn_game *game);

// The engine's own, for ticks, hashes and draws

// Takes what has happened since the last call as one frame, as tn_device_input does.
void tn_actions_sample(struct tn_actions *actions, struct tn_input *input);
// The state of the world's generator.
uint64_t tn_random_state(const struct tn_world *world);
// A hash of each body's place, velocities and sleep. 0 for a world with no bodies.
uint64_t tn_physics_hash(const struct tn_world *world);
// Has it placed anew at the next draw. It follows its object with no such call.
void tn_drawable_moved(struct tn_world *world, struct tn_drawable_id id);

TN_API_END

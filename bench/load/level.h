// A generated game on the disk, whose objects extend types and override fields.
#pragma once

#include "base/text.h"
#include "bench.h"

#include <tenon/component.h>
#include <tenon/content.h>
#include <tenon/scene.h>

typedef struct {
    float max, current;
} Vigour;

typedef struct level {
    char folder[256], path[300];
    int count, files;
} level;

typedef struct loaded_level {
    tn_registry *registry;
    tn_game *game;
    tn_content *content;
    tn_scene *scene;
    tn_world *world;
} loaded_level;

// Objects are called o0, o1 and so on. With no `files` they are in game.xml, and otherwise they are
// shared evenly among 0.xml, 1.xml and so on.
level write_level(bench *b, int count, int files);
void write_level_file(bench *b, const level *written, const char *name, const tn_text *text);
void remove_level(const level *written);

// A game that has read nothing yet.
loaded_level open_level(const level *written);
// Reads the files and attaches the screen. Returns the nanoseconds that it took.
double start_level(bench *b, loaded_level *game);
// NULL unless the object has an attached one.
const Vigour *vigour_of(const loaded_level *game, int object);
void close_level(const loaded_level *game);

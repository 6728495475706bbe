// A game with a few components of its own, which have between them every sort of member.
#pragma once

#include "scene/address.h"
#include "scene/project.h"
#include "support/allocator.h"
#include "support/files.h"
#include "support/test.h"

#include <tenon/component.h>
#include <tenon/content.h>

typedef struct {
    int32_t shape;
    tn_color color;
    tn_vec3 scale, position;
    tn_euler rotation;
    tn_asset model;
    tn_string label;
    float play_range;
} Look;

typedef struct {
    float max, current;
    int32_t hits;
} Health;

typedef struct {
    float speed;
    tn_object target;
    tn_list friends;
    tn_ref health;
} AI;

typedef struct {
    float on, off;
    tn_type_name makes;
    tn_string action;
    tn_list files;
} Timer;

typedef struct {
    tn_ref mount;
} Rider;

TN_DECLARE(Look);
TN_DECLARE(Health);
TN_DECLARE(AI);
TN_DECLARE(Timer);
TN_DECLARE(Rider);

// The game of the running test. Starting another closes it.
extern struct fixture {
    test_allocator heap;
    const char *folder;
    tn_diagnostics *errors;
    tn_registry *registry;
    tn_content *content;
    tn_game *game;
    tn_scene *scene;
    tn_world *world; // Of the top screen, at the start.
    tn_text dump;
} the;

// Writes a file for the games that follow, up to the end of the test.
void file(const char *name, const char *text);
// Makes a game that has read nothing yet.
void open_game(void);
// These read `game.xml` from text, and tell whether it was accepted.
bool load(const char *xml);
bool load_bytes(const void *bytes, size_t size);
// Starts the first screens of what was loaded. An error fails the test.
void start(void);
void play(const char *xml);
void tick(void);

// The value at an address, as text that lasts until the next call.
const char *value_at(const char *address);
// Every object of a world with all of its values. Free the result with test_free.
char *dump_world(tn_world *world);
void dump_object(tn_text *text, tn_world *world, tn_object object);
// The classes of an object's components in order, as in "Look Timer:fuse(Look)".
const char *parts_of(const char *path);
const char *children_of(const char *path);
const char *stack_of_screens(void);
tn_object object_at(const char *path);
int count_reports(tn_severity severity);
// Closes the game, and fails the test if any of its memory is left.
int close_test(void **state);

#define SCENE_TEST(name) cmocka_unit_test_teardown(name, close_test)
#define GAME(contents) "<game>" contents "</game>"
#define SCREEN(contents) "<screen name='main'>" contents "</screen>"
#define assert_value(address, text) assert_string_equal(value_at(address), text)
// Fails unless the game is refused with that one error, as assert_error describes it.
#define assert_refused(xml, ...) \
    (check_one_error(load(xml), __FILE__, __LINE__), assert_error(the.errors, __VA_ARGS__))
void check_one_error(bool loaded, const char *source, int line);

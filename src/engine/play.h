// Play scripts: input to give a game, and what to expect of it. docs/commands.md has the format.
//
//     while (tn_play_resume(script, engine)) {
//         tn_engine_tick(engine);
//         tn_play_count_tick(script, engine);
//     }
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "scene/xml.h"

#include <tenon/engine.h>

#define TN_PLAY_FORMAT 1

typedef enum tn_play_verb {
    TN_PLAY_HOLD,
    TN_PLAY_PRESS,
    TN_PLAY_WAIT,
    TN_PLAY_POINT,
    TN_PLAY_CLICK,
    TN_PLAY_STEER,
    TN_PLAY_EXPECT,
    TN_PLAY_SCREENSHOT,
    TN_PLAY_VERB_COUNT,
} tn_play_verb;

// Text that was not written is NULL.
typedef struct tn_play_step {
    tn_play_verb verb;
    const tn_xml_element *element;
    int32_t ticks, player;
    const char *actions; // Names between spaces.
    float strength;
    tn_vec2 pointer;
    const char *address, *equals, *screen, *file, *picture;
    int32_t width, height; // Of the picture. 0: the view's.
    float above, below;    // Infinite unless written.
    float within;
    const char *object, *goal, *widget;
    bool drives;
} tn_play_step;

typedef struct tn_play {
    tn_xml *xml;
    tn_diagnostics *diagnostics;
    tn_arena texts;
    const char *name, *screen;
    int32_t format;
    tn_array(tn_play_step) steps;
    uint64_t ticks; // The most that all steps take.
    bool takes_pictures;
    bool faulty; // An error was reported: it can be checked for more, but not run.

    uint32_t next;      // The step in progress, or the one to begin.
    int32_t ticks_left; // Of the step in progress. 0 between steps.
} tn_play;

// What to do when an <expect picture> does not hold.
typedef struct tn_picture_rules {
    bool update;          // Rewrite the expected picture, and do not fail.
    const char *evidence; // Unless NULL, leave what was drawn in files whose paths start so.
} tn_picture_rules;

// Reports every fault that can be known without the game. NULL if it is no script at all.
tn_play *tn_play_read(const tn_xml_def *def);
void tn_play_destroy(tn_play *script);
// Checks its actions, screens and addresses against a loaded game. False if it cannot be run.
bool tn_play_check(tn_play *script, tn_engine *engine);

// Runs steps until one needs a tick. False when none is left. A failed `expect` is an error, after
// which the script goes on.
bool tn_play_resume(tn_play *script, tn_engine *engine);
void tn_play_count_tick(tn_play *script, tn_engine *engine);
// Reports the first `expect` or `screenshot` that the run did not reach. It is a warning if the run
// was cut short on purpose, and otherwise an error.
void tn_play_report_unfinished(const tn_play *script, uint64_t ticks, bool on_purpose);

// Where the value of a step's attribute stands.
tn_location tn_play_value_at(const tn_play *script, const tn_play_step *step,
                             const char *attribute);
// The object of that path, on the topmost screen that has it.
struct tn_target;
bool tn_play_find(tn_game *game, const char *path, struct tn_target *target);
// The two halves of an <expect value>.
void tn_play_check_expectation(tn_play *script, tn_play_step *step, tn_engine *engine);
// This and tn_play_steer give true when the step is over: it succeeded, or reported why not.
bool tn_play_expect(const tn_play *script, const tn_play_step *step, tn_engine *engine,
                    bool out_of_time);
void tn_play_expect_picture(const tn_play *script, const tn_play_step *step, tn_engine *engine);
// A step's `goal` is a point, or else an object.
bool tn_play_read_point(const char *text, tn_vec3 *point);
void tn_play_check_goal(const tn_play *script, const tn_play_step *step, tn_engine *engine,
                        const char *attribute);
void tn_play_check_aim(const tn_play *script, const tn_play_step *step, tn_engine *engine);
// Moves the pointer. False, with an error, if what the step names is not in view.
bool tn_play_aim(const tn_play *script, const tn_play_step *step, tn_engine *engine);
void tn_play_check_steering(const tn_play *script, const tn_play_step *step, tn_engine *engine);
bool tn_play_steer(tn_play *script, const tn_play_step *step, tn_engine *engine, bool out_of_time);

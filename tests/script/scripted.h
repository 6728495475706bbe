// Games of one script, "test.lua", on a stage. A failure fails the test.
#pragma once

#include "components/stage.h"
#include "support/test.h"

// `objects` are the contents of the screen "main". There is also a screen "other", and a type
// "crate" with a Health. These two do not tick.
stage *scripted(const char *lua, const char *objects);
// The same on a stage that was prepared, and false where that fails the test.
bool scripted_try(stage *s, const char *lua, const char *objects);
// Ticks until something reports an error, which must happen within a few.
void tick_to_error(stage *s);

// Runs statements as line 1 of the script, in the update of a Probe on the object "probe". It has a
// field of each kind, named as the kind, and a Health. `fails(text, f, ...)` asserts that f raises
// an error with that text.
void assert_runs(const char *statements);
// The same, but they must fail as the game loads or in its first tick, at line 1, with that text.
void assert_fails(const char *statements, const char *text);
// The script must be refused with that text, at that line, without any tick.
void assert_refused(const char *lua, unsigned line, const char *text);

// Editing the fixture's running game.
#pragma once

#include "scene/fixture.h"
#include "scene/reload.h"

// The faults of the last reload.
tn_diagnostics *reload_faults(void);
// Replaces the first `old` in a file's text, as a span in memory.
tn_reload_result try_edit(const char *path, const char *old, const char *text);
// The same, but a refusal or an error fails the test.
tn_reload_result edit_file(const char *path, const char *old, const char *text);
#define edit(old, text) edit_file("game.xml", old, text)
// Writes a file, and reloads it from the disk.
tn_reload_result save_file(const char *path, const char *text);
// The text of a span, until the next call.
const char *text_of(tn_span span);

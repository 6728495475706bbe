// A stage runs a headless game from XML text, in a folder of its own. A failure fails the test.
//
//     stage *s = stage_play("<object name='cart'><Mover velocity='1 0 0'/></object>");
//     stage_tick(s, 60);
//     assert_float_equal(stage_number(s, "cart.position.x"), 1, 1e-4);
//     stage_close(s);
//
// XML that has no "<game" in it is the contents of the game's one screen, "main".
#pragma once

#include <tenon/engine.h>

typedef struct stage {
    tn_engine_def def; // Set `pictures`, `record_audio`, `width` and so on before stage_start.
    tn_app app;        // The same for `components` and `setup`.
    tn_engine *engine;
    tn_diagnostics *diagnostics;
    char folder[512];
    char path[1024];
} stage;

// Makes an empty stage. Its pictures are 320 by 240.
stage *stage_open(void);
// Puts a file in the game's folder, making the folders in `name`. stage_copy also takes a folder.
void stage_write(stage *s, const char *name, const void *bytes, size_t size);
void stage_write_text(stage *s, const char *name, const char *text);
void stage_copy(stage *s, const char *name, const char *from);
// The full path of a file in the game's folder. It holds until the next call.
const char *stage_path(stage *s, const char *name);
// Writes game.xml and starts the game. stage_try_start gives false where stage_start fails the
// test.
void stage_start(stage *s, const char *xml);
bool stage_try_start(stage *s, const char *xml);
// stage_open, then stage_start.
stage *stage_play(const char *xml);
// Destroys the game. Its folder goes when the program ends.
void stage_close(stage *s);

void stage_tick(stage *s, int ticks);
// Holds an action of player 1 for that many ticks.
void stage_hold(stage *s, const char *action, int ticks);
// Runs the steps of a play script, such as "<press action='jump' player='2'/><wait ticks='9'/>".
void stage_script(stage *s, const char *steps);
// The same, but false where that fails the test.
bool stage_try_script(stage *s, const char *steps);

// The topmost screen's world, and an object in it by its path.
tn_world *stage_world(stage *s);
tn_object stage_object(stage *s, const char *path);
// Values by address. stage_number also takes an int, an enum or a bool.
float stage_number(stage *s, const char *address);
tn_vec3 stage_vec3(stage *s, const char *address);
const char *stage_text(stage *s, const char *address);
void stage_set(stage *s, const char *address, const char *text);

// True if some diagnostic, as "file:line:column: severity: message", contains `text`.
bool stage_reported(const stage *s, const char *text);

// Draws, and gives the picture as rows of RGBA from the top. The caller frees it.
unsigned char *stage_pixels(stage *s, int *width, int *height);
// The sound of all ticks so far, as pairs of left and right at 48 kHz. The caller frees it.
int16_t *stage_sound(stage *s, size_t *frames);

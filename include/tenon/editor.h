// The editor, for a game that has components written in C. Link Tenon::editor in place of
// Tenon::tenon: it holds the whole engine too.
#pragma once

#include <tenon/engine.h>

TN_API_BEGIN

// The whole of the `tenon-editor` program, for the app's components too. `app` may be NULL. It
// takes the arguments of `tenon edit`, and otherwise works as tn_main does.
// Name the program as the game's with "-editor" added, and the game's `edit` command starts it.
int tn_editor_main(int argc, char **argv, const tn_app *app);

TN_API_END

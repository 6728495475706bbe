// Components in Lua, for whoever starts a game.
#pragma once

#include "base/text.h"
#include "scene/scripting.h"

// The provider of the service tn_scripting.
tn_scripting tn_lua_scripting(void);
// Appends annotations for the Lua language server: the script API, and every registered type.
void tn_lua_annotate(const tn_registry *registry, tn_text *text);

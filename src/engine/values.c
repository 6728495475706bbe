// Reading and writing a game's values by their addresses.
#include "engine/engine.h"

#include "scene/address.h"

#include <tenon/history.h>

static bool are_given(tn_engine *engine, const char *address, const void *value)
{
    return (address && value) || tn_error(engine->diagnostics, TN_NOWHERE, "bad-argument",
                                          "an address or its value is NULL");
}

bool tn_engine_get(tn_engine *engine, const char *address, tn_value *value)
{
    return tn_require_started(engine, "read a value") && are_given(engine, address, value) &&
           tn_address_get(engine->game, address, value, NULL, TN_NOWHERE);
}

bool tn_engine_set(tn_engine *engine, const char *address, const char *text)
{
    if (!tn_engine_load(engine) || !are_given(engine, address, text))
        return false;
    if (engine->stage != TN_ENGINE_STARTED)
        return tn_address_override(engine->scene, address, text, TN_NOWHERE) &&
               tn_engine_keep_text(engine, &address) && tn_engine_keep_text(engine, &text) &&
               (tn_array_push(engine->def.allocator, &engine->overrides,
                              (tn_override){address, text}) ||
                tn_engine_out_of_memory(engine));
    if (!tn_address_set(engine->game, address, text, TN_NOWHERE))
        return false;
    tn_history_note_edit(engine->game);
    tn_each (feature, &engine->features)
        if (feature->value_set)
            feature->value_set(engine, feature->context, address, text);
    return true;
}

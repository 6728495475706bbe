#include "engine/engine.h"

#include "input/bindings.h"

enum { FULL_SCREEN_KEY = 11 };

bool tn_engine_add_feature(tn_engine *engine, const tn_feature *feature)
{
    if (tn_array_push(engine->def.allocator, &engine->features, *feature))
        return true;
    if (feature->destroy)
        feature->destroy(engine, feature->context);
    return tn_engine_out_of_memory(engine);
}

void *tn_feature_context(tn_engine *engine, size_t size)
{
    void *context = tn_arena_alloc(&engine->arena, size);
    if (!context)
        tn_engine_out_of_memory(engine);
    return context;
}

void tn_features_destroy(tn_engine *engine)
{
    while (engine->features.count) {
        const tn_feature *feature = &engine->features.items[--engine->features.count];
        if (feature->destroy)
            feature->destroy(engine, feature->context);
    }
    tn_array_free(engine->def.allocator, &engine->features);
}

static bool is_bound(const tn_bindings *bindings, SDL_Scancode key)
{
    tn_each (binding, &bindings->list)
        if (binding->kind == TN_CONTROL_KEY && binding->code == (int)key)
            return true;
    return false;
}

// This runs inside SDL's pump, so the key waits for tn_deliver_debug_keys.
static bool note_key(void *context, SDL_Event *event)
{
    tn_engine *engine = context;
    const SDL_KeyboardEvent *key = &event->key;
    if (event->type != SDL_EVENT_KEY_DOWN || key->scancode < SDL_SCANCODE_F1 ||
        key->scancode > SDL_SCANCODE_F12 || is_bound(engine->bindings, key->scancode) ||
        SDL_GetWindowFromEvent(event) != tn_window_native(engine->shown))
        return true;
    tn_debug_key pressed = {.number = (int)(key->scancode - SDL_SCANCODE_F1) + 1,
                            .shift = key->mod & SDL_KMOD_SHIFT,
                            .repeat = key->repeat};
    return tn_array_push(engine->def.allocator, &engine->debug_keys, pressed);
}

void tn_watch_debug_keys(tn_engine *engine)
{
    SDL_AddEventWatch(note_key, engine);
}

void tn_deliver_debug_keys(tn_engine *engine)
{
    tn_each (key, &engine->debug_keys) {
        SDL_WindowFlags flags = SDL_GetWindowFlags(tn_window_native(engine->shown));
        if (key->number == FULL_SCREEN_KEY && !key->repeat)
            tn_window_set_fullscreen(engine->shown, !(flags & SDL_WINDOW_FULLSCREEN));
        tn_each (feature, &engine->features)
            if (feature->debug_key)
                feature->debug_key(engine, feature->context, *key);
    }
    engine->debug_keys.count = 0;
}

void tn_forget_debug_keys(tn_engine *engine)
{
    if (engine->shown)
        SDL_RemoveEventWatch(note_key, engine);
    tn_array_free(engine->def.allocator, &engine->debug_keys);
}

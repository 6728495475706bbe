// From the window's events to actions.
#include "input/bindings.h"

#include "game/actions.h"

#include <string.h>

// An axis lets go a little inside its dead zone, so that a trembling stick does not press again.
#define LET_GO 0.85f
#define LEAST_VALUE 0.001f

static float read_axis(tn_binding *binding, int player, float position)
{
    unsigned bit = 1u << player;
    float travel = binding->half ? position * (float)binding->half : fabsf(position);
    if (travel <= binding->dead_zone * (binding->outside & bit ? LET_GO : 1)) {
        binding->outside &= ~bit;
        return 0;
    }
    binding->outside |= bit;
    float value = fmaxf((travel - binding->dead_zone) / (1 - binding->dead_zone), LEAST_VALUE);
    return binding->half ? value : copysignf(value, position);
}

// `player` counts from 0.
static float read_control(const tn_bindings *bindings, tn_binding *binding, int player)
{
    const tn_gamepad *gamepad = &bindings->gamepads[player];
    switch (binding->kind) {
    case TN_CONTROL_KEY: return bindings->keys[binding->code];
    case TN_CONTROL_MOUSE: return bindings->mouse[binding->code];
    case TN_CONTROL_BUTTON: return gamepad->buttons[binding->code];
    default: return read_axis(binding, player, gamepad->axes[binding->code]);
    }
}

void tn_bindings_refresh(tn_bindings *bindings)
{
    for (int player = 0; player < TN_MAX_PLAYERS; player++) {
        float values[TN_MAX_ACTIONS] = {0};
        tn_each (binding, &bindings->list) {
            float value =
                binding->players >> player & 1 ? read_control(bindings, binding, player) : 0;
            if (fabsf(value) > fabsf(values[binding->action]))
                values[binding->action] = value;
        }
        for (int action = 0; action < tn_actions_count(bindings->actions); action++)
            tn_actions_set_by_device(bindings->actions, player + 1, action, values[action]);
    }
}

static void release_all(tn_bindings *bindings)
{
    memset(bindings->keys, 0, sizeof bindings->keys);
    memset(bindings->mouse, 0, sizeof bindings->mouse);
    for (int player = 0; player < TN_MAX_PLAYERS; player++)
        bindings->gamepads[player] = (tn_gamepad){.device = bindings->gamepads[player].device};
}

static tn_gamepad *find_gamepad(tn_bindings *bindings, SDL_JoystickID id)
{
    for (tn_gamepad *gamepad = bindings->gamepads; gamepad < bindings->gamepads + TN_MAX_PLAYERS;
         gamepad++)
        if (gamepad->device && SDL_GetGamepadID(gamepad->device) == id)
            return gamepad;
    return NULL;
}

// Gives each player without a gamepad one that nobody has, so a fifth waits for a free place.
static void seat_gamepads(tn_bindings *bindings)
{
    SDL_JoystickID *ids = SDL_GetGamepads(NULL);
    const SDL_JoystickID *next = ids;
    for (int player = 0; ids && player < TN_MAX_PLAYERS; player++) {
        tn_gamepad *gamepad = &bindings->gamepads[player];
        for (; !gamepad->device && *next; next++) {
            if (find_gamepad(bindings, *next))
                continue;
            gamepad->device = SDL_OpenGamepad(*next);
            if (gamepad->device)
                SDL_SetGamepadPlayerIndex(gamepad->device, player);
        }
    }
    SDL_free(ids);
}

static void close_gamepad(tn_gamepad *gamepad)
{
    if (gamepad->device)
        SDL_CloseGamepad(gamepad->device);
    *gamepad = (tn_gamepad){0};
}

static void handle_gamepad(tn_bindings *bindings, const SDL_Event *event)
{
    tn_gamepad *gamepad = NULL;
    switch (event->type) {
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        gamepad = find_gamepad(bindings, event->gaxis.which);
        if (gamepad && event->gaxis.axis < SDL_GAMEPAD_AXIS_COUNT)
            gamepad->axes[event->gaxis.axis] =
                fmaxf((float)event->gaxis.value / SDL_JOYSTICK_AXIS_MAX, -1);
        break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        gamepad = find_gamepad(bindings, event->gbutton.which);
        if (gamepad && event->gbutton.button < SDL_GAMEPAD_BUTTON_COUNT)
            gamepad->buttons[event->gbutton.button] = event->gbutton.down;
        break;
    default:
        gamepad = find_gamepad(bindings, event->gdevice.which);
        if (gamepad && event->type == SDL_EVENT_GAMEPAD_REMOVED)
            close_gamepad(gamepad);
        seat_gamepads(bindings);
    }
}

// SDL counts in the desktop's units, which may be several pixels.
static tn_vec2 in_pixels(const tn_bindings *bindings, float x, float y)
{
    float density = SDL_GetWindowPixelDensity(tn_window_native(bindings->window));
    return (tn_vec2){x * density, y * density};
}

static bool is_captured(const tn_bindings *bindings)
{
    return SDL_GetWindowRelativeMouseMode(tn_window_native(bindings->window));
}

static void handle_mouse(tn_bindings *bindings, const SDL_Event *event)
{
    if (event->type == SDL_EVENT_MOUSE_MOTION) {
        const SDL_MouseMotionEvent *motion = &event->motion;
        if (is_captured(bindings))
            tn_actions_move(bindings->actions, in_pixels(bindings, motion->xrel, motion->yrel), 0);
        else
            tn_actions_point(bindings->actions, in_pixels(bindings, motion->x, motion->y));
    } else if (event->type == SDL_EVENT_MOUSE_WHEEL) {
        tn_actions_move(bindings->actions, (tn_vec2){0, 0}, event->wheel.y);
        // A notch is a tap: down here, and up at the refresh that follows every event.
        bool *notch = &bindings->mouse[event->wheel.integer_y > 0 ? TN_WHEEL_UP : TN_WHEEL_DOWN];
        *notch = event->wheel.integer_y != 0;
        tn_bindings_refresh(bindings);
        *notch = false;
    } else if (event->button.button < TN_WHEEL_UP) {
        if (!is_captured(bindings))
            tn_actions_point(bindings->actions,
                             in_pixels(bindings, event->button.x, event->button.y));
        bindings->mouse[event->button.button] = event->button.down;
    }
}

void tn_bindings_handle(void *context, const SDL_Event *event)
{
    tn_bindings *bindings = context;
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        if (!event->key.repeat && (unsigned)event->key.scancode < SDL_SCANCODE_COUNT)
            bindings->keys[event->key.scancode] = event->key.down;
        break;
    case SDL_EVENT_MOUSE_MOTION: handle_mouse(bindings, event); return;
    case SDL_EVENT_MOUSE_WHEEL:
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP: handle_mouse(bindings, event); break;
    case SDL_EVENT_GAMEPAD_ADDED:
    case SDL_EVENT_GAMEPAD_REMOVED:
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP: handle_gamepad(bindings, event); break;
    case SDL_EVENT_WINDOW_FOCUS_LOST: release_all(bindings); break;
    case SDL_EVENT_WINDOW_MOUSE_LEAVE: tn_actions_leave(bindings->actions); return;
    case SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED:
        tn_actions_set_view_size(bindings->actions, tn_window_size(bindings->window));
        return;
    default: return;
    }
    tn_bindings_refresh(bindings);
}

void tn_bindings_connect(tn_bindings *bindings, tn_window *window)
{
    if (!bindings)
        return;
    tn_bindings_disconnect(bindings);
    if (!window)
        return;
    bindings->window = window;
    tn_window_listen(window, tn_bindings_handle, bindings);
    tn_actions_set_view_size(bindings->actions, tn_window_size(window));
    bindings->has_gamepads = SDL_InitSubSystem(SDL_INIT_GAMEPAD);
    if (bindings->has_gamepads)
        seat_gamepads(bindings);
    else
        tn_warning(bindings->diagnostics, TN_NOWHERE, "no-gamepads", "gamepads cannot be used: %s",
                   SDL_GetError());
}

void tn_bindings_disconnect(tn_bindings *bindings)
{
    if (!bindings->window)
        return;
    for (int player = 0; player < TN_MAX_PLAYERS; player++)
        close_gamepad(&bindings->gamepads[player]);
    if (bindings->has_gamepads)
        SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
    release_all(bindings);
    tn_bindings_refresh(bindings);
    tn_window_listen(bindings->window, NULL, NULL);
    bindings->window = NULL;
}

const char *tn_bindings_gamepad(const tn_bindings *bindings, int player)
{
    if (!bindings || player < 1 || player > TN_MAX_PLAYERS ||
        !bindings->gamepads[player - 1].device)
        return NULL;
    const char *name = SDL_GetGamepadName(bindings->gamepads[player - 1].device);
    return name ? name : "Gamepad";
}

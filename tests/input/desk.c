#include "desk.h"

#include "support/allocator.h"

tn_game *game;
tn_window *window;
tn_bindings *bindings;
tn_diagnostics *errors;
static test_allocator heap;

int set_up_desk(void **state)
{
    (void)state;
    // An offscreen window has no focus, and the machine's own gamepads must not take a place.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT,
                "0x7e57/0x0001,0x7e57/0x0002,0x7e57/0x0003,0x7e57/0x0004,0x7e57/0x0005");
    game = tn_game_create(&(tn_game_def){.allocator = test_allocator_init(&heap)});
    errors = tn_game_diagnostics(game);
    window = tn_window_create(&(tn_window_def){"Test", 320, 200, .offscreen = true}, errors);
    bindings = tn_bindings_create(game);
    assert_no_errors(errors);
    tn_bindings_connect(bindings, window);
    next_frame();
    return 0;
}

int clear_desk(void **state)
{
    (void)state;
    tn_bindings_destroy(bindings);
    tn_window_destroy(window);
    tn_game_destroy(game);
    assert_all_freed(&heap);
    return 0;
}

void send_event(SDL_Event event)
{
    // Every kind of event that names a window has it in the same place.
    event.window.windowID = SDL_GetWindowID(tn_window_native(window));
    assert_true(SDL_PushEvent(&event));
}

void key(SDL_Scancode code, bool down)
{
    send_event((SDL_Event){
        .key = {down ? SDL_EVENT_KEY_DOWN : SDL_EVENT_KEY_UP, .scancode = code, .down = down}});
}

const tn_input *next_frame(void)
{
    static tn_input input;
    tn_window_poll(window, 0);
    tn_actions_sample(tn_game_actions(game), &input);
    return &input;
}

const char *held_by(int player)
{
    static char names[1024];
    const tn_input *input = next_frame();
    names[0] = '\0';
    const char *name;
    for (int i = 0; (name = tn_actions_name(input->actions, i)); i++)
        if (tn_held(input, player, name))
            snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", *names ? " " : "",
                     name);
    return names;
}

bool bind_pairs(const char *const *pairs)
{
    tn_binding_attribute attributes[8];
    uint32_t count = 0;
    for (; *pairs; pairs += 2, count++) {
        tn_location at = {"game.xml", 7, 100 * (count + 1), (uint32_t)strlen(pairs[1])};
        attributes[count] = (tn_binding_attribute){pairs[0], pairs[1], {"game.xml", 7, 1, 1}, at};
    }
    return tn_bind_attributes(bindings, attributes, (int)count, (tn_location){"game.xml", 7, 1, 1});
}

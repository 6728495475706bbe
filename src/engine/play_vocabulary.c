#include "engine/play_vocabulary.h"

#include "base/name.h"

#include <tenon/input.h>
#include <tenon/media.h>

#define ATTRIBUTE(T, attribute, member, value_kind, ...) \
    {.name = attribute,                                  \
     .offset = offsetof(T, member),                      \
     .kind = TN_KIND_##value_kind,                       \
     .help = __VA_ARGS__}
#define ROOT(...) ATTRIBUTE(tn_play, __VA_ARGS__)
#define STEP(...) ATTRIBUTE(tn_play_step, __VA_ARGS__)

// clang-format off
static const tn_field root_attributes[] = {
    ROOT("name",   name,   STRING, "What the script shows, for the results of a test."),
    ROOT("screen", screen, STRING, "The screen to start on, in place of the game's init."),
    ROOT("format", format, INT,    "The version of the script's format.", .min = 1, .max = HUGE_VAL),
};

static const tn_field step_attributes[] = {
    STEP("action",   actions,   STRING, "An action, or several between spaces."),
    STEP("ticks",    ticks,     INT,    "How long it lasts, or may take.", .min = 0, .max = HUGE_VAL),
    STEP("player",   player,    INT,    "Who does it. The default is 1.", .min = 1, .max = TN_MAX_PLAYERS),
    STEP("strength", strength,  FLOAT,  "How far a stick is pushed, from -1 to 1.", .min = -1, .max = 1),
    STEP("x",        pointer.x, FLOAT,  "Pixels from the left."),
    STEP("y",        pointer.y, FLOAT,  "Pixels from the top."),
    STEP("widget",   widget,    STRING, "An object's first Button, or a widget such as shop.Button:go."),
    STEP("at",       goal,      STRING, "An object, or a point in the world."),
    STEP("value",    address,   STRING, "An address, such as player.Health.current."),
    STEP("equals",   equals,    STRING, "What the value must be."),
    STEP("above",    above,     FLOAT,  "The value must be more than this."),
    STEP("below",    below,     FLOAT,  "The value must be less than this."),
    STEP("within",   within,    FLOAT,  "How near is near enough. Of a picture, the share of pixels that may differ.", .min = 0, .max = HUGE_VAL),
    STEP("screen",   screen,    STRING, "The screen that must be on top."),
    STEP("object",   object,    STRING, "The object that the player moves."),
    STEP("to",       goal,      STRING, "Another object, or a point."),
    STEP("drive",    drives,    BOOL,   "Keeps forward held, and turns the object itself."),
    STEP("file",     file,      STRING, "A PNG, whose path starts at the working folder."),
    STEP("picture",  picture,   STRING, "The PNG that the game must look like. Its path starts at the script's folder."),
    STEP("width",    width,     INT,    "Of the picture, in pixels.", .min = 1, .max = TN_MAX_IMAGE_SIDE),
    STEP("height",   height,    INT,    "Of the picture, in pixels.", .min = 1, .max = TN_MAX_IMAGE_SIDE),
};

const tn_play_element tn_play_root = {"play", "Input to give a game, and what to expect of it.", "name screen format", 0, 0};

const tn_play_element tn_play_steps[TN_PLAY_VERB_COUNT] = {
    [TN_PLAY_HOLD]       = {"hold", "Holds actions.", "action ticks player strength", 2, 0},
    [TN_PLAY_PRESS]      = {"press", "Presses actions, and lets go.", "action player", 1, 1},
    [TN_PLAY_WAIT]       = {"wait", "Gives no input.", "ticks", 1, 0},
    [TN_PLAY_POINT]      = {"point", "Moves the pointer.", "x y widget at", 0, 1},
    [TN_PLAY_CLICK]      = {"click", "Moves the pointer, presses its button and lets go.", "x y widget at", 0, 2},
    [TN_PLAY_STEER]      = {"steer", "Holds directions so that an object goes straight to a goal.",
                            "object to within ticks drive player strength", 2, 3600},
    [TN_PLAY_EXPECT]     = {"expect", "Checks a value, the screen on top, or the picture.",
                            "value equals above below within screen ticks picture width height", 0, 0},
    [TN_PLAY_SCREENSHOT] = {"screenshot", "Writes a picture.", "file", 1, 0},
};
// clang-format on

const tn_field *tn_play_attribute(const tn_play_element *element, const char *name, size_t length)
{
    const tn_field *field = element == &tn_play_root ? root_attributes : step_attributes;
    while (!tn_name_equal_span(field->name, name, length))
        field++;
    return field;
}

#include "scene/vocabulary.h"

#include "scene/model.h"

#include <limits.h>

// An attribute that is parsed into a member of struct T, and one that is read as it stands.
#define VALUE(T, member, value_kind, ...) \
    {.name = #member,                     \
     .offset = offsetof(T, member),       \
     .kind = TN_KIND_##value_kind,        \
     .help = __VA_ARGS__}
#define TEXT(attribute, help_text) {.name = #attribute, .kind = TN_KIND_STRING, .help = help_text}
#define FLAG(attribute, help_text) {.name = #attribute, .kind = TN_KIND_BOOL, .help = help_text}
#define ATTRIBUTES(list) list, (int)TN_COUNT_OF(list)
#define BIT(tag) (1u << TN_TAG_##tag)

// clang-format off
static const tn_field game[] = {
    VALUE(tn_game_settings, name, STRING, "The game's name."),
    VALUE(tn_game_settings, init, STRING, "The first screens, bottom first. By default, the first one declared."),
    VALUE(tn_game_settings, format, INT, "The version of the file format.", .initial = 1, .min = 1, .max = INT_MAX),
    VALUE(tn_game_settings, title, STRING, "The window's title. By default, the game's name."),
    VALUE(tn_game_settings, width, INT, "The window's width.", .initial = 1280, .min = 1, .max = 16384, .unit = "pixels"),
    VALUE(tn_game_settings, height, INT, "The window's height.", .initial = 720, .min = 1, .max = 16384, .unit = "pixels"),
    VALUE(tn_game_settings, resizable, BOOL, "Lets the player resize the window.", .initial = 1),
    VALUE(tn_game_settings, fullscreen, BOOL, "Starts on the whole display."),
    VALUE(tn_game_settings, quality, ENUM, "How much work goes into the 3D picture. By default it suits the driver.", .choices = "auto low medium high"),
    VALUE(tn_game_settings, tick_rate, INT, "Ticks in a second.", .initial = 60, .min = 1, .max = TN_MAX_TICK_RATE),
    VALUE(tn_game_settings, variable_step, BOOL, "Runs one tick for each frame, however long that was."),
    VALUE(tn_game_settings, draw_on_demand, BOOL, "Draws only after something has changed."),
    VALUE(tn_game_settings, clear_color, COLOR, "What shows where nothing is drawn.", .initial_text = "cornflowerblue"),
    VALUE(tn_game_settings, gravity, VEC3, "The acceleration of falling bodies.", .initial_text = "0 -9.81 0", .unit = "m/s²"),
    VALUE(tn_game_settings, max_bodies, INT, "The most physics bodies on a screen. 0 for the default.", .max = INT_MAX),
    VALUE(tn_game_settings, max_contacts, INT, "The most pairs of bodies that touch at once. 0 for the default.", .max = INT_MAX),
};

static const tn_field path[] = {
    TEXT(dir, "A folder to search for assets."),
    TEXT(type, "Only for assets of this kind: model, texture, audio, font and so on."),
};

static const tn_field include[] = {TEXT(file, "The file to read.")};
static const tn_field script[] = {TEXT(file, "The script to read.")};

static const tn_field action[] = {
    TEXT(name, "The action's name."),
    TEXT(keys, "The keys that hold it, between spaces."),
    TEXT(buttons, "The gamepad buttons that hold it, between spaces."),
    TEXT(axis, "The gamepad axis that drives it."),
    TEXT(mouse, "The mouse buttons that hold it, between spaces."),
    TEXT(player, "The player whom these bindings are for, from 1."),
    TEXT(dead_zone, "How far the axis moves before it counts, from 0 to 0.95."),
};

static const tn_field screen[] = {
    TEXT(name, "The screen's name, without spaces."),
    VALUE(tn_screen_flags, visible, BOOL, "Whether it is drawn.", .initial = 1),
    VALUE(tn_screen_flags, input_disabled, BOOL, "It sees every action as released."),
    VALUE(tn_screen_flags, blocks_update, BOOL, "Freezes the screens below it."),
    VALUE(tn_screen_flags, blocks_draw, BOOL, "Hides the screens below it."),
    VALUE(tn_screen_flags, blocks_input, BOOL, "Keeps input from the screens below it."),
    VALUE(tn_screen_flags, overrides_update, BOOL, "Updates even under a screen that blocks that."),
    VALUE(tn_screen_flags, overrides_draw, BOOL, "Draws even under a screen that blocks that."),
    VALUE(tn_screen_flags, overrides_input, BOOL, "Reads input even under a screen that blocks that."),
};

static const tn_field screen_system[] = {
    TEXT(class, "A system that the game has registered."),
    VALUE(tn_system_use, enabled, BOOL, "Whether it updates.", .initial = 1),
    VALUE(tn_system_use, visible, BOOL, "Whether it draws.", .initial = 1),
    VALUE(tn_system_use, update_order, INT, "Lower updates first."),
    VALUE(tn_system_use, draw_order, INT, "Lower draws first."),
};

static const tn_field object[] = {
    [TN_OBJECT_NAME] = TEXT(name, "Unique among its siblings, and without '.', '/' or ':'."),
    [TN_OBJECT_EXTENDS] = TEXT(extends, "The types that it starts from, applied left to right."),
    [TN_OBJECT_POSITION] = VALUE(tn_object_values, position, VEC3, "Where it is, relative to its parent.", .unit = "m"),
    [TN_OBJECT_ROTATION] = VALUE(tn_object_values, rotation, ROTATION, "Pitch (x), yaw (y) and roll (z).", .unit = "degrees"),
    [TN_OBJECT_SCALE] = VALUE(tn_object_values, scale, VEC3, "Its size along each axis, or one number for all.", .initial = 1, .uniform = true),
    [TN_OBJECT_TAGS] = VALUE(tn_object_values, tags, STRING, "Words to find it by, between spaces."),
    [TN_OBJECT_ENABLED] = VALUE(tn_object_values, enabled, BOOL, "Whether it and its children run.", .initial = 1),
    [TN_OBJECT_REMOVE] = FLAG(remove, "Drops the inherited child of this name."),
};

static const tn_field component[] = {
    [TN_PART_CLASS] = TEXT(class, "Its class. Only the last dotted part counts, without a trailing 'Component'."),
    [TN_PART_NAME] = TEXT(name, "Tells several components of a class apart."),
    [TN_PART_ENABLED] = {.name = "enabled", .kind = TN_KIND_BOOL, .help = "Whether it and its child components run.", .initial = 1},
    [TN_PART_REMOVE] = FLAG(remove, "Drops the inherited component."),
};

static const tn_field on[] = {
    TEXT(event, "Acts when the component or object that holds this raises the event. 'start' is the first tick of an object or a screen."),
    TEXT(action, "Acts when any player presses the action."),
    TEXT(if, "Acts only if this holds, as in 'other.Inventory.items has key' or 'value >= 3'."),
    TEXT(unless, "Acts only if this does not hold."),
    FLAG(once, "Acts only the first time, for each object."),
    {.name = "after", .kind = TN_KIND_FLOAT, .help = "How long it waits before it acts.", .max = 1e9, .unit = "s"},
    TEXT(set, "The address of a field to write. It may start with 'self' or 'other'."),
    TEXT(to, "The value for 'set'."),
    {.name = "over", .kind = TN_KIND_FLOAT, .help = "How long 'set' takes to ease to its value.", .max = 1e9, .unit = "s"},
    TEXT(add, "The address of a number, vector, rotation or colour to add to."),
    TEXT(by, "What 'add' adds. For a number, 1 by default."),
    TEXT(toggle, "The address of a boolean to turn over."),
    TEXT(from, "In place of 'to', 'by' or 'with': an address to read, or 'value' for what the event carries."),
    TEXT(times, "Multiplies what 'from' gives: a number, or the address of one."),
    TEXT(call, "The address of a method to call, as object.Class.method."),
    TEXT(with, "The arguments for 'call', with ';' between them."),
    TEXT(spawn, "A type to make an object of."),
    TEXT(at, "The object at whose position 'spawn' makes it. By default, self."),
    TEXT(destroy, "An object to destroy."),
    TEXT(pop, "A screen to remove, or true for this one."),
    TEXT(restart, "A screen to make afresh, or true for this one."),
    TEXT(switch, "A screen to put in the place of this one."),
    TEXT(switch_all, "A screen to put in the place of all."),
    TEXT(push, "A screen to put on top."),
    TEXT(loading, "A screen to show while the new one loads in the background."),
    TEXT(save, "A slot to save the game in, at the end of the tick."),
    TEXT(load, "A slot to load the game from, at the end of the tick."),
    FLAG(quit, "Ends the game."),
};

#define IN_GAME (BIT(PATH) | BIT(INCLUDE) | BIT(ACTION) | BIT(SCRIPT) | BIT(TYPE) | BIT(SCREEN) | BIT(GAMESTATE))
#define IN_SCREEN (BIT(OBJECT) | BIT(INCLUDE) | BIT(SYSTEM) | BIT(ON))
#define IN_OBJECT (BIT(OBJECT) | BIT(COMPONENT) | BIT(ON))

const tn_element_def tn_vocabulary[TN_TAG_COUNT] = {
    [TN_TAG_GAME] = {"game", "The root of a game.", ATTRIBUTES(game), IN_GAME, NULL},
    [TN_TAG_TYPES] = {"types", "The root of a file of types.", NULL, 0, IN_GAME, NULL},
    [TN_TAG_OBJECTS] = {"objects", "The root of a file of objects, for a screen to include.", NULL, 0, BIT(OBJECT) | BIT(INCLUDE), NULL},
    [TN_TAG_PATH] = {"path", "A search folder for assets.", ATTRIBUTES(path), 0, "dir"},
    [TN_TAG_INCLUDE] = {"include", "Reads types and screens from a file, or inside a screen, objects.", ATTRIBUTES(include), 0, "file"},
    [TN_TAG_ACTION] = {"action", "Declares an input action and binds it.", ATTRIBUTES(action), 0, "name"},
    [TN_TAG_TYPE] = {"type", "A reusable object.", object, TN_OBJECT_REMOVE, IN_OBJECT, "name"},
    [TN_TAG_SCREEN] = {"screen", "A world of objects, with its systems.", ATTRIBUTES(screen), IN_SCREEN, "name"},
    [TN_TAG_GAMESTATE] = {"gamestate", "The same as a screen.", ATTRIBUTES(screen), IN_SCREEN, "name"},
    [TN_TAG_SYSTEM] = {"system", "Puts a system on the screen.", ATTRIBUTES(screen_system), 0, "class"},
    [TN_TAG_OBJECT] = {"object", "An object, with its components and children.", ATTRIBUTES(object), IN_OBJECT, NULL},
    [TN_TAG_ON] = {"on", "Does something when an event fires or an action is pressed.", ATTRIBUTES(on), 0, NULL},
    [TN_TAG_COMPONENT] = {"component", "A component in the long form.", ATTRIBUTES(component), BIT(COMPONENT) | BIT(ON), "class"},
    [TN_TAG_SCRIPT] = {"script", "Reads a Lua file that declares classes of component.", ATTRIBUTES(script), 0, "file"},
};
// clang-format on

tn_tag tn_tag_of(const char *name)
{
    int tag = 0;
    while (tag < TN_TAG_COUNT && !tn_same_name(name, tn_vocabulary[tag].name))
        tag++;
    return (tn_tag)tag;
}

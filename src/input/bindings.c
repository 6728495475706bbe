// From the names of controls to bindings.
#include "input/bindings.h"

#include "base/name.h"
#include "base/report.h"

#include <string.h>

#define MAX_DEAD_ZONE 0.95f
#define SEPARATORS " \t\r\n,"

// A menu's stick must move further, so that one that is a little off "down" does not also go right.
static const tn_binding_def defaults[] = {
    {"forward", "w up", .buttons = "dpad_up", .axis = "-left_y", .dead_zone = TN_DEAD_ZONE},
    {"back", "s down", .buttons = "dpad_down", .axis = "+left_y", .dead_zone = TN_DEAD_ZONE},
    {"left", "a left", .buttons = "dpad_left", .axis = "-left_x", .dead_zone = TN_DEAD_ZONE},
    {"right", "d right", .buttons = "dpad_right", .axis = "+left_x", .dead_zone = TN_DEAD_ZONE},
    {"jump", "space", .buttons = "south"},
    {"use", "e", .buttons = "west"},
    {"pause", "escape p", .buttons = "start"},
    {"ui_up", "w up", .buttons = "dpad_up", .axis = "-left_y", .dead_zone = 0.6f},
    {"ui_down", "s down", .buttons = "dpad_down", .axis = "+left_y", .dead_zone = 0.6f},
    {"ui_left", "a left", .buttons = "dpad_left", .axis = "-left_x", .dead_zone = 0.6f},
    {"ui_right", "d right", .buttons = "dpad_right", .axis = "+left_x", .dead_zone = 0.6f},
    {"ui_accept", "enter keypad_enter space", .buttons = "south"},
    {"ui_back", "escape", .buttons = "east"},
    {"click", .mouse = "left"},
    {"look_left", .axis = "-right_x", .dead_zone = TN_DEAD_ZONE},
    {"look_right", .axis = "+right_x", .dead_zone = TN_DEAD_ZONE},
    {"look_up", .axis = "-right_y", .dead_zone = TN_DEAD_ZONE},
    {"look_down", .axis = "+right_y", .dead_zone = TN_DEAD_ZONE},
};

// Points at the word, when the text is known to be in the file as it stands here.
static tn_location word_location(tn_located_text list, const char *word, size_t length)
{
    tn_location at = list.at;
    if (at.column && at.length == strlen(list.text)) {
        at.column += (uint32_t)(word - list.text);
        at.length = (uint32_t)length;
    }
    return at;
}

static bool is_named(tn_control_kind kind, const char *word, size_t length)
{
    for (const tn_control_name *control = tn_control_tables[kind].names; control->name; control++)
        if (tn_name_equal_span(control->name, word, length))
            return true;
    return false;
}

static bool unknown_control(tn_bindings *bindings, tn_control_kind kind, const char *word,
                            size_t length, tn_location at)
{
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)TN_MIN(length, sizeof name - 1), word);
    const tn_control_table *table = &tn_control_tables[kind];
    for (tn_control_kind other = 0; other < TN_CONTROL_KINDS; other++)
        if (is_named(other, word, length))
            return tn_error(bindings->diagnostics, at, "unknown-control",
                            "there is no %s '%s'; that is a %s, which goes in '%s'", table->noun,
                            name, tn_control_tables[other].noun,
                            tn_control_tables[other].attribute);
    tn_suggestion suggestion = {.wrong = name};
    for (const tn_control_name *control = table->names; control->name; control++)
        tn_suggest(&suggestion, control->name);
    return tn_error(bindings->diagnostics, at, "unknown-control", "there is no %s '%s'%s",
                    table->noun, name, suggestion.text);
}

// Takes a '+' or '-' off either end of the word.
static int take_sign(const char **word, size_t *length)
{
    char first = **word, last = (*word)[*length - 1];
    bool leads = first == '+' || first == '-';
    if (*length == 1 || (!leads && last != '+' && last != '-'))
        return 0;
    *word += leads;
    *length -= 1;
    return (leads ? first : last) == '+' ? 1 : -1;
}

static bool add_word(tn_bindings *bindings, tn_binding binding, const char *word, size_t length,
                     tn_location at)
{
    if (binding.kind == TN_CONTROL_AXIS)
        binding.half = take_sign(&word, &length);
    if (!is_named(binding.kind, word, length))
        return unknown_control(bindings, binding.kind, word, length, at);
    for (const tn_control_name *control = tn_control_tables[binding.kind].names; control->name;
         control++) {
        if (!tn_name_equal_span(control->name, word, length))
            continue;
        binding.code = control->code;
        if (binding.half < 0 && binding.code >= SDL_GAMEPAD_AXIS_LEFT_TRIGGER)
            return tn_error(bindings->diagnostics, at, "bad-value", "'%s' has no negative half",
                            control->name);
        if (!tn_array_push(bindings->allocator, &bindings->list, binding))
            return tn_error(bindings->diagnostics, at, "out-of-memory", "out of memory");
    }
    return true;
}

static bool add_list(tn_bindings *bindings, tn_binding binding, tn_located_text list)
{
    bool ok = true;
    for (const char *word = list.text; word && *(word += strspn(word, SEPARATORS));) {
        size_t length = strcspn(word, SEPARATORS);
        ok &= add_word(bindings, binding, word, length, word_location(list, word, length));
        word += length;
    }
    return ok;
}

static unsigned players_of(tn_control_kind kind, int player)
{
    if (player)
        return 1u << (player - 1);
    return kind == TN_CONTROL_KEY || kind == TN_CONTROL_MOUSE ? 1 : (1u << TN_MAX_PLAYERS) - 1;
}

bool tn_declare_binding(tn_bindings *bindings, const tn_binding_request *given, bool sound)
{
    int action = tn_actions_declare(bindings->actions, given->action.text, given->action.at);
    bool ok = sound && action >= 0;
    int player = 0;
    if (given->player >= 0 && given->player <= TN_MAX_PLAYERS &&
        given->player == floor(given->player))
        player = (int)given->player;
    else
        ok = tn_error(bindings->diagnostics, given->player_at, "out-of-range",
                      "'player' must be a whole number from 1 to %d, or 0 for each player",
                      TN_MAX_PLAYERS);
    float dead_zone = 0;
    if (given->dead_zone >= 0 && given->dead_zone < 1 && (float)given->dead_zone <= MAX_DEAD_ZONE)
        dead_zone = (float)given->dead_zone;
    else
        ok = tn_error(bindings->diagnostics, given->dead_zone_at, "out-of-range",
                      "'dead_zone' must be from 0 to 0.95");

    uint32_t count = bindings->list.count;
    for (tn_control_kind kind = 0; kind < TN_CONTROL_KINDS; kind++) {
        tn_binding binding = {kind, .action = action, .dead_zone = dead_zone,
                              .players = players_of(kind, player)};
        ok &= add_list(bindings, binding, given->lists[kind]);
    }
    if (!ok) {
        bindings->list.count = count;
        return false;
    }
    // The defaults come first.
    tn_each (old, &bindings->list) {
        if (!old->is_default)
            break;
        if (old->action == action && given->lists[old->kind].text)
            old->players &= ~players_of(old->kind, player);
    }
    if (bindings->window)
        tn_bindings_refresh(bindings);
    return true;
}

tn_binding_def tn_default_binding_def(void)
{
    return (tn_binding_def){.dead_zone = TN_DEAD_ZONE};
}

bool tn_bind(tn_bindings *bindings, const tn_binding_def *def)
{
    if (!bindings)
        return false;
    if (!def)
        return tn_error(bindings->diagnostics, TN_NOWHERE, "bad-argument",
                        "a binding cannot be NULL");
    tn_binding_request given = {
        .action.text = def->action,
        .lists[TN_CONTROL_KEY].text = def->keys,
        .lists[TN_CONTROL_MOUSE].text = def->mouse,
        .lists[TN_CONTROL_BUTTON].text = def->buttons,
        .lists[TN_CONTROL_AXIS].text = def->axis,
        .player = def->player,
        .dead_zone = (double)def->dead_zone,
    };
    return tn_declare_binding(bindings, &given, true);
}

tn_bindings *tn_bindings_create(tn_game *game)
{
    if (!game)
        return NULL;
    tn_bindings *bindings = tn_new(tn_game_allocator(game), tn_bindings);
    if (!bindings) {
        tn_report_no_memory(tn_game_diagnostics(game));
        return NULL;
    }
    bindings->allocator = tn_game_allocator(game);
    bindings->diagnostics = tn_game_diagnostics(game);
    bindings->actions = tn_game_actions(game);
    for (size_t i = 0; i < TN_COUNT_OF(defaults); i++) {
        if (!tn_bind(bindings, &defaults[i])) {
            tn_bindings_destroy(bindings);
            return NULL;
        }
    }
    tn_each (binding, &bindings->list)
        binding->is_default = true;
    return bindings;
}

void tn_bindings_destroy(tn_bindings *bindings)
{
    if (!bindings)
        return;
    tn_bindings_disconnect(bindings);
    tn_array_free(bindings->allocator, &bindings->list);
    tn_delete(bindings->allocator, bindings);
}

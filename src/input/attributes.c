// The attributes of an <action> element.
#include "input/bindings.h"

#include "base/name.h"
#include "base/number.h"

#include <string.h>

static bool read_number(tn_bindings *bindings, const tn_binding_attribute *attribute,
                        double *number)
{
    const char *at = attribute->value + strspn(attribute->value, " \t\r\n");
    double read = 0;
    if (tn_read_number(&at, &read) && !at[strspn(at, " \t\r\n")]) {
        *number = read;
        return true;
    }
    return tn_error(bindings->diagnostics, attribute->value_at, "bad-value",
                    "'%s' must be a number, not '%s'%s", attribute->name, attribute->value,
                    *at == ',' ? "; write a point in place of the decimal comma" : "");
}

// The attributes that are not lists of controls are numbered after those that are.
enum { NAME = TN_CONTROL_KINDS, PLAYER, DEAD_ZONE, ATTRIBUTES };

// -1 after an error.
static int identify(tn_bindings *bindings, const tn_binding_attribute *attribute)
{
    static const char *const others[] = {"name", "player", "dead_zone"};
    tn_suggestion suggestion = {.wrong = attribute->name};
    for (int i = 0; i < ATTRIBUTES; i++) {
        const char *name = i < NAME ? tn_control_tables[i].attribute : others[i - NAME];
        if (tn_name_equal(attribute->name, name))
            return i;
        tn_suggest(&suggestion, name);
    }
    tn_error(bindings->diagnostics, attribute->name_at, "unknown-attribute",
             "<action> has no attribute '%s'%s", attribute->name, suggestion.text);
    return -1;
}

static bool read_attribute(tn_bindings *bindings, const tn_binding_attribute *attribute,
                           tn_binding_request *given, unsigned *seen)
{
    int which = identify(bindings, attribute);
    if (which < 0)
        return false;
    if (*seen & 1u << which)
        return tn_error(bindings->diagnostics, attribute->name_at, "duplicate-attribute",
                        "<action> has '%s' twice", attribute->name);
    *seen |= 1u << which;

    tn_located_text value = {attribute->value, attribute->value_at};
    switch (which) {
    case PLAYER:
        given->player_at = value.at;
        return read_number(bindings, attribute, &given->player);
    case DEAD_ZONE:
        given->dead_zone_at = value.at;
        return read_number(bindings, attribute, &given->dead_zone);
    case NAME: given->action = value; return true;
    default: given->lists[which] = value; return true;
    }
}

bool tn_bind_attributes(tn_bindings *bindings, const tn_binding_attribute *attributes, int count,
                        tn_location at)
{
    if (!bindings)
        return false;
    tn_binding_request given = {.dead_zone = (double)TN_DEAD_ZONE};
    bool sound = true;
    unsigned seen = 0;
    for (int i = 0; attributes && i < count; i++)
        sound &= read_attribute(bindings, &attributes[i], &given, &seen);
    if (!given.action.text)
        return tn_error(bindings->diagnostics, at, "missing-attribute", "<action> needs a name");
    return tn_declare_binding(bindings, &given, sound);
}

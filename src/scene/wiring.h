// <on>: what a game does when an event fires or an action is pressed, with no code.
//
//   wire_read.c   reads the element
//   wire_check.c  checks it against each object that holds it
//   wire_texts.c  names each wire by its text, which is all that a world holds of it
//   wiring.c      hears events and actions, and chooses the wires that fire
//   wire_steps.c  does what one says
//   wire_timers.c keeps what `after` and `over` have yet to do
#pragma once

#include "scene/condition.h"

// The event of an object's or a screen's first tick. On an object with a component that declares an
// event of this name, it means that one.
#define TN_START "start"

typedef struct tn_argument {
    tn_value value;
    const char *text; // An object is looked for each time.
} tn_argument;

// Names of types and screens are read from the element each time, since that is rare.
struct tn_wire {
    tn_scene *scene;
    const tn_source *source;
    const tn_xml_element *element;
    const char *event, *action; // One is NULL.
    tn_wire *next;
    const tn_condition *when, *unless;
    const tn_address *set, *add, *toggle, *call;
    tn_setting value; // Of `to`.
    tn_value by;
    tn_operand *from, *times; // A `times` that is a plain number is NULL, and in `factor`.
    float factor;
    tn_argument arguments[TN_MAX_ARGUMENTS];
    int argument_count;
    float after, over;
    bool once, quits, reported;
};

static inline bool tn_is_start(const tn_wire *wire)
{
    return wire->event && tn_name_equal(wire->event, TN_START);
}

static inline tn_origin tn_wire_origin(const tn_wire *wire, const char *attribute)
{
    return (tn_origin){wire->source, wire->element, tn_xml_find(wire->element, attribute), NULL};
}

// The event's name as the class spells it, or NULL. Offers all of its events to `suggestion`.
const char *tn_declared_event(const tn_type_info *info, const char *name,
                              tn_suggestion *suggestion);
// Checks all that does not depend on where it stands, and puts it at the front of a list, which is
// thus in reverse order. `info` is the class that holds it, or NULL; `parent` is what holds it.
void tn_read_wire(tn_scene *scene, const tn_source *source, const tn_xml_element *element,
                  tn_tag parent, const tn_type_info *info, tn_wire **list);
// Checks the rest.
void tn_check_wire(tn_scene *scene, const tn_scope *scope, const tn_form_wire *placed);
// What `pop` or `restart` asks for: NULL for nothing, "" for the wire's own screen, or a name.
const char *tn_wired_screen(const tn_wire *wire, const char *verb);

// Gives `object` the form's wires in place of those that it has. It is null for a screen's own.
bool tn_connect_wires(tn_world *world, const tn_form *form, tn_object object);
// The components in which a world keeps its wiring.
bool tn_register_wiring(tn_registry *registry, tn_diagnostics *diagnostics);

// NULL for a world of a game with no files.
tn_scene *tn_scene_of(const tn_world *world);

// A wire, and the component that holds it.
typedef struct tn_known_wire {
    tn_string text;           // A constant.
    const tn_wire *wire;      // NULL if the text is faulty.
    const tn_type_info *info; // NULL if an object or a screen holds it.
    const char *name;
    int ordinal; // Among the components of that class and name.
    tn_xml *xml; // Its own document, if no file has it.
} tn_known_wire;

// A constant list of the texts of the form's wires. Null when it has none, or out of memory.
tn_list tn_wire_texts(tn_scene *scene, const tn_form *form);
// The wire of that text. One that the files no longer have is read from the text itself.
tn_known_wire tn_find_wire(tn_scene *scene, const char *text);
void tn_free_known_wires(tn_scene *scene);

// Does now what the wire says.
void tn_run_wire(const tn_known_wire *known, const tn_vantage *from);

TN_DECLARE(WireDelay);
TN_DECLARE(WireEase);
void tn_delay_wire(const tn_known_wire *known, const tn_vantage *from);
void tn_ease_wire(const tn_known_wire *known, const tn_vantage *from, tn_value start, tn_value end);
// Ends what wires are easing at that address.
void tn_stop_easing(tn_scene *scene, tn_world *world, const tn_address *address, tn_target target);

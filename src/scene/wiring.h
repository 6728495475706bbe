// <on>: what a game does when an event fires or an action is pressed, with no code.
#pragma once

#include "scene/model.h"

typedef struct tn_argument {
    tn_value value;
    const char *text; // An object is looked for each time.
} tn_argument;

// What to do is read from the element each time, since that is rare.
struct tn_wire {
    tn_scene *scene;
    const tn_source *source;
    const tn_xml_element *element;
    const char *event, *action; // One is NULL.
    tn_wire *next;
    tn_setting value; // Of `to`.
    tn_argument arguments[TN_MAX_ARGUMENTS];
    int argument_count;
    bool quits, reported;
};

// Checks all that does not depend on where it stands, and puts it at the front of a list, which is
// thus in reverse order. `info` is the class that holds it, or NULL; `parent` is what holds it.
void tn_read_wire(tn_scene *scene, const tn_source *source, const tn_xml_element *element,
                  tn_tag parent, const tn_type_info *info, tn_wire **list);
// Checks the rest.
void tn_check_wire(tn_scene *scene, const tn_scope *scope, const tn_form_wire *placed);
// Makes the form's wires work for `object`, which is null for a screen's own.
bool tn_connect_wires(tn_world *world, const tn_form *form, tn_object object);

// What follows "self" or "self/" at the start of a path, for that word. NULL if it starts
// otherwise.
const char *tn_path_after(const char *path, const char *word);
// What `pop` or `restart` asks for: NULL for nothing, "" for the wire's own screen, or a name.
const char *tn_wired_screen(const tn_wire *wire, const char *verb);

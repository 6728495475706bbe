// What `if` and `unless` say: "other.Inventory.items has key and not gate.Counter.value > 2".
#pragma once

#include "scene/address_check.h"
#include "scene/vantage.h"

// A value that is read when a wire fires: at an address, or an object itself, or with neither,
// what the event carries.
typedef struct tn_operand {
    const tn_address *address;
    const char *path;
    bool over_widget; // It is TN_OVER_WIDGET, and none of those.
    tn_field field;   // What it gives.
} tn_operand;

typedef struct tn_condition tn_condition;

// What reading needs to know of the wire.
typedef struct tn_wording {
    tn_scene *scene;
    tn_origin origin;
    tn_kind carries;
    const char *no_value; // The error for 'value'. NULL where there is one.
} tn_wording;

// Where a number or an operand may stand, this tells which is meant.
bool tn_is_literal_number(const char *text);

// These report their errors, and the scene owns their results.
const tn_address *tn_keep_address(tn_scene *scene, tn_origin origin, const char *text,
                                  tn_access access);
bool tn_read_operand(const tn_wording *wording, const char *text, tn_operand *operand);
const tn_condition *tn_read_condition(const tn_wording *wording);

bool tn_check_operand(const tn_outlook *outlook, const tn_operand *operand);
// Accepts NULL.
bool tn_check_condition(const tn_outlook *outlook, const tn_condition *condition);

// False when it is not there. The value belongs to `*world`.
bool tn_get_operand(const tn_vantage *from, const tn_operand *operand, tn_value *value,
                    tn_world **world);
bool tn_condition_holds(const tn_vantage *from, const tn_condition *condition);

// A cart that stands on the ground at y = 0, and someone to drive it.
#pragma once

#include "stage.h"

#include <stdio.h>

#define WHEEL(name, at, fields) \
    "<object name='" name "' position='" at "'><Wheel " fields "/></object>"
#define CART(attributes, fields)                                                       \
    "<object name='cart' " attributes                                                  \
    "><Collider size='1.6 0.5 2.6'/><DynamicPhysics mass='200'/>"                      \
    "<VehicleController " fields "/>" WHEEL("fl", "-0.8 -0.3 -0.9", "steers='true'")   \
        WHEEL("fr", "0.8 -0.3 -0.9", "steers='true'") WHEEL("bl", "-0.8 -0.3 0.9", "") \
            WHEEL("br", "0.8 -0.3 0.9", "") "</object>"
#define FARMER(at)                                                 \
    "<object name='farmer' position='" at                          \
    "' tags='player'><Collider shape='capsule' size='0.8 2 0.8'/>" \
    "<DynamicPhysics mass='70'/><Controller/><PlayerCamera/></object>"

// As stage_hold, for several actions with spaces between them.
static inline void hold_all(stage *s, const char *actions, int ticks)
{
    char script[128];
    snprintf(script, sizeof script, "<hold action='%s' ticks='%d'/>", actions, ticks);
    stage_script(s, script);
}

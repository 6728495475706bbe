// The members that every component with a body has.
#pragma once

// clang-format off
#define SURFACE_FIELDS                                                                            \
    TN_FIELD(friction, "How well it grips: 0 is ice, 1 is rubber.",                               \
             .initial = 0.5, .min = 0, .max = 1000),                                              \
    TN_FIELD(restitution, "How well it bounces: 0 not at all, 1 about as high as it fell.",      \
             .min = 0, .max = 1)

#define CONTACT_EVENTS                                                                            \
    TN_EVENT(collided, "It began to touch another object. Carries the speed at which they met.",  \
             .carries = TN_KIND_FLOAT),                                                           \
    TN_EVENT(separated, "It stopped touching another object.")
// clang-format on

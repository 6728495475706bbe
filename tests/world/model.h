// The world's rules, kept in the plainest way: arrays, linear searches and a list of requests.
#pragma once

#include <tenon/value.h>

enum { MODEL_OBJECTS = 400, MODEL_PARTS = 1200, MODEL_REQUESTS = 4000, NOBODY = -1 };

typedef struct model_object {
    bool alive, fresh, enabled;
    int parent;
    int pending_x, x;
    tn_object handle; // Stale while it is not alive.
} model_object;

typedef struct model_part {
    bool alive, leaving, enabled;
    int object, parent, sort;
    int value;
    long serial; // Orders the components of an object.
    tn_ref ref;
} model_part;

typedef enum model_action { MODEL_DESTROY, MODEL_REMOVE, MODEL_REPARENT } model_action;

typedef struct model_request {
    model_action action;
    int subject, parent;
} model_request;

typedef struct model {
    model_object objects[MODEL_OBJECTS];
    model_part parts[MODEL_PARTS];
    model_request requests[MODEL_REQUESTS];
    int request_count;
    long serial;
} model;

void model_ask(model *m, model_request request);
// Applies the requests in order, and gives the number of those that are errors.
int model_safe_point(model *m);
void model_commit(model *m);

bool model_object_enabled(const model *m, int object);
bool model_part_enabled(const model *m, int part);
int model_world_x(const model *m, int object);
// The object's first component of that sort, or NOBODY.
int model_find(const model *m, int object, int sort, bool even_leaving);

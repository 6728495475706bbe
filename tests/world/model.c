#include "model.h"

#include "support/test.h"

void model_ask(model *m, model_request request)
{
    if (m->request_count < MODEL_REQUESTS)
        m->requests[m->request_count++] = request;
    else
        fail_msg("the model has no room for more requests");
}

static void remove_part(model *m, int part)
{
    m->parts[part].alive = false;
    for (int i = 0; i < MODEL_PARTS; i++)
        if (m->parts[i].alive && m->parts[i].parent == part)
            remove_part(m, i);
}

static void destroy(model *m, int object)
{
    m->objects[object].alive = false;
    for (int i = 0; i < MODEL_PARTS; i++)
        if (m->parts[i].object == object)
            m->parts[i].alive = false;
    for (int i = 0; i < MODEL_OBJECTS; i++)
        if (m->objects[i].alive && m->objects[i].parent == object)
            destroy(m, i);
}

static bool reparent(model *m, int object, int parent)
{
    if (!m->objects[object].alive)
        return true;
    for (int above = parent; above != NOBODY; above = m->objects[above].parent)
        if (above == object || !m->objects[above].alive)
            return false;
    m->objects[object].parent = parent;
    return true;
}

int model_safe_point(model *m)
{
    int errors = 0;
    for (int i = 0; i < m->request_count; i++) {
        model_request request = m->requests[i];
        if (request.action == MODEL_DESTROY)
            destroy(m, request.subject);
        else if (request.action == MODEL_REMOVE)
            remove_part(m, request.subject);
        else
            errors += !reparent(m, request.subject, request.parent);
    }
    m->request_count = 0;
    for (int i = 0; i < MODEL_OBJECTS; i++)
        m->objects[i].fresh = false;
    return errors;
}

void model_commit(model *m)
{
    for (int i = 0; i < MODEL_OBJECTS; i++)
        m->objects[i].x = m->objects[i].pending_x;
}

bool model_object_enabled(const model *m, int object)
{
    return object == NOBODY ||
           (m->objects[object].enabled && model_object_enabled(m, m->objects[object].parent));
}

bool model_part_enabled(const model *m, int part)
{
    const model_part *p = &m->parts[part];
    return p->enabled && (p->parent == NOBODY ? model_object_enabled(m, p->object)
                                              : model_part_enabled(m, p->parent));
}

int model_world_x(const model *m, int object)
{
    return object == NOBODY ? 0
                            : m->objects[object].x + model_world_x(m, m->objects[object].parent);
}

int model_find(const model *m, int object, int sort, bool even_leaving)
{
    int found = NOBODY;
    for (int i = 0; i < MODEL_PARTS; i++) {
        const model_part *p = &m->parts[i];
        if (p->alive && p->object == object && p->sort == sort && (even_leaving || !p->leaving) &&
            (found == NOBODY || p->serial < m->parts[found].serial))
            found = i;
    }
    return found;
}

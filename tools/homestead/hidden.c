// A software driver pays for each triangle, seen or not, and solids overlap a good deal.
#include "mesh.h"

#include <string.h>

// Half a step of the grid that vertices are rounded to.
#define SLACK (1 / 1024.f)

static tn_vec3 position(const mesh *m, int vertex)
{
    tn_vec3 p;
    memcpy(&p, m->vertices.bytes + (size_t)vertex * VERTEX_BYTES, sizeof p);
    return p;
}

static tn_vec3 normal_of(const mesh *m, int first)
{
    tn_vec3 a = position(m, first);
    return tn_vec3_normalize(tn_vec3_cross(tn_vec3_sub(position(m, first + 1), a),
                                           tn_vec3_sub(position(m, first + 2), a)));
}

// Behind every face, which of a lump that is not convex leaves out a little.
static bool holds(const mesh *m, int solid, tn_vec3 point)
{
    for (int face = m->solids[solid].first; face < m->solids[solid].end; face += 3) {
        if (tn_vec3_dot(normal_of(m, face), tn_vec3_sub(point, position(m, face))) > 2 * SLACK)
            return false;
    }
    return true;
}

// It asks of the points just in front of the triangle, so that of two faces in one plane both stay
// if they face the same way, and both go if they face each other.
static bool is_hidden(const mesh *m, int first)
{
    tn_vec3 normal = normal_of(m, first), front[3];
    for (int i = 0; i < 3; i++)
        front[i] = tn_vec3_add(position(m, first + i), tn_vec3_scale(normal, 6 * SLACK));
    if (m->planted && normal.y < -0.5f && front[0].y < 0 && front[1].y < 0 && front[2].y < 0)
        return true;
    for (int solid = 0; solid < m->solid_count; solid++) {
        if (holds(m, solid, front[0]) && holds(m, solid, front[1]) && holds(m, solid, front[2]))
            return true;
    }
    return false;
}

void drop_hidden(mesh *m)
{
    if (m->vertices.failed)
        return;
    mesh kept = {0};
    for (int first = 0; first < m->count; first += 3) {
        if (is_hidden(m, first))
            continue;
        tn_text_add_bytes(&kept.vertices, m->vertices.bytes + (size_t)first * VERTEX_BYTES,
                          (size_t)3 * VERTEX_BYTES);
        for (int i = 0; i < 3; i++)
            count_vertex(&kept, position(m, first + i));
    }
    tn_text_free(&m->vertices);
    *m = kept;
}

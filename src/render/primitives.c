#include "render/primitives.h"

#include "base/alloc.h"

#include <assert.h>

enum { SEGMENTS = 32, QUARTER_RINGS = 8 };

static void add_vertex(tn_primitive_model *built, tn_vec3 position, tn_vec3 normal, tn_vec2 uv)
{
    assert(built->model.vertex_count < TN_COUNT_OF(built->vertices));
    built->vertices[built->model.vertex_count++] =
        (tn_model_vertex){position, normal, uv, {255, 255, 255, 255}, uv};
}

static void add_triangle(tn_primitive_model *built, uint32_t a, uint32_t b, uint32_t c)
{
    assert(built->model.index_count + 3 <= TN_COUNT_OF(built->indices));
    uint32_t *next = &built->indices[built->model.index_count];
    next[0] = a, next[1] = b, next[2] = c;
    built->model.index_count += 3;
}

// A unit square that faces `normal`, with the top of its texture towards `up`.
static void add_face(tn_primitive_model *built, tn_vec3 normal, tn_vec3 up, float distance)
{
    uint32_t first = built->model.vertex_count;
    tn_affine face = {tn_vec3_cross(up, normal), up, normal, {0, 0, 0}};
    for (int corner = 0; corner < 4; corner++) {
        tn_vec2 uv = {(float)(corner & 1), (float)(corner >> 1)};
        add_vertex(built, tn_affine_point(face, (tn_vec3){uv.x - 0.5f, 0.5f - uv.y, distance}),
                   normal, uv);
    }
    add_triangle(built, first, first + 2, first + 3);
    add_triangle(built, first, first + 3, first + 1);
}

// One point of an outline that is turned about Y.
typedef struct ring {
    float radius, y;
    float normal_out, normal_up;
} ring;

// Turns an outline that runs from the top down. Flat ones take their texture from above.
static void add_turned(tn_primitive_model *built, const ring *rings, uint32_t count)
{
    uint32_t first = built->model.vertex_count;
    float top = rings[0].y, height = top - rings[count - 1].y;
    for (uint32_t i = 0; i < count; i++) {
        ring at = rings[i];
        float down = count > 2 && height <= 1 ? (float)i / (float)(count - 1)
                                              : (top - at.y) / fmaxf(height, 1);
        for (int segment = 0; segment <= SEGMENTS; segment++) {
            float angle = 2 * TN_PI * (float)(segment % SEGMENTS) / SEGMENTS;
            float x = sinf(angle), z = cosf(angle);
            tn_vec3 position = {x * at.radius, at.y, z * at.radius};
            tn_vec2 uv = height > 0 ? (tn_vec2){(float)segment / SEGMENTS, down}
                                    : (tn_vec2){position.x + 0.5f, position.z + 0.5f};
            add_vertex(built, position,
                       (tn_vec3){x * at.normal_out, at.normal_up, z * at.normal_out}, uv);
        }
    }
    for (uint32_t i = 0; i + 1 < count; i++) {
        for (uint32_t segment = 0; segment < SEGMENTS; segment++) {
            uint32_t above = first + i * (SEGMENTS + 1) + segment, below = above + SEGMENTS + 1;
            if (rings[i + 1].radius > 0)
                add_triangle(built, above, below, below + 1);
            if (rings[i].radius > 0)
                add_triangle(built, above, below + 1, above + 1);
        }
    }
}

// Two halves of a sphere, with a cylinder of that height between them.
static void add_rounded(tn_primitive_model *built, float between)
{
    ring rings[2 * QUARTER_RINGS + 2];
    uint32_t count = 0;
    for (int i = 0; i <= 2 * QUARTER_RINGS; i++) {
        float angle = TN_PI / 2 * (float)i / QUARTER_RINGS;
        float out = i % (2 * QUARTER_RINGS) == 0 ? 0 : sinf(angle), up = cosf(angle);
        if (i <= QUARTER_RINGS)
            rings[count++] = (ring){out / 2, (up + between) / 2, out, up};
        if (i > QUARTER_RINGS || (i == QUARTER_RINGS && between > 0))
            rings[count++] = (ring){out / 2, (up - between) / 2, out, up};
    }
    add_turned(built, rings, count);
}

static void add_box(tn_primitive_model *built)
{
    const tn_vec3 up = {0, 1, 0};
    add_face(built, (tn_vec3){1, 0, 0}, up, 0.5f);
    add_face(built, (tn_vec3){-1, 0, 0}, up, 0.5f);
    add_face(built, (tn_vec3){0, 0, 1}, up, 0.5f);
    add_face(built, (tn_vec3){0, 0, -1}, up, 0.5f);
    add_face(built, up, (tn_vec3){0, 0, -1}, 0.5f);
    add_face(built, (tn_vec3){0, -1, 0}, (tn_vec3){0, 0, 1}, 0.5f);
}

// The side has several rings because one triangle for each segment would shade in streaks.
static void add_cone_side(tn_primitive_model *built)
{
    ring rings[5];
    for (int i = 0; i < 5; i++) {
        float down = (float)i / 4;
        rings[i] = (ring){down / 2, 0.5f - down, 2 / sqrtf(5), 1 / sqrtf(5)};
    }
    add_turned(built, rings, 5);
}

void tn_primitive_build(tn_primitive primitive, tn_primitive_model *built)
{
    static const ring lid[] = {{0, 0.5f, 0, 1}, {0.5f, 0.5f, 0, 1}};
    static const ring wall[] = {{0.5f, 0.5f, 1, 0}, {0.5f, -0.5f, 1, 0}};
    static const ring base[] = {{0.5f, -0.5f, 0, -1}, {0, -0.5f, 0, -1}};
    built->model = (tn_model){.vertices = built->vertices,
                              .indices = built->indices,
                              .parts = &built->part,
                              .part_count = 1};
    switch (primitive) {
    case TN_PRIMITIVE_BOX: add_box(built); break;
    case TN_PRIMITIVE_SPHERE: add_rounded(built, 0); break;
    case TN_PRIMITIVE_CAPSULE: add_rounded(built, 1); break;
    case TN_PRIMITIVE_CYLINDER:
        add_turned(built, lid, 2);
        add_turned(built, wall, 2);
        add_turned(built, base, 2);
        break;
    case TN_PRIMITIVE_CONE:
        add_cone_side(built);
        add_turned(built, base, 2);
        break;
    case TN_PRIMITIVE_PLANE: add_face(built, (tn_vec3){0, 1, 0}, (tn_vec3){0, 0, -1}, 0); break;
    }
    built->part = (tn_model_part){
        .index_count = built->model.index_count,
        .material = {.color = {1, 1, 1, 1},
                     .roughness = 0.7f,
                     .double_sided = primitive == TN_PRIMITIVE_PLANE},
    };
}

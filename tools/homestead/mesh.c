#include "mesh.h"

// Rounding to a grid hides the last bits of sin and cos, which differ between C libraries.
static float snap(float x)
{
    return roundf(x * 512) / 512 + 0.0f;
}

void count_vertex(mesh *m, tn_vec3 p)
{
    if (!m->count++)
        m->low = m->high = p;
    m->low = V(fminf(m->low.x, p.x), fminf(m->low.y, p.y), fminf(m->low.z, p.z));
    m->high = V(fmaxf(m->high.x, p.x), fmaxf(m->high.y, p.y), fmaxf(m->high.z, p.z));
}

static void vertex(mesh *m, tn_vec3 p, uint32_t color)
{
    p = V(snap(p.x), snap(p.y), snap(p.z));
    count_vertex(m, p);
    tn_text_add_bytes(&m->vertices, &p, sizeof p);
    for (int shift = 16; shift >= 0; shift -= 8) {
        double linear = pow(((color >> shift & 0xff) / 255.0 + 0.055) / 1.055, 2.4);
        add_number(&m->vertices, (uint32_t)lround(linear * 255), 1);
    }
    add_number(&m->vertices, 255, 1);
}

void triangle(mesh *m, tn_vec3 a, tn_vec3 b, tn_vec3 c, uint32_t color)
{
    vertex(m, a, color);
    vertex(m, b, color);
    vertex(m, c, color);
}

// Makes one solid of the vertices from `first` on.
static void close_solid(mesh *m, int first)
{
    if (m->solid_count < MAX_SOLIDS) {
        m->solids[m->solid_count].first = first;
        m->solids[m->solid_count++].end = m->count;
    }
}

uint32_t vary(const mesh *m, uint32_t color, double spread)
{
    double light = 1 + spread * (2 * chance(1, m->count, 0) - 1);
    uint32_t result = 0;
    for (int shift = 16; shift >= 0; shift -= 8)
        result |= (uint32_t)fmin((color >> shift & 0xff) * light, 255) << shift;
    return result;
}

void tilted_box(mesh *m, tn_vec3 middle, tn_vec3 size, tn_vec3 turn, uint32_t color)
{
    tn_affine place =
        tn_affine_compose(middle, tn_quat_from_euler((tn_euler){turn.x, turn.y, turn.z}), size);
    int first = m->count;
    tn_vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = tn_affine_point(place, V((i & 1) - 0.5, (i >> 1 & 1) - 0.5, (i >> 2) - 0.5));
    static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (int i = 0; i < 6; i++) {
        triangle(m, corners[faces[i][0]], corners[faces[i][1]], corners[faces[i][2]], color);
        triangle(m, corners[faces[i][0]], corners[faces[i][2]], corners[faces[i][3]], color);
    }
    close_solid(m, first);
}

void box(mesh *m, tn_vec3 middle, tn_vec3 size, uint32_t color)
{
    tilted_box(m, middle, size, V(0, 0, 0), color);
}

void rod(mesh *m, tn_vec3 from, tn_vec3 to, double from_radius, double to_radius, int sides,
         uint32_t color)
{
    tn_vec3 along = tn_vec3_normalize(tn_vec3_sub(to, from));
    tn_vec3 u =
        tn_vec3_normalize(tn_vec3_cross(along, fabsf(along.y) < 0.9f ? V(0, 1, 0) : V(1, 0, 0)));
    tn_affine ring = {u, tn_vec3_cross(along, u), along, V(0, 0, 0)};
    int first = m->count;
    for (int i = 0; i < sides; i++) {
        tn_vec3 start[2], end[2];
        for (int k = 0; k < 2; k++) {
            double angle = 2 * M_PI * ((i + k) % sides + 0.5) / sides;
            tn_vec3 out = tn_affine_direction(ring, V(cos(angle), sin(angle), 0));
            start[k] = tn_vec3_add(from, tn_vec3_scale(out, (float)from_radius));
            end[k] = tn_vec3_add(to, tn_vec3_scale(out, (float)to_radius));
        }
        triangle(m, from, start[1], start[0], color);
        triangle(m, start[0], start[1], end[1], color);
        if (to_radius > 0) {
            triangle(m, start[0], end[1], end[0], color);
            triangle(m, to, end[0], end[1], color);
        }
    }
    close_solid(m, first);
}

// The top, two rings of five, and the bottom.
static tn_vec3 icosahedron(int corner)
{
    if (corner == 0 || corner == 11)
        return V(0, corner ? -1 : 1, 0);
    double angle = 2 * M_PI / 5 * (corner <= 5 ? corner : corner + 0.5);
    return tn_vec3_normalize(V(2 * cos(angle), corner <= 5 ? 1 : -1, -2 * sin(angle)));
}

void lump(mesh *m, tn_vec3 middle, tn_vec3 radii, double roughness, uint32_t color)
{
    int seed = m->count;
    for (int face = 0; face < 20; face++) {
        int a = 1 + face % 5, b = 1 + (face + 1) % 5;
        const int bands[4][3] = {{0, a, b}, {a, a + 5, b}, {b, a + 5, b + 5}, {11, b + 5, a + 5}};
        tn_vec3 p[6]; // The corners, and between them the middles of the edges.
        for (int k = 0; k < 6; k++) {
            int one = bands[face / 5][k / 2], other = bands[face / 5][(k + 1) / 2 % 3];
            tn_vec3 out = tn_vec3_normalize(tn_vec3_add(icosahedron(one), icosahedron(other)));
            double length = 1 + roughness * (2 * chance(seed, one + other, one * other) - 1);
            p[k] = tn_vec3_add(middle, tn_vec3_mul(radii, tn_vec3_scale(out, (float)length)));
        }
        for (int k = 0; k < 6; k += 2)
            triangle(m, p[k], p[k + 1], p[(k + 5) % 6], vary(m, color, 0.03));
        triangle(m, p[1], p[3], p[5], vary(m, color, 0.03));
    }
    close_solid(m, seed);
}

void save_glb(const char *name, tn_text *json, tn_text *data)
{
    tn_text file = {0};
    tn_text_add_bytes(json, "   ", -json->length % 4);

    tn_text_add(&file, "glTF");
    add_number(&file, 2, 4);
    add_number(&file, (uint32_t)(28 + json->length + data->length), 4);
    add_number(&file, (uint32_t)json->length, 4);
    tn_text_add(&file, "JSON");
    tn_text_add_bytes(&file, json->bytes, json->length);
    add_number(&file, (uint32_t)data->length, 4);
    tn_text_add_bytes(&file, "BIN", 4);
    tn_text_add_bytes(&file, data->bytes, data->length);
    file.failed |= json->failed || data->failed;
    save(name, &file);
    tn_text_free(json);
    tn_text_free(data);
}

void save_mesh(const char *name, mesh *m)
{
    drop_hidden(m);
    tn_text json = {0};
    tn_text_printf(
        &json,
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"COLOR_0\":1},\"material\":0}]}],"
        "\"materials\":[{\"pbrMetallicRoughness\":{\"metallicFactor\":0}}],"
        "\"buffers\":[{\"byteLength\":%zu}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu,\"byteStride\":16}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":%d,\"type\":\"VEC3\","
        "\"min\":[%.12g,%.12g,%.12g],\"max\":[%.12g,%.12g,%.12g]},"
        "{\"bufferView\":0,\"byteOffset\":12,\"componentType\":5121,\"normalized\":true,\"count\":%d,\"type\":\"VEC4\"}]}",
        m->vertices.length, m->vertices.length, m->count, m->low.x, m->low.y, m->low.z, m->high.x,
        m->high.y, m->high.z, m->count);
    save_glb(name, &json, &m->vertices);
}

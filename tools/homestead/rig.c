#include "rig.h"

enum { BYTE = 5121, FLOAT = 5126, KEYS_A_SECOND = 24, MOST_KEYS = 25 };

double cycle(double time)
{
    return sin(2 * M_PI * time);
}

double swell(double from, double peak, double to, double time)
{
    return ramp(from, peak, time) - ramp(peak, to, time);
}

void bone(rig *r, const char *name, int parent, tn_vec3 pivot)
{
    r->bones[r->bone_count].name = name;
    r->bones[r->bone_count].parent = parent;
    r->bones[r->bone_count].pivot = pivot;
    while (r->owners.length < (size_t)r->body.count && !r->owners.failed)
        tn_text_add_char(&r->owners, (char)r->bone_count);
    r->bone_count++;
}

// Rounding hides the last bits of sin and cos, which differ between C libraries.
static float rounded(float x)
{
    return roundf(x * 8192) / 8192 + 0.0f;
}

static void add_floats(rig *r, const float *values, int count)
{
    for (int i = 0; i < count; i++)
        tn_text_add_bytes(&r->data, &(float){rounded(values[i])}, sizeof(float));
}

static const char *comma(const tn_text *list)
{
    return list->length ? "," : "";
}

// Describes the data from `start` on, and gives its number. `more` is any further JSON members.
static int accessor(rig *r, size_t start, int component, const char *type, int count,
                    const char *more)
{
    tn_text_printf(&r->views, "%s{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu}",
                   comma(&r->views), start, r->data.length - start);
    tn_text_printf(&r->accessors,
                   "%s{\"bufferView\":%d,\"componentType\":%d,\"type\":\"%s\",\"count\":%d%s}",
                   comma(&r->accessors), r->accessor_count, component, type, count, more);
    return r->accessor_count++;
}

static tn_vec3 rest_position(const rig *r, int index)
{
    int parent = r->bones[index].parent;
    return tn_vec3_sub(r->bones[index].pivot,
                       parent == NO_BONE ? V(0, 0, 0) : r->bones[parent].pivot);
}

static int add_times(rig *r, double seconds, int keys)
{
    size_t start = r->data.length;
    tn_text range = {0};
    for (int key = 0; key < keys; key++)
        tn_text_add_bytes(&r->data, &(float){(float)(seconds * key / (keys - 1))}, sizeof(float));
    tn_text_printf(&range, ",\"min\":[0],\"max\":[%.9g]", (float)seconds);
    int index = accessor(r, start, FLOAT, "SCALAR", keys, tn_text_get(&range));
    r->data.failed |= range.failed;
    tn_text_free(&range);
    return index;
}

// The samplers are the turns of each bone, and then the shift.
void clip(rig *r, const char *name, double seconds, void (*strike)(pose *p, double time))
{
    pose poses[MOST_KEYS] = {0};
    int keys = (int)fmin(seconds * KEYS_A_SECOND + 2, MOST_KEYS),
        times = add_times(r, seconds, keys);
    for (int key = 0; key < keys; key++)
        strike(&poses[key], (double)key / (keys - 1));
    tn_text_printf(&r->clips, "%s{\"name\":\"%s\",\"samplers\":[", comma(&r->clips), name);
    for (int track = 0; track <= r->bone_count; track++) {
        size_t start = r->data.length;
        bool turns = track < r->bone_count;
        for (const pose *p = poses; p != poses + keys; p++) {
            tn_vec3 v = turns ? p->turns[track] : tn_vec3_add(rest_position(r, 0), p->shift);
            tn_quat q =
                turns ? tn_quat_from_euler((tn_euler){v.x, v.y, v.z}) : (tn_quat){v.x, v.y, v.z, 0};
            add_floats(r, (float[]){q.x, q.y, q.z, q.w}, turns ? 4 : 3);
        }
        tn_text_printf(&r->clips, "{\"input\":%d,\"output\":%d}%s", times,
                       accessor(r, start, FLOAT, turns ? "VEC4" : "VEC3", keys, ""),
                       turns ? "," : "],\"channels\":[");
    }
    for (int track = 0; track <= r->bone_count; track++) {
        bool turns = track < r->bone_count;
        tn_text_printf(&r->clips, "{\"sampler\":%d,\"target\":{\"node\":%d,\"path\":\"%s\"}}%s",
                       track, turns ? track : 0, turns ? "rotation" : "translation",
                       turns ? "," : "]}");
    }
}

static void add_mesh(rig *r, tn_text *json)
{
    const mesh *m = &r->body;
    tn_text range = {0};
    tn_text_printf(&range, ",\"min\":[%.12g,%.12g,%.12g],\"max\":[%.12g,%.12g,%.12g]", m->low.x,
                   m->low.y, m->low.z, m->high.x, m->high.y, m->high.z);
    size_t start = r->data.length;
    for (size_t at = 0; at < m->vertices.length; at += VERTEX_BYTES)
        tn_text_add_bytes(&r->data, m->vertices.bytes + at, 12);
    int first = accessor(r, start, FLOAT, "VEC3", m->count, tn_text_get(&range));
    start = r->data.length;
    for (size_t at = 0; at < m->vertices.length; at += VERTEX_BYTES)
        tn_text_add_bytes(&r->data, m->vertices.bytes + at + 12, 4);
    accessor(r, start, BYTE, "VEC4", m->count, ",\"normalized\":true");
    start = r->data.length;
    for (size_t i = 0; i < r->owners.length; i++)
        add_number(&r->data, (uint8_t)r->owners.bytes[i], 4);
    accessor(r, start, BYTE, "VEC4", m->count, "");
    start = r->data.length;
    for (int i = 0; i < m->count; i++)
        add_number(&r->data, 255, 4);
    accessor(r, start, BYTE, "VEC4", m->count, ",\"normalized\":true");
    tn_text_printf(json,
                   "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":%d,\"COLOR_0\":%d,"
                   "\"JOINTS_0\":%d,\"WEIGHTS_0\":%d},\"material\":0}]}],"
                   "\"materials\":[{\"pbrMetallicRoughness\":{\"metallicFactor\":0}}],",
                   first, first + 1, first + 2, first + 3);
    json->failed |= range.failed;
    tn_text_free(&range);
}

// The nodes are the bones, and then the mesh.
static void add_skeleton(rig *r, tn_text *json)
{
    size_t start = r->data.length;
    tn_text_printf(json, "\"scene\":0,\"scenes\":[{\"nodes\":[0,%d]}],\"nodes\":[", r->bone_count);
    for (int i = 0; i < r->bone_count; i++) {
        tn_vec3 at = rest_position(r, i), pivot = r->bones[i].pivot;
        add_floats(
            r, (float[]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -pivot.x, -pivot.y, -pivot.z, 1}, 16);
        tn_text_printf(json, "{\"name\":\"%s\",\"translation\":[%.4g,%.4g,%.4g]", r->bones[i].name,
                       at.x, at.y, at.z);
        int children = 0;
        for (int child = 0; child < r->bone_count; child++) {
            if (r->bones[child].parent == i)
                tn_text_printf(json, "%s%d", children++ ? "," : ",\"children\":[", child);
        }
        tn_text_add(json, children ? "]}," : "},");
    }
    tn_text_printf(json,
                   "{\"mesh\":0,\"skin\":0}],\"skins\":[{\"inverseBindMatrices\":%d,\"joints\":[",
                   accessor(r, start, FLOAT, "MAT4", r->bone_count, ""));
    for (int i = 0; i < r->bone_count; i++)
        tn_text_printf(json, "%d%s", i, i + 1 < r->bone_count ? "," : "]}],");
}

void save_rig(const char *name, rig *r)
{
    tn_text json = {0};
    tn_text_add(&json, "{\"asset\":{\"version\":\"2.0\"},");
    add_mesh(r, &json);
    add_skeleton(r, &json);
    tn_text_printf(&json,
                   "\"animations\":[%s],\"buffers\":[{\"byteLength\":%zu}],\"bufferViews\":[%s],"
                   "\"accessors\":[%s]}",
                   tn_text_get(&r->clips), r->data.length, tn_text_get(&r->views),
                   tn_text_get(&r->accessors));
    tn_text *spent[] = {&r->body.vertices, &r->owners, &r->views, &r->accessors, &r->clips};
    for (size_t i = 0; i < sizeof spent / sizeof *spent; i++) {
        json.failed |= spent[i]->failed;
        tn_text_free(spent[i]);
    }
    save_glb(name, &json, &r->data);
}

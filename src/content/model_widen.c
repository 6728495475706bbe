// glTF may store weights, texture coordinates, keys and, when quantised, positions and normals as
// small integers. Assimp takes their bytes for floats. So such accessors are read here, and the
// file is written again with each pointing into a new buffer of floats.
#include "content/model.h"

#include "base/base64.h"
#include "content/rigging.h"

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };
enum { MOST_BYTES = 1 << 30 };

typedef struct widener {
    tn_model_load *source;
    tn_load *load;
    tn_raw_json root;
    tn_raw_list accessors, views, buffers;
    tn_array(bool) wanted;    // For each accessor.
    tn_array(tn_data) loaded; // For each buffer.
    bool wants_any;
} widener;

// Elements of `width` integers each.
typedef struct integers {
    const uint8_t *bytes;
    size_t stride, count, width;
    int64_t type;
    bool normalized;
} integers;

static int64_t number_or(tn_raw_json object, const char *name, int64_t absent)
{
    tn_raw_json value = tn_raw_member(object, name);
    return value.start ? tn_raw_count(value) : absent;
}

// One that has no data at all is left alone, so that its count alone takes no memory.
static void want(widener *self, tn_raw_json index)
{
    tn_raw_json accessor = tn_raw_item(&self->accessors, index);
    int64_t type = number_or(accessor, "componentType", -1);
    if (type >= BYTE && type <= UNSIGNED_SHORT &&
        (tn_raw_member(accessor, "bufferView").start || tn_raw_member(accessor, "sparse").start))
        self->wants_any = self->wanted.items[tn_raw_count(index)] = true;
}

// Assimp reads joints and colours rightly.
static void want_attributes(widener *self, tn_raw_json attributes)
{
    tn_each_json (item, attributes) {
        bool is_known = item.end - item.start > 8 && (memcmp(item.start, "\"JOINTS_", 8) == 0 ||
                                                      memcmp(item.start, "\"COLOR_", 7) == 0);
        if (!tn_raw_next(attributes, &item))
            return;
        if (!is_known)
            want(self, item);
    }
}

static void find_wanted(widener *self)
{
    tn_raw_json meshes = tn_raw_member(self->root, "meshes"),
                clips = tn_raw_member(self->root, "animations");
    tn_each_json (mesh, meshes) {
        tn_raw_json primitives = tn_raw_member(mesh, "primitives");
        tn_each_json (primitive, primitives) {
            tn_raw_json targets = tn_raw_member(primitive, "targets");
            want_attributes(self, tn_raw_member(primitive, "attributes"));
            tn_each_json (target, targets)
                want_attributes(self, target);
        }
    }
    tn_each_json (clip, clips) {
        tn_raw_json samplers = tn_raw_member(clip, "samplers");
        tn_each_json (sampler, samplers)
            want(self, tn_raw_member(sampler, "output"));
    }
}

// All that follows the JSON of a binary file: a chunk's header, and its buffer.
static tn_data binary_chunks(tn_data file)
{
    tn_data json = tn_gltf_json(file);
    return (tn_data){json.bytes + json.size,
                     file.size - json.size - (size_t)(json.bytes - file.bytes)};
}

static tn_data read_buffer(widener *self, tn_raw_json buffer)
{
    tn_raw_json written = tn_raw_member(buffer, "uri");
    if (!written.start) {
        tn_data rest = binary_chunks(self->load->file);
        size_t skipped = 8 + -tn_gltf_json(self->load->file).size % 4;
        return rest.size < skipped ? (tn_data){0}
                                   : (tn_data){rest.bytes + skipped, rest.size - skipped};
    }
    tn_text uri = {.allocator = self->load->allocator};
    tn_raw_string(written, &uri);
    tn_data data = {0};
    const char *digits = strstr(tn_text_get(&uri), ";base64,");
    if (digits && tn_starts_with(uri.bytes, "data:")) {
        tn_text *decoded = tn_model_scratch(self->source, written.start);
        if (decoded && tn_text_reserve(decoded, uri.length) &&
            tn_decode_base64(digits + 8, (uint8_t *)decoded->bytes, &decoded->length))
            data = (tn_data){(const uint8_t *)decoded->bytes, decoded->length};
    } else {
        data = tn_model_read_named(self->source, tn_text_get(&uri));
    }
    tn_text_free(&uri);
    return data;
}

static size_t size_of(int64_t type)
{
    return type == BYTE || type == UNSIGNED_BYTE     ? 1
           : type == SHORT || type == UNSIGNED_SHORT ? 2
           : type == UNSIGNED_INT                    ? 4
                                                     : 0;
}

// Fills in the bytes and stride of `found`, which `place` gives by a buffer view and an offset.
static bool locate(widener *self, tn_raw_json place, integers *found)
{
    tn_raw_json view = tn_raw_item(&self->views, tn_raw_member(place, "bufferView"));
    tn_raw_json index = tn_raw_member(view, "buffer"), buffer = tn_raw_item(&self->buffers, index);
    if (!buffer.start)
        return false;
    tn_data *data = &self->loaded.items[tn_raw_count(index)];
    if (!data->bytes)
        *data = read_buffer(self, buffer);
    int64_t size = (int64_t)(size_of(found->type) * found->width);
    int64_t start = number_or(view, "byteOffset", 0), length = number_or(view, "byteLength", -1);
    int64_t offset = number_or(place, "byteOffset", 0),
            stride = number_or(view, "byteStride", size);
    if (!data->bytes || size == 0 || start < 0 || offset < 0 || stride < size || stride > 252 ||
        start + length > (int64_t)data->size ||
        offset + stride * ((int64_t)found->count - 1) + size > length)
        return false;
    found->bytes = data->bytes + start + offset;
    found->stride = (size_t)stride;
    return true;
}

static int64_t integer_at(const integers *from, size_t element, size_t part)
{
    const uint8_t *at = from->bytes + element * from->stride + part * size_of(from->type);
    uint32_t bits = 0;
    for (size_t i = size_of(from->type); i-- > 0;)
        bits = bits << 8 | at[i];
    return from->type == BYTE ? (int8_t)bits : from->type == SHORT ? (int16_t)bits : (int64_t)bits;
}

static void widen_element(const integers *from, size_t element, float *floats)
{
    static const float most[] = {INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX};
    for (size_t part = 0; part < from->width; part++) {
        float number = (float)integer_at(from, element, part);
        floats[part] = from->normalized ? fmaxf(number / most[from->type - BYTE], -1) : number;
    }
}

// A sparse accessor replaces some of its elements.
static bool substitute(widener *self, tn_raw_json sparse, integers values, float *floats)
{
    tn_raw_json places = tn_raw_member(sparse, "indices");
    int64_t count = number_or(sparse, "count", -1), room = (int64_t)values.count;
    if (count <= 0 || count > room)
        return false;
    integers indices = {
        .count = (size_t)count, .width = 1, .type = number_or(places, "componentType", -1)};
    values.count = indices.count;
    if (!locate(self, places, &indices) || !locate(self, tn_raw_member(sparse, "values"), &values))
        return false;
    for (size_t i = 0; i < indices.count; i++) {
        int64_t index = integer_at(&indices, i, 0);
        if (index < 0 || index >= room)
            return false;
        widen_element(&values, i, floats + (size_t)index * values.width);
    }
    return true;
}

// Adds the accessor's numbers to the floats, and its new form to `json`.
static bool widen(widener *self, tn_raw_json accessor, tn_text *json)
{
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    tn_raw_json normalized = tn_raw_member(accessor, "normalized"),
                sparse = tn_raw_member(accessor, "sparse");
    integers from = {.count = (size_t)TN_MAX(number_or(accessor, "count", 0), 0),
                     .type = number_or(accessor, "componentType", -1),
                     .normalized = normalized.start && *normalized.start == 't'};
    for (size_t i = 0; i < TN_COUNT_OF(types); i++)
        from.width = tn_raw_is(tn_raw_member(accessor, "type"), types[i]) ? i + 1 : from.width;
    tn_text *out = &self->source->floats;
    size_t size = from.count * from.width * sizeof(float);
    bool is_dense = tn_raw_member(accessor, "bufferView").start;
    if (size == 0 || size > MOST_BYTES - out->length ||
        (!is_dense && from.count > TN_MAX_MODEL_ELEMENTS) ||
        (is_dense && !locate(self, accessor, &from)) || !tn_text_reserve(out, size))
        return false;
    float *floats = memset(out->bytes + out->length, 0, size);
    for (size_t i = 0; is_dense && i < from.count; i++)
        widen_element(&from, i, floats + i * from.width);
    tn_text_printf(json,
                   "{\"bufferView\":%u,\"byteOffset\":%zu,\"componentType\":%d,\"count\":%zu,"
                   "\"type\":\"%s\"}",
                   self->views.count, out->length, FLOAT, from.count, types[from.width - 1]);
    out->length += size;
    return !sparse.start || substitute(self, sparse, from, floats);
}

static void copy_value(tn_text *json, tn_raw_json value, char after)
{
    tn_text_add_bytes(json, value.start, (size_t)(value.end - value.start));
    tn_text_add_char(json, after);
}

static bool write_json(widener *self, tn_text *json)
{
    tn_text_add_char(json, '{');
    tn_each_json (item, self->root) {
        tn_raw_json key = item;
        if (!tn_raw_next(self->root, &item))
            break;
        if (!tn_raw_is(key, "accessors") && !tn_raw_is(key, "bufferViews") &&
            !tn_raw_is(key, "buffers"))
            copy_value(json, key, ':'), copy_value(json, item, ',');
    }
    tn_text_add(json, "\"accessors\":[");
    for (uint32_t i = 0; i < self->accessors.count; i++) {
        char after = i + 1 < self->accessors.count ? ',' : ']';
        if (!self->wanted.items[i])
            copy_value(json, self->accessors.items[i], after);
        else if (widen(self, self->accessors.items[i], json))
            tn_text_add_char(json, after);
        else
            return !self->source->failed &&
                   tn_load_fail(self->load, "accessor %u is damaged, or reaches past its buffer",
                                i);
    }
    size_t size = self->source->floats.length;
    tn_text_add(json, ",\"bufferViews\":[");
    tn_each (view, &self->views)
        copy_value(json, *view, ',');
    tn_text_printf(json, "{\"buffer\":%u,\"byteLength\":%zu}],\"buffers\":[", self->buffers.count,
                   size);
    tn_each (buffer, &self->buffers)
        copy_value(json, *buffer, ',');
    tn_text_printf(json, "{\"uri\":\"" TN_FLOATS_NAME "\",\"byteLength\":%zu}]}", size);
    return true;
}

static void put_length(char *at, size_t length)
{
    for (int i = 0; i < 4; i++)
        at[i] = (char)(length >> 8 * i);
}

// A binary file has its header before the JSON, with the lengths of both, and its buffer after.
static bool write_file(widener *self, tn_text *out)
{
    tn_data file = self->load->file, json = tn_gltf_json(file), rest = binary_chunks(file);
    size_t header = (size_t)(json.bytes - file.bytes), padding = TN_MIN(-json.size % 4, rest.size);
    tn_text_add_bytes(out, file.bytes, header);
    if (!write_json(self, out))
        return false;
    tn_text_add_bytes(out, "   ", -out->length % 4);
    size_t json_size = out->length - header;
    tn_text_add_bytes(out, rest.bytes + padding, rest.size - padding);
    if (out->failed)
        return tn_load_fail(self->load, "out of memory");
    if (header) {
        put_length(out->bytes + 8, out->length);
        put_length(out->bytes + 12, json_size);
    }
    return true;
}

bool tn_gltf_widen(tn_model_load *source, tn_raw_json root, tn_text *out)
{
    const tn_allocator *allocator = source->load->allocator;
    widener self = {source, source->load, root, .wants_any = false};
    bool done = (tn_raw_collect(allocator, tn_raw_member(root, "accessors"), &self.accessors) &&
                 tn_raw_collect(allocator, tn_raw_member(root, "bufferViews"), &self.views) &&
                 tn_raw_collect(allocator, tn_raw_member(root, "buffers"), &self.buffers) &&
                 tn_array_extend(allocator, &self.wanted, self.accessors.count) &&
                 tn_array_extend(allocator, &self.loaded, self.buffers.count)) ||
                tn_load_fail(self.load, "out of memory");
    if (done)
        find_wanted(&self);
    done = done && (!self.wants_any || write_file(&self, out));
    tn_array_free(allocator, &self.accessors);
    tn_array_free(allocator, &self.views);
    tn_array_free(allocator, &self.buffers);
    tn_array_free(allocator, &self.wanted);
    tn_array_free(allocator, &self.loaded);
    return done;
}

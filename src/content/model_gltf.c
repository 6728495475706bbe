// Prepares a glTF file for Assimp, which passes over what it does not know, trusts the sizes of
// what clips and skins refer to, finds nodes by names that need not differ, and loses the curves
// of morph weights. Changes to the text keep its length.
#include "content/model.h"

#include <string.h>

typedef struct gltf {
    tn_model_load *source;
    tn_load *load;
    tn_raw_json root;
    tn_raw_list accessors, nodes, meshes, samplers;
} gltf;

tn_data tn_gltf_json(tn_data file)
{
    if (file.size < 20 || memcmp(file.bytes, "glTF", 4) != 0)
        return file;
    const uint8_t *length = file.bytes + 12;
    size_t size =
        length[0] | (size_t)length[1] << 8 | (size_t)length[2] << 16 | (size_t)length[3] << 24;
    return (tn_data){file.bytes + 20, TN_MIN(size, file.size - 20)};
}

static bool list(gltf *self, tn_raw_json array, tn_raw_list *items)
{
    return tn_raw_collect(self->load->allocator, array, items) ||
           tn_load_fail(self->load, "out of memory");
}

static int64_t number(tn_raw_json object, const char *name)
{
    return tn_raw_count(tn_raw_member(object, name));
}

static void overwrite(tn_raw_json value, const char *text)
{
    char *start = value.start;
    memset(start, ' ', (size_t)(value.end - value.start));
    for (; *text; text++)
        *start++ = *text;
}

static bool is_among(tn_raw_json name, const char *const *names)
{
    while (*names && !tn_raw_is(name, *names))
        names++;
    return *names;
}

static bool check_extensions(gltf *self)
{
    static const char *const supported[] = {"KHR_materials_emissive_strength",
                                            "KHR_materials_unlit", "KHR_mesh_quantization",
                                            "KHR_texture_transform", NULL};
    // Where one of these is required, the meshes or the images cannot be read without it.
    static const char *const encodings[] = {"EXT_meshopt_compression",
                                            "EXT_texture_avif",
                                            "EXT_texture_webp",
                                            "KHR_draco_mesh_compression",
                                            "KHR_meshopt_compression",
                                            "KHR_texture_basisu",
                                            NULL};
    tn_raw_json required = tn_raw_member(self->root, "extensionsRequired"),
                used = tn_raw_member(self->root, "extensionsUsed");
    tn_each_json (name, required) {
        if (is_among(name, encodings))
            return tn_load_fail(self->load, "it needs the extension %.*s, which is not supported",
                                (int)(name.end - name.start) - 2, name.start + 1);
    }
    int room = 32;
    tn_each_json (name, used) {
        if (*name.start == '"' && name.end - name.start > 2 && !is_among(name, supported) &&
            room-- > 0)
            tn_warning(self->load->diagnostics, self->load->at, "unsupported",
                       "the extension %.*s is not supported, so '%s' loads without it",
                       (int)TN_MIN(name.end - name.start - 2, 80), name.start + 1,
                       self->load->path);
    }
    return true;
}

static int64_t count_of(const gltf *self, tn_raw_json accessor)
{
    return number(tn_raw_item(&self->accessors, accessor), "count");
}

static bool has_type(const gltf *self, tn_raw_json accessor, const char *type)
{
    return tn_raw_is(tn_raw_member(tn_raw_item(&self->accessors, accessor), "type"), type);
}

static bool holds_floats(const gltf *self, tn_raw_json accessor)
{
    return number(tn_raw_item(&self->accessors, accessor), "componentType") == 5126;
}

static bool all_have_count(const gltf *self, tn_raw_json attributes, int64_t count)
{
    tn_each_json (attribute, attributes) {
        if (!tn_raw_next(attributes, &attribute) || count_of(self, attribute) != count)
            return false;
    }
    return true;
}

static bool check_primitive(gltf *self, tn_raw_json primitive)
{
    tn_raw_json attributes = tn_raw_member(primitive, "attributes"),
                targets = tn_raw_member(primitive, "targets");
    int64_t count = count_of(self, tn_raw_member(attributes, "POSITION"));
    bool even = all_have_count(self, attributes, count);
    tn_each_json (target, targets)
        even = even && all_have_count(self, target, count);
    return even || count < 0 ||
           tn_load_fail(self->load, "the attributes of a mesh differ in their number of vertices");
}

static bool check_meshes(gltf *self)
{
    tn_each (mesh, &self->meshes) {
        tn_raw_json primitives = tn_raw_member(*mesh, "primitives");
        tn_each_json (primitive, primitives) {
            if (!check_primitive(self, primitive))
                return false;
        }
    }
    return true;
}

static bool check_skins(gltf *self)
{
    tn_raw_json skins = tn_raw_member(self->root, "skins");
    tn_each_json (skin, skins) {
        tn_raw_json joints = tn_raw_member(skin, "joints"),
                    matrices = tn_raw_member(skin, "inverseBindMatrices");
        int64_t spare = count_of(self, matrices);
        tn_each_json (joint, joints)
            spare--;
        if (spare < 0 || !has_type(self, matrices, "MAT4") || !holds_floats(self, matrices))
            return tn_load_fail(self->load, "a skin lacks a matrix for some of its joints");
    }
    return true;
}

static bool prepare_channel(gltf *self, uint32_t clip, tn_raw_json channel)
{
    tn_raw_json target = tn_raw_member(channel, "target"), path = tn_raw_member(target, "path");
    tn_raw_json sampler = tn_raw_item(&self->samplers, tn_raw_member(channel, "sampler"));
    tn_raw_json times = tn_raw_member(sampler, "input"), keys = tn_raw_member(sampler, "output");
    tn_raw_json mode = tn_raw_member(sampler, "interpolation");
    tn_curve curve = tn_raw_is(mode, "STEP")                                      ? TN_CURVE_STEP
                     : tn_raw_is(mode, "CUBICSPLINE") || tn_raw_is(mode, "CUBIC") ? TN_CURVE_CUBIC
                                                                                  : TN_CURVE_LINEAR;
    int64_t wanted = count_of(self, times) * (curve == TN_CURVE_CUBIC ? 3 : 1),
            given = count_of(self, keys), node = number(target, "node");
    bool morphs = tn_raw_is(path, "weights");
    if (tn_raw_is(path, "pointer"))
        return true;
    const char *type = morphs ? "SCALAR" : tn_raw_is(path, "rotation") ? "VEC4" : "VEC3";
    if (wanted <= 0 || given < wanted || (morphs ? given % wanted : given != wanted) ||
        !has_type(self, times, "SCALAR") || !holds_floats(self, times) ||
        !has_type(self, keys, type) || !holds_floats(self, keys))
        return tn_load_fail(self->load, "the keys of clip %u do not match their times", clip);
    if (!morphs)
        return true;
    // Assimp takes a curve that it does not know to be linear, and then keeps all of each key.
    if (curve == TN_CURVE_CUBIC)
        overwrite(mode, "\"CUBIC\"");
    return tn_array_push(self->load->allocator, &self->source->morph_curves,
                         (tn_morph_curve){clip, (uint32_t)node, curve}) ||
           tn_load_fail(self->load, "out of memory");
}

static bool prepare_clips(gltf *self)
{
    tn_raw_json clips = tn_raw_member(self->root, "animations");
    uint32_t index = 0;
    tn_each_json (clip, clips) {
        tn_raw_json channels = tn_raw_member(clip, "channels");
        if (!list(self, tn_raw_member(clip, "samplers"), &self->samplers))
            return false;
        tn_each_json (channel, channels) {
            if (!prepare_channel(self, index, channel))
                return false;
        }
        index++;
    }
    return true;
}

// Assimp names a node that has no name by its place, as "nodes[3]".
static void hide_node_names(gltf *self)
{
    tn_each (node, &self->nodes) {
        tn_raw_json key = tn_raw_key(*node, "name");
        if (key.start)
            overwrite(key, "\"_\"");
    }
}

// Has the load read `text`, and gives the JSON in it.
static tn_raw_json adopt(tn_load *load, const tn_text *text)
{
    load->file = (tn_data){(const uint8_t *)text->bytes, text->length};
    tn_data json = tn_gltf_json(load->file);
    char *first = text->bytes + (json.bytes - load->file.bytes);
    char *start = memchr(first, '{', json.size);
    return start ? (tn_raw_json){start, first + json.size} : (tn_raw_json){0};
}

static bool widen(gltf *self, tn_text *copy)
{
    tn_text widened = {.allocator = copy->allocator};
    bool done = tn_gltf_widen(self->source, self->root, &widened);
    if (done && widened.length) {
        tn_text original = *copy;
        *copy = widened;
        widened = original;
        self->root = adopt(self->load, copy);
    }
    tn_text_free(&widened);
    return done;
}

bool tn_model_prepare_gltf(tn_model_load *source, tn_text *copy)
{
    tn_load *load = source->load;
    tn_text_add_bytes(copy, load->file.bytes, load->file.size);
    if (copy->failed)
        return tn_load_fail(load, "out of memory");
    gltf self = {source, load, .root = adopt(load, copy)};
    bool sound = check_extensions(&self) && widen(&self, copy) &&
                 list(&self, tn_raw_member(self.root, "accessors"), &self.accessors) &&
                 list(&self, tn_raw_member(self.root, "nodes"), &self.nodes) &&
                 list(&self, tn_raw_member(self.root, "meshes"), &self.meshes) &&
                 check_meshes(&self) && check_skins(&self) && prepare_clips(&self);
    hide_node_names(&self);
    tn_array_free(load->allocator, &self.accessors);
    tn_array_free(load->allocator, &self.nodes);
    tn_array_free(load->allocator, &self.meshes);
    tn_array_free(load->allocator, &self.samplers);
    return sound;
}

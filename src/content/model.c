// Loads a model, and the files that it names under the game's path rules.

#include "content/model.h"

#include "content/importer.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Assimp reads forty more, but those readers are little used and trust their input.
#define FORMATS \
    "glTF (.glb, .gltf), OBJ (.obj), FBX (.fbx), COLLADA (.dae), STL (.stl) and PLY (.ply)"

static tn_request request_for(const tn_model_load *self, const char *kind, const char *name)
{
    const tn_load *load = self->load;
    return (tn_request){kind, name, load->path, load->at, load->diagnostics};
}

static tn_found probe(const tn_model_load *self, const char *kind, const char *name)
{
    tn_request request = request_for(self, kind, name);
    return tn_content_probe(self->load->content, &request);
}

// Reports whatever is wrong with the name, and that it is the model's fault.
static const char *find(tn_model_load *self, const char *kind, const char *name)
{
    tn_request request = request_for(self, kind, name);
    const char *path = tn_content_find(self->load->content, &request);
    if (!path) {
        tn_note(request.diagnostics, request.at, "named inside the model '%s'", self->load->path);
        self->failed = true;
    }
    return path;
}

// The result holds until the next call.
static tn_model_file *file_for(tn_model_load *self, const void *key)
{
    tn_each (file, &self->files) {
        if (file->key == key)
            return file;
    }
    const tn_allocator *allocator = self->load->allocator;
    if (tn_array_push(allocator, &self->files,
                      (tn_model_file){.key = key, .bytes.allocator = allocator}))
        return &self->files.items[self->files.count - 1];
    self->failed = true;
    return tn_load_fail(self->load, "out of memory");
}

static tn_model_file *read_file(tn_model_load *self, const char *path)
{
    tn_model_file *file = path ? file_for(self, path) : NULL;
    if (!file || file->bytes.length || tn_load_read(self->load, path, &file->bytes))
        return file;
    self->failed = true;
    return NULL;
}

// glTF and COLLADA name files by URI. Gives the name to look for, in `unescaped` if need be.
static const char *spell(const tn_model_load *self, const char *kind, const char *written,
                         char unescaped[PATH_MAX])
{
    if (strlen(written) >= PATH_MAX || probe(self, kind, written).path)
        return written;
    char *out = unescaped;
    for (const char *at = written + (strncmp(written, "file://", 7) ? 0 : 7); *at; at++) {
        if (at[0] == '%' && isxdigit((uint8_t)at[1]) && isxdigit((uint8_t)at[2])) {
            *out++ = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else {
            *out++ = *at;
        }
    }
    *out = '\0';
    return unescaped;
}

// Models are often passed on without their textures, and are still of use, so one that is absent
// is only a warning.
static const char *find_texture(tn_model_load *self, const char *written)
{
    const tn_load *load = self->load;
    char unescaped[PATH_MAX];
    const char *name = spell(self, "texture", written, unescaped);
    tn_presence presence = probe(self, "texture", name).presence;
    // Exporters write where the texture lay on the artist's machine.
    const char *path =
        presence == TN_PRESENT ? NULL : probe(self, "texture", tn_path_leaf(name)).path;
    if (path)
        tn_warning(load->diagnostics, load->at, "moved-texture",
                   "cannot find the texture '%s', so '%s' uses '%s'", name, load->path, path);
    else if (presence == TN_ABSENT)
        tn_warning(load->diagnostics, load->at, "missing-file",
                   "cannot find the texture '%s', so '%s' loads without it", name, load->path);
    else
        path = find(self, "texture", name);
    return path;
}

static const tn_image *decode_texture(tn_model_load *self, const char *name, tn_data bytes)
{
    const tn_image *image = tn_decode_image(self->load, bytes);
    if (!image) {
        tn_note(self->load->diagnostics, self->load->at, "the fault is in its texture '%s'", name);
        self->failed = true;
    }
    return image;
}

const tn_image *tn_model_read_texture(tn_model_load *self, const char *name)
{
    const struct aiTexture *embedded = aiGetEmbeddedTexture(self->scene, name);
    const char *path = embedded ? NULL : find_texture(self, name);
    tn_model_file *file = embedded ? file_for(self, embedded) : read_file(self, path);
    if (!file)
        return NULL;
    if (!file->image) {
        // In the formats read here an embedded texture is a whole file, and mWidth is its size.
        tn_data bytes =
            embedded ? (tn_data){(const uint8_t *)embedded->pcData, embedded->mWidth}
                     : (tn_data){(const uint8_t *)tn_text_get(&file->bytes), file->bytes.length};
        file->image = decode_texture(self, name, bytes);
    }
    return file->image;
}

tn_data tn_model_read_named(tn_model_load *self, const char *written)
{
    char unescaped[PATH_MAX];
    const tn_model_file *file =
        read_file(self, find(self, "model", spell(self, "model", written, unescaped)));
    return file ? (tn_data){(const uint8_t *)tn_text_get(&file->bytes), file->bytes.length}
                : (tn_data){0};
}

tn_text *tn_model_scratch(tn_model_load *self, const void *key)
{
    tn_model_file *file = file_for(self, key);
    return file ? &file->bytes : NULL;
}

static bool names_floats(const tn_model_load *self, const char *written)
{
    return self->floats.length && strcmp(tn_path_leaf(written), TN_FLOATS_NAME) == 0;
}

static bool on_exists(void *context, const char *written)
{
    char unescaped[PATH_MAX];
    return names_floats(context, written) ||
           probe(context, "model", spell(context, "model", written, unescaped)).path != NULL;
}

static const void *on_open(void *context, const char *written, size_t *size)
{
    tn_model_load *self = context;
    if (names_floats(self, written)) {
        *size = self->floats.length;
        return self->floats.bytes;
    }
    char unescaped[PATH_MAX];
    const char *name = spell(self, "model", written, unescaped);
    tn_found found = probe(self, "model", name);
    if (found.path == self->load->path) {
        *size = self->load->file.size;
        return self->load->file.bytes;
    }
    // Assimp goes on to try other spellings, so this may not be the last word.
    if (found.presence == TN_ABSENT) {
        if (!self->lacked.length)
            tn_text_add(&self->lacked, name);
        return NULL;
    }
    const tn_model_file *file = read_file(self, find(self, "model", name));
    if (!file)
        return NULL;
    tn_text_clear(&self->lacked);
    *size = file->bytes.length;
    return tn_text_get(&file->bytes);
}

static void on_loaded(void *context, const struct aiScene *scene)
{
    tn_model_load *self = context;
    if (self->failed)
        return;
    if (self->lacked.length)
        tn_warning(self->load->diagnostics, self->load->at, "missing-file",
                   "cannot find the file '%s', so '%s' loads without its materials",
                   tn_text_get(&self->lacked), self->load->path);
    self->scene = scene;
    self->model = tn_model_flatten(self);
}

static void on_failed(void *context, const char *reason)
{
    tn_model_load *self = context;
    if (self->lacked.length)
        find(self, "model", tn_text_get(&self->lacked));
    if (!self->failed)
        tn_load_fail(self->load, "%.*s", (int)TN_MIN(strcspn(reason, "\r\n"), 300), reason);
}

// Assimp reads OBJ as bytes, and some editors save it as UTF-16. Gives false for any other text.
static bool convert_utf16(tn_data file, tn_text *utf8)
{
    if (file.size < 2 ||
        (memcmp(file.bytes, "\xff\xfe", 2) != 0 && memcmp(file.bytes, "\xfe\xff", 2) != 0))
        return false;
    tn_text_add_utf16(utf8, file.bytes + 2, file.size - 2, file.bytes[0] == 0xfe);
    return !utf8->failed;
}

const void *tn_load_model(tn_load *load)
{
    if (!tn_path_has_extension(load->path, TN_MODEL_EXTENSIONS))
        return tn_load_fail(load, "the model formats that can be read are " FORMATS);
    if (!load->file.size)
        return tn_load_fail(load, "the file is empty");
    if (!tn_is_linked(load, (void (*)(void))aiGetMaterialString) || !tn_model_check_outline(load))
        return NULL;

    tn_text copy = {.allocator = load->allocator};
    if (tn_path_has_extension(load->path, "obj") && convert_utf16(load->file, &copy))
        load->file = (tn_data){(const uint8_t *)tn_text_get(&copy), copy.length};

    // Assimp joins the model's folder to the names inside it, and the slash anchors the result.
    char name[PATH_MAX + 1];
    snprintf(name, sizeof name, "/%s", load->path);
    tn_model_load self = {.load = load,
                          .is_gltf = tn_path_has_extension(load->path, "glb gltf"),
                          .floats.allocator = load->allocator,
                          .lacked.allocator = load->allocator};
    tn_import import = {
        .name = name,
        .steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_GlobalScale,
        .context = &self,
        .exists = on_exists,
        .open = on_open,
        .loaded = on_loaded,
        .failed = on_failed,
    };
    if (!self.is_gltf || tn_model_prepare_gltf(&self, &copy))
        tn_import_run(&import);
    tn_array_free(load->allocator, &self.morph_curves);
    tn_each (file, &self.files)
        tn_text_free(&file->bytes);
    tn_array_free(load->allocator, &self.files);
    tn_text_free(&self.floats);
    tn_text_free(&self.lacked);
    tn_text_free(&copy);
    return self.model;
}

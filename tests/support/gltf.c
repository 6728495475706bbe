#include "support/gltf.h"

#include "support/files.h"

#include <string.h>

void gltf_add(test_gltf *gltf, const char *type, int component, const void *bytes, size_t size)
{
    size_t width = !strcmp(type, "SCALAR") ? 1
                   : !strcmp(type, "MAT4") ? 16
                                           : (size_t)(type[3] - '0');
    const char *comma = gltf->count ? "," : "";
    tn_text_printf(&gltf->views, "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu}", comma,
                   gltf->data.length, size);
    tn_text_printf(&gltf->accessors,
                   "%s{'bufferView':%d,'componentType':%d,'type':'%s','count':%zu}", comma,
                   gltf->count++, component, type, size / width / (component == 5126 ? 4 : 2));
    tn_text_add_bytes(&gltf->data, bytes, size);
    tn_text_add_bytes(&gltf->data, "\0\0\0", -size % 4);
}

void gltf_write(test_gltf *gltf, const char *folder, const char *name, const char *members)
{
    tn_text json = {0}, buffer = {0};
    tn_text_printf(&buffer, "%s.bin", name);
    tn_text_printf(
        &json,
        "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],"
        "'buffers':[{'uri':'%s','byteLength':%zu}],'bufferViews':[%s],'accessors':[%s],%s}",
        buffer.bytes, gltf->data.length, gltf->views.bytes, gltf->accessors.bytes, members);
    for (char *quote = json.bytes; (quote = strchr(quote, '\''));)
        *quote = '"';
    test_write(folder, name, json.bytes);
    test_write_bytes(folder, buffer.bytes, gltf->data.bytes, gltf->data.length);
    tn_text_free(&json);
    tn_text_free(&buffer);
    tn_text_free(&gltf->data);
    tn_text_free(&gltf->views);
    tn_text_free(&gltf->accessors);
    gltf->count = 0;
}

#define MOVE(name, keys)                                              \
    "{'name':'" name "','samplers':[{'input':2,'output':" #keys "}]," \
    "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}"

void gltf_write_tile(const char *folder)
{
    test_gltf gltf = {0};
    gltf_floats(&gltf, "VEC3", -0.5f, -0.5f, 0, 0.5f, -0.5f, 0, 0.5f, 0.5f, 0, -0.5f, 0.5f, 0);
    gltf_shorts(&gltf, "SCALAR", 0, 1, 2, 0, 2, 3);
    gltf_floats(&gltf, "SCALAR", 0, 1);
    gltf_floats(&gltf, "VEC3", 0, 0, 0, 2, 0, 0);
    gltf_floats(&gltf, "VEC3", 0, 0, 0, 0, 2, 0);
    gltf_floats(&gltf, "VEC3", -2, 0, 0, -2, 0, 0);
    // clang-format off
    gltf_write(&gltf, folder, "tile.gltf",
        "'nodes':[{'mesh':0}],'extensionsUsed':['KHR_materials_unlit'],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1,'material':0}]}],"
        "'materials':[{'doubleSided':true,'extensions':{'KHR_materials_unlit':{}}}],"
        "'animations':[" MOVE("slide", 3) "," MOVE("rise", 4) "," MOVE("left", 5) ","
        MOVE("idle", 5) "," MOVE("walk", 5) "," MOVE("run", 5) "," MOVE("jump", 5) ","
        MOVE("fall", 5) "]");
    // clang-format on
}

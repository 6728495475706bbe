// Models as exporters write them, drawn.
#include "studio.h"

#include "support/files.h"

static tn_loaded show(studio *s, const char *name, const char *text)
{
    test_write(s->folder, name, text);
    tn_drawable_def def = tn_default_drawable_def();
    def.model = tn_content_load(s->content, "model", name);
    studio_add(s, def);
    studio_look(s, (tn_vec3){0, 0, 8}, (tn_vec3){0, 0, 0});
    studio_shoot(s);
    return def.model;
}

static const char square[] = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n";

STUDIO_TEST(a_mesh_with_no_normals_or_material_is_lit)
{
    show(s, "square.obj", square);
    assert_true(GREEN_OF(studio_seen(s, (tn_vec3){0, 0, 0})) > 120);
}

// One triangle with no indices, (0 0 0) (1 0 0) (0 1 0), under nested nodes and under a mirror.
STUDIO_TEST(nested_nodes_compose_and_a_mirrored_one_keeps_its_front_faces)
{
    show(s, "nodes.gltf",
         "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0,2]}],\"nodes\":["
         "{\"translation\":[1,0,0],\"scale\":[2,2,2],\"children\":[1]},"
         "{\"translation\":[0,0.5,0],\"mesh\":0},"
         "{\"translation\":[-1,-2,0],\"scale\":[-2,2,2],\"mesh\":0}],"
         "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
         "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\","
         "\"min\":[0,0,0],\"max\":[1,1,0]}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
         "\"buffers\":[{\"byteLength\":36,\"uri\":\"data:application/octet-stream;base64,"
         "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}");
    uint32_t nested = studio_seen(s, (tn_vec3){1.5f, 1.5f, 0});
    assert_true(GREEN_OF(nested) > 120);
    assert_color(studio_seen(s, (tn_vec3){-1.5f, -1.5f, 0}), nested, 8);
    assert_color(studio_seen(s, (tn_vec3){1.5f, 0.5f, 0}), 0, 0);
}

STUDIO_TEST(indices_past_sixteen_bits_draw)
{
    enum { COUNT = 70000 };
    static tn_model_vertex vertices[COUNT];
    for (int i = 0; i < 3; i++)
        vertices[COUNT - 3 + i] = (tn_model_vertex){
            {i == 1 ? 2 : -1, i == 2 ? 2 : -1, 0}, {0, 0, 1}, {0, 0}, {255, 0, 55, 255}, {0, 0}};
    tn_model_part part = {0, 3, {.color = {1, 1, 1, 1}, .unlit = true}};
    tn_model model = {.vertices = vertices,
                      .indices = (uint32_t[]){COUNT - 3, COUNT - 2, COUNT - 1},
                      .parts = &part,
                      .vertex_count = COUNT,
                      .index_count = 3,
                      .part_count = 1};
    tn_drawable_def def = tn_default_drawable_def();
    def.mesh = &model;
    tn_drawable_id id = studio_add(s, def);
    studio_look(s, (tn_vec3){0, 0, 8}, (tn_vec3){0, 0, 0});
    studio_shoot(s);
    assert_color(studio_seen(s, (tn_vec3){0, 0, 0}), 0xff0080, 1);
    studio_look(s, (tn_vec3){0, 0, -8}, (tn_vec3){0, 0, 0});
    studio_shoot(s);
    assert_int_equal(studio_count_drawn(s), 0);
    tn_drawable_remove(s->world, id);
}

STUDIO_TEST(a_model_that_is_unloaded_while_it_shows_never_dangles)
{
    tn_loaded model = show(s, "square.obj", square);
    int drawn = studio_count_drawn(s);
    assert_true(drawn > 0 && tn_content_unload(s->content, model));
    studio_shoot(s);
    assert_int_equal(studio_count_drawn(s), drawn);
    studio_new_device(s, 0);
    studio_shoot(s);
    assert_int_equal(studio_count_drawn(s), 0);
}

STUDIO_TEST(models_of_other_exporters_show_in_the_default_view)
{
    static const char *const names[] = {
        "gltf/BoxVertexColors/BoxVertexColors.glb",
        "gltf/TextureSettingsTest/TextureSettingsTest.glb",
        "gltf/TriangleWithoutIndices/TriangleWithoutIndices.gltf",
        "obj/spider.obj",
        "fbx/blender_282_suzanne_7400_binary.fbx",
        "collada/teapot_instancenodes.DAE",
        "platformer/models/character.glb",
    };
    tn_content *assets =
        tn_content_create(&(tn_content_def){test_asset("."), s->diagnostics, NULL});
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        tn_drawable_def def = tn_default_drawable_def();
        assert_non_null(def.mesh =
                            tn_content_model(assets, tn_content_load(assets, "model", names[i])));
        tn_drawable_id id = studio_add(s, def);
        studio_shoot(s);
        assert_int_in_range(studio_count_drawn(s), WIDTH * HEIGHT / 50, WIDTH * HEIGHT * 3 / 4);
        tn_drawable_remove(s->world, id);
    }
    tn_content_destroy(assets);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        studio_test(a_mesh_with_no_normals_or_material_is_lit),
        studio_test(nested_nodes_compose_and_a_mirrored_one_keeps_its_front_faces),
        studio_test(indices_past_sixteen_bits_draw),
        studio_test(a_model_that_is_unloaded_while_it_shows_never_dangles),
        studio_test(models_of_other_exporters_show_in_the_default_view),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}

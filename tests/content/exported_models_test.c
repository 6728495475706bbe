// Models as real exporters wrote them.

#include "game_folder.h"

static const tn_model *load(game_folder *game, const char *name)
{
    const tn_model *model =
        tn_content_model(game->content, tn_content_load(game->content, "model", name));
    assert_no_errors(game->diagnostics);
    return model;
}

static void check_is_whole(game_folder *game, const char *name)
{
    const tn_model *model = load(game, name);
    uint32_t covered = 0, faults = 0;
    for (uint32_t i = 0; i < model->part_count; i++) {
        assert_int_equal(model->parts[i].first_index, covered);
        covered += model->parts[i].index_count;
    }
    assert_true(covered > 0 && covered % 3 == 0 && covered == model->index_count);
    for (uint32_t i = 0; i < model->index_count; i++)
        faults += model->indices[i] >= model->vertex_count;
    for (uint32_t i = 0; i < model->vertex_count; i++)
        faults += !(fabsf(tn_vec3_length(model->vertices[i].normal) - 1) < 1e-3f);
    assert_int_equal(faults, 0);
    tn_content_unload_all(game->content);
}

TEST(every_sample_model_loads_whole)
{
    game_folder game;
    game_folder_open(&game, test_asset("."));
    assert_true(each_file(game.path, "glb gltf obj dae fbx", check_is_whole, &game) >= 60);
    game_folder_close(&game);
}

TEST(models_come_in_metres_with_y_up)
{
    game_folder game;
    game_folder_open(&game, test_asset("."));
    // Centimetres; inches with Z up; a skinned figure under a turned node.
    assert_vec3_near(load(&game, "fbx/blender_282_suzanne_7400_binary.fbx")->high, 1.37f, 0.98f,
                     0.85f, 0.01);
    assert_vec3_near(load(&game, "collada/teapot_instancenodes.DAE")->high, 1.8f, 1.74f, 1.04f,
                     0.01);
    assert_vec3_near(load(&game, "gltf/CesiumMan/CesiumMan.glb")->high, 0.57f, 1.51f, 0.18f, 0.01);
    game_folder_close(&game);
}

TEST(textures_are_found_inside_and_beside_a_model)
{
    game_folder game;
    game_folder_open(&game, test_asset("."));
    const char *names[] = {
        "gltf/BoxTextured/BoxTextured.glb", "gltf/Box With Spaces/Box With Spaces.gltf",
        "gltf/Unicode❤♻Test/Unicode❤♻Test.gltf", "obj/spider.obj", "platformer/models/coin.glb"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        assert_non_null(load(&game, names[i])->parts[0].material.texture);
    assert_int_equal(tn_diagnostics_count(game.diagnostics), 0);
    game_folder_close(&game);
}

TEST(an_obj_in_utf16_equals_the_plain_one)
{
    game_folder game;
    game_folder_open(&game, test_asset("obj"));
    const tn_model *plain = load(&game, "box.obj"), *wide = load(&game, "box_UTF16BE.obj");
    assert_int_equal(wide->vertex_count, plain->vertex_count);
    assert_memory_equal(wide->vertices, plain->vertices,
                        plain->vertex_count * sizeof *plain->vertices);
    game_folder_close(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sample_model_loads_whole),
        cmocka_unit_test(models_come_in_metres_with_y_up),
        cmocka_unit_test(textures_are_found_inside_and_beside_a_model),
        cmocka_unit_test(an_obj_in_utf16_equals_the_plain_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

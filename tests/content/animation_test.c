// Clips, skins and morph targets, against values worked out from the glTF specification.
#include "game_folder.h"
#include "support/gltf.h"

#include <tenon/animation.h>

#include <stdio.h>
#include <unistd.h>

#define TRIANGLE "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
// Its times are accessor 1, and its keys accessor 2.
#define CLIP(node, path, curve)                                                       \
    "'animations':[{'samplers':[{'input':1,'output':2,'interpolation':'" curve "'}]," \
    "'channels':[{'sampler':0,'target':{'node':" #node ",'path':'" path "'}}]}]"
#define ROOT_HALF 0.70710678f

static game_folder game;
static test_gltf gltf;

// A triangle that faces +Z, and keys at 1 and 3 seconds.
static void begin(void)
{
    gltf_floats(&gltf, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    gltf_floats(&gltf, "SCALAR", 1, 3);
}

static const tn_model *load(const char *members)
{
    tn_content_unload_all(game.content);
    gltf_write(&gltf, game.path, "a.gltf", members);
    return tn_content_model(game.content, tn_content_load(game.content, "model", "a.gltf"));
}

static tn_model_vertex posed(const tn_model *model, tn_pose pose, int corner)
{
    assert_non_null(model);
    tn_puppet *puppet = tn_puppet_create(model, NULL);
    tn_puppet_pose(puppet, &pose);
    tn_model_vertex vertex = tn_puppet_model(puppet)->vertices[model->indices[corner]];
    tn_puppet_destroy(puppet);
    return vertex;
}

static tn_vec3 at(const tn_model *model, float time, int corner)
{
    return posed(model, (tn_pose){{{0, time, 1}}}, corner).position;
}

static const tn_model *load_slide(const char *members)
{
    begin();
    gltf_floats(&gltf, "VEC3", 2, 0, 0, 6, 0, 0);
    return load(members);
}

TEST(a_linear_track_runs_evenly_between_keys_and_holds_outside_them)
{
    const tn_model *model =
        load_slide(TRIANGLE "'nodes':[{'mesh':0}]," CLIP(0, "translation", "LINEAR"));
    assert_near(tn_clip_duration(model, 0), 3, 1e-6);
    assert_vec3_near(at(model, 0, 0), 2, 0, 0, 1e-6);
    assert_vec3_near(at(model, 1.5f, 0), 3, 0, 0, 1e-6);
    assert_vec3_near(at(model, 9, 0), 6, 0, 0, 1e-6);
    assert_vec3_near(at(model, NAN, 0), 2, 0, 0, 1e-6);
}

TEST(a_step_track_changes_only_at_its_keys)
{
    const tn_model *model =
        load_slide(TRIANGLE "'nodes':[{'mesh':0}]," CLIP(0, "translation", "STEP"));
    assert_vec3_near(at(model, 2.99f, 0), 2, 0, 0, 1e-6);
    assert_vec3_near(at(model, 3, 0), 6, 0, 0, 1e-6);
}

TEST(a_cubic_track_follows_its_slopes_scaled_by_the_time_between_keys)
{
    begin();
    gltf_floats(&gltf, "VEC3", 9, 9, 9, 2, 0, 0, 0, 4, 0, 0, 0, 8, 6, 0, 0, 9, 9, 9);
    const tn_model *model =
        load(TRIANGLE "'nodes':[{'mesh':0}]," CLIP(0, "translation", "CUBICSPLINE"));
    assert_vec3_near(at(model, 1.5f, 0), 2.625f, 1.125f, -0.75f, 1e-5);
    assert_vec3_near(at(model, 3, 0), 6, 0, 0, 1e-6);

    // Halfway, a slope of 4 in z adds 1 to z.
    begin();
    gltf_floats(&gltf, "VEC4", 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0,
                0);
    model = load(TRIANGLE "'nodes':[{'mesh':0}]," CLIP(0, "rotation", "CUBICSPLINE"));
    assert_vec3_near(at(model, 2, 1), 0, 1, 0, 1e-5);
}

TEST(a_rotation_turns_at_an_even_pace_the_shorter_way_and_takes_normals_along)
{
    begin();
    gltf_floats(&gltf, "VEC4", 0, 0, 0, 1, 0, -0.8660254f, 0, -0.5f);
    const tn_model *model = load(TRIANGLE "'nodes':[{'mesh':0}]," CLIP(0, "rotation", "LINEAR"));
    tn_model_vertex vertex = posed(model, (tn_pose){{{0, 1.5f, 1}}}, 1);
    assert_vec3_near(vertex.position, 0.8660254f, 0, -0.5f, 1e-5);
    assert_vec3_near(vertex.normal, 0.5f, 0, 0.8660254f, 1e-5);
}

TEST(a_node_moves_its_children_and_not_another_of_its_name)
{
    const tn_model *model =
        load_slide(TRIANGLE "'nodes':[{'children':[1,2],'scale':[2,2,2]},{'name':'x','mesh':0},"
                            "{'name':'x','children':[3]},{'mesh':0,'translation':[0,5,0]}]," CLIP(
                                2, "translation", "LINEAR"));
    assert_vec3_near(at(model, 3, 0), 0, 0, 0, 1e-6);
    assert_vec3_near(at(model, 3, 3), 12, 10, 0, 1e-5);
}

// Corners 1 and 4 are alike but for their bones. The mesh has indices and no normals.
static const tn_model *load_skin(const char *clip)
{
    gltf_floats(&gltf, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0);
    gltf_floats(&gltf, "SCALAR", 1, 3);
    gltf_floats(&gltf, "VEC4", 0, 0, 0, 1, 0, 0, ROOT_HALF, ROOT_HALF);
    gltf_shorts(&gltf, "SCALAR", 0, 1, 2, 0, 3, 2);
    gltf_shorts(&gltf, "VEC4", 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0);
    gltf_floats(&gltf, "VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 0.125f, 0.375f, 0, 0, 1, 0, 0, 0);
    gltf_floats(&gltf, "MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, //
                1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1);
    char members[1024];
    snprintf(
        members, sizeof members,
        "'nodes':[{'children':[1,2]},{'mesh':0,'skin':0,'translation':[50,0,0]},{'children':[3]},"
        "{'translation':[0,2,0]}],'skins':[{'joints':[2,3%s],'inverseBindMatrices':6}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':4,'WEIGHTS_0':5},"
        "'indices':3}]}]," CLIP(3, "rotation", "LINEAR"),
        clip);
    return load(members);
}

TEST(a_skinned_vertex_follows_its_joints_by_weight_and_not_its_node)
{
    const tn_model *model = load_skin("");
    assert_vec3_near(at(model, 3, 1), 1, 0, 0, 1e-5);
    assert_vec3_near(at(model, 3, 4), 2, 3, 0, 1e-5);
    assert_vec3_near(at(model, 3, 2), 0.75f, 1.75f, 0, 1e-5);
    assert_vec3_near(at(model, 3, 5), 0.75f, 1.75f, 0, 1e-5);
}

TEST(a_puppet_has_the_bounds_of_its_pose_and_knows_when_that_is_unchanged)
{
    const tn_model *model = load_skin("");
    tn_puppet *puppet = tn_puppet_create(model, NULL);
    assert_true(tn_puppet_pose(puppet, &(tn_pose){{{0, 3, 1}}}));
    assert_false(tn_puppet_pose(puppet, &(tn_pose){{{0, 3, 1}}}));
    assert_false(tn_puppet_pose(puppet, NULL));
    assert_vec3_near(tn_puppet_model(puppet)->high, 2, 3, 0, 1e-5);
    assert_vec3_near(model->high, 1, 1, 0, 1e-5);
    assert_true(tn_puppet_pose(puppet, &(tn_pose){0}));
    assert_vec3_near(tn_puppet_model(puppet)->high, 1, 1, 0, 1e-5);
    tn_content_unload_all(game.content);
    tn_puppet_destroy(puppet);
}

// One target moves corner 0 along z, and the other along y. At rest the first has weight 0.25.
#define MORPHED                                                                                      \
    "'nodes':[{'mesh':0}],'meshes':[{'weights':[0.25,0],'primitives':[{'attributes':{'POSITION':0}," \
    "'targets':[{'POSITION':3},{'POSITION':4}]}]}],"

static const tn_model *load_morph(const char *members)
{
    gltf_floats(&gltf, "VEC3", 0, 0, 1, 0, 0, 0, 0, 0, 0);
    gltf_floats(&gltf, "VEC3", 0, 1, 0, 0, 0, 0, 0, 0, 0);
    return load(members);
}

TEST(morph_targets_have_their_own_weights_at_rest_and_follow_each_curve)
{
    begin();
    gltf_floats(&gltf, "SCALAR", 0, 2, 4, 0);
    const tn_model *model = load_morph(MORPHED CLIP(0, "weights", "LINEAR"));
    assert_vec3_near(model->vertices[model->indices[0]].position, 0, 0, 0.25f, 1e-6);
    assert_vec3_near(at(model, 1.5f, 0), 0, 1.5f, 1, 1e-6);

    begin();
    gltf_floats(&gltf, "SCALAR", 0, 2, 4, 0);
    assert_vec3_near(at(load_morph(MORPHED CLIP(0, "weights", "STEP")), 2.9f, 0), 0, 2, 0, 1e-6);

    begin();
    gltf_floats(&gltf, "SCALAR", 9, 9, 2, 0, 0, 4, 0, 0, 6, 0, 9, 9);
    model = load_morph(MORPHED CLIP(0, "weights", "CUBICSPLINE"));
    assert_vec3_near(at(model, 1.5f, 0), 0, 1.125f, 2.625f, 1e-5);
}

TEST(each_layer_blends_over_those_before_it)
{
    gltf_write_tile(game.path);
    const tn_model *model =
        tn_content_model(game.content, tn_content_load(game.content, "model", "tile.gltf"));
    assert_no_errors(game.diagnostics);
    assert_vec3_near(posed(model, (tn_pose){{{0, 1, 0.5f}}}, 2).position, 1.5f, 0.5f, 0, 1e-6);
    assert_vec3_near(posed(model, (tn_pose){{{0, 1, 1}, {1, 1, 0.25f}}}, 2).position, 2, 1, 0,
                     1e-6);
    assert_vec3_near(posed(model, (tn_pose){{{0, 1, 1}, {99, 0, 1}}}, 2).position, 0.5f, 0.5f, 0,
                     1e-6);
}

#define NAMED(name) \
    "{" name        \
    "'samplers':[{'input':1,'output':2}],'channels':[{'sampler':0,'target':{'node':0,'path':'scale'}}]}"

TEST(every_clip_can_be_found_by_a_name_of_its_own)
{
    // clang-format off
    const tn_model *model = load_slide(TRIANGLE "'nodes':[{'mesh':0}],'animations':["
        NAMED("'name':'Rig|Run_Fast',") "," NAMED("") "," NAMED("'name':'Walk',") ","
        NAMED("'name':'walk',") "," NAMED("'name':'walk',") "]");
    // clang-format on
    assert_int_equal(tn_clip_count(model), 5);
    for (int clip = 0; clip < 5; clip++)
        assert_int_equal(tn_clip_find(model, tn_clip_name(model, clip)), clip);
    assert_string_equal(tn_clip_name(model, 1), "1");
    assert_int_equal(tn_clip_find(model, "runfast"), 0);
    assert_int_equal(tn_clip_find(model, "run"), -1);
    assert_int_equal(tn_clip_find(model, ""), -1);
    assert_int_equal(tn_clip_find(NULL, "walk"), -1);
}

TEST(a_damaged_clip_or_skin_is_an_error)
{
    begin();
    gltf_floats(&gltf, "VEC3", 1, 1, 1);
    assert_null(load(TRIANGLE "'nodes':[{'mesh':0}]," CLIP(0, "scale", "LINEAR")));
    assert_error(game.diagnostics, "broken-asset", "do not match their times");

    begin();
    gltf_floats(&gltf, "VEC3", 1, 1, 1, NAN, 1, 1);
    assert_null(load(TRIANGLE "'nodes':[{'mesh':0}]," CLIP(0, "scale", "LINEAR")));
    assert_error(game.diagnostics, "broken-asset", "not finite");

    begin();
    gltf_floats(&gltf, "SCALAR", 0, 1, 2, 3, 4, 5);
    assert_null(load_morph(MORPHED CLIP(0, "weights", "LINEAR")));
    assert_error(game.diagnostics, "broken-asset", "one weight to each morph target");

    assert_null(load_skin(",0"));
    assert_error(game.diagnostics, "broken-asset", "lacks a matrix");
}

TEST(a_collada_file_with_a_damaged_list_of_indices_is_an_error)
{
    static const char *const cases[][2] = {
        {"<COLLADA><triangles><p>0 1 x 2</p></triangles></COLLADA>", "whole numbers"},
        {"<COLLADA><a b=c/><triangles><p>0 1 x 2</p></triangles></COLLADA>", "XML is broken"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        test_write(game.path, "a.dae", cases[i][0]);
        assert_true(TN_IS_NULL(tn_content_load(game.content, "model", "a.dae")));
        assert_error(game.diagnostics, "broken-asset", cases[i][1]);
    }
}

TEST(what_is_not_supported_is_named)
{
    assert_non_null(load_slide(
        TRIANGLE
        "'nodes':[{'mesh':0}],'extensionsUsed':['KHR_materials_unlit','KHR_materials_sheen']"));
    assert_warning(game.diagnostics, "unsupported", "KHR_materials_sheen", "a.gltf");
    assert_int_equal(tn_diagnostics_count(game.diagnostics), 1);

    assert_non_null(
        load_slide("'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0}},"
                   "{'attributes':{'POSITION':0},'mode':0}]}]"));
    assert_warning(game.diagnostics, "unsupported", "points and lines");

    assert_non_null(load_slide(
        TRIANGLE "'nodes':[{'mesh':0}],'extensionsUsed':['KHR_animation_pointer'],"
                 "'animations':[{'samplers':[{'input':1,'output':2}],'channels':[{'sampler':0,"
                 "'target':{'path':'pointer'}}]}]"));
    assert_warning(game.diagnostics, "unsupported", "KHR_animation_pointer");
    assert_no_errors(game.diagnostics);

    assert_null(load_slide(
        TRIANGLE "'nodes':[{'mesh':0}],'extensionsRequired':['KHR_draco_mesh_compression']"));
    assert_error(game.diagnostics, "broken-asset", "KHR_draco_mesh_compression", "not supported");
}

static float longest_edge(const tn_model *model)
{
    float longest = 0;
    for (uint32_t i = 0; i < model->index_count; i++) {
        tn_vec3 from = model->vertices[model->indices[i]].position;
        tn_vec3 to = model->vertices[model->indices[i / 3 * 3 + (i + 1) % 3]].position;
        longest = fmaxf(longest, tn_vec3_length(tn_vec3_sub(to, from)));
    }
    return longest;
}

TEST(the_clips_that_exporters_write_move_their_models_without_tearing_them)
{
    static const char *const samples[][2] = {
        {"gltf/Fox/Fox.glb", "Run"},
        {"gltf/CesiumMan/CesiumMan.glb", "0"},
        {"gltf/SimpleSkin/SimpleSkin.gltf", "0"},
        {"gltf/AnimatedMorphCube/AnimatedMorphCube.glb", "Square"},
        {"gltf/InterpolationTest/InterpolationTest.glb", "CubicSpline Rotation"},
        {"fbx/blender_279_sausage_7400_binary.fbx", "Wiggle"},
        {"fbx/maya_game_sausage_7500_binary_combined.fbx", "wiggle"},
        {"collada/box_nested_animation.dae", "Armature"},
    };
    if (access(TEST_ASSETS_DIR "/gltf", R_OK) != 0)
        skip();
    game_folder_close(&game);
    game_folder_open(&game, TEST_ASSETS_DIR);
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        const tn_model *model =
            tn_content_model(game.content, tn_content_load(game.content, "model", samples[i][0]));
        int clip = tn_clip_find(model, samples[i][1]);
        assert_true(clip >= 0);
        tn_puppet *puppet = tn_puppet_create(model, NULL);
        tn_puppet_pose(puppet, &(tn_pose){{{clip, tn_clip_duration(model, clip) * 0.3f, 1}}});
        const tn_model *bent = tn_puppet_model(puppet);
        float size = tn_vec3_length(tn_vec3_sub(model->high, model->low)), farthest = 0;
        for (uint32_t v = 0; v < model->vertex_count; v++)
            farthest = fmaxf(farthest, tn_vec3_length(tn_vec3_sub(bent->vertices[v].position,
                                                                  model->vertices[v].position)));
        if (farthest < 0.01f * size || farthest > 2 * size ||
            longest_edge(bent) > 1.6f * longest_edge(model))
            fail_msg("%s moves by %g of its size", samples[i][0], (double)(farthest / size));
        tn_puppet_destroy(puppet);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FRESH(a_linear_track_runs_evenly_between_keys_and_holds_outside_them),
        FRESH(a_step_track_changes_only_at_its_keys),
        FRESH(a_cubic_track_follows_its_slopes_scaled_by_the_time_between_keys),
        FRESH(a_rotation_turns_at_an_even_pace_the_shorter_way_and_takes_normals_along),
        FRESH(a_node_moves_its_children_and_not_another_of_its_name),
        FRESH(a_skinned_vertex_follows_its_joints_by_weight_and_not_its_node),
        FRESH(a_puppet_has_the_bounds_of_its_pose_and_knows_when_that_is_unchanged),
        FRESH(morph_targets_have_their_own_weights_at_rest_and_follow_each_curve),
        FRESH(each_layer_blends_over_those_before_it),
        FRESH(every_clip_can_be_found_by_a_name_of_its_own),
        FRESH(a_damaged_clip_or_skin_is_an_error),
        FRESH(a_collada_file_with_a_damaged_list_of_indices_is_an_error),
        FRESH(what_is_not_supported_is_named),
        FRESH(the_clips_that_exporters_write_move_their_models_without_tearing_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

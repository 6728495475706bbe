#include "game_folder.h"

#include "base/text.h"

#include <unistd.h>

#define TRIANGLE_OBJ "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n"

static game_folder game;

static const tn_model *load(const char *name)
{
    return tn_content_model(game.content, tn_content_load(game.content, "model", name));
}

static const tn_model *load_text(const char *name, const char *text)
{
    test_write(game.path, name, text);
    return load(name);
}

static void put_image(const char *folder, const char *name)
{
    assert_true(
        tn_image_save(&(tn_image){1, 1, 8, false, "abcd"}, test_write(folder, name, ""), NULL));
}

// A triangle with no normals that faces +Z, then its corners' uv, then 32-bit indices.
static void put_triangle(const char *folder, const char *name, float x)
{
    struct {
        float positions[9], uvs[6];
        uint32_t indices[3];
    } data = {{0, 0, 0, x, 0, 0, 0, 1, 0}, {0, 0, 1, 0, 0, 1}, {1, 2, 0}};
    test_write_bytes(folder, name, &data, sizeof data);
}

typedef struct gltf {
    const char *nodes, *buffer, *primitive, *more;
} gltf;

static const tn_model *load_gltf(const char *name, gltf parts)
{
    char text[2048];
    snprintf(text, sizeof text,
             "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[%s],"
             "'buffers':[{'uri':'%s','byteLength':72}],"
             "'bufferViews':[{'buffer':0,'byteLength':72}],'accessors':["
             "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
             "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'VEC2'},"
             "{'bufferView':0,'byteOffset':60,'componentType':5125,'count':3,'type':'SCALAR'}],"
             "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1}%s}]}]%s}",
             parts.nodes ? parts.nodes : "{'mesh':0}", parts.buffer ? parts.buffer : "triangle.bin",
             parts.primitive ? parts.primitive : "", parts.more ? parts.more : "");
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    put_triangle(game.path, "triangle.bin", 1);
    return load_text(name, text);
}

static const tn_model *load_textured(const char *name, const char *uri, const char *transform)
{
    char more[512];
    snprintf(
        more, sizeof more,
        ",'images':[{'uri':'%s'}],'textures':[{'source':0}],'extensionsUsed':['KHR_texture_transform'],"
        "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0,"
        "'extensions':{'KHR_texture_transform':{%s}}}}}]",
        uri, transform);
    return load_gltf(name, (gltf){.primitive = ",'material':0", .more = more});
}

static tn_model_vertex corner(const tn_model *model, int index)
{
    return model->vertices[model->indices[index]];
}

static tn_vec3 facing(const tn_model *model)
{
    tn_vec3 a = corner(model, 0).position;
    return tn_vec3_normalize(tn_vec3_cross(tn_vec3_sub(corner(model, 1).position, a),
                                           tn_vec3_sub(corner(model, 2).position, a)));
}

TEST(nested_node_transforms_compose)
{
    const tn_model *model = load_gltf(
        "a.gltf",
        (gltf){.nodes =
                   "{'children':[1],'translation':[10,0,0],'rotation':[0,0.70710678,0,0.70710678]},"
                   "{'mesh':0,'translation':[1,0,0],'scale':[2,3,1]}"});
    assert_vec3_near(model->low, 10, 0, -3, 1e-5);
    assert_vec3_near(model->high, 10, 3, -1, 1e-5);
    assert_vec3_near(corner(model, 0).normal, 1, 0, 0, 1e-5);
}

TEST(a_mirrored_node_keeps_its_front_faces)
{
    const tn_model *model = load_gltf("a.gltf", (gltf){.nodes = "{'mesh':0,'scale':[-1,1,1]}"});
    assert_near(model->low.x, -1, 1e-6);
    assert_vec3_near(facing(model), 0, 0, 1, 1e-6);
    assert_vec3_near(corner(model, 0).normal, 0, 0, 1, 1e-6);
    const tn_model *twice = load_gltf(
        "b.gltf", (gltf){.nodes = "{'children':[1],'scale':[1,1,-1]},{'mesh':0,'scale':[-1,1,1]}"});
    assert_vec3_near(facing(twice), 0, 0, -1, 1e-6);
    assert_vec3_near(corner(twice, 0).normal, 0, 0, -1, 1e-6);
}

TEST(a_mesh_needs_no_indices_normals_or_material)
{
    const tn_model *models[] = {
        load_gltf("plain.gltf", (gltf){0}),
        load_gltf("indexed.gltf", (gltf){.primitive = ",'indices':2"}),
        load_text("a.obj", TRIANGLE_OBJ),
        load_text(
            "a.stl",
            "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid a\n"),
        load_text(
            "a.ply",
            "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
            "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n"),
    };
    assert_no_errors(game.diagnostics);
    for (size_t i = 0; i < sizeof models / sizeof *models; i++) {
        assert_int_equal(models[i]->index_count, 3);
        assert_vec3_near(facing(models[i]), 0, 0, 1, 1e-6);
        assert_vec3_near(corner(models[i], 0).normal, 0, 0, 1, 1e-6);
        assert_near(models[i]->parts[0].material.color.g, 1, 0);
        assert_int_equal(corner(models[i], 0).color[1], 255);
    }
}

TEST(texture_coordinates_start_at_the_top_left_in_every_format)
{
    assert_near(corner(load_gltf("a.gltf", (gltf){0}), 0).uv.y, 0, 0);
    assert_near(corner(load_text("a.obj", TRIANGLE_OBJ), 0).uv.y, 1, 0);
}

TEST(a_texture_transform_is_applied)
{
    put_image(game.path, "a.png");
    const tn_model *model =
        load_textured("a.gltf", "a.png", "'offset':[0.5,0.25],'scale':[2,3],'rotation':1.5707963");
    const tn_vec2 expected[] = {{0.5f, 0.25f}, {0.5f, -1.75f}, {3.5f, 0.25f}};
    for (int i = 0; i < 3; i++) {
        assert_near(corner(model, i).uv.x, expected[i].x, 1e-5);
        assert_near(corner(model, i).uv.y, expected[i].y, 1e-5);
    }
}

TEST(the_linear_colours_of_gltf_become_srgb)
{
    const tn_model *model = load_gltf(
        "a.gltf",
        (gltf){
            .primitive = ",'material':0",
            .more =
                ",'materials':[{'alphaMode':'BLEND','doubleSided':true,'pbrMetallicRoughness':{'baseColorFactor':[0.214,0,1,0.25]}}]"});
    tn_model_material material = model->parts[0].material;
    assert_near(material.color.r, 0.5, 1e-3);
    assert_near(material.color.a, 0.25, 0);
    assert_int_equal(material.alpha_mode, TN_ALPHA_BLEND);
    assert_true(material.double_sided);
}

TEST(names_inside_a_model_follow_the_games_path_rules)
{
    put_image(game.path, "art/Maps/wood grain.png");
    put_triangle(game.path, "art/Shape Data.bin", 5);
    put_triangle(game.path, "art/triangle.bin", 1);
    assert_non_null(
        load_textured("art/a.gltf", "Maps/wood%20grain.png", "")->parts[0].material.texture);
    assert_near(load_gltf("art/b.gltf", (gltf){.buffer = "Shape%20Data.bin"})->high.x, 5, 0);
    assert_int_equal(tn_diagnostics_count(game.diagnostics), 0);

    test_write(game.path, "art/A.mtl", "newmtl m\nmap_Kd .\\maps\\wood grain.png\n");
    assert_non_null(
        load_text("art/a.obj", "mtllib a.mtl\nusemtl m\n" TRIANGLE_OBJ)->parts[0].material.texture);
    assert_warning(game.diagnostics, "path-case", "art/A.mtl");
    assert_warning(game.diagnostics, "path-case", "art/Maps/wood grain.png");
}

TEST(no_name_inside_a_model_leads_out_of_the_folder)
{
    put_image(game.outside, "secret.png");
    put_triangle(game.outside, "secret.bin", 1);
    test_write(game.outside, "secret.mtl", "newmtl m\n");
    assert_int_equal(symlink("../secret.png", test_path(game.path, "link.png")), 0);
    assert_null(load_textured("a.gltf", "../secret.png", ""));
    assert_error(game.diagnostics, "outside-game", "../secret.png");
    assert_note(game.diagnostics, "a.gltf");
    assert_null(load_textured("b.gltf", "%2e%2e/secret.png", ""));
    assert_null(load_textured("c.gltf", "link.png", ""));
    assert_error(game.diagnostics, "outside-game", "link.png");
    assert_null(load_gltf("d.gltf", (gltf){.buffer = "../secret.bin"}));
    assert_error(game.diagnostics, "outside-game", "secret.bin");
    assert_null(load_gltf("e.gltf", (gltf){.buffer = test_path(game.outside, "secret.bin")}));
    assert_null(load_text("a.obj", "mtllib ../secret.mtl\n" TRIANGLE_OBJ));
    assert_error(game.diagnostics, "outside-game", "secret.mtl");
}

TEST(a_texture_named_on_the_artists_machine_is_found_beside_the_model)
{
    put_image(game.path, "art/wood.png");
    test_write(game.path, "art/a.mtl", "newmtl m\nmap_Kd C:\\Users\\art\\wood.png\n");
    assert_non_null(
        load_text("art/a.obj", "mtllib a.mtl\nusemtl m\n" TRIANGLE_OBJ)->parts[0].material.texture);
    assert_warning(game.diagnostics, "moved-texture", "art/wood.png");
}

TEST(missing_looks_are_a_warning_and_missing_geometry_an_error)
{
    assert_non_null(load_textured("a.gltf", "gone.png", ""));
    assert_warning(game.diagnostics, "missing-file", "gone.png", "a.gltf");
    assert_non_null(load_text("a.obj", "mtllib gone.mtl\n" TRIANGLE_OBJ));
    assert_warning(game.diagnostics, "missing-file", "gone.mtl", "a.obj");
    assert_no_errors(game.diagnostics);
    assert_null(load_gltf("b.gltf", (gltf){.buffer = "gone.bin"}));
    assert_error(game.diagnostics, "missing-file", "gone.bin");
}

TEST(a_format_that_cannot_be_read_lists_those_that_can)
{
    assert_null(load_text("fence.jme", "binary"));
    assert_error(game.diagnostics, "broken-asset", "fence.jme", ".glb", ".gltf", ".obj", ".fbx",
                 ".dae");
}

TEST(a_broken_model_is_an_error)
{
    const char *files[][2] = {{"empty.glb", ""},
                              {"cut.glb", "glTF\2"},
                              {"cut.gltf", "{\"asset\":"},
                              {"cut.dae", "<COLLADA><asset>"},
                              {"noise.fbx", "noise"},
                              {"points.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nl 1 2\n"},
                              {"index.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n"}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        assert_null(load_text(files[i][0], files[i][1]));
        assert_error(game.diagnostics, "broken-asset", files[i][0]);
    }
    put_triangle(game.path, "infinite.bin", INFINITY);
    assert_null(load_gltf("infinite.gltf", (gltf){.buffer = "infinite.bin"}));
    assert_error(game.diagnostics, "broken-asset", "finite number");
    test_write(game.path, "bad.png", "\x89PNG");
    assert_null(load_textured("bad.gltf", "bad.png", ""));
    assert_note(game.diagnostics, "bad.png");
}

// `head`, then `count` items, in which '@' is the item's number and '$' the next one's, then
// `tail`.
static void assert_refused(const char *name, const char *head, const char *item, int count,
                           const char *tail, const char *reason)
{
    tn_text text = {0};
    tn_text_add(&text, head);
    for (int i = 0; i < count; i++) {
        for (const char *at = item; *at; at++) {
            if (*at == '@' || *at == '$')
                tn_text_printf(&text, "%d", i + (*at == '$'));
            else
                tn_text_add_char(&text, *at);
        }
    }
    tn_text_add(&text, tail);
    assert_null(load_text(name, tn_text_get(&text)));
    assert_error(game.diagnostics, "broken-asset", name, reason);
    tn_text_free(&text);
}

TEST(cycles_and_runaway_nesting_are_refused)
{
    const char *json =
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[";
    assert_refused("deep.gltf", json, "[", 300000, "", "512");
    assert_refused("chain.gltf", json, "{\"children\":[$]},", 50000, "{}]}", "512");
    assert_refused("cycle.gltf", json, "{\"children\":[$]},", 2, "{\"children\":[0]}]}", "itself");
    assert_refused("bomb.gltf", json, "{\"name\":\"\\\"]\",\"children\":[$,$]},", 40, "{}]}",
                   "million");
    assert_refused("skin.gltf", json, "", 0, "{}],\"skins\":[{\"joints\":[0]}]}",
                   "inverseBindMatrices");

    const char *xml = "<COLLADA version='1.4.1'><library_nodes>";
    const char *scene =
        "</library_nodes><library_visual_scenes><visual_scene id='s'><node><instance_node url='#0'/></node>"
        "</visual_scene></library_visual_scenes><scene><instance_visual_scene url='#s'/></scene></COLLADA>";
    assert_refused("deep.dae", xml, "<node>", 100000, "", "512");
    assert_refused("cycle.dae", xml, "<node id='@'><instance_node url='#0'/></node>", 1, scene,
                   "itself");
    assert_refused("bomb.dae", xml,
                   "<node id='@'><instance_node url='#$'/><instance_node url='#$'/></node>", 40,
                   scene, "million");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FRESH(nested_node_transforms_compose),
        FRESH(a_mirrored_node_keeps_its_front_faces),
        FRESH(a_mesh_needs_no_indices_normals_or_material),
        FRESH(texture_coordinates_start_at_the_top_left_in_every_format),
        FRESH(a_texture_transform_is_applied),
        FRESH(the_linear_colours_of_gltf_become_srgb),
        FRESH(names_inside_a_model_follow_the_games_path_rules),
        FRESH(no_name_inside_a_model_leads_out_of_the_folder),
        FRESH(a_texture_named_on_the_artists_machine_is_found_beside_the_model),
        FRESH(missing_looks_are_a_warning_and_missing_geometry_an_error),
        FRESH(a_format_that_cannot_be_read_lists_those_that_can),
        FRESH(a_broken_model_is_an_error),
        FRESH(cycles_and_runaway_nesting_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

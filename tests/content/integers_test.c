// glTF accessors that hold integers where floats are usual, against the specification's formulas.
#include "game_folder.h"
#include "support/files.h"

#include "base/text.h"

#include <tenon/animation.h>

static game_folder game;

static int set_up(void **state)
{
    (void)state;
    game_folder_open(&game, NULL);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    game_folder_close(&game);
    return 0;
}

// A triangle whose last corner hangs a fifth on a joint that stays, and the rest on one that turns.
static const struct {
    struct {
        int16_t position[4];
        uint16_t uv[2];
        uint8_t joints[4], weights[4];
    } corners[3];
    float times[2], matrices[2][16];
    int16_t turns[2][4];
    uint8_t sparse_index[4];
    int16_t sparse_position[4];
} data = {
    {{{-2, 0, 0}, {0, 0}, {0}, {255}},
     {{1, 0, 0}, {65535, 13107}, {0}, {255}},
     {{0, 9, 0}, {0, 0}, {0, 1}, {51, 204}}},
    {0, 1},
    {{1, [5] = 1, [10] = 1, [15] = 1}, {1, [5] = 1, [10] = 1, [15] = 1}},
    {{0, 0, 0, 32767}, {0, 0, -23170, 23170}},
    {2},
    {0, 5, 0},
};

static void write_json(tn_text *json, const char *uri, const char *uv_place)
{
    tn_text_printf(
        json,
        "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0,1,2]}],"
        "'extensionsUsed':['KHR_mesh_quantization'],'extensionsRequired':['KHR_mesh_quantization'],"
        "'buffers':[{%s'byteLength':%zu}],"
        "'bufferViews':[{'buffer':0,'byteLength':60,'byteStride':20},"
        "{'buffer':0,'byteOffset':60,'byteLength':164}],'accessors':["
        "{'bufferView':0,'componentType':5122,'type':'VEC3','count':3,'sparse':{'count':1,"
        "'indices':{'bufferView':1,'byteOffset':152,'componentType':5121},"
        "'values':{'bufferView':1,'byteOffset':156}}},"
        "{%s,'componentType':5123,'normalized':true,'type':'VEC2','count':3},"
        "{'bufferView':0,'byteOffset':12,'componentType':5121,'type':'VEC4','count':3},"
        "{'bufferView':0,'byteOffset':16,'componentType':5121,'normalized':true,'type':'VEC4',"
        "'count':3},"
        "{'bufferView':1,'componentType':5126,'type':'SCALAR','count':2},"
        "{'bufferView':1,'byteOffset':8,'componentType':5126,'type':'MAT4','count':2},"
        "{'bufferView':1,'byteOffset':136,'componentType':5122,'normalized':true,'type':'VEC4',"
        "'count':2}],"
        "'nodes':[{'mesh':0,'skin':0},{},{}],'skins':[{'joints':[1,2],'inverseBindMatrices':5}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1,'JOINTS_0':2,"
        "'WEIGHTS_0':3}}]}],'animations':[{'samplers':[{'input':4,'output':6}],"
        "'channels':[{'sampler':0,'target':{'node':2,'path':'rotation'}}]}]}",
        uri, sizeof data, uv_place);
    for (char *quote = json->bytes; (quote = strchr(quote, '\''));)
        *quote = '"';
}

#define UV_PLACE "'bufferView':0,'byteOffset':8"

static const tn_model *load(const char *name, tn_text *file)
{
    tn_content_unload_all(game.content);
    test_write_bytes(game.path, name, file->bytes, file->length);
    tn_text_free(file);
    return tn_content_model(game.content, tn_content_load(game.content, "model", name));
}

static const tn_model *load_text(const char *uri, const char *uv_place)
{
    tn_text json = {0};
    write_json(&json, uri, uv_place);
    return load("a.gltf", &json);
}

static void assert_is_the_triangle(const tn_model *model)
{
    assert_no_errors(game.diagnostics);
    assert_non_null(model);
    assert_vec3_near(model->vertices[model->indices[0]].position, -2, 0, 0, 1e-5);
    assert_vec3_near(model->vertices[model->indices[2]].position, 0, 5, 0, 1e-5);
    assert_near(model->vertices[model->indices[1]].uv.x, 1, 1e-5);
    assert_near(model->vertices[model->indices[1]].uv.y, 0.2f, 1e-5);
    tn_puppet *puppet = tn_puppet_create(model, NULL);
    tn_puppet_pose(puppet, &(tn_pose){{{0, 1, 1}}});
    assert_vec3_near(tn_puppet_model(puppet)->vertices[model->indices[2]].position, 4, 1, 0, 1e-3);
    tn_puppet_destroy(puppet);
}

TEST(integers_are_read_from_a_file_beside_the_model)
{
    test_write_bytes(game.path, "é 🌲.bin", &data, sizeof data);
    assert_is_the_triangle(load_text("'uri':'.\\/\\u00e9%20\\ud83c\\udf32.bin',", UV_PLACE));
}

TEST(integers_are_read_from_base64)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t bytes[sizeof data + 1] = {0};
    memcpy(bytes, &data, sizeof data);
    tn_text uri = {0};
    tn_text_add(&uri, "'uri':'data:application/octet-stream;base64,");
    for (size_t bit = 0; bit < sizeof data * 8; bit += 6)
        tn_text_add_char(&uri,
                         digits[(bytes[bit / 8] << 8 | bytes[bit / 8 + 1]) >> (10 - bit % 8) & 63]);
    tn_text_add(&uri, "=',");
    assert_is_the_triangle(load_text(uri.bytes, UV_PLACE));
    tn_text_free(&uri);
}

TEST(integers_are_read_from_a_binary_file)
{
    tn_text json = {0}, file = {0};
    write_json(&json, "", UV_PLACE);
    tn_text_add_bytes(&json, "   ", -json.length % 4);
    const uint32_t header[] = {0x46546c67, 2, (uint32_t)(28 + json.length + sizeof data),
                               (uint32_t)json.length, 0x4e4f534a};
    tn_text_add_bytes(&file, header, sizeof header);
    tn_text_add_bytes(&file, json.bytes, json.length);
    tn_text_add_bytes(&file, (const uint32_t[]){sizeof data, 0x004e4942}, 8);
    tn_text_add_bytes(&file, &data, sizeof data);
    tn_text_free(&json);
    assert_is_the_triangle(load("a.glb", &file));
}

TEST(integers_that_are_not_there_are_an_error)
{
    test_write_bytes(game.path, "a.bin", &data, sizeof data);
    const char *const places[] = {
        "'bufferView':0,'byteOffset':17", "'bufferView':2", "'bufferView':0,'byteOffset':-1",
        "'bufferView':0,'count':4000000000", UV_PLACE ",'sparse':{'count':1}"};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        assert_null(load_text("'uri':'a.bin',", places[i]));
        assert_error(game.diagnostics, "broken-asset", "accessor 1 is damaged");
        tn_diagnostics_clear(game.diagnostics);
    }
    assert_null(load_text("'uri':'absent.bin',", UV_PLACE));
    assert_error(game.diagnostics, "missing-file", "absent.bin");
}

TEST(a_count_with_no_data_behind_it_takes_no_memory)
{
    test_write_bytes(game.path, "a.bin", &data, sizeof data);
    assert_null(load_text("'uri':'a.bin',", "'count':1000000000"));
    assert_error(game.diagnostics, "broken-asset", "differ in their number");
    assert_null(load_text("'uri':'a.bin',",
                          "'count':30000000,'sparse':{'count':1,'values':{'bufferView':1},"
                          "'indices':{'bufferView':1,'byteOffset':152,'componentType':5121}}"));
    assert_error(game.diagnostics, "broken-asset", "accessor 1 is damaged");
}

#define folder_test(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(integers_are_read_from_a_file_beside_the_model),
        folder_test(integers_are_read_from_base64),
        folder_test(integers_are_read_from_a_binary_file),
        folder_test(integers_that_are_not_there_are_an_error),
        folder_test(a_count_with_no_data_behind_it_takes_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

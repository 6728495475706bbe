// No released function crashes on NULL. Each is called with nothing but zeros, then with nothing
// to act on, and then with live things to act on and NULL for its other pointers.
#include "components/stage.h"
#include "support/files.h"
#include "support/test.h"

#include <tenon/tenon.h>

#include <fnmatch.h>
#include <unistd.h>

// Those whose header says that they need their pointers, and the program itself.
static const char *const exempt[] = {
    "tn_write_[bvts]*", "tn_writer_free", "tn_read_[bvts]*", "tn_load_alloc", "tn_checker_*",
    "tn_lookup_get",    "tn_report",      "tn_main",         "puts",          NULL};
// To these NULL means the defaults, as all other tests show, and they would make what nobody frees.
static const char *const makers[] = {
    "tn_diagnostics_create", "tn_registry_create",     "tn_services_create",
    "tn_snapshot_create",    "tn_jobs_create",         "tn_game_create",
    "tn_window_create",      "tn_font_create_default", NULL};
// With nothing to act on, these have nothing that could fail.
static const char *const always_true[] = {
    "tn_audio_advance", "tn_sky_set", "tn_set_debug_layers", "tn_same_*", "tn_vec3_equal", NULL};
// These would leave the later calls nothing to act on, or would make something.
static const char *const only_with_zeros[] = {"*_destroy",       "*_create",         "*_dispose",
                                              "tn_game_exit",    "tn_remove_*",      "*_remove_at",
                                              "*_systems_clear", "*_systems_remove", NULL};

static bool is_among(const char *name, const char *const *patterns)
{
    while (*patterns && fnmatch(*patterns, name, 0) != 0)
        patterns++;
    return *patterns;
}

// What an argument of each type is given.
static struct arguments {
    tn_engine *engine;
    tn_game *game;
    tn_world *world;
    tn_registry *registry;
    tn_services *services;
    tn_content *content;
    tn_graphics *graphics;
    tn_sprite_batch *batch;
    tn_audio *audio;
    tn_window *window;
    tn_bindings *bindings;
    tn_actions *actions;
    tn_clock *clock;
    tn_screen *screen;
    tn_systems *systems;
    tn_system *system;
    const tn_tilemap *map;
    const tn_view *view;
    tn_diagnostics *diagnostics;
    tn_snapshot *snapshot;
    const tn_font *font;
    const tn_type *type;
    const tn_type_info *info;
    const char *text;
    tn_object object;
    tn_ref ref;
    tn_body body;
    tn_texture texture;
    tn_rect rect;
    int number;
} given;

static stage *s;
static tn_window *window;
static tn_snapshot *snapshot;
static tn_font *font;

static int open_stage(void **state)
{
    (void)state;
    s = stage_open();
    s->def.pictures = s->def.record_audio = true;
    stage_start(s, "<object name='box'><Visual/><DynamicPhysics/><Camera/></object>");
    window = tn_window_create(&(tn_window_def){.width = 8, .height = 8, .offscreen = true}, NULL);
    snapshot = tn_snapshot_create(NULL);
    font = tn_font_create_default(NULL);
    assert_true(window && snapshot && font);
    return chdir(test_folder()); // Some take their text for the name of a file to write.
}

static int close_stage(void **state)
{
    (void)state;
    stage_close(s);
    tn_window_destroy(window);
    tn_snapshot_destroy(snapshot);
    tn_font_destroy(font);
    return 0;
}

static void give_live_things(const char *text)
{
    static const tn_tilemap map = {.columns = 1, .rows = 1, .tile_width = 8, .tile_height = 8};
    static const tn_view view = {{0, 0, 5}, {0, 0, 0, 1}, {.fov = 60, .near = 1, .far = 9}};
    tn_game *game = tn_engine_game(s->engine);
    tn_services *services = tn_game_services(game);
    tn_world *world = stage_world(s);
    tn_object box = stage_object(s, "box");
    tn_graphics *graphics = tn_services_require(services, tn_graphics);
    assert_non_null(tn_get(world, box, DynamicPhysics));
    given = (struct arguments){
        .engine = s->engine,
        .game = game,
        .world = world,
        .registry = tn_game_registry(game),
        .services = services,
        .content = tn_services_require(services, tn_content),
        .graphics = graphics,
        .audio = tn_services_require(services, tn_audio),
        .window = window,
        .bindings = tn_services_require(services, tn_bindings),
        .actions = tn_game_actions(game),
        .clock = tn_game_clock(game),
        .screen = tn_top_screen(game),
        .systems = tn_game_systems(game),
        .system = tn_system_create(game, &tn_frame_counter_system),
        .map = &map,
        .view = &view,
        .diagnostics = s->diagnostics,
        .snapshot = snapshot,
        .font = font,
        .type = TN_TYPE(Visual),
        .info = tn_registry_info(tn_game_registry(game), TN_TYPE(Visual)),
        .text = text,
        .object = box,
        .ref = tn_find_component(world, box, TN_TYPE(Visual), NULL),
        .body = tn_get(world, box, DynamicPhysics)->body,
        .texture = tn_texture_create(graphics, &(tn_texture_def){.width = 1, .height = 1}),
        .rect = {0, 0, 1, 1},
        .number = 1,
    };
}

typedef struct function {
    const char *name;
    bool (*call)(void); // True if the function gives true.
} function;

static void try_with_live_things(const function *one, const char *text)
{
    const char *name = one->name;
    give_live_things(text);
    tn_warning(s->diagnostics, TN_NOWHERE, "test", "something to print");
    bool draws = is_among(name, (const char *const[]){"tn_batch_draw*", "*_quads", NULL});
    if (draws) {
        assert_true(tn_graphics_begin_frame(given.graphics, TN_BLACK));
        given.batch = tn_batch_begin(given.graphics, NULL);
    }
    if (strcmp(name, "tn_graphics_draw_quads") == 0)
        *tn_graphics_reserve_quads(given.graphics, 1, NULL) = (tn_quad){0};
    one->call();
    if (draws || strcmp(name, "tn_batch_begin") == 0)
        tn_batch_end(draws ? given.batch : tn_batch_begin(given.graphics, NULL));
    if (draws || strcmp(name, "tn_graphics_begin_frame") == 0)
        tn_graphics_end_frame(given.graphics);
}

static void survives_null(void **state)
{
    const function *one = *state;
    const char *name = one->name;
    if (is_among(name, exempt) || is_among(name, makers))
        return;
    given = (struct arguments){0};
    assert_int_equal(one->call(), is_among(name, always_true));
    if (is_among(name, only_with_zeros))
        return;
    given = (struct arguments){.text = "box", .object = {1, 1}, .texture = {1, 1}, .number = 1};
    one->call();
    try_with_live_things(one, NULL);
    try_with_live_things(one, "box.position.x");
}

// clang-format off
#define THING(T, member) T *: given.member, const T *: given.member
#define ARGUMENT(T) _Generic((T){0},                                                               \
    THING(tn_engine, engine), THING(tn_game, game), THING(tn_world, world),                        \
    THING(tn_registry, registry), THING(tn_services, services), THING(tn_content, content),        \
    THING(tn_graphics, graphics), THING(tn_sprite_batch, batch), THING(tn_audio, audio),           \
    THING(tn_window, window), THING(tn_bindings, bindings), THING(tn_actions, actions),            \
    THING(tn_clock, clock), THING(tn_screen, screen), THING(tn_systems, systems),                  \
    THING(tn_system, system), const tn_tilemap *: given.map, const tn_view *: given.view,          \
    THING(tn_diagnostics, diagnostics), THING(tn_snapshot, snapshot), const tn_font *: given.font,  \
    const tn_type *: given.type, const tn_type_info *: given.info,                                 \
    const char *: given.text, tn_object: given.object, tn_ref: given.ref, tn_body: given.body,     \
    tn_texture: given.texture, tn_rect: given.rect, int: given.number, default: (T){0})
#define ARGUMENTS_1(T) ARGUMENT(T)
#define ARGUMENTS_2(T, ...) ARGUMENT(T), ARGUMENTS_1(__VA_ARGS__)
#define ARGUMENTS_3(T, ...) ARGUMENT(T), ARGUMENTS_2(__VA_ARGS__)
#define ARGUMENTS_4(T, ...) ARGUMENT(T), ARGUMENTS_3(__VA_ARGS__)
#define ARGUMENTS_5(T, ...) ARGUMENT(T), ARGUMENTS_4(__VA_ARGS__)
#define ARGUMENTS_6(T, ...) ARGUMENT(T), ARGUMENTS_5(__VA_ARGS__)
#define SEVENTH(a, b, c, d, e, f, seventh, ...) seventh
#define ARGUMENTS(...) SEVENTH(__VA_ARGS__, ARGUMENTS_6, ARGUMENTS_5, ARGUMENTS_4, ARGUMENTS_3,    \
    ARGUMENTS_2, ARGUMENTS_1, 0)(__VA_ARGS__)
#define IS_TRUE(result, call) _Generic((result *)0, bool *: call, default: ((void)call, false))
// clang-format on

#define tenon_h 1
#define TYPE(...)
#define VARIABLE(...)
#define NULLARY(...)
#define VARIADIC(...)
#define FIELD(...)
#define FIRST(...)
#define NEXT(...)
#define VALUE(...)
#define AT_LEAST(...)
#define WORDS(...)
#define MACRO(...)

#define FUNCTION(name, result, ...)                           \
    static bool call_##name(void)                             \
    {                                                         \
        return IS_TRUE(result, name(ARGUMENTS(__VA_ARGS__))); \
    }
#include "api/api.def"
#undef FUNCTION

#define FUNCTION(f, ...) {#f, survives_null, .initial_state = &(function){#f, call_##f}},
static const struct CMUnitTest tests[] = {
#include "api/api.def" // NOLINT(readability-duplicate-include)
};

int main(void)
{
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}

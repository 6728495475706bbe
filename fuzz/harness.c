#include "harness.h"

#include "state/state.h"

#include <stdlib.h>
#include <string.h>

#define BUDGET ((size_t)64 << 20)

typedef struct Probe {
    bool flag;
    int32_t count;
    float amount, share;
    tn_vec2 pair;
    tn_vec3 place, size;
    tn_euler turn;
    tn_color tint;
    tn_string text;
    int32_t mood;
    uint32_t sides;
    tn_asset file;
    tn_type_name kind;
    tn_object friend;
    tn_list counts, amounts, places, tints, texts, moods, friends;
} Probe;

static void probe_recount(Probe *self, tn_call *call)
{
    self->count = call->arguments[0].as.integer;
}

TN_COMPONENT(Probe, "Has a field of every kind.",
    TN_FIELD(flag, "A bool."),
    TN_FIELD(count, "An int."),
    TN_FIELD(amount, "A float.", .was = "quantity"),
    TN_FIELD(share, "A float with a range.", .min = 0, .max = 1),
    TN_FIELD(pair, "A vec2."),
    TN_FIELD(place, "A vec3."),
    TN_FIELD(size, "A scale.", .initial = 1, .uniform = true),
    TN_FIELD(turn, "A rotation."),
    TN_FIELD(tint, "A colour.", .initial_text = "white"),
    TN_FIELD(text, "A string."),
    TN_ENUM(mood, "calm cross wide_awake", "An enum."),
    TN_FLAGS(sides, "top bottom left right", "Flags."),
    TN_FIELD(file, "An asset.", .asset = "data"),
    TN_FIELD(kind, "A type's name."),
    TN_FIELD(friend, "An object."),
    TN_LIST(counts, TN_KIND_INT, "A list."),
    TN_LIST(amounts, TN_KIND_FLOAT, "A list."),
    TN_LIST(places, TN_KIND_VEC3, "A list."),
    TN_LIST(tints, TN_KIND_COLOR, "A list."),
    TN_LIST(texts, TN_KIND_STRING, "A list."),
    TN_LIST(moods, TN_KIND_ENUM, "A list.", .choices = "calm cross wide_awake"),
    TN_LIST(friends, TN_KIND_OBJECT, "A list."),
    TN_METHOD(recount, probe_recount, "A method.", .parameters = {{"count", TN_KIND_INT}}),
    TN_EVENT(poked, "An event."));

void fuzz_fail(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

char *fuzz_text(const uint8_t *bytes, size_t size)
{
    char *text = strndup(size ? (const char *)bytes : "", size);
    fuzz_require(text);
    return text;
}

static void *resize(void *context, void *memory, size_t old_size, size_t new_size)
{
    fuzz_run *run = context;
    if (new_size > old_size && new_size - old_size > BUDGET - TN_MIN(BUDGET, run->bytes_in_use))
        return NULL;
    run->bytes_in_use += new_size - old_size;
    if (new_size)
        return realloc(memory, new_size);
    free(memory);
    return NULL;
}

void fuzz_begin(fuzz_run *run)
{
    *run = (fuzz_run){.allocator = {resize, run}, .diagnostics = tn_diagnostics_create(NULL)};
    fuzz_require(run->diagnostics);
}

void fuzz_create_engine(fuzz_run *run)
{
    static const tn_type *const components[] = {TN_TYPE(Probe), NULL};
    tn_engine_def def = {.path = FUZZ_GAME,
                         .app = &(tn_app){.components = components},
                         .headless = true,
                         .threads = 1,
                         .replay = run->replay,
                         .forget_saves = true,
                         .allocator = &run->allocator};
    run->engine = tn_engine_create(&def, run->diagnostics);
    fuzz_require(run->engine);

    // Jolt takes its memory up front, and from no allocator of ours.
    static tn_physics_settings small = {{0, -10, 0}, .max_bodies = 64, .max_contacts = 64};
    fuzz_require(tn_services_add(tn_engine_services(run->engine), tn_physics_settings, &small));
}

void fuzz_exercise(fuzz_run *run)
{
    tn_engine_tick(run->engine);
    tn_engine_tick(run->engine);
    tn_text json = {.allocator = &run->allocator};
    tn_state_dump(run->engine->game, &json);
    tn_text_free(&json);
}

void fuzz_end(fuzz_run *run)
{
    tn_engine_destroy(run->engine);
    tn_diagnostics_destroy(run->diagnostics);
    fuzz_require(run->bytes_in_use == 0);
}

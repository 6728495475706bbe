// Random edits to a heap of bodies. Set TENON_SEEDS to try more than the usual few.
#include "stage.h"
#include "support/test.h"

#include <tenon/change.h>
#include <tenon/components/physics.h>
#include <tenon/event.h>

#include <stdlib.h>

enum { OBJECTS = 120, PARENTS = 15, TICKS = 90, EDITS = 3 };

typedef struct heap {
    tn_world *world;
    tn_object objects[OBJECTS];
    bool doomed[OBJECTS]; // It exists until the next safe point, but can take no more children.
    bool touching[2 * OBJECTS][2 * OBJECTS]; // By object index, as the events have told it.
    int events;
} heap;

static int pick(heap *h, int count)
{
    return (int)(tn_random_bits(h->world) % (uint32_t)count);
}

static tn_vec3 within(heap *h, float low, float high)
{
    float axes[3];
    for (int i = 0; i < 3; i++)
        axes[i] = tn_lerp(low, high, tn_random(h->world));
    return (tn_vec3){axes[0], axes[1], axes[2]};
}

static tn_object spawn(heap *h)
{
    tn_object_def def = tn_default_object_def();
    def.position = within(h, 0, 6);
    tn_object object = tn_create(h->world, &def);
    tn_add(h->world, object, Collider)->shape = (tn_shape_kind)pick(h, TN_SHAPE_MODEL);
    tn_add_type(h->world, object, pick(h, 6) ? TN_TYPE(DynamicPhysics) : TN_TYPE(Physics));
    return object;
}

static void edit(heap *h)
{
    int at = pick(h, OBJECTS), parent_at = pick(h, PARENTS);
    tn_object object = h->objects[at], parent = h->objects[parent_at];
    if (!tn_exists(h->world, object)) {
        h->objects[at] = spawn(h);
        h->doomed[at] = false;
        return;
    }
    switch (pick(h, 8)) {
    case 0: h->doomed[at] = tn_destroy(h->world, object); break;
    case 1: tn_teleport(h->world, object, within(h, 0, 6)); break;
    case 2: tn_translate(h->world, object, within(h, -0.1f, 0.1f)); break;
    case 3: tn_set_scale(h->world, object, within(h, 0.5f, 1.5f)); break;
    case 4: tn_set_velocity(h->world, object, within(h, -30, 30)); break;
    case 5: tn_edit(h->world, object, Collider, size)->size = within(h, 0.3f, 2); break;
    case 6:
        if (at >= PARENTS && !h->doomed[parent_at])
            tn_set_parent(h->world, object, parent, TN_KEEP_WORLD);
        break;
    default: tn_set_object_enabled(h->world, object, pick(h, 2));
    }
}

static void note(void *context, const tn_tick *tick, const tn_event *event)
{
    (void)tick;
    heap *h = context;
    if (!tn_object_enabled(h->world, event->source.object))
        return;
    assert_true(event->source.object.index < 2 * OBJECTS && event->other.index < 2 * OBJECTS);
    bool *touching = &h->touching[event->source.object.index][event->other.index];
    bool began = !strcmp(event->name, "collided");
    assert_int_not_equal(*touching, began);
    *touching = began;
    h->events++;
}

// A body that goes is told nothing.
static void forget_the_gone(heap *h)
{
    for (int i = 0; i < OBJECTS; i++) {
        if (!TN_IS_NULL(h->objects[i]) && !tn_object_enabled(h->world, h->objects[i]))
            memset(h->touching[h->objects[i].index], 0, sizeof *h->touching);
        if (!tn_exists(h->world, h->objects[i]))
            h->objects[i] = TN_NO_OBJECT;
    }
}

static uint64_t play(uint64_t seed, int threads)
{
    stage *s = stage_open();
    s->def.seed = seed;
    s->def.threads = threads;
    stage_start(s, "<object position='0 -1 0'><Collider size='99 1 99'/><Physics/></object>");
    heap *h = calloc(1, sizeof *h);
    assert_non_null(h);
    h->world = stage_world(s);
    for (int i = 0; i < 2; i++)
        tn_listen(h->world, &(tn_listener_def){.event = i ? "collided" : "separated",
                                               .function = note,
                                               .context = h});
    for (int i = 0; i < OBJECTS; i++)
        h->objects[i] = spawn(h);
    for (int tick = 0; tick < TICKS; tick++) {
        tn_world_apply(h->world);
        assert_no_errors(s->diagnostics);
        forget_the_gone(h);
        stage_tick(s, 1);
        for (int a = 0; a < 2 * OBJECTS; a++)
            for (int b = 0; b < a; b++)
                if (h->touching[a][b] != h->touching[b][a])
                    fail_msg("seed %d, tick %d: only one of two bodies was told", (int)seed, tick);
        for (int i = 0; i < EDITS; i++)
            edit(h);
    }
    assert_true(h->events > 500);
    uint64_t hash = tn_engine_hash(s->engine);
    stage_close(s);
    free(h);
    return hash;
}

TEST(under_any_edits_contact_events_alternate_and_threads_change_nothing)
{
    const char *seeds = getenv("TENON_SEEDS");
    for (uint64_t seed = 1; seed <= (seeds ? strtoull(seeds, NULL, 10) : 2); seed++)
        assert_int_equal(play(seed, 1), play(seed, 4));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(under_any_edits_contact_events_alternate_and_threads_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Random operations, also from inside callbacks, on a world and on a model of its rules.
// TENON_SEEDS=N runs N seeds, and TENON_FIRST_SEED=N starts at that one.
#include "base/index.h"
#include "fixture.h"
#include "model.h"

#include <tenon/lookup.h>

#include <stdlib.h>

enum { USUAL_SEEDS = 6, TICKS = 120, MOST_PER_OBJECT = 64 };

typedef enum sort { PLAIN, LOUD, ANCHOR, NEEDY, WATCHER, SORTS } sort;

typedef struct {
    int32_t id, value;
    tn_ref anchor;
} Part;

// What a component's callbacks have seen.
typedef struct history {
    int attaches, detaches, updates, value_seen, value_due;
    bool running, due_to_update;
} history;

static model m;
static history histories[MODEL_PARTS];
static const tn_lookup *lookups[SORTS];
static uint64_t dice;
static uint32_t seed;
static int budget; // Of operations from callbacks.
static bool in_safe_point;
static uint64_t refusals;

static int roll(int sides)
{
    return (int)(tn_hash_with(seed, dice++) % (uint32_t)sides);
}

static void act(void);

static history *called(const Part *self, const tn_tick *tick)
{
    assert_same_ref(m.parts[self->id].ref, tick->self);
    if (budget > 0 && roll(4) == 0) {
        budget--;
        act();
    }
    return &histories[self->id];
}

static void loud_attach(Part *self, const tn_tick *tick)
{
    assert_int_equal(called(self, tick)->attaches++, 0);
}

static void loud_detach(Part *self, const tn_tick *tick)
{
    history *h = called(self, tick);
    assert_true(h->attaches == 1 && h->detaches++ == 0 && !h->running);
}

static void loud_switch(Part *self, const tn_tick *tick)
{
    history *h = called(self, tick);
    assert_true(h->attaches == 1 && h->detaches == 0);
    h->running = !h->running;
}

static void loud_update(Part *self, const tn_tick *tick)
{
    called(self, tick)->updates++;
}

static void loud_commit(Part *self, const tn_tick *tick)
{
    assert_true(called(self, tick)->running);
}

static void watcher_changed(Part *self, const tn_tick *tick)
{
    (void)tick;
    histories[self->id].value_seen = self->value;
}

typedef Part Plain, Loud, Anchor, Needy, Watcher;
TN_COMPONENT(Plain, "", TN_FIELD(value, ""));
TN_COMPONENT(Anchor, "", TN_FIELD(value, ""));
TN_COMPONENT(Needy, "", TN_FIELD(value, ""), TN_NEEDS(anchor, Anchor));
TN_COMPONENT(Watcher, "", TN_FIELD(value, ""), TN_NEEDS(anchor, Anchor, .optional = true),
    TN_CHANGED(watcher_changed));
TN_COMPONENT(Loud, "", TN_FIELD(value, ""), TN_ATTACH(loud_attach), TN_DETACH(loud_detach),
    TN_ENABLE(loud_switch), TN_DISABLE(loud_switch), TN_UPDATE(loud_update), TN_COMMIT(loud_commit));

static const tn_type *const types[SORTS] = {TN_TYPE(Plain), TN_TYPE(Loud), TN_TYPE(Anchor),
                                            TN_TYPE(Needy), TN_TYPE(Watcher)};

// Whether the world took a request. During a safe point it is ahead of the model, and may already
// have destroyed what the model still has.
static bool taken(bool accepted, bool expected)
{
    assert_true(accepted == expected || (in_safe_point && expected));
    refusals += !accepted;
    return accepted;
}

static int free_object(void)
{
    for (int i = 0, start = roll(MODEL_OBJECTS); i < MODEL_OBJECTS; i++)
        if (!m.objects[(start + i) % MODEL_OBJECTS].alive)
            return (start + i) % MODEL_OBJECTS;
    return NOBODY;
}

static int free_part(void)
{
    for (int i = 0, start = roll(MODEL_PARTS); i < MODEL_PARTS; i++)
        if (!m.parts[(start + i) % MODEL_PARTS].alive)
            return (start + i) % MODEL_PARTS;
    return NOBODY;
}

static int create(int parent)
{
    int object = free_object();
    if (object == NOBODY || (parent != NOBODY && TN_IS_NULL(m.objects[parent].handle)))
        return NOBODY;
    tn_object_def def = tn_default_object_def();
    def.parent = parent == NOBODY ? TN_NO_OBJECT : m.objects[parent].handle;
    tn_object handle = tn_create(world, parent == NOBODY ? NULL : &def);
    if (!taken(!TN_IS_NULL(handle), parent == NOBODY || m.objects[parent].alive))
        return NOBODY;
    m.objects[object] = (model_object){true, true, true, parent, 0, 0, handle};
    return object;
}

// Anchors and their dependants have no component above them, and an object has at most one Anchor.
static void add_part(int object, sort kind)
{
    tn_ref siblings[MOST_PER_OBJECT];
    tn_object handle = m.objects[object].handle;
    int id = free_part(),
        count = tn_list_components(world, handle, NULL, siblings, MOST_PER_OBJECT);
    if (id == NOBODY || count == MOST_PER_OBJECT ||
        (kind == ANCHOR && model_find(&m, object, ANCHOR, true) != NOBODY) ||
        (kind == NEEDY && model_find(&m, object, ANCHOR, false) == NOBODY))
        return;
    tn_component_def def = {
        .type = types[kind], .data = &(Part){.id = id}, .disabled = roll(10) == 0};
    def.parent = count && kind <= LOUD && roll(4) == 0 ? 1 + roll(count) : 0;
    int parent =
        def.parent ? ((Part *)tn_deref_type(world, siblings[def.parent - 1], NULL))->id : NOBODY;
    tn_ref ref = tn_add_component(world, handle, &def);
    if (!taken(!TN_IS_NULL(ref.object), m.objects[object].alive))
        return;
    m.parts[id] =
        (model_part){true, false, !def.disabled, object, parent, (int)kind, 0, m.serial++, ref};
    histories[id] = (history){0};
}

static void remove_part(int id)
{
    model_part *part = &m.parts[id];
    bool required =
        part->alive && part->sort == ANCHOR && model_find(&m, part->object, NEEDY, false) != NOBODY;
    // An object that is on its way out no longer protects its components.
    for (int i = 0; required && i < m.request_count; i++)
        if (m.requests[i].action == MODEL_DESTROY &&
            (in_safe_point || m.requests[i].subject == part->object))
            return;
    if (taken(tn_remove_component(world, part->ref), part->alive && !required)) {
        part->leaving = true;
        model_ask(&m, (model_request){MODEL_REMOVE, id, NOBODY});
    }
}

static void reparent(int object, int parent)
{
    if (parent != NOBODY && TN_IS_NULL(m.objects[parent].handle))
        return;
    bool accepted =
        tn_set_parent(world, m.objects[object].handle,
                      parent == NOBODY ? TN_NO_OBJECT : m.objects[parent].handle, TN_KEEP_LOCAL);
    if (taken(accepted, m.objects[object].alive && (parent == NOBODY || m.objects[parent].alive)))
        model_ask(&m, (model_request){MODEL_REPARENT, object, parent});
}

static void create_batch(void)
{
    int parent = roll(3) ? NOBODY : roll(MODEL_OBJECTS), sorts = roll(1 << SORTS);
    for (int count = roll(20) ? 1 : roll(90), object;
         count-- > 0 && (object = create(parent)) != NOBODY;)
        for (int kind = 0; kind < SORTS; kind++)
            if (sorts >> kind & 1)
                add_part(object, (sort)kind);
}

static void destroy_batch(void)
{
    for (int count = roll(20) ? 1 : roll(90); count-- > 0;) {
        int object = roll(MODEL_OBJECTS);
        bool accepted = tn_destroy(world, m.objects[object].handle);
        refusals -= !accepted; // That is no error.
        if (taken(accepted, m.objects[object].alive))
            model_ask(&m, (model_request){MODEL_DESTROY, object, NOBODY});
    }
}

static void check_lookups(tn_object object)
{
    for (int kind = 0; kind < SORTS; kind++)
        assert_ptr_equal(tn_lookup_get(lookups[kind], object),
                         tn_get_type(world, object, types[kind]));
}

static void act(void)
{
    int object = roll(MODEL_OBJECTS), id = roll(MODEL_PARTS), number = roll(9) - 2;
    model_object *o = &m.objects[object];
    model_part *part = &m.parts[id];
    switch (roll(10)) {
    case 0: create_batch(); break;
    case 1: destroy_batch(); break;
    case 2:
    case 3: add_part(object, (sort)roll(SORTS)); break;
    case 4: remove_part(id); break;
    case 5: reparent(object, roll(4) ? roll(MODEL_OBJECTS) : NOBODY); break;
    case 6:
        if (taken(tn_set_enabled(world, part->ref, number > 0), part->alive))
            part->enabled = number > 0;
        break;
    case 7:
        if (taken(tn_set_object_enabled(world, o->handle, number > 0), o->alive))
            o->enabled = number > 0;
        break;
    case 8:
        if (taken(tn_translate(world, o->handle, (tn_vec3){(float)number, 0, 0}), o->alive))
            o->pending_x += number;
        o->x = o->fresh ? o->pending_x : o->x;
        break;
    default:
        if (taken(tn_set_field(world, part->ref, "value", TN_INT(number)), part->alive))
            part->value = number;
    }
    check_lookups(o->handle);
}

static void check_part(int id)
{
    const model_part *part = &m.parts[id];
    history *h = &histories[id];
    const Part *data = tn_deref_type(world, part->ref, NULL);
    assert_int_equal(data != NULL, part->alive);
    h->due_to_update = data && part->sort == LOUD && model_part_enabled(&m, id);
    h->updates = 0;
    assert_int_equal(h->running, h->due_to_update);
    assert_int_equal(h->attaches - h->detaches, data && part->sort == LOUD);
    if (!data)
        return;
    assert_true(data->id == id && data->value == part->value && tn_is_attached(world, part->ref));
    assert_int_equal(tn_enabled(world, part->ref), model_part_enabled(&m, id));
    assert_same_ref(tn_component_parent(world, part->ref),
                    part->parent == NOBODY ? TN_NO_REF : m.parts[part->parent].ref);
    if (part->sort >= NEEDY) {
        int anchor = model_find(&m, part->object, ANCHOR, true);
        assert_same_ref(data->anchor, anchor == NOBODY ? TN_NO_REF : m.parts[anchor].ref);
    }
}

// Gives the number of its components.
static int check_object(const model_object *o)
{
    assert_int_equal(tn_exists(world, o->handle), o->alive);
    check_lookups(o->handle);
    if (!o->alive)
        return 0;
    assert_same_object(tn_parent(world, o->handle),
                       o->parent == NOBODY ? TN_NO_OBJECT : m.objects[o->parent].handle);
    tn_ref refs[MOST_PER_OBJECT];
    int count = tn_list_components(world, o->handle, NULL, refs, MOST_PER_OBJECT);
    long serial = -1;
    const Part *firsts[SORTS] = {0};
    for (int i = 0; i < count; i++) {
        const Part *data = tn_deref_type(world, refs[i], NULL);
        const model_part *part = &m.parts[data->id];
        assert_true(part->serial > serial);
        serial = part->serial;
        firsts[part->sort] = firsts[part->sort] ? firsts[part->sort] : data;
    }
    for (int kind = 0; kind < SORTS; kind++)
        assert_ptr_equal(tn_get_type(world, o->handle, types[kind]), firsts[kind]);
    return count;
}

static void check_queries(void)
{
    int running[MODEL_OBJECTS][SORTS] = {{0}}, pairs = 0, lone = 0;
    for (int id = 0; id < MODEL_PARTS; id++)
        if (m.parts[id].alive)
            running[m.parts[id].object][m.parts[id].sort] += model_part_enabled(&m, id);
    for (int i = 0; i < MODEL_OBJECTS; i++) {
        pairs += running[i][PLAIN] * running[i][LOUD];
        lone += running[i][ANCHOR] ? 0 : running[i][PLAIN];
    }
    assert_int_equal(count_matches((tn_query){.all = {types[PLAIN]}, .none = {types[ANCHOR]}}),
                     lone);
    for (tn_run run = tn_select(world, &(tn_query){.all = {types[PLAIN], types[LOUD]}});
         tn_next(&run);)
        for (int i = 0; i < run.count; i++, pairs--)
            for (int term = 0; term < 2; term++)
                assert_same_ref(m.parts[((Part *)run.all[term])[i].id].ref,
                                tn_run_ref(&run, term, i));
    assert_int_equal(pairs, 0);
}

static void pass_safe_point(void)
{
    budget = 10;
    in_safe_point = true;
    tn_world_apply(world);
    in_safe_point = false;
    assert_int_equal(tn_diagnostics_errors(diagnostics), refusals + (uint64_t)model_safe_point(&m));
    tn_diagnostics_clear(diagnostics);
    refusals = 0;

    int objects = 0, parts = 0;
    for (int id = 0; id < MODEL_PARTS; id++) {
        check_part(id);
        parts += m.parts[id].alive;
    }
    for (int i = 0; i < MODEL_OBJECTS; i++) {
        parts -= check_object(&m.objects[i]);
        objects += m.objects[i].alive;
    }
    assert_int_equal(parts, 0);
    assert_int_equal(tn_object_count(world), objects);
    check_queries();
}

static void *create_clerk(tn_world *owner)
{
    (void)owner;
    return &m;
}

// A subsystem steps just before the commit.
static void commit_model(void *state, const tn_tick *tick)
{
    (void)tick;
    model_commit(state);
    for (int id = 0; id < MODEL_PARTS; id++)
        if (m.parts[id].sort == WATCHER && tn_is_attached(world, m.parts[id].ref))
            histories[id].value_due = m.parts[id].value;
}

static void pass_tick(void)
{
    budget = 20;
    tn_world_tick(world, (tn_step){.dt = 1});
    for (int id = 0; id < MODEL_PARTS; id++) {
        assert_int_equal(histories[id].updates, histories[id].due_to_update);
        assert_int_equal(histories[id].value_seen, histories[id].value_due);
    }
    for (int i = 0; i < MODEL_OBJECTS; i++)
        if (m.objects[i].alive)
            assert_near(tn_world_position(world, m.objects[i].handle).x, model_world_x(&m, i), 0);
}

static void run_seed(void)
{
    static const tn_subsystem clerk = {.create = create_clerk, .step = commit_model};
    memset(&m, 0, sizeof m);
    memset(histories, 0, sizeof histories);
    dice = refusals = 0;
    tn_world_subsystem(world, &clerk);
    for (int kind = 0; kind < SORTS; kind++)
        lookups[kind] = tn_lookup_of(world, types[kind]);
    for (int tick = 0; tick < TICKS; tick++) {
        for (int count = roll(60); count > 0; count--)
            act();
        pass_safe_point();
        pass_tick();
    }
    pass_safe_point();
    budget = 0;
    renew_world(NULL);
    for (int id = 0; id < MODEL_PARTS; id++)
        assert_int_equal(histories[id].attaches, histories[id].detaches);
}

static uint32_t setting(const char *name, uint32_t usual)
{
    const char *text = getenv(name);
    return text ? (uint32_t)strtoul(text, NULL, 10) : usual;
}

TEST(the_world_agrees_with_a_model_of_its_rules)
{
    use_types(types[PLAIN], types[LOUD], types[ANCHOR], types[NEEDY], types[WATCHER]);
    seed = setting("TENON_FIRST_SEED", 1);
    for (uint32_t left = setting("TENON_SEEDS", USUAL_SEEDS); left > 0; left--, seed++) {
        print_message("seed %u\n", seed);
        run_seed();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(the_world_agrees_with_a_model_of_its_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "turmoil.h"

#include "base/index.h"
#include "state/state.h"
#include "support/test.h"

#include <stdlib.h>

enum { CROWD = 150 };

typedef struct Sized {
    int32_t (*size)(const void *self);
} Sized;
TN_INTERFACE(Sized, "Sized", "");

typedef struct Part {
    int32_t value;
    float ratio;
    tn_ref anchor;
    tn_object boss;
} Part, Plain, Rare, Rarer, Anchor, Needy, Follower, Watcher;

typedef struct Agent {
    int32_t energy, kind;
    tn_string word;
    tn_list friends;
    tn_object target;
    int32_t *double_kind; // On the heap, from attach to detach.
    tn_listener ear;
} Agent;

TN_DECLARE(Watcher);

static void stir(int32_t *value, uint32_t with)
{
    *value = (int32_t)(tn_hash_with((uint32_t)*value, with) >> 1);
}

static int32_t part_size(const void *self)
{
    return ((const Part *)self)->value;
}

static void watcher_changed(Watcher *self, const tn_tick *tick)
{
    self->ratio += tn_is_marked(tick->world, tick->self, Watcher, value) ? 1 : 0.25f;
    if (tn_random_bits(tick->world) % 4 == 0)
        tn_carry(tick->world, tick->self);
}

static void watcher_moved(Watcher *self, const tn_tick *tick)
{
    self->ratio += tn_interpolated(tick->world, tick->object, 0.5f).origin.x;
}

static void needy_update(Needy *self, const tn_tick *tick)
{
    const Anchor *anchor = tn_deref_type(tick->world, self->anchor, NULL);
    stir(&self->value, (anchor ? (uint32_t)anchor->value : 1) + self->boss.index);
}

static const Sized sized = {part_size};

TN_COMPONENT(Plain, "", TN_FIELD(value, ""), TN_PROVIDES(Sized, &sized));
TN_COMPONENT(Rare, "", TN_FIELD(value, "", .initial = 1), TN_PROVIDES(Sized, &sized));
TN_COMPONENT(Rarer, "", TN_FIELD(value, "", .initial = 2), TN_PROVIDES(Sized, &sized),
    TN_FIELD(ratio, "", .storage = TN_RUNTIME));
TN_COMPONENT(Anchor, "", TN_FIELD(value, "", .initial = 3));
TN_COMPONENT(Needy, "", TN_FIELD(value, ""), TN_NEEDS(anchor, Anchor), TN_UPDATE(needy_update));
TN_COMPONENT(Follower, "", TN_FIELD(value, ""), TN_NEEDS_ANCESTOR(anchor, Anchor, .optional = true),
    TN_NEEDS_OBJECT(boss, n1), TN_UPDATE(needy_update));
TN_COMPONENT(Watcher, "", TN_FIELD(value, ""), TN_FIELD(ratio, "", .storage = TN_RUNTIME),
    TN_NEEDS(anchor, Anchor, .optional = true), TN_CHANGED(watcher_changed), TN_MOVED(watcher_moved));
TN_DECLARE(Agent);

static const tn_type *const types[] = {TN_TYPE(Agent), TN_TYPE(Plain),   TN_TYPE(Anchor),
                                       TN_TYPE(Needy), TN_TYPE(Watcher), TN_TYPE(Follower),
                                       TN_TYPE(Rare),  TN_TYPE(Rarer)};

// A subsystem that is made late, and has state of its own.
static void *create_ledger(tn_world *world)
{
    (void)world;
    return calloc(1, sizeof(int32_t));
}

static void save_ledger(void *state, tn_writer *out)
{
    tn_write_bytes(out, state, sizeof(int32_t));
}

static bool restore_ledger(void *state, tn_reader *in)
{
    tn_read_bytes(in, state, sizeof(int32_t));
    return true;
}

static const tn_subsystem ledger = {.name = "ledger",
                                    .create = create_ledger,
                                    .destroy = free,
                                    .save = save_ledger,
                                    .restore = restore_ledger};

static uint32_t roll(tn_world *world, uint32_t sides)
{
    return tn_random_bits(world) % sides;
}

static tn_object any_object(tn_world *world)
{
    tn_object object = TN_NO_OBJECT;
    for (tn_object next; !TN_IS_NULL(next = tn_first_child(world, object));) {
        object = next;
        for (uint32_t skip = roll(world, 40);
             skip && !TN_IS_NULL(next = tn_next_sibling(world, object)); skip--)
            object = next;
        if (roll(world, 2))
            break;
    }
    return object;
}

static tn_ref any_component(tn_world *world, tn_object object)
{
    tn_ref refs[8];
    int count = tn_list_components(world, object, NULL, refs, 8);
    return count ? refs[roll(world, (uint32_t)TN_MIN(count, 8))] : TN_NO_REF;
}

static void add_any(tn_world *world, tn_object object)
{
    tn_component_def def = {.type = types[roll(world, roll(world, 40) ? 6 : 8)]};
    def.name = roll(world, 8) ? NULL : "named";
    def.disabled = !roll(world, 10);
    def.parent = !roll(world, 6) && tn_list_components(world, object, NULL, NULL, 0);
    tn_ref ref = tn_add_component(world, object, &def);
    if (def.type == TN_TYPE(Agent) && !roll(world, 3))
        tn_link(world, ref, "target", "n2");
}

static void spawn(tn_world *world, tn_object parent)
{
    char name[8];
    snprintf(name, sizeof name, "n%u", roll(world, 8));
    tn_object_def def = tn_default_object_def();
    def.name = roll(world, 4) ? NULL : name;
    def.tags = roll(world, 4) ? NULL : "red";
    def.parent = parent;
    def.position.x = (float)roll(world, 3);
    tn_object object = tn_object_count(world) < CROWD ? tn_create(world, &def) : TN_NO_OBJECT;
    for (uint32_t count = roll(world, 4); count > 0; count--)
        add_any(world, object);
}

static void look_around(Agent *self, tn_world *world)
{
    for (tn_run run = tn_select(world, &(tn_query){.all = {TN_TYPE(Sized)}}); tn_next(&run);)
        for (int i = 0; i < run.count; i++)
            stir(&self->energy, tn_run_ref(&run, 0, i).object.index);
    int count;
    const tn_object *red = tn_tagged(world, "red", &count);
    self->friends = tn_list_make(world, TN_KIND_OBJECT, red, TN_MIN(count, 4));
    stir(&self->energy, tn_find(world, TN_NO_OBJECT, "n3").generation);
}

static void act(Agent *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    tn_object other = any_object(world);
    tn_ref part = any_component(world, other);
    tn_vec3 step = {(float)roll(world, 5) / 3, 1, 0};
    char word[600];
    switch (roll(world, 20)) {
    case 0:
    case 1: spawn(world, TN_NO_OBJECT); break;
    case 2: spawn(world, other); break;
    case 3: tn_destroy(world, other); break;
    case 4: add_any(world, other); break;
    case 5: tn_remove_component(world, part); break;
    case 6: tn_set_parent(world, other, any_object(world), (tn_keep)(self->energy & 1)); break;
    case 7: tn_set_enabled(world, part, roll(world, 3)); break;
    case 8: tn_set_object_enabled(world, other, roll(world, 5)); break;
    case 9: tn_set_children_enabled(world, part, roll(world, 2)); break;
    case 10: tn_translate(world, other, step); break;
    case 11: tn_rotate(world, other, tn_quat_from_euler((tn_euler){0, 10 * step.x, 5})); break;
    case 12: tn_set_velocity(world, other, step); break;
    case 13: tn_set_field(world, part, "value", TN_INT(self->energy % 7)); break;
    case 14:
        tn_raise(world, tick->self, "ping", other,
                 (tn_value){TN_KIND_STRING, {.string = self->word}});
        break;
    case 15:
        snprintf(word, sizeof word, "%*d", (int)roll(world, 500), self->energy);
        self->word = tn_string_make(world, word);
        break;
    case 16: self->target = other; break;
    case 17: {
        int32_t *total = roll(world, 4) ? NULL : tn_world_subsystem(world, &ledger);
        if (total && !tn_world_is_restoring(world))
            stir(&self->energy, (uint32_t)++*total);
        break;
    }
    case 18: tn_teleport(world, other, step); break;
    default: look_around(self, world);
    }
}

// An error in a screen's first safe point would cost the game that screen. And a restore that runs
// out of memory while it undoes what an attach created cannot detach, which would leak here.
static void act_unless_starting(Agent *self, const tn_tick *tick)
{
    const test_allocator *heap = (const test_allocator *)tn_world_setup(tick->world)->allocator;
    if (tick->number && !heap->fail_at)
        act(self, tick);
}

static void hear_ping(void *context, const tn_tick *tick, const tn_event *event)
{
    (void)context;
    Agent *self = tn_get(tick->world, tick->object, Agent);
    if (self)
        stir(&self->energy, tn_random_bits(tick->world) +
                                tn_hash_text(tn_string_text(tick->world, event->value.as.string)));
}

static void agent_attach(Agent *self, const tn_tick *tick)
{
    assert_null(self->double_kind);
    if (!self->kind)
        self->kind = 1 + (int32_t)roll(tick->world, 9);
    self->energy = 100;
    self->double_kind = malloc(sizeof(int32_t));
    *self->double_kind = 2 * self->kind;
    if (self->kind < 3)
        self->ear = tn_listen(tick->world, &(tn_listener_def){"ping", .receiver = tick->object,
                                                              .function = hear_ping});
    act_unless_starting(self, tick);
}

static void agent_detach(Agent *self, const tn_tick *tick)
{
    free(self->double_kind);
    tn_unlisten(tick->world, self->ear);
    act(self, tick);
}

static void agent_update(Agent *self, const tn_tick *tick)
{
    stir(&self->energy, (uint32_t)*self->double_kind + tn_exists(tick->world, self->target));
    if (roll(tick->world, 2))
        act(self, tick);
}

static void agent_pinged(Agent *self, const tn_tick *tick, const tn_event *event)
{
    (void)event;
    act(self, tick);
}

TN_COMPONENT(Agent, "",
    TN_FIELD(energy, "", .storage = TN_RUNTIME),
    TN_FIELD(kind, "", .min = 0, .max = 9),
    TN_FIELD(word, ""),
    TN_LIST(friends, TN_KIND_OBJECT, ""),
    TN_FIELD(target, ""),
    TN_EVENT(ping, "", .carries = TN_KIND_STRING),
    TN_ON(ping, agent_pinged),
    TN_ATTACH(agent_attach),
    TN_ENABLE(act_unless_starting),
    TN_DISABLE(act),
    TN_DETACH(agent_detach),
    TN_UPDATE(agent_update));

typedef struct Director {
    int32_t cues;
    tn_string motto;
} Director;

TN_COMPONENT(Director, "", TN_FIELD(cues, ""), TN_FIELD(motto, ""));

static void understudy_update(tn_system *system, const tn_tick *tick)
{
    stir(&((Director *)tn_system_state(system))->cues, tn_random_bits(tick->world));
}

static const tn_system_type understudy = {"Understudy", .size = sizeof(Director),
                                          .update = understudy_update, .state = TN_TYPE(Director)};

static void change_screens(tn_world *world)
{
    static const char *const names[] = {"cave", "yard", "menu"};
    tn_screen_change change = {.verb = (tn_screen_verb)roll(world, 5)};
    change.name = names[roll(world, 3)];
    change.in_background = !roll(world, 3);
    tn_change_screen(tn_game_of(world), &change);
}

static void director_update(tn_system *system, const tn_tick *tick)
{
    Director *self = tn_system_state(system);
    tn_world *world = tick->world;
    tn_systems *systems = tn_system_collection(system);
    tn_system *other = tn_systems_find(systems, &understudy);
    if (tn_held(tick->input, 1, "jump"))
        spawn(world, TN_NO_OBJECT);
    stir(&self->cues, tn_hash_text(tn_string_text(world, self->motto)));
    switch (roll(world, 40)) {
    case 0: change_screens(world); break;
    case 1: self->motto = tn_string_make(world, self->cues & 1 ? "odd" : "even"); break;
    case 2: tn_systems_add_new(systems, &understudy); break;
    case 3: tn_system_destroy(other); break;
    case 4: tn_system_set_enabled(other, !tn_system_enabled(other)); break;
    case 5: tn_system_set_update_order(other, (int)roll(world, 3) - 1); break;
    default: break;
    }
}

static const tn_system_type director = {"Director", .size = sizeof(Director),
                                        .update = director_update, .state = TN_TYPE(Director)};

static bool fill(void *context, tn_screen *screen)
{
    (void)context;
    tn_world *world = tn_screen_world(screen);
    for (int i = 0; i < 70; i++) {
        tn_object object = tn_create(world, NULL);
        tn_add(world, object, Plain);
        if (i % 5 == 0)
            tn_add(world, object, Agent);
    }
    return tn_systems_add_new(tn_screen_systems(screen), &director);
}

static void sample(void *context, tn_input *input)
{
    const turmoil *t = context;
    input->players[0].held = tn_hash_with(t->salt, input->tick);
    input->load.pending = tn_hash_with(t->salt + 1, input->tick) % 4;
    input->load.progress = 0;
}

void start_turmoil(turmoil *t, uint64_t seed)
{
    *t = (turmoil){.input = {sample, t}};
    tn_game *game = t->game =
        tn_game_create(&(tn_game_def){.allocator = test_allocator_init(&t->heap), .seed = seed});
    for (size_t i = 0; i < TN_COUNT_OF(types); i++)
        assert_true(tn_register(tn_game_registry(game), types[i], tn_game_diagnostics(game)));
    assert_true(tn_register_system(game, &understudy) && tn_register_system(game, &director));
    tn_services_add(tn_game_services(game), tn_input_source, &t->input);
    static const char *const names[] = {"yard", "cave", "menu"};
    for (int i = 0; i < 3; i++) {
        tn_screen_def def = tn_default_screen_def();
        def.name = names[i];
        def.fill = fill;
        def.flags.blocks_update = i == 2;
        assert_true(tn_declare_screen(game, &def));
    }
    assert_true(tn_game_start(game) && fill(NULL, tn_background_screen(game)));
    tn_push_screen(game, "yard");
}

void stop_turmoil(turmoil *t)
{
    tn_game_destroy(t->game);
    assert_all_freed(&t->heap);
}

uint64_t tick_turmoil(turmoil *t)
{
    assert_true(tn_game_tick(t->game));
    tn_diagnostics_clear(tn_game_diagnostics(t->game));
    return tn_state_hash(t->game);
}

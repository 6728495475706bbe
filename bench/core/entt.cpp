// EnTT's side, in its quickest form for each case: storages are looked up once and reserved,
// iteration uses an owning group unless the case calls for a view, and dirty marks are a tag.
#include "workload.h"

#include <entt/entity/registry.hpp>

#include <utility>
#include <vector>

namespace
{

struct Brain {
    float courage;
    entt::entity health;
};

template <int> struct Extra {
    float value;
};

struct Dirty {
};

struct Local {
    tn_vec3 position;
    tn_quat rotation;
    tn_vec3 scale;
};

struct Family {
    entt::entity parent, first_child, next_sibling;
};

template <typename T> using Storage = entt::registry::storage_for_type<T>;

struct Stage {
    const workload &work;
    size_t count = work.count;
    std::vector<entt::entity> entities = std::vector<entt::entity>(count);
    entt::registry registry{};
    Storage<Position> &positions = registry.storage<Position>();
    Storage<Velocity> &velocities = registry.storage<Velocity>();

    void reserve()
    {
        registry.storage<entt::entity>().reserve(count);
        positions.reserve(count);
        velocities.reserve(count);
    }

    void create(size_t i)
    {
        entities[i] = registry.create();
        positions.emplace(entities[i], work.positions[i]);
        velocities.emplace(entities[i], work.velocities[i]);
    }

    template <int... N> void add_extras(size_t i, std::integer_sequence<int, N...>)
    {
        ((extras_of(&work, int(i)) >> N & 1 ? void(registry.emplace<Extra<N>>(entities[i]))
                                            : void()),
         ...);
    }

    void populate(population sort = UNIFORM)
    {
        reserve();
        for (size_t i = 0; i < count; i++) {
            create(i);
            if (sort == MIXED)
                add_extras(i, std::make_integer_sequence<int, EXTRAS>{});
        }
        for (size_t i = 0; sort == HALVED && i < count / 2; i++)
            velocities.erase(entities[work.shuffled[i]]);
        if (sort != CHURNED)
            return;
        for (size_t i = 0; i < count / 2; i++)
            registry.destroy(entities[work.shuffled[i]]);
        for (size_t i = 0; i < count / 2; i++)
            create(work.shuffled[i]);
    }

    double checksum()
    {
        double sum = 0;
        for (auto [entity, velocity] : velocities.each())
            sum += sum_of(positions.get(entity).value) + sum_of(velocity.value);
        return sum;
    }

    template <typename Range> outcome iterate(Range range)
    {
        outcome result{};
        for (int pass = 0; pass < PASSES; pass++) {
            double start = bench_now();
            range.each([](Position &position, const Velocity &velocity) {
                position.value = tn_vec3_add(position.value, tn_vec3_scale(velocity.value, STEP));
            });
            note_time(&result, start, work.count);
        }
        result.checksum = checksum();
        return result;
    }
};

// Parents are made before their children, so storage order is an order to update them in.
struct Forest : Stage {
    Storage<Local> &locals = registry.storage<Local>();
    Storage<tn_affine> &worlds = registry.storage<tn_affine>();
    Storage<Family> &families = registry.storage<Family>();

    explicit Forest(const workload &given) : Stage{given}
    {
        for (int i = 0; i < work.count; i++) {
            entt::entity entity = entities[i] = registry.create();
            Family family{entt::null, entt::null, entt::null};
            if (parent_of(i) >= 0) {
                family.parent = entities[parent_of(i)];
                family.next_sibling =
                    std::exchange(families.get(family.parent).first_child, entity);
            }
            families.emplace(entity, family);
            locals.emplace(entity, node_position(i, -1), node_rotation(), tn_vec3{1, 1, 1});
            worlds.emplace(entity);
        }
        refresh_all();
    }

    tn_affine world_of(const Local &local, entt::entity parent)
    {
        tn_affine own = tn_affine_compose(local.position, local.rotation, local.scale);
        return parent == entt::null ? own : tn_affine_mul(worlds.get(parent), own);
    }

    void refresh_all()
    {
        auto world = worlds.rbegin();
        auto family = families.rbegin();
        for (auto local = locals.rbegin(), end = locals.rend(); local != end;
             ++local, ++world, ++family)
            *world = world_of(*local, family->parent);
    }

    // Gives the next sibling.
    entt::entity refresh_tree(entt::entity entity)
    {
        const Family &family = families.get(entity);
        worlds.get(entity) = world_of(locals.get(entity), family.parent);
        for (entt::entity child = family.first_child; child != entt::null;)
            child = refresh_tree(child);
        return family.next_sibling;
    }

    double world_checksum()
    {
        double sum = 0;
        for (entt::entity entity : entities)
            sum += sum_of(worlds.get(entity).origin);
        return sum;
    }
};

} // namespace

outcome entt_create(const workload *work)
{
    Stage s{*work};
    outcome result{};
    double start = bench_now();
    s.populate();
    note_time(&result, start, work->count);
    result.checksum = s.checksum();
    return result;
}

outcome entt_create_bulk(const workload *work)
{
    Stage s{*work};
    outcome result{};
    double start = bench_now();
    s.reserve();
    s.registry.create(s.entities.begin(), s.entities.end());
    s.positions.insert(s.entities.begin(), s.entities.end(), work->positions);
    s.velocities.insert(s.entities.begin(), s.entities.end(), work->velocities);
    note_time(&result, start, work->count);
    result.checksum = s.checksum();
    return result;
}

outcome entt_spawn(const workload *work)
{
    Stage s{*work};
    auto &healths = s.registry.storage<Life>();
    auto &brains = s.registry.storage<Brain>();
    outcome result{};
    double start = bench_now();
    s.reserve();
    healths.reserve(s.count);
    brains.reserve(s.count);
    for (entt::entity &entity : s.entities) {
        entity = s.registry.create();
        s.positions.emplace(entity, *work->positions);
        s.velocities.emplace(entity, *work->velocities);
        healths.emplace(entity, 80.0f, 100.0f);
        brains.emplace(entity, 3.0f, entity);
    }
    note_time(&result, start, work->count);
    result.checksum = s.checksum();
    for (const Brain &brain : brains)
        result.checksum += brain.courage + healths.get(brain.health).current;
    return result;
}

outcome entt_iterate(const workload *work)
{
    Stage s{*work};
    s.populate();
    return s.iterate(s.registry.group<Position, Velocity>());
}

outcome entt_iterate_mixed(const workload *work)
{
    Stage s{*work};
    s.populate(MIXED);
    return s.iterate(s.registry.view<Position, const Velocity>());
}

outcome entt_iterate_churned(const workload *work)
{
    Stage s{*work};
    s.populate(CHURNED);
    return s.iterate(s.registry.view<Position, const Velocity>());
}

outcome entt_iterate_halved(const workload *work)
{
    Stage s{*work};
    s.populate(HALVED);
    return s.iterate(s.registry.view<Position, const Velocity>());
}

outcome entt_add_remove(const workload *work)
{
    Stage s{*work};
    s.populate();
    auto &healths = s.registry.storage<Life>();
    outcome result{};
    double start = bench_now();
    healths.reserve(s.count);
    for (entt::entity entity : s.entities)
        healths.emplace(entity, 80.0f, 100.0f);
    result.checksum = double(healths.size());
    for (entt::entity entity : s.entities)
        healths.erase(entity);
    note_time(&result, start, work->count);
    result.checksum -= double(healths.size());
    return result;
}

template <typename Find> static outcome get(const workload *work, population sort, Find find)
{
    Stage s{*work};
    s.populate(sort);
    std::vector<entt::entity> wanted(s.count);
    for (size_t i = 0; i < s.count; i++)
        wanted[i] = s.entities[wanted_at(work, int(i))];
    outcome result{};
    for (int pass = 0; pass < PASSES; pass++) {
        int64_t sum = 0;
        double start = bench_now();
        for (entt::entity entity : wanted)
            if (const Position *position = find(s, entity))
                sum += int64_t(position->value.x);
        result.checksum += double(sum);
        bench_escape(&result);
        note_time(&result, start, work->count);
    }
    return result;
}

static const auto from_storage = [](Stage &s, entt::entity entity) {
    return s.positions.contains(entity) ? &s.positions.get(entity) : nullptr;
};

outcome entt_get(const workload *work)
{
    return get(work, UNIFORM, from_storage);
}

outcome entt_get_churned(const workload *work)
{
    return get(work, CHURNED, from_storage);
}

outcome entt_get_by_type(const workload *work)
{
    return get(work, UNIFORM,
               [](Stage &s, entt::entity entity) { return s.registry.try_get<Position>(entity); });
}

outcome entt_destroy(const workload *work)
{
    Stage s{*work};
    s.populate();
    outcome result{0, double(s.positions.size())};
    double start = bench_now();
    for (entt::entity entity : s.entities)
        s.registry.destroy(entity);
    note_time(&result, start, work->count);
    result.checksum -= double(s.positions.size());
    return result;
}

outcome entt_hierarchy_all(const workload *work)
{
    Forest f{*work};
    outcome result{};
    for (int pass = 0; pass < PASSES; pass++) {
        double start = bench_now();
        for (int i = 0; i < work->count; i++)
            f.locals.get(f.entities[i]).position = node_position(i, pass);
        f.refresh_all();
        note_time(&result, start, work->count);
    }
    result.checksum = f.world_checksum();
    return result;
}

outcome entt_hierarchy_turning(const workload *work)
{
    Forest f{*work};
    outcome result{};
    for (int pass = 0; pass < PASSES; pass++) {
        double start = bench_now();
        for (entt::entity entity : f.entities)
            f.locals.get(entity).rotation = node_turn(pass);
        f.refresh_all();
        note_time(&result, start, work->count);
    }
    result.checksum = f.world_checksum();
    return result;
}

outcome entt_hierarchy_sparse(const workload *work)
{
    Forest f{*work};
    auto &dirty = f.registry.storage<Dirty>();
    outcome result{};
    for (int pass = 0; pass < PASSES; pass++) {
        const int *chosen = chosen_in(work, pass);
        double start = bench_now();
        for (int n = 0; n < one_percent(work); n++) {
            entt::entity entity = f.entities[chosen[n]];
            f.locals.get(entity).position = node_position(chosen[n], pass);
            if (!dirty.contains(entity))
                dirty.emplace(entity);
        }
        for (auto [entity] : dirty.each())
            f.refresh_tree(entity);
        dirty.clear();
        note_time(&result, start, work->count);
    }
    result.checksum = f.world_checksum();
    return result;
}

outcome entt_changed(const workload *work)
{
    Stage s{*work};
    s.populate();
    auto &dirty = s.registry.storage<Dirty>();
    outcome result{};
    for (int pass = 0; pass < PASSES; pass++) {
        const int *chosen = chosen_in(work, pass);
        int64_t sum = 0;
        double start = bench_now();
        for (int n = 0; n < one_percent(work); n++) {
            entt::entity entity = s.entities[chosen[n]];
            s.positions.get(entity).value.x += 1;
            if (!dirty.contains(entity))
                dirty.emplace(entity);
        }
        for (auto [entity] : dirty.each())
            sum += int64_t(s.positions.get(entity).value.x);
        dirty.clear();
        result.checksum += double(sum);
        bench_escape(&result);
        note_time(&result, start, work->count);
    }
    return result;
}

outcome entt_bytes(const workload *work)
{
    Stage s{*work};
    double before = heap_in_use();
    s.populate();
    return {(heap_in_use() - before) / work->count, s.checksum()};
}

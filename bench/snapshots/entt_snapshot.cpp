#include "entt_snapshot.h"

#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>

#include <cstring>
#include <vector>

namespace
{

template <int> struct Triple {
    float axes[3];
};
using Place = Triple<0>;
using Speed = Triple<1>;

struct Output {
    char *at;
    template <typename T> void operator()(const T &value)
    {
        std::memcpy(at, &value, sizeof value);
        at += sizeof value;
    }
};

struct Input {
    const char *at;
    template <typename T> void operator()(T &value)
    {
        std::memcpy(&value, at, sizeof value);
        at += sizeof value;
    }
};

} // namespace

struct entt_side {
    size_t count;
    std::vector<char> bytes = std::vector<char>(count * 40 + 64);
    entt::registry registry{};
};

entt_side *entt_side_create(int count, const float *positions, const float *velocities)
{
    auto *side = new entt_side{size_t(count)};
    for (size_t i = 0; i < side->count; i++) {
        entt::entity entity = side->registry.create();
        std::memcpy(side->registry.emplace<Place>(entity).axes, positions + 3 * i, sizeof(Place));
        std::memcpy(side->registry.emplace<Speed>(entity).axes, velocities + 3 * i, sizeof(Speed));
    }
    return side;
}

void entt_side_destroy(entt_side *side)
{
    delete side;
}

void entt_side_take(entt_side *side)
{
    Output out{side->bytes.data()};
    entt::snapshot{side->registry}.get<entt::entity>(out).get<Place>(out).get<Speed>(out);
}

void entt_side_empty(entt_side *side)
{
    side->registry.clear();
    side->registry.storage<entt::entity>().clear();
}

void entt_side_restore(entt_side *side)
{
    Input in{side->bytes.data()};
    entt::snapshot_loader{side->registry}.get<entt::entity>(in).get<Place>(in).get<Speed>(in);
}

double entt_side_sum(const entt_side *side)
{
    double sum = 0;
    side->registry.view<const Place, const Speed>().each(
        [&](const Place &place, const Speed &) { sum += double(place.axes[0]); });
    return sum;
}

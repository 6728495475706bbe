// A world's cameras. They are simulation state, so they have nothing to do with the device.
#include "render/camera.h"
#include "render/slots.h"

#include <tenon/object.h>

typedef struct pose {
    tn_vec3 position;
    tn_quat rotation;
} pose;

typedef struct camera {
    tn_camera_def def;
    pose before, now; // Of one that floats.
} camera;

typedef struct cameras {
    const tn_allocator *allocator;
    tn_slots slots;
    tn_array(camera) all;
} cameras;

static bool out_of_memory(tn_world *world)
{
    return tn_error(tn_world_diagnostics(world), TN_NOWHERE, "out-of-memory",
                    "out of memory for a camera");
}

static void *create(tn_world *world)
{
    const tn_allocator *allocator = tn_world_setup(world)->allocator;
    cameras *set = tn_new(allocator, cameras);
    if (set)
        set->allocator = allocator;
    else
        out_of_memory(world);
    return set;
}

static void destroy(void *state)
{
    cameras *set = state;
    tn_array_free(set->allocator, &set->slots.all);
    tn_array_free(set->allocator, &set->all);
    tn_delete(set->allocator, set);
}

static const tn_subsystem subsystem = {.name = "cameras", .create = create, .destroy = destroy};

tn_lens tn_default_lens(void)
{
    return (tn_lens){.fov = 60, .near = 0.1f, .far = 1000, .height = 10};
}

static const char *fault_of(const tn_camera_def *def)
{
    const tn_lens *lens = &def->lens;
    if (def->player < 0 || def->player > TN_MAX_PLAYERS)
        return "its player is not from 0 to 4";
    if (!(lens->far > lens->near) || !isfinite(lens->far - lens->near))
        return "'far' is not beyond 'near'";
    if (!(lens->min_aspect >= 0 && lens->min_aspect <= 10))
        return "'min_aspect' is not from 0 to 10";
    if (lens->orthographic)
        return lens->height > 0 ? NULL : "'height' is not above 0";
    if (!(lens->near > 0))
        return "in perspective, 'near' must be above 0";
    return lens->fov > 0 && lens->fov < 180 ? NULL : "'fov' is not between 0 and 180 degrees";
}

bool tn_camera_set(tn_world *world, tn_camera_id *id, const tn_camera_def *def)
{
    if (!id || !def)
        return tn_error(tn_world_diagnostics(world), TN_NOWHERE, "null",
                        "a camera needs an id and a definition");
    const char *fault = fault_of(def);
    if (fault)
        return tn_error(tn_world_diagnostics(world), tn_object_location(world, def->object),
                        "bad-camera", "the camera cannot see: %s", fault);
    cameras *set = tn_world_subsystem(world, &subsystem);
    if (!set)
        return false;
    if (!tn_slots_hold(&set->slots, *id)) {
        uint32_t index;
        if (!tn_slots_take(set->allocator, &set->slots, &set->all, &index))
            return out_of_memory(world);
        *id = (tn_camera_id){index, tn_slots_generation(&set->slots, index)};
        set->all.items[index] = (camera){.before.rotation.w = 1, .now.rotation.w = 1};
    }
    set->all.items[id->index].def = *def;
    tn_world_request_redraw(world);
    return true;
}

void tn_camera_remove(tn_world *world, tn_camera_id id)
{
    cameras *set = tn_world_find_subsystem(world, &subsystem);
    if (set && tn_slots_hold(&set->slots, id)) {
        tn_slots_give_back(&set->slots, id.index);
        tn_world_request_redraw(world);
    }
}

static bool same_pose(pose a, pose b)
{
    tn_quat p = a.rotation, q = b.rotation;
    return tn_vec3_equal(a.position, b.position) && p.x == q.x && p.y == q.y && p.z == q.z &&
           p.w == q.w;
}

void tn_camera_place(tn_world *world, tn_camera_id id, tn_vec3 position, tn_quat rotation,
                     bool jump)
{
    cameras *set = tn_world_find_subsystem(world, &subsystem);
    if (!set || !tn_slots_hold(&set->slots, id))
        return;
    camera *self = &set->all.items[id.index];
    pose next = {position, rotation};
    if (!same_pose(self->before, next) || !same_pose(self->now, next))
        tn_world_request_redraw(world);
    self->before = jump ? next : self->now;
    self->now = next;
}

// The order rests on state alone, never on history, so that a restored game picks the same one.
static bool outranks(const tn_camera_def *a, const tn_camera_def *b)
{
    if (a->priority != b->priority)
        return a->priority > b->priority;
    if (a->player != b->player)
        return a->player > b->player;
    if (a->floats != b->floats)
        return a->floats;
    return a->object.index > b->object.index;
}

static const camera *active_for(const cameras *set, int player)
{
    const camera *best = NULL;
    for (uint32_t i = 0; set && i < set->slots.all.count; i++) {
        const camera *other = &set->all.items[i];
        if (tn_slots_in_use(&set->slots, i) &&
            (other->def.player == player || other->def.player == 0) &&
            (!best || outranks(&other->def, &best->def)))
            best = other;
    }
    return best;
}

// NULL if the player has none, or sees through one that is shared.
static const camera *own_camera(const cameras *set, int player)
{
    const camera *active = active_for(set, player);
    return active && active->def.player == player ? active : NULL;
}

static const camera *main_camera(const cameras *set)
{
    for (int player = 1; player <= TN_MAX_PLAYERS; player++) {
        const camera *own = own_camera(set, player);
        if (own)
            return own;
    }
    return active_for(set, TN_MAX_PLAYERS);
}

static tn_view view_of(const tn_world *world, const camera *self, float alpha)
{
    bool is_last = alpha >= 1;
    if (!self->def.floats) {
        tn_affine place = is_last ? tn_world_transform(world, self->def.object)
                                  : tn_interpolated(world, self->def.object, alpha);
        return (tn_view){place.origin, tn_affine_rotation(place), self->def.lens};
    }
    if (is_last || same_pose(self->before, self->now))
        return (tn_view){self->now.position, self->now.rotation, self->def.lens};
    return (tn_view){tn_vec3_lerp(self->before.position, self->now.position, alpha),
                     tn_quat_lerp(self->before.rotation, self->now.rotation, alpha),
                     self->def.lens};
}

bool tn_interpolated_view(const tn_world *world, int player, float alpha, tn_view *view)
{
    const cameras *set = tn_world_find_subsystem(world, &subsystem);
    const camera *active = player == 0 ? main_camera(set) : active_for(set, player);
    if (active && view)
        *view = view_of(world, active, alpha);
    return active != NULL;
}

bool tn_active_view(const tn_world *world, int player, tn_view *view)
{
    return tn_interpolated_view(world, player, 1, view);
}

int tn_shown_views(const tn_world *world, float alpha, tn_view views[TN_MAX_PLAYERS])
{
    const cameras *set = tn_world_find_subsystem(world, &subsystem);
    int count = 0;
    for (int player = 1; player <= TN_MAX_PLAYERS; player++) {
        const camera *own = own_camera(set, player);
        if (own)
            views[count++] = view_of(world, own, alpha);
    }
    return count > 0 ? count : tn_interpolated_view(world, 0, alpha, views);
}

bool tn_has_own_view(const tn_world *world, int player)
{
    return player > 0 && own_camera(tn_world_find_subsystem(world, &subsystem), player);
}

// Two players are side by side; three and four have a second row.
tn_rect tn_split_area(int index, int count, tn_size size)
{
    int rows = count > 2 ? 2 : 1, row = index / 2;
    int columns = TN_MIN(count - row * 2, 2), column = index % 2;
    int left = size.width * column / columns, top = size.height * row / rows;
    return (tn_rect){left, top, size.width * (column + 1) / columns - left,
                     size.height * (row + 1) / rows - top};
}

tn_rect tn_player_area(const tn_world *world, int player, tn_size size)
{
    const cameras *set = tn_world_find_subsystem(world, &subsystem);
    int index = -1, count = 0;
    for (int other = 1; other <= TN_MAX_PLAYERS; other++) {
        if (!own_camera(set, other))
            continue;
        if (other == player || (player == 0 && count == 0))
            index = count;
        count++;
    }
    return index < 0 || size.width < 2 || size.height < 2 ? (tn_rect){0, 0, size.width, size.height}
                                                          : tn_split_area(index, count, size);
}

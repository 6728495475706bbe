// Objects' velocities, and what was written to objects since the last commit.
#include "world/errors.h"
#include "world/transform.h"

enum { LINEAR, ANGULAR };

static tn_motion *add_motion(tn_world *world, uint32_t index)
{
    tn_lock(world);
    tn_motion *motion = tn_rows_add(world->allocator, &world->motions, index);
    tn_unlock(world);
    if (motion)
        *motion = (tn_motion){0};
    return motion;
}

static bool set(tn_world *world, tn_object object, int which, tn_vec3 value)
{
    if (!tn_is_alive(world, object))
        return tn_stale(world, "set a velocity");
    if (!isfinite(value.x) || !isfinite(value.y) || !isfinite(value.z))
        return tn_error(world->def.diagnostics, tn_object_location(world, object), "not-finite",
                        "cannot set the velocity of %s: a number is not finite",
                        tn_object_phrase(tn_name(world, object)).text);
    uint32_t index = object.index;
    tn_motion *motion = tn_rows_find(&world->motions, index);
    if (!motion && !(motion = add_motion(world, index)))
        return tn_out_of_memory(world);

    tn_object_block *block = tn_block_of(world, index);
    motion->pending[which] = value;
    if (!(block->born & tn_bit(index))) {
        motion->committed[which] = value;
        return true;
    }
    if (!(block->pushed | block->spun))
        tn_wake_block(world, &world->pushed_blocks, index >> 6);
    *(which == LINEAR ? &block->pushed : &block->spun) |= tn_bit(index);
    return true;
}

bool tn_set_velocity(tn_world *world, tn_object object, tn_vec3 velocity)
{
    return set(world, object, LINEAR, velocity);
}

bool tn_set_angular_velocity(tn_world *world, tn_object object, tn_vec3 velocity)
{
    return set(world, object, ANGULAR, velocity);
}

static const tn_motion *motion_of(const tn_world *world, tn_object object)
{
    static const tn_motion rest;
    const tn_motion *motion =
        tn_is_alive(world, object) ? tn_rows_find(&world->motions, object.index) : NULL;
    return motion ? motion : &rest;
}

tn_vec3 tn_velocity(const tn_world *world, tn_object object)
{
    return motion_of(world, object)->committed[LINEAR];
}

tn_vec3 tn_angular_velocity(const tn_world *world, tn_object object)
{
    return motion_of(world, object)->committed[ANGULAR];
}

tn_vec3 tn_pending_velocity(const tn_world *world, tn_object object)
{
    return motion_of(world, object)->pending[LINEAR];
}

tn_vec3 tn_pending_angular_velocity(const tn_world *world, tn_object object)
{
    return motion_of(world, object)->pending[ANGULAR];
}

void tn_commit_motions(tn_world *world)
{
    tn_each_set (number, &world->pushed_blocks) {
        tn_object_block *block = &world->blocks.items[number];
        tn_each_bit (index, number, block->pushed | block->spun) {
            tn_motion *motion = tn_rows_at(&world->motions, index);
            motion->committed[LINEAR] = motion->pending[LINEAR];
            motion->committed[ANGULAR] = motion->pending[ANGULAR];
        }
        block->pushed = block->spun = 0;
        tn_bitset_remove(&world->pushed_blocks, number);
    }
}

static uint32_t next_written_block(const tn_world *world, uint32_t from)
{
    uint32_t moving = tn_bitset_next(&world->moving_blocks, from),
             pushed = tn_bitset_next(&world->pushed_blocks, from);
    return TN_MIN(moving, pushed);
}

void tn_visit_pending(tn_world *world,
                      void (*visit)(void *context, tn_object object, uint32_t wrote), void *context)
{
    if (!world || !visit) {
        tn_misuse(world, "null", "tn_visit_pending needs a function to call");
        return;
    }
    world->depth++;
    for (uint32_t number = 0; (number = next_written_block(world, number)) != TN_NONE; number++) {
        tn_object_block block = world->blocks.items[number];
        tn_each_bit (index, number, block.moving | block.pushed | block.spun) {
            uint64_t bit = tn_bit(index);
            visit(context, tn_object_at(world, index),
                  (block.moving & bit ? TN_WROTE_TRANSFORM : 0u) |
                      (block.pushed & bit ? TN_WROTE_VELOCITY : 0u) |
                      (block.spun & bit ? TN_WROTE_ANGULAR_VELOCITY : 0u) |
                      (block.jumping & bit ? TN_WROTE_TELEPORT : 0u));
        }
    }
    world->depth--;
}

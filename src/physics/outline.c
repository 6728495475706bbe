#include "physics/simulation.h"

// Metres. A joint shows as a cross of this radius, with a longer stroke along its axis.
#define CROSS 0.15f

typedef struct pen {
    tn_outline_line *line;
    void *context;
    tn_outline_kind kind;
} pen;

static void draw(void *context, tn_vec3 from, tn_vec3 to)
{
    const pen *self = context;
    self->line(self->context, from, to, self->kind);
}

static void draw_joint(pen *self, const tn_simulation *simulation, const tn_joint_record *joint)
{
    tn_vec3 end = tn_joint_end(simulation, joint, 1);
    tn_quat body = tn_jolt_read(simulation->bodies.items[joint->body[1]].jolt).pose.rotation;
    tn_quat frame = tn_quat_mul(body, joint->frames[1].rotation);
    const tn_vec3 strokes[] = {{3 * CROSS, 0, 0}, {0, CROSS, 0}, {0, 0, CROSS}};
    for (size_t i = 0; i < TN_COUNT_OF(strokes); i++) {
        tn_vec3 half = tn_quat_rotate(frame, strokes[i]);
        draw(self, tn_vec3_sub(end, half), tn_vec3_add(end, half));
    }
    draw(self, tn_joint_end(simulation, joint, 0), end);
}

void tn_physics_outline(tn_world *world, tn_vec3 center, float range, tn_outline_line *line,
                        void *context)
{
    const tn_simulation *simulation = tn_world_find_subsystem(world, &tn_physics_subsystem);
    if (!simulation || !line || !tn_is_near(center) || !(range > 0))
        return;
    pen self = {line, context, TN_OUTLINE_FIXED};
    tn_each (body, &simulation->bodies) {
        if (!body->jolt)
            continue;
        self.kind = body->def.sensor                 ? TN_OUTLINE_SENSOR
                    : !body->def.dynamic             ? TN_OUTLINE_FIXED
                    : tn_jolt_read(body->jolt).awake ? TN_OUTLINE_AWAKE
                                                     : TN_OUTLINE_ASLEEP;
        tn_jolt_outline(body->jolt, center, fminf(range, TN_FARTHEST), draw, &self);
    }
    self.kind = TN_OUTLINE_JOINT;
    tn_each (joint, &simulation->joints)
        if (joint->jolt &&
            tn_vec3_length(tn_vec3_sub(tn_joint_end(simulation, joint, 1), center)) <= range)
            draw_joint(&self, simulation, joint);
}

#include "scene/pending.h"

#include "world/transform.h"

tn_pending tn_pending_of(const tn_world *world, tn_object object)
{
    tn_pose pose = TN_POSE_IDENTITY;
    tn_motion motion = {0};
    if (tn_rows_has(&world->transforms, object.index))
        pose = ((const tn_transform *)tn_rows_at(&world->transforms, object.index))->pending;
    if (tn_rows_has(&world->motions, object.index))
        motion = *(const tn_motion *)tn_rows_at(&world->motions, object.index);
    return (tn_pending){pose.position, pose.scale, motion.pending[0], motion.pending[1],
                        pose.rotation};
}

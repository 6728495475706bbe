// A component that looks for tagged objects has a string field called `tag`.
#pragma once

#include "scene/model.h"

// Warns of each tag that is sought in that world, and that no object or type of the files bears.
void tn_check_tags(tn_scene *scene, tn_world *world);

// A string field with `.asset = "clip"` names a clip in the model of a component that its own
// component needs. So does a method's parameter that has the name of such a field.
#pragma once

#include "scene/model.h"

bool tn_names_clips(const tn_type_info *info);
// Checks the fields of one part of the scope's object.
void tn_check_clip_fields(tn_scene *scene, const tn_scope *scope, int place);
// Checks `name` as a value for the field or the parameter `member` of that part, if that is a clip.
bool tn_check_clip(tn_scene *scene, const tn_scope *scope, int part, const char *member,
                   const char *name, tn_origin origin);

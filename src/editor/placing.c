// An object's position, rotation and scale, as the files have them.
#include "editor/editor.h"

#include "base/number.h"
#include "reflect/values.h"

#include <string.h>

void tn_add_vector(tn_text *text, tn_vec3 value)
{
    const float axes[] = {value.x, value.y, value.z};
    for (int i = 0; i < 3; i++) {
        tn_text_add(text, i ? " " : "");
        tn_text_add_float(text, axes[i]);
    }
}

tn_vec3 tn_read_vector(tn_editor *editor, const tn_subject *subject, const char *member,
                       tn_vec3 value)
{
    tn_text text = {0};
    tn_view_value(editor->document, tn_document_view(editor->document, subject), TN_OBJECT_ITSELF,
                  member, &text);
    tn_value_parse(&(tn_value_home){0}, &(tn_field){.kind = TN_KIND_VEC3, .uniform = true},
                   TN_WHOLE, tn_text_get(&text), &value, NULL);
    tn_text_free(&text);
    return value;
}

bool tn_write_vector(tn_editor *editor, const tn_subject *subject, const char *member,
                     tn_vec3 value)
{
    tn_text text = {0};
    if (strcmp(member, "scale") == 0 && value.x == value.y && value.y == value.z)
        tn_text_add_float(&text, value.x);
    else
        tn_add_vector(&text, value);
    bool written =
        tn_document_set(editor->document, subject, TN_OBJECT_ITSELF, member, tn_text_get(&text));
    tn_text_free(&text);
    return written;
}

static void read_pose(tn_editor *editor, const tn_resolved *view, tn_vec3 pose[3])
{
    pose[0] = tn_read_vector(editor, &view->subject, "position", (tn_vec3){0, 0, 0});
    pose[1] = tn_read_vector(editor, &view->subject, "rotation", (tn_vec3){0, 0, 0});
    pose[2] = tn_read_vector(editor, &view->subject, "scale", (tn_vec3){1, 1, 1});
}

static tn_quat turn_of(tn_vec3 degrees)
{
    return tn_quat_from_euler((tn_euler){degrees.x, degrees.y, degrees.z});
}

tn_affine tn_written_place(tn_editor *editor, const tn_resolved *view)
{
    if (!view)
        return TN_AFFINE_IDENTITY;
    tn_vec3 pose[3];
    read_pose(editor, view, pose);
    return tn_affine_mul(tn_written_place(editor, view->parent),
                         tn_affine_compose(pose[0], turn_of(pose[1]), pose[2]));
}

static void write_rounded(tn_editor *editor, const tn_subject *subject, const char *member,
                          tn_vec3 value, float steps)
{
    tn_write_vector(editor, subject, member,
                    (tn_vec3){roundf(value.x * steps) / steps, roundf(value.y * steps) / steps,
                              roundf(value.z * steps) / steps});
}

static bool differs(tn_vec3 a, tn_vec3 b)
{
    return tn_vec3_length(tn_vec3_sub(a, b)) > 5e-5f;
}

void tn_write_place(tn_editor *editor, const tn_subject *subject, tn_affine place)
{
    const tn_resolved *view = tn_document_view(editor->document, subject);
    if (!view)
        return;
    tn_vec3 old[3];
    read_pose(editor, view, old);
    tn_affine local =
                  tn_affine_mul(tn_affine_inverse(tn_written_place(editor, view->parent)), place),
              was = tn_affine_compose(old[0], turn_of(old[1]), old[2]);
    if (differs(local.origin, old[0]))
        write_rounded(editor, subject, "position", local.origin, 1e4f);
    if (!differs(local.x, was.x) && !differs(local.y, was.y) && !differs(local.z, was.z))
        return;
    tn_quat turn = tn_affine_rotation(local),
            change = tn_quat_mul(turn, tn_quat_inverse(turn_of(old[1])));
    tn_euler angles = tn_quat_to_euler(turn);
    if (differs((tn_vec3){change.x, change.y, change.z}, (tn_vec3){0, 0, 0}))
        write_rounded(editor, subject, "rotation", (tn_vec3){angles.x, angles.y, angles.z}, 1e3f);
    if (differs(tn_affine_scale(local), old[2]))
        write_rounded(editor, subject, "scale", tn_affine_scale(local), 1e5f);
}

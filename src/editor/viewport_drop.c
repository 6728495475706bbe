// Placing a type or a model from the palette.
#include "editor/viewport.h"

#include "base/path.h"
#include "editor/session.h"

#include <ctype.h>
#include <string.h>

// On what is drawn there, or else on the ground, or else in the air.
static tn_vec3 find_spot(tn_viewport *viewport, tn_vec2 pixel)
{
    bool is_flat = viewport->editor->options.is_flat;
    tn_sight line = tn_viewport_sight(viewport, pixel);
    tn_picked hit = is_flat ? (tn_picked){0} : tn_pick_surface(viewport, pixel);
    tn_vec3 spot = hit.point;
    if (TN_IS_NULL(hit.object) &&
        !tn_meet_plane(line, (tn_vec3){0}, (tn_vec3){0, !is_flat, is_flat}, &spot))
        spot = tn_along(line.origin, line.direction, tn_viewport_orbit(viewport)->distance);
    return (tn_vec3){tn_snap_length(viewport, spot, spot.x),
                     is_flat ? tn_snap_length(viewport, spot, spot.y) : roundf(spot.y * 100) / 100,
                     is_flat ? 0 : tn_snap_length(viewport, spot, spot.z)};
}

// "models/Old Mill.glb" gives "old_mill".
static void name_after(const char *source, char *name, size_t size)
{
    size_t length = 0;
    for (const char *at = tn_path_leaf(source); *at && *at != '.' && length + 1 < size; at++)
        name[length++] = isalnum((unsigned char)*at) ? (char)tolower((unsigned char)*at) : '_';
    name[length] = '\0';
}

// The first class that has a field for a model is the one that shows it.
static void add_model(tn_editor *editor, const tn_subject *subject, const char *path)
{
    const tn_type_info *info;
    for (int id = 0; (info = tn_registry_at(editor->engine->registry, id)); id++) {
        for (const tn_field *field = info->fields; field != info->fields + info->field_count;
             field++) {
            if (!field->asset || strcmp(field->asset, "model") != 0)
                continue;
            int part = tn_document_add_component(editor->document, subject, TN_OBJECT_ITSELF,
                                                 info->type->name);
            if (part >= 0)
                tn_document_set(editor->document, subject, part, field->name, path);
            return;
        }
    }
}

// What is centred on its origin would be half in the ground.
static void stand_up(tn_editor *editor, const tn_subject *subject, tn_vec3 spot)
{
    tn_session_commit(editor);
    tn_world *world = tn_editor_world(editor);
    tn_object object = world ? tn_document_live(editor->document, world, subject) : TN_NO_OBJECT;
    tn_vec3 low = {INFINITY, INFINITY, INFINITY}, high = tn_vec3_scale(low, -1);
    if (TN_IS_NULL(object) || !tn_enclose_family(world, object, &low, &high) ||
        spot.y - low.y <= 0.3f * (high.y - low.y))
        return;
    spot.y = roundf((2 * spot.y - low.y) * 100) / 100;
    tn_document_begin(editor->document, "Place");
    tn_write_vector(editor, subject, "position", spot);
    tn_document_end(editor->document, true);
}

void tn_viewport_drop(tn_viewport *viewport, const char *kind, const char *name, tn_vec2 pixel)
{
    tn_editor *editor = viewport->editor;
    if (!editor->screen)
        return;
    bool is_type = strcmp(kind, "type") == 0;
    tn_vec3 spot = tn_editor_world(editor) ? find_spot(viewport, pixel) : (tn_vec3){0};
    char own_name[64];
    name_after(name, own_name, sizeof own_name);
    tn_subject made;
    tn_document_begin(editor->document, "Place");
    if (tn_document_add_object(editor->document, &(tn_spot){.screen = editor->screen}, own_name,
                               is_type ? name : NULL, &made) &&
        tn_write_vector(editor, &made, "position", spot) && !is_type)
        add_model(editor, &made, name);
    if (!tn_document_end(editor->document, false))
        return;
    if (!editor->options.is_flat)
        stand_up(editor, &made, spot);
    tn_editor_select(editor, &made);
}

void tn_viewport_place(tn_editor *editor, const char *kind, const char *name)
{
    tn_viewport *viewport = editor->viewport;
    tn_viewport_drop(viewport, kind, name,
                     (tn_vec2){viewport->rect.width / 2, viewport->rect.height / 2});
}

#include "scene/clip_check.h"

#include "base/text.h"

#include <tenon/animation.h>

#include <string.h>

enum { MOST_LISTED = 12 };

static bool is_clip(const tn_field *field)
{
    return field && field->kind == TN_KIND_STRING && field->asset && !strcmp(field->asset, "clip");
}

bool tn_names_clips(const tn_type_info *info)
{
    bool names = false;
    for (int i = 0; i < info->field_count; i++)
        names |= is_clip(&info->fields[i]);
    return names;
}

static const tn_field *model_field(const tn_type_info *info)
{
    for (const tn_field *field = info->fields; field != info->fields + info->field_count; field++) {
        if (field->kind == TN_KIND_ASSET && !strcmp(field->asset, "model"))
            return field;
    }
    return NULL;
}

// False when there is no telling which model that is. Without one, `asset` is left null.
static bool find_model(const tn_scene *scene, const tn_scope *scope, int place, tn_asset *asset)
{
    const tn_form *form = scope->node.form;
    const tn_type_info *info = form->parts[place].info;
    for (const tn_need *need = info->needs; need != info->needs + info->need_count; need++) {
        const tn_scope *owner;
        int found =
            need->kind == TN_NEED_SIBLING ? tn_bind_need(scene, scope, place, need, &owner) : -1;
        const tn_field *field = found >= 0 ? model_field(form->parts[found].info) : NULL;
        if (!field)
            continue;
        const tn_setting *setting = tn_node_setting(scope->node, found, field);
        if (setting)
            memcpy(asset, setting->bytes, sizeof *asset);
        // A model that failed to load may have left no setting.
        return setting ? TN_IS_NULL(asset->name) || !TN_IS_NULL(asset->path)
                       : !form->incomplete && !tn_diagnostics_errors(scene->diagnostics);
    }
    return false;
}

static bool refuse(tn_scene *scene, const tn_model *model, const char *file, const char *name,
                   tn_origin origin)
{
    tn_suggestion suggestion = {.wrong = name};
    tn_text clips = {.allocator = scene->allocator};
    tn_text_add(&clips, tn_clip_count(model) ? "; its clips are " : "; it has no clips at all");
    for (int clip = 0; clip < tn_clip_count(model); clip++) {
        tn_suggest(&suggestion, tn_clip_name(model, clip));
        if (clip < MOST_LISTED)
            tn_text_printf(&clips, "%s'%s'", clip ? ", " : "", tn_clip_name(model, clip));
        else if (clip == MOST_LISTED)
            tn_text_printf(&clips, " and %d more", tn_clip_count(model) - clip);
    }
    tn_error(scene->diagnostics, tn_origin_at(origin), "unknown-clip", "'%s' has no clip '%s'%s",
             file, name, *suggestion.text ? suggestion.text : tn_text_get(&clips));
    tn_text_free(&clips);
    return false;
}

bool tn_check_clip(tn_scene *scene, const tn_scope *scope, int part, const char *member,
                   const char *name, tn_origin origin)
{
    tn_asset asset = {0};
    if (!*name || !is_clip(tn_type_field(scope->node.form->parts[part].info, member)) ||
        !find_model(scene, scope, part, &asset))
        return true;
    if (TN_IS_NULL(asset.path))
        return tn_error(scene->diagnostics, tn_origin_at(origin), "unknown-clip",
                        "there is no clip '%s', since the object has no model", name);
    const tn_model *model = tn_scene_asset(scene, asset, "model");
    return !model || tn_clip_find(model, name) >= 0 ||
           refuse(scene, model, tn_constant_text(scene->registry, asset.name), name, origin);
}

void tn_check_clip_fields(tn_scene *scene, const tn_scope *scope, int place)
{
    const tn_form_part *part = &scope->node.form->parts[place];
    for (int i = 0; i < part->info->field_count; i++) {
        const tn_field *field = &part->info->fields[i];
        const tn_source *source;
        tn_setting *setting = is_clip(field)
                                  ? tn_last_setting(part, tn_part_overlay(scope->node, place),
                                                    field, TN_WHOLE, &source)
                                  : NULL;
        if (!setting || setting->reported)
            continue;
        tn_string name;
        memcpy(&name, setting->bytes, sizeof name);
        setting->reported = !tn_check_clip(scene, scope, place, field->name,
                                           tn_constant_text(scene->registry, name),
                                           tn_setting_origin(source, setting));
        if (setting->reported)
            tn_note_user(scene, scope, source, setting->element);
    }
}

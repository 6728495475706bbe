// Values: from text to bytes once, and from there into any number of components.
#include "scene/model.h"

#include <string.h>

_Static_assert(sizeof(((tn_value *)0)->as) <= sizeof(((tn_setting *)0)->bytes),
               "a setting holds any value");

// Failures are kept too, so that each further line that asks is told at no further cost.
static void load_asset(tn_scene *scene, tn_asset_use *use, tn_location at)
{
    tn_diagnostics *diagnostics = scene->diagnostics;
    int before = tn_diagnostics_count(diagnostics);
    tn_request request = {use->kind, use->name, use->source ? use->source->path : NULL, at,
                          diagnostics};
    const char *path = tn_content_find(scene->content, &request);
    bool loadable = path && use->kind && tn_content_has_loader(scene->content, use->kind);
    if (loadable)
        use->loaded = tn_content_request(scene->content, &request);
    if (path && (!loadable || !TN_IS_NULL(use->loaded))) {
        use->asset.path = tn_constant_string(scene->registry, path);
        if (TN_IS_NULL(use->asset.path))
            tn_scene_out_of_memory(scene);
        return;
    }
    use->failure = (tn_diagnostic){.code = "bad-asset", .message = "this asset cannot be loaded"};
    for (int i = tn_diagnostics_count(diagnostics); i-- > before;)
        if (tn_diagnostics_at(diagnostics, i)->severity == TN_ERROR)
            use->failure = *tn_diagnostics_at(diagnostics, i);
}

static bool resolve_asset(tn_scene *scene, tn_origin origin, const char *kind, tn_asset *asset)
{
    uint32_t hash = tn_hash_with(asset->name.index, (uintptr_t)origin.source);
    tn_asset_use *use = NULL;
    tn_each_candidate (i, &scene->asset_names, hash) {
        tn_asset_use *known = scene->assets.items[i];
        if (known->asset.name.index == asset->name.index && known->source == origin.source &&
            known->kind == kind)
            use = known;
    }
    if (!use) {
        if (!(use = tn_scene_alloc(scene, sizeof *use)))
            return false;
        *use = (tn_asset_use){kind, tn_constant_text(scene->registry, asset->name), origin.source,
                              .asset = *asset};
        load_asset(scene, use, tn_origin_at(origin));
        // A failure's message lasts only as long as the scene's own list does.
        if (origin.source && tn_scene_push(scene, &scene->assets, use) &&
            !tn_index_add(scene->allocator, &scene->asset_names, hash, scene->assets.count - 1))
            return tn_scene_out_of_memory(scene);
    } else if (use->failure.message) {
        tn_error(scene->diagnostics, tn_origin_at(origin), use->failure.code, "%s",
                 use->failure.message);
    }
    if (scene->unit && use->last_user != scene->unit && !TN_IS_NULL(use->loaded)) {
        use->last_user = scene->unit;
        (void)tn_scene_push(scene, &scene->unit->assets, use);
    }
    *asset = use->asset;
    return !use->failure.message;
}

const void *tn_scene_asset(const tn_scene *scene, tn_asset asset, const char *kind)
{
    tn_each (use, &scene->assets)
        if ((*use)->asset.path.index == asset.path.index && !TN_IS_NULL((*use)->loaded))
            return tn_content_get(scene->content, (*use)->loaded, kind);
    return NULL;
}

static bool check_action(tn_scene *scene, tn_origin origin, const char *name)
{
    const tn_actions *actions = tn_game_actions(scene->game);
    if (tn_actions_find(actions, name) >= 0 || scene->lost_file)
        return true;
    tn_suggestion suggestion = {.wrong = name};
    for (int i = 0; i < tn_actions_count(actions); i++)
        tn_suggest(&suggestion, tn_actions_name(actions, i));
    return tn_error(scene->diagnostics, tn_origin_at(origin), "unknown-action",
                    "unknown action '%s'%s", name, suggestion.text);
}

static bool names_something(const tn_field *field, tn_kind kind)
{
    return kind == TN_KIND_ASSET || kind == TN_KIND_TYPE_NAME ||
           (kind == TN_KIND_STRING && field->asset);
}

// Each of those kinds starts with a string.
static bool resolve_name(tn_scene *scene, tn_origin origin, const tn_field *field, tn_kind kind,
                         void *item)
{
    const char *name = tn_constant_text(scene->registry, *(const tn_string *)item);
    if (!*name)
        return true;
    if (kind == TN_KIND_ASSET)
        return resolve_asset(scene, origin, field->asset, item);
    if (kind == TN_KIND_TYPE_NAME) {
        tn_unit *type = tn_require_unit(scene, &scene->types, name, strlen(name), origin);
        if (type)
            tn_use_type(scene, (tn_type_use){type, TN_USE_SPAWN, origin.source, origin.element});
        return type;
    }
    // A screen that C declares counts as well.
    if (strcmp(field->asset, "screen") == 0)
        return tn_is_code_screen(scene, name) ||
               tn_require_unit(scene, &scene->screens, name, strlen(name), origin);
    return strcmp(field->asset, "action") != 0 || check_action(scene, origin, name);
}

static bool resolve_names(tn_scene *scene, tn_origin origin, const tn_field *field, tn_list *list)
{
    int count;
    const void *items = tn_constant_items(scene->registry, *list, &count);
    size_t size = tn_kind_size(field->item);
    if (!count)
        return true;
    char *resolved = tn_arena_copy(&scene->arena, items, size * (size_t)count);
    if (!resolved)
        return tn_scene_out_of_memory(scene);
    bool valid = true;
    for (int i = 0; i < count; i++)
        valid &= resolve_name(scene, origin, field, field->item, resolved + size * (size_t)i);
    *list = tn_constant_list(scene->registry, field->item, resolved, count);
    return (!TN_IS_NULL(*list) || tn_scene_out_of_memory(scene)) && valid;
}

bool tn_is_link(const tn_field *field)
{
    return field->kind == TN_KIND_OBJECT ||
           (field->kind == TN_KIND_LIST && field->item == TN_KIND_OBJECT);
}

bool tn_read_setting_text(tn_scene *scene, tn_origin origin, const char *text, const char *owner,
                          const tn_field *field, int axis, tn_setting *setting)
{
    bool whole = axis == TN_WHOLE;
    *setting = (tn_setting){
        .field = field,
        .element = origin.element,
        .attribute = (int16_t)(origin.element && origin.attribute
                                   ? origin.attribute - origin.element->attributes
                                   : -1),
        .axis = (int8_t)axis,
        .role = tn_is_link(field) ? TN_ROLE_LINK : TN_ROLE_VALUE,
        .start = (uint8_t)(whole ? 0 : (size_t)axis * sizeof(float)),
        .size = (uint8_t)(whole ? tn_kind_size(field->kind) : sizeof(float)),
    };
    if (setting->role == TN_ROLE_LINK)
        return true;
    tn_problem problem;
    if (!tn_value_parse(&(tn_value_home){.registry = scene->registry}, field, axis, text,
                        setting->bytes, &problem))
        return tn_error(scene->diagnostics, tn_origin_at(origin), problem.code, "%s.%s: %s", owner,
                        field->name, problem.text);
    void *value = setting->bytes;
    if (field->kind == TN_KIND_LIST)
        return !names_something(field, field->item) || resolve_names(scene, origin, field, value);
    return !names_something(field, field->kind) ||
           resolve_name(scene, origin, field, field->kind, value);
}

bool tn_read_setting(tn_scene *scene, tn_origin origin, const char *owner, const tn_field *field,
                     int axis, tn_setting *setting)
{
    return tn_read_setting_text(scene, origin, tn_origin_text(origin), owner, field, axis, setting);
}

tn_origin tn_setting_origin(const tn_source *source, const tn_setting *setting)
{
    const tn_xml_element *element = setting->element;
    return (tn_origin){source, element,
                       setting->attribute < 0 ? NULL : &element->attributes[setting->attribute],
                       NULL};
}

void tn_apply_setting(const tn_setting *setting, void *data)
{
    if (setting->role == TN_ROLE_VALUE)
        memcpy((char *)data + setting->field->offset + setting->start,
               setting->bytes + setting->start, setting->size);
}

static void find_last(tn_part_decl *decl, const void *member, int axis, tn_setting **last,
                      const tn_source **source)
{
    for (tn_setting *setting = decl->settings; setting < decl->settings + decl->setting_count;
         setting++) {
        if (setting->field != member ||
            (axis != TN_WHOLE && setting->axis != TN_WHOLE && setting->axis != axis))
            continue;
        *last = setting;
        if (source)
            *source = decl->source;
    }
}

tn_setting *tn_last_setting(const tn_form_part *part, tn_part_decl *overlay, const void *member,
                            int axis, const tn_source **source)
{
    tn_setting *last = NULL;
    for (const tn_applied *applied = part->first; applied; applied = applied->next)
        find_last(applied->decl, member, axis, &last, source);
    if (overlay)
        find_last(overlay, member, axis, &last, source);
    return last;
}

const tn_setting *tn_node_setting(tn_node node, int place, const tn_field *field)
{
    return tn_last_setting(&node.form->parts[place], tn_part_overlay(node, place), field, TN_WHOLE,
                           NULL);
}

const char *tn_written_text(const tn_form_part *part, const void *member)
{
    const tn_source *source;
    const tn_setting *last = member ? tn_last_setting(part, NULL, member, TN_WHOLE, &source) : NULL;
    return last ? tn_origin_text(tn_setting_origin(source, last)) : "";
}

void tn_bake_followers(const tn_form_part *part, void *data)
{
    for (uint32_t i = 0; i < part->follower_count; i++)
        memcpy((char *)data + part->followers[i].to, (char *)data + part->followers[i].from,
               sizeof(float));
}

static void apply_settings(const tn_part_decl *decl, void *data)
{
    for (int i = 0; i < decl->setting_count; i++)
        tn_apply_setting(&decl->settings[i], data);
}

// The second time is for a follower that the overlay itself writes.
void tn_bake_overlay(const tn_form_part *part, const tn_part_decl *overlay, void *data)
{
    apply_settings(overlay, data);
    if (part->follower_count) {
        tn_bake_followers(part, data);
        apply_settings(overlay, data);
    }
}

void tn_bake_part(const tn_form_part *part, void *data)
{
    memcpy(data, part->info->defaults, part->info->type->size);
    for (const tn_applied *applied = part->first; applied; applied = applied->next)
        apply_settings(applied->decl, data);
    tn_bake_followers(part, data);
}

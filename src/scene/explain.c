// `tenon explain`: an object as resolved, with where each value came from.
#include "scene/model.h"

#include "base/report.h"
#include "scene/brief.h"
#include "scene/wiring.h"
#include "world/needs.h"

#include <string.h>

enum { ORIGIN_COLUMN = 48, MOST_OBJECTS = 1000 };

typedef struct explainer {
    tn_scene *scene;
    tn_text *text;
    size_t line_start;
    uint32_t objects;
} explainer;

// Where one value was last written. NULL for both: nowhere.
typedef struct written {
    const tn_source *source;
    const tn_setting *setting;
} written;

static void begin_line(explainer *e, int indent)
{
    e->line_start = e->text->length;
    tn_text_printf(e->text, "%*s", 2 * indent, "");
}

static void end_line(explainer *e, tn_location at, const char *otherwise)
{
    int used = (int)TN_MIN(e->text->length - e->line_start, ORIGIN_COLUMN - 2);
    tn_text_printf(e->text, "%*s", ORIGIN_COLUMN - used, "");
    if (at.file)
        tn_text_printf(e->text, "%s:%u\n", at.file, at.line);
    else
        tn_text_printf(e->text, "%s\n", otherwise);
}

// False if that would not be the very colour.
static bool add_hex_color(tn_text *text, const void *color)
{
    float channels[4];
    unsigned bytes[4];
    memcpy(channels, color, sizeof channels);
    for (int i = 0; i < 4; i++) {
        bytes[i] = (unsigned)lroundf(channels[i] * 255);
        if (bytes[i] > 255 || fabsf((float)bytes[i] / 255 - channels[i]) > 1e-7f)
            return false;
    }
    tn_text_printf(text, "#%02x%02x%02x", bytes[0], bytes[1], bytes[2]);
    if (bytes[3] != 255)
        tn_text_printf(text, "%02x", bytes[3]);
    return true;
}

static void explain_value(explainer *e, int indent, const tn_field *field, int axis,
                          const void *data, written w)
{
    begin_line(e, indent);
    tn_text_add(e->text, field->name);
    if (axis != TN_WHOLE)
        tn_text_printf(e->text, ".%c", (field->kind == TN_KIND_COLOR ? "rgba" : "xyz")[axis]);
    tn_text_add(e->text, " = ");
    size_t before = e->text->length;
    if (w.setting && w.setting->role == TN_ROLE_LINK)
        tn_text_add(e->text, tn_origin_text(tn_setting_origin(w.source, w.setting)));
    else if (field->kind != TN_KIND_COLOR || axis != TN_WHOLE ||
             !add_hex_color(e->text, (const char *)data + field->offset))
        tn_value_format(&(tn_value_home){.registry = e->scene->registry}, field, axis,
                        (const char *)data + field->offset, e->text);
    if (e->text->length == before)
        tn_text_add(e->text, "\"\"");
    char otherwise[96] = "default";
    if (field->initial_from)
        snprintf(otherwise, sizeof otherwise, "starts as %s", field->initial_from);
    end_line(e, w.setting ? tn_origin_at(tn_setting_origin(w.source, w.setting)) : TN_NOWHERE,
             otherwise);
}

// `axes` has one entry for a kind with none. Axes from different elements get a line each.
static void explain_field(explainer *e, int indent, const tn_field *field, const void *data,
                          const written *axes)
{
    int count = tn_kind_axes(field->kind);
    bool mixed = false;
    for (int axis = 1; axis < count; axis++)
        mixed |= (axes[axis].setting ? axes[axis].setting->element : NULL) !=
                 (axes->setting ? axes->setting->element : NULL);
    if (!mixed)
        explain_value(e, indent, field, TN_WHOLE, data, axes[0]);
    for (int axis = 0; mixed && axis < count; axis++)
        explain_value(e, indent, field, axis, data, axes[axis]);
}

static written written_in(const tn_decl *decl, const tn_field *field, int axis)
{
    for (int i = decl ? decl->setting_count : 0; i-- > 0;) {
        const tn_setting *setting = &decl->settings[i];
        if (setting->field == field && (setting->axis == TN_WHOLE || setting->axis == axis))
            return (written){decl->head.source, setting};
    }
    return (written){0};
}

static written last_placement(tn_node node, const tn_field *field, int axis)
{
    written last = written_in(tn_node_overlay(node), field, axis);
    for (uint32_t i = node.form->layer_count; !last.setting && i-- > 0;)
        last = written_in(node.form->layers[i], field, axis);
    return last;
}

static void explain_placement(explainer *e, tn_node node, int indent)
{
    const tn_decl *overlay = tn_node_overlay(node);
    tn_object_values placement = node.form->placement;
    for (int i = 0; overlay && i < overlay->setting_count; i++)
        tn_apply_setting(&overlay->settings[i], &placement);
    for (int index = TN_OBJECT_POSITION; index < TN_OBJECT_REMOVE; index++) {
        const tn_field *field = TN_OBJECT_ATTRIBUTE(index);
        written axes[4] = {{0}};
        for (int axis = 0; axis < 3; axis++)
            axes[axis] = last_placement(node, field, axis);
        if (index <= TN_OBJECT_SCALE || axes->setting)
            explain_field(e, indent, field, &placement, axes);
    }
}

static void add_part_name(explainer *e, const tn_form_part *part)
{
    tn_text_printf(e->text, "%s%s%s", part->info->type->name, part->name ? ":" : "",
                   part->name ? part->name : "");
}

static void explain_need(explainer *e, const tn_scope *scope, int place, const tn_need *need,
                         int indent)
{
    begin_line(e, indent);
    tn_text_printf(e->text, "%s needs %s -> ", need->name, need->target);
    tn_location at = TN_NOWHERE;
    const tn_scope *owner = scope;
    const tn_node *object = need->kind == TN_NEED_OBJECT ? tn_look_up(scope, need->target) : NULL;
    int found = need->kind == TN_NEED_OBJECT || need->kind == TN_NEED_SERVICE
                    ? TN_UNMET
                    : tn_bind_need(e->scene, scope, place, need, &owner);
    if (object) {
        tn_text_printf(e->text, "object %s", object->head->name);
        at = tn_head_at(object->head);
    } else if (found >= 0) {
        const tn_form_part *part = &owner->node.form->parts[found];
        add_part_name(e, part);
        if (owner != scope)
            tn_text_printf(e->text, " of %s",
                           owner->node.head->name ? owner->node.head->name : "an ancestor");
        at = tn_part_at(part);
    } else {
        tn_text_add(e->text, need->kind == TN_NEED_SERVICE ? "a service" : "nothing");
    }
    end_line(e, at, need->optional ? "optional" : "found when it is attached");
}

static void explain_wires(explainer *e, const tn_form *form, int part, int indent)
{
    for (uint32_t i = 0; i < form->wire_count; i++) {
        const tn_wire *wire = form->wires[i].wire;
        if (form->wires[i].part != part)
            continue;
        begin_line(e, indent);
        tn_text_add(e->text, "on");
        for (uint32_t k = 0; k < wire->element->attribute_count; k++)
            tn_text_printf(e->text, " %s=\"%s\"", wire->element->attributes[k].name,
                           wire->element->attributes[k].value);
        end_line(e, tn_xml_at(wire->source->xml, wire->element), "");
    }
}

static void explain_part(explainer *e, const tn_scope *scope, int place, int indent)
{
    const tn_form *form = scope->node.form;
    const tn_form_part *part = &form->parts[place];
    for (int outer = part->parent; outer >= 0; outer = form->parts[outer].parent)
        indent++;
    begin_line(e, indent++);
    add_part_name(e, part);
    tn_text_add(e->text, tn_part_enabled(part) ? "" : " (disabled)");
    end_line(e, tn_part_at(part), "");

    tn_part_decl *overlay = tn_part_overlay(scope->node, place);
    void *data = tn_arena_alloc(&e->scene->scratch, part->info->type->size);
    if (!data) {
        e->text->failed = true;
        return;
    }
    tn_bake_node_part(scope->node, place, data);
    for (int i = 0; i < part->info->field_count; i++) {
        const tn_field *field = &part->info->fields[i];
        written axes[4] = {{0}};
        for (int axis = 0; axis < TN_MAX(tn_kind_axes(field->kind), 1); axis++)
            axes[axis].setting = tn_last_setting(part, overlay, field, axis, &axes[axis].source);
        if (field->storage == TN_SAVED && !field->places_object)
            explain_field(e, indent, field, data, axes);
    }
    tn_arena_clear(&e->scene->scratch);
    for (int i = 0; i < part->info->need_count; i++)
        explain_need(e, scope, place, &part->info->needs[i], indent);
    explain_wires(e, form, place, indent);
}

// Its head is that of a declaration.
static void explain_object(explainer *e, const tn_scope *scope, int indent)
{
    const tn_decl *decl = (const tn_decl *)scope->node.head;
    const tn_form *form = scope->node.form;
    e->objects++;
    begin_line(e, indent++);
    tn_text_printf(e->text, "%s %s", tn_vocabulary[tn_tag_of(decl->element->name)].name,
                   decl->head.name ? decl->head.name : "(unnamed)");
    const char *separator = " extends ";
    for (uint32_t i = 0; i < form->layer_count; i++) {
        if (form->layers[i] != decl && tn_tag_of(form->layers[i]->element->name) == TN_TAG_TYPE) {
            tn_text_printf(e->text, "%s%s", separator, form->layers[i]->head.name);
            separator = ", ";
        }
    }
    end_line(e, tn_head_at(&decl->head), "");
    explain_placement(e, scope->node, indent);
    for (int i = 0; i < (int)form->part_count; i++)
        explain_part(e, scope, i, indent);
    explain_wires(e, form, -1, indent);
    uint32_t shown = 0;
    while (shown < form->child_count && e->objects < MOST_OBJECTS)
        explain_object(e, &(tn_scope){scope, form->children[shown++]}, indent);
    if (shown < form->child_count)
        tn_text_printf(e->text, "%*s... and %u more children\n", 2 * indent, "",
                       form->child_count - shown);
}

// The path is known to lead somewhere.
static void explain_path(explainer *e, const tn_scope *outer, const char *path)
{
    size_t length = strcspn(path, "/");
    tn_scope scope = {outer, *tn_form_child(outer->node.form, path, length)};
    const tn_decl *decl = tn_read_in_full(e->scene, scope.node.head);
    if (!decl) {
        e->text->failed = true;
        return;
    }
    scope.node.head = &decl->head;
    if (path[length])
        explain_path(e, &scope, path + length + 1);
    else
        explain_object(e, &scope, 1);
}

bool tn_scene_explain(tn_scene *scene, const char *object, tn_text *text)
{
    explainer e = {scene, text, 0, 0};
    tn_suggestion suggestion = {.wrong = object};
    tn_each (screen, &scene->screens.list) {
        const char *path = object;
        if (!tn_node_on_screen(*screen, &path))
            continue;
        tn_text_printf(text, "screen %s\n", (*screen)->name);
        explain_path(&e, &(tn_scope){NULL, {(*screen)->form, NULL}}, path);
    }
    tn_unit *type = e.objects ? NULL : tn_unit_named(&scene->types, object);
    if (type && tn_resolve_type(scene, type))
        explain_object(&e, &(tn_scope){NULL, {type->form, &type->decl->head}}, 0);
    if (e.objects || text->failed)
        return !text->failed || tn_report_no_memory(scene->diagnostics);
    tn_each (screen, &scene->screens.list)
        tn_suggest_object(scene, &(tn_scope){NULL, {(*screen)->form, NULL}}, &suggestion);
    tn_each (other, &scene->types.list)
        tn_scene_suggest(scene, &suggestion, (*other)->name);
    return tn_error(scene->diagnostics, TN_NOWHERE, "unknown-object",
                    "there is no object or type '%s'%s", object, suggestion.text);
}

#include "scene/rules.h"

#include "base/text.h"
#include "scene/brief.h"

#include <tenon/rules.h>

TN_INTERFACE(Rules, "Rules", "Has rules for its values, to which the game's files are held.");

typedef tn_array(char) room;

struct tn_checker {
    tn_scene *scene;
    const tn_scope *scope;
    int place;
    room own, sibling;
};

const Rules *tn_rules_of(const tn_type_info *info)
{
    for (int i = 0; i < info->provision_count; i++)
        if (info->provisions[i].interface == TN_TYPE(Rules))
            return info->provisions[i].functions;
    return NULL;
}

// A value that could not be read has left a gap, which is no further error.
static bool is_sound(tn_node node, int place)
{
    const tn_part_decl *overlay = tn_part_overlay(node, place);
    bool faulty = overlay && overlay->faulty;
    for (const tn_applied *at = node.form->parts[place].first; at; at = at->next)
        faulty |= at->decl->faulty;
    return !faulty;
}

bool tn_checker_fail(tn_checker *checker, const char *format, ...)
{
    tn_scene *scene = checker->scene;
    tn_node node = checker->scope->node;
    const tn_form_part *part = &node.form->parts[checker->place];
    // The blame goes to the last declaration, which had the last word.
    const tn_decl *object = tn_read_in_full(scene, node.head);
    tn_part_decl *overlay =
        object ? tn_part_overlay((tn_node){node.form, &object->head}, checker->place) : NULL;
    tn_part_decl *decl = overlay ? overlay : part->last->decl;
    decl->faulty = true;

    char message[512];
    va_list arguments;
    va_start(arguments, format);
    tn_vformat(message, sizeof message, format, arguments);
    va_end(arguments);
    tn_error(scene->diagnostics, tn_xml_at(decl->source->xml, decl->element), "broken-rule",
             "%s: %s", part->info->type->name, message);
    if (!overlay)
        tn_note_user(scene, checker->scope, decl->source, decl->element);
    tn_scene_weigh_errors(scene);
    return false;
}

const tn_registry *tn_checker_registry(const tn_checker *checker)
{
    return checker->scene->registry;
}

static bool is_enabled(tn_node node, int place)
{
    const tn_setting *enabled = tn_node_setting(node, place, TN_PART_ATTRIBUTE(TN_PART_ENABLED));
    return !enabled || enabled->bytes[0];
}

// NULL when out of memory. The room is kept for the next part.
static const void *bake(tn_checker *checker, int place, room *space)
{
    tn_scene *scene = checker->scene;
    const tn_type *type = checker->scope->node.form->parts[place].info->type;
    if (!tn_array_reserve(scene->allocator, space, type->size + type->alignment))
        return tn_scene_out_of_memory(scene), NULL;
    char *data = space->items + (-(uintptr_t)space->items & (type->alignment - 1));
    tn_bake_node_part(checker->scope->node, place, data);
    return data;
}

const void *tn_checker_sibling(tn_checker *checker, const tn_type *type, int index)
{
    tn_node node = checker->scope->node;
    for (int place = 0; place < (int)node.form->part_count; place++) {
        const tn_form_part *part = &node.form->parts[place];
        if (part->parent < 0 && tn_type_is(part->info, type) && is_enabled(node, place) &&
            index-- == 0)
            return bake(checker, place, &checker->sibling);
    }
    return NULL;
}

void tn_check_rules(tn_scene *scene, const tn_scope *scope)
{
    const tn_form *form = scope->node.form;
    if (!form->has_rules || form->incomplete)
        return;
    tn_checker checker = {.scene = scene, .scope = scope};
    for (; checker.place < (int)form->part_count && !scene->stopped; checker.place++) {
        const Rules *rules = tn_rules_of(form->parts[checker.place].info);
        const void *self = rules && is_sound(scope->node, checker.place)
                               ? bake(&checker, checker.place, &checker.own)
                               : NULL;
        if (self)
            rules->check(self, &checker);
    }
    tn_array_free(scene->allocator, &checker.own);
    tn_array_free(scene->allocator, &checker.sibling);
}

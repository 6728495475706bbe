#include "scene/tag_check.h"

#include <tenon/component.h>
#include <tenon/query.h>

#include <string.h>

static bool bears_tag(tn_scene *scene, tn_node node, tn_suggestion *tag)
{
    const char *at = node.head ? tn_node_object(scene, node).tags : NULL, *word;
    for (size_t length; at && (word = tn_next_listed(&at, &length));) {
        if (tn_is_span(tag->wrong, word, length))
            return true;
        tn_suggest_span(tag, word, length);
    }
    for (uint32_t i = 0; i < node.form->child_count; i++)
        if (bears_tag(scene, node.form->children[i], tag))
            return true;
    return false;
}

static void judge_tag(tn_scene *scene, const tn_world *world, tn_ref seeker, const char *name)
{
    tn_suggestion tag = {.wrong = name};
    tn_each (screen, &scene->screens.list)
        if (bears_tag(scene, (tn_node){(*screen)->form, NULL}, &tag))
            return;
    tn_each (type, &scene->types.list)
        if ((*type)->form && bears_tag(scene, (tn_node){(*type)->form, &(*type)->decl->head}, &tag))
            return;
    tn_warning(scene->diagnostics, tn_component_location(world, seeker), "unknown-tag",
               "%s looks for the tag '%s', but no object or type has that in its 'tags'%s",
               tn_component_type(world, seeker)->type->name, name, tag.text);
}

void tn_check_tags(tn_scene *scene, tn_world *world)
{
    // Each is a walk over all the files' objects.
    const char *judged[64];
    size_t count = 0;
    for (int id = 0; id < tn_registry_count(scene->registry); id++) {
        const tn_type_info *info = tn_registry_at(scene->registry, id);
        const tn_field *field = tn_type_field(info, "tag");
        if (!field || field->kind != TN_KIND_STRING)
            continue;
        tn_query seekers = {.all = {info->type}, .include_disabled = true};
        for (tn_run run = tn_select(world, &seekers); tn_next(&run);) {
            for (int i = 0; i < run.count; i++) {
                tn_ref seeker = tn_run_ref(&run, 0, i);
                const char *data = tn_deref_type(world, seeker, NULL);
                const char *tag = tn_string_text(world, *(const tn_string *)(data + field->offset));
                size_t place = 0;
                while (place < count && strcmp(judged[place], tag) != 0)
                    place++;
                if (*tag && place == count && count < TN_COUNT_OF(judged))
                    judge_tag(scene, world, seeker, judged[count++] = tag);
            }
        }
    }
}

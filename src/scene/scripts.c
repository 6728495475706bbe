// <script>: the classes that a game's own files declare.
#include "scene/type_field.h"

#include <string.h>

static const tn_scripting *scripting_of(const tn_scene *scene)
{
    return tn_services_get(tn_game_services(scene->game), tn_scripting);
}

void tn_collect_script(tn_scene *scene, const tn_source *source, const tn_xml_element *element)
{
    if (!scripting_of(scene)) {
        scene->lost_class = true;
        tn_error(scene->diagnostics, tn_xml_at(source->xml, element), "no-scripting",
                 "this program has no scripting, so <script> cannot be used");
        return;
    }
    tn_read_leaf(scene, source, element, TN_TAG_SCRIPT, NULL);
    const tn_xml_attribute *file = tn_xml_find(element, "file");
    if (file)
        (void)tn_scene_push(scene, &scene->scripts, (tn_origin){source, element, file, NULL});
}

// Files are looked for only now, so that a <path> may come after its scripts.
static int find_scripts(tn_scene *scene, tn_script_file *files)
{
    int count = 0;
    tn_each (script, &scene->scripts) {
        tn_request request = {"script", script->attribute->value, script->source->path,
                              tn_origin_at(*script), scene->diagnostics};
        const char *path = tn_content_find(scene->content, &request);
        int place = 0;
        while (place < count && files[place].path != path)
            place++;
        if (path && place == count)
            files[count++] = (tn_script_file){path, request.at};
    }
    return count;
}

void tn_compile_scripts(tn_scene *scene)
{
    size_t size = scene->scripts.count * sizeof(tn_script_file);
    tn_script_file *files = size && !scene->stopped ? tn_scene_alloc(scene, size) : NULL;
    if (!files)
        return;
    uint64_t errors = tn_diagnostics_errors(scene->diagnostics);
    int count = find_scripts(scene, files);
    scene->scripting = *scripting_of(scene);
    if (!(scene->program =
              scene->scripting.compile(scene->game, files, count, scene->diagnostics))) {
        tn_scene_out_of_memory(scene);
        return;
    }
    for (const tn_type *const *type = scene->scripting.types(scene->program); *type; type++)
        tn_register(scene->registry, *type, scene->diagnostics);
    scene->lost_class |= tn_diagnostics_errors(scene->diagnostics) != errors;
}

static void check_mention(tn_scene *scene, const tn_script_mention *mention)
{
    const char *kind = mention->kind, *name = mention->name;
    tn_origin origin = {.at = &mention->at};
    if (strcmp(kind, "type") == 0) {
        tn_require_unit(scene, &scene->types, name, strlen(name), origin);
    } else if (strcmp(kind, "field") == 0) {
        tn_parse_type_field(scene->registry, name, &(tn_address){0}, mention->at,
                            scene->lost_class ? NULL : scene->diagnostics);
    } else if (strcmp(kind, "screen") == 0 || strcmp(kind, "action") == 0) {
        const tn_field field = {kind, .kind = TN_KIND_STRING, .asset = kind};
        tn_read_setting_text(scene, origin, name, "script", &field, TN_WHOLE, &(tn_setting){0});
    } else {
        tn_content_find(scene->content, &(tn_request){kind, name, mention->at.file, mention->at,
                                                      scene->diagnostics});
    }
}

void tn_check_script_mentions(tn_scene *scene)
{
    uint32_t count = 0;
    const tn_script_mention *mentions =
        scene->program ? scene->scripting.mentions(scene->program, &count) : NULL;
    for (uint32_t i = 0; i < count; i++)
        check_mention(scene, &mentions[i]);
}

void tn_free_scripts(tn_scene *scene)
{
    if (scene->program)
        scene->scripting.destroy(scene->program);
    tn_array_free(scene->allocator, &scene->scripts);
}

// <script>: the classes that a game's own files declare.
#include "scene/model.h"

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

void tn_free_scripts(tn_scene *scene)
{
    if (scene->program)
        scene->scripting.destroy(scene->program);
    tn_array_free(scene->allocator, &scene->scripts);
}

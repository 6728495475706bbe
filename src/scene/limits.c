// What keeps a small file from asking for unbounded time or memory.
#include "scene/model.h"

#include "base/file.h"
#include "base/report.h"
#include "content/loaders.h"

#include <sys/stat.h>

enum { MOST_ERRORS = 100000, MOST_SUGGESTIONS = 1000000 };

bool tn_scene_out_of_memory(tn_scene *scene)
{
    scene->stopped = true;
    return tn_report_no_memory(scene->diagnostics);
}

void *tn_scene_alloc(tn_scene *scene, size_t size)
{
    void *memory = tn_arena_alloc(&scene->arena, size);
    if (!memory)
        tn_scene_out_of_memory(scene);
    return memory;
}

TN_PRINTF(4, 5)
static bool stop(tn_scene *scene, const tn_source *source, const tn_xml_element *element,
                 const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!scene->stopped)
        tn_report(scene->diagnostics, TN_ERROR, tn_xml_at(source->xml, element), "limit", format,
                  arguments);
    va_end(arguments);
    scene->stopped = true;
    return false;
}

bool tn_scene_spend(tn_scene *scene, uint64_t cost, const tn_source *source,
                    const tn_xml_element *element)
{
    if ((scene->spent += cost) <= scene->budget)
        return !scene->stopped;
    return stop(
        scene, source, element,
        "types or includes multiply one another past the limit: the game may have 16 million objects, "
        "and working them out may take %u MiB for files of this size",
        (unsigned)(scene->budget >> 20));
}

bool tn_check_depth(tn_scene *scene, int depth, const tn_source *source,
                    const tn_xml_element *element)
{
    return depth <= TN_MAX_DEPTH ||
           stop(scene, source, element, "nesting is past the limit of %d deep", TN_MAX_DEPTH);
}

bool tn_check_part_count(tn_scene *scene, uint32_t count, const tn_source *source,
                         const tn_xml_element *element)
{
    return count <= TN_MAX_COMPONENTS ||
           stop(scene, source, element, "this object is past the limit of %d components",
                TN_MAX_COMPONENTS);
}

bool tn_check_object_count(tn_scene *scene, uint64_t count, const tn_source *source,
                           const tn_xml_element *element)
{
    return count <= TN_MAX_OBJECTS ||
           stop(scene, source, element,
                "with this, the game is past the limit of 16 million objects after expansion");
}

// By its size, it gives the most objects that a file could hold, and reads nothing.
static uint64_t count_in_file(const tn_scene *scene, const char *path, bool by_size)
{
    char full[PATH_MAX];
    struct stat status;
    if (!tn_join_path(full, tn_content_folder(scene->content), path))
        return 0;
    if (by_size)
        return stat(full, &status) == 0 ? (uint64_t)status.st_size / sizeof "<object" : 0;
    tn_text text = {.allocator = scene->allocator};
    const tn_reading *reading = scene->reading;
    bool read = (reading->supply && reading->supply(reading->supply_context, path, &text)) ||
                tn_read_file(full, TN_XML_MAX_SIZE, &text);
    uint64_t count = read ? tn_xml_count_objects(tn_text_get(&text)) : 0;
    tn_text_free(&text);
    return count;
}

// NULL for any other element, and for a file that is not there.
static const char *included_path(const tn_scene *scene, const tn_source *from,
                                 const tn_xml_element *element)
{
    if (!tn_same_name(element->name, "include"))
        return NULL;
    tn_request request = {.name = tn_xml_value(element, "file"), .from = from->path};
    return request.name ? tn_content_probe(scene->content, &request).path : NULL;
}

static bool tally_includes(tn_scene *scene, bool by_size)
{
    const char *last = NULL; // It is often included again.
    uint64_t of_last = 0, total = 0;
    tn_each (each, &scene->screens.list) {
        const tn_unit *screen = *each;
        for (const tn_xml_element *child = screen->element->first_child; child;
             child = child->next) {
            const char *path = included_path(scene, screen->source, child);
            if (!path)
                continue;
            if (path != last)
                of_last = count_in_file(scene, last = path, by_size);
            if ((total += of_last) > TN_MAX_OBJECTS)
                return !by_size && tn_check_object_count(scene, total, screen->source, child);
        }
    }
    return true;
}

bool tn_check_included_objects(tn_scene *scene)
{
    return tally_includes(scene, true) || tally_includes(scene, false);
}

bool tn_scene_weigh_errors(tn_scene *scene)
{
    scene->stopped |= tn_diagnostics_errors(scene->diagnostics) > MOST_ERRORS;
    return !scene->stopped;
}

bool tn_scene_suggest(tn_scene *scene, tn_suggestion *suggestion, const char *name)
{
    if (++scene->suggestions > MOST_SUGGESTIONS)
        return false;
    if (name)
        tn_suggest(suggestion, name);
    return true;
}

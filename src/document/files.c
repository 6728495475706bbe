#include "document/tree.h"

#include "base/report.h"
#include "content/loaders.h"

#include <expat.h>
#include <string.h>

enum { MOST_INCLUDES = 1 << 16 };

tn_file *tn_find_file(const tn_document *document, const char *path)
{
    tn_each (file, &document->files)
        if (strcmp((*file)->path, path) == 0)
            return *file;
    return NULL;
}

tn_file *tn_open_file(tn_document *document, const char *path)
{
    tn_file *file = tn_find_file(document, path);
    if (file)
        return file;
    if (!(file = tn_document_alloc(document, sizeof *file)) ||
        !(file->path = tn_arena_text(&document->arena, path)))
        return NULL;
    if (tn_read_from_disk(document, file, &file->on_disk) &&
        (file->edition = tn_read_edition(document, file, &file->on_disk)) &&
        tn_document_push(document, &document->files, file)) {
        document->all_is_stale |= document->has_followed;
        return file;
    }
    tn_text_free(&file->on_disk);
    return NULL;
}

// A file that cannot be found is for the checker to report.
static tn_file *find_included(tn_document *document, const char *name, const char *from)
{
    const char *path =
        name ? tn_content_probe(document->def.content, &(tn_request){.name = name, .from = from})
                   .path
             : NULL;
    return path ? tn_open_file(document, path) : NULL;
}

bool tn_is_screen(const tn_element *element)
{
    return tn_is_named(element, "screen") || tn_is_named(element, "gamestate");
}

static bool is_unit_place(const tn_element *element)
{
    const tn_element *parent = element->parent;
    return parent &&
           (!parent->parent || tn_is_named(parent, "game") || tn_is_named(parent, "types"));
}

bool tn_element_is_type(const tn_element *element)
{
    return tn_is_named(element, "type") && is_unit_place(element);
}

bool tn_is_root(const tn_element *element)
{
    return tn_element_is_type(element) ||
           (tn_is_named(element, "object") &&
            (tn_is_screen(element->parent) || tn_is_named(element->parent, "objects")));
}

tn_element *tn_element_unit(const tn_element *element)
{
    for (; element && element->parent; element = element->parent)
        if (tn_element_is_type(element) || (tn_is_screen(element) && is_unit_place(element)))
            return element->previous ? element->previous->next : element->parent->first;
    return NULL;
}

typedef struct listing {
    tn_document *document;
    int depth, includes;
} listing;

static tn_element *follow_include(listing *list, const tn_element *include, bool once)
{
    tn_file *file =
        list->depth < TN_XML_MAX_DEPTH && list->includes++ < MOST_INCLUDES
            ? find_included(list->document, tn_element_value(include, "file"), include->file->path)
            : NULL;
    if (!file || (once && file->is_included))
        return NULL;
    file->is_included = true;
    return tn_element_child(&file->edition->top, NULL, NULL);
}

static void list_objects(listing *list, const tn_element *holder, tn_elements *objects)
{
    list->depth++;
    for (tn_element *child = holder->first; child; child = child->next) {
        const tn_element *root =
            tn_is_named(child, "include") ? follow_include(list, child, false) : NULL;
        if (root && tn_is_named(root, "objects"))
            list_objects(list, root, objects);
        else if (tn_is_named(child, "object"))
            (void)tn_document_push(list->document, objects, child);
    }
    list->depth--;
}

static void list_units(listing *list, tn_element *element)
{
    tn_document *document = list->document;
    list->depth++;
    if (tn_is_named(element, "type")) {
        const char *name = tn_element_value(element, "name");
        if (tn_document_push(document, &document->types, element) && name)
            tn_index_add(NULL, &document->type_names, tn_hash_text(name),
                         document->types.count - 1);
    } else if (tn_is_screen(element)) {
        if (tn_array_extend(NULL, &document->objects, document->screens.count + 1) &&
            tn_document_push(document, &document->screens, element)) {
            tn_elements *objects = &document->objects.items[document->screens.count - 1];
            objects->count = 0;
            list_objects(list, element, objects);
        }
    } else if (tn_is_named(element, "include")) {
        list_units(list, follow_include(list, element, true));
    } else if (tn_is_named(element, "game") || tn_is_named(element, "types")) {
        for (tn_element *child = element->first; child; child = child->next)
            list_units(list, child);
    }
    list->depth--;
}

void tn_find_units(tn_document *document)
{
    if (document->units_are_known)
        return;
    document->units_are_known = true;
    document->screens.count = document->types.count = 0;
    tn_index_clear(&document->type_names);
    tn_each (file, &document->files)
        (*file)->is_included = file == document->files.items;
    list_units(&(listing){.document = document}, tn_document_game(document));
}

tn_element *tn_document_game(tn_document *document)
{
    return tn_element_child(&document->files.items[0]->edition->top, NULL, NULL);
}

tn_element *const *tn_document_screens(tn_document *document, int *count)
{
    tn_find_units(document);
    *count = (int)document->screens.count;
    return document->screens.items;
}

tn_element *const *tn_document_types(tn_document *document, int *count)
{
    tn_find_units(document);
    *count = (int)document->types.count;
    return document->types.items;
}

tn_element *const *tn_document_objects(tn_document *document, const tn_element *screen, int *count)
{
    tn_find_units(document);
    for (uint32_t i = 0; i < document->screens.count; i++) {
        if (document->screens.items[i] == screen) {
            *count = (int)document->objects.items[i].count;
            return document->objects.items[i].items;
        }
    }
    *count = 0;
    return NULL;
}

bool tn_is_called(const tn_element *element, const char *name, size_t length)
{
    const char *own = tn_element_value(element, "name");
    return own && tn_is_span(own, name, length);
}

tn_element *tn_find_type(tn_document *document, const char *name, size_t length)
{
    tn_find_units(document);
    tn_each_candidate (i, &document->type_names, tn_hash_bytes(name, length))
        if (tn_is_called(document->types.items[i], name, length))
            return document->types.items[i];
    return NULL;
}

tn_element *tn_find_screen_element(tn_document *document, const char *name, size_t length)
{
    tn_find_units(document);
    tn_each (screen, &document->screens)
        if (tn_is_called(*screen, name, length))
            return *screen;
    return NULL;
}

tn_element *tn_screen_holding(tn_document *document, const tn_element *root)
{
    if (tn_is_screen(root->parent))
        return root->parent;
    tn_find_units(document);
    for (uint32_t i = 0; !tn_element_is_type(root) && i < document->screens.count; i++)
        tn_each (object, &document->objects.items[i])
            if (*object == root)
                return document->screens.items[i];
    return NULL;
}

tn_document *tn_document_open(const tn_document_def *def)
{
    tn_document *document = tn_new(NULL, tn_document);
    if (!document)
        return tn_report_no_memory(def->diagnostics), NULL;
    document->def = *def;
    document->version = 1;
    document->is_sound = true;
    document->problems = tn_diagnostics_create(NULL);
    const char *path =
        tn_content_find(def->content, &(tn_request){.name = def->file ? def->file : "game.xml",
                                                    .diagnostics = def->diagnostics});
    if (!document->problems || !path || !tn_open_file(document, path)) {
        tn_document_close(document);
        return NULL;
    }
    tn_find_units(document);
    tn_each (file, &document->files)
        tn_find_sections(document, *file);
    document->has_followed = true;
    return document;
}

void tn_document_close(tn_document *document)
{
    if (!document)
        return;
    tn_each (file, &document->files) {
        tn_text_free(&(*file)->on_disk);
        tn_array_free(NULL, &(*file)->sections);
        tn_array_free(NULL, &(*file)->shifts);
    }
    tn_each (objects, &document->objects)
        tn_array_free(NULL, objects);
    tn_array_free(NULL, &document->objects);
    tn_array_free(NULL, &document->files);
    tn_array_free(NULL, &document->screens);
    tn_array_free(NULL, &document->types);
    tn_array_free(NULL, &document->operations);
    tn_array_free(NULL, &document->open_operations);
    tn_array_free(NULL, &document->steps);
    tn_array_free(NULL, &document->stale_sections);
    tn_index_free(NULL, &document->type_names);
    tn_arena_free(&document->arena);
    tn_arena_free(&document->views);
    tn_diagnostics_destroy(document->problems);
    if (document->parser)
        XML_ParserFree(document->parser);
    tn_delete(NULL, document);
}

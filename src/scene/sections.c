#include "scene/sections.h"

#include "scene/brief.h"

#include <stdlib.h>

void tn_head_extent(const tn_head *head, uint32_t *offset, uint32_t *length)
{
    const tn_brief *brief = tn_brief_of(head);
    *offset = brief ? brief->offset : ((const tn_decl *)head)->element->offset;
    *length = brief ? brief->length : ((const tn_decl *)head)->element->length;
}

static bool add_section(tn_scene *scene, const tn_head *head, tn_unit *unit, uint32_t place)
{
    tn_source *source = scene->sources.items[head->source->place];
    tn_section section = {.line = head->line, .column = head->column, unit, place};
    tn_head_extent(head, &section.offset, &section.length);
    return tn_array_push(scene->allocator, &source->sections, section);
}

static int by_offset(const void *left, const void *right)
{
    const tn_section *a = left, *b = right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static void sort_sections(tn_source *source)
{
    tn_section *all = source->sections.items;
    uint32_t count = source->sections.count, sorted = 1;
    while (sorted < count && all[sorted - 1].offset < all[sorted].offset)
        sorted++;
    if (sorted >= count)
        return;
    qsort(all, count, sizeof *all, by_offset);
    for (uint32_t i = 1; i < count; i++)
        if (all[i - 1].offset == all[i].offset)
            all[i - 1].unit = all[i].unit = NULL;
}

// First the types, which are few, and the objects only when one may be meant. Each is listed before
// its first splice. Without memory there are none, and every reload is whole.
static void list_sections(tn_scene *scene)
{
    bool listed = true, of_types = !scene->has_type_sections;
    scene->has_type_sections = true;
    scene->has_object_sections = !of_types;
    tn_each (type, &scene->types.list)
        listed &= !of_types || add_section(scene, &(*type)->decl->head, *type, 0);
    tn_each (screen, &scene->screens.list)
        for (uint32_t i = 0; !of_types && i < (*screen)->form->child_count; i++)
            listed &= add_section(scene, (*screen)->form->children[i].head, *screen, i);
    tn_each (source, &scene->sources) {
        if (listed)
            sort_sections(*source);
        else
            tn_array_free(scene->allocator, &(*source)->sections);
    }
}

static const tn_section *last_section_before(const tn_source *source, size_t offset)
{
    uint32_t low = 0, high = source->sections.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (source->sections.items[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &source->sections.items[low - 1] : NULL;
}

static tn_found_section find_listed(const tn_source *source, size_t offset, size_t length)
{
    tn_found_section found = {0};
    size_t shift = 0; // It wraps around where the text has shrunk.
    tn_each (splice, &source->splices) {
        size_t start = splice->offset + shift;
        if (offset <= start)
            break;
        if (offset < start + splice->new_length) {
            found = (tn_found_section){last_section_before(source, splice->offset + 1),
                                       splice->new_offset, splice->new_length, start};
            break;
        }
        shift += (size_t)splice->new_length - splice->length;
    }
    const tn_section *section = found.section ? NULL : last_section_before(source, offset - shift);
    if (section && offset - shift < section->offset + section->length)
        found =
            (tn_found_section){section, section->offset, section->length, section->offset + shift};
    bool holds =
        found.section && found.section->unit && length <= found.offset + found.length - offset;
    return holds ? found : (tn_found_section){0};
}

tn_found_section tn_find_section(tn_scene *scene, tn_source *source, size_t offset, size_t length)
{
    tn_found_section found;
    while (!(found = find_listed(source, offset, length)).section && !scene->has_object_sections)
        list_sections(scene);
    return found;
}

void tn_splice_section(tn_source *source, const tn_section *section, const tn_xml_element *element)
{
    uint32_t place = 0;
    while (place < source->splices.count && source->splices.items[place].offset < section->offset)
        place++;
    if (place == source->splices.count || source->splices.items[place].offset != section->offset)
        tn_array_open(source->splices.items, &source->splices.count, sizeof(tn_splice), place);
    source->splices.items[place] =
        (tn_splice){section->offset, section->length, element->offset, element->length};
}

void tn_add_present_text(const tn_source *source, tn_text *text)
{
    size_t size, done = 0;
    const char *bytes = tn_xml_source(source->xml, &size);
    tn_each (splice, &source->splices) {
        tn_text_add_bytes(text, bytes + done, splice->offset - done);
        tn_text_add_bytes(text, bytes + splice->new_offset, splice->new_length);
        done = splice->offset + splice->length;
    }
    tn_text_add_bytes(text, bytes + done, size - done);
}

size_t tn_present_offset(const tn_source *source, size_t offset)
{
    size_t shift = 0;
    tn_each (splice, &source->splices) {
        if (offset - splice->new_offset < splice->new_length)
            return splice->offset + shift + (offset - splice->new_offset);
        if (offset <= splice->offset)
            break;
        shift += (size_t)splice->new_length - splice->length;
    }
    return offset + shift;
}

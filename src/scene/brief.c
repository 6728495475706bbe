#include "scene/brief.h"

#include <string.h>

enum { MOST_PATCH_BYTES = 512 };

typedef struct sketch {
    tn_briefer *briefer;
    const char *name, *extends;
    uint32_t size;
    _Alignas(tn_patch) unsigned char patches[MOST_PATCH_BYTES];
} sketch;

static bool is_plain(const tn_field *field)
{
    bool plain_kind = field->kind <= TN_KIND_FLAGS && !field->asset;
    return plain_kind && field->storage == TN_SAVED && !field->places_object;
}

// `meant` is the field, unless it is one that a brief cannot hold.
static const struct tn_meaning *member_called(tn_briefer *b, const tn_type_info *owner,
                                              const char *name)
{
    struct tn_meaning *known =
        &b->members[tn_hash_with(0, (uintptr_t)name + (uintptr_t)owner) % TN_COUNT_OF(b->members)];
    if (known->name != name || known->owner != owner) {
        tn_named m = tn_find_member(owner ? TN_TAG_COMPONENT : TN_TAG_OBJECT, owner, name);
        bool reserved = owner ? tn_find_attribute(TN_TAG_COMPONENT, name) != NULL
                              : m.field == TN_OBJECT_ATTRIBUTE(TN_OBJECT_REMOVE);
        *known = (struct tn_meaning){
            name, owner, m.field && !reserved && is_plain(m.field) ? m.field : NULL, m.axis};
    }
    return known;
}

// Only a class's exact name is beyond doubt.
static const tn_type_info *class_called(tn_briefer *b, const char *name)
{
    struct tn_meaning *known =
        &b->classes[tn_hash_with(0, (uintptr_t)name) % TN_COUNT_OF(b->classes)];
    if (known->name != name) {
        const tn_type_info *info = tn_registry_find(b->scene->registry, name);
        bool usable = info && strcmp(info->type->name, name) == 0 && !info->type->is_interface &&
                      info->id < TN_OBJECT_PATCH && tn_tag_of(name) == TN_TAG_COUNT;
        *known = (struct tn_meaning){.name = name, .meant = usable ? info : NULL};
    }
    return known->meant;
}

// False if it overlaps an earlier patch, or is `alone` and another is for the same class.
static bool add_patch(sketch *s, tn_patch patch, const unsigned char bytes[static sizeof(tn_color)],
                      bool alone)
{
    for (uint32_t at = 0; at < s->size;) {
        tn_patch other;
        memcpy(&other, s->patches + at, sizeof other);
        if (other.type == patch.type && (alone || (other.offset < patch.offset + patch.size &&
                                                   patch.offset < other.offset + other.size)))
            return false;
        at += (uint32_t)sizeof other + ((other.size + 3u) & ~3u);
    }
    if (s->size + sizeof patch + sizeof(tn_color) > sizeof s->patches)
        return false;
    memcpy(s->patches + s->size, &patch, sizeof patch);
    memcpy(s->patches + s->size + sizeof patch, bytes, sizeof(tn_color));
    s->size += (uint32_t)sizeof patch + ((patch.size + 3u) & ~3u);
    return true;
}

static bool add_attributes(sketch *s, const tn_xml_element *element, const tn_type_info *info)
{
    uint16_t type = info ? (uint16_t)info->id : TN_OBJECT_PATCH;
    tn_value_home home = {.registry = s->briefer->scene->registry};
    _Alignas(float) unsigned char bytes[2 * sizeof(tn_color)] = {0};
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        const tn_xml_attribute *attribute = &element->attributes[i];
        const struct tn_meaning *member = member_called(s->briefer, info, attribute->name);
        const tn_field *field = member->meant;
        const char **text = field == TN_OBJECT_ATTRIBUTE(TN_OBJECT_NAME)      ? &s->name
                            : field == TN_OBJECT_ATTRIBUTE(TN_OBJECT_EXTENDS) ? &s->extends
                                                                              : NULL;
        if (text && !*text) {
            *text = attribute->value;
            continue;
        }
        tn_problem problem;
        if (text || !field ||
            !tn_value_parse(&home, field, member->axis, attribute->value, bytes, &problem))
            return false;
        uint32_t start =
            member->axis == TN_WHOLE ? 0 : (uint32_t)member->axis * (uint32_t)sizeof(float);
        uint32_t size = member->axis == TN_WHOLE ? tn_kind_size(field->kind) : sizeof(float);
        if (!add_patch(s, (tn_patch){type, (uint16_t)size, field->offset + start}, bytes + start,
                       info && i == 0))
            return false;
    }
    // An empty patch still asks that the component be inherited.
    return !element->text &&
           (element->attribute_count || add_patch(s, (tn_patch){type, 0, 0}, bytes, true));
}

static tn_ancestry *ancestry_of(tn_scene *scene, const char *extends)
{
    uint32_t hash = 0;
    for (const char *at = extends; *at; at++)
        hash = hash * 16777619 + (uint8_t)*at;
    hash = tn_hash_with(0, hash);
    tn_each_candidate (i, &scene->ancestry_texts, hash)
        if (tn_same_text(scene->ancestries.items[i]->extends, extends))
            return scene->ancestries.items[i];
    tn_ancestry *made = tn_arena_alloc(&scene->arena, sizeof *made);
    bool kept =
        made && (made->extends = tn_arena_text(&scene->arena, extends)) &&
        tn_array_push(scene->allocator, &scene->ancestries, made) &&
        tn_index_add(scene->allocator, &scene->ancestry_texts, hash, scene->ancestries.count - 1);
    return kept ? made : NULL;
}

// Whether the open elements are a screen, or the root of a file of objects.
static bool holds_objects(tn_xml_element *const *open, int depth)
{
    const char *parent = open[depth - 1]->name;
    if (depth == 2 && !tn_same_name(open[0]->name, "game") && !tn_same_name(open[0]->name, "types"))
        return false;
    return tn_same_name(parent, "screen") || tn_same_name(parent, "gamestate") ||
           (depth == 1 && tn_same_name(parent, "objects"));
}

static bool keep(const sketch *s, const tn_xml_element *element, uint32_t length)
{
    tn_briefer *b = s->briefer;
    size_t name_length = 0;
    for (; s->name && s->name[name_length]; name_length++)
        if (s->name[name_length] == '.' || s->name[name_length] == '/' ||
            s->name[name_length] == ':')
            return false;
    tn_ancestry *ancestry = ancestry_of(b->scene, s->extends);
    tn_brief *brief = ancestry ? tn_arena_alloc(&b->scene->arena, offsetof(tn_brief, patches) +
                                                                      s->size + name_length + 1)
                               : NULL;
    if (!brief)
        return false;
    const char *name = name_length ? memcpy(brief->patches + s->size, s->name, name_length) : NULL;
    brief->head = (tn_head){name,
                            b->source,
                            element->line,
                            element->column,
                            name ? tn_hash_bytes(s->name, name_length) : 0,
                            .is_brief = true};
    brief->ancestry = ancestry;
    brief->offset = element->offset;
    brief->length = length;
    brief->patch_bytes = s->size;
    memcpy(brief->patches, s->patches, s->size);
    *(b->last ? &b->last->next : &b->source->briefs) = brief;
    b->last = brief;
    return true;
}

bool tn_take_brief(void *context, const tn_xml_element *element, tn_xml_element *const *open,
                   int depth, uint32_t length)
{
    tn_briefer *b = context;
    if (depth > 2 || !tn_same_text(element->name, "object") || !element->attribute_count)
        return false;
    if (open[depth - 1] != b->parent && !holds_objects(open, depth))
        return false;
    b->parent = open[depth - 1];
    sketch s;
    s.briefer = b;
    s.name = s.extends = NULL;
    s.size = 0;
    if (!add_attributes(&s, element, NULL) || !s.extends)
        return false;
    for (const tn_xml_element *child = element->first_child; child; child = child->next) {
        const tn_type_info *info = class_called(b, child->name);
        if (!info || child->first_child || !add_attributes(&s, child, info))
            return false;
    }
    return keep(&s, element, length);
}

int tn_patched_part(const tn_form *form, const tn_patch *patch)
{
    for (int i = 0; i < (int)form->part_count; i++)
        if (form->parts[i].info->id == patch->type && form->parts[i].parent < 0 &&
            !form->parts[i].name)
            return i;
    return -1;
}

const tn_decl *tn_read_in_full(tn_scene *scene, const tn_head *head)
{
    const tn_brief *brief = tn_brief_of(head);
    if (!brief)
        return (const tn_decl *)head;
    const tn_xml_element *element = tn_xml_read_again(head->source->xml, brief->offset,
                                                      brief->length, head->line, head->column);
    if (!element) {
        tn_scene_out_of_memory(scene);
        return NULL;
    }
    return tn_read_decl(scene, head->source, element, TN_TAG_OBJECT, 1);
}

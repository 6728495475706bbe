// Reading the format's own elements, and refusing what it does not have.
#include "scene/model.h"

#include <string.h>

tn_location tn_origin_at(tn_origin origin)
{
    return origin.element ? tn_xml_value_at(origin.source->xml, origin.element, origin.attribute)
                          : *origin.at;
}

const char *tn_origin_text(tn_origin origin)
{
    if (origin.attribute)
        return origin.attribute->value;
    return origin.element && origin.element->text ? origin.element->text : "";
}

const tn_field *tn_find_attribute(tn_tag tag, const char *name)
{
    const tn_element_def *def = &tn_vocabulary[tag];
    for (int i = 0; i < def->attribute_count; i++)
        if (tn_same_name(name, def->attributes[i].name))
            return &def->attributes[i];
    return NULL;
}

// For what other formats write on an object: its type, an axis, or a component's field.
static void suggest_for_object(const tn_scene *scene, tn_suggestion *suggestion)
{
    const char *name = suggestion->wrong;
    char *text = suggestion->text;
    if (tn_word_place("type class base prefab", name, strlen(name)) >= 0) {
        snprintf(text, sizeof suggestion->text, "; did you mean 'extends'?");
    } else if (tn_kind_axis(TN_KIND_VEC3, name) != TN_WHOLE) {
        snprintf(text, sizeof suggestion->text, "; did you mean 'position.%s'?", name);
    } else {
        for (int id = 0; !*text && id < tn_registry_count(scene->registry); id++) {
            const tn_type_info *info = tn_registry_at(scene->registry, id);
            const tn_field *field = tn_type_field(info, name);
            if (field && field->storage == TN_SAVED)
                snprintf(text, sizeof suggestion->text,
                         "; it is a field of a component, such as <%s>", info->type->name);
        }
    }
}

void tn_suggest_extending(const tn_scene *scene, tn_suggestion *suggestion)
{
    if (tn_unit_named(&scene->types, suggestion->wrong))
        snprintf(suggestion->text, sizeof suggestion->text,
                 "; for that type, write <object extends=\"%.64s\"/>", suggestion->wrong);
}

void tn_refuse_attribute(tn_scene *scene, tn_origin origin, tn_tag tag)
{
    const tn_element_def *def = &tn_vocabulary[tag];
    tn_suggestion suggestion = {.wrong = origin.attribute->name};
    for (int i = 0; i < def->attribute_count; i++)
        tn_suggest(&suggestion, def->attributes[i].name);
    if (tag == TN_TAG_OBJECT || tag == TN_TAG_TYPE)
        suggest_for_object(scene, &suggestion);
    tn_error(scene->diagnostics,
             tn_xml_name_at(origin.source->xml, origin.element, origin.attribute),
             "unknown-attribute", "<%s> has no attribute '%s'%s", def->name, origin.attribute->name,
             suggestion.text);
}

void tn_refuse_element(tn_scene *scene, const tn_source *source, const tn_xml_element *element,
                       tn_tag parent)
{
    tn_location at = tn_xml_at(source->xml, element);
    tn_tag tag = tn_tag_of(element->name);
    const char *around = tn_vocabulary[parent].name;
    if (tag == TN_TAG_COUNT && tn_find_class(scene->registry, element->name))
        tag = TN_TAG_COMPONENT;
    tn_suggestion suggestion = {.wrong = element->name};
    const char *home = NULL;
    for (int i = 0; i < TN_TAG_COUNT; i++) {
        if (tn_vocabulary[parent].children >> i & 1)
            tn_suggest(&suggestion, tn_vocabulary[i].name);
        if (!home && tn_vocabulary[i].children >> tag & 1 && i != TN_TAG_OBJECTS &&
            i != TN_TAG_TYPE)
            home = tn_vocabulary[i].name;
    }
    tn_suggest_extending(scene, &suggestion);
    if (tag == TN_TAG_COUNT)
        tn_error(scene->diagnostics, at, "unknown-element", "unknown element <%s> in <%s>%s",
                 element->name, around, suggestion.text);
    else if (home)
        tn_error(scene->diagnostics, at, "misplaced-element",
                 "<%s> cannot stand in <%s>; it belongs in <%s>", element->name, around, home);
    else
        tn_error(scene->diagnostics, at, "misplaced-element",
                 "<%s> cannot stand in <%s>; it is the root of a file", element->name, around);
}

void tn_refuse_text(tn_scene *scene, const tn_source *source, const tn_xml_element *element)
{
    if (!element->text)
        return;
    size_t length = TN_MIN(strcspn(element->text, "\n"), 40);
    while ((element->text[length] & 0xc0) == 0x80)
        length--;
    tn_error(scene->diagnostics, tn_xml_at(source->xml, element), "stray-text",
             "<%s> holds the text '%.*s', which means nothing there", element->name, (int)length,
             element->text);
}

static bool read_attribute(tn_scene *scene, tn_origin origin, tn_tag tag, void *values)
{
    const tn_field *field = tn_find_attribute(tag, origin.attribute->name);
    if (!field) {
        tn_refuse_attribute(scene, origin, tag);
        return false;
    }
    if (tn_xml_find(origin.element, field->name) != origin.attribute)
        return tn_error(scene->diagnostics, tn_origin_at(origin), "duplicate-field",
                        "%s.%s is written twice", tn_vocabulary[tag].name, field->name);
    // Only <game> keeps its strings. The others' are read where they stand.
    if (field->kind == TN_KIND_STRING && tag != TN_TAG_GAME)
        return true;
    tn_setting setting;
    if (!tn_read_setting(scene, origin, tn_vocabulary[tag].name, field, TN_WHOLE, &setting))
        return false;
    if (values)
        tn_apply_setting(&setting, values);
    return true;
}

bool tn_read_attributes(tn_scene *scene, const tn_source *source, const tn_xml_element *element,
                        tn_tag tag, void *values)
{
    const tn_element_def *def = &tn_vocabulary[tag];
    bool valid = true, has_unknown = false;
    tn_refuse_text(scene, source, element);
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        valid &= read_attribute(scene, (tn_origin){source, element, &element->attributes[i], NULL},
                                tag, values);
        has_unknown |= !tn_find_attribute(tag, element->attributes[i].name);
    }
    // An unknown attribute is most likely the missing one, misspelt.
    if (def->required && !has_unknown && !tn_xml_find(element, def->required))
        return tn_error(scene->diagnostics, tn_xml_at(source->xml, element), "missing-attribute",
                        "<%s> needs the attribute '%s'", def->name, def->required);
    return valid;
}

bool tn_read_leaf(tn_scene *scene, const tn_source *source, const tn_xml_element *element,
                  tn_tag tag, void *values)
{
    for (const tn_xml_element *child = element->first_child; child; child = child->next)
        tn_refuse_element(scene, source, child, tag);
    return tn_read_attributes(scene, source, element, tag, values);
}

const tn_type_info *tn_find_class(const tn_registry *registry, const char *name)
{
    const tn_type_info *info = tn_registry_find(registry, name);
    if (info)
        return info;
    const char *dot = strrchr(name, '.');
    if (dot && (info = tn_registry_find(registry, name = dot + 1)))
        return info;
    char stem[128];
    for (size_t length = 1; length < sizeof stem && name[length - 1]; length++) {
        stem[length - 1] = name[length - 1];
        stem[length] = '\0';
        if (tn_name_equal(name + length, "component"))
            return tn_registry_find(registry, stem);
    }
    return NULL;
}

const tn_type_info *tn_suggest_class(const tn_registry *registry, tn_suggestion *suggestion)
{
    const tn_type_info *best = NULL;
    for (int id = 0; id < tn_registry_count(registry); id++) {
        const tn_type_info *info = tn_registry_at(registry, id);
        int before = suggestion->text[0] ? suggestion->distance : -1;
        if (!info->type->is_interface)
            tn_suggest(suggestion, info->type->name);
        if (suggestion->text[0] && suggestion->distance != before)
            best = info;
    }
    return best;
}

void tn_suggest_field(const tn_type_info *info, tn_suggestion *suggestion)
{
    for (int i = 0; i < info->field_count; i++)
        tn_suggest(suggestion, info->fields[i].name);
    tn_suggest(suggestion, "enabled");
}

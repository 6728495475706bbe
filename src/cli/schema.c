// The schema is for editors, so it offers each name in its usual spelling. The reader itself also
// takes other letter cases.
#include "cli/schema.h"

#include "base/alloc.h"
#include "base/name.h"
#include "cli/reference.h"
#include "engine/play_vocabulary.h"
#include "reflect/registry.h"
#include "reflect/values.h"
#include "scene/vocabulary.h"

#include <string.h>

#define NUMBER "[+\\-]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][+\\-]?[0-9]+)?[fF]?"
#define AND_NUMBER "([\\s,]+" NUMBER ")"
#define VECTOR(numbers) "\\(?\\s*" numbers "\\s*\\)?"

static const struct {
    const char *name, *pattern;
} patterns[] = {
    {"number", NUMBER},
    {"vec2", VECTOR(NUMBER AND_NUMBER)},
    {"vec3", VECTOR(NUMBER AND_NUMBER "{2}")},
    {"scale", VECTOR(NUMBER AND_NUMBER "{0,2}")},
    {"color", "#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})|[a-zA-Z_\\- ]+|" VECTOR(
                  NUMBER AND_NUMBER "{2,3}")},
};

static void write_choices(tn_text *xsd, const char *choices)
{
    size_t length;
    tn_text word = {0};
    tn_text_add(xsd, "<xs:restriction base=\"xs:token\">");
    for (const char *start; (start = tn_next_word(&choices, &length));) {
        tn_text_clear(&word);
        tn_text_add_bytes(&word, start, length);
        tn_text_add(xsd, "<xs:enumeration value=\"");
        tn_text_add_xml(xsd, tn_text_get(&word));
        tn_text_add(xsd, "\"/>");
    }
    tn_text_add(xsd, "</xs:restriction>");
    xsd->failed |= word.failed;
    tn_text_free(&word);
}

static void write_value_types(tn_text *xsd)
{
    for (size_t i = 0; i < TN_COUNT_OF(patterns); i++)
        tn_text_printf(
            xsd,
            "  <xs:simpleType name=\"%s\">\n"
            "    <xs:restriction base=\"xs:token\"><xs:pattern value=\"%s\"/></xs:restriction>\n"
            "  </xs:simpleType>\n",
            patterns[i].name, patterns[i].pattern);
    tn_text_add(xsd, "  <xs:simpleType name=\"bool\">\n    ");
    write_choices(xsd, "true false yes no on off 1 0");
    tn_text_add(xsd, "\n  </xs:simpleType>\n"
                     "  <xs:complexType name=\"axes\" mixed=\"true\">\n"
                     "    <xs:attribute name=\"value\"/>\n"
                     "    <xs:attribute name=\"x\" type=\"number\"/>\n"
                     "    <xs:attribute name=\"y\" type=\"number\"/>\n"
                     "    <xs:attribute name=\"z\" type=\"number\"/>\n"
                     "  </xs:complexType>\n");
}

static const char *value_type(const tn_field *field)
{
    switch (field->kind) {
    case TN_KIND_BOOL: return "bool";
    case TN_KIND_INT:
    case TN_KIND_FLOAT: return "number";
    case TN_KIND_VEC2: return field->uniform ? "scale" : "vec2";
    case TN_KIND_VEC3:
    case TN_KIND_ROTATION: return field->uniform ? "scale" : "vec3";
    case TN_KIND_COLOR: return "color";
    default: return "xs:string";
    }
}

static void write_help(tn_text *xsd, const char *help)
{
    tn_text_add(xsd, "<xs:annotation><xs:documentation>");
    tn_text_add_xml(xsd, help ? help : "");
    tn_text_add(xsd, "</xs:documentation></xs:annotation>");
}

static void write_attribute(tn_text *xsd, const char *name, size_t length, const tn_field *field,
                            const char *help, bool required)
{
    tn_text_printf(xsd, "    <xs:attribute name=\"%.*s\"%s", (int)length, name,
                   required ? " use=\"required\"" : "");
    if (field->kind != TN_KIND_ENUM)
        tn_text_printf(xsd, " type=\"%s\"", value_type(field));
    tn_text_add_char(xsd, '>');
    write_help(xsd, help);
    if (field->kind == TN_KIND_ENUM) {
        tn_text_add(xsd, "<xs:simpleType>");
        write_choices(xsd, field->choices);
        tn_text_add(xsd, "</xs:simpleType>");
    }
    tn_text_add(xsd, "</xs:attribute>\n");

    const char *axes = field->kind == TN_KIND_COLOR ? "rgba" : "xyz";
    for (int i = 0; i < tn_kind_axes(field->kind); i++)
        tn_text_printf(xsd, "    <xs:attribute name=\"%.*s.%c\" type=\"number\"/>\n", (int)length,
                       name, axes[i]);
}

static void write_field(tn_text *xsd, tn_registry *registry, const tn_type_info *info,
                        const tn_field *field)
{
    tn_text help = {0}, initial = {0};
    tn_text_printf(&help, "%s (", field->help ? field->help : "");
    tn_describe_kind(field, &help);
    tn_describe_default(registry, info, field, &initial);
    if (initial.length && !field->places_object)
        tn_text_printf(&help, "; default %s",
                       field->initial_from ? field->initial_from : tn_text_get(&initial));
    tn_text_add_char(&help, ')');
    write_attribute(xsd, field->name, strlen(field->name), field, tn_text_get(&help), false);

    size_t length;
    tn_text_clear(&help);
    tn_text_printf(&help, "Another name for %s.", field->name);
    for (const char *rest = field->was ? field->was : "", *name;
         (name = tn_next_word(&rest, &length));)
        write_attribute(xsd, name, length, field, tn_text_get(&help), false);
    xsd->failed |= help.failed || initial.failed;
    tn_text_free(&help);
    tn_text_free(&initial);
}

static void write_children(tn_text *xsd, const tn_element_def *element)
{
    if (!element->children)
        return;
    tn_text_add(xsd, "    <xs:choice minOccurs=\"0\" maxOccurs=\"unbounded\">\n");
    for (int tag = 0; tag < TN_TAG_COUNT; tag++)
        if (element->children & 1u << tag)
            tn_text_printf(xsd, "      <xs:element ref=\"%s\"/>\n", tn_vocabulary[tag].name);
    if (element->children & 1u << TN_TAG_COMPONENT) {
        tn_text_add(xsd, "      <xs:group ref=\"classes\"/>\n");
        for (int i = 0; i < element->attribute_count; i++)
            if (tn_kind_axes(element->attributes[i].kind))
                tn_text_printf(xsd, "      <xs:element name=\"%s\" type=\"axes\"/>\n",
                               element->attributes[i].name);
    }
    tn_text_add(xsd, "    </xs:choice>\n");
}

static void open_element(tn_text *xsd, const char *name, const char *help)
{
    tn_text_printf(xsd, "\n  <xs:element name=\"%s\">", name);
    write_help(xsd, help);
    tn_text_add(xsd, "<xs:complexType>\n");
}

static void close_element(tn_text *xsd)
{
    tn_text_add(xsd, "  </xs:complexType></xs:element>\n");
}

static void write_own_attributes(tn_text *xsd, const tn_element_def *element, bool with_required)
{
    for (int i = 0; i < element->attribute_count; i++) {
        const tn_field *field = &element->attributes[i];
        bool required = element->required && strcmp(element->required, field->name) == 0;
        if (with_required || !required)
            write_attribute(xsd, field->name, strlen(field->name), field, field->help, required);
    }
}

// XSD 1.0 cannot choose a type by an attribute, so the fields of the long form go unchecked.
static void write_element(tn_text *xsd, tn_tag tag)
{
    const tn_element_def *element = &tn_vocabulary[tag];
    open_element(xsd, element->name, element->help);
    if (tag == TN_TAG_COMPONENT)
        tn_text_add(
            xsd,
            "    <xs:sequence><xs:any processContents=\"skip\" minOccurs=\"0\" maxOccurs=\"unbounded\"/></xs:sequence>\n");
    else
        write_children(xsd, element);
    write_own_attributes(xsd, element, true);
    if (tag == TN_TAG_COMPONENT)
        tn_text_add(xsd, "    <xs:anyAttribute processContents=\"skip\"/>\n");
    close_element(xsd);
}

static void write_class(tn_text *xsd, tn_registry *registry, const tn_type_info *info)
{
    open_element(xsd, info->type->name, info->type->help);
    write_children(xsd, &tn_vocabulary[TN_TAG_COMPONENT]);
    write_own_attributes(xsd, &tn_vocabulary[TN_TAG_COMPONENT], false);
    for (int i = 0; i < info->field_count; i++)
        if (info->fields[i].storage == TN_SAVED)
            write_field(xsd, registry, info, &info->fields[i]);
    for (int i = 0; i < info->need_count; i++)
        if (!info->needs[i].several &&
            (info->needs[i].kind == TN_NEED_SIBLING || info->needs[i].kind == TN_NEED_ANCESTOR))
            write_attribute(xsd, info->needs[i].name, strlen(info->needs[i].name),
                            &(tn_field){.kind = TN_KIND_STRING},
                            "The name of the component to use, where there are several.", false);
    close_element(xsd);
}

static void write_play_attributes(tn_text *xsd, const tn_play_element *element)
{
    size_t length;
    const char *rest = element->attributes, *name;
    for (int i = 0; (name = tn_next_word(&rest, &length)); i++) {
        const tn_field *field = tn_play_attribute(element, name, length);
        write_attribute(xsd, name, length, field, field->help, i < element->required);
    }
}

// The steps are local elements, so they take no name from the classes.
static void write_play(tn_text *xsd)
{
    open_element(xsd, tn_play_root.name, tn_play_root.help);
    tn_text_add(xsd, "    <xs:choice minOccurs=\"0\" maxOccurs=\"unbounded\">");
    for (int verb = 0; verb < TN_PLAY_VERB_COUNT; verb++) {
        open_element(xsd, tn_play_steps[verb].name, tn_play_steps[verb].help);
        write_play_attributes(xsd, &tn_play_steps[verb]);
        close_element(xsd);
    }
    tn_text_add(xsd, "    </xs:choice>\n");
    write_play_attributes(xsd, &tn_play_root);
    close_element(xsd);
}

void tn_write_schema(tn_registry *registry, tn_text *xsd)
{
    tn_text_add(xsd, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                     "<xs:schema xmlns:xs=\"http://www.w3.org/2001/XMLSchema\">\n");
    write_value_types(xsd);
    for (tn_tag tag = 0; tag < TN_TAG_COUNT; tag++)
        write_element(xsd, tag);

    // Two global elements cannot share a name, and the game's own class comes first.
    const tn_type_info *namesake = tn_registry_find(registry, tn_play_root.name);
    if (!namesake || strcmp(namesake->type->name, tn_play_root.name) != 0)
        write_play(xsd);

    tn_text classes = {0};
    for (int id = 0; id < tn_registry_count(registry); id++) {
        const tn_type_info *info = tn_registry_at(registry, id);
        if (info->type->is_interface || tn_has_yielded(registry, info))
            continue;
        write_class(xsd, registry, info);
        tn_text_printf(&classes, "    <xs:element ref=\"%s\"/>\n", info->type->name);
    }
    tn_text_printf(
        xsd,
        "\n  <xs:group name=\"classes\"><xs:choice>\n%s  </xs:choice></xs:group>\n</xs:schema>\n",
        tn_text_get(&classes));
    xsd->failed |= classes.failed;
    tn_text_free(&classes);
}

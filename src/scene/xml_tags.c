// The attributes of a tag, and where each was written.
#include "scene/xml.h"

#include "base/alloc.h"
#include "base/name.h"
#include "scene/encoding.h"

#include <string.h>

const tn_xml_attribute *tn_xml_find(const tn_xml_element *element, const char *name)
{
    for (uint32_t i = 0; i < element->attribute_count; i++)
        if (tn_name_equal(element->attributes[i].name, name))
            return &element->attributes[i];
    return NULL;
}

const char *tn_xml_value(const tn_xml_element *element, const char *name)
{
    const tn_xml_attribute *attribute = tn_xml_find(element, name);
    return attribute ? attribute->value : NULL;
}

static tn_location span(const tn_xml *xml, const tn_xml_element *element, const char *from,
                        const char *to)
{
    tn_location start = tn_advance_location(tn_xml_at(xml, element),
                                            tn_xml_source(xml, NULL) + element->offset, from);
    tn_location end = tn_advance_location(start, from, to);
    start.length = end.line == start.line ? TN_MAX(end.column - start.column, 1) : 1;
    return start;
}

// expat has accepted the tag, so every attribute has its '=' and both quotes.
static tn_location locate_in_tag(const tn_xml *xml, const tn_xml_element *element,
                                 const tn_xml_attribute *attribute, bool value)
{
    const char *at = tn_xml_source(xml, NULL) + element->offset;
    at += strcspn(at, " \t\n/>");
    size_t length = attribute ? strlen(attribute->name) : 0;
    while (attribute && (at += strspn(at, " \t\n"), *at != '/' && *at != '>')) {
        const char *name_end = at + strcspn(at, " \t\n="), *quote = strpbrk(name_end, "\"'");
        const char *value_end = strchr(quote + 1, *quote),
                   *local = name_end - TN_MIN(length, (size_t)(name_end - at));
        if ((local == at || local[-1] == ':') && strncmp(local, attribute->name, length) == 0)
            return value ? span(xml, element, quote + 1, value_end)
                         : span(xml, element, at, name_end);
        at = value_end + 1;
    }
    return tn_xml_at(xml, element);
}

tn_location tn_xml_name_at(const tn_xml *xml, const tn_xml_element *element,
                           const tn_xml_attribute *attribute)
{
    return locate_in_tag(xml, element, attribute, false);
}

tn_location tn_xml_value_at(const tn_xml *xml, const tn_xml_element *element,
                            const tn_xml_attribute *attribute)
{
    return locate_in_tag(xml, element, attribute, true);
}

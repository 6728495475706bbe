// Says what most likely broke a file that expat refused.
#pragma once

#include "scene/xml.h"

#include <expat.h>

typedef struct tn_xml_break {
    const tn_xml *xml;
    const char *file;
    enum XML_Error error;
    size_t offset;
    tn_xml_element *const *open; // The elements still open, outermost first.
    int depth;
} tn_xml_break;

void tn_report_broken_xml(const tn_xml_break *fault, tn_diagnostics *diagnostics);

// The XSD for the short form of game files, from the format's vocabulary and the type database.
#pragma once

#include "base/text.h"

#include <tenon/registry.h>

void tn_write_schema(tn_registry *registry, tn_text *xsd);

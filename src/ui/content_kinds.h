// The kinds of content that this layer adds.
#pragma once

#include <tenon/content.h>

// Adds the loaders of "font" and "tilemap".
bool tn_ui_register_content(tn_content *content);

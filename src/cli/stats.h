#pragma once

#include "engine/engine.h"

// Appends what --stats prints. The engine must have been profiled.
void tn_write_stats(tn_engine *engine, int64_t start_time, tn_text *text);

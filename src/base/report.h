// Reports that many layers make.
#pragma once

#include <tenon/diagnostics.h>

// Returns false.
bool tn_report_no_memory(tn_diagnostics *list);
// Adds an entry of another list.
void tn_report_again(tn_diagnostics *list, const tn_diagnostic *entry);

// Loading assets again after their files changed, with a way back. No other thread may be using
// the content meanwhile.
#pragma once

#include <tenon/content.h>

// Makes the next search look at the disk again, and drops the search paths after the first `keep`.
// Loads a new version of each shared asset that was made from one of `paths`, which are as
// tn_content_find gave them. The old versions stay loaded, but no request finds them.
// False after an error in `diagnostics`. Either way, call tn_content_end_renewal.
bool tn_content_begin_renewal(tn_content *content, uint32_t keep, const char *const *paths,
                              int count, tn_diagnostics *diagnostics);
// During a renewal: whether there is a new version of any asset, or of the one at that path.
bool tn_content_renews_any(const tn_content *content);
bool tn_content_renews(const tn_content *content, const char *path);
// Unloads the old versions, or else the new ones, and then also restores the search paths.
void tn_content_end_renewal(tn_content *content, bool accept);

uint32_t tn_content_search_count(tn_content *content);
// Every file and search folder that has been found, in the order of first finding, then NULL.
const char *tn_content_found(tn_content *content, uint32_t index);

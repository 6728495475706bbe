// A 64-bit ELF program or shared library in memory, and the edits that let it be moved.
// They are done here, and not by patchelf and strip, so that packing needs no other program.
#pragma once

#include "base/text.h"

#include <elf.h>

typedef struct tn_binary {
    tn_text file;
    Elf64_Ehdr *header;
    Elf64_Phdr *segments;
    Elf64_Shdr *sections;
    Elf64_Dyn *entries; // Of the dynamic section, up to a DT_NULL.
    char *names;        // The text that they refer to.
} tn_binary;

// The file must be one that this process has loaded, and so is not checked in depth.
// False, with the reason in errno. Free it in either case.
bool tn_binary_read(tn_binary *binary, const char *path);
void tn_binary_free(tn_binary *binary);

// The name of the nth library that it needs, or NULL past the last.
const char *tn_binary_needed(const tn_binary *binary, int nth);
// Lets it start without a library that this process has loaded. It must then never call that one.
// False if it did not need it.
bool tn_binary_forgo(tn_binary *binary, const char *library);
// Replaces the folders in which it looks for libraries; "" leaves none. The new text goes where the
// old was, so this is false if that was shorter.
bool tn_binary_set_search_path(tn_binary *binary, const char *folders);
// Drops all that the loader does not read. After this only `file` may be used.
void tn_binary_strip(tn_binary *binary);

// The file of a library that this process has loaded, or NULL.
const char *tn_loaded_library(const char *name);

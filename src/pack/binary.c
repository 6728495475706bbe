#include "pack/binary.h"

#include "base/array.h"
#include "base/file.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <string.h>

static void *at(const tn_binary *binary, size_t offset)
{
    return binary->file.bytes + offset;
}

static Elf64_Shdr *section_of(const tn_binary *binary, Elf64_Word type)
{
    for (int i = 0; i < binary->header->e_shnum; i++)
        if (binary->sections[i].sh_type == type)
            return &binary->sections[i];
    return NULL;
}

static bool find_tables(tn_binary *binary)
{
    Elf64_Ehdr *header = binary->header = at(binary, 0);
    if (binary->file.length < sizeof *header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
        header->e_ident[EI_CLASS] != ELFCLASS64 ||
        header->e_shoff + header->e_shnum * sizeof(Elf64_Shdr) > binary->file.length)
        return false;
    binary->segments = at(binary, header->e_phoff);
    binary->sections = at(binary, header->e_shoff);
    const Elf64_Shdr *dynamic = section_of(binary, SHT_DYNAMIC);
    if (!dynamic || !section_of(binary, SHT_DYNSYM))
        return false;
    binary->entries = at(binary, dynamic->sh_offset);
    binary->names = at(binary, binary->sections[dynamic->sh_link].sh_offset);
    return true;
}

bool tn_binary_read(tn_binary *binary, const char *path)
{
    *binary = (tn_binary){0};
    if (!tn_read_file(path, SIZE_MAX / 2, &binary->file))
        return false;
    errno = ENOEXEC;
    return find_tables(binary);
}

void tn_binary_free(tn_binary *binary)
{
    tn_text_free(&binary->file);
}

static Elf64_Dyn *find_entry(const tn_binary *binary, Elf64_Sxword tag, int nth)
{
    for (Elf64_Dyn *entry = binary->entries; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag && nth-- == 0)
            return entry;
    return NULL;
}

static void remove_entry(Elf64_Dyn *entry)
{
    for (; entry && entry->d_tag != DT_NULL; entry++)
        entry[0] = entry[1];
}

const char *tn_binary_needed(const tn_binary *binary, int nth)
{
    const Elf64_Dyn *entry = find_entry(binary, DT_NEEDED, nth);
    return entry ? binary->names + entry->d_un.d_val : NULL;
}

const char *tn_loaded_library(const char *name)
{
    void *handle = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    if (!handle)
        return NULL;
    struct link_map *map;
    const char *path = dlinfo(handle, RTLD_DI_LINKMAP, &map) == 0 ? map->l_name : NULL;
    dlclose(handle);
    return path;
}

// A weak symbol of no particular version may stay undefined.
static void weaken_symbols(const tn_binary *binary, const char *path)
{
    const Elf64_Shdr *table = section_of(binary, SHT_DYNSYM),
                     *versions = section_of(binary, SHT_GNU_versym);
    Elf64_Sym *symbols = at(binary, table->sh_offset);
    for (size_t i = 1; i < table->sh_size / sizeof *symbols; i++) {
        void *address = symbols[i].st_shndx == SHN_UNDEF
                            ? dlsym(RTLD_DEFAULT, binary->names + symbols[i].st_name)
                            : NULL;
        Dl_info home;
        if (!address || !dladdr(address, &home) || strcmp(home.dli_fname, path) != 0)
            continue;
        symbols[i].st_info = ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(symbols[i].st_info));
        if (versions)
            ((Elf64_Versym *)at(binary, versions->sh_offset))[i] = VER_NDX_GLOBAL;
    }
}

// The versions that it needs are a linked list, which has the C library's at least.
static void unlink_versions(const tn_binary *binary, const char *library)
{
    Elf64_Shdr *section = section_of(binary, SHT_GNU_verneed);
    Elf64_Dyn *start = find_entry(binary, DT_VERNEED, 0),
              *count = find_entry(binary, DT_VERNEEDNUM, 0);
    if (!section || !start || !count)
        return;
    Elf64_Verneed *need = at(binary, section->sh_offset), *previous = NULL;
    while (strcmp(binary->names + need->vn_file, library) != 0) {
        if (!need->vn_next)
            return;
        previous = need;
        need = (Elf64_Verneed *)((char *)need + need->vn_next);
    }
    count->d_un.d_val--;
    if (previous) {
        previous->vn_next = need->vn_next ? previous->vn_next + need->vn_next : 0;
    } else {
        start->d_un.d_ptr += need->vn_next;
        section->sh_offset += need->vn_next;
    }
}

bool tn_binary_forgo(tn_binary *binary, const char *library)
{
    const char *path = tn_loaded_library(library);
    for (int i = 0; path && tn_binary_needed(binary, i); i++) {
        if (strcmp(tn_binary_needed(binary, i), library) != 0)
            continue;
        weaken_symbols(binary, path);
        unlink_versions(binary, library);
        remove_entry(find_entry(binary, DT_NEEDED, i));
        return true;
    }
    return false;
}

bool tn_binary_set_search_path(tn_binary *binary, const char *folders)
{
    // Of the two kinds, only DT_RPATH also serves the libraries that the program loads.
    Elf64_Dyn *entry = find_entry(binary, DT_RUNPATH, 0);
    if (entry)
        remove_entry(find_entry(binary, DT_RPATH, 0));
    entry = find_entry(binary, entry ? DT_RUNPATH : DT_RPATH, 0);
    if (!*folders) {
        remove_entry(entry);
        return true;
    }
    char *text = entry ? binary->names + entry->d_un.d_val : NULL;
    if (!text || strlen(text) < strlen(folders))
        return false;
    entry->d_tag = DT_RPATH;
    // A linker may let a short name share the end of this text, so that is left as it is.
    memcpy(text, folders, strlen(folders) + 1);
    return true;
}

// The first loaded segment that starts at `offset` or later.
static const Elf64_Phdr *load_after(const tn_binary *binary, size_t offset)
{
    const Elf64_Phdr *first = NULL;
    for (int i = 0; i < binary->header->e_phnum; i++) {
        const Elf64_Phdr *segment = &binary->segments[i];
        if (segment->p_type == PT_LOAD && segment->p_filesz &&
            segment->p_offset + segment->p_filesz > offset &&
            (!first || segment->p_offset < first->p_offset))
            first = segment;
    }
    return first;
}

static void cut(tn_binary *binary, size_t from, size_t size)
{
    Elf64_Ehdr *header = binary->header;
    for (int i = 0; i < header->e_phnum; i++)
        if (binary->segments[i].p_offset >= from + size)
            binary->segments[i].p_offset -= size;
    if (header->e_phoff >= from + size)
        header->e_phoff -= size;
    memmove(at(binary, from), at(binary, from + size), binary->file.length - from - size);
    binary->file.length -= size;
    binary->segments = at(binary, header->e_phoff);
}

// Packagers add segments after the debugging sections, so there may be gaps as well as a tail.
void tn_binary_strip(tn_binary *binary)
{
    Elf64_Ehdr *header = binary->header;
    header->e_shoff = header->e_shnum = header->e_shstrndx = 0;
    size_t end = 0;
    for (const Elf64_Phdr *next; (next = load_after(binary, end));) {
        size_t gap = next->p_offset > end ? next->p_offset - end : 0,
               whole_pages = gap - gap % TN_MAX(next->p_align, 1);
        size_t next_end = next->p_offset + next->p_filesz - whole_pages;
        cut(binary, end, whole_pages);
        end = next_end;
    }
    tn_text_cut(&binary->file, end);
}

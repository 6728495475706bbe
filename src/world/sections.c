#include "world/sections.h"

#include "world/errors.h"
#include "world/snapshot.h"

#include <string.h>

enum { MOST_SECTIONS = 4096 };

static void write_head(tn_writer *out, const char *name, bool lasting)
{
    tn_write_text(out, name);
    tn_write_varint(out, lasting);
}

void tn_write_sections(tn_world *world, tn_writer *out)
{
    world->depth++;
    for (const tn_subsystem_state *at = world->subsystems; at; at = at->next) {
        if (!at->subsystem->save || !at->subsystem->name || !*at->subsystem->name)
            continue;
        write_head(out, at->subsystem->name, out->lasting);
        size_t start = tn_begin_part(out);
        at->subsystem->save(at->state, out);
        tn_end_part(out, start);
    }
    world->depth--;
    tn_each (section, &world->sections) {
        if (section->delivered)
            continue;
        write_head(out, section->name, section->contents.lasting);
        size_t start = tn_begin_part(out);
        tn_write_bytes(out, section->contents.bytes, section->contents.size);
        tn_end_part(out, start);
    }
    tn_write_text(out, "");
}

bool tn_read_sections(tn_world *world, tn_reader *in)
{
    world->sections.count = 0;
    tn_arena_clear(&world->section_memory);
    for (const char *name; *(name = tn_read_text(in));) {
        bool lasting = tn_read_varint(in, 1) || in->lasting;
        tn_section section = {.contents = tn_read_part(in)};
        in->failed |= world->sections.count == MOST_SECTIONS;
        if (in->failed)
            return false;
        section.name = tn_arena_text(&world->section_memory, name);
        section.contents.lasting = lasting;
        section.contents.bytes = (const unsigned char *)tn_arena_span(
            &world->section_memory, (const char *)section.contents.bytes, section.contents.size);
        if (!section.name || !section.contents.bytes ||
            !tn_array_push(world->allocator, &world->sections, section))
            return tn_out_of_memory(world);
    }
    return !in->failed;
}

static tn_section *section_of(const tn_world *world, const tn_subsystem *subsystem)
{
    tn_each (section, &world->sections)
        if (!section->delivered && subsystem->name && strcmp(section->name, subsystem->name) == 0)
            return section;
    return NULL;
}

bool tn_has_section(const tn_world *world, const tn_subsystem *subsystem)
{
    return section_of(world, subsystem);
}

bool tn_deliver_section(tn_world *world, const tn_subsystem *subsystem, void *state)
{
    tn_section *section = section_of(world, subsystem);
    tn_reader in = {0};
    if (section) {
        in = section->contents;
        section->delivered = true;
    }
    if (!subsystem->restore || subsystem->restore(state, &in))
        return true;
    world->refused = true;
    return tn_misuse(world, "bad-save", "the state of subsystem '%s' could not be restored",
                     subsystem->name ? subsystem->name : "");
}

void tn_sweep_sections(tn_world *world)
{
    tn_each (section, &world->sections)
        if (!section->delivered)
            return;
    world->sections.count = 0;
    tn_arena_clear(&world->section_memory);
}

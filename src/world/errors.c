#include "world/errors.h"

#include "base/report.h"
#include "base/text.h"

#include <string.h>

bool tn_misuse(const tn_world *world, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tn_report(tn_world_diagnostics(world), TN_ERROR, TN_NOWHERE, code, format, arguments);
    va_end(arguments);
    return false;
}

bool tn_out_of_memory(const tn_world *world)
{
    return tn_report_no_memory(tn_world_diagnostics(world));
}

bool tn_stale(const tn_world *world, const char *action)
{
    return tn_misuse(world, "stale-handle", "cannot %s: the handle is null or stale", action);
}

bool tn_allow_serial(const tn_world *world, const char *action)
{
    return world && (!world->parallel ||
                     tn_misuse(world, "parallel", "cannot %s in a parallel update", action));
}

bool tn_allow_outside_callbacks(const tn_world *world, const char *action)
{
    return world && (!world->depth ||
                     tn_misuse(world, "reentry",
                               "cannot %s from inside one of the world's callbacks", action));
}

tn_phrase tn_object_phrase(const char *name)
{
    tn_phrase phrase = {"an unnamed object"};
    if (!name || !*name)
        return phrase;
    // A long name is cut between characters.
    int length = (int)strnlen(name, 140);
    while (length && (name[length] & 0xc0) == 0x80)
        length--;
    snprintf(phrase.text, sizeof phrase.text, "object '%.*s%s'", length, name,
             name[length] ? "..." : "");
    return phrase;
}

bool tn_fail(tn_world *world, tn_ref ref, const char *format, ...)
{
    if (!world)
        return false;
    tn_text message = {.allocator = world->allocator};
    va_list arguments;
    va_start(arguments, format);
    tn_text_vprintf(&message, format ? format : "failed", arguments);
    va_end(arguments);

    const tn_type_info *info = tn_component_type(world, ref);
    tn_error(world->def.diagnostics, tn_component_location(world, ref), "component", "%s on %s: %s",
             info ? info->type->name : "a component",
             tn_object_phrase(tn_name(world, ref.object)).text,
             message.failed ? "out of memory" : tn_text_get(&message));
    tn_text_free(&message);
    return false;
}

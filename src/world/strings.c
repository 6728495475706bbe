#include "world/strings.h"

#include "world/errors.h"
#include "world/lane.h"
#include "world/names.h"
#include "world/snapshot.h"

enum { MIN_GARBAGE = 64 * 1024 };

tn_string tn_string_make(tn_world *world, const char *text)
{
    tn_string string = {0, 0};
    if (tn_allow_serial(world, "make a string") &&
        !tn_blobs_add_string(&world->blobs, text ? text : "", &string))
        tn_out_of_memory(world);
    return string;
}

tn_list tn_list_make(tn_world *world, tn_kind kind, const void *items, int count)
{
    tn_list list = {0, 0};
    if (kind <= TN_KIND_NONE || kind >= TN_KIND_LIST || count < 0 || (count && !items))
        tn_misuse(world, "bad-argument",
                  "cannot make a list: its kind or its count is wrong, or its items are NULL");
    else if (tn_allow_serial(world, "make a list") &&
             !tn_blobs_add_list(&world->blobs, kind, items, count, &list))
        tn_out_of_memory(world);
    return list;
}

const char *tn_string_text(const tn_world *world, tn_string string)
{
    return world ? tn_blobs_text(&world->blobs, string) : "";
}

const void *tn_list_items(const tn_world *world, tn_list list, int *count)
{
    int found = 0;
    const void *items = world ? tn_blobs_items(&world->blobs, list, &found) : NULL;
    if (count)
        *count = found;
    return items;
}

static bool find_object(void *context, const char *name, tn_object *object)
{
    const tn_world *world = context;
    *object = tn_find(world, world->value_origin, name);
    return !TN_IS_NULL(*object);
}

// Writes the names from below `scope` down to the object. With a null scope, from the top.
static void add_path(const tn_world *world, tn_object scope, tn_object object, tn_text *path)
{
    tn_object parent = tn_parent(world, object);
    if (!tn_same_object(parent, scope)) {
        add_path(world, scope, parent, path);
        tn_text_add_char(path, '/');
    }
    tn_text_add(path, tn_name(world, object));
}

// The shortest path that finds the object again, or failing that its path from the top.
static void name_object(void *context, tn_object object, tn_text *name)
{
    const tn_world *world = context;
    if (!tn_exists(world, object))
        return;
    size_t start = name->length;
    for (tn_object scope = tn_parent(world, object);; scope = tn_parent(world, scope)) {
        add_path(world, scope, object, name);
        if (name->failed || TN_IS_NULL(scope) ||
            tn_same_object(tn_find(world, world->value_origin, tn_text_get(name) + start), object))
            return;
        name->length = start;
        if (name->bytes)
            name->bytes[start] = '\0';
    }
}

tn_value_home tn_world_value_home(tn_world *world, tn_object from)
{
    // The threads of a parallel update cannot share one origin, so they name no objects.
    if (world->parallel)
        return (tn_value_home){.registry = world->def.registry, .blobs = &world->blobs};
    world->value_origin = from;
    return (tn_value_home){world->def.registry, &world->blobs, find_object, name_object, world};
}

static bool holds_blobs(tn_kind kind)
{
    return kind == TN_KIND_STRING || kind == TN_KIND_ASSET || kind == TN_KIND_TYPE_NAME ||
           kind == TN_KIND_LIST;
}

static void mark_column(tn_world *world, const tn_rows *rows, tn_kind kind, size_t offset)
{
    for (uint32_t block = 0; block < rows->blocks.count; block++)
        tn_each_bit (index, block, rows->blocks.items[block].live)
            tn_blobs_mark(&world->blobs, kind, (const char *)tn_rows_at(rows, index) + offset);
}

void tn_set_keeper(tn_world *world, void (*keep)(tn_world *world))
{
    world->keeper = keep;
}

void tn_keep_value(tn_world *world, tn_kind kind, const void *value)
{
    tn_blobs_mark(&world->blobs, kind, value);
}

void tn_collect_strings(tn_world *world)
{
    if (world->blobs.bytes < 2 * world->bytes_after_sweep + MIN_GARBAGE + world->object_count)
        return;
    mark_column(world, &world->identities, TN_KIND_STRING, offsetof(tn_identity, name));
    mark_column(world, &world->identities, TN_KIND_STRING, offsetof(tn_identity, tags));
    tn_each (lane, &world->lanes) {
        const tn_type_info *info = (*lane)->info;
        for (int i = 0; i < info->field_count; i++)
            if (holds_blobs(info->fields[i].kind))
                mark_column(world, &(*lane)->rows, info->fields[i].kind, info->fields[i].offset);
    }
    tn_each (event, &world->events)
        tn_blobs_mark(&world->blobs, event->value.kind, &event->value.as);
    tn_each (link, &world->links)
        tn_blobs_mark(&world->blobs, TN_KIND_STRING, &link->names);
    if (world->keeper)
        world->keeper(world);
    tn_blobs_sweep(&world->blobs);
    world->bytes_after_sweep = world->blobs.bytes;
}

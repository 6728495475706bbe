#include <tenon/template.h>

#include "reflect/registry.h"
#include "world/links.h"
#include "world/makeup.h"
#include "world/object.h"
#include "world/transform.h"

#include <tenon/strings.h>

typedef struct template_link {
    int component;
    const tn_field *field;
    tn_string names;
} template_link;

// One allocation: this, then its arrays, then its components' bytes.
struct tn_template {
    tn_registry *registry;
    size_t size;
    uint64_t serial;
    tn_object_def object; // Its texts are constants, and `identity` has their handles.
    tn_identity identity;
    bool is_bare; // The object is as tn_create makes it with no definition.
    bool is_flat; // And it has no links, children or disabled components.
    int depth;
    tn_component_def *components;
    template_link *links;
    const tn_template **children;
    int component_count, link_count, child_count;
};

// A world remembers a template by this number, since its address may come to be another's.
static uint64_t next_serial(void)
{
    static atomic_uint_fast64_t serials;
    return ++serials;
}

static bool check_components(tn_registry *registry, const tn_template_def *def,
                             tn_diagnostics *diagnostics)
{
    for (int i = 0; i < def->component_count; i++) {
        const tn_component_def *component = &def->components[i];
        const tn_type *type = component->type;
        if (!type || !tn_registry_info(registry, type))
            return tn_error(diagnostics, component->at, "unregistered", "type %s is not registered",
                            type && type->name ? type->name : "NULL");
        if (type->is_interface)
            return tn_error(diagnostics, component->at, "interface",
                            "%s is an interface; add a component that provides it", type->name);
        if (component->parent < 0 || component->parent > i)
            return tn_error(diagnostics, component->at, "bad-parent",
                            "the object has no component number %d to hold a child",
                            component->parent);
    }
    return true;
}

static bool check(tn_registry *registry, const tn_template_def *def, const tn_object_def *object,
                  tn_diagnostics *diagnostics)
{
    if (def->component_count < 0 || def->link_count < 0 || def->child_count < 0 ||
        (def->component_count && !def->components) || (def->link_count && !def->links) ||
        (def->child_count && !def->children))
        return tn_error(diagnostics, object->at, "bad-argument",
                        "a template has a negative count, or a NULL array");
    if (def->component_count > TN_MAX_COMPONENTS)
        return tn_error(diagnostics, object->at, "limit",
                        "an object has more than %d components, which is the limit",
                        TN_MAX_COMPONENTS);
    if (!tn_check_name(diagnostics, object->name, object->at) ||
        !tn_check_pose(diagnostics, object) || !check_components(registry, def, diagnostics))
        return false;
    for (int i = 0; i < def->link_count; i++) {
        const tn_template_link *link = &def->links[i];
        if (link->component < 0 || link->component >= def->component_count)
            return tn_error(diagnostics, object->at, "bad-argument",
                            "a template links a component that it does not have");
        const tn_component_def *component = &def->components[link->component];
        if (!tn_link_field(diagnostics, component->at, tn_registry_info(registry, component->type),
                           link->field))
            return false;
    }
    for (int i = 0; i < def->child_count; i++) {
        if (!def->children[i] || def->children[i]->registry != registry)
            return tn_error(diagnostics, object->at, "bad-argument",
                            "a template's child is NULL, or of another registry");
        if (def->children[i]->depth >= TN_MAX_DEPTH)
            return tn_error(diagnostics, object->at, "limit",
                            "objects are nested more than %d deep, which is the limit",
                            TN_MAX_DEPTH);
    }
    return true;
}

// Replaces a text with its constant. False when out of memory.
static bool make_constant(tn_registry *registry, const char **text, tn_string *handle)
{
    bool empty = !*text || !**text;
    tn_string string = empty ? (tn_string){0, 0} : tn_constant_string(registry, *text);
    *text = empty ? NULL : tn_constant_text(registry, string);
    if (handle)
        *handle = string;
    return empty || !TN_IS_NULL(string);
}

static bool copy(tn_template *made, const tn_template_def *def)
{
    tn_registry *registry = made->registry;
    char *bytes = (char *)(made->children + def->child_count);
    bool copied = make_constant(registry, &made->object.name, &made->identity.name) &&
                  make_constant(registry, &made->object.tags, &made->identity.tags);
    for (int i = 0; copied && i < def->component_count; i++) {
        tn_component_def *component = &made->components[i];
        *component = def->components[i];
        const tn_type *type = component->type;
        tn_copy_component(
            bytes, component->data ? component->data : tn_registry_info(registry, type)->defaults,
            type->size);
        component->data = bytes;
        bytes += type->size;
        copied = make_constant(registry, &component->name, NULL) &&
                 make_constant(registry, &component->picks, NULL);
    }
    for (int i = 0; copied && i < def->link_count; i++) {
        tn_template_link link = def->links[i];
        made->links[i].component = link.component;
        made->links[i].field = tn_type_field(
            tn_registry_info(registry, def->components[link.component].type), link.field);
        copied = make_constant(registry, &link.names, &made->links[i].names);
    }
    for (int i = 0; i < def->child_count; i++) {
        made->children[i] = def->children[i];
        made->depth = TN_MAX(made->depth, def->children[i]->depth + 1);
    }
    return copied;
}

static bool is_bare(const tn_object_def *def)
{
    return !def->name && !def->tags && !def->at.file && !def->key && def->enabled &&
           tn_is_unplaced(def);
}

tn_template *tn_template_create(tn_registry *registry, const tn_template_def *def,
                                tn_diagnostics *diagnostics)
{
    if (!registry || !def)
        return tn_error(diagnostics, TN_NOWHERE, "null",
                        "a template needs a registry and a definition"),
               NULL;
    tn_object_def object = def->object ? *def->object : tn_default_object_def();
    object.parent = TN_NO_OBJECT;
    if (!check(registry, def, &object, diagnostics))
        return NULL;

    size_t size = sizeof(tn_template) + (size_t)def->link_count * sizeof(template_link) +
                  (size_t)def->child_count * sizeof(tn_template *);
    for (int i = 0; i < def->component_count; i++)
        size += sizeof(tn_component_def) + def->components[i].type->size;
    tn_template *made = tn_alloc(tn_registry_allocator(registry), size);
    if (made) {
        *made = (tn_template){.registry = registry,
                              .size = size,
                              .serial = next_serial(),
                              .object = object,
                              .depth = 1,
                              .components = (tn_component_def *)(made + 1),
                              .component_count = def->component_count,
                              .link_count = def->link_count,
                              .child_count = def->child_count};
        made->links = (template_link *)(made->components + def->component_count);
        made->children = (const tn_template **)(made->links + def->link_count);
    }
    if (!made || !copy(made, def)) {
        tn_template_destroy(made);
        return tn_error(diagnostics, object.at, "out-of-memory", "out of memory"), NULL;
    }
    made->is_bare = is_bare(&made->object);
    made->is_flat = made->is_bare && !made->link_count && !made->child_count;
    for (int i = 0; i < made->component_count; i++)
        made->is_flat &= !made->components[i].disabled;
    return made;
}

void tn_template_destroy(tn_template *source)
{
    if (source)
        tn_free(tn_registry_allocator(source->registry), source, source->size);
}

tn_object_def tn_template_object(const tn_template *source)
{
    return source ? source->object : tn_default_object_def();
}

static const tn_makeup *learn_makeup(tn_world *world, const tn_template *source)
{
    if (source->registry != world->def.registry)
        return tn_misuse(world, "wrong-registry", "cannot spawn a template of another registry"),
               NULL;
    bool drafted = tn_draft_from(world, world->makeups.items[0]);
    for (int i = 0; drafted && i < source->component_count; i++)
        drafted = tn_draft_add(world, &source->components[i]);
    return drafted ? tn_draft_finish(world) : NULL;
}

static inline const tn_makeup *makeup_for(tn_world *world, const tn_template *source)
{
    tn_known_template *known = &world->templates[source->serial % TN_COUNT_OF(world->templates)];
    if (TN_UNLIKELY(known->serial != source->serial)) {
        known->makeup = learn_makeup(world, source);
        known->serial = known->makeup ? source->serial : 0;
    }
    return known->makeup;
}

static inline bool add_components(tn_world *world, uint32_t index, const tn_template *source,
                                  const tn_makeup *makeup)
{
    for (int i = 0, count = makeup->count; i < count; i++) {
        tn_lane *lane = makeup->entries[i].lane;
        const tn_component_def *component = &source->components[i];
        if (TN_UNLIKELY(!tn_rows_is_open(&lane->rows, index >> 6, tn_bit(index))) &&
            !tn_lane_open(world, lane, index >> 6, tn_bit(index))) {
            while (i-- > 0)
                tn_lane_erase(makeup->entries[i].lane, index >> 6, tn_bit(index));
            return false;
        }
        tn_copy_component(tn_rows_take(&lane->rows, index), component->data, component->type->size);
        if (TN_UNLIKELY(component->disabled))
            tn_lane_state(lane, index)->disabled |= tn_bit(index);
    }
    world->makeup_ids.items[index] = makeup->id;
    return true;
}

static bool add_links_and_children(tn_world *world, tn_object object, const tn_template *source)
{
    const tn_makeup *makeup = tn_makeup_of(world, object.index);
    for (int i = 0; i < source->link_count; i++) {
        const template_link *link = &source->links[i];
        tn_ref ref = tn_ref_at(world, makeup->entries[link->component].lane, object.index);
        if (!tn_array_push(world->allocator, &world->links,
                           (tn_pending_link){ref, link->field, link->names}))
            return tn_out_of_memory(world);
    }
    for (int i = 0; i < source->child_count; i++) {
        tn_object_def def = source->children[i]->object;
        def.parent = object;
        if (TN_IS_NULL(tn_spawn(world, source->children[i], &def)))
            return false;
    }
    return true;
}

static tn_object create_from(tn_world *world, const tn_template *source, const tn_object_def *def)
{
    tn_identity known = {0};
    if (def->name == source->object.name)
        known.name = source->identity.name;
    if (def->tags == source->object.tags)
        known.tags = source->identity.tags;
    return tn_create_known(world, def, known);
}

// Nothing else writes the rows of a free slot, so the stamp holds until rows move.
static void stamp(tn_world *world, const tn_template *source, const tn_makeup *makeup,
                  uint32_t index)
{
    uint32_t first = (index & 63) + 1;
    uint64_t free = tn_block_of(world, index)->free;
    if (first == 64 || makeup->count > TN_STAMP_LANES || free != ~tn_below(first))
        return;
    for (int i = 0; i < makeup->count; i++)
        if (!makeup->entries[i].lane->rows.blocks.items[index >> 6].paged)
            return;
    for (int i = 0; i < makeup->count; i++) {
        tn_rows *rows = &makeup->entries[i].lane->rows;
        world->stamp.live[i] = &rows->blocks.items[index >> 6].live;
        world->stamp.live_count[i] = &rows->live;
        char *model = tn_rows_at(rows, index);
        size_t all = (size_t)(65 - first) * rows->stride;
        for (size_t done = rows->stride; done < all; done *= 2)
            memcpy(model + done, model, TN_MIN(done, all - done));
    }
    world->stamp.serial = source->serial;
    world->stamp.block = index >> 6;
    world->stamp.makeup = makeup->id;
    world->stamp.count = makeup->count;
}

static void count_repeat(tn_world *world, const tn_template *source, const tn_makeup *makeup,
                         uint32_t index)
{
    world->stamp.repeats =
        world->stamp.last_serial == source->serial ? world->stamp.repeats + 1 : 0;
    world->stamp.last_serial = source->serial;
    if (world->stamp.repeats >= 16 && source->is_flat &&
        (world->stamp.serial != source->serial || world->stamp.block != index >> 6))
        stamp(world, source, makeup, index);
}

__attribute__((noinline)) static tn_object spawn_slowly(tn_world *world, const tn_template *source,
                                                        const tn_object_def *def)
{
    if (TN_UNLIKELY(!world || !source))
        return tn_misuse(world, "null", "cannot spawn: the template is NULL"), TN_NO_OBJECT;
    if (TN_UNLIKELY(world->parallel))
        return tn_allow_serial(world, "spawn"), TN_NO_OBJECT;
    const tn_makeup *makeup = makeup_for(world, source);
    if (!makeup)
        return TN_NO_OBJECT;
    tn_object object = !def && source->is_bare
                           ? tn_new_object(world)
                           : create_from(world, source, def ? def : &source->object);
    if (TN_IS_NULL(object))
        return object;
    if (add_components(world, object.index, source, makeup) &&
        (!(source->link_count | source->child_count) ||
         add_links_and_children(world, object, source))) {
        if (!def)
            count_repeat(world, source, makeup, object.index);
        return object;
    }
    tn_discard(world, object);
    return TN_NO_OBJECT;
}

tn_object tn_spawn(tn_world *world, const tn_template *source, const tn_object_def *def)
{
    if (!world || !source || def || world->stamp.serial != source->serial ||
        world->stamp.block != world->open_block)
        return spawn_slowly(world, source, def);
    uint32_t block = world->open_block;
    uint64_t free = world->blocks.items[block].free, bit = free & -free;
    if (TN_UNLIKELY(!free) ||
        !tn_log_extend(world, tn_request_what(TN_REQUEST_ATTACH, 0), block * 64 + tn_lowest(free)))
        return spawn_slowly(world, source, def);

    for (int i = world->stamp.count; i-- > 0;) {
        *world->stamp.live[i] |= bit;
        ++*world->stamp.live_count[i];
    }
    uint32_t index = block * 64 + tn_lowest(free);
    world->makeup_ids.items[index] = world->stamp.makeup;
    return tn_start_object(world, index);
}

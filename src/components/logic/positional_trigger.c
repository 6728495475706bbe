#include "base/array.h"

#include <tenon/change.h>
#include <tenon/components/logic.h>
#include <tenon/debug_draw.h>
#include <tenon/event.h>
#include <tenon/strings.h>

typedef tn_array(tn_object) object_array;

static bool is_inside(const PositionalTrigger *self, const tn_tick *tick, tn_vec3 centre,
                      tn_object object)
{
    tn_vec3 way = tn_vec3_sub(tn_world_position(tick->world, object), centre);
    return tn_vec3_dot(way, way) <= self->radius * self->radius &&
           !tn_same_object(object, tick->object) && tn_object_enabled(tick->world, object);
}

static bool contains(const tn_object *objects, int count, tn_object object)
{
    for (int i = 0; i < count; i++)
        if (tn_same_object(objects[i], object))
            return true;
    return false;
}

static void raise_for_missing(const tn_tick *tick, const char *event, const tn_object *objects,
                              int count, const tn_object *others, int other_count)
{
    for (int i = 0; i < count; i++)
        if (!contains(others, other_count, objects[i]))
            tn_raise(tick->world, tick->self, event, objects[i], TN_NO_VALUE);
}

static void refill(PositionalTrigger *self, const tn_tick *tick, tn_vec3 centre,
                   const tn_object *tagged, int tagged_count)
{
    tn_world *world = tick->world;
    const tn_allocator *allocator = tn_world_setup(world)->allocator;
    object_array now = {0};
    bool ok = true;
    for (int i = 0; ok && i < tagged_count; i++)
        ok = !is_inside(self, tick, centre, tagged[i]) || tn_array_push(allocator, &now, tagged[i]);
    if (ok) {
        int count;
        const tn_object *before = tn_list_items(world, self->inside, &count);
        raise_for_missing(tick, "left", before, count, now.items, (int)now.count);
        raise_for_missing(tick, "entered", now.items, (int)now.count, before, count);
        self->inside = tn_list_make(world, TN_KIND_OBJECT, now.items, (int)now.count);
        tn_mark(world, tick->self, PositionalTrigger, inside);
        tn_set_children_enabled(world, tick->self, now.count > 0);
    } else {
        tn_fail(world, tick->self, "out of memory");
    }
    tn_array_free(allocator, &now);
}

static void update(PositionalTrigger *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    tn_vec3 centre = tn_world_position(world, tick->object);
    int tagged_count, count, matched = 0;
    const tn_object *tagged = tn_tagged(world, tn_string_text(world, self->tag), &tagged_count);
    const tn_object *inside = tn_list_items(world, self->inside, &count);
    bool same = true;
    for (int i = 0; same && i < tagged_count; i++)
        if (is_inside(self, tick, centre, tagged[i]))
            same = matched < count && tn_same_object(inside[matched++], tagged[i]);
    if (!same || matched < count)
        refill(self, tick, centre, tagged, tagged_count);
}

static void attach(PositionalTrigger *self, const tn_tick *tick)
{
    int count;
    tn_list_items(tick->world, self->inside, &count);
    tn_set_children_enabled(tick->world, tick->self, count > 0);
}

static void draw_radius(tn_world *world, tn_ref ref, tn_affine place, const tn_pen *pen)
{
    tn_draw_sphere(world, pen, place.origin, tn_deref(world, ref, PositionalTrigger)->radius);
}

static const Outline as_outline = {TN_DEBUG_TRIGGERS, draw_radius};

TN_COMPONENT(PositionalTrigger, "Runs its child components while some other object with a tag is near. It needs no physics.",
    TN_FIELD(radius, "How near that object's position must be. Scale does not affect it.", .initial = 1, .min = 0, .max = 1e9, .unit = "m"),
    TN_FIELD(tag, "The tag that it looks for.", .initial_text = "player"),
    TN_LIST(inside, TN_KIND_OBJECT, "The objects that are near.", .storage = TN_RUNTIME),
    TN_EVENT(entered, "An object came near."),
    TN_EVENT(left, "An object went away, or was disabled or destroyed."),
    TN_PROVIDES(Outline, &as_outline),
    TN_ATTACH(attach),
    TN_UPDATE(update));

#include "base/array.h"

#include <tenon/change.h>
#include <tenon/components/logic.h>
#include <tenon/event.h>
#include <tenon/strings.h>

#include <string.h>

// Leaves out the item at `taken`, or for -1, appends the call's argument.
static void rewrite(Inventory *self, tn_call *call, int taken)
{
    tn_world *world = call->world;
    const tn_allocator *allocator = tn_world_setup(world)->allocator;
    int count;
    const tn_string *before = tn_list_items(world, self->items, &count);
    tn_array(tn_string) now = {0};
    bool whole = true;
    for (int i = 0; whole && i < count; i++)
        whole = i == taken || tn_array_push(allocator, &now, before[i]);
    if (whole && (taken >= 0 || tn_array_push(allocator, &now, call->arguments[0].as.string))) {
        self->items = tn_list_make(world, TN_KIND_STRING, now.items, (int)now.count);
        self->count = (int32_t)now.count;
        tn_mark(world, call->self, Inventory, items);
        tn_raise(world, call->self, taken < 0 ? "gained" : "lost", TN_NO_OBJECT,
                 call->arguments[0]);
    } else {
        tn_fail(world, call->self, "out of memory");
    }
    tn_array_free(allocator, &now);
}

static void give(Inventory *self, tn_call *call)
{
    rewrite(self, call, -1);
}

static void take(Inventory *self, tn_call *call)
{
    const char *wanted = tn_string_text(call->world, call->arguments[0].as.string);
    int count, place = 0;
    const tn_string *items = tn_list_items(call->world, self->items, &count);
    while (place < count && strcmp(tn_string_text(call->world, items[place]), wanted) != 0)
        place++;
    call->result = TN_BOOL(place < count);
    if (place < count)
        rewrite(self, call, place);
}

static void count_items(Inventory *self, const tn_tick *tick)
{
    tn_list_items(tick->world, self->items, &self->count);
}

TN_COMPONENT(Inventory, "The names of the things that its object carries. Ask with <on if=\"player.Inventory.items has key\">.",
    TN_LIST(items, TN_KIND_STRING, "What it carries. A name may come several times."),
    TN_FIELD(count, "How many items there are.", .storage = TN_RUNTIME),
    TN_METHOD(give, give, "Adds an item.", .parameters = {{"item", TN_KIND_STRING}}),
    TN_METHOD(take, take, "Removes one such item, and tells whether there was one.", .parameters = {{"item", TN_KIND_STRING}}, .returns = TN_KIND_BOOL),
    TN_EVENT(gained, "It was given an item. Carries its name.", .carries = TN_KIND_STRING),
    TN_EVENT(lost, "An item was taken. Carries its name.", .carries = TN_KIND_STRING),
    TN_ATTACH(count_items),
    TN_CHANGED(count_items));

#include "scene/rehearsal.h"

#include "base/report.h"
#include "game/game.h"
#include "scene/model.h"
#include "scene/tag_check.h"
#include "world/muting.h"

#include <string.h>

// A few lines can describe millions of objects, and a check must stay quick and small.
enum { MOST_OBJECTS = 250000, MOST_COMPONENTS = 1000000 };

typedef struct rehearsal {
    tn_scene *scene;
    int stock_types;
    bool has_code; // It may give any tag.
    uint64_t objects, components;
    tn_diagnostics *heard, *kept;
    tn_index places; // Of what is kept.
} rehearsal;

// Stock components call into such a type, and would find that it was never attached.
static bool stands_in_for_stock(const tn_registry *registry, int stock_types)
{
    for (int id = stock_types; id < tn_registry_count(registry); id++)
        for (int stock = 0; stock < stock_types; stock++)
            if (tn_type_is(tn_registry_at(registry, id), tn_registry_at(registry, stock)->type))
                return true;
    return false;
}

// A fault in a type is heard from each of its objects, at the same place.
static bool is_new(rehearsal *r, const tn_diagnostic *d)
{
    if (!d->at.file)
        return true;
    uint32_t hash =
        tn_hash_with(tn_hash_text(d->at.file), (uint64_t)d->at.line << 32 | d->at.column);
    tn_each_candidate (i, &r->places, hash) {
        const tn_diagnostic *kept = tn_diagnostics_at(r->kept, (int)i);
        if (kept && kept->severity == d->severity && kept->at.line == d->at.line &&
            kept->at.column == d->at.column && kept->at.file &&
            strcmp(kept->at.file, d->at.file) == 0)
            return false;
    }
    (void)tn_index_add(r->scene->allocator, &r->places, hash,
                       (uint32_t)tn_diagnostics_count(r->kept));
    return true;
}

// Needs are checked already. One that is unmet here waits for a system or for a spawner's parent.
static void keep_findings(rehearsal *r, tn_severity least)
{
    bool keeps = false;
    for (int i = 0; i < tn_diagnostics_count(r->heard); i++) {
        const tn_diagnostic *d = tn_diagnostics_at(r->heard, i);
        if (d->severity != TN_NOTE)
            keeps = (d->severity == TN_ERROR || d->severity == least) &&
                    strcmp(d->code, "missing-need") != 0 && is_new(r, d);
        if (keeps)
            tn_report_again(r->kept, d);
    }
    tn_diagnostics_clear(r->heard);
}

static uint64_t count_components(const tn_form *form)
{
    uint64_t count = form->part_count;
    for (uint32_t i = 0; i < form->child_count; i++)
        count += count_components(form->children[i].form);
    return count;
}

static bool has_room(rehearsal *r, const tn_form *form)
{
    if (r->objects + form->object_count > MOST_OBJECTS)
        return false;
    uint64_t components = count_components(form);
    if (r->components + components > MOST_COMPONENTS)
        return false;
    r->objects += form->object_count;
    r->components += components;
    return true;
}

static void rehearse_screen(rehearsal *r, const tn_unit *unit)
{
    tn_game *game = r->scene->game;
    tn_screen *screen = tn_screen_create(game, tn_find_screen_def(game, unit->name));
    if (screen) {
        tn_world_mute_types(screen->world, r->stock_types);
        if (tn_make_screen_objects(unit, screen->world))
            tn_world_apply(screen->world);
        keep_findings(r, TN_WARNING);
        if (unit->uses.count)
            tn_each (type, &r->scene->types.list)
                if ((*type)->spawned_on == unit && has_room(r, (*type)->form))
                    tn_spawn_type(screen->world, (*type)->name, NULL);
        tn_world_apply(screen->world);
        // What is spawned here stands nowhere in particular, so a warning about it may be idle.
        keep_findings(r, TN_ERROR);
        if (!r->has_code)
            tn_check_tags(r->scene, screen->world);
        keep_findings(r, TN_WARNING);
        tn_screen_destroy(screen);
    }
    keep_findings(r, TN_ERROR);
}

bool tn_scene_rehearse(tn_scene *scene, int stock_types, bool has_c)
{
    if (stands_in_for_stock(scene->registry, stock_types))
        return true;
    tn_diagnostics *games = scene->diagnostics;
    uint64_t errors = tn_diagnostics_errors(games);
    rehearsal r = {scene, stock_types, has_c || scene->program,
                   .heard = tn_diagnostics_create(scene->allocator),
                   .kept = tn_diagnostics_create(scene->allocator)};
    if (r.heard && r.kept) {
        scene->diagnostics = scene->game->diagnostics = r.heard;
        tn_each (screen, &scene->screens.list)
            if (has_room(&r, (*screen)->form))
                rehearse_screen(&r, *screen);
        scene->diagnostics = r.kept;
        tn_pass_on_diagnostics(scene, games);
        scene->diagnostics = scene->game->diagnostics = games;
    } else {
        tn_report_no_memory(games);
    }
    tn_index_free(scene->allocator, &r.places);
    tn_diagnostics_destroy(r.heard);
    tn_diagnostics_destroy(r.kept);
    return tn_diagnostics_errors(games) == errors;
}

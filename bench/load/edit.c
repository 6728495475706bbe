// One value is changed and that is undone, through the document, the scene and the world. The floor
// is the same in a screen a hundredth of the size. Each edit is to another object, at random.
#include "level.h"

#include "document/document.h"

enum { EDITS = 500 };

static double edit_and_undo(bench *b, int count)
{
    level written = write_level(b, count, 0);
    loaded_level game = open_level(&written);
    start_level(b, &game);
    tn_document *document =
        tn_document_open(&(tn_document_def){.content = game.content, .registry = game.registry});
    bench_check(b, document, "the document did not open");
    tn_document_attach(document, game.scene, NULL, NULL);
    int unused;
    tn_element *const *objects =
        tn_document_objects(document, tn_document_screens(document, &unused)[0], &unused);
    double start = 0;
    uint32_t random = 1;
    // The first edit is not timed: the scene indexes its objects then.
    for (int i = -1; i < EDITS; i++) {
        start = i == 0 ? bench_now() : start;
        int chosen = (int)((random = random * 1664525 + 1013904223) % (uint32_t)count);
        const tn_subject subject = {.root = objects[chosen]};
        const tn_resolved *view = tn_document_view(document, &subject);
        int part = 0;
        while (view->parts[part].info != tn_registry_find(game.registry, "Vigour"))
            part++;
        tn_document_set(document, &subject, part, "max", "12345");
        tn_world_tick(game.world, (tn_step){.edit_mode = true});
        bench_check(b, vigour_of(&game, chosen)->max == 12345, "the world did not change");
        tn_document_undo(document);
        tn_world_tick(game.world, (tn_step){.edit_mode = true});
        bench_check(b, vigour_of(&game, chosen)->max != 12345, "the edit was not undone");
    }
    double time = (bench_now() - start) / EDITS / 1e3;
    tn_document_close(document);
    close_level(&game);
    remove_level(&written);
    return time;
}

BENCH_CASE(edit, "us", BENCH_NO_TARGET, 3)
{
    for (int round = 0; round < bench_rounds(b, 3); round++) {
        bench_record(b, BENCH_FLOOR, edit_and_undo(b, bench_count(b, 1000)));
        bench_record(b, BENCH_TENON, edit_and_undo(b, bench_count(b, 100000)));
    }
}

#include "document/desk.h"

#include "engine/live.h"

desk desk_open_folder(const char *folder)
{
    desk d = {.folder = folder, .errors = tn_diagnostics_create(NULL)};
    d.engine = tn_engine_create(&(tn_engine_def){.path = folder, .headless = true, .threads = 1},
                                d.errors);
    if (!tn_engine_start(d.engine))
        assert_no_errors(d.errors);
    d.document = tn_document_open(&(tn_document_def){tn_engine_service(d.engine, tn_content),
                                                     d.engine->registry, NULL, d.errors});
    assert_non_null(d.document);
    tn_document_attach(d.document, d.engine->scene, tn_engine_take_changes, d.engine);
    return d;
}

desk desk_open(const char *game_xml)
{
    const char *folder = test_folder();
    test_write(folder, "game.xml", game_xml);
    return desk_open_folder(folder);
}

void desk_close(desk *d)
{
    tn_document_close(d->document);
    tn_engine_destroy(d->engine);
    tn_diagnostics_destroy(d->errors);
}

tn_subject *desk_subject(const desk *d, const char *path)
{
    static tn_subject subjects[4];
    static unsigned next;
    tn_subject *subject = &subjects[next++ % 4];
    if (!tn_document_find(d->document, NULL, path, subject))
        fail_msg("there is no '%s'", path);
    return subject;
}

int desk_part(const desk *d, const char *path, const char *class_name)
{
    const tn_resolved *view = tn_document_view(d->document, desk_subject(d, path));
    for (int i = 0; class_name && i < view->part_count; i++) {
        char named[128];
        snprintf(named, sizeof named, "%s:%s", view->parts[i].class_name,
                 view->parts[i].name ? view->parts[i].name : "");
        if (!strcmp(view->parts[i].class_name, class_name) || !strcmp(named, class_name))
            return i;
    }
    assert_null(class_name);
    return TN_OBJECT_ITSELF;
}

void desk_set(const desk *d, const char *path, const char *class_name, const char *member,
              const char *value)
{
    if (!tn_document_set(d->document, desk_subject(d, path), desk_part(d, path, class_name), member,
                         value))
        assert_no_errors(d->errors);
}

const char *desk_file(const desk *d, const char *path)
{
    static tn_text bytes;
    tn_text_clear(&bytes);
    assert_true(tn_document_bytes(d->document, path, &bytes));
    return tn_text_get(&bytes);
}

tn_world *desk_world(const desk *d)
{
    tn_game *game = d->engine->game;
    tn_world *world = tn_screen_world(tn_screen_at(game, tn_screen_count(game) - 1));
    assert_true(tn_world_tick(world, (tn_step){.edit_mode = true}));
    return world;
}

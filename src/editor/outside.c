// Files that change outside the editor, and the draft that outlives a crash.
#include "editor/session.h"

#include "engine/live.h"

#include <SDL3/SDL_mouse.h>
#include <string.h>

#define LOOK_EVERY (TN_SECOND / 4)
#define DRAFT_DELAY TN_SECOND

// A file that is read anew has new elements, so the selection crosses over by its paths.
static void take_xml(tn_editor *editor)
{
    tn_document *document = editor->document;
    tn_text paths = {0};
    tn_each (subject, &editor->selection) {
        tn_subject_path(document, subject, &paths);
        tn_text_add_char(&paths, '\n');
    }
    const char *path = NULL;
    tn_outside outside = tn_document_poll(document, &path);
    if (outside == TN_OUTSIDE_CLASH) {
        snprintf(editor->clash, sizeof editor->clash, "%s", path);
        tn_editor_redraw(editor);
    } else if (outside == TN_OUTSIDE_TAKEN) {
        tn_editor_select(editor, NULL);
        tn_subject found;
        for (char *line = paths.bytes, *end; line && (end = strchr(line, '\n')); line = end + 1) {
            *end = '\0';
            if (tn_document_find(document, NULL, line, &found))
                tn_editor_toggle(editor, &found);
        }
    }
    tn_text_free(&paths);
}

static void take_assets(tn_editor *editor)
{
    tn_watcher *watcher = &editor->engine->live->watcher;
    // A file that is still being written waits for a look that finds it at rest.
    if (tn_watcher_look(watcher))
        return;
    tn_each (file, &watcher->files) {
        if (!file->changed)
            continue;
        file->changed = false;
        tn_watcher_expect_reads(watcher);
        tn_text xml = {0};
        if (!tn_scene_text(editor->engine->scene, file->path, &xml))
            tn_document_refresh(editor->document, file->path);
        tn_text_free(&xml);
    }
}

// A draft that has yet to be offered must not be written over.
void tn_session_keep_draft(tn_editor *editor)
{
    tn_session *session = editor->session;
    if (editor->offers_draft || session->drafted_version == tn_document_version(editor->document))
        return;
    session->drafted_version = tn_document_version(editor->document);
    tn_document_keep_draft(editor->document);
}

void tn_session_watch(tn_editor *editor)
{
    tn_session *session = editor->session;
    int64_t now = tn_now();
    if (now >= session->draft_due) {
        tn_session_keep_draft(editor);
        session->draft_due = tn_now() + TN_MAX(DRAFT_DELAY, (tn_now() - now) * 20);
    }
    if (now < session->next_look || tn_game_is_loading(editor->engine->game))
        return;
    // It is a step of the history, which Stop would take back along with the tweaks before it.
    // Nor may it join a drag, which Escape takes back.
    if (!SDL_GetMouseState(NULL, NULL) && !*editor->clash && !editor->offers_draft &&
        !tn_editor_tweaks(editor)) {
        take_xml(editor);
        tn_editor_keep_tweaks(editor);
    }
    take_assets(editor);
    session->next_look = tn_now() + LOOK_EVERY;
}

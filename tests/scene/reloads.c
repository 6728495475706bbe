#include "scene/reloads.h"

static tn_diagnostics *faults;

tn_diagnostics *reload_faults(void)
{
    return faults ? faults : (faults = tn_diagnostics_create(NULL));
}

static tn_reload_result reload(tn_file_change change)
{
    tn_diagnostics_clear(reload_faults());
    tn_reload_result result =
        tn_scene_reload(the.scene, &(tn_reload_def){&change, 1, .diagnostics = faults});
    assert_int_equal(result == TN_RELOAD_REFUSED, tn_diagnostics_errors(faults) != 0);
    assert_no_errors(the.errors);
    return result;
}

static const char *file_text(const char *path)
{
    tn_text_clear(&the.dump);
    assert_true(tn_scene_text(the.scene, path, &the.dump));
    return tn_text_get(&the.dump);
}

tn_reload_result try_edit(const char *path, const char *old, const char *text)
{
    const char *all = file_text(path), *at = strstr(all, old);
    assert_non_null(at);
    return reload((tn_file_change){TN_CHANGED_SPAN, path, text, strlen(text), (size_t)(at - all),
                                   strlen(old)});
}

tn_reload_result edit_file(const char *path, const char *old, const char *text)
{
    tn_reload_result result = try_edit(path, old, text);
    assert_no_errors(faults);
    return result;
}

tn_reload_result save_file(const char *path, const char *text)
{
    file(path, text);
    return reload((tn_file_change){TN_CHANGED_ON_DISK, .path = path});
}

const char *text_of(tn_span span)
{
    if (!span.path)
        return "";
    const char *all = file_text(span.path);
    assert_true(span.offset + span.length <= the.dump.length);
    tn_text_cut(&the.dump, span.offset + span.length);
    return all + span.offset;
}

// The files that a failed trial leaves behind.
#include "cli/trial.h"

#include "base/file.h"
#include "base/report.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// What follows a trial's name in the names of its files. Nothing else is ever removed.
static const char *const suffixes[] = {
    ".failed.replay",         ".failed.png",    ".failed.save", ".line-*.drawn.png",
    ".line-*.difference.png", ".expected.json", ".found.json"};

static const char *join(tn_evidence *evidence, const char *folder, const char *name,
                        const char *suffix)
{
    tn_text path = {0};
    tn_text_printf(&path, "%s/%s%s", folder, name, suffix);
    const char *kept = path.failed ? NULL : tn_arena_text(&evidence->texts, path.bytes);
    tn_text_free(&path);
    if (!kept)
        tn_report_no_memory(evidence->cli->diagnostics);
    return kept ? kept : "";
}

static bool cannot_write(const tn_evidence *evidence, const char *path)
{
    return tn_error(evidence->cli->diagnostics, TN_NOWHERE, "cannot-write", "cannot write '%s': %s",
                    path, strerror(errno));
}

bool tn_evidence_open(tn_evidence *evidence, tn_cli *cli)
{
    *evidence =
        (tn_evidence){cli, .folder = cli->arguments.out ? cli->arguments.out : "test-results"};
    const char *temporary = getenv("TMPDIR");
    const char *pattern =
        join(evidence, temporary && *temporary ? temporary : "/tmp", "tenon-XXXXXX", "");
    char *scratch = tn_arena_text(&evidence->texts, pattern);
    evidence->scratch = scratch ? mkdtemp(scratch) : NULL;
    return evidence->scratch || cannot_write(evidence, pattern);
}

const char *tn_evidence_path(tn_evidence *evidence, const char *name, const char *suffix)
{
    return join(evidence, evidence->scratch, name, suffix);
}

bool tn_evidence_photograph(tn_evidence *evidence, const tn_trial *failed, const char *replay,
                            const char *name)
{
    if (!failed->started)
        return true;
    tn_trial again = {.label = "taking a screenshot",
                      .arguments = {.command = &tn_run_command,
                                    .engine = {.path = failed->arguments.engine.path,
                                               .app = failed->arguments.engine.app,
                                               .headless = true},
                                    .replay = replay,
                                    .ticks = {failed->fault_tick, true},
                                    .screenshot = tn_evidence_path(evidence, name, ".failed.png")}};
    bool ran = tn_run_trial(evidence->cli, &again);
    if (ran && access(again.arguments.screenshot, F_OK) != 0)
        fprintf(stderr, "note: no screenshot could be taken:\n%s", tn_text_get(&again.report));
    tn_text_free(&again.report);
    return ran;
}

static bool belongs_to(const char *file, const char *name)
{
    if (strncmp(file, name, strlen(name)) != 0)
        return false;
    for (size_t i = 0; i < TN_COUNT_OF(suffixes); i++)
        if (fnmatch(suffixes[i], file + strlen(name), 0) == 0)
            return true;
    return false;
}

static bool make_folders(tn_evidence *evidence)
{
    char *path = tn_arena_text(&evidence->texts, join(evidence, evidence->folder, "", ""));
    return path && (!*path || tn_make_way(path, 0777) || cannot_write(evidence, path));
}

// The two folders may be on different disks, so it is copied.
static void keep(tn_evidence *evidence, const char *from, const char *file, tn_text *listing)
{
    const char *to = join(evidence, evidence->folder, file, "");
    tn_text bytes = {0};
    if (make_folders(evidence) && ((tn_read_file(from, SIZE_MAX / 2, &bytes) &&
                                    tn_write_file(to, bytes.bytes, bytes.length)) ||
                                   cannot_write(evidence, to)))
        tn_text_printf(listing, "      %s\n", to);
    tn_text_free(&bytes);
}

// Removes the files of that name, or all for NULL. With a listing it keeps them first.
static void clear(tn_evidence *evidence, const char *folder, const char *name, tn_text *listing)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *file = entries[i]->d_name, *path = join(evidence, folder, file, "");
        if (listing && belongs_to(file, name))
            keep(evidence, path, file, listing);
        if (!name || belongs_to(file, name))
            unlink(path);
        free(entries[i]);
    }
    free((void *)entries);
}

void tn_evidence_settle(tn_evidence *evidence, const char *name, bool failed, tn_text *listing)
{
    clear(evidence, evidence->folder, name, NULL);
    clear(evidence, evidence->scratch, name, failed ? listing : NULL);
}

void tn_evidence_close(tn_evidence *evidence)
{
    if (evidence->scratch) {
        clear(evidence, evidence->scratch, NULL, NULL);
        rmdir(evidence->scratch);
    }
    tn_arena_free(&evidence->texts);
}

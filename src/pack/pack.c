#include "pack/pack.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// With an empty environment, it can rely on nothing of this machine's but the system.
static bool try_out(tn_parcel *parcel)
{
    char program[PATH_MAX], headless[] = "--headless", ticks[] = "--ticks=0";
    char *arguments[] = {program, headless, ticks, NULL}, *environment[] = {NULL};
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    int status;
    bool ran = tn_join_path(program, parcel->draft, "play") &&
               !(errno = posix_spawn(&child, program, &quiet, NULL, arguments, environment)) &&
               waitpid(child, &status, 0) == child;
    posix_spawn_file_actions_destroy(&quiet);
    if (!ran)
        return tn_parcel_fail(parcel, "run", program);
    return status == 0 ||
           tn_error(parcel->diagnostics, TN_NOWHERE, "cannot-pack",
                    "the packed game does not start; if it lacks a file, add that with --include");
}

bool tn_pack(const tn_pack_def *def, tn_packing *packing)
{
    *packing = (tn_packing){.def = def};
    tn_parcel *parcel = &packing->parcel;
    bool done = tn_parcel_open(parcel, def->destination, def->entry, def->diagnostics) &&
                tn_pack_game_files(packing) && tn_pack_program(packing) &&
                tn_pack_license(packing, "tenon") && tn_parcel_seal(parcel) && try_out(parcel) &&
                tn_parcel_deliver(parcel);
    tn_parcel_close(parcel);
    return done;
}

bool tn_find_packed_game(char path[static PATH_MAX])
{
    char folder[PATH_MAX];
    if (!tn_find_own_program(folder))
        return false;
    folder[strrchr(folder, '/') - folder] = '\0';
    tn_text manifest = {0};
    bool found = tn_join_path(path, folder, TN_MANIFEST) &&
                 tn_read_file(path, SIZE_MAX / 2, &manifest) && strchr(manifest.bytes, '\n');
    if (found) {
        const char *entry = strchr(manifest.bytes, '\n') + 1;
        found = snprintf(path, PATH_MAX, "%s/game/%.*s", folder, (int)strcspn(entry, "\r\n"),
                         entry) < PATH_MAX;
    }
    tn_text_free(&manifest);
    return found;
}

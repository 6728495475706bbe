#include "support/files.h"

#include "base/arena.h"
#include "base/file.h"
#include "support/test.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static tn_arena kept;
static char *root;
static pid_t root_owner;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

static void remove_root(void)
{
    // A forked child runs this too.
    if (getpid() == root_owner)
        nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static char *join(const char *folder, const char *name)
{
    size_t size = strlen(folder) + strlen(name) + 2;
    char *path = tn_arena_alloc(&kept, size);
    assert_non_null(path);
    snprintf(path, size, "%s/%s", folder, name);
    return path;
}

const char *test_path(const char *folder, const char *name)
{
    return join(folder, name);
}

const char *test_folder(void)
{
    if (!root) {
        const char *temporary = getenv("TMPDIR");
        root = mkdtemp(join(temporary && *temporary ? temporary : "/tmp", "tenon-test-XXXXXX"));
        assert_non_null(root);
        root_owner = getpid();
        atexit(remove_root);
    }
    const char *folder = mkdtemp(join(root, "caf\xc3\xa9 XXXXXX"));
    assert_non_null(folder);
    return folder;
}

const char *test_write_bytes(const char *folder, const char *name, const void *bytes, size_t size)
{
    char *path = join(folder, name);
    for (char *slash = path + strlen(folder); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    FILE *file = fopen(path, "wb");
    bool written = file && (size == 0 || fwrite(bytes, size, 1, file) == 1);
    if (!file || fclose(file) != 0 || !written)
        fail_msg("cannot write %s", path);
    return path;
}

const char *test_write(const char *folder, const char *name, const char *text)
{
    return test_write_bytes(folder, name, text, strlen(text));
}

const char *test_read(const char *path, size_t *size)
{
    tn_text bytes = {0};
    if (!tn_read_file(path, SIZE_MAX, &bytes))
        fail_msg("cannot read %s: %s", path, strerror(errno));
    char *copy = tn_arena_alloc(&kept, bytes.length + 1);
    assert_non_null(copy);
    memcpy(copy, tn_text_get(&bytes), bytes.length);
    if (size)
        *size = bytes.length;
    tn_text_free(&bytes);
    return copy;
}

const char *test_asset(const char *name)
{
    const char *path = join(TEST_ASSETS_DIR, name);
    if (access(path, R_OK) != 0)
        skip();
    return path;
}

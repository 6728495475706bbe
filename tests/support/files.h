// Files for tests. A failure here fails the test. All that is returned, and every folder, lasts
// until the program ends and is then removed. Use these from the main thread.
#pragma once

#include <stddef.h>

// A new empty folder. Its name has a space and an accent in it, as a user's might.
const char *test_folder(void);
// "folder/name".
const char *test_path(const char *folder, const char *name);
// These make the folders in `name`, and give the file's path.
const char *test_write(const char *folder, const char *name, const char *text);
const char *test_write_bytes(const char *folder, const char *name, const void *bytes, size_t size);
// A file's bytes, terminated. `size` may be NULL.
const char *test_read(const char *path, size_t *size);
// The path of a file or folder under TEST_ASSETS_DIR. Skips the test when it is absent.
const char *test_asset(const char *name);

// `tenon new`: copies one of the folders under templates/, which the build embeds.
#include "cli/commands.h"

#include "base/file.h"
#include "cli/schema.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// The templates are games as they stand, and are called this.
#define STAND_IN "My game"

typedef struct template_file {
    const char *name; // Such as "3d/game.xml".
    const unsigned char *bytes;
    size_t size;
} template_file;

static const template_file template_files[] = {
#include <template_files.inc>
    {"*/tenon.xsd", NULL, 0},
};

typedef struct starting {
    tn_cli *cli;
    const char *folder, *template;
    char title[PATH_MAX];
} starting;

// The file's name in the new folder, or NULL if it is another template's.
static const char *name_of(const starting *self, const template_file *file)
{
    size_t length = strcspn(file->name, "/");
    bool belongs = *file->name == '*' || (strlen(self->template) == length &&
                                          strncmp(file->name, self->template, length) == 0);
    return belongs ? file->name + length + 1 : NULL;
}

static bool cannot_write(const starting *self, const char *path)
{
    tn_error(self->cli->diagnostics, TN_NOWHERE, "cannot-write", "cannot write '%s': %s", path,
             strerror(errno));
    return tn_blame_machine(self->cli->engine);
}

static bool is_clear(const starting *self)
{
    bool clear = true;
    for (size_t i = 0; i < TN_COUNT_OF(template_files); i++) {
        const char *name = name_of(self, &template_files[i]);
        char path[PATH_MAX];
        struct stat status;
        if (!name)
            continue;
        if (tn_join_path(path, self->folder, name) && lstat(path, &status) == 0)
            clear = tn_error(self->cli->diagnostics, TN_NOWHERE, "would-overwrite",
                             "'%s' already exists, so nothing was written", path);
        else if (errno != ENOENT)
            return cannot_write(self, path);
    }
    return clear;
}

static void fill_in(const starting *self, const template_file *file, tn_text *text)
{
    if (!file->bytes) {
        tn_write_schema(self->cli->engine->registry, text);
        return;
    }
    const char *at = (const char *)file->bytes, *end = at + file->size;
    bool is_xml = strstr(file->name, ".xml");
    for (const char *found; is_xml && (found = strstr(at, STAND_IN));
         at = found + strlen(STAND_IN)) {
        tn_text_add_bytes(text, at, (size_t)(found - at));
        tn_text_add_xml(text, self->title);
    }
    tn_text_add_bytes(text, at, (size_t)(end - at));
}

static bool write_file(starting *self, const template_file *file, const char *name)
{
    char path[PATH_MAX];
    tn_text text = {0};
    fill_in(self, file, &text);
    errno = ENOMEM;
    bool done = !text.failed && tn_join_path(path, self->folder, name) && tn_make_way(path, 0777) &&
                tn_write_file(path, tn_text_get(&text), text.length);
    tn_text_free(&text);
    return done || cannot_write(self, self->folder);
}

// The game is called as its folder is, which may have been given as ".".
static bool make_folder(starting *self)
{
    char inside[PATH_MAX];
    if (!tn_join_path(inside, self->folder, "") || !tn_make_way(inside, 0777) ||
        !realpath(inside, self->title))
        return cannot_write(self, self->folder);
    const char *leaf = strrchr(self->title, '/') + 1;
    memmove(self->title, leaf, strlen(leaf) + 1);
    return true;
}

static void start(tn_cli *cli)
{
    static const char *const templates[] = {"3d", "3d", "2d", "c"};
    const tn_arguments *arguments = &cli->arguments;
    starting self = {cli, arguments->operands[0], templates[arguments->template], ""};
    if (!*self.folder) {
        tn_error(cli->diagnostics, TN_NOWHERE, "bad-value", "the folder's name is empty");
        return;
    }
    if (!is_clear(&self) || !make_folder(&self))
        return;
    for (size_t i = 0; i < TN_COUNT_OF(template_files); i++) {
        const char *name = name_of(&self, &template_files[i]);
        if (name && !write_file(&self, &template_files[i], name))
            return;
    }
    tn_text_printf(&cli->output, "Started a game in %s. Inside that folder, play it with:\n  %s\n",
                   self.folder,
                   strcmp(self.template, "c") == 0
                       ? "cmake -B build && cmake --build build && build/game"
                       : "tenon run . --watch");
}

static const tn_flag flags[] = {
    TN_FLAG(LEVEL, template, "--template", "3d|2d|c", "what to start from (default 3d)"),
    {0},
};

const tn_command tn_new_command = {
    .name = "new",
    .help = "Starts a small game, with a test and a schema. It overwrites nothing.",
    .game = TN_GAME_NONE,
    .operands = {"DIR"},
    .flags = flags,
    .run = start,
};

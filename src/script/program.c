// Compiling: runs a game's scripts and their modules, then freezes what they made.
#include "script/program.h"

#include "base/file.h"

#include <tenon/content.h>

#include <errno.h>
#include <stdlib.h>

enum { LARGEST_SCRIPT = 16 << 20 };

static tn_content *content_of(const tn_program *program)
{
    return tn_services_get(tn_game_services(program->game), tn_content);
}

void tn_lua_settle_attempt(lua_State *L, bool ok)
{
    tn_program *program = tn_lua_program(L);
    char message[512] = "out of memory";
    for (int i = tn_diagnostics_count(program->attempt); i-- > 0;) {
        const tn_diagnostic *entry = tn_diagnostics_at(program->attempt, i);
        if (entry->severity == TN_ERROR)
            snprintf(message, sizeof message, "%s", entry->message);
        else if (entry->severity == TN_WARNING)
            tn_warning(program->diagnostics, tn_lua_here(L), entry->code, "%s", entry->message);
    }
    tn_diagnostics_clear(program->attempt);
    if (!ok)
        tn_lua_error(L, "%s", message);
}

const char *tn_lua_find_file(lua_State *L, const char *kind, const char *name)
{
    tn_program *program = tn_lua_program(L);
    tn_location at = tn_lua_here(L);
    const char *path = tn_content_find(content_of(program),
                                       &(tn_request){kind, name, at.file, at, program->attempt});
    tn_lua_settle_attempt(L, path);
    return path;
}

// Both lists keep a NULL after their last item.
static bool note_file(tn_program *program, const char *path)
{
    if (!tn_array_reserve(program->allocator, &program->files, program->files.count + 2))
        return false;
    program->files.items[program->files.count++] = path;
    program->files.items[program->files.count] = NULL;
    return true;
}

// Lua starts the message with the file's name, which it may have cut short, and the line.
static _Noreturn void refuse_syntax(lua_State *L, const char *path)
{
    const char *message = lua_tostring(L, -1);
    tn_location at = {.file = path};
    for (const char *colon = message; !at.line && (colon = strchr(colon, ':')); colon++) {
        char *end;
        unsigned long line = strtoul(colon + 1, &end, 10);
        if (line && end[0] == ':' && end[1] == ' ') {
            at.line = (uint32_t)line;
            message = end + 2;
        }
    }
    tn_lua_fault *fault = &tn_lua_program(L)->fault;
    *fault = (tn_lua_fault){.places = {at}, .place_count = 1, .fatal = true};
    snprintf(fault->message, sizeof fault->message, "%s%s", message, tn_lua_hint(message));
    tn_lua_abort(L, "%s", message);
}

static void push_chunk(lua_State *L, const char *path)
{
    tn_program *program = tn_lua_program(L);
    const char *full = lua_pushfstring(L, "%s/%s", tn_content_folder(content_of(program)), path);
    tn_text_clear(&program->text);
    if (!tn_read_file(full, LARGEST_SCRIPT, &program->text))
        tn_lua_error(L, "cannot read '%s': %s", path,
                     errno == EFBIG ? "it is past the limit of 16 MiB" : strerror(errno));
    const char *source = tn_text_get(&program->text);
    size_t mark = strncmp(source, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    if (*source == LUA_SIGNATURE[0])
        tn_lua_error(L, "'%s' is compiled Lua, and only source text is read", path);
    const char *name = lua_pushfstring(L, "@%s", path);
    if (luaL_loadbufferx(L, source + mark, program->text.length - mark, name, "t") != LUA_OK)
        refuse_syntax(L, path);
}

// Leaves what the file returned at the top. It runs once, whoever names it.
static void run_file(lua_State *L, const char *path)
{
    tn_program *program = tn_lua_program(L);
    tn_lua_push_ref(L, TN_LUA_MODULES);
    int modules = lua_gettop(L);
    if (lua_getfield(L, modules, path) != LUA_TNIL)
        return;
    tn_each (file, &program->files)
        if (*file == path)
            tn_lua_error(L, "'%s' has not run to its end: it has an error, or requires this file",
                         path);
    if (!note_file(program, path))
        tn_lua_out_of_memory(L);
    push_chunk(L, path);
    lua_call(L, 0, 1);
    if (lua_isnil(L, -1))
        lua_pushboolean(L, true);
    lua_pushvalue(L, -1);
    lua_setfield(L, modules, path);
}

int tn_lua_require(lua_State *L)
{
    const char *name = tn_lua_check_text(L, 1);
    if (tn_lua_program(L)->frozen)
        tn_lua_error(L, "require works only while scripts load; call it at the top of the file");
    size_t length = strlen(name);
    if (length < 4 || strcmp(name + length - 4, ".lua") != 0)
        name =
            lua_pushfstring(L, "%s.lua", strchr(name, '/') ? name : luaL_gsub(L, name, ".", "/"));
    run_file(L, tn_lua_find_file(L, "script", name));
    return 1;
}

static int open_state(lua_State *L)
{
    for (int store = TN_LUA_MODULES; store < TN_LUA_STORE_END; store++) {
        lua_newtable(L);
        lua_rawseti(L, LUA_REGISTRYINDEX, store);
    }
    tn_lua_open_handles(L);
    tn_lua_open_library(L);
    return 0;
}

static int run_script(lua_State *L)
{
    const char *path = *(const char **)lua_touserdata(L, 1);
    tn_each (file, &tn_lua_program(L)->files)
        if (*file == path)
            return 0;
    run_file(L, path);
    return 0;
}

static int finish(lua_State *L)
{
    tn_lua_freeze_program(L);
    tn_each (type, &tn_lua_program(L)->declared) {
        tn_lua_check_declaration(*type);
        if ((*type)->info)
            tn_lua_build_kernel(L, *type);
    }
    return 0;
}

static void destroy(tn_program *program)
{
    if (!program)
        return;
    const tn_allocator *allocator = program->allocator;
    if (program->lua)
        lua_close(program->lua);
    if (program->locale)
        freelocale(program->locale);
    tn_registry_destroy(program->registry);
    tn_diagnostics_destroy(program->attempt);
    tn_each (type, &program->declared) {
        tn_array_free(allocator, &(*type)->members);
        tn_array_free(allocator, &(*type)->methods);
        tn_array_free(allocator, &(*type)->handlers);
        tn_array_free(allocator, &(*type)->timers);
    }
    tn_array_free(allocator, &program->declared);
    tn_array_free(allocator, &program->types);
    tn_array_free(allocator, &program->files);
    tn_array_free(allocator, &program->mentions);
    tn_array_free(allocator, &program->handles);
    tn_index_free(allocator, &program->handle_index);
    tn_text_free(&program->text);
    tn_arena_free(&program->arena);
    tn_delete(allocator, program);
}

static tn_program *create(tn_game *game, tn_diagnostics *diagnostics)
{
    const tn_allocator *allocator = tn_game_allocator(game);
    tn_program *program = tn_new(allocator, tn_program);
    if (!program)
        return NULL;
    program->game = game;
    program->allocator = program->arena.allocator = program->text.allocator = allocator;
    program->diagnostics = diagnostics;
    if ((program->locale = newlocale(LC_ALL_MASK, "C", NULL)) &&
        (program->registry = tn_registry_create(allocator)) &&
        (program->attempt = tn_diagnostics_create(allocator)) &&
        (program->lua = tn_lua_new_state(program)) &&
        tn_lua_protect(program, NULL, TN_NOWHERE, open_state, NULL))
        return program;
    destroy(program);
    return NULL;
}

static tn_program *compile(tn_game *game, const tn_script_file *files, int count,
                           tn_diagnostics *diagnostics)
{
    // A packed game that had no script lacks Lua, and its functions are NULL.
    lua_Number (*volatile linked)(lua_State *) = lua_version;
    if (!linked) {
        tn_error(diagnostics, count ? files[0].at : TN_NOWHERE, "no-scripting",
                 "the game was packed without Lua, so it cannot run a script");
        tn_program *empty = tn_new(tn_game_allocator(game), tn_program);
        if (empty)
            empty->allocator = tn_game_allocator(game);
        return empty;
    }
    tn_program *program = create(game, diagnostics);
    if (!program)
        return NULL;
    for (int i = 0; i < count; i++) {
        const char *path = files[i].path;
        tn_lua_protect(program, NULL, files[i].at, run_script, (void *)&path);
    }
    tn_lua_protect(program, NULL, count ? files[0].at : TN_NOWHERE, finish, NULL);
    program->frozen = true;
    program->diagnostics = tn_game_diagnostics(game);
    return program;
}

static const tn_type *const *list_types(const tn_program *program)
{
    static const tn_type *const none = NULL;
    return program->types.count ? program->types.items : &none;
}

static const char *const *list_files(const tn_program *program)
{
    static const char *const none = NULL;
    return program->files.count ? program->files.items : &none;
}

static const tn_script_mention *list_mentions(const tn_program *program, uint32_t *count)
{
    *count = program->mentions.count;
    return program->mentions.items;
}

tn_scripting tn_lua_scripting(void)
{
    return (tn_scripting){compile, list_types, list_files, list_mentions, destroy};
}

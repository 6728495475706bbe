#include "content/load.h"

#include "base/file.h"
#include "content/cache.h"
#include "content/loaders.h"

#include <errno.h>
#include <string.h>

#define MAX_NESTED_LOADS 16

typedef struct loading {
    tn_load load; // First, so that the pointer which a loader is given leads here.
    tn_arena memory;
    int depth;
} loading;

// A loader may load other assets, and a file may name itself.
static _Thread_local const loading *innermost;

void tn_load_depends_on(tn_content *content, const char *path)
{
    if (innermost && innermost->load.content == content)
        tn_content_note_ingredient(content, innermost->load.path, path);
}

void *tn_load_alloc(tn_load *load, size_t size)
{
    void *memory = tn_arena_alloc(&((loading *)load)->memory, TN_MAX(size, 1));
    return memory ? memory : tn_load_fail(load, "out of memory");
}

void *tn_load_fail(tn_load *load, const char *format, ...)
{
    tn_text reason = {.allocator = load->allocator};
    va_list arguments;
    va_start(arguments, format);
    tn_text_vprintf(&reason, format, arguments);
    va_end(arguments);
    tn_error(load->diagnostics, load->at, "broken-asset", "cannot load '%s': %s", load->path,
             reason.failed ? "out of memory" : tn_text_get(&reason));
    tn_text_free(&reason);
    return NULL;
}

bool tn_load_read(tn_load *load, const char *path, tn_text *bytes)
{
    tn_load_depends_on(load->content, path);
    char full[PATH_MAX];
    if (tn_join_path(full, tn_content_folder(load->content), path) &&
        tn_read_file(full, TN_MAX_FILE_SIZE, bytes))
        return true;
    if (errno == EFBIG)
        return tn_error(load->diagnostics, load->at, "limit",
                        "'%s' is larger than the limit of %zu MiB a file", path,
                        TN_MAX_FILE_SIZE >> 20);
    return tn_error(load->diagnostics, load->at, "unreadable-file", "cannot read '%s': %s", path,
                    strerror(errno));
}

tn_product tn_load_run(tn_load load, const tn_loader *loader)
{
    const loading *outer = innermost;
    loading run = {load, {.allocator = load.allocator}, outer ? outer->depth + 1 : 0};
    run.load.context = loader->context;
    uint64_t errors = load.diagnostics ? tn_diagnostics_errors(load.diagnostics) : 0;
    tn_text bytes = {.allocator = load.allocator};
    const void *asset = NULL;
    if (run.depth == MAX_NESTED_LOADS) {
        tn_load_fail(&run.load, "assets load one another more than %d deep; does it name itself?",
                     MAX_NESTED_LOADS);
    } else if (tn_load_read(&run.load, load.path, &bytes)) {
        run.load.file = (tn_data){(const uint8_t *)tn_text_get(&bytes), bytes.length};
        innermost = &run;
        asset = loader->load(&run.load);
        innermost = outer;
    }
    tn_text_free(&bytes);
    if (asset)
        return (tn_product){asset, *loader, run.memory};
    if (load.diagnostics && tn_diagnostics_errors(load.diagnostics) == errors)
        tn_load_fail(&run.load, "its loader refused it");
    tn_arena_free(&run.memory);
    return (tn_product){0};
}

void tn_product_free(tn_product *product)
{
    if (product->loader.unload)
        product->loader.unload(product->loader.context, product->asset);
    tn_arena_free(&product->memory);
}

// Takes the input as two dumps with a zero byte between them, and compares them.
#include "harness.h"

#include "cli/differences.h"

#include <string.h>

static const tn_json *read_dump(fuzz_run *run, const uint8_t *bytes, size_t size, tn_arena *arena)
{
    tn_text text = {0};
    tn_text_add_bytes(&text, size ? (const void *)bytes : "", size);
    const tn_json *dump = tn_read_dump(&text, "dump", arena, run->diagnostics);
    fuzz_require(dump || tn_diagnostics_errors(run->diagnostics));
    tn_text_free(&text);
    return dump;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_run run;
    fuzz_begin(&run);
    tn_arena arena = {.allocator = &run.allocator};
    size_t first = size ? strnlen((const char *)bytes, size) : 0, second = TN_MIN(first + 1, size);
    const tn_json *a = read_dump(&run, bytes, first, &arena);
    const tn_json *b = size ? read_dump(&run, bytes + second, size - second, &arena) : NULL;
    const char *const names[] = {"a", "b"};
    tn_text text = {0};
    if (a)
        fuzz_require(!tn_write_differences((const tn_json *[]){a, a}, names, UINT64_MAX, &text));
    if (a && b) {
        uint64_t count = tn_write_differences((const tn_json *[]){a, b}, names, UINT64_MAX, &text);
        for (const char *at = tn_text_get(&text); *at; at++)
            count -= *at == '\n';
        fuzz_require(count == 0);
    }
    tn_text_free(&text);
    tn_arena_free(&arena);
    fuzz_end(&run);
    return 0;
}

// Takes the input as one of Tiled's maps.
#include "harness.h"

#include "ui/tilemap.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_run run;
    fuzz_begin(&run);
    tn_tilemap *map = tn_tilemap_parse(&(tn_tilemap_def){.bytes = size ? (const void *)bytes : "",
                                                         .size = size,
                                                         .path = "map.tmx",
                                                         .diagnostics = run.diagnostics,
                                                         .allocator = &run.allocator});
    fuzz_require(!map == (tn_diagnostics_errors(run.diagnostics) > 0));
    tn_tilemap_free(map);
    fuzz_end(&run);
    return 0;
}

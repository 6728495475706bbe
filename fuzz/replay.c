// Runs a fuzz target once on each file named, for builds without libFuzzer.
#include "harness.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
    fuzz_require(argc > 1);
    for (int i = 1; i < argc; i++) {
        fprintf(stderr, "%s\n", argv[i]);
        tn_text file = {0};
        fuzz_require(tn_read_file(argv[i], TN_MAX_FILE_SIZE, &file));
        // A copy of the exact size lets AddressSanitizer see a read past the end.
        uint8_t *bytes = malloc(TN_MAX(file.length, 1));
        fuzz_require(bytes);
        memcpy(bytes, tn_text_get(&file), file.length);
        LLVMFuzzerTestOneInput(bytes, file.length);
        free(bytes);
        tn_text_free(&file);
    }
    return 0;
}

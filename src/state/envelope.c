#include "state/save.h"

#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>
#include <zstd.h>

#include <string.h>

// The line break and the high bit show up a transfer as text.
static const unsigned char signature[8] = {0x89, 'T', 'N', 'S', 'A', 'V', '\r', '\n'};

typedef struct header {
    char signature[8];
    uint64_t checksum; // Of all that follows it.
    uint32_t format, reserved;
    uint64_t stored_size, payload_size;
} header;

_Static_assert(sizeof(header) == 40, "a header has no padding");

static uint64_t checksum_of(const void *bytes, size_t size)
{
    return XXH3_64bits((const char *)bytes + offsetof(header, format),
                       size - offsetof(header, format));
}

bool tn_is_save(const void *bytes, size_t size)
{
    return size >= sizeof signature && memcmp(bytes, signature, sizeof signature) == 0;
}

void tn_put_checksum(void *bytes, size_t size)
{
    if (size < sizeof(header))
        return;
    uint64_t checksum = checksum_of(bytes, size);
    memcpy((char *)bytes + offsetof(header, checksum), &checksum, sizeof checksum);
}

bool tn_seal_save(const void *payload, size_t size, tn_writer *out)
{
    size_t start = out->size, room = ZSTD_compressBound(size);
    char *bytes = tn_write_space(out, sizeof(header) + room);
    size_t stored = bytes ? ZSTD_compress(bytes + sizeof(header), room, payload, size, 1) : 0;
    out->size = start;
    if (!bytes || ZSTD_isError(stored))
        return false;
    header head = {.format = TN_SAVE_FORMAT, .stored_size = stored, .payload_size = size};
    memcpy(head.signature, signature, sizeof signature);
    memcpy(bytes, &head, sizeof head);
    tn_put_checksum(bytes, sizeof head + stored);
    out->size += sizeof head + stored;
    return true;
}

static bool refuse(tn_diagnostics *diagnostics, const char *code, const char *source,
                   const char *reason)
{
    return tn_error(diagnostics, TN_NOWHERE, code, "cannot load %s: %s", source, reason);
}

bool tn_unseal_save(const void *bytes, size_t size, const char *source, tn_diagnostics *diagnostics,
                    tn_writer *payload)
{
    if (!size)
        return refuse(diagnostics, "damaged-save", source, "it is empty");
    if (memcmp(bytes, signature, TN_MIN(size, sizeof signature)) != 0)
        return refuse(diagnostics, "foreign-save", source, "it is not a save");
    header head = {0};
    memcpy(&head, bytes, TN_MIN(size, sizeof head));
    // Every format keeps the checksum and its own number where they are, so that a newer save can
    // be told from a damaged one.
    bool sound = size >= sizeof head && checksum_of(bytes, size) == head.checksum;
    if (sound && head.format > TN_SAVE_FORMAT)
        return tn_error(diagnostics, TN_NOWHERE, "newer-save",
                        "cannot load %s: it is in format %u, and this version of Tenon reads up to "
                        "format %d",
                        source, head.format, TN_SAVE_FORMAT);
    if (size < sizeof head || size - sizeof head < head.stored_size)
        return refuse(diagnostics, "damaged-save", source, "it is cut off");
    if (!sound)
        return refuse(diagnostics, "damaged-save", source, "it is damaged: its checksum is wrong");

    const char *stored = (const char *)bytes + sizeof head;
    if (!head.format || head.reserved || head.stored_size != size - sizeof head ||
        head.payload_size > TN_LARGEST_SAVE ||
        ZSTD_getFrameContentSize(stored, head.stored_size) != head.payload_size)
        return refuse(diagnostics, "damaged-save", source, "it is damaged: its header is wrong");
    void *space = tn_write_space(payload, head.payload_size);
    if (!space)
        return refuse(diagnostics, "out-of-memory", source, "out of memory");
    return ZSTD_decompress(space, head.payload_size, stored, head.stored_size) ==
               head.payload_size ||
           refuse(diagnostics, "damaged-save", source, "it is damaged: it cannot be unpacked");
}

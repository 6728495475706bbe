#include <tenon/bytes.h>

#include "base/alloc.h"

#include <string.h>

static bool grow(tn_writer *out, size_t more)
{
    if (more > SIZE_MAX / 2 - out->size)
        return false;
    size_t capacity = TN_MAX(TN_MAX(out->capacity + out->capacity / 2, 256), out->size + more);
    unsigned char *bytes = tn_realloc(out->allocator, out->bytes, out->capacity, capacity);
    if (!bytes)
        return false;
    out->bytes = bytes;
    out->capacity = capacity;
    return true;
}

void *tn_write_space(tn_writer *out, size_t size)
{
    if (TN_UNLIKELY(size > out->capacity - out->size || !out->bytes))
        out->failed = out->failed || !grow(out, size);
    if (TN_UNLIKELY(out->failed))
        return NULL;
    out->size += size;
    return out->bytes + out->size - size;
}

void tn_write_bytes(tn_writer *out, const void *bytes, size_t size)
{
    void *space = size ? tn_write_space(out, size) : NULL;
    if (space)
        memcpy(space, bytes, size);
}

void tn_write_varint(tn_writer *out, uint64_t number)
{
    unsigned char bytes[10];
    size_t size = 0;
    for (; number > 0x7f; number >>= 7)
        bytes[size++] = (unsigned char)(number | 0x80);
    bytes[size++] = (unsigned char)number;
    tn_write_bytes(out, bytes, size);
}

void tn_write_text(tn_writer *out, const char *text)
{
    tn_write_bytes(out, text ? text : "", text ? strlen(text) + 1 : 1);
}

void tn_writer_free(tn_writer *out)
{
    tn_free(out->allocator, out->bytes, out->capacity);
    *out = (tn_writer){.allocator = out->allocator, .lasting = out->lasting};
}

const void *tn_read_space(tn_reader *in, size_t size)
{
    in->failed |= size > in->size;
    if (in->failed)
        return NULL;
    if (!size)
        return "";
    in->bytes += size;
    in->size -= size;
    return in->bytes - size;
}

bool tn_read_bytes(tn_reader *in, void *bytes, size_t size)
{
    const void *space = tn_read_space(in, size);
    if (size && space)
        memcpy(bytes, space, size);
    else if (size)
        memset(bytes, 0, size);
    return space;
}

uint64_t tn_read_varint(tn_reader *in, uint64_t most)
{
    uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const unsigned char *byte = tn_read_space(in, 1);
        if (!byte || (shift == 63 && *byte > 1))
            break;
        number |= (uint64_t)(*byte & 0x7f) << shift;
        if (number > most)
            break;
        if (*byte < 0x80)
            return number;
    }
    in->failed = true;
    return 0;
}

const char *tn_read_text(tn_reader *in)
{
    const unsigned char *end = in->size ? memchr(in->bytes, 0, in->size) : NULL;
    in->failed |= !end;
    return in->failed ? "" : tn_read_space(in, (size_t)(end - in->bytes) + 1);
}

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Decodes to `bytes + *size`, which has room for as many as the text, and adds to `*size`. White
// space is passed over. False if the text is not base64.
bool tn_decode_base64(const char *text, uint8_t *bytes, size_t *size);

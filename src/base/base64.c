#include "base/base64.h"

#include <string.h>

#define SPACES " \t\r\n"

bool tn_decode_base64(const char *text, uint8_t *bytes, size_t *size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0;
    int held = 0;
    for (; *text && *text != '='; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit && !strchr(SPACES, *text))
            return false;
        if (!digit)
            continue;
        bits = bits << 6 | (uint32_t)(digit - digits);
        if ((held += 6) >= 8)
            bytes[(*size)++] = (uint8_t)(bits >> (held -= 8));
    }
    return !text[strspn(text, "=" SPACES)];
}

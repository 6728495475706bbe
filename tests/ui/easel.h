// A small graphics device and a content folder, which the tests of one program share.
#pragma once

#include "support/test.h"

#include <tenon/sprites.h>

enum { EASEL_SIDE = 64 };

// Colours as 0xRRGGBB.
enum { BLACK = 0, RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, WHITE = 0xffffff };

typedef struct easel {
    const char *folder;
    tn_diagnostics *diagnostics;
    tn_content *content;
    tn_graphics *graphics;
    const tn_image *frame;
} easel;

// The group's set-up and tear-down. Each test then gets the easel as its state.
int easel_open(void **state);
int easel_close(void **state);

// Starts a black frame with no diagnostics.
easel *easel_begin(void **state);
// Ends the frame and reads it back.
void easel_end(easel *e);
uint32_t easel_pixel(const easel *e, int x, int y);
// The smallest rectangle around what is not black.
tn_rect easel_ink(const easel *e);
// The pixels of a square `side` wide: red and green above, blue and white below.
void easel_quarters(uint8_t *pixels, int side);

// The colours at the middles of a square's quarters, row by row.
#define assert_quarters(e, x, y, side, a, b, c, d)                                       \
    do {                                                                                 \
        assert_int_equal(easel_pixel(e, (x) + (side) / 4, (y) + (side) / 4), a);         \
        assert_int_equal(easel_pixel(e, (x) + 3 * (side) / 4, (y) + (side) / 4), b);     \
        assert_int_equal(easel_pixel(e, (x) + (side) / 4, (y) + 3 * (side) / 4), c);     \
        assert_int_equal(easel_pixel(e, (x) + 3 * (side) / 4, (y) + 3 * (side) / 4), d); \
    } while (0)

#define assert_ink(e, left, top, wide, high) \
    easel_check_ink(e, (tn_rect){left, top, wide, high}, __FILE__, __LINE__)
void easel_check_ink(const easel *e, tn_rect expected, const char *file, int line);

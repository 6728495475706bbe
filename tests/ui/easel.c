#include "easel.h"

#include "base/alloc.h"
#include "support/files.h"
#include "ui/content_kinds.h"

int easel_open(void **state)
{
    easel *e = *state = tn_new(NULL, easel);
    e->folder = test_folder();
    e->diagnostics = tn_diagnostics_create(NULL);
    e->content =
        tn_content_create(&(tn_content_def){.folder = e->folder, .diagnostics = e->diagnostics});
    e->graphics = tn_graphics_create(&(tn_graphics_def){.width = EASEL_SIDE,
                                                        .height = EASEL_SIDE,
                                                        .content = e->content,
                                                        .diagnostics = e->diagnostics});
    return e->graphics && tn_ui_register_content(e->content) ? 0 : -1;
}

int easel_close(void **state)
{
    easel *e = *state;
    tn_graphics_destroy(e->graphics);
    tn_content_destroy(e->content);
    tn_diagnostics_destroy(e->diagnostics);
    tn_delete(NULL, e);
    return 0;
}

easel *easel_begin(void **state)
{
    easel *e = *state;
    tn_diagnostics_clear(e->diagnostics);
    assert_true(tn_graphics_begin_frame(e->graphics, TN_BLACK));
    return e;
}

void easel_end(easel *e)
{
    tn_graphics_end_frame(e->graphics);
    e->frame = tn_graphics_read(e->graphics, TN_NO_TEXTURE);
    assert_non_null(e->frame);
}

uint32_t easel_pixel(const easel *e, int x, int y)
{
    const uint8_t *pixel = (const uint8_t *)e->frame->pixels + 4 * (y * e->frame->width + x);
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

tn_rect easel_ink(const easel *e)
{
    int left = e->frame->width, top = e->frame->height, right = 0, bottom = 0;
    for (int y = 0; y < e->frame->height; y++) {
        for (int x = 0; x < e->frame->width; x++) {
            if (easel_pixel(e, x, y) == BLACK)
                continue;
            left = TN_MIN(left, x);
            top = TN_MIN(top, y);
            right = TN_MAX(right, x + 1);
            bottom = TN_MAX(bottom, y + 1);
        }
    }
    return right ? (tn_rect){left, top, right - left, bottom - top} : (tn_rect){0};
}

void easel_quarters(uint8_t *pixels, int side)
{
    static const uint8_t colors[4][4] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}};
    for (int i = 0; i < side * side; i++)
        memcpy(pixels + 4 * i, colors[(i % side >= side / 2) + 2 * (i / side >= side / 2)], 4);
}

void easel_check_ink(const easel *e, tn_rect expected, const char *file, int line)
{
    tn_rect ink = easel_ink(e);
    test_check_near(ink.x, expected.x, 0, "the ink's left", file, line);
    test_check_near(ink.y, expected.y, 0, "the ink's top", file, line);
    test_check_near(ink.width, expected.width, 0, "the ink's width", file, line);
    test_check_near(ink.height, expected.height, 0, "the ink's height", file, line);
}

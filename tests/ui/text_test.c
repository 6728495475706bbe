#include "support/allocator.h"
#include "support/files.h"
#include "support/test.h"
#include "ui/content_kinds.h"
#include "ui/layout.h"

static tn_font *font;
static tn_layout layout;

static int open_font(void **state)
{
    *state = font = tn_font_create_default(NULL);
    return font ? 0 : -1;
}

static int close_font(void **state)
{
    tn_layout_free(&layout);
    tn_font_destroy(*state);
    return 0;
}

static tn_vec2 measure(const char *text, float width)
{
    return tn_font_measure(font, text, &(tn_text_style){.size = 20, .width = width});
}

static uint32_t lay_out(const char *text, float width, tn_align align)
{
    assert_true(tn_layout_text(&layout, font, text,
                               &(tn_text_style){.size = 20, .width = width, .align = align}));
    return layout.glyphs.count;
}

static uint32_t glyph_of(uint32_t code)
{
    hb_codepoint_t glyph = 0;
    assert_true(hb_font_get_nominal_glyph(font->shaper, code, &glyph));
    return glyph;
}

static void assert_glyphs(const char *text, const uint32_t *left_to_right)
{
    uint32_t count = lay_out(text, 0, TN_ALIGN_LEFT), i = 0;
    for (; left_to_right[i] && i < count; i++)
        assert_int_equal(layout.glyphs.items[i].glyph, glyph_of(left_to_right[i]));
    assert_true(i == count && !left_to_right[i]);
}

TEST(measures_are_the_fonts_own)
{
    // In DejaVu Sans an em is 2048 units, a digit 1303, and a line 2384.
    assert_near(measure("2024", 0).x, 4 * 20 * 1303 / 2048.0, 1e-3);
    assert_near(measure("2024", 0).y, 20 * 2384 / 2048.0, 1e-3);
    assert_near(measure("", 0).x, 0, 0);
    assert_near(measure("", 0).y, measure("x", 0).y, 0);
    assert_near(tn_font_measure(font, "1\n2", &(tn_text_style){20, .leading = 5}).y,
                2 * measure("1", 0).y + 5, 1e-3);
    assert_true(tn_font_measure(font, "2024", &(tn_text_style){20, .bold = true}).x >
                measure("2024", 0).x);
}

TEST(text_is_kerned_and_shaped)
{
    assert_true(measure("AV", 0).x < measure("A", 0).x + measure("V", 0).x - 0.5f);
    assert_int_equal(lay_out("fi", 0, TN_ALIGN_LEFT), 1);
    assert_near(measure("e\u0301", 0).x, measure("é", 0).x, 1e-3);
}

TEST(every_kind_of_line_end_ends_one_line)
{
    lay_out("a\nb\r\nc\rd\n", 0, TN_ALIGN_LEFT);
    assert_int_equal(layout.lines.count, 5);
    assert_int_equal(layout.glyphs.count, 4);
}

TEST(lines_wrap_between_words_and_drop_the_spaces)
{
    tn_vec2 wrapped = measure("one two   three", measure("one two", 0).x + 1);
    assert_near(wrapped.x, measure("one two", 0).x, 1e-3);
    assert_near(wrapped.y, 2 * measure("x", 0).y, 1e-3);
    assert_near(measure("well-known", measure("known", 0).x + 1).x, measure("known", 0).x, 1e-3);
}

TEST(text_fits_the_width_that_it_measured)
{
    const char *text = "A. V. Wavy Tom, AVAST: it fits exactly.";
    for (int width = 60; width < 500; width += 7) {
        tn_vec2 size = measure(text, (float)width);
        assert_true(size.x <= (float)width + 0.1f);
        assert_near(measure(text, size.x).y, size.y, 0);
    }
}

TEST(a_word_wider_than_the_line_is_split_but_never_a_letter_from_its_accent)
{
    lay_out("q\u0301q\u0301q\u0301", 1, TN_ALIGN_LEFT);
    assert_int_equal(layout.lines.count, 3);
    assert_int_equal(layout.lines.items[1].glyph_count, 2);
}

TEST(lines_are_aligned_within_the_width_or_the_widest_line)
{
    float digit = measure("1", 0).x;
    lay_out("1", 100, TN_ALIGN_CENTER);
    assert_near(layout.glyphs.items[0].pen.x, (100 - digit) / 2, 1e-3);
    lay_out("1\n111", 0, TN_ALIGN_RIGHT);
    assert_near(layout.glyphs.items[0].pen.x, 2 * digit, 1e-3);
}

TEST(right_to_left_runs_are_reversed_but_not_their_numbers)
{
    assert_glyphs("a אב ג z", (const uint32_t[]){'a', ' ', 0x5d2, ' ', 0x5d1, 0x5d0, ' ', 'z', 0});
    assert_glyphs("אב 1.5 xy!",
                  (const uint32_t[]){'!', 'x', 'y', ' ', '1', '.', '5', ' ', 0x5d1, 0x5d0, 0});
}

TEST(bad_bytes_and_missing_characters_become_replacements_and_the_rest_stays)
{
    assert_glyphs("a\xc3(\x80漢%n",
                  (const uint32_t[]){'a', 0xfffd, '(', 0xfffd, 0xfffd, '%', 'n', 0});
    assert_true(lay_out("\xf0\x9f", 0, TN_ALIGN_LEFT) > 0);
    assert_int_equal(layout.glyphs.items[0].glyph, glyph_of(0xfffd));
}

TEST(fonts_are_content_and_other_files_are_refused)
{
    size_t size = 0;
    const char *folder = test_folder(), *bytes = test_read(TEST_FONT, &size);
    test_write_bytes(folder, "good.ttf", bytes, size);
    test_write_bytes(folder, "cut.ttf", bytes, 300);
    tn_diagnostics *diagnostics = tn_diagnostics_create(NULL);
    tn_content *content =
        tn_content_create(&(tn_content_def){.folder = folder, .diagnostics = diagnostics});
    assert_true(tn_ui_register_content(content));

    const tn_font *loaded = tn_content_font(content, tn_content_load(content, "font", "good.ttf"));
    assert_near(tn_font_measure(loaded, "Tenon", &(tn_text_style){.size = 20}).x,
                measure("Tenon", 0).x, 0);
    assert_true(TN_IS_NULL(tn_content_load(content, "font", "cut.ttf")));
    assert_error(diagnostics, NULL, "cut.ttf", "TrueType");
    tn_content_destroy(content);
    tn_diagnostics_destroy(diagnostics);
}

TEST(running_out_of_memory_fails_the_layout_and_leaks_nothing)
{
    bool done = false;
    for (long n = 1; !done; n++) {
        test_allocator heap;
        tn_layout own = {.allocator = test_allocator_init(&heap)};
        heap.fail_at = n;
        done = tn_layout_text(&own, font, "one two three\nfour five six seven",
                              &(tn_text_style){20, .width = 70});
        assert_int_equal(done, heap.refused == 0);
        tn_layout_free(&own);
        assert_all_freed(&heap);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(measures_are_the_fonts_own),
        cmocka_unit_test(text_is_kerned_and_shaped),
        cmocka_unit_test(every_kind_of_line_end_ends_one_line),
        cmocka_unit_test(lines_wrap_between_words_and_drop_the_spaces),
        cmocka_unit_test(text_fits_the_width_that_it_measured),
        cmocka_unit_test(a_word_wider_than_the_line_is_split_but_never_a_letter_from_its_accent),
        cmocka_unit_test(lines_are_aligned_within_the_width_or_the_widest_line),
        cmocka_unit_test(right_to_left_runs_are_reversed_but_not_their_numbers),
        cmocka_unit_test(bad_bytes_and_missing_characters_become_replacements_and_the_rest_stays),
        cmocka_unit_test(fonts_are_content_and_other_files_are_refused),
        cmocka_unit_test(running_out_of_memory_fails_the_layout_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, open_font, close_font);
}

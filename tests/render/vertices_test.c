// The pages that vertices share.
#include "studio.h"

#include "render/device.h"

static tn_model_vertex vertices[60000];

static tn_vertex_span filled(studio *s, uint32_t count)
{
    tn_vertex_span span = {0};
    assert_true(tn_vertices_fill(s->graphics, &span, vertices, count));
    return span;
}

STUDIO_TEST(small_meshes_share_a_buffer_and_a_gap_is_used_again)
{
    tn_vertex_span spans[] = {filled(s, 100), filled(s, 200), filled(s, 300)};
    assert_ptr_equal(spans[0].buffer, spans[2].buffer);
    assert_int_equal(spans[2].first, 300);
    tn_vertices_release(s->graphics, &spans[1]);
    assert_true(tn_vertices_fill(s->graphics, &spans[1], vertices, 201));
    assert_int_equal(spans[1].first, 600);
    assert_true(tn_vertices_fill(s->graphics, &spans[0], vertices, 300));
    assert_int_equal(spans[0].first, 0);
    for (int i = 0; i < 3; i++)
        tn_vertices_release(s->graphics, &spans[i]);
    assert_int_equal(s->graphics->vertex_pages.count, 0);
}

STUDIO_TEST(spans_of_any_size_never_overlap_and_no_page_outlives_them)
{
    tn_vertex_span spans[12] = {0};
    for (uint32_t i = 0; i < 100; i++) {
        tn_vertex_span *span = &spans[tn_hash_with(i, 1) % TN_COUNT_OF(spans)];
        uint32_t count = tn_hash_with(i, 2) % TN_COUNT_OF(vertices) >> i % 8;
        assert_true(tn_vertices_fill(s->graphics, span, vertices, count));
        assert_int_equal(span->count, count);
        for (const tn_vertex_span *other = spans; other < spans + TN_COUNT_OF(spans); other++)
            assert_true(other == span || other->buffer != span->buffer ||
                        other->first >= span->first + count ||
                        span->first >= other->first + other->count);
    }
    for (size_t i = 0; i < TN_COUNT_OF(spans); i++)
        tn_vertices_release(s->graphics, &spans[i]);
    assert_int_equal(s->graphics->vertex_pages.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        studio_test(small_meshes_share_a_buffer_and_a_gap_is_used_again),
        studio_test(spans_of_any_size_never_overlap_and_no_page_outlives_them),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}

// The CPU's time to submit moving sprites, one call each, from tn_batch_begin to tn_batch_end.
// The floor fills the same quads in a plain loop. Neither side includes the driver's drawing.
#include "bench.h"

#include <tenon/sprites.h>

#include <stdlib.h>
#include <string.h>

enum { TEXTURES = 8, SIDE = 4, HALF = SIDE / 2, WIDTH = 320, HEIGHT = 180 };

typedef struct mover {
    tn_vec2 position, velocity;
    tn_color tint;
    float scale;
    uint16_t texture, frame;
} mover;

typedef struct picture {
    tn_texture texture;
    tn_vec2 size;
} picture;

static float random_unit(uint32_t *state)
{
    *state = *state * 1664525u + 1013904223u;
    return (float)(*state >> 8) / (1 << 24);
}

static void scatter(mover *movers, int count)
{
    uint32_t state = 1;
    for (mover *m = movers; m < movers + count; m++) {
        m->position.x = random_unit(&state) * WIDTH;
        m->position.y = random_unit(&state) * HEIGHT;
        m->velocity.x = random_unit(&state) - 0.5f;
        m->velocity.y = random_unit(&state) - 0.5f;
        m->tint = (tn_color){random_unit(&state), 1, 1, 1};
        m->scale = 0.5f + random_unit(&state);
        m->texture = (uint16_t)(random_unit(&state) * TEXTURES);
        m->frame = random_unit(&state) < 0.5f;
    }
}

static inline tn_vec2 move(mover *m)
{
    tn_vec2 position = {m->position.x + m->velocity.x, m->position.y + m->velocity.y};
    return m->position = position;
}

static inline void write_tint(tn_quad *quad, const mover *m)
{
    const float tint[4] = {m->tint.r, m->tint.g, m->tint.b, m->tint.a};
    for (int c = 0; c < 4; c++)
        quad->tint[c] = (uint8_t)(int)(tint[c] * 255 + 0.5f);
    quad->texture = m->texture;
    quad->form = TN_QUAD_WHOLE;
}

static void submit_whole(tn_sprite_batch *batch, mover *movers, int count, const picture *pictures)
{
    for (mover *m = movers; m < movers + count; m++)
        tn_batch_draw_at(batch, pictures[m->texture].texture, move(m), m->tint);
}

static void fill_whole(tn_quad *restrict quad, mover *restrict movers, int count,
                       const picture *pictures)
{
    for (mover *m = movers; m < movers + count; m++, quad++) {
        tn_vec2 size = pictures[m->texture].size;
        quad->corner = move(m);
        quad->across = (tn_vec2){size.x, 0};
        quad->down = (tn_vec2){0, size.y};
        quad->uv_from = (tn_vec2){0, 0};
        quad->uv_to = (tn_vec2){1, 1};
        write_tint(quad, m);
    }
}

// Here each sprite is one half of its texture, scaled about its middle.
static void submit_parts(tn_sprite_batch *batch, mover *movers, int count, const picture *pictures)
{
    tn_sprite sprite = tn_default_sprite(TN_NO_TEXTURE, (tn_vec2){0, 0});
    sprite.source = (tn_rect){0, 0, HALF, SIDE};
    sprite.origin = (tn_vec2){HALF / 2.0f, HALF};
    for (mover *m = movers; m < movers + count; m++) {
        sprite.texture = pictures[m->texture].texture;
        sprite.position = move(m);
        sprite.source.x = m->frame * HALF;
        sprite.scale = (tn_vec2){m->scale, m->scale};
        sprite.tint = m->tint;
        tn_batch_draw(batch, &sprite);
    }
}

static void fill_parts(tn_quad *restrict quad, mover *restrict movers, int count,
                       const picture *pictures)
{
    (void)pictures;
    for (mover *m = movers; m < movers + count; m++, quad++) {
        tn_vec2 position = move(m);
        quad->corner = (tn_vec2){position.x - HALF / 2.0f * m->scale, position.y - HALF * m->scale};
        quad->across = (tn_vec2){HALF * m->scale, 0};
        quad->down = (tn_vec2){0, SIDE * m->scale};
        quad->uv_from = (tn_vec2){0.5f * m->frame, 0};
        quad->uv_to = (tn_vec2){0.5f * m->frame + 0.5f, 1};
        write_tint(quad, m);
    }
}

static uint8_t *copy_of_frame(bench *b, tn_graphics *graphics)
{
    const tn_image *frame = tn_graphics_read(graphics, TN_NO_TEXTURE);
    uint8_t *copy = malloc(WIDTH * HEIGHT * 4);
    bench_check(b, frame && copy, "the frame cannot be read");
    return frame && copy ? memcpy(copy, frame->pixels, WIDTH * HEIGHT * 4) : copy;
}

static void compare(bench *b, void (*submit)(tn_sprite_batch *, mover *, int, const picture *),
                    void (*fill)(tn_quad *, mover *, int, const picture *))
{
    tn_graphics *graphics =
        tn_graphics_create(&(tn_graphics_def){.width = WIDTH, .height = HEIGHT});
    if (!graphics)
        bench_skip(b, "there is no graphics driver");
    picture pictures[TEXTURES];
    tn_quad_state state = {0};
    for (int i = 0; i < TEXTURES; i++) {
        uint8_t pixels[SIDE * SIDE * 4];
        memset(pixels, 255 - 20 * i, sizeof pixels);
        state.textures[i] =
            tn_texture_create(graphics, &(tn_texture_def){SIDE, SIDE, .pixels = pixels});
        pictures[i] = (picture){state.textures[i], {SIDE, SIDE}};
    }
    int count = bench_count(b, 100000);
    mover *ours = calloc((size_t)count, sizeof *ours),
          *plain = calloc((size_t)count, sizeof *plain);
    if (!ours || !plain)
        bench_skip(b, "there is not enough memory");
    scatter(ours, count);
    scatter(plain, count);

    // Both sides write to the driver's memory, just after it has drawn the other's frame.
    for (int round = 0; round < bench_rounds(b, 12); round++) {
        tn_graphics_begin_frame(graphics, TN_BLACK);
        double start = bench_now();
        tn_sprite_batch *batch = tn_batch_begin(graphics, NULL);
        submit(batch, ours, count, pictures);
        bool submitted = tn_batch_end(batch);
        bench_record(b, BENCH_TENON, (bench_now() - start) / count);
        bench_check(b, submitted && tn_graphics_end_frame(graphics), "the batch failed");
        uint8_t *our_frame = copy_of_frame(b, graphics);

        tn_graphics_begin_frame(graphics, TN_BLACK);
        tn_quad *quads = tn_graphics_reserve_quads(graphics, count, NULL);
        bench_check(b, quads, "there is no room for the floor's quads");
        start = bench_now();
        fill(quads, plain, count, pictures);
        bench_escape(quads);
        bench_record(b, BENCH_FLOOR, (bench_now() - start) / count);
        tn_graphics_draw_quads(graphics, &state, count);
        tn_graphics_end_frame(graphics);
        uint8_t *plain_frame = copy_of_frame(b, graphics);

        // The two round a tint that lies exactly between two bytes differently.
        int worst = 0;
        for (int i = 0; i < WIDTH * HEIGHT * 4; i++)
            worst |= abs(our_frame[i] - plain_frame[i]);
        bench_check(b, worst <= 1, "the batch and the floor drew different pictures");
        free(our_frame);
        free(plain_frame);
    }
    free(ours);
    free(plain);
    tn_graphics_destroy(graphics);
}

BENCH_CASE(sprites, "ns/sprite", BENCH_NO_TARGET, 1.5)
{
    compare(b, submit_whole, fill_whole);
}

BENCH_CASE(sprites_from_sheets, "ns/sprite", BENCH_NO_TARGET, BENCH_NO_TARGET)
{
    compare(b, submit_parts, fill_parts);
}

#include "ui/batch.h"

#include "render/extension.h"

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define NO_HANDLE UINT64_MAX

enum { LEAST_ROOM = 256, QUADS_AHEAD = 48 };

static inline tn_binding *binding_of(tn_sprite_batch *batch, tn_texture texture)
{
    return &batch->bindings[texture.index % TN_BINDING_COUNT];
}

void tn_batch_fail(tn_sprite_batch *batch, const char *code, const char *message)
{
    batch->failed = true;
    tn_error(batch->diagnostics, TN_NOWHERE, code, "%s", message);
}

// Draws what has been written, and lets go of the room and the textures. The device calls this too,
// before anything that would take either away.
static void flush(void *state)
{
    tn_sprite_batch *batch = state;
    int count = batch->first ? (int)(batch->next - batch->first) : 0;
    uint32_t slot_count = batch->slot_count;
    batch->first = batch->next = batch->end = NULL;
    batch->slot_count = 0;
    for (uint32_t i = 0; i < slot_count; i++)
        binding_of(batch, batch->state.textures[i])->handle = NO_HANDLE;
    if (count == 0)
        return;
    for (uint32_t i = slot_count; i < TN_MAX_QUAD_TEXTURES; i++)
        batch->state.textures[i] = TN_NO_TEXTURE;
    batch->failed |= !tn_graphics_draw_quads(batch->graphics, &batch->state, count);
}

static void destroy(void *state)
{
    tn_sprite_batch *batch = state;
    tn_atlas_free(&batch->atlas);
    tn_layout_free(&batch->layout);
    tn_font_destroy(batch->default_font);
    tn_array_free(batch->allocator, &batch->waiting);
    tn_array_free(batch->allocator, &batch->order);
    tn_array_free(batch->allocator, &batch->keyed);
    tn_delete(batch->allocator, batch);
}

static tn_sprite_batch *batch_of(tn_graphics *graphics)
{
    tn_graphics_extension *extension = tn_graphics_sprites(graphics);
    if (extension->state)
        return extension->state;

    const tn_graphics_def *setup = tn_graphics_setup(graphics);
    tn_sprite_batch *batch = tn_new(setup->allocator, tn_sprite_batch);
    if (!batch) {
        tn_error(setup->diagnostics, TN_NOWHERE, "out-of-memory",
                 "out of memory for the sprite batch");
        return NULL;
    }
    batch->graphics = batch->atlas.graphics = graphics;
    batch->diagnostics = setup->diagnostics;
    batch->allocator = batch->atlas.allocator = batch->layout.allocator = setup->allocator;
    for (int i = 0; i < TN_BINDING_COUNT; i++)
        batch->bindings[i].handle = NO_HANDLE;
    *extension = (tn_graphics_extension){batch, flush, destroy};
    return batch;
}

tn_sprite_batch *tn_batch_begin(tn_graphics *graphics, const tn_batch_def *def)
{
    tn_sprite_batch *batch = graphics ? batch_of(graphics) : NULL;
    if (!batch)
        return NULL;
    if (batch->open) {
        tn_batch_fail(
            batch, "batch-open",
            "the sprite batch is already open; call tn_batch_end before the next tn_batch_begin");
        // Otherwise one forgotten end would stop all drawing for good.
        tn_batch_end(batch);
        return NULL;
    }
    tn_batch_def use = def ? *def : (tn_batch_def){0};
    tn_affine_2d m = use.transform;
    if (m.x.x == 0 && m.x.y == 0 && m.y.x == 0 && m.y.y == 0 && m.origin.x == 0 && m.origin.y == 0)
        m.x.x = m.y.y = 1;
    tn_atlas_trim(&batch->atlas);
    batch->state = (tn_quad_state){.blend = use.blend,
                                   .sampler = use.sampler,
                                   .transform = m,
                                   .clipped = use.clipped,
                                   .scissor = use.scissor};
    batch->sort = use.sort;
    batch->open = true;
    batch->failed = false;
    return batch;
}

float tn_batch_zoom(const tn_sprite_batch *batch)
{
    tn_affine_2d m = batch->state.transform;
    return fmaxf(hypotf(m.x.x, m.x.y), hypotf(m.y.x, m.y.y));
}

static uint64_t handle_of(tn_texture texture)
{
    return (uint64_t)texture.generation << 32 | texture.index;
}

static bool describe(tn_sprite_batch *batch, tn_texture texture, tn_binding *binding)
{
    tn_size size =
        TN_IS_NULL(texture) ? (tn_size){1, 1} : tn_texture_size(batch->graphics, texture);
    if (size.width == 0) {
        tn_batch_fail(batch, "stale-texture", "a sprite's texture has been destroyed");
        return false;
    }
    float width = (float)size.width, height = (float)size.height;
    *binding = (tn_binding){
        NO_HANDLE, {1 / width, 1 / height}, {.across.x = width, .down.y = height, .uv_to = {1, 1}}};
    return true;
}

// Orders as the floats do.
static uint32_t sortable(float depth)
{
    uint32_t bits;
    depth += 0.0f; // Negative zero becomes zero.
    memcpy(&bits, &depth, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000u;
}

static tn_quad *wait_for_sort(tn_sprite_batch *batch, tn_texture texture, float depth)
{
    uint32_t index = batch->waiting.count;
    uint32_t key = batch->sort == TN_SORT_TEXTURE
                       ? texture.index
                       : sortable(batch->sort == TN_SORT_BACK_TO_FRONT ? -depth : depth);
    // The second half of `order` is the sort's scratch.
    if (!tn_array_reserve(batch->allocator, &batch->order, 2 * ((size_t)index + 1)) ||
        !tn_array_push(batch->allocator, &batch->waiting, (tn_waiting_quad){.texture = texture})) {
        tn_batch_fail(batch, "out-of-memory", "out of memory for sprites to sort");
        return NULL;
    }
    batch->order.items[index] = (tn_sort_item){key, index};
    return &batch->waiting.items[index].quad;
}

// Makes room for a quad, and fills in the texture's binding. NULL on failure.
static __attribute__((noinline)) tn_quad *claim_slowly(tn_sprite_batch *batch, tn_texture texture,
                                                       float depth)
{
    if (!batch->open) {
        tn_batch_fail(batch, "batch-closed",
                      "the sprite batch is closed; draw between tn_batch_begin and tn_batch_end");
        return NULL;
    }
    tn_binding *binding = binding_of(batch, texture);
    if (!describe(batch, texture, binding))
        return NULL;
    if (batch->sort != TN_SORT_NONE)
        return wait_for_sort(batch, texture, depth);

    uint32_t slot = 0;
    while (slot < batch->slot_count && handle_of(batch->state.textures[slot]) != handle_of(texture))
        slot++;
    if (slot == TN_MAX_QUAD_TEXTURES || batch->next == batch->end) {
        flush(batch);
        slot = 0;
        int room = 0;
        tn_quad *first = tn_graphics_reserve_quads(batch->graphics, LEAST_ROOM, &room);
        batch->failed |= !first;
        if (!first)
            return NULL;
        batch->first = batch->next = first;
        batch->end = first + room - QUADS_AHEAD; // Keeps take_next's look ahead in the room.
    }
    batch->state.textures[slot] = texture;
    batch->slot_count = TN_MAX(batch->slot_count, slot + 1);
    binding->handle = handle_of(texture);
    binding->whole.texture = (uint16_t)slot;
    return batch->next++;
}

static inline bool is_ready(tn_sprite_batch *batch, tn_texture texture)
{
    return binding_of(batch, texture)->handle == handle_of(texture) && batch->next != batch->end;
}

// The driver's memory is never in the cache, so it is fetched well before it is written.
static inline tn_quad *take_next(tn_sprite_batch *batch)
{
    __builtin_prefetch(batch->next + QUADS_AHEAD, 1);
    return batch->next++;
}

static inline tn_quad *claim(tn_sprite_batch *batch, tn_texture texture, float depth)
{
    return TN_LIKELY(is_ready(batch, texture)) ? take_next(batch)
                                               : claim_slowly(batch, texture, depth);
}

static inline void pack_tint(void *bytes, tn_color color)
{
#ifdef __SSE2__
    __m128i wide = _mm_cvtps_epi32(
        _mm_mul_ps(_mm_setr_ps(color.r, color.g, color.b, color.a), _mm_set1_ps(255)));
    __m128i narrow = _mm_packs_epi32(wide, wide);
    int packed = _mm_cvtsi128_si32(_mm_packus_epi16(narrow, narrow));
    memcpy(bytes, &packed, 4);
#else
    const float channels[4] = {color.r, color.g, color.b, color.a};
    for (int i = 0; i < 4; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)lrintf(fminf(fmaxf(channels[i], 0), 1) * 255);
#endif
}

// Leaves out the rotation and the flip. It writes member by member, since copying a whole quad that
// was just put together on the stack stalls the processor for longer than all the rest takes.
static inline void write_upright(tn_quad *restrict quad, const tn_sprite *restrict sprite,
                                 const tn_binding *restrict binding)
{
    tn_vec2 size = {binding->whole.across.x, binding->whole.down.y}, from = {0, 0}, to = {1, 1};
    if (sprite->source.width) {
        tn_vec2 start = {(float)sprite->source.x, (float)sprite->source.y};
        size = (tn_vec2){(float)sprite->source.width, (float)sprite->source.height};
        from = (tn_vec2){start.x * binding->texel.x, start.y * binding->texel.y};
        to =
            (tn_vec2){(start.x + size.x) * binding->texel.x, (start.y + size.y) * binding->texel.y};
    }
    quad->corner.x = sprite->position.x - sprite->origin.x * sprite->scale.x;
    quad->corner.y = sprite->position.y - sprite->origin.y * sprite->scale.y;
    quad->across = (tn_vec2){size.x * sprite->scale.x, 0};
    quad->down = (tn_vec2){0, size.y * sprite->scale.y};
    quad->uv_from = from;
    quad->uv_to = to;
    pack_tint(quad->tint, sprite->tint);
    quad->texture = binding->whole.texture;
    quad->form = TN_QUAD_WHOLE;
}

// `outer` may be NULL.
static __attribute__((noinline)) void draw_any(tn_sprite_batch *batch, const tn_sprite *sprite,
                                               const tn_affine_2d *outer)
{
    tn_quad *room = claim(batch, sprite->texture, sprite->depth), quad;
    if (!room)
        return;
    write_upright(&quad, sprite, binding_of(batch, sprite->texture));
    if (sprite->rotation != 0) {
        tn_affine_2d turn =
            tn_affine_2d_compose(sprite->position, sprite->rotation, (tn_vec2){1, 1});
        quad.corner = tn_affine_2d_point(turn, (tn_vec2){-sprite->origin.x * sprite->scale.x,
                                                         -sprite->origin.y * sprite->scale.y});
        quad.across = tn_affine_2d_direction(turn, quad.across);
        quad.down = tn_affine_2d_direction(turn, quad.down);
    }
    bool mirrored = sprite->flip & TN_FLIP_HORIZONTAL, inverted = sprite->flip & TN_FLIP_VERTICAL;
    room->corner = outer ? tn_affine_2d_point(*outer, quad.corner) : quad.corner;
    room->across = outer ? tn_affine_2d_direction(*outer, quad.across) : quad.across;
    room->down = outer ? tn_affine_2d_direction(*outer, quad.down) : quad.down;
    room->uv_from = (tn_vec2){mirrored ? quad.uv_to.x : quad.uv_from.x,
                              inverted ? quad.uv_to.y : quad.uv_from.y};
    room->uv_to = (tn_vec2){mirrored ? quad.uv_from.x : quad.uv_to.x,
                            inverted ? quad.uv_from.y : quad.uv_to.y};
    memcpy(room->tint, quad.tint, sizeof quad.tint);
    room->texture = quad.texture;
    room->form = quad.form;
}

// An upright sprite takes a path with no call in it, and so needs no stack frame.
void tn_batch_draw(tn_sprite_batch *batch, const tn_sprite *sprite)
{
    if (TN_UNLIKELY(!batch || !sprite))
        return;
    if (TN_UNLIKELY(!is_ready(batch, sprite->texture)) || TN_UNLIKELY(sprite->flip) ||
        TN_UNLIKELY(sprite->rotation != 0))
        draw_any(batch, sprite, NULL);
    else
        write_upright(take_next(batch), sprite, binding_of(batch, sprite->texture));
}

void tn_batch_draw_under(tn_sprite_batch *batch, const tn_sprite *sprite, tn_affine_2d transform)
{
    if (batch && sprite)
        draw_any(batch, sprite, &transform);
}

static inline void write_whole(tn_quad *quad, const tn_binding *binding, tn_vec2 position,
                               uint32_t tint)
{
    const size_t shape = offsetof(tn_quad, tint) - offsetof(tn_quad, across);
    quad->corner = position;
    memcpy((char *)quad + offsetof(tn_quad, across),
           (const char *)&binding->whole + offsetof(tn_quad, across), shape);
    memcpy(quad->tint, &tint, sizeof tint);
    quad->texture = binding->whole.texture;
    quad->form = binding->whole.form;
}

static __attribute__((noinline)) void draw_at_slowly(tn_sprite_batch *batch, tn_texture texture,
                                                     tn_vec2 position, uint32_t tint)
{
    tn_quad *quad = batch ? claim_slowly(batch, texture, 0) : NULL;
    if (quad)
        write_whole(quad, binding_of(batch, texture), position, tint);
}

void tn_batch_draw_at(tn_sprite_batch *batch, tn_texture texture, tn_vec2 position, tn_color tint)
{
    uint32_t packed;
    pack_tint(&packed, tint);
    if (TN_LIKELY(batch) && TN_LIKELY(is_ready(batch, texture)))
        write_whole(take_next(batch), binding_of(batch, texture), position, packed);
    else
        draw_at_slowly(batch, texture, position, packed);
}

void tn_batch_draw_in(tn_sprite_batch *batch, tn_texture texture, tn_box box, tn_color tint)
{
    tn_quad quad = {{box.x, box.y}, {box.width, 0}, {0, box.height}, .uv_to = {1, 1}};
    if (batch)
        tn_batch_add(batch, texture, quad, tint, 0);
}

static void add_tinted(tn_sprite_batch *batch, tn_texture texture, tn_quad quad, float depth)
{
    tn_quad *room = claim(batch, texture, depth);
    quad.texture = binding_of(batch, texture)->whole.texture;
    if (room)
        *room = quad;
}

void tn_batch_add(tn_sprite_batch *batch, tn_texture texture, tn_quad quad, tn_color tint,
                  float depth)
{
    pack_tint(quad.tint, tint);
    add_tinted(batch, texture, quad, depth);
}

bool tn_batch_end(tn_sprite_batch *batch)
{
    if (!batch)
        return false;
    if (!batch->open)
        tn_batch_fail(batch, "batch-closed",
                      "tn_batch_end was called with no tn_batch_begin before it");
    uint32_t count = batch->waiting.count;
    batch->sort = TN_SORT_NONE;
    batch->waiting.count = 0;
    const tn_sort_item *order =
        count ? tn_sort_by_key(batch->order.items, batch->order.items + count, count) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        const tn_waiting_quad *waiting = &batch->waiting.items[order[i].index];
        add_tinted(batch, waiting->texture, waiting->quad, 0);
    }
    flush(batch);
    batch->open = false;
    return !batch->failed;
}

// Drawables, and keeping their pieces where their objects are.
#include "render/scenery.h"

#include <tenon/object.h>

tn_drawable_def tn_default_drawable_def(void)
{
    return (tn_drawable_def){
        .local = TN_AFFINE_IDENTITY, .tiling = {1, 1}, .color = {1, 1, 1, 1}, .casts_shadow = true};
}

static void note_damage(tn_scenery *scenery, tn_box box)
{
    if (box.extent.x < 0 || scenery->damage_count > TN_MAX_DAMAGE)
        return;
    if (scenery->damage_count < TN_MAX_DAMAGE)
        scenery->damage[scenery->damage_count] = box;
    scenery->damage_count++;
}

static void move_piece(tn_scenery *scenery, uint32_t slot, tn_box box)
{
    if (scenery->pieces.items[slot].casts_shadow) {
        note_damage(scenery, scenery->boxes.items[slot]);
        note_damage(scenery, box);
    }
    scenery->boxes.items[slot] = box;
    scenery->blocks.items[slot / TN_BLOCK].dirty = scenery->has_dirty_blocks = true;
    scenery->revision++;
}

static void strip(tn_scenery *scenery, tn_drawable *drawable)
{
    for (uint32_t slot = drawable->first_piece; slot != TN_NONE;
         slot = scenery->pieces.items[slot].next) {
        move_piece(scenery, slot, TN_EMPTY_BOX);
        tn_batch_release(scenery, scenery->pieces.items[slot].batch);
        tn_slots_give_back(&scenery->piece_slots, slot);
    }
    if (drawable->mesh != TN_NONE)
        tn_mesh_release(scenery, drawable->mesh);
    drawable->first_piece = drawable->mesh = TN_NONE;
}

static bool take_piece(tn_scenery *scenery, uint32_t *slot)
{
    const tn_allocator *allocator = scenery->allocator;
    size_t most = (size_t)scenery->piece_slots.used + 1;
    return tn_array_extend(allocator, &scenery->boxes, most) &&
           tn_array_extend(allocator, &scenery->instances, most) &&
           tn_array_extend(allocator, &scenery->blocks, (most + TN_BLOCK - 1) / TN_BLOCK) &&
           tn_slots_take(allocator, &scenery->piece_slots, &scenery->pieces, slot);
}

static uint16_t to_unorm(float value)
{
    return value > 0 ? (uint16_t)lrintf(fminf(value, 1) * 65535) : 0;
}

static bool add_piece(tn_scenery *scenery, tn_drawable *drawable, uint32_t part,
                      const tn_drawable_def *def)
{
    tn_batch_key key = {drawable->mesh, part, def->texture, def->color.a < 1, def->unlit};
    uint32_t batch = tn_batch_acquire(scenery, key), slot;
    if (batch == TN_NONE)
        return false;
    if (!take_piece(scenery, &slot)) {
        tn_batch_release(scenery, batch);
        return tn_scenery_out_of_memory(scenery);
    }
    const tn_model_material *material =
        &scenery->meshes.items[drawable->mesh].parts.items[part].source.material;
    tn_vec3 color = tn_vec3_mul(tn_linear_color(def->color), tn_linear_color(material->color));
    float alpha = def->color.a * (material->alpha_mode == TN_ALPHA_OPAQUE ? 1 : material->color.a);
    scenery->instances.items[slot] = (tn_instance){
        .color = {to_unorm(color.x), to_unorm(color.y), to_unorm(color.z), to_unorm(alpha)},
        .tiling = def->tiling};
    scenery->boxes.items[slot] = TN_EMPTY_BOX;
    scenery->pieces.items[slot] = (tn_piece){
        .batch = batch,
        .next = drawable->first_piece,
        .casts_shadow = def->casts_shadow && !scenery->batches.items[batch].finish.blended};
    drawable->first_piece = slot;
    return true;
}

static bool dress(tn_scenery *scenery, tn_drawable *drawable, const tn_drawable_def *def)
{
    tn_mesh_key key = {.borrowed = def->mesh};
    if (!key.borrowed && !TN_IS_NULL(def->model))
        key.asset = def->model;
    else if (!key.borrowed)
        key.primitive = def->primitive;
    drawable->object = def->object;
    drawable->local = def->local;
    if ((drawable->mesh = tn_mesh_acquire(scenery, key)) == TN_NONE)
        return false;
    for (uint32_t part = 0; part < scenery->meshes.items[drawable->mesh].parts.count; part++) {
        if (!add_piece(scenery, drawable, part, def))
            return false;
    }
    return true;
}

// The list has room for every slot.
static void unsettle(tn_scenery *scenery, uint32_t index)
{
    if (!scenery->drawables.items[index].unsettled)
        scenery->unsettled.items[scenery->unsettled.count++] = index;
    scenery->drawables.items[index].unsettled = true;
}

bool tn_drawable_set(tn_world *world, tn_drawable_id *id, const tn_drawable_def *def)
{
    tn_scenery *scenery = tn_scenery_of(world);
    if (!scenery)
        return false;
    if (tn_slots_hold(&scenery->drawable_slots, *id)) {
        strip(scenery, &scenery->drawables.items[id->index]);
    } else {
        uint32_t index;
        if (!tn_array_reserve(scenery->allocator, &scenery->unsettled,
                              (size_t)scenery->drawable_slots.used + 1) ||
            !tn_slots_take(scenery->allocator, &scenery->drawable_slots, &scenery->drawables,
                           &index))
            return tn_scenery_out_of_memory(scenery);
        *id = (tn_drawable_id){index, tn_slots_generation(&scenery->drawable_slots, index)};
        scenery->drawables.items[index].first_piece = TN_NONE;
        scenery->is_framed = false;
    }
    if (!dress(scenery, &scenery->drawables.items[id->index], def)) {
        tn_drawable_remove(world, *id);
        *id = (tn_drawable_id){0};
        return false;
    }
    unsettle(scenery, id->index);
    tn_world_request_redraw(world);
    return true;
}

void tn_drawable_remove(tn_world *world, tn_drawable_id id)
{
    tn_scenery *scenery = TN_IS_NULL(id) ? NULL : tn_scenery_find(world);
    if (!scenery || !tn_slots_hold(&scenery->drawable_slots, id))
        return;
    strip(scenery, &scenery->drawables.items[id.index]);
    tn_slots_give_back(&scenery->drawable_slots, id.index);
    tn_world_request_redraw(world);
}

void tn_drawable_moved(tn_world *world, tn_drawable_id id)
{
    tn_scenery *scenery = TN_IS_NULL(id) ? NULL : tn_scenery_find(world);
    if (scenery && tn_slots_hold(&scenery->drawable_slots, id))
        unsettle(scenery, id.index);
}

void tn_drawable_reshaped(tn_world *world, tn_drawable_id id)
{
    tn_scenery *scenery = TN_IS_NULL(id) ? NULL : tn_scenery_find(world);
    if (!scenery || !tn_slots_hold(&scenery->drawable_slots, id))
        return;
    tn_mesh *mesh = &scenery->meshes.items[scenery->drawables.items[id.index].mesh];
    const tn_model *model = mesh->key.borrowed;
    if (!model)
        return;
    tn_each (part, &mesh->parts) {
        tn_vec3 low = TN_NO_LOW, high = TN_NO_HIGH;
        const uint32_t *indices = model->indices + part->source.first_index;
        for (uint32_t i = 0; i < part->source.index_count; i++)
            tn_box_enclose((tn_box){.center = model->vertices[indices[i]].position}, &low, &high);
        part->box = tn_box_between(low, high);
    }
    mesh->uploaded = false;
    unsettle(scenery, id.index);
}

static void set_row(float row[4], float x, float y, float z, float w)
{
    row[0] = x, row[1] = y, row[2] = z, row[3] = w;
}

static void place(tn_scenery *scenery, const tn_drawable *drawable, float alpha)
{
    tn_affine m = drawable->local;
    if (!TN_IS_NULL(drawable->object))
        m = tn_affine_mul(tn_interpolated(scenery->world, drawable->object, alpha), m);
    bool mirrored = tn_vec3_dot(tn_vec3_cross(m.x, m.y), m.z) < 0;
    const tn_mesh_part *parts = scenery->meshes.items[drawable->mesh].parts.items;
    for (uint32_t slot = drawable->first_piece; slot != TN_NONE;
         slot = scenery->pieces.items[slot].next) {
        tn_piece *piece = &scenery->pieces.items[slot];
        tn_instance *instance = &scenery->instances.items[slot];
        set_row(instance->rows[0], m.x.x, m.y.x, m.z.x, m.origin.x);
        set_row(instance->rows[1], m.x.y, m.y.y, m.z.y, m.origin.y);
        set_row(instance->rows[2], m.x.z, m.y.z, m.z.z, m.origin.z);
        piece->mirrored = mirrored;
        move_piece(scenery, slot,
                   tn_box_transform(parts[scenery->batches.items[piece->batch].key.part].box, m));
    }
}

// A drawable stays in the list while its object is between two places.
static void settle(tn_scenery *scenery, float alpha)
{
    uint32_t kept = 0;
    tn_each (index, &scenery->unsettled) {
        tn_drawable *drawable = &scenery->drawables.items[*index];
        bool exists = tn_slots_in_use(&scenery->drawable_slots, *index);
        if (exists)
            place(scenery, drawable, alpha);
        drawable->unsettled = exists && tn_moved(scenery->world, drawable->object);
        if (drawable->unsettled)
            scenery->unsettled.items[kept++] = *index;
    }
    scenery->unsettled.count = kept;
}

static void bound_block(tn_scenery *scenery, uint32_t block)
{
    tn_vec3 low = TN_NO_LOW, high = TN_NO_HIGH;
    uint32_t end = TN_MIN((block + 1) * TN_BLOCK, scenery->piece_slots.all.count);
    for (uint32_t slot = block * TN_BLOCK; slot < end; slot++)
        tn_box_enclose(scenery->boxes.items[slot], &low, &high);
    scenery->blocks.items[block] = (tn_block){.box = tn_box_between(low, high)};
}

bool tn_pieces_update(tn_scenery *scenery, float alpha)
{
    settle(scenery, alpha);
    tn_buffer *buffer = &scenery->instance_buffer;
    bool is_new = !buffer->buffer || buffer->size < scenery->instances.count * sizeof(tn_instance);
    if (is_new &&
        !tn_buffer_fit(scenery->graphics, buffer, SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ,
                       scenery->instances.capacity * sizeof(tn_instance)))
        return false;
    if (!is_new && !scenery->has_dirty_blocks)
        return true;
    scenery->has_dirty_blocks = false;

    // Blocks that lie near each other go in one copy, which is cheaper than one for each.
    enum { GAP = 4 };
    bool uploaded = true;
    for (uint32_t block = 0; block < scenery->blocks.count; block++) {
        if (!is_new && !scenery->blocks.items[block].dirty)
            continue;
        uint32_t first = block;
        for (uint32_t next = block; next < scenery->blocks.count && next <= block + GAP; next++) {
            if (is_new || scenery->blocks.items[next].dirty)
                bound_block(scenery, block = next);
        }
        size_t from = (size_t)first * TN_BLOCK,
               to = TN_MIN((block + 1) * TN_BLOCK, scenery->instances.count);
        uploaded &=
            tn_upload_bytes(scenery->graphics, buffer, from * sizeof(tn_instance),
                            &scenery->instances.items[from], (to - from) * sizeof(tn_instance));
    }
    return uploaded;
}

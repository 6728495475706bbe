#include "components/visual/group.h"

static bool has_model(const Visual *self)
{
    return !TN_IS_NULL(self->model.name) || !TN_IS_NULL(self->model.path);
}

static void hide(Visual *self, const tn_tick *tick)
{
    tn_drawable_remove(tick->world, self->drawable_);
    self->drawable_ = (tn_drawable_id){0};
}

static void show(Visual *self, const tn_tick *tick)
{
    tn_drawable_def def = {
        .object = tick->object,
        .local = tn_affine_compose(self->offset, tn_quat_from_euler(self->rotation), self->scale),
        .model = tn_load_asset(tick->world, tick->self, "model", self->model),
        .primitive = self->shape,
        .texture = tn_load_asset(tick->world, tick->self, "texture", self->texture),
        .tiling = self->tiling,
        .color = self->color,
        .unlit = self->unlit,
        .casts_shadow = self->shadow,
        .emissive = self->emissive,
        .metallic = self->metallic,
        .roughness = self->roughness,
    };
    if (def.model.index == self->posed_from_.index &&
        def.model.generation == self->posed_from_.generation)
        def.mesh = self->posed_;
    if (has_model(self) && TN_IS_NULL(def.model))
        hide(self, tick);
    else
        tn_drawable_set(tick->world, &self->drawable_, &def);
}

void tn_visual_wear(tn_world *world, tn_ref visual, const tn_model *posed, tn_loaded from)
{
    Visual *self = tn_deref(world, visual, Visual);
    if (!self)
        return;
    self->posed_ = posed;
    self->posed_from_ = from;
    if (!TN_IS_NULL(self->drawable_))
        show(self, &(tn_tick){.world = world, .object = visual.object, .self = visual});
}

static void refresh(Visual *run, int count, const tn_tick *tick)
{
    if (!tn_world_is_drawn(tick->world))
        return;
    for (int i = 0; i < count; i++) {
        tn_tick one = *tick;
        one.self = tn_tick_ref(tick, i);
        one.object = one.self.object;
        if (run[i].visible && tn_enabled(tick->world, one.self))
            show(&run[i], &one);
        else
            hide(&run[i], &one);
    }
}

static bool describe(tn_world *world, tn_ref ref, tn_shape *shape)
{
    static const tn_shape_kind kinds[] = {
        [TN_PRIMITIVE_BOX] = TN_SHAPE_BOX,         [TN_PRIMITIVE_SPHERE] = TN_SHAPE_SPHERE,
        [TN_PRIMITIVE_CAPSULE] = TN_SHAPE_CAPSULE, [TN_PRIMITIVE_CYLINDER] = TN_SHAPE_CYLINDER,
        [TN_PRIMITIVE_CONE] = TN_SHAPE_CONE,       [TN_PRIMITIVE_PLANE] = TN_SHAPE_PLANE,
    };
    const Visual *self = tn_deref(world, ref, Visual);
    if (!self || (unsigned)self->shape > TN_PRIMITIVE_PLANE)
        return false;
    *shape = (tn_shape){.kind = has_model(self) ? TN_SHAPE_MODEL : kinds[self->shape],
                        .size = self->scale,
                        .rotation = self->rotation,
                        .offset = self->offset,
                        .model = self->model};
    if (shape->kind == TN_SHAPE_CAPSULE)
        shape->size.y *= 2;
    return true;
}

static const Shape as_shape = {describe};

TN_COMPONENT(Visual, "Draws a model or a built-in shape. Bodies take its shape unless there is a Collider.",
    TN_FIELD(model, "The model to draw, in place of a shape.", .asset = "model"),
    TN_ENUM(shape, "box sphere capsule cylinder cone plane",
        "What it draws without a model. Each is centred and 1 m across; a capsule is 2 m tall."),
    TN_FIELD(color, "Multiplies the colours of the model and the texture. Alpha below 1 is see-through.",
        .initial_text = "white"),
    TN_FIELD(texture, "An image to wear, in place of the model's own.", .asset = "texture"),
    TN_FIELD(tiling, "How often the texture repeats across and down.", .initial = 1, .uniform = true),
    TN_FIELD(position, "Sets the position of the object itself.", .unit = "m", .places_object = true),
    TN_FIELD(offset, "Moves the model within its object.", .unit = "m"),
    TN_FIELD(rotation, "Turns the model within its object.", .unit = "degrees"),
    TN_FIELD(scale, "Scales the model within its object.", .initial = 1, .uniform = true),
    TN_FIELD(visible, "When false it is not drawn, but still gives its shape.", .initial = 1),
    TN_FIELD(unlit, "Shows its colours as they are, whatever the light."),
    TN_FIELD(shadow, "It casts a shadow.", .initial = 1),
    TN_FIELD(emissive, "A colour that it gives off by itself. It lights nothing else.", .initial_text = "black"),
    TN_FIELD(metallic, "Of a shape: 1 is a metal, which reflects the sky in its colour.", .min = 0, .max = 1),
    TN_FIELD(roughness, "Of a shape: from a mirror finish at 0 to matte at 1.", .initial = 0.7, .min = 0, .max = 1),
    TN_PROVIDES(Shape, &as_shape, .fallback = true),
    TN_ENABLE(refresh),
    TN_CHANGED(refresh),
    TN_DISABLE(hide));

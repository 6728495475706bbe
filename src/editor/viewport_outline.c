// The line round what is selected. Its silhouette is drawn into a mask, the mask is spread a little
// to each side, and the silhouette is cut out of that again.
#include "editor/viewport.h"

enum { WIDTH = 2, MOST_TRIANGLES = 1 << 20 };

typedef struct tracing {
    tn_viewport *viewport;
    tn_affine to_eye;
    float scale; // Pixels for each metre, in perspective at a depth of one.
    tn_vec3 low, high;
} tracing;

static void add_fan(tracing *self, const tn_vec3 *pixels, int count)
{
    tn_viewport *viewport = self->viewport;
    for (int i = 0; i < count; i++)
        tn_enclose_point(pixels[i], &self->low, &self->high);
    for (int i = 2; i < count && viewport->silhouette.count < MOST_TRIANGLES; i++) {
        tn_vec3 a = pixels[0], b = tn_vec3_sub(pixels[i - 1], a), c = tn_vec3_sub(pixels[i], a);
        tn_quad triangle = {{a.x, a.y},
                            {b.x, b.y},
                            {c.x, c.y},
                            .tint = {255, 255, 255, 255},
                            .form = TN_QUAD_TRIANGLE};
        if (!tn_array_push(NULL, &viewport->silhouette, triangle))
            return;
    }
}

static tn_vec3 pixel_of(const tracing *self, tn_vec3 seen)
{
    const tn_viewport *viewport = self->viewport;
    float scale = self->scale / (viewport->view.lens.orthographic ? 1 : -seen.z);
    return (tn_vec3){viewport->rect.width / 2 + seen.x * scale,
                     viewport->rect.height / 2 - seen.y * scale, 0};
}

// What lies behind the near plane is cut off.
static void add_triangle(void *context, tn_object object, const tn_vec3 corners[3])
{
    (void)object;
    tracing *self = context;
    float near = -self->viewport->view.lens.near;
    tn_vec3 pixels[4], from = tn_affine_point(self->to_eye, corners[2]);
    int count = 0;
    for (int i = 0; i < 3; i++) {
        tn_vec3 to = tn_affine_point(self->to_eye, corners[i]);
        if ((from.z < near) != (to.z < near))
            pixels[count++] =
                pixel_of(self, tn_vec3_lerp(from, to, (near - from.z) / (to.z - from.z)));
        if (to.z < near)
            pixels[count++] = pixel_of(self, to);
        from = to;
    }
    add_fan(self, pixels, count);
}

static void trace(tracing *self, tn_world *world, tn_object object)
{
    tn_extent extent;
    tn_visit_surfaces(world, object, (tn_surface_visitor){add_triangle, self});
    if (tn_picture_extent(world, object, &extent)) {
        const tn_vec3 *at = extent.corners;
        add_triangle(self, object, at);
        add_triangle(self, object, (tn_vec3[]){at[0], at[2], at[3]});
    }
    if (tn_widget_extent(world, object, self->viewport->size, &extent))
        add_fan(self, extent.corners, 4);
}

static void draw_silhouette(const tn_viewport *viewport, uint8_t alpha)
{
    tn_graphics *graphics = viewport->editor->graphics;
    int count = (int)viewport->silhouette.count;
    tn_quad *quads = tn_graphics_reserve_quads(graphics, count, NULL);
    if (!quads)
        return;
    tn_each (triangle, &viewport->silhouette) {
        triangle->tint[3] = alpha;
        *quads++ = *triangle;
    }
    tn_graphics_draw_quads(graphics, &(tn_quad_state){.blend = TN_BLEND_OPAQUE}, count);
}

static void draw_texture(const tn_viewport *viewport, tn_texture texture, tn_vec2 offset,
                         uint32_t color, tn_rect area)
{
    tn_graphics *graphics = viewport->editor->graphics;
    tn_quad *quad = tn_graphics_reserve_quads(graphics, 1, NULL);
    if (!quad)
        return;
    *quad = (tn_quad){offset,
                      {viewport->rect.width, 0},
                      {0, viewport->rect.height},
                      .uv_to = {1, 1},
                      .tint = {(uint8_t)(color >> 24), (uint8_t)(color >> 16),
                               (uint8_t)(color >> 8), (uint8_t)color}};
    tn_graphics_draw_quads(
        graphics, &(tn_quad_state){.textures = {texture}, .clipped = true, .scissor = area}, 1);
}

static void start_on(tn_graphics *graphics, tn_texture target)
{
    tn_graphics_set_target(graphics, target);
    tn_graphics_clear(graphics, (tn_color){0});
}

void tn_outline_selection(tn_viewport *viewport)
{
    const tn_editor *editor = viewport->editor;
    const tn_view *view = &viewport->view;
    tn_world *world = tn_editor_world(editor);
    tn_affine eye = tn_affine_compose(view->position, view->rotation, (tn_vec3){1, 1, 1});
    tracing self = {viewport, tn_affine_inverse(eye),
                    1 / tn_metres_per_pixel(viewport, tn_vec3_sub(eye.origin, eye.z)),
                    .low = {INFINITY, INFINITY, 0}};
    viewport->silhouette.count = 0;
    tn_each (subject, &editor->selection) {
        tn_object top = tn_document_live(editor->document, world, subject);
        for (tn_object at = top; !TN_IS_NULL(at); at = tn_next_below(world, top, at))
            trace(&self, world, at);
    }
    if (!viewport->silhouette.count)
        return;
    tn_rect area = {(int)tn_clamp(self.low.x, 0, viewport->rect.width) - 2 * WIDTH,
                    (int)tn_clamp(self.low.y, 0, viewport->rect.height) - 2 * WIDTH, 0, 0};
    area.width = (int)tn_clamp(self.high.x, 0, viewport->rect.width) + 2 * WIDTH - area.x;
    area.height = (int)tn_clamp(self.high.y, 0, viewport->rect.height) + 2 * WIDTH - area.y;

    start_on(editor->graphics, viewport->mask);
    draw_silhouette(viewport, 255);
    start_on(editor->graphics, viewport->outline);
    // Half a pixel short, the filter softens the edge.
    float reach = WIDTH - 0.5f;
    for (int corner = 0; corner < 4; corner++)
        draw_texture(viewport, viewport->mask,
                     (tn_vec2){corner & 1 ? reach : -reach, corner & 2 ? reach : -reach},
                     UINT32_MAX, area);
    draw_silhouette(viewport, 0);
    tn_graphics_set_target(editor->graphics, viewport->picture);
    draw_texture(viewport, viewport->outline, (tn_vec2){0}, TN_GUI_SELECTED, area);
}

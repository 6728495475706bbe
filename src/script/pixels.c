// Between the pixels of the view and the world, through the main camera. Both the camera's pose and
// the view's size are the tick's, so the answers repeat with or without a window.
#include "script/program.h"

#include <tenon/render.h>

static bool find_view(lua_State *L, tn_view *view, tn_size *size)
{
    const tn_tick *tick = tn_lua_running(L)->tick;
    tn_vec2 pixels = tick->input ? tick->input->view_size : (tn_vec2){0};
    *size = (tn_size){(int)tn_clamp(pixels.x, 0, 1e6f), (int)tn_clamp(pixels.y, 0, 1e6f)};
    return size->width > 0 && size->height > 0 && tn_active_view(tick->world, 0, view);
}

int tn_lua_pixel_ray(lua_State *L)
{
    tn_vec3 pixel = tn_lua_check_vec3(L, 1), from, to;
    tn_view view;
    tn_size size;
    if (!find_view(L, &view, &size)) {
        lua_pushnil(L);
        return 1;
    }
    tn_view_unproject(&view, size, (tn_vec2){pixel.x, pixel.y}, &from, &to);
    tn_lua_push_vec3(L, from);
    tn_lua_push_vec3(L, to);
    return 2;
}

int tn_lua_to_pixel(lua_State *L)
{
    tn_vec3 point = tn_lua_check_vec3(L, 1);
    tn_view view;
    tn_size size;
    tn_vec2 pixel;
    if (find_view(L, &view, &size) && tn_view_project(&view, size, point, &pixel))
        tn_lua_push_vector(L, TN_KIND_VEC2, &pixel);
    else
        lua_pushnil(L);
    return 1;
}

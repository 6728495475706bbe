// Opening and closing the device.
#include "render/device.h"

#include "platform/video.h"

#include <tenon/window.h>

#include <SDL3/SDL_init.h>
#include <SDL3/SDL_loadso.h>
#include <string.h>

bool tn_gpu_misuse(tn_graphics *graphics, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tn_report(graphics->def.diagnostics, TN_ERROR, TN_NOWHERE, "graphics-misuse", format,
              arguments);
    va_end(arguments);
    graphics->failed = true;
    return false;
}

bool tn_gpu_fail(tn_graphics *graphics, const char *action)
{
    graphics->failed = true;
    return tn_error(graphics->def.diagnostics, TN_NOWHERE, "graphics",
                    "the graphics driver cannot %s: %s", action, SDL_GetError());
}

bool tn_gpu_out_of_memory(tn_graphics *graphics)
{
    graphics->failed = true;
    return tn_error(graphics->def.diagnostics, TN_NOWHERE, "out-of-memory",
                    "out of memory while drawing");
}

static bool open_device(tn_graphics *graphics)
{
    SDL_PropertiesID options = SDL_CreateProperties();
    SDL_SetBooleanProperty(options, SDL_PROP_GPU_DEVICE_CREATE_SHADERS_SPIRV_BOOLEAN, true);
    SDL_SetBooleanProperty(options, SDL_PROP_GPU_DEVICE_CREATE_DEBUGMODE_BOOLEAN,
                           graphics->def.validate);
    SDL_SetBooleanProperty(options, SDL_PROP_GPU_DEVICE_CREATE_VERBOSE_BOOLEAN, false);
    graphics->device = SDL_CreateGPUDeviceWithProperties(options);
    SDL_DestroyProperties(options);
    if (graphics->device)
        return true;
    tn_error(
        graphics->def.diagnostics, TN_NOWHERE, "graphics",
        "cannot draw: no Vulkan driver works here (%s); install the Vulkan loader and the graphics card's driver, or Mesa's for software",
        SDL_GetError());
    SDL_SharedObject *loader = SDL_LoadObject("libvulkan.so.1");
    if (loader)
        SDL_UnloadObject(loader);
    tn_note(graphics->def.diagnostics, TN_NOWHERE, "the loader, libvulkan.so.1, is %s",
            loader ? "there, so it is a driver that is missing" : "missing");
    return false;
}

static bool claim_window(tn_graphics *graphics)
{
    const tn_window *window = graphics->def.window;
    if (!window)
        return true;
    tn_vec2 size = tn_window_size(window);
    if (!tn_graphics_resize(graphics, (int)size.x, (int)size.y))
        return false;
    if (tn_window_is_offscreen(window))
        return true;
    if (!SDL_ClaimWindowForGPUDevice(graphics->device, tn_window_native(window)))
        return tn_gpu_fail(graphics, "draw to the window");
    graphics->window = tn_window_native(window);
    if (graphics->def.no_vsync &&
        SDL_WindowSupportsGPUPresentMode(graphics->device, graphics->window,
                                         SDL_GPU_PRESENTMODE_IMMEDIATE))
        SDL_SetGPUSwapchainParameters(graphics->device, graphics->window,
                                      SDL_GPU_SWAPCHAINCOMPOSITION_SDR,
                                      SDL_GPU_PRESENTMODE_IMMEDIATE);
    return true;
}

static void choose_formats(tn_graphics *graphics)
{
    bool has_float_depth = SDL_GPUTextureSupportsFormat(
        graphics->device, SDL_GPU_TEXTUREFORMAT_D32_FLOAT, SDL_GPU_TEXTURETYPE_2D,
        SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET);
    graphics->depth_format =
        has_float_depth ? SDL_GPU_TEXTUREFORMAT_D32_FLOAT : SDL_GPU_TEXTUREFORMAT_D24_UNORM;

    const char *name = tn_graphics_name(graphics);
    graphics->is_software = strstr(name, "llvmpipe") || strstr(name, "SwiftShader");
}

static bool start(tn_graphics *graphics)
{
    int width = graphics->def.width, height = graphics->def.height;
    if (!tn_graphics_resize(graphics, width ? width : 1280, height ? height : 720) ||
        !open_device(graphics) || !claim_window(graphics))
        return false;
    choose_formats(graphics);
    if (!tn_choose_effort(graphics))
        return false;
    static const uint8_t white[] = {255, 255, 255, 255};
    graphics->white =
        tn_texture_create(graphics, &(tn_texture_def){.width = 1, .height = 1, .pixels = white});
    return !TN_IS_NULL(graphics->white);
}

tn_graphics *tn_graphics_create(const tn_graphics_def *def)
{
    if (!def)
        return NULL;
    tn_graphics *graphics = tn_new(def->allocator, tn_graphics);
    if (!graphics) {
        tn_error(def->diagnostics, TN_NOWHERE, "out-of-memory",
                 "out of memory for the graphics device");
        return NULL;
    }
    graphics->def = *def;
    // SDL loads Vulkan through its video, even with no window.
    if (!tn_start_video(true)) {
        tn_gpu_fail(graphics, "start");
        tn_delete(def->allocator, graphics);
        return NULL;
    }
    if (!start(graphics)) {
        tn_graphics_destroy(graphics);
        return NULL;
    }
    return graphics;
}

static void close_device(tn_graphics *graphics)
{
    if (graphics->sprites.destroy)
        graphics->sprites.destroy(graphics->sprites.state);
    graphics->sprites = (tn_graphics_extension){0};
    tn_submit(graphics);
    tn_graphics_wait(graphics);
    tn_evict_tenants(graphics);
    tn_quads_release(graphics);
    tn_textures_release(graphics);
    tn_pipelines_release(graphics);
    tn_samplers_release(graphics);
    tn_surface_release(graphics, &graphics->frame);
    tn_surface_release(graphics, &graphics->depth);
    tn_surface_release(graphics, &graphics->multisampled);
    tn_surface_release(graphics, &graphics->glow);
    tn_surface_release(graphics, &graphics->solid_depth);
    tn_surface_release(graphics, &graphics->raw_occlusion);
    tn_surface_release(graphics, &graphics->occlusion);
    SDL_ReleaseGPUTransferBuffer(graphics->device, graphics->staging);
    if (graphics->window)
        SDL_ReleaseWindowFromGPUDevice(graphics->device, graphics->window);
    SDL_DestroyGPUDevice(graphics->device);
}

void tn_graphics_destroy(tn_graphics *graphics)
{
    if (!graphics)
        return;
    if (graphics->device)
        close_device(graphics);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    const tn_allocator *allocator = graphics->def.allocator;
    tn_array_free(allocator, &graphics->tenants);
    tn_array_free(allocator, &graphics->vertex_pages);
    tn_array_free(allocator, &graphics->picture_bytes);
    tn_delete(allocator, graphics);
}

const char *tn_graphics_name(const tn_graphics *graphics)
{
    return graphics ? SDL_GetStringProperty(SDL_GetGPUDeviceProperties(graphics->device),
                                            SDL_PROP_GPU_DEVICE_NAME_STRING, "unknown")
                    : "";
}

const tn_graphics_def *tn_graphics_setup(const tn_graphics *graphics)
{
    return &graphics->def;
}

tn_graphics_extension *tn_graphics_sprites(tn_graphics *graphics)
{
    return &graphics->sprites;
}

bool tn_add_tenant(tn_graphics *graphics, tn_tenant tenant)
{
    return tn_array_push(graphics->def.allocator, &graphics->tenants, tenant) ||
           tn_gpu_out_of_memory(graphics);
}

void tn_evict_tenants(tn_graphics *graphics)
{
    while (graphics->tenants.count > 0) {
        tn_tenant tenant = graphics->tenants.items[--graphics->tenants.count];
        tenant.evict(tenant.context);
    }
}

void tn_remove_tenant(tn_graphics *graphics, const void *context)
{
    for (uint32_t i = graphics->tenants.count; i-- > 0;) {
        if (graphics->tenants.items[i].context == context)
            tn_array_remove(&graphics->tenants, i);
    }
}

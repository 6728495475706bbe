find_package(SDL3 REQUIRED CONFIG)
find_program(TENON_GLSLANG NAMES glslang glslangValidator REQUIRED)

tenon_layer(render LAYERS base reflect world game content platform LIBRARIES SDL3::SDL3)

# tenon_shader(NAME SOURCE [OPTION...]) compiles GLSL into spirv/NAME.h, which defines tn_NAME_spirv.
function(tenon_shader name source)
  set(header ${CMAKE_CURRENT_BINARY_DIR}/spirv/${name}.h)
  file(GLOB includes shaders/*.glsl shaders/*.h)
  add_custom_command(OUTPUT ${header}
    COMMAND ${TENON_GLSLANG} -V --quiet ${ARGN} --vn tn_${name}_spirv -o ${header}
      ${CMAKE_CURRENT_SOURCE_DIR}/shaders/${source}
    DEPENDS shaders/${source} ${includes}
    COMMENT "Compiling shader ${name}")
  target_sources(tenon_render PRIVATE ${header})
endfunction()

file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/spirv)
target_include_directories(tenon_render SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
tenon_shader(quad_vertex quad.vert)
tenon_shader(quad_fragment quad.frag)
tenon_shader(triangle_vertex triangle.vert)
tenon_shader(triangle_fragment triangle.frag)
tenon_shader(cover_vertex cover.vert)
tenon_shader(backdrop_fragment backdrop.frag)
tenon_shader(sky_fragment sky.frag)
tenon_shader(panorama_fragment sky.frag -DPANORAMA)
tenon_shader(glow_gather_fragment glow_gather.frag)
tenon_shader(glow_spread_fragment glow_spread.frag)
tenon_shader(occlusion_fragment occlusion.frag)
tenon_shader(occlusion_blur_fragment occlusion_blur.frag)
tenon_shader(surface_vertex surface.vert)
tenon_shader(surface_fragment surface.frag)
tenon_shader(terrain_fragment terrain.frag)
tenon_shader(shadow_vertex shadow.vert)
tenon_shader(shadow_fragment shadow.frag)
tenon_shader(shadow_cutout_fragment shadow.frag -DCUTOUT)
tenon_shader(effect_vertex effect.vert)
tenon_shader(effect_fragment effect.frag)

find_package(SDL3 REQUIRED CONFIG)
tenon_layer(platform LAYERS base LIBRARIES SDL3::SDL3 ${CMAKE_DL_LIBS})

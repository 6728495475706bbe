find_package(SDL3 REQUIRED CONFIG)
tenon_layer(input LAYERS platform game LIBRARIES SDL3::SDL3)

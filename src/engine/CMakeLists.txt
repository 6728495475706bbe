find_package(SDL3 REQUIRED CONFIG)
tenon_layer(engine LAYERS
  base reflect world game content scene platform input render audio physics ui state components
  LIBRARIES SDL3::SDL3)

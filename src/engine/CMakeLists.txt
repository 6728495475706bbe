find_package(SDL3 REQUIRED CONFIG)
find_package(ZLIB REQUIRED)
tenon_layer(engine LAYERS
  base reflect world game content scene platform input render audio physics ui state script components
  LIBRARIES SDL3::SDL3 ZLIB::ZLIB)
target_compile_definitions(tenon_engine PRIVATE TENON_VERSION="${PROJECT_VERSION}")

find_package(EXPAT REQUIRED)
tenon_layer(scene LAYERS base reflect world game content LIBRARIES EXPAT::EXPAT)

find_package(EXPAT REQUIRED)
tenon_layer(document LAYERS base reflect world content scene LIBRARIES EXPAT::EXPAT)

find_package(assimp REQUIRED)
find_package(EXPAT REQUIRED)
find_package(libjpeg-turbo REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(PNG REQUIRED)
# Not every build of libsndfile installs a CMake package.
find_library(TENON_SNDFILE sndfile REQUIRED)

tenon_layer(content
  LAYERS base reflect world
  LIBRARIES assimp::assimp EXPAT::EXPAT libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer PNG::PNG
    ${TENON_SNDFILE})

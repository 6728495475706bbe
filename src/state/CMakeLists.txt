find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)
tenon_layer(state LAYERS base reflect world game physics LIBRARIES ${XXHASH_LIBRARY})
target_include_directories(tenon_state SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

tenon_layer(pack LAYERS base content LIBRARIES ${CMAKE_DL_LIBS} ${XXHASH_LIBRARY})
target_include_directories(tenon_pack SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
set_source_files_properties(licenses.c PROPERTIES
  COMPILE_DEFINITIONS TENON_BUILT_LICENSES="${PROJECT_BINARY_DIR}/share/tenon/licenses")

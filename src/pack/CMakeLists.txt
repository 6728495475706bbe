tenon_layer(pack LAYERS base content LIBRARIES ${CMAKE_DL_LIBS})
set_source_files_properties(licenses.c PROPERTIES
  COMPILE_DEFINITIONS TENON_BUILT_LICENSES="${PROJECT_BINARY_DIR}/share/tenon/licenses")

find_package(Freetype REQUIRED)
find_package(harfbuzz REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
find_file(TENON_DEFAULT_FONT DejaVuSans.ttf REQUIRED
  PATH_SUFFIXES fonts share/fonts/truetype/dejavu share/fonts/dejavu-sans-fonts share/fonts/TTF
  DOC "The font that is built into the engine")

tenon_layer(ui LAYERS base reflect world content scene render LIBRARIES ZLIB::ZLIB zstd::libzstd)
target_link_libraries(tenon_ui PRIVATE Freetype::Freetype harfbuzz::harfbuzz)
set_source_files_properties(font.c PROPERTIES
  COMPILE_DEFINITIONS TN_DEFAULT_FONT="${TENON_DEFAULT_FONT}"
  OBJECT_DEPENDS ${TENON_DEFAULT_FONT})
# A caller has just written its sprite a number at a time, and reading two at once would stall.
set_source_files_properties(batch.c PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)

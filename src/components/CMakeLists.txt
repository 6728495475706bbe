tenon_layer(components LAYERS base reflect world game content scene platform input render audio physics ui)

foreach(group visual physics logic audio flat)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${group}/stock.c)
    target_compile_definitions(tenon_components PRIVATE HAVE_${group})
  endif()
endforeach()

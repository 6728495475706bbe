find_package(SDL3 REQUIRED CONFIG)
find_library(IMGUI_LIBRARY imgui REQUIRED)
find_path(IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui REQUIRED)
cmake_path(REPLACE_FILENAME TENON_DEFAULT_FONT DejaVuSans-Bold.ttf OUTPUT_VARIABLE bold_font)

# ImGui's library brings SDL2, whose functions have SDL3's names. The first that is linked wins.
tenon_layer(editor LAYERS cli document LIBRARIES SDL3::SDL3 ${IMGUI_LIBRARY})
target_include_directories(tenon_editor SYSTEM PRIVATE ${IMGUI_INCLUDE_DIR})
target_compile_definitions(tenon_editor PRIVATE
  TN_GUI_FONT="${TENON_DEFAULT_FONT}" TN_GUI_BOLD_FONT="${bold_font}")
add_library(Tenon::editor ALIAS tenon_editor)

add_executable(tenon-editor main.c)
target_link_libraries(tenon-editor PRIVATE Tenon::editor)

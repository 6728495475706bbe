# cmake -B build && cmake --build build
#
# build/game is the tenon program with this game's components in it: see build/game --help.
# CMake finds Tenon if tenon is on the PATH, or with -DCMAKE_PREFIX_PATH=FOLDER.
cmake_minimum_required(VERSION 3.20)
project(Game LANGUAGES C)

find_package(Tenon 0.1 REQUIRED)

add_executable(game src/main.c)
target_link_libraries(game PRIVATE Tenon::tenon)
target_compile_definitions(game PRIVATE GAME_FOLDER="${PROJECT_SOURCE_DIR}")

# What `build/game edit` starts. The game itself carries none of the editor.
add_executable(game-editor $<TARGET_PROPERTY:game,SOURCES>)
target_link_libraries(game-editor PRIVATE Tenon::editor)
target_compile_definitions(game-editor PRIVATE GAME_FOLDER="${PROJECT_SOURCE_DIR}" EDITOR)

# Keeps a text editor's completion up to date with the game's components.
add_custom_command(TARGET game POST_BUILD
  COMMAND game schema > tenon.xsd
  COMMAND ${CMAKE_COMMAND} -E copy_if_different tenon.xsd ${PROJECT_SOURCE_DIR}
  VERBATIM)

enable_testing()
add_test(NAME game COMMAND game test)

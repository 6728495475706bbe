cmake_minimum_required(VERSION 3.25...4.4)
project(Tenon VERSION 0.1.0 DESCRIPTION "A data-driven game engine" LANGUAGES C)

option(TENON_CORE_ONLY "Build only Tenon::core, which needs nothing but libc" OFF)
option(TENON_TESTS "Build the tests and the examples" OFF)
option(TENON_BENCH "Build the benchmarks" OFF)
option(TENON_INSTALL "Build what is installed, and its rules" ${PROJECT_IS_TOP_LEVEL})
set(TENON_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")

include(cmake/Compiler.cmake)
include(cmake/Layers.cmake)

# A layer links only layers that come before it here.
set(core_layers base reflect world game)
set(engine_layers content scene document platform input render audio physics ui state script components engine
  pack cli)

set(layers ${core_layers})
if(NOT TENON_CORE_ONLY)
  enable_language(CXX)
  list(APPEND layers ${engine_layers})
endif()
foreach(layer IN LISTS layers)
  add_subdirectory(src/${layer})
endforeach()

if(NOT TENON_CORE_ONLY)
  # It is no part of the engine's library, so that games do not carry it.
  add_subdirectory(src/editor)
  include(cmake/Licenses.cmake)
endif()
if(TENON_INSTALL)
  include(cmake/Install.cmake)
endif()

if(TENON_TESTS)
  enable_testing()
  add_subdirectory(tests)
  foreach(folder examples samples tools fuzz)
    add_subdirectory(${folder})
  endforeach()
endif()
if(TENON_BENCH AND NOT TENON_CORE_ONLY)
  add_subdirectory(bench)
endif()

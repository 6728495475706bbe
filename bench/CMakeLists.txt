add_executable(tenon-bench main.c measure.c report.c)
target_include_directories(tenon-bench PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(tenon-bench PRIVATE tenon_base)

# tenon_bench(LIBRARY...): adds the cases in the current folder's sources to tenon-bench.
# tenon-bench-FOLDER has those cases alone, and builds sooner while one part is being tuned.
function(tenon_bench)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
  add_library(bench_${folder} OBJECT ${sources})
  target_include_directories(bench_${folder} PUBLIC .. ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(bench_${folder} PUBLIC tenon_base ${ARGN})
  target_link_libraries(tenon-bench PRIVATE bench_${folder})
  add_executable(tenon-bench-${folder} EXCLUDE_FROM_ALL ../main.c ../measure.c ../report.c)
  target_link_libraries(tenon-bench-${folder} PRIVATE bench_${folder})
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

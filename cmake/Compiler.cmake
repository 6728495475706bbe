# Language versions, warnings and code generation, for every target of this project.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wformat=2 -Wundef -Wvla
  "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
set(TENON_STRICT_WARNINGS -Wconversion -Wdouble-promotion -Wcast-qual -Wwrite-strings
  $<$<C_COMPILER_ID:Clang>:-Wno-enum-float-conversion>)

# A fused multiply-add rounds differently, and optimised and debug builds must agree bit for bit.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-semantic-interposition)

# Jolt needs AVX2 anyway, and the pools count bits on every look-up.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(TENON_ARCH x86-64-v3 CACHE STRING "The processor to compile for, as -march takes it")
endif()
if(TENON_ARCH)
  add_compile_options(-march=${TENON_ARCH})
endif()

if(TENON_SANITIZE)
  add_compile_options(-fsanitize=${TENON_SANITIZE} -fno-sanitize-recover=all
    -fno-omit-frame-pointer -Og)
  add_link_options(-fsanitize=${TENON_SANITIZE})
  # A callback that takes a T * is called as one that takes a void *. The macros check its type.
  add_compile_options($<$<C_COMPILER_ID:Clang>:-fno-sanitize=function>)
endif()

# Programs find the environment's libraries, and through them its Vulkan driver, by themselves.
foreach(prefix IN LISTS CMAKE_PREFIX_PATH)
  list(APPEND CMAKE_BUILD_RPATH ${prefix}/lib)
endforeach()

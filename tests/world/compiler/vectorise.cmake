# The compiler must report that it vectorised the one loop of the example of runs.
set(source ${ROOT}/examples/core/runs.c)
execute_process(COMMAND ${COMPILER} --version OUTPUT_VARIABLE version)
if(version MATCHES "clang")
  set(flags -Rpass=loop-vectorize)
else()
  set(flags -fopt-info-vec-optimized)
endif()
if(ARCH)
  list(APPEND flags -march=${ARCH})
endif()
execute_process(
  COMMAND ${COMPILER} -std=c17 -O3 -ffp-contract=off ${flags} -I${ROOT}/include -S -o - ${source}
  OUTPUT_QUIET ERROR_VARIABLE report COMMAND_ERROR_IS_FATAL ANY)

file(READ ${source} text)
string(FIND "${text}" "for (int i = 0; i < count; i++)" offset)
string(SUBSTRING "${text}" 0 ${offset} before)
string(REGEX REPLACE "[^\n]" "" breaks "${before}\n")
string(LENGTH "${breaks}" line)
if(NOT report MATCHES "runs.c:${line}:[^\n]*(loop vectorized|vectorized loop)")
  message(FATAL_ERROR "the loop at ${source}:${line} was not vectorised:\n${report}")
endif()

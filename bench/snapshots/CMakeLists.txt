if(TENON_CORE_ONLY)
  return()
endif()
find_package(EnTT REQUIRED)
tenon_bench(tenon_engine EnTT::EnTT)
target_compile_definitions(bench_snapshots PRIVATE
  BENCH_SAMPLE="${PROJECT_SOURCE_DIR}/samples/homestead")

find_package(SDL3 REQUIRED CONFIG)
tenon_bench(tenon_components SDL3::SDL3)

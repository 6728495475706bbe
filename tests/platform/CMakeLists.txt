find_package(SDL3 REQUIRED CONFIG)
tenon_tests(tenon_platform SDL3::SDL3)

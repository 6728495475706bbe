find_package(EXPAT REQUIRED)
tenon_bench(tenon_scene EXPAT::EXPAT)

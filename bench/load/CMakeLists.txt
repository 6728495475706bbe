find_package(EXPAT REQUIRED)
tenon_bench(tenon_scene tenon_document EXPAT::EXPAT)

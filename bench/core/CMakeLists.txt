find_package(EnTT REQUIRED)
tenon_bench(tenon_world EnTT::EnTT)

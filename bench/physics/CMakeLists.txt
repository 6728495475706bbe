tenon_bench(tenon_components Jolt::Jolt)

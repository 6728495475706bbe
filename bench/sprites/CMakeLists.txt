tenon_bench(tenon_ui)

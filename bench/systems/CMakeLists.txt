tenon_bench(tenon_game)

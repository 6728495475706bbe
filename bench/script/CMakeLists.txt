tenon_bench(tenon_engine Lua::Lua)

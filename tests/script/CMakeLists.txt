tenon_tests(components_fixtures Lua::Lua)

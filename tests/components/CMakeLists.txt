# Components are tested inside whole games: see stage.h.
tenon_tests(tenon_engine)

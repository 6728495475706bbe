# Components are tested inside whole games: see stage.h.
if(TARGET tenon_engine)
  tenon_tests(tenon_engine)
endif()

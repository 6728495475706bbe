find_package(Threads REQUIRED)
tenon_layer(base)
target_link_libraries(tenon_base PUBLIC m Threads::Threads)

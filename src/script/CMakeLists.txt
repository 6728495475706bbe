find_path(LUA_INCLUDE_DIR lua.h PATH_SUFFIXES lua5.5 lua55 REQUIRED)
find_library(LUA_LIBRARY NAMES lua5.5 lua55 lua REQUIRED)
add_library(Lua::Lua UNKNOWN IMPORTED GLOBAL)
set_target_properties(Lua::Lua PROPERTIES
  IMPORTED_LOCATION ${LUA_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${LUA_INCLUDE_DIR})

tenon_layer(script LAYERS base reflect world game content scene render audio physics LIBRARIES Lua::Lua)

# Every use of a field is several calls into Lua's library.
target_compile_options(tenon_script PRIVATE -fno-plt)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS api.lua)
file(READ api.lua api HEX)
string(REGEX REPLACE ".." "0x\\0," api "${api}")
file(CONFIGURE OUTPUT api.inc CONTENT "${api}")
target_include_directories(tenon_script PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

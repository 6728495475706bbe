# A script: gathers the licences of PROGRAM's libraries into FOLDER, where `tenon pack` finds them.
# Each library gets a folder with its package's name, version and licence texts.
cmake_minimum_required(VERSION 3.25...4.4)

# copy_conda_license(RECORD NAME): RECORD is the package's file in conda-meta.
function(copy_conda_license record name)
  file(READ ${record} json)
  foreach(key name version license extracted_package_dir)
    string(JSON package_${key} ERROR_VARIABLE absent GET "${json}" ${key})
  endforeach()
  cmake_path(GET record PARENT_PATH records)
  # A library that was split off, as libfreetype6 from freetype, leaves its texts with the whole.
  string(REGEX REPLACE "/lib([a-z]+)[0-9]*-([^/-]+)-[^/]*$" "/\\1-\\2-*" whole
    "${package_extracted_package_dir}")
  file(GLOB texts ${package_extracted_package_dir}/info/licenses/* ${whole}/info/licenses/*)
  string(REGEX MATCHALL "share/licenses/[^\"]+" installed "${json}")
  list(TRANSFORM installed PREPEND ${records}/../)
  list(APPEND texts ${installed})
  file(COPY ${texts} DESTINATION ${FOLDER}/${name})
  file(WRITE ${FOLDER}/${name}/PACKAGE.txt "${package_name} ${package_version}, as conda-forge "
    "builds it from its authors' sources.\nLicence: ${package_license}\n")
endfunction()

# collect(FILE NAME) looks for the package that installed FILE, unless NAME is already there.
function(collect file name)
  if(EXISTS ${FOLDER}/${name})
    return()
  endif()
  file(REAL_PATH ${file} file)
  cmake_path(GET file FILENAME leaf)
  cmake_path(GET file PARENT_PATH folder)
  string(REGEX REPLACE "[.+]" "[\\0]" pattern "/${leaf}\"")
  file(GLOB records ${folder}/../conda-meta/*.json)
  foreach(record IN LISTS records)
    file(STRINGS ${record} lines LIMIT_COUNT 1 REGEX "^ *\"[a-z]+${pattern}")
    if(lines)
      copy_conda_license(${record} ${name})
      return()
    endif()
  endforeach()
  execute_process(COMMAND dpkg-query --search ${file} OUTPUT_VARIABLE owner ERROR_QUIET)
  if(owner MATCHES "^([^:]+):" AND EXISTS /usr/share/doc/${CMAKE_MATCH_1}/copyright)
    file(COPY /usr/share/doc/${CMAKE_MATCH_1}/copyright DESTINATION ${FOLDER}/${name})
  endif()
endfunction()

file(COPY ${LICENSE} DESTINATION ${FOLDER}/tenon)
collect(${FONT} tenon/font)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${PROGRAM} PRE_EXCLUDE_REGEXES ${SYSTEM_LIBRARIES}
  RESOLVED_DEPENDENCIES_VAR libraries CONFLICTING_DEPENDENCIES_PREFIX ignored)
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  string(REGEX REPLACE "\\.so.*" "" name ${name})
  collect(${library} ${name})
endforeach()

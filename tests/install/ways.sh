#!/usr/bin/env bash
# ways.sh WAY SOURCE BUILD: gets Tenon in one way, as a user would, and makes a program with it.
set -euxo pipefail
way=$1 source=$2 build=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export CMAKE_GENERATOR=Ninja CC=cc

# An installation must work wherever it is moved to.
install() {
    cmake --install "$build" --prefix first >/dev/null
    mv first tenon
    export PATH=$work/tenon/bin:$PATH
}

# The core's first example, with a CMakeLists.txt whose middle is standard input.
build_core_example() {
    mkdir core
    cp "$source/examples/core/component.c" core
    {
        printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(Core C)'
        cat
        printf '%s\n' 'add_executable(core component.c)' 'target_link_libraries(core Tenon::core)'
    } >core/CMakeLists.txt
    cmake -S core -B core/build "$@"
    cmake --build core/build
    core/build/core | grep 'g left'
}

build_test_and_pack() {
    cmake -S "$1" -B "$1/build" "${@:2}"
    cmake --build "$1/build"
    grep -q '"Bob"' "$1/tenon.xsd"
    "$1/build/game" check
    "$1/build/game-editor" --version | grep "^Tenon "
    "$1/build/game" test
    "$1/build/game" pack -o packed 2>&1 | tee packing
    if grep licence packing; then exit 1; fi
    rm -rf "$1" tenon
    mv packed moved
    env -i moved/play --headless --ticks 1 --dump - | grep '"Bob"'
}

# Makes the changes that docs/programming.md asks for.
follow_tutorial() (
    cd "$1"
    from=$source/examples/spring
    cp -r "$from"/{src,tests,altimeter.lua} .
    sed -i 's|src/main.c|& src/spring.c|' CMakeLists.txt
    sed -i 's/^int main/TN_DECLARE(Spring);\n&/; s/NULL};/TN_TYPE(Spring), &/' src/main.c
    sed -n '/<script /,/<\/type>/p' "$from/additions.xml" >"$work/types"
    sed -n '/<object /,/<\/object>/p' "$from/additions.xml" >"$work/pad"
    sed -i -e "/tenon.xsd/r $work/types" -e "/<screen name=\"level\"/r $work/pad" game.xml
)

# A repository of the sources as they are now, whether or not they are committed.
fetching() {
    command -v git >/dev/null || exit 77
    mkdir repository
    (cd "$source" && cp -r CMakeLists.txt LICENSE environment.yml cmake include src templates "$work/repository")
    git -C repository init -q -b main
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@localhost commit -qm Sources
    fetch="include(FetchContent)
FetchContent_Declare(Tenon GIT_REPOSITORY \"file://$work/repository\" GIT_TAG main)
FetchContent_MakeAvailable(Tenon)"
}

case $way in
package)
    install
    test -s tenon/share/bash-completion/completions/tenon
    tenon check tenon/share/doc/tenon/examples/door
    build_core_example <<<'find_package(Tenon REQUIRED)'
    tenon new 'my game' --template c
    follow_tutorial 'my game'
    build_test_and_pack 'my game'
    test ! -e moved/licenses/libassimp
    ;;
pkg_config)
    command -v pkg-config >/dev/null || exit 77
    install
    export PKG_CONFIG_PATH=$work/tenon/lib/pkgconfig
    read -ra flags < <(pkg-config --cflags --libs tenon-core)
    cc "$source/examples/core/component.c" "${flags[@]}" -o core
    ./core | grep 'g left'
    tenon new game --template c
    read -ra flags < <(pkg-config --cflags --libs tenon)
    cc game/src/main.c -DGAME_FOLDER='"game"' "${flags[@]}" -o program
    ./program test
    read -ra flags < <(pkg-config --cflags --libs tenon-editor)
    cc game/src/main.c -DGAME_FOLDER='"game"' -Dtn_main=tn_editor_main "${flags[@]}" -o program-editor
    (env -i ./program edit 2>&1 || true) | grep 'no display to open the editor on'
    ;;
archive)
    cpack --config "$build/CPackConfig.cmake" -B .
    mkdir tenon
    tar -xzf tenon-*.tar.gz -C tenon --strip-components 1
    LD_TRACE_LOADED_OBJECTS=1 tenon/bin/tenon >libraries
    if grep '=>' libraries | grep -vE "=> ($work/tenon/|/lib|/usr/lib)"; then exit 1; fi
    tenon/bin/tenon new game
    tenon/bin/tenon test game
    (env -i tenon/bin/tenon edit game 2>&1 || true) | grep 'no display to open the editor on'
    tenon/bin/tenon pack game -o packed
    rm -rf tenon game
    env -i packed/play --headless --ticks 1
    ;;
fetch_core)
    fetching
    CXX=false build_core_example -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF <<<"set(TENON_CORE_ONLY ON)
$fetch"
    ;;
fetch_engine)
    fetching
    "$build/bin/tenon" new game --template c
    lists=$(<game/CMakeLists.txt)
    echo "${lists/find_package(Tenon 0.1 REQUIRED)/$fetch}" >game/CMakeLists.txt
    build_test_and_pack game -DCMAKE_PREFIX_PATH="${CONDA_PREFIX-}"
    ;;
*) exit 2 ;;
esac

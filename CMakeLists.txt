# Builds Rastrum with Cargo, lays it out as its archive is, and loads the CMake package from there.
# So add_subdirectory and FetchContent give the targets that find_package does.
cmake_minimum_required(VERSION 3.21)

file(STRINGS Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(rastrum VERSION ${version} LANGUAGES C
        DESCRIPTION "A renderer for C and C++ ports of legacy games")

option(RASTRUM_VULKAN "Build the Vulkan backend" ON)
option(RASTRUM_WGPU "Build the wgpu backend" ON)
option(RASTRUM_TILED "Build the reader of Tiled maps" ON)
option(RASTRUM_COMMAND "Build the rastrum command, with every backend" ${PROJECT_IS_TOP_LEVEL})
set(RASTRUM_PROFILE dist CACHE STRING "Cargo's profile: dist, release or dev")
set(RASTRUM_RUST_TARGET "" CACHE STRING "Rust's name for the target, if that is not its host")
set(RASTRUM_CARGO_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")
find_program(RASTRUM_CARGO cargo NO_CMAKE_FIND_ROOT_PATH REQUIRED)

include(CMakePackageConfigHelpers)
include(packaging/platform.cmake)
string(TOLOWER "rastrum-${version}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" stage_name)
set(stage "${PROJECT_BINARY_DIR}/${stage_name}")

# ---- What Cargo builds ----

set(cargo_options --locked --target-dir "${RASTRUM_CARGO_DIR}")
if(RASTRUM_RUST_TARGET)
    list(APPEND cargo_options --target ${RASTRUM_RUST_TARGET})
    if(NOT MSVC)
        list(APPEND cargo_options
             --config "target.${RASTRUM_RUST_TARGET}.linker='${CMAKE_C_COMPILER}'")
    endif()
elseif(CMAKE_CROSSCOMPILING OR MINGW)
    message(FATAL_ERROR "Set RASTRUM_RUST_TARGET, such as to x86_64-pc-windows-gnu")
endif()

# Sets `built` to the folder that Cargo puts a profile's files in.
macro(rastrum_find_built profile)
    string(REGEX REPLACE "^dev$" debug folder ${profile})
    set(built "${RASTRUM_CARGO_DIR}/${RASTRUM_RUST_TARGET}/${folder}")
endmacro()

set(features "")
foreach(feature vulkan wgpu tiled)
    string(TOUPPER "RASTRUM_${feature}" option)
    if(${option})
        list(APPEND features --features ${feature})
    endif()
endforeach()

# The crate also lists rlib, which would turn off LTO, so its types are named here.
set(commands COMMAND "${RASTRUM_CARGO}" rustc ${cargo_options} -p rastrum --lib
    --profile ${RASTRUM_PROFILE} --no-default-features ${features} --crate-type cdylib,staticlib
    -- --print native-static-libs ${rustc_options})
set(products "")
macro(rastrum_stage name path)
    list(APPEND commands COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built}/${name}"
         "${stage}/${path}")
    list(APPEND products "${stage}/${path}")
endmacro()

rastrum_find_built(${RASTRUM_PROFILE})
rastrum_stage(${static_name} lib/${static_name})
rastrum_stage(${shared_name} ${shared_path})
file(MAKE_DIRECTORY "${stage}/lib")
if(WIN32)
    rastrum_stage(${import_name} lib/${import_name})
else()
    file(CREATE_LINK ${soname} "${stage}/lib/${shared_name}" SYMBOLIC)
endif()

if(RASTRUM_COMMAND)
    # It links the library's rlib, so LTO would only cost time.
    string(REGEX REPLACE "^dist$" release command_profile ${RASTRUM_PROFILE})
    list(APPEND commands COMMAND "${RASTRUM_CARGO}" build ${cargo_options} -p rastrum-viewer
         --profile ${command_profile})
    rastrum_find_built(${command_profile})
    rastrum_stage(rastrum${CMAKE_EXECUTABLE_SUFFIX} bin/rastrum${CMAKE_EXECUTABLE_SUFFIX})
endif()

# Cargo knows what is out of date, so it is always asked.
add_custom_target(rastrum_cargo ALL ${commands} BYPRODUCTS ${products}
                  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" USES_TERMINAL VERBATIM)

# ---- Headers, and the files that describe the libraries ----

file(GLOB headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" include/*)
foreach(header ${headers})
    configure_file(${header} "${stage}/${header}" COPYONLY)
endforeach()

set(package "${stage}/lib/cmake/rastrum")
configure_file(packaging/rastrum-config.cmake.in "${package}/rastrum-config.cmake" @ONLY)
write_basic_package_version_file("${package}/rastrum-config-version.cmake"
                                 COMPATIBILITY SameMajorVersion)
list(JOIN system_libraries " " system_flags)
foreach(name rastrum rastrum-static)
    configure_file(packaging/${name}.pc.in "${stage}/lib/pkgconfig/${name}.pc" @ONLY)
endforeach()

include("${package}/rastrum-config.cmake")
add_dependencies(rastrum::shared rastrum_cargo)
add_dependencies(rastrum::static rastrum_cargo)

# ---- The archive ----

if(PROJECT_IS_TOP_LEVEL)
    find_package(Python3 3.10 REQUIRED)
    set(shared_files "${stage}/share/rastrum")
    add_custom_target(rastrum_extras ALL
        COMMAND Python3::Interpreter ffi/bindings/generate --locked
        COMMAND "${CMAKE_COMMAND}" -E copy_directory ffi/bindings/csharp "${shared_files}/csharp"
        COMMAND "${CMAKE_COMMAND}" -E copy_directory ffi/bindings/luajit "${shared_files}/luajit"
        COMMAND "${CMAKE_COMMAND}" -E copy_directory examples/languages "${shared_files}/examples"
        COMMAND "${CMAKE_COMMAND}" -E copy LICENSE "${shared_files}"
        COMMAND Python3::Interpreter packaging/notices.py "${RASTRUM_CARGO}"
                "$<IF:$<BOOL:${RASTRUM_RUST_TARGET}>,${RASTRUM_RUST_TARGET},host-tuple>"
                "${shared_files}/THIRD-PARTY.txt"
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)
    add_custom_target(rastrum_archive
        COMMAND "${CMAKE_COMMAND}" -E tar czf ${stage_name}.tar.gz ${stage_name} VERBATIM)
    add_dependencies(rastrum_archive rastrum_cargo rastrum_extras)
    install(DIRECTORY "${stage}/" DESTINATION . USE_SOURCE_PERMISSIONS)
endif()

# libyaml, Jansson, libpng, zlib and xxHash, and the optional libwebp and SDL2.

find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED HINTS ${BRISANCE_LIBRARIES_FROM}/include)
target_include_directories(brisance_options SYSTEM INTERFACE ${XXHASH_INCLUDE_DIR})

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(WEBP QUIET IMPORTED_TARGET libwebp libwebpmux)
    pkg_check_modules(SDL2 QUIET sdl2)
endif()

if(NOT BRISANCE_LIBRARIES_FROM)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET yaml-0.1 jansson libpng zlib)
    target_link_libraries(brisance_engine PUBLIC PkgConfig::LIBRARIES)
    return()
endif()

# Few cross toolchains come with the four. Compiled into the engine, they need no build of their own.
foreach(name libyaml jansson libpng zlib)
    file(GLOB ${name} LIST_DIRECTORIES true ${BRISANCE_LIBRARIES_FROM}/${name}*)
    list(LENGTH ${name} found)
    if(NOT found EQUAL 1)
        message(FATAL_ERROR "${BRISANCE_LIBRARIES_FROM} has ${found} entries whose names start with "
                            "${name}; expected one, the folder of its unpacked sources")
    endif()
endforeach()
file(GLOB library_sources ${libyaml}/src/*.c ${jansson}/src/*.c ${libpng}/png*.c ${zlib}/*.c)
list(FILTER library_sources EXCLUDE REGEX "/pngtest\\.c$")

set(settings ${PROJECT_BINARY_DIR}/libraries)
configure_file(${libpng}/scripts/pnglibconf.h.prebuilt ${settings}/pnglibconf.h COPYONLY)
set(json_inline inline)
set(json_have_long_long 1)
set(json_have_localeconv 1)
set(json_have_atomic_builtins 1)
set(json_have_sync_builtins 1)
configure_file(${jansson}/src/jansson_config.h.in ${settings}/jansson_config.h @ONLY)
file(CONFIGURE OUTPUT ${settings}/jansson_private_config.h CONTENT "") # the definitions below serve

set(library_headers ${settings} ${libyaml}/include ${jansson}/src ${libpng} ${zlib})
add_library(brisance_dependencies OBJECT ${library_sources})
target_include_directories(brisance_dependencies PRIVATE ${library_headers})
target_compile_options(brisance_dependencies PRIVATE -w)
target_compile_definitions(brisance_dependencies PRIVATE _GNU_SOURCE
    YAML_DECLARE_STATIC YAML_VERSION_STRING="0.2" YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2
    YAML_VERSION_PATCH=0 HAVE_STDINT_H HAVE_UNISTD_H HAVE_ATOMIC_BUILTINS PNG_ARM_NEON_OPT=0)
target_include_directories(brisance_engine SYSTEM PUBLIC ${library_headers})
target_compile_definitions(brisance_engine PUBLIC YAML_DECLARE_STATIC)
target_sources(brisance_engine PRIVATE $<TARGET_OBJECTS:brisance_dependencies>)

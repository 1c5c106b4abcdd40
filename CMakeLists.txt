cmake_minimum_required(VERSION 3.24)
project(brisance VERSION 1.0.0 LANGUAGES C
    DESCRIPTION "Explosion effects with the same bits on every CPU and Vulkan driver")

option(BRISANCE_VULKAN "Build the Vulkan back end" ON)
option(BRISANCE_WEBP "Write animations, if libwebp is found" ON)
option(BRISANCE_VIEWER "Build the viewer, if SDL2 is found" ON)
option(BRISANCE_STANDALONE "Link the program's libraries into it, where they have archives" ON)
option(BRISANCE_TESTS "Build the Criterion tests" OFF)
option(BRISANCE_WERROR "Treat warnings as errors" OFF)
set(BRISANCE_SPIRV_FROM "" CACHE STRING "A build for the host, whose shaders a cross build takes")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(OpenMP REQUIRED COMPONENTS C)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET yaml-0.1 jansson libpng zlib)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_library(brisance_options INTERFACE)
target_include_directories(brisance_options INTERFACE . src include ${PROJECT_BINARY_DIR}/generated)
target_include_directories(brisance_options SYSTEM INTERFACE ${XXHASH_INCLUDE_DIR})
target_compile_definitions(brisance_options INTERFACE _GNU_SOURCE BRISANCE_VERSION="${PROJECT_VERSION}")
target_compile_options(brisance_options INTERFACE
    -ffp-contract=off -fno-fast-math # equal bits depend on these two
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wstrict-prototypes
    -Wformat=2 -Wno-format-nonliteral -Wvla $<$<BOOL:${BRISANCE_WERROR}>:-Werror>)
target_link_libraries(brisance_options INTERFACE OpenMP::OpenMP_C)

# A stage is named by its shader: lab/burn.
file(GLOB stages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/shaders shaders/*/*.comp)
list(TRANSFORM stages REPLACE "\\.comp$" "")

file(GLOB engine_sources CONFIGURE_DEPENDS
    src/core/*.c src/formats/*.c src/systems/*/*.c src/engine/*.c src/render/*.c)
add_library(brisance_engine STATIC ${engine_sources} ref/backend.c)
target_link_libraries(brisance_engine PUBLIC brisance_options PkgConfig::LIBRARIES m)

pkg_check_modules(WEBP QUIET IMPORTED_TARGET libwebp libwebpmux)
if(BRISANCE_WEBP AND WEBP_FOUND)
    set_source_files_properties(src/formats/webp.c PROPERTIES COMPILE_DEFINITIONS WITH_WEBP)
    target_link_libraries(brisance_engine PUBLIC PkgConfig::WEBP)
else()
    message(STATUS "Without libwebp: `run --out` will write no animation")
endif()

include(cmake/embed.cmake)
include(cmake/ref.cmake)
if(BRISANCE_VULKAN)
    include(cmake/vulkan.cmake)
else()
    target_sources(brisance_engine PRIVATE gpu/absent.c)
endif()

file(GLOB scenes CONFIGURE_DEPENDS scenes/*.yaml)
file(GLOB goldens CONFIGURE_DEPENDS golden/*.golden)
file(GLOB plots CONFIGURE_DEPENDS plots/*.gp)
embed(brisance_engine embedded_scenes ${scenes})
embed(brisance_engine embedded_goldens ${goldens})
embed(brisance_engine embedded_plots ${plots})

file(GLOB suite_sources CONFIGURE_DEPENDS conformance/*.c bench/*.c)
add_library(brisance_suite STATIC ${suite_sources})
target_link_libraries(brisance_suite PUBLIC brisance_engine)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_library(brisance_cli OBJECT ${cli_sources})
target_link_libraries(brisance_cli PRIVATE brisance_suite)
add_executable(brisance $<TARGET_OBJECTS:brisance_cli>)
target_link_libraries(brisance PRIVATE brisance_suite ${CMAKE_DL_LIBS})
if(BRISANCE_STANDALONE)
    include(cmake/standalone.cmake)
endif()

# Only SDL2's headers are built in. The library is loaded by name when a window opens.
pkg_check_modules(SDL2 QUIET sdl2)
if(BRISANCE_VIEWER AND SDL2_FOUND)
    target_include_directories(brisance_cli SYSTEM PRIVATE ${SDL2_INCLUDE_DIRS})
    set_source_files_properties(src/cli/window.c PROPERTIES COMPILE_DEFINITIONS
        SDL2_LIBRARY="$<IF:$<PLATFORM_ID:Darwin>,libSDL2-2.0.0.dylib,libSDL2-2.0.so.0>")
else()
    message(STATUS "Without SDL2: there will be no `brisance view`")
endif()

include(cmake/library.cmake)
if(PROJECT_IS_TOP_LEVEL)
    include(cmake/install.cmake)
else() # a game that builds us in needs only the library that it links
    set_target_properties(brisance brisance_cli brisance_suite PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(BRISANCE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

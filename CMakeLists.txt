cmake_minimum_required(VERSION 3.24)
project(brisance VERSION 1.1.0 LANGUAGES C
    DESCRIPTION "Explosion effects with the same bits on every CPU and Vulkan driver")

option(BRISANCE_VULKAN "Build the Vulkan back end" ON)
option(BRISANCE_OPENMP "Run ref on several threads" ON)
option(BRISANCE_WEBP "Write animations, if libwebp is found" ON)
option(BRISANCE_VIEWER "Build the viewer, if SDL2 is found" ON)
option(BRISANCE_STANDALONE "Link the program's libraries into it, where they have archives" ON)
option(BRISANCE_TESTS "Build the Criterion tests" OFF)
option(BRISANCE_WERROR "Treat warnings as errors" OFF)
set(BRISANCE_SIMD "off;avx2;avx512" CACHE STRING "The levels of --simd to build besides the baseline")
set(BRISANCE_SPIRV_FROM "" CACHE STRING "A build for the host, whose shaders a cross build takes")
set(BRISANCE_LIBRARIES_FROM "" CACHE PATH "The sources of the libraries, where none are installed")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
if(NOT EMSCRIPTEN) # which has no shared library
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_library(brisance_options INTERFACE)
target_include_directories(brisance_options INTERFACE . src include ${PROJECT_BINARY_DIR}/generated)
target_compile_definitions(brisance_options INTERFACE _GNU_SOURCE BRISANCE_VERSION="${PROJECT_VERSION}")
target_compile_options(brisance_options INTERFACE
    -ffp-contract=off -fno-fast-math # equal bits depend on these two
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wstrict-prototypes
    -Wformat=2 -Wno-format-nonliteral -Wvla $<$<BOOL:${BRISANCE_WERROR}>:-Werror>)
# Stages join conditions with | and &, so that their loops have no branch.
target_compile_options(brisance_options INTERFACE
    $<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-bitwise-instead-of-logical>)
if(BRISANCE_OPENMP)
    find_package(OpenMP REQUIRED COMPONENTS C)
    target_link_libraries(brisance_options INTERFACE OpenMP::OpenMP_C)
else()
    target_compile_options(brisance_options INTERFACE -fopenmp-simd -Wno-unknown-pragmas)
endif()

# A stage is named by its shader: lab/burn.
file(GLOB stages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/shaders shaders/*/*.comp)
list(TRANSFORM stages REPLACE "\\.comp$" "")

file(GLOB engine_sources CONFIGURE_DEPENDS
    src/core/*.c src/formats/*.c src/systems/*/*.c src/engine/*.c src/render/*.c)
if(WIN32)
    list(FILTER engine_sources EXCLUDE REGEX "/os_posix[^/]*$")
else()
    list(FILTER engine_sources EXCLUDE REGEX "/os_windows[^/]*$")
endif()
add_library(brisance_engine STATIC ${engine_sources} ref/backend.c)
target_link_libraries(brisance_engine PUBLIC brisance_options m ${CMAKE_DL_LIBS})
include(cmake/dependencies.cmake)

# The lab's picture need not be exact, and its loops over pixels vectorise only with these.
file(GLOB picture_sources src/render/blast_*.c src/render/film.c src/render/lab_*.c)
set_property(SOURCE ${picture_sources} APPEND PROPERTY COMPILE_OPTIONS
    -fno-trapping-math -fno-math-errno -freciprocal-math
    $<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-pass-failed>)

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

include(cmake/suite.cmake)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_library(brisance_cli OBJECT ${cli_sources})
target_link_libraries(brisance_cli PRIVATE brisance_suite)
add_executable(brisance $<TARGET_OBJECTS:brisance_cli>)
target_link_libraries(brisance PRIVATE brisance_suite)
if(BRISANCE_STANDALONE AND NOT WIN32 AND NOT EMSCRIPTEN)
    include(cmake/standalone.cmake)
endif()

# Only SDL2's headers are built in. The library is loaded by name when a window opens.
if(BRISANCE_VIEWER AND SDL2_FOUND)
    set(sdl2_library libSDL2-2.0.so.0)
    if(APPLE)
        set(sdl2_library libSDL2-2.0.0.dylib)
    elseif(WIN32)
        set(sdl2_library SDL2.dll)
    endif()
    target_include_directories(brisance_cli SYSTEM PRIVATE ${SDL2_INCLUDE_DIRS})
    set_source_files_properties(src/cli/window.c PROPERTIES COMPILE_DEFINITIONS
        SDL2_LIBRARY="${sdl2_library}")
else()
    message(STATUS "Without SDL2: there will be no `brisance view`")
endif()

include(cmake/library.cmake)
if(WIN32)
    include(cmake/windows.cmake)
elseif(EMSCRIPTEN)
    include(cmake/web.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
    include(cmake/install.cmake)
else() # a game that builds us in needs only the library that it links
    set_target_properties(brisance brisance_cli brisance_suite PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(BRISANCE_TESTS AND (WIN32 OR EMSCRIPTEN))
    add_subdirectory(tests/platforms)
elseif(BRISANCE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

# A project of its own, for clang: scripts/fuzz builds it. It holds the readers, and no stage.
cmake_minimum_required(VERSION 3.24)
project(brisance_fuzz LANGUAGES C)

cmake_path(SET top NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
set(CMAKE_C_STANDARD 17)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET yaml-0.1 jansson libpng zlib)

set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
add_compile_options(-O1 -gline-tables-only -ffp-contract=off
    -fsanitize=fuzzer-no-link ${sanitizers})
add_link_options(-fsanitize=fuzzer ${sanitizers})
add_compile_definitions(_GNU_SOURCE BRISANCE_VERSION="fuzz" SOURCE_FOLDER="${top}")
include_directories(${top} ${top}/src)

file(GLOB readers CONFIGURE_DEPENDS
    ${top}/src/core/*.c ${top}/src/formats/*.c ${top}/src/systems/*/*.c ${top}/src/engine/*.c
    ${top}/conformance/*.c)
list(FILTER readers EXCLUDE REGEX "/os_windows[^/]*$")
add_library(readers STATIC ${readers} ${top}/bench/baseline.c ${top}/bench/samples.c
    ${top}/src/render/plot.c ${top}/gpu/absent.c ${top}/conformance/spirv/absent.c harness.c)
target_link_libraries(readers PUBLIC PkgConfig::LIBRARIES m)
# Comparisons are traced to guess a format's magic numbers. In building a world, that only takes time.
list(FILTER readers INCLUDE REGEX "src/(core|systems)/")
set_source_files_properties(${readers} PROPERTIES COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)

file(GLOB harnesses CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} fuzz_*.c)
list(TRANSFORM harnesses REPLACE "\\.c$" "")
foreach(harness IN LISTS harnesses)
    add_executable(${harness} ${harness}.c)
    target_link_libraries(${harness} PRIVATE readers)
endforeach()

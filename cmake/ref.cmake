# The stages in ref/, compiled once for each instruction set. ref/backend.c chooses at run time.

file(GLOB plain_sources CONFIGURE_DEPENDS ref/*/*.c)
file(GLOB tuned_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ref/*/tuned/*.c)

list(TRANSFORM stages REPLACE "(.*)/(.*)" "STAGE(\\1_\\2)" OUTPUT_VARIABLE plain_rows)
list(TRANSFORM tuned_sources REPLACE "ref/(.*)/tuned/(.*)\\.c" "STAGE(\\1_\\2)" OUTPUT_VARIABLE tuned_rows)
string(JOIN " " plain_list "#define PLAIN_STAGES(STAGE)" ${plain_rows})
string(JOIN " " tuned_list "#define TUNED_STAGES(STAGE)" ${tuned_rows})
file(CONFIGURE OUTPUT generated/stage_list.h CONTENT "${plain_list}\n${tuned_list}\n")

# The bodies' SIMD loops have plain selects, which gcc vectorises only with this flag. A source's own
# options come last, after the -fno-fast-math that would undo it.
file(GLOB bodies_stages ref/bodies/*.c)
set_source_files_properties(${bodies_stages} PROPERTIES COMPILE_OPTIONS -fno-trapping-math)

function(compile_plain_stages variant)
    add_library(ref_${variant} OBJECT ${plain_sources} ref/table.c)
    target_link_libraries(ref_${variant} PRIVATE brisance_options)
    target_compile_definitions(ref_${variant} PRIVATE REF_VARIANT=${variant})
    # No float exception is ever looked at, so a select may evaluate both sides.
    target_compile_options(ref_${variant} PRIVATE -fno-trapping-math ${ARGN})
    # Which `omp simd` loops clang leaves scalar depends on its version, and changes no result.
    target_compile_options(ref_${variant} PRIVATE $<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-pass-failed>)
endfunction()

function(add_ref_variant variant)
    compile_plain_stages(${variant} ${ARGN})
    target_sources(ref_${variant} PRIVATE ${tuned_sources})
    # A stage's loop is longer than a processor looks ahead, so gcc must interleave its chains.
    target_compile_options(ref_${variant} PRIVATE
        "$<$<C_COMPILER_ID:GNU>:-fschedule-insns;-fsched-pressure>")
    target_sources(brisance_engine PRIVATE $<TARGET_OBJECTS:ref_${variant}>)
    string(TOUPPER WITH_${variant} built)
    set_property(SOURCE ref/backend.c APPEND PROPERTY COMPILE_DEFINITIONS ${built})
endfunction()

add_ref_variant(baseline)
foreach(level IN LISTS BRISANCE_SIMD)
    if(NOT level MATCHES "^(off|avx2|avx512)$")
        message(FATAL_ERROR "BRISANCE_SIMD has ${level}; expected a list of off, avx2 and avx512")
    elseif(level STREQUAL "off")
        add_ref_variant(scalar -DREF_SCALAR -fno-tree-vectorize -fno-tree-slp-vectorize)
    elseif(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
        continue()
    elseif(level STREQUAL "avx2")
        add_ref_variant(avx2 -mavx2)
    else()
        add_ref_variant(avx512 -mavx512f -mavx512vl -mavx512dq -mprefer-vector-width=512)
    endif()
endforeach()

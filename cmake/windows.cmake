# What the DLL and the program need on Windows.

list(JOIN api_functions "\n" exports)
file(CONFIGURE OUTPUT generated/brisance.def CONTENT "EXPORTS\n${exports}\n")
target_sources(brisance_shared PRIVATE ${PROJECT_BINARY_DIR}/generated/brisance.def)
set_target_properties(brisance_shared PROPERTIES PREFIX "")

# The manifest makes the arguments UTF-8, and allows long paths.
enable_language(RC)
target_sources(brisance PRIVATE cmake/program.rc)
set_source_files_properties(cmake/program.rc PROPERTIES
    OBJECT_DEPENDS ${PROJECT_SOURCE_DIR}/cmake/program.manifest)

if(MINGW)
    # mingw-w64's own printf and strtod give the same digits as those of other systems.
    target_compile_definitions(brisance_options INTERFACE
        __USE_MINGW_ANSI_STDIO _POSIX_THREAD_SAFE_FUNCTIONS)
    # Its isnan() narrows in a branch that is never taken, and gcc takes `printf` for one before C99.
    target_compile_options(brisance_options INTERFACE -Wno-conversion -Wformat=0)
    target_compile_options(brisance_api PRIVATE -Wno-attributes) # the .def file says what is visible
    target_link_options(brisance PRIVATE LINKER:--stack,8388608) # as on Linux
endif()
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # gcc spills AVX registers with aligned moves, but cannot align the stack so far on Windows.
    target_compile_options(brisance_options INTERFACE -Wa,-muse-unaligned-vector-move)
endif()
if(MINGW AND BRISANCE_STANDALONE)
    target_link_options(brisance PRIVATE -static)
    target_link_options(brisance_shared PRIVATE -static)
    # FindOpenMP names the import library by its path. The flag lets the linker choose the archive.
    if(BRISANCE_OPENMP)
        set_target_properties(OpenMP::OpenMP_C PROPERTIES
            INTERFACE_LINK_LIBRARIES "" INTERFACE_LINK_OPTIONS "SHELL:${OpenMP_C_FLAGS}")
    endif()
endif()

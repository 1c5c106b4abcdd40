pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)
set(CMAKE_C_VISIBILITY_PRESET default) # Criterion, and Vulkan's loader, find functions by name

# The folders mirror the source's. What needs Vulkan is in a vulkan/ within them.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(FILTER test_sources EXCLUDE REGEX "^(fuzz|layer|pinned|platforms|programs)/")
if(NOT BRISANCE_VULKAN)
    list(FILTER test_sources EXCLUDE REGEX "/vulkan/")
endif()
add_executable(brisance_tests ${test_sources})
set_target_properties(brisance_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(brisance_tests PRIVATE brisance_api brisance_suite PkgConfig::CRITERION)
target_compile_definitions(brisance_tests PRIVATE
    SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" BUILD_FOLDER="${PROJECT_BINARY_DIR}")
add_dependencies(brisance_tests brisance brisance_shared brisance_static)
if(BRISANCE_VULKAN)
    target_compile_definitions(brisance_tests PRIVATE WITH_VULKAN
        GLSLANG="${Vulkan_GLSLANG_VALIDATOR_EXECUTABLE}" SPIRV_OPT="${SPIRV_OPT}" CMAKE="${CMAKE_COMMAND}")
endif()
add_test(NAME criterion COMMAND brisance_tests)

add_subdirectory(programs)
add_dependencies(brisance_tests play scarce brisance_unbundled)

# For clang-tidy and editors, which need a command for each file. scripts/fuzz is what builds them.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.c)
add_library(fuzz_harnesses OBJECT EXCLUDE_FROM_ALL ${fuzz_sources})
target_link_libraries(fuzz_harnesses PRIVATE brisance_engine)
target_compile_definitions(fuzz_harnesses PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

if(BRISANCE_VULKAN)
    add_subdirectory(layer)
    add_dependencies(brisance_tests bad_driver compile_pipelines)
endif()

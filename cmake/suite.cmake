# The conformance suite and the benchmarks, which the library does not hold.

file(GLOB suite_sources CONFIGURE_DEPENDS conformance/*.c bench/*.c)
add_library(brisance_suite STATIC ${suite_sources})
target_link_libraries(brisance_suite PUBLIC brisance_engine)
if(NOT BRISANCE_VULKAN)
    target_sources(brisance_suite PRIVATE conformance/spirv/absent.c)
    return()
endif()

# The plain stages once more, with fused multiply-adds, for the reruns that judge native math.
# Options come in the order of linking, so these undo those of brisance_options. A sanitizer watches
# the same code in the other variants.
add_library(fusing INTERFACE)
target_compile_options(fusing INTERFACE -ffp-contract=fast -fno-sanitize=all $<$<CONFIG:Release>:-O2>)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
    target_compile_options(fusing INTERFACE -mfma)
endif()
compile_plain_stages(fused -DREF_SCALAR -DREF_PLAIN_ONLY -fno-tree-vectorize -fno-tree-slp-vectorize)
target_link_libraries(ref_fused PRIVATE fusing)
target_sources(brisance_suite PRIVATE $<TARGET_OBJECTS:ref_fused>)
set_source_files_properties(conformance/fused.c PROPERTIES COMPILE_DEFINITIONS WITH_FUSED)

file(GLOB spirv_sources CONFIGURE_DEPENDS conformance/spirv/*.c)
list(FILTER spirv_sources EXCLUDE REGEX "absent\\.c$")
target_sources(brisance_suite PRIVATE ${spirv_sources})

file(GLOB_RECURSE glsl CONFIGURE_DEPENDS
    shaders/*.comp shaders/*.glsl src/*layout.h src/core/common_stages.h)
set(bundle ${PROJECT_BINARY_DIR}/generated/glsl.txt)
add_custom_command(OUTPUT ${bundle}
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${bundle} "-DFILES=${glsl}"
            -P ${PROJECT_SOURCE_DIR}/cmake/bundle_glsl.cmake
    DEPENDS ${glsl} cmake/bundle_glsl.cmake COMMENT "Bundling the GLSL" VERBATIM)
embed(brisance_suite embedded_glsl ${bundle})

string(REPLACE "/" "." stage_names "${stages}")
if(BRISANCE_SPIRV_FROM)
    set(folder ${host_build}/shaders)
else()
    set(folder ${PROJECT_BINARY_DIR}/shaders)
    file(MAKE_DIRECTORY ${folder}/unoptimized ${folder}/unoptimized_lines ${folder}/exact_lines)
    add_executable(spirv_lines tools/spirv_lines.c conformance/spirv/index.c)
    target_link_libraries(spirv_lines PRIVATE brisance_options)
    foreach(stage name IN ZIP_LISTS stages stage_names)
        string(REPLACE "." "_" entry ${name})
        # The exact module is made again whenever anything that the stage includes has changed.
        add_custom_command(
            OUTPUT ${folder}/unoptimized/${name}.spv ${folder}/unoptimized_lines/${name}.txt
                   ${folder}/exact_lines/${name}.txt
            COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}/shaders/${stage}.comp -DNAME=${name}
                    -DENTRY=${entry} -DROOT=${PROJECT_SOURCE_DIR} -DFOLDER=${folder}
                    -DGLSLANG=${Vulkan_GLSLANG_VALIDATOR_EXECUTABLE} -DSPIRV_OPT=${SPIRV_OPT}
                    -DSPIRV_EXACT=$<TARGET_FILE:spirv_exact> -DSPIRV_LINES=$<TARGET_FILE:spirv_lines>
                    -P ${PROJECT_SOURCE_DIR}/cmake/annotate_shader.cmake
            DEPENDS ${folder}/exact/${name}.spv spirv_lines cmake/annotate_shader.cmake
            COMMENT "Annotating shader ${name}" VERBATIM)
    endforeach()
endif()
list(TRANSFORM stage_names REPLACE ".+" "${folder}/unoptimized/\\0.spv" OUTPUT_VARIABLE modules)
embed(brisance_suite embedded_unoptimized_shaders ${modules})
foreach(lines exact_lines unoptimized_lines)
    list(TRANSFORM stage_names REPLACE ".+" "${folder}/${lines}/\\0.txt" OUTPUT_VARIABLE tables)
    embed(brisance_suite embedded_${lines} ${tables})
endforeach()

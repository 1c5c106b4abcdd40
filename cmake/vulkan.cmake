# The Vulkan host and the shaders. Only headers are linked against: volk finds the loader at run time.

find_package(Vulkan QUIET COMPONENTS glslangValidator)
find_package(Threads REQUIRED)
set(sdk $ENV{VULKAN_SDK})
find_path(VOLK_INCLUDE_DIR volk.c HINTS ${sdk}/include PATH_SUFFIXES volk)
find_path(SPIRV_INCLUDE_DIR spirv/unified1/spirv.h HINTS ${sdk}/include)
find_program(SPIRV_OPT spirv-opt HINTS ${sdk}/bin)
set(needed Vulkan_INCLUDE_DIR VOLK_INCLUDE_DIR SPIRV_INCLUDE_DIR)
if(NOT BRISANCE_SPIRV_FROM)
    list(APPEND needed Vulkan_GLSLANG_VALIDATOR_EXECUTABLE SPIRV_OPT)
endif()
foreach(setting IN LISTS needed)
    if(NOT ${setting})
        message(FATAL_ERROR "${setting} was not found; docs/building.md lists what Vulkan needs. "
                            "-DBRISANCE_VULKAN=OFF builds the reference alone.")
    endif()
endforeach()
target_include_directories(brisance_options SYSTEM INTERFACE
    ${Vulkan_INCLUDE_DIR} ${VOLK_INCLUDE_DIR} ${SPIRV_INCLUDE_DIR})

file(GLOB gpu_sources CONFIGURE_DEPENDS gpu/*.c)
list(FILTER gpu_sources EXCLUDE REGEX "absent\\.c$")
target_sources(brisance_engine PRIVATE ${gpu_sources})
target_link_libraries(brisance_engine PUBLIC ${CMAKE_DL_LIBS} Threads::Threads)

file(GLOB tuned_shaders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/shaders shaders/*/tuned/*.comp)
list(TRANSFORM tuned_shaders REPLACE "\\.comp$" "")
set(shaders ${stages} ${tuned_shaders})

# SPIR-V is the same for every processor, and a cross build could not run the tool that seals it.
if(BRISANCE_SPIRV_FROM)
    get_filename_component(host_build ${BRISANCE_SPIRV_FROM} ABSOLUTE BASE_DIR ${PROJECT_SOURCE_DIR})
    foreach(math exact native)
        string(REGEX REPLACE "/(tuned/)?" "." modules "${shaders}")
        list(TRANSFORM modules REPLACE ".+" "${host_build}/shaders/${math}/\\0.spv")
        embed(brisance_engine embedded_${math}_shaders ${modules})
    endforeach()
    return()
elseif(CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "A cross build takes its SPIR-V from a build for the host: name that one's "
                        "folder with -DBRISANCE_SPIRV_FROM, or set -DBRISANCE_VULKAN=OFF")
endif()

add_executable(spirv_exact tools/spirv_exact.c)
target_link_libraries(spirv_exact PRIVATE brisance_options)

add_executable(compile_pipelines EXCLUDE_FROM_ALL tools/compile_pipelines.c) # for scripts/radv-report
target_link_libraries(compile_pipelines PRIVATE brisance_engine)

foreach(math exact native)
    set(modules)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/shaders/${math})
    foreach(stage IN LISTS shaders)
        string(REGEX REPLACE "/(tuned/)?" "." name ${stage})
        string(REPLACE "." "_" entry ${name})
        set(source ${PROJECT_SOURCE_DIR}/shaders/${stage}.comp)
        set(module ${PROJECT_BINARY_DIR}/shaders/${math}/${name}.spv)
        add_custom_command(OUTPUT ${module}
            COMMAND ${CMAKE_COMMAND} -DSOURCE=${source} -DOUTPUT=${module} -DENTRY=${entry}
                    -DMATH=${math} -DROOT=${PROJECT_SOURCE_DIR}
                    -DGLSLANG=${Vulkan_GLSLANG_VALIDATOR_EXECUTABLE} -DSPIRV_OPT=${SPIRV_OPT}
                    -DSPIRV_EXACT=$<TARGET_FILE:spirv_exact>
                    -P ${PROJECT_SOURCE_DIR}/cmake/compile_shader.cmake
            DEPENDS ${source} spirv_exact cmake/compile_shader.cmake cmake/run_tool.cmake
            DEPFILE ${module}.d
            COMMENT "Compiling ${math} shader ${name}" VERBATIM)
        list(APPEND modules ${module})
    endforeach()
    embed(brisance_engine embedded_${math}_shaders ${modules})
endforeach()

# Adds own_device, where there are Vulkan's headers, volk and glslangValidator.
find_package(Vulkan QUIET COMPONENTS glslangValidator)
find_path(VOLK_INCLUDE_DIR volk.c HINTS $ENV{VULKAN_SDK}/include PATH_SUFFIXES volk)
if(NOT Vulkan_INCLUDE_DIR OR NOT VOLK_INCLUDE_DIR OR NOT Vulkan_GLSLANG_VALIDATOR_EXECUTABLE)
    message(STATUS "Without Vulkan's headers, volk and glslangValidator: there is no own_device")
    return()
endif()

set(here ${CMAKE_CURRENT_LIST_DIR})
add_executable(own_device ${here}/own_device.c ${here}/own_device_renderer.c)
foreach(stage vert frag)
    set(header ${CMAKE_CURRENT_BINARY_DIR}/own_device_${stage}.h)
    add_custom_command(OUTPUT ${header} DEPENDS ${here}/own_device.${stage}
        COMMAND ${Vulkan_GLSLANG_VALIDATOR_EXECUTABLE} -V --quiet --vn own_device_${stage}
                -o ${header} ${here}/own_device.${stage} VERBATIM)
    list(APPEND own_device_headers ${header})
endforeach()
add_custom_target(own_device_shaders DEPENDS ${own_device_headers})
add_dependencies(own_device own_device_shaders)
target_include_directories(own_device SYSTEM PRIVATE
    ${CMAKE_CURRENT_BINARY_DIR} ${Vulkan_INCLUDE_DIR} ${VOLK_INCLUDE_DIR})
target_link_libraries(own_device PRIVATE brisance::brisance ${CMAKE_DL_LIBS})
# volk's pointers have the names of the loader's functions, and must not take their place.
set_target_properties(own_device PROPERTIES C_VISIBILITY_PRESET hidden)

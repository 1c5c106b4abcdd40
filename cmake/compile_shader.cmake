# Compiles one shader. Run with cmake -P, given SOURCE, OUTPUT, ENTRY, MATH (exact or native), ROOT
# (the folder that holds shaders/ and src/), and the tools GLSLANG, SPIRV_OPT and SPIRV_EXACT.
#
# An exact shader is sealed before it is optimised: the other order lets the optimiser reorder float
# operations. `precise` is no substitute, as it does not reach callees, conditions or atomics.

include(${CMAKE_CURRENT_LIST_DIR}/run_tool.cmake)

set(work ${OUTPUT}.work)

# A tuned shader may include parts/lab/burn.comp. That is shaders/lab/burn.comp as a function,
# lab_burn(), with no includes or bindings of its own, and with ADD_TO() for an add to a lane.
get_filename_component(folder ${SOURCE} DIRECTORY)
set(code)
if(folder MATCHES "/tuned$")
    file(GLOB tuned_sources ${folder}/*)
endif()
foreach(path IN LISTS tuned_sources)
    file(READ ${path} more)
    string(APPEND code "${more}")
endforeach()
string(REGEX MATCHALL "parts/[a-z_/]+\\.comp" parts "${code}")
foreach(part IN LISTS parts)
    string(REGEX REPLACE "parts/(.*)\\.comp" "\\1" stage ${part})
    string(REPLACE "/" "_" function ${stage})
    file(READ ${ROOT}/shaders/${stage}.comp code)
    string(REGEX REPLACE "(^|\n)(#version|#extension|#include|STAGE\\()[^\n]*" "\\1" code "${code}")
    string(REGEX REPLACE "atomicAdd\\((lane_[a-z_]+)\\[([^][]*)\\]," "ADD_TO(\\1, \\2," code "${code}")
    string(REPLACE "void main()" "void ${function}()" code "${code}")
    file(WRITE ${work}_parts/${part} "${code}")
endforeach()

if(MATH STREQUAL "native")
    set(defines -DNATIVE_MATH)
endif()
run(${GLSLANG} --quiet -V --target-env vulkan1.1 -Od ${defines} -I${ROOT}/shaders -I${ROOT}/src
    -I${work}_parts -e ${ENTRY} --source-entrypoint main --depfile ${work}.d -o ${work} ${SOURCE})
file(READ ${work}.d needs)
string(REPLACE " " "\\\\ " escaped_root "${ROOT}")
string(REPLACE ".work:" ":" needs "${needs}")
string(REGEX REPLACE "([^ \\]|\\\\.)*\\.work_parts/parts/" "${escaped_root}/shaders/" needs "${needs}")
file(WRITE ${OUTPUT}.d "${needs}")
file(REMOVE_RECURSE ${work}.d ${work}_parts)
if(MATH STREQUAL "exact")
    run(${SPIRV_EXACT} seal ${work} ${work})
endif()
run(${SPIRV_OPT} --target-env=vulkan1.1 -O --compact-ids ${work} -o ${work})
if(MATH STREQUAL "exact")
    run(${SPIRV_EXACT} lint ${work})
endif()
file(RENAME ${work} ${OUTPUT})

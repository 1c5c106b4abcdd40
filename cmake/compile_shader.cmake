# Compiles one shader. Run with cmake -P, given SOURCE, OUTPUT, ENTRY, MATH (exact or native), ROOT
# (the folder that holds shaders/ and src/), and the tools GLSLANG, SPIRV_OPT and SPIRV_EXACT.
#
# An exact shader is sealed before it is optimised: the other order lets the optimiser reorder float
# operations. `precise` is no substitute, as it does not reach callees, conditions or atomics.

function(run)
    execute_process(COMMAND ${ARGV} RESULT_VARIABLE status OUTPUT_VARIABLE log ERROR_VARIABLE log)
    if(NOT status EQUAL 0)
        message(FATAL_ERROR "${SOURCE}\n${log}")
    endif()
endfunction()

set(work ${OUTPUT}.work)
if(MATH STREQUAL "native")
    set(defines -DNATIVE_MATH)
endif()
run(${GLSLANG} --quiet -V --target-env vulkan1.1 -Od ${defines} -I${ROOT}/shaders -I${ROOT}/src
    -e ${ENTRY} --source-entrypoint main --depfile ${work}.d -o ${work} ${SOURCE})
file(READ ${work}.d needs)
string(REPLACE ".work:" ":" needs "${needs}")
file(WRITE ${OUTPUT}.d "${needs}")
file(REMOVE ${work}.d)
if(MATH STREQUAL "exact")
    run(${SPIRV_EXACT} seal ${work} ${work})
endif()
run(${SPIRV_OPT} --target-env=vulkan1.1 -O --compact-ids ${work} -o ${work})
if(MATH STREQUAL "exact")
    run(${SPIRV_EXACT} lint ${work})
endif()
file(RENAME ${work} ${OUTPUT})

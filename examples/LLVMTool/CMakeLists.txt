set(quoin Quoin::BinaryFormat Quoin::IR Quoin::SampleContext Quoin::ExecutionEngine)

add_executable(pack-module PackModule.cpp)
target_link_libraries(pack-module PRIVATE ${quoin} LLVMCore)

add_executable(pack-module-shared PackModule.cpp)
target_link_libraries(pack-module-shared PRIVATE ${quoin} LLVM)

# Here libLLVM.so comes through another target, where Quoin cannot see it.
add_library(host INTERFACE)
target_link_libraries(host INTERFACE LLVM)
add_executable(pack-module-indirect PackModule.cpp)
target_link_libraries(pack-module-indirect PRIVATE ${quoin} host)
set_target_properties(pack-module-indirect PROPERTIES QUOIN_LLVM_LINKAGE SHARED)

string(JOIN ".*" expected
  "@metadata = constant .[0-9]+ x i8. .*amdhsa.kernels"
  "@weights = constant .[0-9]+ x float. .float 2.500000e-01"
  "@shape = constant .3 x i64. .i64 2, i64 3, i64 4."
  "declare void @g"
  "\"samples\"=\"1110\"")
foreach(tool pack-module pack-module-shared pack-module-indirect)
  add_test(NAME ${tool} WORKING_DIRECTORY ${SAMPLES} COMMAND ${tool}
    BinaryFormat/Inputs/amdgpu/plain.yaml IR/Inputs/real/model.mlir
    ExecutionEngine/Inputs/good/extended.tns SampleContext/Inputs/recursion.txt)
  set_tests_properties(${tool} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
endforeach()

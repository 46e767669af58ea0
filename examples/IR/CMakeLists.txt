add_executable(scale-weights ScaleWeights.cpp)
target_link_libraries(scale-weights PRIVATE Quoin::IR)
add_test(NAME scale-weights COMMAND scale-weights ${SAMPLES}/IR/Inputs/real/model.mlir)
set_tests_properties(scale-weights PROPERTIES
  PASS_REGULAR_EXPRESSION "dense<...1.250000e-01, -5.650000e-02, 3.500000e-01.")

# Debian's MLIR is linked with libLLVM.so, so Quoin must use that too.
find_library(MLIR_LIBRARY MLIR PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH)
if(MLIR_LIBRARY)
  add_executable(with-mlir WithMlir.cpp)
  target_link_libraries(with-mlir PRIVATE Quoin::IR ${MLIR_LIBRARY} LLVM)
  add_test(NAME with-mlir COMMAND with-mlir)
endif()

add_executable(tag-ops TagOps.cpp)
target_link_libraries(tag-ops PRIVATE Quoin::IR)
add_test(NAME tag-ops COMMAND tag-ops)
set_tests_properties(tag-ops PROPERTIES
  PASS_REGULAR_EXPRESSION "attr = .first., size = 2 : i64, tag = array<i32: 1, 2>")

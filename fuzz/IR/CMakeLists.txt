quoin_add_fuzzer(mlir-text TextFuzzer.cpp LINK Quoin::IR SEEDS test/IR/Inputs)
quoin_add_fuzzer(mlir-constants ConstantsFuzzer.cpp LINK Quoin::IR SEEDS test/IR/Inputs)
quoin_add_fuzzer(npy NpyFuzzer.cpp LINK Quoin::IR SEEDS test/IR/Inputs/npy)

quoin_add_fuzzer(mlir-text TextFuzzer.cpp LINK Quoin::IR SEEDS test/IR/Inputs)

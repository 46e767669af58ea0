quoin_add_program(quoin-sparse-generate benchmarks/bin Generate.cpp)
quoin_add_benchmark(quoin-sparse-bench SparseBench.cpp
  LINK Quoin::ExecutionEngine ${CMAKE_DL_LIBS})

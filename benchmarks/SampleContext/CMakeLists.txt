quoin_add_benchmark(quoin-bench-tracker TrackerBenchmark.cpp
  LINK Quoin::SampleContext LLVM)

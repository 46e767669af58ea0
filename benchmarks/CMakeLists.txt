find_package(benchmark REQUIRED)
quoin_add_program(quoin-measure benchmarks/bin Common/Measure.cpp)
quoin_add_subdirectories(. ${QUOIN_LIBRARIES})

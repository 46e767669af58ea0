quoin_add_test_program(compare-runtimes CompareRuntimes.cpp LINK ${CMAKE_DL_LIBS})
quoin_add_test_program(misuse-runtime MisuseRuntime.cpp LINK ${CMAKE_DL_LIBS})

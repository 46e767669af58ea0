set(symmetric ${SAMPLES}/ExecutionEngine/Inputs/good/symmetric.mtx)

find_package(Eigen3 CONFIG)
if(Eigen3_FOUND)
  add_executable(eigen-solve EigenSolve.cpp)
  target_link_libraries(eigen-solve PRIVATE Quoin::ExecutionEngine Eigen3::Eigen)
  add_test(NAME eigen-solve COMMAND eigen-solve ${symmetric})
  set_tests_properties(eigen-solve PROPERTIES
    PASS_REGULAR_EXPRESSION "sum of A 1: 3.000000e.00\nsolved")
endif()

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX)
if(MPI_FOUND)
  add_executable(mpi-row-sums MPIRowSums.cpp)
  target_link_libraries(mpi-row-sums PRIVATE Quoin::ExecutionEngine MPI::MPI_CXX)
  add_test(NAME mpi-row-sums
    COMMAND ${MPIEXEC_EXECUTABLE} -n 2 $<TARGET_FILE:mpi-row-sums> ${symmetric})
  # Open MPI must be told that a test may run as root on one core, and to keep
  # to this machine: shared memory and loopback, and no remote shell.
  set(environment
    OMPI_ALLOW_RUN_AS_ROOT=1
    OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    OMPI_MCA_rmaps_base_oversubscribe=1
    OMPI_MCA_plm=isolated
    OMPI_MCA_pml=ob1
    OMPI_MCA_btl=self,vader
    OMPI_MCA_btl_vader_single_copy_mechanism=none
    OMPI_MCA_oob_tcp_if_include=lo)
  set_tests_properties(mpi-row-sums PROPERTIES
    ENVIRONMENT "${environment}" TIMEOUT 120
    PASS_REGULAR_EXPRESSION "2 parts, row sums: 3 -0.5 0.5\n")
endif()

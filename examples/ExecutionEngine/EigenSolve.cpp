//===- EigenSolve.cpp - A file's matrix, in Eigen -------------------------===//
//
// Solves A x = A 1 for the matrix in a file, and prints how far x is from all
// ones. Eigen works on Quoin's arrays where they are.
//
//===----------------------------------------------------------------------===//

#include "quoin/ExecutionEngine/SparseTensorFile.h"
#include "quoin/ExecutionEngine/SparseTensorStorage.h"
#include <Eigen/Sparse>

using namespace quoin::sparse;

int main(int Argc, char **Argv) {
  if (Argc != 2) {
    llvm::errs() << "usage: eigen-solve MATRIX\n";
    return 1;
  }
  llvm::ExitOnError Check;
  SparseTensorFile File = Check(SparseTensorFile::open(Argv[1]));
  Check(File.checkShape({File.getDimSize(0), File.getDimSize(0)}));

  ReadOptions Options;
  Options.Type = ValueType::F64;
  SparseTensorStorage Tensor =
      Check(File.readStorage(Encoding::getCSR(32), Options));
  CompressedView<int, double> CSR = Check(Tensor.getCSR<int, double>());
  Eigen::Map<const Eigen::SparseMatrix<double, Eigen::RowMajor>> A(
      CSR.Rows, CSR.Columns, CSR.Values.size(), CSR.Positions.data(),
      CSR.Coordinates.data(), CSR.Values.data());

  Eigen::VectorXd Ones = Eigen::VectorXd::Ones(A.cols()), B = A * Ones;
  Eigen::BiCGSTAB<Eigen::SparseMatrix<double, Eigen::RowMajor>> Solver(A);
  Eigen::VectorXd X = Solver.solve(B);
  bool IsClose = (X - Ones).norm() < 1e-6 * Ones.norm();
  llvm::outs() << "sum of A 1: " << B.sum() << '\n'
               << (IsClose ? "solved\n" : "did not converge\n");
  return !IsClose;
}

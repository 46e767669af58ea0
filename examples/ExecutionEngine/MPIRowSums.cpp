//===- MPIRowSums.cpp - One file, read by many machines -------------------===//
//
// Each MPI process reads its own part of a file and adds up its entries by row.
// The first process then prints the sums for the whole matrix.
//
//===----------------------------------------------------------------------===//

#include "quoin/ExecutionEngine/SparseTensorFile.h"
#include "llvm/Support/Format.h"
#include <mpi.h>

using namespace quoin::sparse;

static llvm::Error printRowSums(const char *Path, int Rank, int NumRanks) {
  llvm::Expected<SparseTensorFile> File = SparseTensorFile::open(Path);
  if (!File)
    return File.takeError();
  ReadOptions Options;
  Options.Type = ValueType::F64;
  llvm::Expected<FilePart> Part = File->readPart(Rank, NumRanks, Options);
  if (!Part)
    return Part.takeError();

  // Only together can the processes tell that the file is complete.
  uint64_t Listed = Part->NumListed;
  MPI_Allreduce(MPI_IN_PLACE, &Listed, 1, MPI_UINT64_T, MPI_SUM,
                MPI_COMM_WORLD);
  if (llvm::Error E = File->checkNumListed(Listed))
    return E;

  std::vector<double> Mine(File->getDimSize(0)), Sums(Mine.size());
  for (auto [Index, Value] : llvm::enumerate(Part->Entries.getValues<double>()))
    Mine[Part->Entries.getCoordinate(0, Index)] += Value;
  MPI_Reduce(Mine.data(), Sums.data(), Mine.size(), MPI_DOUBLE, MPI_SUM, 0,
             MPI_COMM_WORLD);
  if (Rank == 0) {
    llvm::outs() << NumRanks << " parts, row sums:";
    for (double Sum : Sums)
      llvm::outs() << llvm::format(" %g", Sum);
    llvm::outs() << '\n';
  }
  return llvm::Error::success();
}

int main(int Argc, char **Argv) {
  MPI_Init(&Argc, &Argv);
  int Rank, NumRanks;
  MPI_Comm_rank(MPI_COMM_WORLD, &Rank);
  MPI_Comm_size(MPI_COMM_WORLD, &NumRanks);
  if (llvm::Error E = Argc == 2
                          ? printRowSums(Argv[1], Rank, NumRanks)
                          : llvm::createStringError(
                                "usage: mpirun -n N mpi-row-sums MATRIX")) {
    llvm::errs() << toString(std::move(E)) << '\n';
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  return MPI_Finalize();
}

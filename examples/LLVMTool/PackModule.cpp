//===- PackModule.cpp - An LLVM tool that uses all of Quoin ---------------===//
//
// Usage: pack-module METADATA MODEL MATRIX PROFILE
//
// Prints an LLVM module that embeds the metadata as MessagePack, the model's
// first constant and the matrix's shape, and declares each profiled function
// with its sample count.
//
//===----------------------------------------------------------------------===//

#include "quoin/BinaryFormat/MsgPackDocument.h"
#include "quoin/ExecutionEngine/SparseTensorFile.h"
#include "quoin/IR/ConstantTable.h"
#include "quoin/IR/Context.h"
#include "quoin/SampleContext/ProfileOrder.h"
#include "quoin/SampleContext/ProfileReader.h"
#include "quoin/SampleContext/ProfileTransforms.h"
#include "quoin/Support/InputFile.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

static cl::opt<std::string> MetadataPath(cl::Positional, cl::Required,
                                         cl::desc("METADATA.yaml"));
static cl::opt<std::string> ModelPath(cl::Positional, cl::Required,
                                      cl::desc("MODEL.mlir"));
static cl::opt<std::string> MatrixPath(cl::Positional, cl::Required,
                                       cl::desc("MATRIX.mtx"));
static cl::opt<std::string> ProfilePath(cl::Positional, cl::Required,
                                        cl::desc("PROFILE"));
static ExitOnError Check;

template <typename T>
static void addGlobal(Module &M, StringRef Name, ArrayRef<T> Values) {
  Constant *Data = ConstantDataArray::get(M.getContext(), Values);
  auto *Global =
      cast<GlobalVariable>(M.getOrInsertGlobal(Name, Data->getType()));
  Global->setConstant(true);
  Global->setInitializer(Data);
}

static void addMetadata(Module &M) {
  quoin::msgpack::Document Doc;
  Check(Doc.mergeYAML(Check(quoin::readInput(MetadataPath))->getBuffer(), {},
                      {/*Multi=*/false, MetadataPath}));
  std::string Blob;
  Doc.writeToBlob(Blob);
  addGlobal<char>(M, "metadata", {Blob.data(), Blob.size()});
}

static void addWeights(Module &M) {
  auto File = Check(quoin::readInput(ModelPath));
  quoin::ir::Context Ctx;
  auto Table = Check(quoin::ir::ConstantTable::scan(Ctx, *File));
  quoin::ir::ElementsAttr First = Check(Table.load(0));
  if (auto Resource = dyn_cast<quoin::ir::DenseResourceElementsAttr>(First))
    First = Check(Resource.toDense());
  auto Dense = cast<quoin::ir::DenseElementsAttr>(First);
  addGlobal<float>(M, "weights", to_vector(Check(Dense.getValues<float>())));
}

static void addShape(Module &M) {
  addGlobal<uint64_t>(M, "shape",
                      Check(quoin::sparse::readSparseTensorShape(MatrixPath)));
}

static void addFunctions(Module &M) {
  using namespace quoin::sampleprof;
  SampleProfile Profile = Check(readProfile(ProfilePath));
  flattenProfile(Profile);
  ProfileOrder Order(Profile);
  auto *Signature = FunctionType::get(Type::getVoidTy(M.getContext()), false);
  for (NodeId Node : Order.getRecordsByTotal()) {
    Function *F = Function::Create(Signature, Function::ExternalLinkage,
                                   Profile.getContextString(Node), M);
    F->addFnAttr("samples",
                 std::to_string(Profile.Trie.getSamples(Node)->TotalSamples));
  }
}

int main(int Argc, char **Argv) {
  cl::ParseCommandLineOptions(Argc, Argv);
  LLVMContext Context;
  Module M("packed", Context);
  addMetadata(M);
  addWeights(M);
  addShape(M);
  addFunctions(M);
  if (verifyModule(M, &errs()))
    return 1;
  outs() << M;
}

//===- Api.cpp - The IR library beside MLIR's, in one process -------------===//
//
// Each job is written once, over a struct that names one side's classes. Both
// sides run on one thread, with MLIR's locks turned off, and a job is labelled
// with a result that must be the same for both.
//
//===----------------------------------------------------------------------===//

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/OperationSupport.h"
#include "quoin/IR/Context.h"
#include "quoin/IR/Dictionary.h"
#include "quoin/IR/ElementsAttributes.h"
#include "quoin/IR/Parser.h"
#include "llvm/Support/Format.h"
#include <benchmark/benchmark.h>
#include <random>

using namespace llvm;
namespace ir = quoin::ir;

namespace {

struct Ours {
  using NamedAttribute = ir::NamedAttribute;
  using NamedAttrList = ir::NamedAttrList;
  ir::Context Ctx;
  ir::Type I64 = cantFail(ir::IntegerType::get(Ctx, 64));

  auto string(StringRef Text) { return ir::StringAttr::get(Ctx, Text); }
  auto integer(int64_t Value) {
    return cantFail(ir::IntegerAttr::get(I64, Value));
  }
  auto dictionary(ArrayRef<NamedAttribute> Entries) {
    return cantFail(ir::DictionaryAttr::get(Ctx, Entries));
  }
  auto parse(StringRef Text) { return cantFail(ir::parseAttribute(Ctx, Text)); }
  auto dense(ArrayRef<float> Values) {
    return cantFail(ir::DenseElementsAttr::get(
        cantFail(ir::RankedTensorType::get(
            int64_t(Values.size()),
            ir::FloatType::get(Ctx, ir::FloatKind::F32))),
        Values));
  }
  template <typename T> auto values(ir::DenseElementsAttr Attr) {
    return cantFail(Attr.getValues<T>());
  }
};

struct Theirs {
  using NamedAttribute = mlir::NamedAttribute;
  using NamedAttrList = mlir::NamedAttrList;
  mlir::MLIRContext Ctx{mlir::MLIRContext::Threading::DISABLED};
  mlir::Type I64 = mlir::IntegerType::get(&Ctx, 64);

  auto string(StringRef Text) { return mlir::StringAttr::get(&Ctx, Text); }
  auto integer(int64_t Value) { return mlir::IntegerAttr::get(I64, Value); }
  auto dictionary(ArrayRef<NamedAttribute> Entries) {
    return mlir::DictionaryAttr::get(&Ctx, Entries);
  }
  auto parse(StringRef Text) {
    return mlir::parseAttribute(Text, &Ctx, {}, nullptr,
                                /*isKnownNullTerminated=*/true);
  }
  auto dense(ArrayRef<float> Values) {
    return mlir::DenseElementsAttr::get(
        mlir::RankedTensorType::get(int64_t(Values.size()),
                                    mlir::Float32Type::get(&Ctx)),
        Values);
  }
  template <typename T> auto values(mlir::DenseElementsAttr Attr) {
    return Attr.getValues<T>();
  }
};

} // namespace

/// Jobs that make new values make this many in one context.
constexpr int64_t NumNew = 200000;

template <typename T> static std::string show(T Attr) {
  std::string Text;
  raw_string_ostream OS(Text);
  Attr.print(OS);
  return Text;
}

/// Returns six entries in no order, as an operation might have.
template <typename Side> static auto makeEntries(Side &S) {
  SmallVector<typename Side::NamedAttribute> Entries;
  for (StringRef Name : {"strides", "dilations", "padding", "sym_name",
                         "alignment", "operandSegmentSizes"})
    Entries.emplace_back(S.string(Name), S.integer(int64_t(Name.size())));
  return Entries;
}

static std::vector<float> makeWeights(size_t Count) {
  std::mt19937 Random(1);
  std::normal_distribution<float> Weight(0, 0.05F);
  std::vector<float> Weights(Count);
  generate(Weights.begin(), Weights.end(), [&] { return Weight(Random); });
  return Weights;
}

static std::string makeLiteral(size_t Count) {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "dense<[";
  interleaveComma(makeWeights(Count), OS,
                  [&](float Weight) { OS << format("%.8e", Weight); });
  OS << "]> : tensor<" << Count << "xf32>";
  return Text;
}

template <typename Side, bool IsNew>
static void getDictionary(benchmark::State &State) {
  Side S;
  auto Entries = makeEntries(S);
  std::vector<typename Side::NamedAttribute> Varied;
  Varied.reserve(NumNew);
  for (int64_t I = 0; I < (IsNew ? NumNew : 1000); ++I)
    Varied.emplace_back(Entries[0].getName(), S.integer(I));
  size_t Next = 0;
  for ([[maybe_unused]] auto Iteration : State) {
    Entries[0] = Varied[Next];
    Next = Next + 1 == Varied.size() ? 0 : Next + 1;
    benchmark::DoNotOptimize(S.dictionary(Entries));
  }
  Entries[0] = Varied[0];
  State.SetLabel(show(S.dictionary(Entries)));
}

template <typename Side> static void findDuplicate(benchmark::State &State) {
  Side S;
  auto Entries = makeEntries(S);
  bool Found = true;
  for ([[maybe_unused]] auto Iteration : State) {
    typename Side::NamedAttrList List;
    for (auto Entry : Entries)
      List.push_back(Entry);
    Found = List.findDuplicate().has_value();
    benchmark::DoNotOptimize(Found);
  }
  State.SetLabel(Found ? "duplicate" : "none");
}

template <typename Side, bool IsNew>
static void getInteger(benchmark::State &State) {
  Side S;
  int64_t Next = 0;
  for ([[maybe_unused]] auto Iteration : State)
    benchmark::DoNotOptimize(S.integer(IsNew ? ++Next : ++Next % 1024));
  State.SetLabel(show(S.integer(-7)));
}

template <typename Side> static void parseDense(benchmark::State &State) {
  Side S;
  std::string Text = makeLiteral(State.range());
  for ([[maybe_unused]] auto Iteration : State)
    benchmark::DoNotOptimize(S.parse(Text));
  State.SetLabel(show(S.parse(Text)));
}

template <typename Side> static void printDense(benchmark::State &State) {
  Side S;
  auto Attr = S.dense(makeWeights(State.range()));
  for ([[maybe_unused]] auto Iteration : State)
    benchmark::DoNotOptimize(show(Attr));
  State.SetLabel(show(Attr));
}

template <typename Side> static void getDense(benchmark::State &State) {
  Side S;
  std::vector<float> Weights = makeWeights(State.range());
  std::string First = show(S.dense(Weights));
  for ([[maybe_unused]] auto Iteration : State) {
    ++Weights[0];
    benchmark::DoNotOptimize(S.dense(Weights));
  }
  State.SetLabel(First);
}

template <typename Side, typename T>
static void readDense(benchmark::State &State) {
  Side S;
  auto Attr = S.dense(makeWeights(State.range()));
  size_t Negative = 0;
  for ([[maybe_unused]] auto Iteration : State) {
    size_t Count = 0;
    for (const T &Value : S.template values<T>(Attr)) {
      if constexpr (std::is_same_v<T, float>)
        Count += bit_cast<uint32_t>(Value) >> 31;
      else
        Count += Value.isNegative();
    }
    Negative = Count;
    benchmark::DoNotOptimize(Negative);
  }
  State.SetLabel(std::to_string(Negative));
}

template <typename Side> static void addJobs(const std::string &Suffix) {
  auto Add = [&](const char *Name, void (*Job)(benchmark::State &)) {
    return benchmark::RegisterBenchmark((Name + Suffix).c_str(), Job);
  };
  Add("DictionaryAttr::get, new", getDictionary<Side, true>)
      ->Iterations(NumNew);
  Add("DictionaryAttr::get, seen", getDictionary<Side, false>);
  Add("NamedAttrList with findDuplicate", findDuplicate<Side>);
  Add("IntegerAttr::get, new", getInteger<Side, true>)->Iterations(NumNew);
  Add("IntegerAttr::get, seen", getInteger<Side, false>);
  Add("parseAttribute, 4 f32", parseDense<Side>)->Arg(4);
  Add("parseAttribute, 100,000 f32", parseDense<Side>)->Arg(100000);
  Add("print, 4 f32", printDense<Side>)->Arg(4);
  Add("DenseElementsAttr::get, 4 f32", getDense<Side>)
      ->Arg(4)
      ->Iterations(NumNew);
  Add("DenseElementsAttr::get, 1M f32", getDense<Side>)
      ->Arg(1 << 20)
      ->Iterations(30);
  Add("getValues<float>, 100,000", readDense<Side, float>)->Arg(100000);
  Add("getValues<APFloat>, 100,000", readDense<Side, APFloat>)->Arg(100000);
}

int main(int Argc, char **Argv) {
  benchmark::Initialize(&Argc, Argv);
  addJobs<Ours>("/quoin");
  addJobs<Theirs>("/mlir");
  benchmark::RunSpecifiedBenchmarks();
}

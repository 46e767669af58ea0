//===- Merge.cpp - quoin-msgpack merge ------------------------------------===//
//
// Inputs merge left to right into one document, which borrows their strings.
//
//===----------------------------------------------------------------------===//

#include "Files.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::msgpack;
using namespace quoin::tool;

static Error runMerge();

static Command
    Merge("merge", "Merge files into one document",
          "quoin-msgpack merge a.o b.o --policy=amdhsa -o all.yaml\n"
          "quoin-msgpack merge base.yaml site.json --policy=overwrite",
          runMerge);
static cl::list<std::string> Paths(cl::Positional, cl::OneOrMore,
                                   cl::desc("IN..."), cl::sub(Merge));
static FormatOptions Formats(Merge);

namespace {
struct NamedPolicy {
  StringLiteral Name;
  MergePolicy (*Make)();
  StringLiteral Summary;
};

constexpr NamedPolicy Policies[] = {
    {"strict", MergePolicy::strict, "Other values must be equal (default)"},
    {"append", MergePolicy::append, "As strict, but arrays are concatenated"},
    {"overwrite", MergePolicy::overwrite, "The later value wins"},
    {"amdhsa", MergePolicy::amdhsa,
     "Concatenate the kernels of HSA code objects"},
    {"amdpal", MergePolicy::amdpal, "Combine the stages of a PAL pipeline"}};

enum class PolicyIndex : size_t {};

/// An option modifier that offers each of the policies, by its index.
struct PolicyNames {
  template <typename OptionT> void apply(OptionT &Option) const {
    for (auto [Index, Policy] : enumerate(Policies))
      Option.getParser().addLiteralOption(Policy.Name, PolicyIndex(Index),
                                          Policy.Summary);
  }
};
} // namespace

static cl::opt<PolicyIndex>
    Chosen("policy", cl::desc("How to merge values; maps always merge by key"),
           PolicyNames(), cl::sub(Merge));

static Error mergeFile(Document &Doc, const Input &In,
                       const MergePolicy &Policy) {
  if (!Formats.Multi)
    return In.mergeInto(Doc, Policy);
  Document Sequence;
  if (Error E = In.read(Sequence, /*Multi=*/true).takeError())
    return E;
  return Doc.merge(Sequence, Policy, {/*Multi=*/false, In.getName()});
}

static Error runMerge() {
  MergePolicy Policy = Policies[size_t(Chosen.getValue())].Make();
  std::vector<Input> Inputs;
  Document Doc;
  for (const std::string &Path : Paths) {
    Expected<Input> In = Input::open(Path, Formats.From);
    if (!In)
      return In.takeError();
    if (Error E = mergeFile(Doc, Inputs.emplace_back(std::move(*In)), Policy))
      return E;
  }
  return writeValues(Doc.getRoot(), Formats,
                     Merge.Output == "-" ? "<stdout>" : Merge.Output.c_str());
}

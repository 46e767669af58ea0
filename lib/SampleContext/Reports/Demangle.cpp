//===- Demangle.cpp - Names that people can read --------------------------===//
//
// LLVM's Itanium parser builds a graph in linear time, and only printing
// unfolds it. The parser takes its allocator as a parameter, so ours notes how
// long each node can print. The other demanglers have no such hook, and their
// names are judged by the number of references in them.
//
//===----------------------------------------------------------------------===//

#include "SampleContext/Reports/Demangle.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Demangle/ItaniumDemangle.h"
#include "llvm/Support/Allocator.h"
#include <cmath>

using namespace llvm;
using itanium_demangle::Node;
using itanium_demangle::NodeArray;

namespace quoin::sampleprof {

/// The demanglers recurse once for each level of a name, which may be a single
/// byte. This many take under 2 MB of stack, and LLVM's own longest has 2,071.
constexpr size_t MaxMangledSize = 3000;
/// The estimates that are held against this are far above the real lengths.
constexpr double MaxEstimatedSize = 64e6;

namespace {
/// Stores in front of each node an estimate of its printed size.
class MeasuringAllocator {
public:
  static double sizeOf(const Node *N) {
    return N ? reinterpret_cast<const double *>(N)[-1] : 0;
  }

  template <typename T, typename... Parts> T *makeNode(Parts &&...Args) {
    static_assert(alignof(T) <= sizeof(double));
    double Size = (2 + ... + sizeOfPart(Args));
    if constexpr (std::is_same_v<T, itanium_demangle::ParameterPack>)
      LongestPack = std::max(LongestPack, double(Args.size())...);
    if constexpr (std::is_same_v<T, itanium_demangle::ParameterPackExpansion> ||
                  std::is_same_v<T, itanium_demangle::FoldExpr>)
      Size *= LongestPack;
    // What this refers to is not known yet, so allow a name only one.
    if constexpr (std::is_same_v<T, itanium_demangle::ForwardTemplateReference>)
      Size = MaxEstimatedSize / 2;
    auto *Block = static_cast<double *>(
        Storage.Allocate(sizeof(double) + sizeof(T), sizeof(double)));
    *Block = Size;
    return new (Block + 1) T(std::forward<Parts>(Args)...);
  }
  void *allocateNodeArray(size_t Count) {
    return Storage.Allocate<Node *>(Count);
  }

private:
  template <typename Part> static double sizeOfPart(const Part &P) {
    if constexpr (std::is_convertible_v<Part, const Node *>) {
      return sizeOf(P);
    } else if constexpr (std::is_same_v<Part, std::string_view>) {
      return P.size();
    } else if constexpr (std::is_same_v<Part, NodeArray>) {
      double Size = 0;
      for (const Node *Element : P)
        Size += sizeOf(Element);
      return Size;
    } else {
      return 0;
    }
  }

  BumpPtrAllocator Storage;
  double LongestPack = 1;
};
} // namespace

static std::string demangleItanium(StringRef Name, bool NameOnly) {
  itanium_demangle::ManglingParser<MeasuringAllocator> Parser(Name.begin(),
                                                              Name.end());
  const Node *Root = Parser.parse(/*ParseParams=*/!NameOnly);
  if (!Root || MeasuringAllocator::sizeOf(Root) > MaxEstimatedSize)
    return Name.str();
  // Once printed, `operator<` and its arguments could not be told apart.
  if (NameOnly && Root->getKind() == Node::KNameWithTemplateArgs)
    Root =
        static_cast<const itanium_demangle::NameWithTemplateArgs *>(Root)->Name;
  itanium_demangle::OutputBuffer Buffer;
  Root->print(Buffer);
  std::string Text(Buffer.getBuffer(), Buffer.getCurrentPosition());
  std::free(Buffer.getBuffer());
  return Text;
}

/// Returns how many references \p Name may hold: `B` and a position in Rust's
/// scheme, and a digit in Microsoft's.
static size_t countReferences(StringRef Name) {
  if (Name.starts_with("?"))
    return count_if(Name, isDigit);
  size_t Count = 0;
  for (size_t At = 0; At < Name.size(); ++At)
    Count +=
        Name[At] == 'B' && Name.substr(At).drop_while(isAlnum).starts_with("_");
  return Count;
}

static std::string demangleWithin(StringRef Name, bool NameOnly) {
  if (Name.size() > MaxMangledSize)
    return Name.str();
  if (Name.starts_with("_Z"))
    return demangleItanium(Name, NameOnly);
  if (!Name.starts_with("_R") && !Name.starts_with("?"))
    return Name.str();
  // References multiply a length fastest in nested groups of three.
  double Growth = std::pow(3, double(countReferences(Name)) / 3);
  return Growth * double(Name.size()) > MaxEstimatedSize ? Name.str()
                                                         : demangle(Name);
}

std::string demangleName(StringRef Name) {
  return demangleWithin(Name, /*NameOnly=*/false);
}

std::string abbreviateName(StringRef Name) {
  std::string Long = demangleWithin(Name, /*NameOnly=*/true), Short;
  if (Long == Name)
    return Long;
  size_t Depth = 0;
  char Previous = ' ';
  for (char C : Long) {
    if (Depth > 0)
      Depth += (C == '<') - (C == '>' && Previous != '-');
    else if (C == '<' &&
             (isAlnum(Previous) || StringRef("_:]").contains(Previous)) &&
             !StringRef(Short).ends_with("operator"))
      Depth = 1;
    else
      Short += C;
    Previous = C;
  }
  // Rust puts `::` before its arguments.
  return StringRef(Short).rtrim(':').str();
}

} // namespace quoin::sampleprof

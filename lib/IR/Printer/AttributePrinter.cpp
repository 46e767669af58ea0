//===- AttributePrinter.cpp - Printing types and attributes ---------------===//
//
// `print` uses an alias where there is one, and `spell` writes a value out.
//
//===----------------------------------------------------------------------===//

#include "IR/Printer/AttributePrinter.h"
#include "IR/Core/Spelling.h"
#include "IR/Printer/Literals.h"
#include "IR/Printer/SizeLimit.h"
#include "quoin/IR/ElementsAttributes.h"
#include "quoin/Support/InputError.h"

using namespace llvm;

namespace quoin::ir {

template <typename T> static void printAlone(T Value, raw_ostream &OS) {
  if (!Value) {
    OS << "<<null>>";
    return;
  }
  if (Error E = detail::checkPrintable(Value)) {
    handleAllErrors(std::move(E), [&](const InputError &Reason) {
      OS << "<<" << Reason.Message << ">>";
    });
    return;
  }
  detail::TextBuffer Out(OS);
  detail::AttributePrinter(Out, {}, {}).print(Value);
}

template <typename T> static std::string printToString(T Value) {
  std::string Text;
  raw_string_ostream OS(Text);
  printAlone(Value, OS);
  return Text;
}

void Type::print(raw_ostream &OS) const { printAlone(*this, OS); }
std::string Type::str() const { return printToString(*this); }
void Attribute::print(raw_ostream &OS) const { printAlone(*this, OS); }
std::string Attribute::str() const { return printToString(*this); }

namespace detail {

void AttributePrinter::keepNamesOf(const ModuleImpl &Module) {
  DistinctNumbers = Module.DistinctNumbers;
  NextDistinctNumber = Module.NextDistinctNumber;
  for (const Resource &Entry : Module.Resources)
    if (!Entry.IsExternal && Entry.Group == "builtin")
      getBlobName(*Entry.Blob);
}

StringRef AttributePrinter::getBlobName(const ResourceBlob &Blob) {
  auto [Entry, IsNew] = Blobs.try_emplace(&Blob);
  if (IsNew) {
    auto Name = BlobNames.insert(Blob.getName());
    for (size_t Suffix = 1; !Name.second; Suffix += Blobs.size())
      Name = BlobNames.insert((Blob.getName() + "_" + Twine(Suffix)).str());
    Entry->second = Name.first->getKey();
  }
  return Entry->second;
}

bool AttributePrinter::printAlias(Handle Value, bool IsLocation) {
  const Alias *A = Aliases.lookup(Value);
  if (!A)
    return false;
  bool IsDefined = A < Aliases.getDefinitions().begin() + NumDefined;
  if (!IsDefined && !(AllowsForwardAliases && IsLocation))
    return false;
  Out << A->Name;
  return true;
}

void AttributePrinter::printDefinition(const Alias &A) {
  Out << A.Name << " = ";
  if (A.Name.front() == '!')
    spell(Type(A.Value.getImpl()));
  else
    spell(Attribute(A.Value.getImpl()), /*MayOmitType=*/false);
  Out << '\n';
  ++NumDefined;
}

void AttributePrinter::printDialectSymbol(char Sigil, StringRef Dialect,
                                          StringRef Data) {
  bool IsPretty = hasPrettyForm(Data);
  Out << Sigil << Dialect << (IsPretty ? '.' : '<');
  const char *Written = Data.begin();
  if (Aliases.expandsOpaqueText()) {
    forEachAliasName(Data, [&](StringRef Name) {
      Handle Value = Aliases.getExpansion(Name);
      if (!Value)
        return;
      Out << StringRef(Written, Name.begin() - Written);
      Written = Name.end();
      if (Name.front() == '!')
        print(Type(Value.getImpl()));
      else
        print(Attribute(Value.getImpl()));
    });
  }
  Out << StringRef(Written, Data.end() - Written) << (IsPretty ? "" : ">");
}

void AttributePrinter::print(Type Ty) {
  if (!printAlias(Ty))
    spell(Ty);
}

void AttributePrinter::printTypes(ArrayRef<Type> Types) {
  printList(Types, [&](Type Ty) { print(Ty); });
}

void AttributePrinter::printSignature(ArrayRef<Type> Inputs,
                                      ArrayRef<Type> Results) {
  Out << '(';
  printTypes(Inputs);
  Out << ") -> ";
  if (Results.size() == 1 && !isa<FunctionType>(Results.front()))
    return print(Results.front());
  Out << '(';
  printTypes(Results);
  Out << ')';
}

void AttributePrinter::printSize(int64_t Size) {
  if (ShapedType::isDynamic(Size))
    Out << '?';
  else
    Out.writeSigned(Size);
}

void AttributePrinter::printShapedType(StringRef Keyword, ShapedType Ty) {
  Out << Keyword;
  if (!Ty.hasRank())
    Out << "*x";
  auto Vector = dyn_cast<VectorType>(Ty);
  for (auto [Index, Size] : enumerate(Ty.getShape())) {
    if (Vector && Vector.getScalableDims()[Index])
      (Out << '[').writeSigned(Size) << ']';
    else
      printSize(Size);
    Out << 'x';
  }
  print(Ty.getElementType());
  // The other children are an encoding, or a layout and a memory space.
  for (const Storage *Child : Ty.getImpl()->getChildren().drop_front()) {
    if (Child) {
      Out << ", ";
      print(Attribute(Child), /*MayOmitType=*/isa<BaseMemRefType>(Ty));
    }
  }
  Out << '>';
}

void AttributePrinter::spell(Type Ty) {
  switch (Ty.getNodeKind()) {
  case Kind::IntegerType:
    if (!Ty.isSignlessInteger())
      Out << (Ty.isSignedInteger() ? 's' : 'u');
    (Out << 'i').writeUnsigned(cast<IntegerType>(Ty).getWidth());
    return;
  case Kind::IndexType:
    Out << "index";
    return;
  case Kind::FloatType:
    Out << getFloatName(cast<FloatType>(Ty).getKind());
    return;
  case Kind::NoneType:
    Out << "none";
    return;
  case Kind::ComplexType:
    Out << "complex<";
    print(cast<ComplexType>(Ty).getElementType());
    Out << '>';
    return;
  case Kind::TupleType:
    Out << "tuple<";
    printTypes(cast<TupleType>(Ty).getTypes());
    Out << '>';
    return;
  case Kind::FunctionType:
    return printSignature(cast<FunctionType>(Ty).getInputs(),
                          cast<FunctionType>(Ty).getResults());
  case Kind::OpaqueType:
    return printDialectSymbol('!', cast<OpaqueType>(Ty).getDialectNamespace(),
                              cast<OpaqueType>(Ty).getTypeData());
  case Kind::VectorType:
    return printShapedType("vector<", cast<ShapedType>(Ty));
  default:
    return printShapedType(isa<TensorType>(Ty) ? "tensor<" : "memref<",
                           cast<ShapedType>(Ty));
  }
}

void AttributePrinter::print(Attribute Attr, bool MayOmitType) {
  if (!printAlias(Attr, isa<LocationAttr>(Attr)))
    spell(Attr, MayOmitType);
}

void AttributePrinter::printEntries(DictionaryAttr Dictionary) {
  Out << '{';
  printList(Dictionary, [&](NamedAttribute Entry) {
    Out.writeName(Entry.getName().getValue());
    if (!isa<UnitAttr>(Entry.getValue())) {
      Out << " = ";
      print(Entry.getValue());
    }
  });
  Out << '}';
}

void AttributePrinter::printStridedLayout(StridedLayoutAttr Layout) {
  Out << "strided<[";
  printList(Layout.getStrides(), [&](int64_t Stride) { printSize(Stride); });
  Out << ']';
  if (Layout.getOffset() != 0) {
    Out << ", offset: ";
    printSize(Layout.getOffset());
  }
  Out << '>';
}

void AttributePrinter::printDistinct(DistinctAttr Attr) {
  auto [Entry, IsNew] = DistinctNumbers.try_emplace(Attr, NextDistinctNumber);
  NextDistinctNumber += IsNew;
  (Out << "distinct[").writeUnsigned(Entry->second) << "]<";
  if (!isa<UnitAttr>(Attr.getReferencedAttr()))
    print(Attr.getReferencedAttr());
  Out << '>';
}

void AttributePrinter::printElements(StringRef Keyword, Attribute Attr) {
  if (shouldElideElements(Attr, Options)) {
    Out << "dense_resource<__elided__>";
    return;
  }
  printElementsLiteral(Out << Keyword, Attr, Options);
  Out << '>';
}

void AttributePrinter::spell(Attribute Attr, bool MayOmitType) {
  Type Ty = Attr.getType();
  switch (Attr.getNodeKind()) {
  case Kind::UnitAttr:
    Out << "unit";
    break;
  case Kind::IntegerAttr:
    printIntegerValue(Out, cast<IntegerAttr>(Attr));
    if (Ty.isSignlessInteger(1) || (MayOmitType && Ty.isSignlessInteger(64)))
      return;
    break;
  case Kind::FloatAttr:
    if (!printFloatValue(Out, cast<FloatAttr>(Attr)) && MayOmitType &&
        cast<FloatType>(Ty).getKind() == FloatKind::F64)
      return;
    break;
  case Kind::StringAttr:
    Out.writeQuoted(cast<StringAttr>(Attr).getValue());
    break;
  case Kind::TypeAttr:
    return print(cast<TypeAttr>(Attr).getValue());
  case Kind::ArrayAttr:
    Out << '[';
    printList(cast<ArrayAttr>(Attr),
              [&](Attribute Element) { print(Element, /*MayOmitType=*/true); });
    Out << ']';
    break;
  case Kind::DictionaryAttr:
    return printEntries(cast<DictionaryAttr>(Attr));
  case Kind::SymbolRefAttr:
    for (auto [Index, Name] : enumerate(cast<SymbolRefAttr>(Attr).getPath()))
      (Out << (Index ? "::@" : "@")).writeName(Name.getValue());
    break;
  case Kind::OpaqueAttr:
    printDialectSymbol('#', cast<OpaqueAttr>(Attr).getDialectNamespace(),
                       cast<OpaqueAttr>(Attr).getAttrData());
    break;
  case Kind::DistinctAttr:
    return printDistinct(cast<DistinctAttr>(Attr));
  case Kind::StridedLayoutAttr:
    return printStridedLayout(cast<StridedLayoutAttr>(Attr));
  case Kind::AffineMapAttr:
  case Kind::IntegerSetAttr:
    return printAffineAttr(Out, Attr);
  case Kind::DenseArrayAttr:
    Out << "array<";
    print(cast<DenseArrayAttr>(Attr).getElementType());
    printDenseArrayValues(Out, Attr);
    Out << '>';
    break;
  case Kind::DenseIntOrFPElementsAttr:
  case Kind::DenseStringElementsAttr:
    printElements("dense<", Attr);
    break;
  case Kind::SparseElementsAttr:
    printElements("sparse<", Attr);
    break;
  case Kind::DenseResourceElementsAttr:
    Out << "dense_resource<";
    Out.writeName(getBlobName(cast<DenseResourceElementsAttr>(Attr).getBlob()));
    Out << '>';
    break;
  default:
    Out << "loc(";
    printLocation(cast<LocationAttr>(Attr), /*MayUseAlias=*/false);
    Out << ')';
    break;
  }
  if (Ty) {
    Out << " : ";
    print(Ty);
  }
}

void AttributePrinter::printRange(FileLineColRange Range) {
  Out.writeQuoted(Range.getFilename().getValue()) << ':';
  Out.writeUnsigned(Range.getStartLine()) << ':';
  Out.writeUnsigned(Range.getStartColumn());
  if (isa<FileLineColLoc>(Range))
    return;
  Out << " to ";
  if (Range.getEndLine() != Range.getStartLine())
    Out.writeUnsigned(Range.getEndLine());
  (Out << ':').writeUnsigned(Range.getEndColumn());
}

void AttributePrinter::printLocation(LocationAttr Loc, bool MayUseAlias) {
  if (MayUseAlias && printAlias(Loc, /*IsLocation=*/true))
    return;
  if (auto Range = dyn_cast<FileLineColRange>(Loc)) {
    printRange(Range);
  } else if (auto Name = dyn_cast<NameLoc>(Loc)) {
    Out.writeQuoted(Name.getName().getValue());
    if (Name.getChildLoc()) {
      Out << '(';
      printLocation(Name.getChildLoc());
      Out << ')';
    }
  } else if (auto Call = dyn_cast<CallSiteLoc>(Loc)) {
    Out << "callsite(";
    printLocation(Call.getCallee());
    Out << " at ";
    printLocation(Call.getCaller());
    Out << ')';
  } else if (auto Own = dyn_cast<DialectLoc>(Loc)) {
    if (!printAlias(Own.getValue(), /*IsLocation=*/true))
      spell(Own.getValue(), /*MayOmitType=*/false);
  } else if (auto Fused = dyn_cast<FusedLoc>(Loc)) {
    Out << "fused";
    if (Fused.getMetadata()) {
      Out << '<';
      print(Fused.getMetadata());
      Out << '>';
    }
    Out << '[';
    printList(Fused.getLocations(),
              [&](LocationAttr Part) { printLocation(Part); });
    Out << ']';
  } else {
    Out << "unknown";
  }
}

} // namespace detail
} // namespace quoin::ir

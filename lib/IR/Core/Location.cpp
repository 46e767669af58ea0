//===- Location.cpp - Building locations ----------------------------------===//
//
// Children are stored in the order in which they are printed, which is also the
// order in which they get their aliases.
//
//===----------------------------------------------------------------------===//

#include "quoin/IR/Location.h"
#include "IR/Core/Uniquer.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace quoin::ir {

using detail::Kind;

UnknownLoc UnknownLoc::get(Context &Ctx) {
  return detail::unique<UnknownLoc>(Ctx, Kind::UnknownLoc);
}

FileLineColRange FileLineColRange::get(StringAttr Filename, uint32_t StartLine,
                                       uint32_t StartColumn, uint32_t EndLine,
                                       uint32_t EndColumn) {
  return detail::unique<FileLineColRange>(
      Filename.getContext(), Kind::FileLineColRange, {Filename},
      detail::asBytes<uint32_t>({StartLine, StartColumn, EndLine, EndColumn}));
}

FileLineColLoc FileLineColLoc::get(StringAttr Filename, uint32_t Line,
                                   uint32_t Column) {
  return cast<FileLineColLoc>(
      FileLineColRange::get(Filename, Line, Column, Line, Column));
}

NameLoc NameLoc::get(StringAttr Name, LocationAttr Child) {
  if (isa_and_present<UnknownLoc>(Child))
    Child = {};
  return detail::unique<NameLoc>(Name.getContext(), Kind::NameLoc,
                                 {Name, Child});
}

CallSiteLoc CallSiteLoc::get(LocationAttr Callee, LocationAttr Caller) {
  return detail::unique<CallSiteLoc>(Callee.getContext(), Kind::CallSiteLoc,
                                     {Callee, Caller});
}

DialectLoc DialectLoc::get(OpaqueAttr Value) {
  return detail::unique<DialectLoc>(Value.getContext(), Kind::DialectLoc,
                                    {Value});
}

LocationAttr FusedLoc::get(Context &Ctx, ArrayRef<LocationAttr> Locations,
                           Attribute Metadata) {
  SmallSetVector<LocationAttr, 8> Parts;
  for (LocationAttr Location : Locations) {
    auto Fused = dyn_cast<FusedLoc>(Location);
    if (Fused && Fused.getMetadata() == Metadata)
      Parts.insert(Fused.getLocations().begin(), Fused.getLocations().end());
    else if (!isa<UnknownLoc>(Location))
      Parts.insert(Location);
  }
  if (Parts.empty())
    Parts.insert(UnknownLoc::get(Ctx));
  if (Parts.size() == 1 && !Metadata)
    return Parts.front();
  SmallVector<Handle, 8> Children{Metadata};
  append_range(Children, Parts);
  return detail::unique<FusedLoc>(Ctx, Kind::FusedLoc, Children);
}

} // namespace quoin::ir

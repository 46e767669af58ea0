//===- Location.h - Where an operation came from ----------------*- C++ -*-===//
//
// A location is an attribute, so it can also be a value in a dictionary. As in
// MLIR, the builders give equal locations one form.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_IR_LOCATION_H
#define QUOIN_IR_LOCATION_H

#include "quoin/IR/Attributes.h"

namespace quoin::ir {

/// Any location.
class LocationAttr : public Attribute {
public:
  using Attribute::Attribute;
  static bool classof(Attribute A) {
    return A.getNodeKind() >= detail::Kind::UnknownLoc &&
           A.getNodeKind() <= detail::Kind::FusedLoc;
  }
};

/// `loc(unknown)`.
class UnknownLoc : public LocationAttr {
public:
  using LocationAttr::LocationAttr;
  static UnknownLoc get(Context &Ctx);
  static bool classof(Attribute A) {
    return A.getNodeKind() == detail::Kind::UnknownLoc;
  }
};

/// `loc("file":1:2 to 3:4)`.
class FileLineColRange : public LocationAttr {
public:
  using LocationAttr::LocationAttr;
  static FileLineColRange get(StringAttr Filename, uint32_t StartLine,
                              uint32_t StartColumn, uint32_t EndLine,
                              uint32_t EndColumn);
  StringAttr getFilename() const { return child<StringAttr>(0); }
  uint32_t getStartLine() const { return fields<uint32_t>()[0]; }
  uint32_t getStartColumn() const { return fields<uint32_t>()[1]; }
  uint32_t getEndLine() const { return fields<uint32_t>()[2]; }
  uint32_t getEndColumn() const { return fields<uint32_t>()[3]; }
  static bool classof(Attribute A) {
    return A.getNodeKind() == detail::Kind::FileLineColRange;
  }
};

/// `loc("file":1:2)`: a range that ends where it starts.
class FileLineColLoc : public FileLineColRange {
public:
  using FileLineColRange::FileLineColRange;
  static FileLineColLoc get(StringAttr Filename, uint32_t Line,
                            uint32_t Column);
  uint32_t getLine() const { return getStartLine(); }
  uint32_t getColumn() const { return getStartColumn(); }
  static bool classof(Attribute A) {
    FileLineColRange Range(A.getImpl());
    return FileLineColRange::classof(A) &&
           Range.getStartLine() == Range.getEndLine() &&
           Range.getStartColumn() == Range.getEndColumn();
  }
};

/// `loc("name"(child))`.
class NameLoc : public LocationAttr {
public:
  using LocationAttr::LocationAttr;
  /// A null \p Child and `unknown` both mean no child.
  static NameLoc get(StringAttr Name, LocationAttr Child = {});
  StringAttr getName() const { return child<StringAttr>(0); }
  /// Returns the child, or null.
  LocationAttr getChildLoc() const { return child<LocationAttr>(1); }
  static bool classof(Attribute A) {
    return A.getNodeKind() == detail::Kind::NameLoc;
  }
};

/// `loc(callsite(callee at caller))`.
class CallSiteLoc : public LocationAttr {
public:
  using LocationAttr::LocationAttr;
  static CallSiteLoc get(LocationAttr Callee, LocationAttr Caller);
  LocationAttr getCallee() const { return child<LocationAttr>(0); }
  LocationAttr getCaller() const { return child<LocationAttr>(1); }
  static bool classof(Attribute A) {
    return A.getNodeKind() == detail::Kind::CallSiteLoc;
  }
};

/// `loc(#dialect.place<...>)`: a dialect's own kind of location.
class DialectLoc : public LocationAttr {
public:
  using LocationAttr::LocationAttr;
  static DialectLoc get(OpaqueAttr Value);
  OpaqueAttr getValue() const { return child<OpaqueAttr>(0); }
  static bool classof(Attribute A) {
    return A.getNodeKind() == detail::Kind::DialectLoc;
  }
};

/// `loc(fused<metadata>[a, b])`.
class FusedLoc : public LocationAttr {
public:
  using LocationAttr::LocationAttr;
  /// Drops unknown and repeated locations, and takes apart fused ones that have
  /// the same metadata. Without metadata, the result is fused only if two or
  /// more locations remain.
  static LocationAttr get(Context &Ctx, llvm::ArrayRef<LocationAttr> Locations,
                          Attribute Metadata = {});
  /// Returns the metadata, or null.
  Attribute getMetadata() const { return child<Attribute>(0); }
  llvm::ArrayRef<LocationAttr> getLocations() const {
    return children<LocationAttr>().drop_front();
  }
  static bool classof(Attribute A) {
    return A.getNodeKind() == detail::Kind::FusedLoc;
  }
};

} // namespace quoin::ir

#endif // QUOIN_IR_LOCATION_H

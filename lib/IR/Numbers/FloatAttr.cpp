//===- FloatAttr.cpp - A float attribute as APFloat or double -------------===//
//
// The attribute stores bits. These are its conversions to and from values.
//
//===----------------------------------------------------------------------===//

#include "IR/Core/Uniquer.h"
#include "IR/Numbers/FloatFormat.h"
#include "quoin/IR/Attributes.h"
#include <cmath>

using namespace llvm;

namespace quoin::ir {

Expected<FloatAttr> FloatAttr::get(Type Ty, const APFloat &Value) {
  auto Float = dyn_cast<FloatType>(Ty);
  if (!Float || &Value.getSemantics() != &getFloatSemantics(Float.getKind()))
    return makeError("the value is not of type '" + Ty.str() + "'");
  return getFromBits(Ty, encodeFloat(Float.getKind(), Value));
}

Expected<FloatAttr> FloatAttr::get(Type Ty, double Value) {
  auto Float = dyn_cast<FloatType>(Ty);
  if (!Float)
    return makeError("'" + Ty.str() + "' is not a float type");
  const FloatFormat &Format = getFloatFormat(Float.getKind());
  if (Value < 0 && Format.isExponentOnly())
    return makeError("'" + Ty.str() + "' has no negative values");
  if (std::isnan(Value) && Format.Style == FloatFormat::Specials::None)
    return makeError("'" + Ty.str() + "' has no NaN");
  return getFromBits(Ty, Format.Width <= 64
                             ? APInt(Format.Width, Format.round(Value))
                             : encodeFloat(Format.Kind, APFloat(Value)));
}

APFloat FloatAttr::getValue() const {
  return decodeFloat(getType().getKind(), getBits());
}

double FloatAttr::getValueAsDouble() const {
  return encodeFloat(FloatKind::F64, getValue()).bitsToDouble();
}

} // namespace quoin::ir

//===- MsgPackMerge.h - How a merge settles conflicts -----------*- C++ -*-===//
//
// Every read is a merge. Where the input has a value for a place that is
// already taken, a callback decides; if it refuses, the whole read is undone.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_BINARYFORMAT_MSGPACKMERGE_H
#define QUOIN_BINARYFORMAT_MSGPACKMERGE_H

#include "quoin/BinaryFormat/MsgPackNode.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace quoin::msgpack {

/// Settles a conflict between what `*Dest` holds and `Src`, from the input.
///
/// Calls come in input order. `MapKey` is the key of `*Dest`, or nil if that is
/// not in a map. An array or map `Src` has no children yet: they go into
/// `*Dest` if the callback leaves a container of the same kind there, and are
/// skipped otherwise. A negative result fails the read. For an array, any other
/// is the index to fill from: 0 merges by position and `size()` appends.
///
/// A failed read also undoes what the callback changed, other than through
/// references and iterators that it got before the read.
using MergeCallback =
    llvm::function_ref<int(DocNode *Dest, DocNode Src, DocNode MapKey)>;

/// What a callback can ask beyond its arguments: see Document::getConflict.
class Conflict {
public:
  /// Returns the steps from the root to `*Dest`: a key for each map, and a UInt
  /// index for each array. It is valid until the callback returns.
  llvm::ArrayRef<DocNode> getPath();

  /// Reads all of `Src` and returns it with its children, which then are not
  /// merged. If it is malformed, returns Empty and the read fails.
  DocNode readSource();

  /// Sets the reason that the error will give, and returns -1.
  int refuse(const llvm::Twine &Reason);

private:
  friend detail::Merger;
  explicit Conflict(detail::Merger &Merge) : Merge(Merge) {}
  detail::Merger &Merge;
};

/// A callback, and what it requires of each input. Like a `function_ref`, it
/// does not own a callback that it is made from.
class MergePolicy {
public:
  /// Refuses every conflict, even between two maps.
  MergePolicy() = default;

  /// Leaves every conflict to \p Callback.
  template <typename CallableT,
            typename = std::enable_if_t<std::is_invocable_r_v<
                int, CallableT, DocNode *, DocNode, DocNode>>>
  MergePolicy(CallableT &&Callback)
      : Callback(std::forward<CallableT>(Callback)) {}

  /// \name Ready policies. In each, maps merge key by key, and an input that
  /// repeats a key is refused.
  /// @{

  /// Other values, arrays included, must be equal.
  static MergePolicy strict();
  /// As `strict`, but arrays are concatenated.
  static MergePolicy append();
  /// The later value replaces the earlier, arrays included.
  static MergePolicy overwrite();
  /// For AMD HSA code objects. Each input needs the arrays `amdhsa.version` and
  /// `amdhsa.kernels`. Kernels are concatenated, and the rest is `strict`.
  static MergePolicy amdhsa();
  /// For AMD PAL pipelines. Arrays merge by position, flags and registers are
  /// or-ed, and resource counts take the larger value.
  static MergePolicy amdpal();
  /// @}

  /// Settles conflicts. If it is null, all are refused.
  MergeCallback Callback;
  /// Keys under which the root of each input must have an array.
  llvm::ArrayRef<llvm::StringRef> RequiredArrays;
  /// Whether a key that one input map repeats is an error, and not a conflict.
  bool RefusesRepeatedKeys = false;
};

} // namespace quoin::msgpack

#endif // QUOIN_BINARYFORMAT_MSGPACKMERGE_H

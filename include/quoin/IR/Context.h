//===- Context.h - The owner of types and attributes ------------*- C++ -*-===//
//
// A context stores each distinct type and attribute once, so that a handle is a
// pointer and equality is a comparison of pointers.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_IR_CONTEXT_H
#define QUOIN_IR_CONTEXT_H

#include <memory>

namespace quoin::ir {

namespace detail {
class ContextImpl;
} // namespace detail

/// Owns every type, attribute and resource made in it until it is destroyed.
/// Values of different contexts must not be mixed.
///
/// Values never change, so any number of threads may read, compare and print
/// them. Whatever can make a value (a `get`, the parser, changing an operation)
/// changes the context, and only one thread at a time may do that. Threads with
/// a context each share nothing.
class Context {
public:
  Context();
  Context(const Context &) = delete;
  Context &operator=(const Context &) = delete;
  ~Context();

  /// For the library's own use.
  detail::ContextImpl &getImpl() const { return *Impl; }

private:
  std::unique_ptr<detail::ContextImpl> Impl;
};

} // namespace quoin::ir

#endif // QUOIN_IR_CONTEXT_H

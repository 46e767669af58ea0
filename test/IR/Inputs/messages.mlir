// One case for each message that quoin-ir and mlir-opt have in common.

"builtin.foo"() : () -> ()
// expected-error @-1 {{unregistered operation 'builtin.foo' found in dialect ('builtin') that does not allow unknown operations}}

// -----
""() : () -> ()
// expected-error @-1 {{empty operation name is invalid}}

// -----
"a\00b"() : () -> ()
// expected-error @-1 {{null character not allowed in operation name}}

// -----
%0 = "arith.constant"() <{value = 1 : i32}> : () -> i64
// expected-error @-1 {{'arith.constant' op failed to verify that all of {value, result} have same type}}

// -----
%0 = "arith.constant"() : () -> i64
// expected-error @-1 {{'arith.constant' op requires attribute 'value'}}

// -----
%0 = "arith.constant"() <[1]> : () -> i64
// expected-error @-1 {{invalid properties [1] for op arith.constant: expected DictionaryAttr to set properties}}

// -----
"arith.constant"() <{value = 1}> : () -> ()
// expected-error @-1 {{'arith.constant' op requires one result}}

// -----
%0 = "arith.constant"() <{value = 1}> ({}) : () -> i64
// expected-error @-1 {{'arith.constant' op requires zero regions}}

// -----
%0 = "arith.constant"(%0) <{value = 1}> : (i64) -> i64
// expected-error @-1 {{'arith.constant' op requires zero operands}}

// -----
"a.b"() ({%0 = "arith.constant"()[^b] <{value = 1}> : () -> i64 ^b: "a.c"() : () -> ()}) : () -> ()
// expected-error @-1 {{successors in non-terminator}}

// -----
%0 = arith.constant 1 : si32
// expected-error @-1 {{'arith.constant' op integer return type must be signless}}

// -----
%0 = arith.constant dense<[1,2]> : vector<[2]xi32>
// expected-error @-1 {{'arith.constant' op intializing scalable vectors with elements attribute is not supported unless it's a vector splat}}

// -----
%0 = arith.constant "a"
// expected-error @-1 {{'arith.constant' op value must be an integer, float, or elements attribute}}

// -----
%0 = arith.constant [1]
// expected-error @-1 {{custom op 'arith.constant' invalid kind of attribute specified}}

// -----
module attributes {ab} {}
// expected-error @-1 {{'builtin.module' op can only contain attributes with dialect-prefixed names, found: 'ab'}}

// -----
module @a attributes {sym_visibility = "x"} {}
// expected-error @-1 {{'builtin.module' op visibility expected to be one of ["public", "private", "nested"], but got "x"}}

// -----
module attributes {sym_name = 1} {}
// expected-error @-1 {{custom op 'builtin.module' 'builtin.module' op attribute 'sym_name' failed to satisfy constraint: string attribute}}

// -----
builtin.module {^bb0(%a: i1):}
// expected-error @-1 {{'builtin.module' op region should have no arguments}}

// -----
module {^bb0: "a.b"() : () -> () ^bb1: }
// expected-error @-1 {{'builtin.module' op expects region #0 to have 0 or 1 blocks}}

// -----
module { module @a {} module @a {} }
// expected-error @-1 {{redefinition of symbol named 'a'}}
// expected-note @-2 {{see existing symbol definition here}}

// -----
%0 = "a.b"() : () -> i1
module { "a.c"(%0) : (i1) -> () }
// expected-error @-1 {{'a.c' op using value defined outside the region}}
// expected-note @-2 {{required by region isolation constraints}}

// -----
"builtin.module"() ({}) : () -> ()
// expected-error @-1 {{'builtin.module' op region #0 ('bodyRegion') failed to verify constraint: region with 1 blocks}}

// -----
"builtin.module"() : () -> ()
// expected-error @-1 {{'builtin.module' op requires one region}}

// -----
%0 = "builtin.module"() ({^a:}) : () -> i1
// expected-error @-1 {{'builtin.module' op requires zero results}}

// -----
"builtin.module"() ({^a:}) {sym_name = 1} : () -> ()
// expected-error @-1 {{'builtin.module' op attribute 'sym_name' failed to satisfy constraint: string attribute}}

// -----
"a.b"() ({^a: ^b:}) : () -> ()
// expected-error @-1 {{empty block: expect at least a terminator}}

// -----
"a.b"() ({^a: "a.c"()[^a] : () -> ()}) : () -> ()
// expected-error @-1 {{entry block of region may not have predecessors}}

// -----
"a.b"() ({^a: "a.c"()[^b] : () -> () "a.d"() : () -> () ^b: "a.d"() : () -> ()}) : () -> ()
// expected-error @-1 {{operation with block successors must terminate its parent block}}

// -----
"a.b"() ({^a: "a.c"(%0)[^b] : (i1) -> () ^b: %0 = "a.d"() : () -> i1}) : () -> ()
// expected-error @-1 {{operand #0 does not dominate this use}}
// expected-note @-2 {{operand defined here (op in the same region)}}

// -----
"a.b"() ({^a: "a.c"(%0)[^b] : (i1) -> () ^b(%0 : i1): "a.d"() : () -> ()}) : () -> ()
// expected-error @-1 {{operand #0 does not dominate this use}}
// expected-note @-2 {{operand defined as a block argument (block #1 in the same region)}}

// -----
"a.c"(%0) : (i1) -> () "a.b"() ({%0 = "a.d"() : () -> i1}) : () -> ()
// expected-error @-1 {{operand #0 does not dominate this use}}
// expected-note @-2 {{operand defined here (op in a child region)}}

// -----
"a.b"() ({%0 = "a.d"(%0)[^b] : (i1) -> i1 ^b: "a.d"() : () -> ()}) : () -> ()
// expected-error @-1 {{operand #0 does not dominate this use}}
// expected-note @-2 {{operand defined here (op in the same block)}}

// -----
"a.b"() ({"a.c"()[^b] ({"a.e"(%0) : (i1) -> ()}) : () -> () ^b: %0 = "a.d"() : () -> i1}) : () -> ()
// expected-error @-1 {{operand #0 does not dominate this use}}
// expected-note @-2 {{operand defined here (op in a parent region)}}

// -----
"a.b"() ({"a.c"(%0) : (i1) -> ()}, {%0 = "a.d"() : () -> i1}) : () -> ()
// expected-error @-1 {{operand #0 does not dominate this use}}
// expected-note @-2 {{operand defined here (op is neither in a parent nor in a child region)}}

// -----
"a.b"()[] : () -> ()
// expected-error @-1 {{expected list element}}

// -----
%a = "a.b"() : () -> (i1)
"a.c"(%a#1) : (i3) -> ()
// expected-error @-1 {{reference to invalid result number}}

// -----
%a = "a.b"() : () -> ()
// expected-error @-1 {{cannot name an operation with no results}}

// -----
#a = 1
"a.b"() : () -> () loc(#a)
// expected-error @-1 {{expected location, but found '1 : i64'}}

// -----
"a.b"() : () -> () loc(#a)
#a = 2
// expected-error @-2 {{expected location, but found '2 : i64'}}

// -----
"a.b"() : () -> () loc(#a)
// expected-error @-1 {{operation location alias was never defined}}

// -----
#a.b = 1
// expected-error @-1 {{attribute names with a '.' are reserved for dialect-defined names}}

// -----
#a = 1
#a = 1
// expected-error @-1 {{redefinition of attribute alias id 'a'}}

// -----
!a = i1
!a = i1
// expected-error @-1 {{redefinition of type alias id 'a'}}

// -----
"t.op"() {a = #builtin.a} : () -> ()
// expected-error @-1 {{dialect 'builtin' provides no attribute parsing hook}}

// -----
"t.op"() {a = !builtin.a} : () -> ()
// expected-error @-1 {{dialect 'builtin' provides no type parsing hook}}

// -----
"t.op"() {a = #1<a>} : () -> ()
// expected-error @-1 {{invalid dialect namespace '"1"'}}

// -----
"t.op"() {a = #q<"a>} : () -> ()
// expected-error @-1 {{expected '"' in string literal}}

// -----
"t.op"() {a = memref<4xf32, 1, 2>} : () -> ()
// expected-error @-1 {{multiple memory spaces specified in memref type}}

// -----
"t.op"() {a = memref<4xf32, 1, strided<[1]>>} : () -> ()
// expected-error @-1 {{expected memory space to be last in memref type}}

// -----
"t.op"() {a = memref<4xf32, strided<[1,2]>>} : () -> ()
// expected-error @-1 {{expected the number of strides to match the rank}}

// -----
"t.op"() {a = memref<4xf32, affine_map<(a,b)->(a)>>} : () -> ()
// expected-error @-1 {{memref layout mismatch between rank and affine map: 1 != 2}}

// -----
"t.op"() {a = memref<4xf32, 1.0>} : () -> ()
// expected-error @-1 {{unsupported memory space Attribute}}

// -----
"t.op"() {a = memref<*xf32, strided<[1]>>} : () -> ()
// expected-error @-1 {{cannot have affine map for unranked memref type}}

// -----
"t.op"() {a = memref<4xnone>} : () -> ()
// expected-error @-1 {{invalid memref element type}}

// -----
"t.op"() {a = tensor<4xnone>} : () -> ()
// expected-error @-1 {{invalid tensor element type}}

// -----
"t.op"() {a = tensor<*xf32, 1>} : () -> ()
// expected-error @-1 {{cannot apply encoding to unranked tensor}}

// -----
"t.op"() {a = vector<2xcomplex<f32>>} : () -> ()
// expected-error @-1 {{failed to verify 'elementType': VectorElementTypeInterface instance}}

// -----
"t.op"() {a = vector<[4xf32>} : () -> ()
// expected-error @-1 {{missing ']' closing scalable dimension}}

// -----
"t.op"() {a = vector 1} : () -> ()
// expected-error @-1 {{expected '<' in vector type}}

// -----
"t.op"() {a = tensor 1} : () -> ()
// expected-error @-1 {{expected '<' in tensor type}}

// -----
"t.op"() {a = memref 1} : () -> ()
// expected-error @-1 {{expected '<' in memref type}}

// -----
"t.op"() {a = complex<index>} : () -> ()
// expected-error @-1 {{invalid element type for complex}}

// -----
"t.op"() {a = strided<[1], foo: 1>} : () -> ()
// expected-error @-1 {{expected 'offset' after comma}}

// -----
"t.op"() {a = strided 1} : () -> ()
// expected-error @-1 {{expected '<' after 'strided'}}

// -----
"t.op"() {a = strided<[1] 1>} : () -> ()
// expected-error @-1 {{expected ','}}

// -----
"t.op"() {a = strided<[1], offset: 1 1>} : () -> ()
// expected-error @-1 {{expected '>'}}

// -----
"t.op"() {a = [distinct[0]<1>, distinct[0]<2>]} : () -> ()
// expected-error @-1 {{referenced attribute does not match previous definition: 1 : i64}}

// -----
"t.op"() {a = distinct[99999999999999999999]<1>} : () -> ()
// expected-error @-1 {{expected an unsigned 64-bit integer}}

// -----
"t.op"() {a = distinct[1<1>} : () -> ()
// expected-error @-1 {{expected ']' to close distinct ID}}

// -----
"t.op"() {a = distinct[1] 1} : () -> ()
// expected-error @-1 {{expected '<' after distinct ID}}

// -----
"t.op"() {a = @a::b} : () -> ()
// expected-error @-1 {{expected nested symbol reference identifier}}

// -----
"t.op"() {a = loc(1)} : () -> ()
// expected-error @-1 {{expected location instance}}

// -----
"t.op"() {a = loc("a" 1)} : () -> ()
// expected-error @-1 {{expected ')' in inline location}}

// -----
"t.op"() {a = loc(callsite("a" at "b" 1))} : () -> ()
// expected-error @-1 {{expected ')' in callsite location}}

// -----
"t.op"() {a = i99999999999999999999} : () -> ()
// expected-error @-1 {{invalid integer width}}

// -----
"t.op"() {a = !} : () -> ()
// expected-error @-1 {{invalid type identifier}}

// -----
"t.op"() {a = #} : () -> ()
// expected-error @-1 {{invalid attribute name}}

// -----
"t.op"() {a = ^} : () -> ()
// expected-error @-1 {{invalid block name}}

// -----
"t.op"() {a = affine_map<(a, a)->(a)>} : () -> ()
// expected-error @-1 {{redefinition of identifier 'a'}}

// -----
"t.op"() {a = affine_map<(a)->(+a)>} : () -> ()
// expected-error @-1 {{missing left operand of binary operator}}

// -----
"t.op"() {a = affine_map<(a)->(())>} : () -> ()
// expected-error @-1 {{no expression inside parentheses}}

// -----
"t.op"() {a = affine_map<(a)->(b)>} : () -> ()
// expected-error @-1 {{use of undeclared identifier}}

// -----
"t.op"() {a = affine_map<(a)->(symbol)>} : () -> ()
// expected-error @-1 {{expected '(' at start of SSA symbol}}

// -----
"t.op"() {a = affine_map<(a):(a >= 0)>} : () -> ()
// expected-error @-1 {{expected AffineMap, but got IntegerSet}}

// -----
"t.op"() {a = affine_set<(a)->(a)>} : () -> ()
// expected-error @-1 {{expected IntegerSet, but got AffineMap}}

// -----
{-# foo: {} #-}
// expected-error @-1 {{unknown key 'foo' in file metadata dictionary}}

// -----
{-# dialect_resources: { q: { a: "b" } } #-}
// expected-error @-1 {{dialect 'q' is unknown}}

// -----
{-# dialect_resources: { builtin: { a: "b" } } #-}
// expected-error @-1 {{expected hex string blob for key 'a'}}

// -----
{-# dialect_resources: { builtin: { a: "0x0100" } } #-}
// expected-error @-1 {{expected hex string blob for key 'a' to encode alignment in first 4 bytes}}

// -----
{-# dialect_resources: { builtin: { a: "0x03000000" } } #-}
// expected-error @-1 {{expected hex string blob for key 'a' to encode alignment in first 4 bytes, but got non-power-of-2 value: 3}}

// -----
{-# external_resources: { z: { a: 1 } } #-}
// expected-error @-1 {{expected string value for key 'a'}}

// -----
"t.op"() {a = #q<a<->>} : () -> ()
// expected-error @-1 {{unbalanced '<' character in pretty dialect name}}

// -----
"t.op"() {a = #q<a<(>)>} : () -> ()
// expected-error @-1 {{unbalanced '(' character in pretty dialect name}}

// -----
"t.op"() {a = () -> () -> i1} : () -> ()
// expected-error @-1 {{expected '}' in attribute dictionary}}

// -----
"t.op"() {a = @$a} : () -> ()
// expected-error @-1 {{@ identifier expected to start with letter or '_'}}

// -----
"t.op"() {a = {1}} : () -> ()
// expected-error @-1 {{expected attribute name}}

// -----
"t.op"() {a = distinct[a]<1>} : () -> ()
// expected-error @-1 {{expected distinct ID}}

// -----
"t.op"() {a = distinct 1} : () -> ()
// expected-error @-1 {{expected '[' after 'distinct'}}

// -----
"t.op"() {a = distinct[1]<1} : () -> ()
// expected-error @-1 {{expected '>' to close distinct attribute}}

// -----
"t.op"() {a = strided<[1], offset 1>} : () -> ()
// expected-error @-1 {{expected ':' after 'offset'}}

// -----
"t.op"() {a = strided<1>} : () -> ()
// expected-error @-1 {{expected '['}}

// -----
"t.op"() {a = strided<[1 2]>} : () -> ()
// expected-error @-1 {{expected ']'}}

// -----
"t.op"() {a = strided<[1,]>} : () -> ()
// expected-error @-1 {{expected a 64-bit signed integer or '?'}}

// -----
"t.op"() {a = tuple<i1 i2>} : () -> ()
// expected-error @-1 {{expected '>' in tuple type}}

// -----
"t.op"() {a = tuple i1} : () -> ()
// expected-error @-1 {{expected '<' in tuple type}}

// -----
"t.op"() {a = (i1) i2} : () -> ()
// expected-error @-1 {{expected '->' in function type}}

// -----
"t.op"() {a = (i1 i2) -> i1} : () -> ()
// expected-error @-1 {{expected ')'}}

// -----
"t.op"() {a = tensor<4xf32} : () -> ()
// expected-error @-1 {{expected '>' in tensor type}}

// -----
"t.op"() {a = memref<4xf32 1>} : () -> ()
// expected-error @-1 {{expected ',' or '>' in memref type}}

// -----
"t.op"() {a = vector<4xf32 1>} : () -> ()
// expected-error @-1 {{expected '>' in vector type}}

// -----
"t.op"() {a = vector<4x[4]>} : () -> ()
// expected-error @-1 {{expected 'x' in dimension list}}

// -----
"t.op"() {a = vector<[0]xf32>} : () -> ()
// expected-error @-1 {{vector types must have positive constant sizes but got 0}}

// -----
"t.op"() {a = vector<2x0xf32>} : () -> ()
// expected-error @-1 {{vector types must have positive constant sizes but got 2, 0}}

// -----
"t.op"() {a = tensor<-1xf32>} : () -> ()
// expected-error @-1 {{expected non-function type}}

// -----
"t.op"() {a = complex f32} : () -> ()
// expected-error @-1 {{expected '<' in complex type}}

// -----
"t.op"() {a = complex<f32} : () -> ()
// expected-error @-1 {{expected '>' in complex type}}

// -----
"t.op"() {a = loc("a":1:2 to 3)} : () -> ()
// expected-error @-1 {{expected either integer or `:` post `to` in FileLineColRange}}

// -----
"t.op"() {a = loc("a":1:)} : () -> ()
// expected-error @-1 {{expected integer column number in FileLineColRange}}

// -----
"t.op"() {a = loc("a":)} : () -> ()
// expected-error @-1 {{expected integer line number in FileLineColRange}}

// -----
"t.op"() {a = loc(callsite("a" "b"))} : () -> ()
// expected-error @-1 {{expected 'at' in callsite location}}

// -----
"t.op"() {a = loc(callsite "a")} : () -> ()
// expected-error @-1 {{expected '(' in callsite location}}

// -----
"t.op"() {a = loc(fused "a")} : () -> ()
// expected-error @-1 {{expected '[' in fused location}}

// -----
"t.op"() {a = loc(fused<1["a"])} : () -> ()
// expected-error @-1 {{expected '>' after fused location metadata}}

// -----
"t.op"() {a = loc("a"("b" "c"))} : () -> ()
// expected-error @-1 {{expected ')' after child location of NameLoc}}

// -----
"t.op"() {a = loc "a"} : () -> ()
// expected-error @-1 {{expected '(' in inline location}}

// -----
"t.op"() {a = [1 2]} : () -> ()
// expected-error @-1 {{expected ',' or ']'}}

// -----
"t.op"() {a = [1,]} : () -> ()
// expected-error @-1 {{expected attribute value}}

// -----
"t.op"() {a = ~} : () -> ()
// expected-error @-1 {{unexpected character}}

// -----
"t.op"() {a = .} : () -> ()
// expected-error @-1 {{expected three consecutive dots for an ellipsis}}

// -----
"t.op"() {a = %} : () -> ()
// expected-error @-1 {{invalid SSA name}}

// -----
"t.op"() {a = affine_map<(a)[n]->(n mod a)>} : () -> ()
// expected-error @-1 {{non-affine expression: right operand of mod has to be either a constant or symbolic}}

// -----
"t.op"() {a = affine_map<a>} : () -> ()
// expected-error @-1 {{expected '(' in dimensional identifier list}}

// -----
"t.op"() {a = affine_map<(a) (a)>} : () -> ()
// expected-error @-1 {{expected '->' or ':'}}

// -----
"t.op"() {a = affine_map<(1)->(a)>} : () -> ()
// expected-error @-1 {{expected bare identifier}}

// -----
"t.op"() {a = affine_map<(a)->a>} : () -> ()
// expected-error @-1 {{expected '(' in affine map range}}

// -----
"t.op"() {a = affine_map<(a)->(a a)>} : () -> ()
// expected-error @-1 {{expected ')' in affine map range}}

// -----
"t.op"() {a = affine_map<(a)->(a * )>} : () -> ()
// expected-error @-1 {{missing right operand of binary operator}}

// -----
"t.op"() {a = affine_map<(a)->(,)>} : () -> ()
// expected-error @-1 {{expected affine expression}}

// -----
"t.op"() {a = affine_map<(a)->(a)} : () -> ()
// expected-error @-1 {{expected '>' in affine map}}

// -----
"t.op"() {a = affine_map<(a)->(9223372036854775808)>} : () -> ()
// expected-error @-1 {{constant too large for index}}

// -----
"t.op"() {a = affine_map<(a)->(symbol(a))>} : () -> ()
// expected-error @-1 {{unexpected ssa identifier}}

// -----
"t.op"() {a = affine_map (a)->(a)} : () -> ()
// expected-error @-1 {{expected '<' in affine map}}

// -----
"t.op"() {a = affine_set<(a):(a >= 0 a)>} : () -> ()
// expected-error @-1 {{expected ')' in integer set constraint list}}

// -----
"t.op"() {a = affine_set<(a):(a)>} : () -> ()
// expected-error @-1 {{expected '== affine-expr' or '>= affine-expr' at end of affine constraint}}

// -----
%a:0 = "a.b"() : () -> ()
// expected-error @-1 {{expected named operation to have at least 1 result}}

// -----
%a:x = "a.b"() : () -> ()
// expected-error @-1 {{expected integer number of results}}

// -----
%a "a.b"() : () -> ()
// expected-error @-1 {{expected '=' after SSA name}}

// -----
%a, = "a.b"() : () -> ()
// expected-error @-1 {{expected valid ssa identifier}}

// -----
%a = 1
// expected-error @-1 {{expected operation name in quotes}}

// -----
"a.b" : () -> ()
// expected-error @-1 {{expected '(' to start operand list}}

// -----
"a.b"(%a#b) : () -> ()
// expected-error @-1 {{invalid SSA value result number}}

// -----
"a.b"(%a %b) : () -> ()
// expected-error @-1 {{expected ')' to end operand list}}

// -----
"a.b"(%a,) : () -> ()
// expected-error @-1 {{expected SSA operand}}

// -----
"a.b"() : (i1) -> ()
// expected-error @-1 {{expected 0 operand types but had 1}}

// -----
"a.b"() : i1
// expected-error @-1 {{expected function type}}

// -----
"a.b"() i1
// expected-error @-1 {{expected ':' followed by operation type}}

// -----
"a.b"() <{} : () -> ()
// expected-error @-1 {{expected '>' to close properties}}

// -----
"a.b"() ({} {}) : () -> ()
// expected-error @-1 {{expected ')' to end region list}}

// -----
"a.b"() ({^a: ^a:}) : () -> ()
// expected-error @-1 {{redefinition of block '^a'}}

// -----
"a.b"() ({^a(%a: i1, %a: i1): }) : () -> ()
// expected-error @-1 {{redefinition of SSA value '%a'}}
// expected-note @-2 {{previously defined here}}

// -----
"a.b"() ({^a(%a i1): }) : () -> ()
// expected-error @-1 {{expected ':' and type for SSA operand}}

// -----
"a.b"() ({^a }) : () -> ()
// expected-error @-1 {{expected ':' after block name}}

// -----
"a.b"()[a] : () -> ()
// expected-error @-1 {{expected block name}}

// -----
"a.b"(%a) : (i1) -> ()
%a = "a.b"() : () -> i2
// expected-error @-1 {{definition of SSA value '%a#0' has type 'i2'}}
// expected-note @-3 {{previously used here with type 'i1'}}

// -----
"a.b"(%a, %a) : (i1, i2) -> ()
// expected-error @-1 {{use of value '%a' expects different type than prior uses: 'i2' vs 'i1'}}
// expected-note @-2 {{prior use here}}

// -----
"a.b"() : () -> () loc
// expected-error @-1 {{expected '(' in location}}

// -----
"a.b"() : () -> () loc("a"
// expected-error @-1 {{expected ')' in location}}

// -----
#a 1
// expected-error @-1 {{expected '=' in attribute alias definition}}

// -----
!a 1
// expected-error @-1 {{expected '=' in type alias definition}}

// -----
!a.b = i1
// expected-error @-1 {{type names with a '.' are reserved for dialect-defined names}}

// -----
!a = !b
// expected-error @-1 {{undefined symbol alias id 'b'}}

// -----
#a = 1
"a.b"() {a = loc(#a)} : () -> ()
// expected-error @-1 {{expected location attribute, but got1 : i64}}

// -----
module @a
// expected-error @-1 {{expected '{' to begin a region}}

// -----
module attributes
// expected-error @-1 {{expected '{' in attribute dictionary}}

// -----
{-# dialect_resources {} #-}
// expected-error @-1 {{expected ':'}}

// -----
{-# dialect_resources: { builtin: {1: "x"} } #-}
// expected-error @-1 {{expected identifier key for 'resource' entry}}

// -----
{-# dialect_resources: 1 #-}
// expected-error @-1 {{expected '{'}}

// -----
{-# 1 #-}
// expected-error @-1 {{expected identifier key in file metadata dictionary}}

// -----
{-# external_resources: { a: { 1: "x" } } #-}
// expected-error @-1 {{expected identifier key for 'external_resources' entry}}

// -----
%0 = i32 1
// expected-error @-1 {{expected operation name in quotes}}

// -----
"t.op"() {a = dense<((1, 2), 3)> : tensor<complex<i8>>} : () -> ()
// expected-error @-1 {{parsed 3 elements, but type ('complex<i8>') expected 2 elements}}

// -----
"t.op"() {a = dense<((1, 2))> : tensor<complex<i8>>} : () -> ()
// expected-error @-1 {{expected ',' between complex elements}}


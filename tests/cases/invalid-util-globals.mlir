// case: global-has-another-type-than-its-value
// expect: unsupported
util.global private @g = 1 : i32
func.func @f() -> i32 {
  %r = util.global.load @g : i32
  return %r : i32
}
// after
util.global private @g : i64 = 1 : i32
func.func @f() -> i32 {
  %r = util.global.load @g : i32
  return %r : i32
}
// -----
// case: global-has-an-unknown-visibility
// expect: unsupported
util.global private @g = 1 : i32
func.func @f() -> i32 {
  %r = util.global.load @g : i32
  return %r : i32
}
// after
"util.global"() <{sym_name = "g", sym_visibility = "x", type = i32, initial_value = 1 : i32}> : () -> ()
func.func @f() -> i32 {
  %r = util.global.load @g : i32
  return %r : i32
}
// -----
// case: global-is-mutable-by-its-dictionary
// expect: unsupported
util.global private @g = 1 : i32
func.func @f() -> i32 {
  %r = util.global.load @g : i32
  return %r : i32
}
// after
util.global private @g {is_mutable} = 1 : i32
func.func @f() -> i32 {
  %r = util.global.load @g : i32
  return %r : i32
}
// -----
// case: generic-store-hides-its-global
// expect: unsupported
// reversed: unsupported
util.global private @g = 1 : i32
func.func @f() -> i32 {
  %r = util.global.load @g : i32
  return %r : i32
}
// after
util.global private @g = 1 : i32
util.initializer {
  %two = arith.constant 2 : i32
  "util.global.store"(%two) {my.tag = @other, global = @g} : (i32) -> ()
  util.return
}
func.func @f() -> i32 {
  %r = util.global.load @g : i32
  return %r : i32
}
// -----
// case: global-has-a-mutable-namesake
// expect: unsupported
// reversed: unsupported
util.global private @g = 1 : i32
func.func @f() -> i32 {
  %r = util.global.load @g : i32
  return %r : i32
}
// after
util.global private @g = 1 : i32
util.global private mutable @g : i32
func.func @f() -> i32 {
  %r = util.global.load @g : i32
  return %r : i32
}

// case: module-narrows-index
// expect: unsupported
// says: width other than 64 bits
// reversed: unsupported
func.func @f(%x: i64) -> i64 {
  %i = arith.index_cast %x : i64 to index
  %r = arith.index_cast %i : index to i64
  return %r : i64
}
// after
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
func.func @f(%x: i64) -> i64 {
  %i = arith.index_cast %x : i64 to index
  %r = arith.index_cast %i : index to i64
  return %r : i64
}
}
// -----
// case: outer-module-narrows-index-under-another-name
// expect: unsupported
// says: width other than 64 bits
func.func @f(%x: i64) -> i64 {
  %i = arith.index_cast %x : i64 to index
  %r = arith.index_cast %i : index to i64
  return %r : i64
}
// after
module attributes {my.layout = #dlti.dl_spec<#dlti.dl_entry<index, 32>>} {
module {
func.func @f(%x: i64) -> i64 {
  %i = arith.index_cast %x : i64 to index
  %r = arith.index_cast %i : index to i64
  return %r : i64
}
}
}
// -----
// case: module-narrows-index-through-an-alias
// expect: unsupported
// says: width other than 64 bits
func.func @f(%x: i64) -> i64 {
  %i = arith.index_cast %x : i64 to index
  %r = arith.index_cast %i : index to i64
  return %r : i64
}
// after
#entry = #dlti.dl_entry<index, 32>
module attributes {dlti.dl_spec = #dlti.dl_spec<#entry>} {
func.func @f(%x: i64) -> i64 {
  %i = arith.index_cast %x : i64 to index
  %r = arith.index_cast %i : index to i64
  return %r : i64
}
}
// -----
// case: module-in-generic-form-narrows-index
// expect: unsupported
// says: width other than 64 bits
func.func @f(%x: i64) -> i64 {
  %i = arith.index_cast %x : i64 to index
  %r = arith.index_cast %i : index to i64
  return %r : i64
}
// after
"builtin.module"() ({
func.func @f(%x: i64) -> i64 {
  %i = arith.index_cast %x : i64 to index
  %r = arith.index_cast %i : index to i64
  return %r : i64
}
}) {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} : () -> ()
// -----
// case: module-keeps-index-at-64-bits
// expect: proved
// says: each dlti.dl_spec holds
func.func @f(%x: i64) -> i64 {
  %i = arith.index_cast %x : i64 to index
  %r = arith.index_cast %i : index to i64
  return %r : i64
}
// after
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 64 : i32>} {
func.func @f(%x: i64) -> i64 {
  %i = arith.index_cast %x : i64 to index
  %r = arith.index_cast %i : index to i64
  return %r : i64
}
}
// -----
// case: module-gets-assembly
// expect: proved
// says: each llvm.module_asm holds
// never says: my.note
func.func @f(%x: i64) -> i64 {
  %i = arith.index_cast %x : i64 to index
  %r = arith.index_cast %i : index to i64
  return %r : i64
}
// after
module attributes {llvm.module_asm = ["nop"], my.note} {
func.func @f(%x: i64) -> i64 {
  %i = arith.index_cast %x : i64 to index
  %r = arith.index_cast %i : index to i64
  return %r : i64
}
}
// -----
// case: module-gets-a-bare-attribute
// expect: refuted invalid-ir
// says: must name its dialect
func.func @f(%x: i64) -> i64 {
  %i = arith.index_cast %x : i64 to index
  %r = arith.index_cast %i : index to i64
  return %r : i64
}
// after
module attributes {note = 3} {
func.func @f(%x: i64) -> i64 {
  %i = arith.index_cast %x : i64 to index
  %r = arith.index_cast %i : index to i64
  return %r : i64
}
}
// -----
// case: module-gets-an-unknown-visibility
// expect: refuted invalid-ir
// says: its visibility
func.func @f(%x: i64) -> i64 {
  %i = arith.index_cast %x : i64 to index
  %r = arith.index_cast %i : index to i64
  return %r : i64
}
// after
module @m attributes {sym_visibility = "hidden"} {
func.func @f(%x: i64) -> i64 {
  %i = arith.index_cast %x : i64 to index
  %r = arith.index_cast %i : index to i64
  return %r : i64
}
}
// -----
// case: gpu-module-narrows-index
// expect: unsupported
// says: other than 64 bits
func.func @f(%x: i64) -> i64 {
  return %x : i64
}
// after
gpu.module @m attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} {
func.func @f(%x: i64) -> i64 {
  %i = arith.index_cast %x : i64 to index
  %r = arith.index_cast %i : index to i64
  return %r : i64
}
}
// -----
// case: generic-gpu-module-narrows-index
// expect: unsupported
// says: other than 64 bits
func.func @f(%x: i64) -> i64 {
  return %x : i64
}
// after
"gpu.module"() <{sym_name = "m"}> ({
func.func @f(%x: i64) -> i64 {
  %i = arith.index_cast %x : i64 to index
  %r = arith.index_cast %i : index to i64
  return %r : i64
}
}) {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} : () -> ()
// -----
// case: gpu-module-gets-an-llvm-attribute
// expect: proved
// says: each llvm.data_layout holds
// never says: note
func.func @f(%x: i64) -> i64 {
  return %x : i64
}
// after
gpu.module @m attributes {llvm.data_layout = "E", note} {
func.func @f(%x: i64) -> i64 {
  %i = arith.index_cast %x : i64 to index
  %r = arith.index_cast %i : index to i64
  return %r : i64
}
}

//! Reads the tables that `build.rs` wrote.

include!(concat!(env!("OUT_DIR"), "/kayles.rs"));
include!(concat!(env!("OUT_DIR"), "/short_rook.rs"));
include!(concat!(env!("OUT_DIR"), "/squares.rs"));

/// The functions are `const`, so the compiler can look values up too.
const FAR_ROW: u64 = kayles(1_000_000_000_000);

fn main() {
    println!("Kayles, a row of 10^12 pins: {FAR_ROW}");
    println!("A short rook at (5, 2): {:?}", short_rook(5, 2));
    println!("Subtract a square from 34: {:?}", squares(34));
    assert_eq!((FAR_ROW, short_rook(5, 2), squares(34)), (1, Some(3), Some(0)));
    assert_eq!(squares(10_000), None);
}

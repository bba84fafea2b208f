//! Reads the tables that `build.rs` wrote.

include!(concat!(env!("OUT_DIR"), "/kayles.rs"));
include!(concat!(env!("OUT_DIR"), "/short_rook.rs"));
include!(concat!(env!("OUT_DIR"), "/squares.rs"));
include!(concat!(env!("OUT_DIR"), "/king_steps.rs"));

/// The functions are `const`, so the compiler can look values up too.
const FAR_ROW: u64 = kayles(1_000_000_000_000);

fn main() {
    println!("Kayles, a row of 10^12 pins: {FAR_ROW}");
    println!("A short rook at (5, 2): {:?}", short_rook(5, 2));
    println!("Subtract a square from 34: {:?}", squares(34));
    println!("A king from a1 to h3: {:?}", king_steps(0, 23));
    assert_eq!((FAR_ROW, short_rook(5, 2), squares(34)), (1, Some(3), Some(0)));
    assert_eq!((squares(10_000), king_steps(0, 23)), (None, Some(7)));
}

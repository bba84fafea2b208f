//! Links only if the library needs neither `std` nor a heap: this crate has no allocator, and its
//! panic handler would clash with the one in `std`.

#![no_std]

use pregame::gobang::{Board, Rule};
use pregame::knights;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}

// SAFETY: nothing else has these three names.
#[unsafe(no_mangle)]
pub extern "C" fn knights_value(x: u64, y: u64) -> u8 {
    knights::value(x, y)
}

#[unsafe(no_mangle)]
pub extern "C" fn knights_lookup(x: usize, y: usize) -> u8 {
    knights::lookup(x, y).unwrap_or(u8::MAX)
}

#[unsafe(no_mangle)]
pub extern "C" fn renju_forbidden_points(size: usize) -> usize {
    Board::new(size, Rule::Renju).map_or(0, |board| board.forbidden().count())
}

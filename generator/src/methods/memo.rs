//! What a search remembers: a grid near the origin, and tiles wherever else play goes.

use crate::base::{Counted, Meter, Result, Size, copy, cost, hash, out_of_memory};
use crate::table::{Cells, Code, Grid, UNKNOWN};

/// A tile is this many positions in a row, along the last coordinate.
const TILE: u64 = 128;
/// The most positions that are kept in the grid for a question about some positions.
const LARGEST_GRID: u64 = 1 << 26;

#[derive(Clone, Copy)]
enum Tile {
    Vacant,
    /// Scattered positions would waste a whole tile each.
    Lone {
        offset: u8,
        code: Code,
    },
    Whole {
        number: u32,
    },
}

impl Tile {
    #[inline(always)]
    fn unpack(word: u64) -> Self {
        match word >> 62 {
            0 => Self::Vacant,
            1 => Self::Lone { offset: (word >> 32) as u8, code: word as u32 },
            _ => Self::Whole { number: word as u32 },
        }
    }

    fn pack(self) -> u64 {
        match self {
            Self::Vacant => 0,
            Self::Lone { offset, code } => 1 << 62 | u64::from(offset) << 32 | u64::from(code),
            Self::Whole { number } => 2 << 62 | u64::from(number),
        }
    }
}

pub(crate) struct Memo {
    pub grid: Grid,
    pub largest_value: u32,
    /// A hash table, in which a slot is a packed tile and then one of its positions. The standard
    /// map would need keys as long as the longest position of any game.
    slots: Counted<u64>,
    /// A power of two, of which `tiles` fill three quarters at most.
    slot_count: usize,
    tiles: usize,
    tile_cells: Cells,
}

impl Memo {
    /// Positions within `size` are the fastest to store; play may go anywhere.
    pub fn new(size: Size, meter: &Meter) -> Result<Self> {
        let (grid, slot_count) = (Grid::unknown(size, meter)?, 16);
        let slots = meter.room.zeroed((slot_count * (size.sides().len() + 1)) as u64)?;
        let tile_cells = Cells::default();
        Ok(Self { grid, largest_value: 0, slots, slot_count, tiles: 0, tile_cells })
    }

    /// With as much of the box around `positions` in the grid as is cheap.
    pub fn around(positions: &[u64], dimensions: usize, meter: &Meter) -> Result<Self> {
        let most = LARGEST_GRID.min(meter.room.left() / 8);
        Self::new(Size::around(positions, dimensions).shrunk_to(most), meter)
    }

    #[inline(always)]
    pub fn get(&self, position: &[u64], meter: &mut Meter) -> Result<Code> {
        match self.grid.size.index(position) {
            Some(index) => Ok(self.grid.cells.get(index)),
            None => self.get_far(position, meter),
        }
    }

    fn get_far(&self, position: &[u64], meter: &mut Meter) -> Result<Code> {
        // A big table misses the cache on every lookup.
        let is_big = self.tiles >= 1 << 20;
        meter.spend(if is_big { cost::COLD_HASH_LOOKUP } else { cost::HASH_LOOKUP })?;
        let wanted = offset_of(position);
        Ok(match Tile::unpack(self.slots[self.slot_of(position)]) {
            Tile::Lone { offset, code } if offset == wanted => code,
            Tile::Whole { number } => self.tile_cells.get(cell_index(number, wanted)),
            _ => UNKNOWN,
        })
    }

    #[inline(always)]
    pub fn set(&mut self, position: &[u64], code: Code, meter: &Meter) -> Result<()> {
        match self.grid.size.index(position) {
            Some(index) => self.grid.cells.set(index, code, meter),
            None => self.set_far(position, code, meter),
        }
    }

    fn set_far(&mut self, position: &[u64], code: Code, meter: &Meter) -> Result<()> {
        if 4 * self.tiles == 3 * self.slot_count {
            self.grow(meter)?;
        }
        let (slot, offset) = (self.slot_of(position), offset_of(position));
        match Tile::unpack(self.slots[slot]) {
            Tile::Whole { number } => self.tile_cells.set(cell_index(number, offset), code, meter),
            Tile::Lone { offset: held, code: held_code } if held != offset => {
                let used = self.tile_cells.len();
                let number = u32::try_from(used as u64 / TILE).map_err(|_| out_of_memory(TILE))?;
                self.tile_cells.resize(used + TILE as usize, meter)?;
                self.slots[slot] = Tile::Whole { number }.pack();
                self.tile_cells.set(cell_index(number, held), held_code, meter)?;
                self.tile_cells.set(cell_index(number, offset), code, meter)
            }
            held => {
                self.tiles += usize::from(matches!(held, Tile::Vacant));
                self.slots[slot] = Tile::Lone { offset, code }.pack();
                copy(position, &mut self.slots[slot + 1..][..position.len()]);
                Ok(())
            }
        }
    }

    #[cold]
    fn grow(&mut self, meter: &Meter) -> Result<()> {
        let (stride, larger) = (self.slots.len() / self.slot_count, 2 * self.slots.len() as u64);
        let old = std::mem::replace(&mut self.slots, meter.room.zeroed(larger)?);
        self.slot_count *= 2;
        for entry in old.chunks_exact(stride).filter(|entry| entry[0] != 0) {
            let slot = self.slot_of(&entry[1..]);
            self.slots[slot..][..stride].copy_from_slice(entry);
        }
        Ok(())
    }

    /// Where the tile of `position` starts in `slots`, or would.
    #[inline(always)]
    fn slot_of(&self, position: &[u64]) -> usize {
        let last = position.len() - 1;
        let mut number =
            hash::mix(hash::of_list(&position[..last]) ^ (position[last] / TILE)) as usize;
        loop {
            let slot = (number & (self.slot_count - 1)) * (last + 2);
            let (tile, held) = (self.slots[slot], &self.slots[slot + 1..][..=last]);
            let mut difference = (held[last] ^ position[last]) / TILE;
            for axis in 0..last {
                difference |= held[axis] ^ position[axis];
            }
            if tile == 0 || difference == 0 {
                return slot;
            }
            number = number.wrapping_add(1);
        }
    }
}

#[inline(always)]
fn offset_of(position: &[u64]) -> u8 {
    (position[position.len() - 1] % TILE) as u8
}

fn cell_index(tile: u32, offset: u8) -> usize {
    tile as usize * TILE as usize + usize::from(offset)
}

//! What the recursion remembers: a grid near the origin, and tiles wherever else play goes.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasherDefault, Hasher};

use super::grid::{Cells, Code, Grid, UNKNOWN};
use crate::error::Result;
use crate::meter::{Meter, out_of_memory};
use crate::space::{Point, Size};

/// A tile is this many positions in a row, along the last coordinate.
const TILE: u64 = 128;
/// A map entry, with its share of the spare buckets.
const ENTRY_BYTES: u64 = 60;

#[derive(Clone, Copy)]
enum Tile {
    /// Scattered positions would waste a whole tile each.
    Lone {
        offset: u8,
        code: Code,
    },
    Whole {
        number: u32,
    },
}

pub(super) struct Memo {
    pub grid: Grid,
    last_axis: usize,
    tiles: HashMap<Key, Tile, BuildHasherDefault<Mixer>>,
    tile_cells: Cells,
}

impl Memo {
    pub fn new(size: Size, meter: &Meter<'_>) -> Result<Self> {
        Ok(Self {
            grid: Grid::unknown(size, meter)?,
            last_axis: size.sides().len() - 1,
            tiles: HashMap::default(),
            tile_cells: Cells::Bytes(Vec::new()),
        })
    }

    pub fn bytes(&self) -> u64 {
        self.grid.cells.bytes() + self.tile_cells.bytes() + self.tiles.len() as u64 * ENTRY_BYTES
    }

    #[inline(always)]
    pub fn get(&self, position: Point, meter: &mut Meter<'_>) -> Result<Code> {
        match self.grid.size.index(position) {
            Some(index) => Ok(self.grid.cells.get(index)),
            None => self.get_far(position.into(), meter),
        }
    }

    fn get_far(&self, position: Key, meter: &mut Meter<'_>) -> Result<Code> {
        // A big map misses the cache on every lookup.
        meter.spend(if self.tiles.len() < 1 << 20 { 25 } else { 80 })?;
        let (key, wanted) = self.locate(position);
        Ok(match self.tiles.get(&key) {
            Some(&Tile::Lone { offset, code }) if offset == wanted => code,
            Some(&Tile::Whole { number }) => self.tile_cells.get(cell_index(number, wanted)),
            _ => UNKNOWN,
        })
    }

    #[inline(always)]
    pub fn set(&mut self, position: Point, code: Code, meter: &Meter<'_>) -> Result<()> {
        match self.grid.size.index(position) {
            Some(index) => self.grid.cells.set(index, code, meter),
            None => self.set_far(position.into(), code, meter),
        }
    }

    fn set_far(&mut self, position: Key, code: Code, meter: &Meter<'_>) -> Result<()> {
        let (key, offset) = self.locate(position);
        let beside = self.bytes() - self.tile_cells.bytes();
        (self.tiles.try_reserve(1)).map_err(|_| out_of_memory(beside))?;
        let tile = match self.tiles.entry(key) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Tile::Lone { offset, code }),
        };
        match *tile {
            Tile::Whole { number } => self.tile_cells.set(cell_index(number, offset), code, meter),
            Tile::Lone { offset: held, .. } if held == offset => {
                *tile = Tile::Lone { offset, code };
                Ok(())
            }
            Tile::Lone { offset: held, code: held_code } => {
                let used = self.tile_cells.len();
                let number = u32::try_from(used as u64 / TILE).map_err(|_| out_of_memory(TILE))?;
                self.tile_cells.resize(used + TILE as usize, beside, meter)?;
                *tile = Tile::Whole { number };
                self.tile_cells.set(cell_index(number, held), held_code, meter)?;
                self.tile_cells.set(cell_index(number, offset), code, meter)
            }
        }
    }

    #[inline(always)]
    fn locate(&self, (x, y, z): Key) -> (Key, u8) {
        match self.last_axis {
            0 => ((x / TILE, y, z), (x % TILE) as u8),
            1 => ((x, y / TILE, z), (y % TILE) as u8),
            _ => ((x, y, z / TILE), (z % TILE) as u8),
        }
    }
}

fn cell_index(tile: u32, offset: u8) -> usize {
    tile as usize * TILE as usize + usize::from(offset)
}

/// A tuple hashes word by word, where an array would hash byte by byte.
type Key = (u64, u64, u64);

/// Several times faster than the standard hasher, whose defence against attack is not needed here.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

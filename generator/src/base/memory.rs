//! Counts the bytes that a question holds. What grows with the game takes its bytes from the
//! [`Room`], and gives them back when it is dropped.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::error::{Error, ErrorKind, Result};

/// The limit on positions, which counts a byte as one. Its clones count together.
#[derive(Clone, Debug)]
pub(crate) struct Room {
    limit: u64,
    taken: Arc<AtomicU64>,
}

/// Bytes that count until it is dropped. It is no part of a value: all are equal, and a clone is
/// empty.
#[derive(Debug, Default)]
pub(crate) struct Lease {
    bytes: u64,
    room: Option<Room>,
}

/// A vector whose capacity counts, as of the last time that [`Room::reserve`] raised it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Counted<T> {
    items: Vec<T>,
    lease: Lease,
}

impl Room {
    pub fn new(limit: u64) -> Self {
        // Each bit that is stored needs an index, so a 32-bit machine has room for 512 MiB.
        let limit = if usize::BITS < 64 { limit.min(usize::MAX as u64 / 8) } else { limit };
        Self { limit, taken: Arc::default() }
    }

    pub fn limit(&self) -> u64 {
        self.limit
    }

    /// The bytes that nothing has leased.
    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.taken.load(Relaxed))
    }

    /// Fails at once if `bytes` more would pass the limit.
    #[inline]
    pub fn foresee(&self, bytes: u64) -> Result<()> {
        if bytes > self.left() {
            let message = format!("met the limit of {} positions stored", self.limit);
            return Err(Error::new(ErrorKind::PositionLimit, message));
        }
        Ok(())
    }

    /// Makes `lease` one of so many `bytes`. It stays with the room that it was first made in, so
    /// what is kept from an earlier question goes on counting together.
    pub fn lease(&self, lease: &mut Lease, bytes: u64) -> Result<()> {
        let room = lease.room.get_or_insert_with(|| self.clone());
        room.foresee(bytes.saturating_sub(lease.bytes))?;
        room.taken.fetch_add(bytes.wrapping_sub(lease.bytes), Relaxed);
        lease.bytes = bytes;
        Ok(())
    }

    /// Makes room for `extra` more items.
    #[inline]
    pub fn reserve<T>(&self, counted: &mut Counted<T>, extra: usize) -> Result<()> {
        if counted.capacity() - counted.len() >= extra {
            return Ok(());
        }
        self.grow(&mut counted.items, extra, &mut counted.lease, 1)
    }

    /// Counts items that were added with no call to [`reserve`](Self::reserve).
    pub fn count<T>(&self, counted: &mut Counted<T>) -> Result<()> {
        self.lease(&mut counted.lease, bytes_of::<T>(counted.items.len() as u64))
    }

    /// As `reserve`, for the parts of one option, which are gone too soon to be counted. They may take
    /// a quarter of the room, since a solver may keep two more copies of them.
    #[inline]
    pub fn reserve_for_parts<T>(&self, parts: &mut Vec<T>, extra: usize) -> Result<()> {
        if parts.capacity() - parts.len() >= extra {
            return Ok(());
        }
        self.grow(parts, extra, &mut Lease::default(), 4)
    }

    #[cold]
    fn grow<T>(
        &self,
        items: &mut Vec<T>,
        extra: usize,
        lease: &mut Lease,
        copies: u64,
    ) -> Result<()> {
        // Doubling would overshoot the limit by as much again.
        let extra = extra.max(items.len() / 4).max(16);
        let bytes = bytes_of::<T>((items.len() as u64).saturating_add(extra as u64));
        self.lease(lease, bytes.saturating_mul(copies))?;
        items.try_reserve_exact(extra).map_err(|_| out_of_memory(bytes))
    }

    /// `len` zeros. The system supplies a page of them only when it is first touched.
    pub fn zeroed<T: Clone + Default>(&self, len: u64) -> Result<Counted<T>> {
        let (mut lease, refusal) = (Lease::default(), || out_of_memory(bytes_of::<T>(len)));
        self.lease(&mut lease, bytes_of::<T>(len))?;
        let len = usize::try_from(len).map_err(|_| refusal())?;
        // `vec!` aborts if the system refuses, so ask first. The trial is shrunk before it is freed,
        // or glibc would take the next blocks of its size from a heap that it seldom gives back.
        let mut trial = Vec::<T>::new();
        trial.try_reserve_exact(len).map_err(|_| refusal())?;
        std::hint::black_box(trial).shrink_to(1);
        Ok(Counted { items: vec![T::default(); len], lease })
    }
}

pub(crate) fn bytes_of<T>(len: u64) -> u64 {
    len.saturating_mul(size_of::<T>() as u64)
}

pub(crate) fn out_of_memory(bytes: u64) -> Error {
    let message = format!("this machine has no room for {bytes} more bytes");
    Error::new(ErrorKind::FixedLimit, message)
}

impl Drop for Lease {
    fn drop(&mut self) {
        if let Some(room) = &self.room {
            room.taken.fetch_sub(self.bytes, Relaxed);
        }
    }
}

impl Clone for Lease {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for Lease {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Lease {}

impl<T> Default for Counted<T> {
    fn default() -> Self {
        Self { items: Vec::new(), lease: Lease::default() }
    }
}

impl<T> Deref for Counted<T> {
    type Target = Vec<T>;

    #[inline(always)]
    fn deref(&self) -> &Vec<T> {
        &self.items
    }
}

impl<T> DerefMut for Counted<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.items
    }
}

impl<T> Counted<T> {
    /// Stops counting it, as befits a finished answer.
    pub fn release(&mut self) {
        self.lease = Lease::default();
    }

    /// Gives back the room that no item takes.
    pub fn shrink_to_fit(&mut self) {
        self.items.shrink_to_fit();
        let bytes = bytes_of::<T>(self.items.len() as u64);
        if let Some(room) = self.lease.room.clone().filter(|_| bytes < self.lease.bytes) {
            room.lease(&mut self.lease, bytes).expect("a smaller lease fits");
        }
    }

    /// Changes each item into one of the same size, in place.
    pub fn map<U>(self, change: impl FnMut(T) -> U) -> Counted<U> {
        Counted { items: self.items.into_iter().map(change).collect(), lease: self.lease }
    }

    pub fn into_vec(self) -> Vec<T> {
        self.items
    }
}

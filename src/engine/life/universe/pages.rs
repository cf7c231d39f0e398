//! Arrays for the large tables.
//!
//! On Linux they grow without being copied, go straight back to the system when they shrink, and ask for huge pages.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

use super::Halt;

/// Arrays of fewer bytes stay on the heap.
#[cfg(target_os = "linux")]
const SMALLEST_MAP: usize = 128 << 10;

/// Huge pages spare scattered reads their TLB misses. An array has them if that adds at most an eighth to its size.
const HUGE_PAGE: usize = 2 << 20;

pub enum Pages<T> {
    Heap(Vec<T>),
    #[cfg(target_os = "linux")]
    Mapped(memmap2::MmapMut, usize),
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self::Heap(Vec::new())
    }
}

impl<T: Pod> Pages<T> {
    pub fn zeroed(len: usize) -> Result<Self, Halt> {
        let mut pages = Self::default();
        pages.resize(len)?;
        Ok(pages)
    }

    /// At least `len`. From half a huge page up, it is as many items as fill whole ones.
    pub fn len_for_huge_pages(len: usize) -> usize {
        let bytes = len * size_of::<T>();
        if bytes < HUGE_PAGE / 2 { len } else { bytes.next_multiple_of(HUGE_PAGE) / size_of::<T>() }
    }

    /// Added items are zero if the array has never shrunk, and otherwise may have any value.
    pub fn resize(&mut self, len: usize) -> Result<(), Halt> {
        #[cfg(target_os = "linux")]
        if len * size_of::<T>() >= SMALLEST_MAP {
            return self.map(len).map_err(|_| Halt::OutOfMemory);
        }
        let mut items = match std::mem::take(self) {
            Self::Heap(items) => items,
            #[cfg(target_os = "linux")]
            mapped => mapped[..len].to_vec(),
        };
        let reserved = items.try_reserve_exact(len.saturating_sub(items.len()));
        if reserved.is_ok() {
            items.resize(len, T::zeroed());
            items.shrink_to_fit();
        }
        *self = Self::Heap(items);
        reserved.map_err(|_| Halt::OutOfMemory)
    }

    #[cfg(target_os = "linux")]
    fn map(&mut self, len: usize) -> std::io::Result<()> {
        let (bytes, is_huge) = map_size(len * size_of::<T>());
        let advise = |map: &memmap2::MmapMut| {
            // This fails where huge pages are switched off, and ordinary pages then serve.
            is_huge.then(|| map.advise(memmap2::Advice::HugePage).ok());
        };
        // Ordinary pages that are in use would stay so, and the oldest nodes are read the most.
        let gains_huge_pages = is_huge && !map_size(self.bytes()).1 && self.bytes() < 2 * HUGE_PAGE;
        if let (Self::Mapped(map, old_len), false) = (&mut *self, gains_huge_pages) {
            // SAFETY: remapping is unsafe only past the end of a file, and no file backs this map.
            unsafe { map.remap(bytes, memmap2::RemapOptions::new().may_move(true))? };
            advise(map);
            *old_len = len;
        } else {
            let mut map = memmap2::MmapMut::map_anon(bytes)?;
            advise(&map);
            let kept: &[u8] = bytemuck::cast_slice(&self[..len.min(self.len())]);
            map[..kept.len()].copy_from_slice(kept);
            *self = Self::Mapped(map, len);
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.len() * size_of::<T>()
    }
}

/// The size of the map for an array of that many bytes, and whether it is of huge pages.
#[cfg(target_os = "linux")]
fn map_size(bytes: usize) -> (usize, bool) {
    let whole = bytes.next_multiple_of(HUGE_PAGE);
    if whole - bytes <= bytes / 8 { (whole, true) } else { (bytes, false) }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        match self {
            Self::Heap(items) => items,
            #[cfg(target_os = "linux")]
            Self::Mapped(map, len) => bytemuck::cast_slice(&map[..len * size_of::<T>()]),
        }
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Heap(items) => items,
            #[cfg(target_os = "linux")]
            Self::Mapped(map, len) => bytemuck::cast_slice_mut(&mut map[..*len * size_of::<T>()]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_are_kept_on_the_way_from_the_heap_to_huge_pages_and_back() {
        let (mut pages, huge) = (Pages::<usize>::default(), Pages::<usize>::len_for_huge_pages(300_000));
        assert_eq!(huge * size_of::<usize>() % HUGE_PAGE, 0);
        for len in [100, 50_000, 60_000, huge, 2 * huge, 300_000, huge / 2, 50_000, 10] {
            let kept = pages.len().min(len);
            pages.resize(len).unwrap();
            assert!(pages.len() == len && pages[..kept].iter().copied().eq(0..kept), "at {len}");
            pages.iter_mut().zip(0..).for_each(|(item, at)| *item = at);
        }
    }
}

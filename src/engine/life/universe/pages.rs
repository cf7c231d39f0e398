//! Arrays for the large tables.
//!
//! On Linux they grow without being copied, go straight back to the system when they shrink, and ask for huge pages.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

use super::Halt;

/// Arrays of fewer bytes stay on the heap.
#[cfg(target_os = "linux")]
const SMALLEST_MAP: usize = 128 << 10;

/// Huge pages spare scattered reads their TLB misses, but in a virtual machine they can be slow to come by.
#[cfg(target_os = "linux")]
const SMALLEST_ON_HUGE_PAGES: usize = 16 << 20;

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
        let is_huge = len * size_of::<T>() >= SMALLEST_ON_HUGE_PAGES;
        let bytes = (len * size_of::<T>()).next_multiple_of(if is_huge { 2 << 20 } else { 1 });
        match self {
            Self::Heap(items) => {
                let mut map = memmap2::MmapMut::map_anon(bytes)?;
                map[..size_of_val(items.as_slice())].copy_from_slice(bytemuck::cast_slice(items));
                *self = Self::Mapped(map, len);
            }
            Self::Mapped(map, old_len) => {
                // SAFETY: remapping is unsafe only past the end of a file, and no file backs this map.
                unsafe { map.remap(bytes, memmap2::RemapOptions::new().may_move(true))? };
                *old_len = len;
            }
        }
        if is_huge && let Self::Mapped(map, _) = self {
            // This fails where huge pages are switched off, and ordinary pages then serve.
            map.advise(memmap2::Advice::HugePage).ok();
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.len() * size_of::<T>()
    }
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

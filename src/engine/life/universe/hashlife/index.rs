//! Finding a node's id from its hash, in one cache line.

use bytemuck::{Pod, Zeroable};

use super::super::id_set::ones;
use super::super::kernel::equal_bytes;
use super::Id;

const SLOTS: usize = 12;

/// The most nodes to a bucket, on average. One that is full spills into the next.
pub const NODES_PER_BUCKET: usize = 9;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Bucket {
    /// A byte of each node's hash, or 0 for a slot that is free.
    hash_bytes: [u8; SLOTS],
    len: u32,
    ids: [Id; SLOTS],
}

impl Bucket {
    /// The first id whose byte fits the hash, or else any id. It takes no branch.
    #[inline(always)]
    pub fn guess(&self, hash: u32) -> Id {
        self.ids[(self.matches(hash) | 1 << (SLOTS - 1)).trailing_zeros() as usize]
    }

    /// A bit for each slot whose byte fits the hash.
    #[inline(always)]
    fn matches(&self, hash: u32) -> u32 {
        let [bytes_and_len, ..]: &[[u8; 16]; 4] = bytemuck::cast_ref(self);
        equal_bytes(*bytes_and_len, hash_byte(hash)) & ((1 << SLOTS) - 1)
    }
}

/// The bucket of a hash. There is a power of two of them.
#[inline(always)]
pub fn home(buckets: &[Bucket], hash: u32) -> usize {
    hash as usize & (buckets.len() - 1)
}

/// The id with this hash that `is_match` accepts. If there is none, `new` becomes it.
#[inline(always)]
pub fn find_or_insert(buckets: &mut [Bucket], hash: u32, new: Id, is_match: impl Fn(Id) -> bool) -> Id {
    let mut at = home(buckets, hash);
    loop {
        let bucket = &mut buckets[at];
        if let Some(id) =
            ones(bucket.matches(hash).into()).map(|slot| bucket.ids[slot as usize]).find(|&id| is_match(id))
        {
            return id;
        }
        let slot = bucket.len as usize;
        if slot < SLOTS {
            (bucket.hash_bytes[slot], bucket.ids[slot], bucket.len) = (hash_byte(hash), new, bucket.len + 1);
            return new;
        }
        at = (at + 1) & (buckets.len() - 1);
    }
}

#[inline(always)]
fn hash_byte(hash: u32) -> u8 {
    ((hash >> 24) as u8).max(1)
}

/// For keys whose size is a multiple of 16 bytes.
#[inline(always)]
pub fn hash_of<K: Pod>(key: &K) -> u32 {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    };
    let mut sum = 0u64;
    for (at, pair) in (1u64..).zip(bytemuck::bytes_of(key).as_chunks::<16>().0) {
        let ([a, b], salt) = (bytemuck::cast::<_, [u64; 2]>(*pair), GOLDEN.wrapping_mul(at));
        sum = sum.wrapping_add(fold(a ^ salt, b ^ salt.rotate_left(23)));
    }
    (sum.wrapping_mul(GOLDEN) >> 32) as u32
}

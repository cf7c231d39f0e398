//! Finding a node's id from its hash, in one cache line.

use bytemuck::{Pod, Zeroable};

use super::{EMPTY, Id};

const SLOTS: usize = 12;

/// The most nodes to a bucket, on average. One that is full spills into the next.
pub const NODES_PER_BUCKET: usize = 9;

const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;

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
        self.ids[(self.matches(hash).trailing_zeros() as usize / 8).min(SLOTS - 1)]
    }

    /// The top bit of each byte that fits the hash. Later bytes may be flagged too, so callers compare keys.
    #[inline(always)]
    fn matches(&self, hash: u32) -> u128 {
        let words: &[u64; 8] = bytemuck::cast_ref(self);
        let [low, high] = [words[0], words[1]].map(|hash_bytes| {
            let differences = u64::from_le(hash_bytes) ^ (EVERY_BYTE * u64::from(hash_byte(hash)));
            differences.wrapping_sub(EVERY_BYTE) & !differences & EVERY_BYTE << 7
        });
        u128::from(low) | u128::from(high as u32) << 64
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
        let mut matches = bucket.matches(hash);
        while matches != 0 {
            let id = bucket.ids.get(matches.trailing_zeros() as usize / 8).map_or(EMPTY, |&id| id);
            if is_match(id) {
                return id;
            }
            matches &= matches - 1;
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

//! A set of small numbers, one bit each.

#[derive(Default)]
pub struct IdSet(Vec<u64>);

impl IdSet {
    /// An empty set with room for the ids below `bound`.
    pub fn below(bound: usize) -> Self {
        Self(vec![0; bound.div_ceil(64)])
    }

    pub fn make_room(&mut self, bound: usize) {
        self.0.resize(bound.div_ceil(64), 0);
    }

    #[inline(always)]
    pub fn insert(&mut self, id: u32) {
        self.insert_if(id, true);
    }

    #[inline(always)]
    pub fn insert_if(&mut self, id: u32, condition: bool) {
        self.0[id as usize / 64] |= u64::from(condition) << (id % 64);
    }

    pub fn contains(&self, id: u32) -> bool {
        self.0[id as usize / 64] >> (id % 64) & 1 == 1
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    pub fn add_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, more)| *word |= more);
    }

    /// In rising order.
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        self.0.iter().zip((0..).step_by(64)).flat_map(|(&word, first)| ones(word).map(move |bit| first + bit))
    }

    /// A function that tells how many members are smaller than an id.
    pub fn ranks(&self) -> impl Fn(u32) -> u32 {
        let running = |seen: &mut u32, word: &u64| Some(std::mem::replace(seen, *seen + word.count_ones()));
        let before: Vec<_> = self.0.iter().scan(0, running).collect();
        move |id| before[id as usize / 64] + (self.0[id as usize / 64] & ((1 << (id % 64)) - 1)).count_ones()
    }
}

/// The places of the set bits, from the lowest.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        place
    })
}

//! Union-find on an array of parents, in which a root is its own parent.

/// The root of `member`'s tree. It halves the path as it goes.
#[inline]
pub fn find_root(parents: &mut [u32], mut member: usize) -> usize {
    while parents[member] as usize != member {
        parents[member] = parents[parents[member] as usize];
        member = parents[member] as usize;
    }
    member
}

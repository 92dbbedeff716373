//! Disjoint sets, as a forest in which each member names its parent and a root names itself.

/// The root of `member`'s tree. It shortens the way there for next time.
#[inline]
pub fn find_root(parents: &mut [u32], mut member: usize) -> usize {
    while parents[member] as usize != member {
        parents[member] = parents[parents[member] as usize];
        member = parents[member] as usize;
    }
    member
}

//! Each hub's tree of shortest routes, from which a query reads its waypoints.

use crate::utils::Point;

/// Where a corner is in [`Trees`].
pub type Place = u32;

#[derive(Clone, Copy, Default)]
struct Node {
    point: [u16; 2],
    /// A hub is its own parent.
    parent: Place,
}

/// The trees are stored as heavy paths: each node is followed by its child with the most
/// descendants. A walk to the hub therefore reads a few stretches of memory, however many corners
/// it passes.
#[derive(Default)]
pub struct Trees(Vec<Node>);

impl Trees {
    /// Adds a tree, given as points with their parents' indices, and returns each one's place.
    /// Parents come before their children, and no coordinate is over 65,535.
    pub fn add_tree(&mut self, tree: &[(Point, usize)]) -> Vec<Place> {
        let (mut sizes, mut heavy_child) = (vec![1; tree.len()], vec![0; tree.len()]);
        for (index, &(_, parent)) in tree.iter().enumerate().skip(1).rev() {
            sizes[parent] += sizes[index];
            if heavy_child[parent] == 0 || sizes[index] > sizes[heavy_child[parent]] {
                heavy_child[parent] = index;
            }
        }
        let mut places = vec![Place::MAX; tree.len()];
        for first in 0..tree.len() {
            let mut index = first;
            // A heavy path ends at a leaf. A leaf's entry is 0, the root, which already has a
            // place.
            while places[index] == Place::MAX {
                places[index] = self.0.len() as Place;
                let (Point { x, y }, parent) = tree[index];
                self.0.push(Node { point: [x as u16, y as u16], parent: places[parent] });
                index = heavy_child[index];
            }
        }
        places
    }

    pub fn shrink_to_fit(&mut self) {
        self.0.shrink_to_fit();
    }

    /// Appends the points from one place to another of the same tree, by way of its hub.
    pub fn walk(&self, from: Place, to: Place, route: &mut Vec<Point>) {
        self.climb(from, route);
        let middle = route.len();
        self.climb(to, route);
        route.pop();
        route[middle..].reverse();
    }

    fn climb(&self, mut place: Place, route: &mut Vec<Point>) {
        loop {
            let Node { point: [x, y], parent } = self.0[place as usize];
            route.push(Point::new(x.into(), y.into()));
            if std::mem::replace(&mut place, parent) == parent {
                return;
            }
        }
    }
}

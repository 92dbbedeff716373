//! A frontier over any graph, which decides one edge at a time.
//!
//! A node is on the frontier from its first edge to its last, and has a slot meanwhile. The slot
//! says whether the node is untouched, full, or the end of a piece of path, and then where that
//! piece's other end is. See Knuth's SIMPATH, and Yoshinaka and others, "Finding All Solutions and
//! Instances of Numberlink and Slitherlink by ZDDs" (2012).

use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::layer::{Layer, State};
use super::portfolio::{CHECK_EVERY, Plan};
use super::tally::Tally;
use crate::flow::board::Board;
use crate::flow::board::graph::{Graph, Node};
use crate::flow::board::links::Links;
use crate::flow::solve::limits::{GaveUp, Limits};
use crate::utils::Point;

/// A frontier spans the board twice where warps join its ends, and a bridge's lanes double that.
pub const MAX_SLOTS: usize = 4 * Board::MAX_SIDE + 8;

const UNTOUCHED: usize = 0;
const FULL: usize = 1;
/// From here up, a slot names the other end: a slot, or past the slots a colour's dot.
const FIRST_END: usize = 2;

pub trait Label: Copy + Eq + Hash + Into<usize> {
    fn of(number: usize) -> Self;
}

impl Label for u8 {
    fn of(number: usize) -> Self {
        number as Self
    }
}

impl Label for u16 {
    fn of(number: usize) -> Self {
        number as Self
    }
}

impl<L: Label, const SLOTS: usize> State for [L; SLOTS] {
    #[inline]
    fn hash(&self) -> u64 {
        FxBuildHasher.hash_one(self).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

/// One end of an edge, at that edge's turn.
#[derive(Clone, Copy)]
struct EdgeEnd {
    slot: usize,
    /// The colour of a dot that comes onto the frontier with this edge.
    new_dot: Option<usize>,
    /// How many of the node's edges come later.
    edges_left: usize,
}

pub struct EdgeStep {
    edge: usize,
    ends: [EdgeEnd; 2],
    is_required: bool,
    must_fill: bool,
}

/// The edges that a solution may have, in the order in which one frontier takes them.
pub struct Order {
    steps: Vec<EdgeStep>,
    pub slots: usize,
}

/// An order from each side of the board, except where the frontier would be much the wider.
pub fn orders(graph: &Graph) -> Vec<Order> {
    let forced = graph.forced_edges();
    let shape = graph.board.shape();
    let sweeps: [fn(Point) -> (i64, i64); 4] =
        [|at| (at.y, at.x), |at| (-at.y, at.x), |at| (at.x, at.y), |at| (-at.x, at.y)];
    let orders = sweeps.map(|turn| {
        // In half rows, as the cells stand on screen.
        let place = |Point { x, y }| Point::new(x, 2 * y - i64::from(shape.is_higher(x)));
        let turns =
            |edge: usize| graph.edges[edge].ends.map(|node| turn(place(graph.nodes[node].point)));
        let edges = (0..graph.edges.len()).filter(|&edge| forced[edge] != Some(false));
        let edges = edges.sorted_by_key(|&edge| {
            let [a, b] = turns(edge);
            (a.min(b), a.max(b))
        });
        Order::new(graph, &forced, &edges.collect_vec())
    });
    let fewest = orders.iter().map(|order| order.slots).min().unwrap_or(0);
    orders.into_iter().filter(|order| order.slots <= fewest + 3).collect()
}

impl Order {
    fn new(graph: &Graph, forced: &[Option<bool>], edges: &[usize]) -> Self {
        let mut edges_left = vec![0; graph.nodes.len()];
        for node in edges.iter().flat_map(|&edge| graph.edges[edge].ends) {
            edges_left[node] += 1;
        }
        let (mut slot_of, mut free, mut slots) = (vec![None; graph.nodes.len()], Vec::new(), 0);
        let step = |&edge: &usize| {
            let ends = graph.edges[edge].ends.map(|node| {
                let new_dot = graph.nodes[node].color.filter(|_| slot_of[node].is_none());
                let slot = *slot_of[node].get_or_insert_with(|| {
                    free.pop().unwrap_or_else(|| {
                        slots += 1;
                        slots - 1
                    })
                });
                edges_left[node] -= 1;
                EdgeEnd { slot, new_dot, edges_left: edges_left[node] }
            });
            free.extend(ends.iter().filter(|end| end.edges_left == 0).map(|end| end.slot));
            EdgeStep {
                edge,
                ends,
                is_required: forced[edge] == Some(true),
                must_fill: graph.board.must_fill(),
            }
        };
        let mut steps = edges.iter().map(step).collect_vec();
        let is_stranded = |(node, slot): (&Node, &Option<usize>)| {
            slot.is_none() && (node.color.is_some() || graph.board.must_fill())
        };
        if graph.nodes.iter().zip(&slot_of).any(is_stranded) {
            // No step would ever look at that node, so this one fails in its place.
            let ends = [0, 1].map(|slot| EdgeEnd { slot, new_dot: Some(slot), edges_left: 0 });
            steps = vec![EdgeStep { edge: 0, ends, is_required: true, must_fill: true }];
        }
        Self { steps, slots }
    }
}

pub struct EdgePlan<'a, L, const SLOTS: usize> {
    graph: &'a Graph,
    order: Order,
    label: PhantomData<L>,
}

impl<'a, L, const SLOTS: usize> EdgePlan<'a, L, SLOTS> {
    pub fn all(graph: &'a Graph, orders: Vec<Order>) -> Vec<Self> {
        orders.into_iter().map(|order| Self { graph, order, label: PhantomData }).collect()
    }
}

impl<L: Label, const SLOTS: usize> Plan for EdgePlan<'_, L, SLOTS> {
    type State = [L; SLOTS];
    type Step = EdgeStep;
    const GROWTH: usize = 2;

    fn start(&self) -> Self::State {
        [L::of(UNTOUCHED); SLOTS]
    }

    fn steps(&self) -> &[EdgeStep] {
        &self.order.steps
    }

    fn advance<T: Tally>(
        step: &EdgeStep,
        states: &mut Vec<(Self::State, T::Value)>,
        layer: &mut Layer<Self::State, T::Value>,
        tally: &mut T,
        limits: &Limits,
    ) -> Result<(), GaveUp> {
        for chunk in states.chunks(CHECK_EVERY) {
            limits.check_time()?;
            for (state, value) in chunk {
                for (next, choice) in successors(state, step).into_iter().zip(0..) {
                    if let Some(next) = next {
                        layer.add(next, value, tally, |tally| tally.extend(value, choice));
                    }
                }
            }
        }
        std::mem::swap(states, &mut layer.states);
        Ok(())
    }

    fn links(&self, choices: &mut dyn Iterator<Item = u8>) -> Links {
        let taken = self.steps().iter().rev().zip(choices).filter(|&(_, choice)| choice == 1);
        self.graph.links(taken.map(|(step, _)| step.edge))
    }
}

/// The states without the step's edge and with it, where those can be.
#[inline(always)]
fn successors<L: Label, const SLOTS: usize>(
    state: &[L; SLOTS],
    step: &EdgeStep,
) -> [Option<[L; SLOTS]>; 2] {
    let mut without = *state;
    for EdgeEnd { slot, new_dot, .. } in step.ends {
        if let Some(color) = new_dot {
            without[slot] = L::of(FIRST_END + SLOTS + color);
        }
    }
    let with = joined(without, step.ends.map(|end| end.slot));
    [
        settled(without, step).filter(|_| !step.is_required),
        with.and_then(|with| settled(with, step)),
    ]
}

/// The state with an edge between two slots, unless that forks, closes a loop or mixes colours.
#[inline(always)]
fn joined<L: Label, const SLOTS: usize>(
    mut state: [L; SLOTS],
    slots: [usize; 2],
) -> Option<[L; SLOTS]> {
    let far_end = |slot: usize| match state[slot].into() {
        UNTOUCHED => Some(slot),
        FULL => None,
        end => Some(end - FIRST_END),
    };
    let ends = [far_end(slots[0])?, far_end(slots[1])?];
    if ends[0] == slots[1] || ends[0].min(ends[1]) >= SLOTS && ends[0] != ends[1] {
        return None;
    }
    for slot in slots {
        state[slot] = L::of(FULL);
    }
    for (end, far) in [(ends[0], ends[1]), (ends[1], ends[0])] {
        if end < SLOTS {
            state[end] = L::of(FIRST_END + far);
        }
    }
    Some(state)
}

/// The state with finished nodes taken off, unless a node lacks the edges that it still needs.
#[inline(always)]
fn settled<L: Label, const SLOTS: usize>(
    mut state: [L; SLOTS],
    step: &EdgeStep,
) -> Option<[L; SLOTS]> {
    for EdgeEnd { slot, edges_left, .. } in step.ends {
        let needed = match state[slot].into() {
            UNTOUCHED => 2 * usize::from(step.must_fill),
            FULL => 0,
            _ => 1,
        };
        if edges_left < needed {
            return None;
        } else if edges_left == 0 {
            state[slot] = L::of(UNTOUCHED);
        }
    }
    Some(state)
}

//! Choosing the step of a solution that is easiest to explain.

use itertools::Itertools;

use super::completion::{UNIQUENESS_WORK, completions};
use crate::flow::board::graph::Graph;
use crate::flow::board::links::Links;
use crate::flow::board::position::Step;
use crate::flow::board::{Cell, Shape};
use crate::flow::solve::deduce::Partial;
use crate::flow::solve::limits::{GaveUp, Limits};
use crate::utils::Direction;

/// How many rounds of forced moves a reason may rest on. A person loses track of more.
const MAX_ROUNDS: usize = 2;

/// The solution's step from a dot or a pipe's end.
struct NextStep {
    step: Step,
    from: usize,
    to: usize,
    edge: usize,
    /// The other edges that the pipe could take.
    rivals: Vec<usize>,
}

/// A step of `solution` that extends `drawn`, whether it is forced, and why.
pub fn choose(
    graph: &Graph,
    drawn: &Links,
    solution: &Links,
    pair: Option<char>,
    limits: &Limits,
) -> Result<(Step, bool, String), GaveUp> {
    let partial = Partial::new(graph, drawn).expect("part of a solution has no flaw");
    let mut candidates = candidates(&partial, solution);
    // Text cannot show a step between two squares that are dots, so the player would get that hint for ever.
    narrow(&mut candidates, |it| {
        !graph.board.is_dot(it.step.from)
            || !graph.board.is_dot(it.step.to)
            || graph.board.shape() != Shape::Square
    });
    narrow(&mut candidates, |it| it.step.pair == pair);

    if let Some(found) =
        candidates.iter().find_map(|it| Some((it.step, true, only_way(&partial, it)?)))
    {
        return Ok(found);
    }
    for (rounds, candidate) in (0..=MAX_ROUNDS).cartesian_product(&candidates) {
        limits.check_time()?;
        if let Some(reason) = rivals_fail(&partial, candidate, rounds) {
            return Ok((candidate.step, true, reason));
        }
    }

    let searched = is_forced(graph, drawn, solution, &mut candidates, limits);
    limits.check_time()?;
    let reason = match searched {
        Ok(true) => "there is no simple reason, but a search shows that every other way fails",
        Ok(false) => "this is only one choice, as the board has several solutions",
        Err(_) => "a solution has this step, though it may be only one choice",
    };
    Ok((candidates[0].step, searched == Ok(true), reason.into()))
}

/// Whether every solution takes the first candidate's step. If two solutions are seen to differ at
/// some candidates, only those are kept, which saves the other searches.
fn is_forced(
    graph: &Graph,
    drawn: &Links,
    solution: &Links,
    candidates: &mut Vec<NextStep>,
    limits: &Limits,
) -> Result<bool, GaveUp> {
    let solutions = completions(graph, drawn, solution, 2, UNIQUENESS_WORK, limits)?;
    let is_avoided = |it: &NextStep| solutions.iter().any(|other| !graph.has(other, it.edge));
    narrow(candidates, is_avoided);
    if solutions.len() == 1 || is_avoided(&candidates[0]) {
        return Ok(solutions.len() == 1);
    }
    let NextStep { step, from, rivals, .. } = &candidates[0];
    for &rival in rivals {
        let mut trial = drawn.clone();
        graph.board.link(&mut trial, step.from, graph.side(rival, *from));
        if !completions(graph, &trial, solution, 1, UNIQUENESS_WORK, limits)?.is_empty() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Those with the fewest rivals come first.
fn candidates(partial: &Partial<'_>, solution: &Links) -> Vec<NextStep> {
    let graph = partial.graph;
    let candidate = |from: usize| {
        let pair = Some(graph.board.mark(partial.head(from)?));
        let (edge, to) = partial.ways(from).find(|&(edge, _)| graph.has(solution, edge))?;
        let rivals = partial.ways(from).map(|way| way.0).filter(|&other| other != edge).collect();
        let [start, end] = [from, to].map(|node| graph.nodes[node].point);
        let step = Step { pair, from: start, to: end, side: graph.side(edge, from) };
        Some(NextStep { step, from, to, edge, rivals })
    };
    (0..graph.nodes.len()).filter_map(candidate).sorted_by_key(|it| it.rivals.len()).collect()
}

/// Keeps only the preferred candidates, unless there are none.
fn narrow(candidates: &mut Vec<NextStep>, is_preferred: impl Fn(&NextStep) -> bool) {
    if candidates.iter().any(&is_preferred) {
        candidates.retain(is_preferred);
    }
}

/// A reason that needs only counting the ways out of one of the step's two cells.
fn only_way(partial: &Partial<'_>, candidate: &NextStep) -> Option<String> {
    let (board, &NextStep { step, to, .. }) = (&partial.graph.board, candidate);
    if board.cell(step.from) == Cell::Bridge {
        return Some("a pipe runs straight across a bridge".into());
    } else if candidate.rivals.is_empty() {
        return Some("it has no other way to go".into());
    } else if !partial.is_forced(to) {
        return None;
    }
    let sides = partial.ways(to).map(|(edge, _)| partial.graph.side(edge, to));
    let reason = match sides.collect_tuple() {
        _ if board.cell(step.to) == Cell::Bridge => {
            "that lane of the bridge has no other way in, and must be filled"
        }
        Some((one, other)) if board.shape() == Shape::Square && one != other.opposite() => {
            "that corner has only two ways out, and must be filled"
        }
        Some(_) => "that cell has only two ways out, and must be filled",
        None => "the pipe that ends there has no other way to go",
    };
    Some(reason.into())
}

/// What goes wrong with each rival, if that shows within `rounds` of forced moves.
fn rivals_fail(partial: &Partial<'_>, candidate: &NextStep, rounds: usize) -> Option<String> {
    let failure = |&rival: &usize| {
        let (flaw, needed) = (0..=rounds).find_map(|n| Some((partial.flaw_after(rival, n)?, n)))?;
        let way = way_name(partial.graph.side(rival, candidate.from));
        let how = if needed == 0 { "" } else { " force moves that" };
        Some(format!("going {way} would{how} {flaw}"))
    };
    Some(candidate.rivals.iter().map(failure).collect::<Option<Vec<_>>>()?.join("; "))
}

/// A direction as a player would name it.
pub fn way_name(side: Direction) -> &'static str {
    match side {
        Direction::NorthWest => "up-left",
        Direction::North => "up",
        Direction::NorthEast => "up-right",
        Direction::West => "left",
        Direction::East => "right",
        Direction::SouthWest => "down-left",
        Direction::South => "down",
        Direction::SouthEast => "down-right",
    }
}

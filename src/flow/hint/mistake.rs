//! Choosing the step to take back from a drawing that no solution contains.

use itertools::Itertools;

use super::completion::completions;
use crate::flow::board::graph::Graph;
use crate::flow::board::links::Links;
use crate::flow::board::position::{Position, Step};
use crate::flow::solve::deduce::Partial;
use crate::flow::solve::limits::{GaveUp, Limits};

/// The work, in nanoseconds, for asking whether any solution has one step. The answer only improves
/// the choice, so the wait is kept below what a person notices.
const LONE_STEP_WORK: u64 = 50_000_000;

/// The work, in nanoseconds, for a first try at fitting a step to the others: enough for a small
/// change to a known solution.
const FIRST_TRY_WORK: u64 = 2_000_000;

const CONFLICT: &str = "no solution has it together with the other pipes";

/// A step to take back, and why. `known` has at least one of the board's solutions.
///
/// A step that no solution has is the best to name. On a board with several solutions there may be
/// none, and then it is a step that does not fit some others which do fit a solution.
pub fn find(
    graph: &Graph,
    position: &Position,
    mut known: Vec<Links>,
    are_all_known: bool,
    pair: Option<char>,
    limits: &Limits,
) -> Result<(Step, String), GaveUp> {
    let board = &graph.board;
    let mut steps = position.steps();
    steps.sort_by_key(|step| pair.is_some() && step.pair != pair);
    let has = |solution: &Links, step: &Step| solution[step.from].contains(step.side);
    let explain = |reason: &str| match Partial::new(graph, &position.links) {
        Ok(_) => reason.to_owned(),
        Err(flaw) => format!("{reason}, and the pipes as drawn {flaw}"),
    };

    for step in &steps {
        if known.iter().any(|solution| has(solution, step)) {
            continue;
        }
        let mut alone = board.no_links();
        board.link(&mut alone, step.from, step.side);
        let search = || completions(graph, &alone, &known[0], 1, LONE_STEP_WORK, limits);
        match if are_all_known { Ok(Vec::new()) } else { search() } {
            Ok(found) if found.is_empty() => return Ok((*step, explain("no solution has it"))),
            Ok(found) => known.extend(found),
            Err(_) => break,
        }
    }

    // Steps that are visibly wrong beside the right ones need no search.
    let mut right = board.no_links();
    let (fitting, others): (Vec<&Step>, Vec<_>) = steps.iter().partition(|it| has(&known[0], it));
    for step in fitting {
        board.link(&mut right, step.from, step.side);
    }
    for step in others {
        limits.check_time()?;
        board.link(&mut right, step.from, step.side);
        if Partial::new(graph, &right).is_err() {
            return Ok((*step, explain(CONFLICT)));
        }
        board.unlink(&mut right, step.from, step.side);
    }

    // A step that is hard to decide waits for the others. Each one that fits narrows the search.
    let mut drawn = board.no_links();
    for (work, step) in [FIRST_TRY_WORK, u64::MAX].into_iter().cartesian_product(&steps) {
        if has(&drawn, step) {
            continue;
        }
        board.link(&mut drawn, step.from, step.side);
        if known.iter().any(|solution| has(solution, step)) {
            known.retain(|solution| has(solution, step));
            continue;
        }
        let search = || completions(graph, &drawn, &known[0], 1, work, limits);
        match if drawn == position.links { Ok(Vec::new()) } else { search() } {
            Ok(found) if found.is_empty() => return Ok((*step, explain(CONFLICT))),
            Err(GaveUp::WorkLimit) => board.unlink(&mut drawn, step.from, step.side),
            found => known = found?,
        }
    }
    unreachable!("no solution contains all the steps")
}

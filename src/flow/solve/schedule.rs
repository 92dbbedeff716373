//! The scheduler: the engines take turns until enough solutions are found, or all are known.
//!
//! No engine is both fast and complete. Each gets a share of the work, and the one that is furthest
//! behind its share runs next. Work is counted instead of timed, so a board always gets the same
//! answer.

use super::frontier::{self, Capped, Pass, Witness};
use super::limits::{GaveUp, Limits, Progress};
use super::sat::{Paths, Sat};
use super::stretch::{self, Stretch};
use super::sweep::Sweeps;
use crate::flow::board::graph::Graph;
use crate::flow::board::links::Links;

/// The cost of one unit of each engine's work in nanoseconds, as measured on the game's levels.
const SWEEP_CHOICE: u64 = 10;
const STRETCH_MOVE: u64 = 15;
const PROPAGATION: u64 = 100;
const CONFLICT: u64 = 20_000;
const FRONTIER_STATE: u64 = 16;
/// The shortest turn for each share, in nanoseconds. Later turns are a quarter of the work that their
/// engine has done so far, so that switching costs little.
const SHORTEST_TURN: u64 = 1_000_000;
/// One second, so that a turn's work fits a `usize` on any target.
const LONGEST_TURN: u64 = 1_000_000_000;
/// Stretching's head start in nanoseconds is this much times the square of the number of cells, up
/// to a limit. A small board gets little, as the other engines solve it sooner.
const HEAD_START_FACTOR: u64 = 500;
const LONGEST_HEAD_START: u64 = 30_000_000;

// An engine's share is 1, except on the kinds of board that it usually decides first. The `game` and
// `slips` sections of the benchmark show the effect of changing one.
/// Up to this many cells across, which covers the game's levels, the frontier is practical.
const NARROW_SIDE: usize = 15;
/// On those boards, the frontier and sagged solutions give the quickest proofs.
const NARROW_FRONTIER_SHARE: u64 = 16;
const NARROW_SAGGED_SHARE: u64 = 24;
/// On other boards, a sagged solution is an answer under Numberlink's rules, but seldom fills a board.
const NUMBERLINK_SAGGED_SHARE: u64 = 12;
const FILLED_SAGGED_SHARE: u64 = 3;
/// The searches for a designed solution, on boards where the sweep does not find it.
const TAUT_SHARE: u64 = 4;
const RIGID_SHARE: u64 = 8;
/// With more cells than this, only stretching solves a loose board.
const LARGE_CELLS: usize = 300;
const LARGE_STRETCH_SHARE: u64 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Engine {
    Sweep,
    Stretch,
    Sat(Paths),
    Frontier,
}

struct Task {
    engine: Engine,
    share: u64,
    /// In 64 bits, as 32 would hold only four seconds.
    spent: u64,
}

/// The combined result of the engines.
pub struct Findings {
    /// Distinct solutions. If only one was wanted and the board has one, it is here.
    pub solutions: Vec<Links>,
    /// The number of solutions. If that is at least the wanted number, this may be only a lower bound.
    pub total: u128,
}

pub struct Schedule<'a> {
    graph: &'a Graph,
    limits: &'a Limits,
    wanted: usize,
    /// Whether the caller needs the solutions themselves, and not only their number.
    needs_solutions: bool,
    tasks: Vec<Task>,
    found: Vec<Links>,
    /// The number of solutions, once an engine has shown it.
    total: Option<u128>,
    sweeps: Sweeps<'a>,
    stretch: Stretch<'a>,
    /// Once stretching has joined the pairs it usually succeeds soon, so this much of its work is not
    /// counted against its share. It is 0 once a designed solution is found.
    head_start: u64,
    /// The most work that may follow a find that fails to fill the board.
    pub work_once_loose: u64,
    /// A solver for each kind of [`Paths`].
    sats: [Option<Sat<'a>>; 4],
    witness: Option<Box<dyn Pass<Links> + 'a>>,
    count: Option<Box<dyn Pass<u128> + 'a>>,
}

impl<'a> Schedule<'a> {
    /// `sweeps` may already have run for a while.
    pub fn new(graph: &'a Graph, wanted: usize, sweeps: Sweeps<'a>, limits: &'a Limits) -> Self {
        let board = &graph.board;
        let is_narrow = board.is_classic() && board.width().min(board.height()) <= NARROW_SIDE;
        let sagged = match () {
            // Pulling a path tighter could take it off a required edge.
            () if !graph.required.is_empty() => 0,
            () if is_narrow => NARROW_SAGGED_SHARE,
            () if board.must_fill() => FILLED_SAGGED_SHARE,
            () => NUMBERLINK_SAGGED_SHARE,
        };
        let stretching = if graph.nodes.len() > LARGE_CELLS { LARGE_STRETCH_SHARE } else { 1 };
        let taut = if board.is_plain() || !board.must_fill() { 0 } else { TAUT_SHARE };
        let shares = [
            (Engine::Sweep, u64::from(Sweeps::serve(board))),
            (Engine::Sat(Paths::Taut), taut),
            (Engine::Sat(Paths::Rigid), if board.must_fill() { 0 } else { RIGID_SHARE }),
            (Engine::Stretch, if stretch::serves(board) { stretching } else { 0 }),
            (Engine::Sat(Paths::Any), 1),
            (Engine::Frontier, if is_narrow { NARROW_FRONTIER_SHARE } else { 1 }),
            (Engine::Sat(Paths::Sagged), sagged),
        ];
        let tasks = shares.into_iter().filter(|&(_, share)| share > 0);
        Self {
            graph,
            limits,
            wanted,
            needs_solutions: false,
            tasks: tasks.map(|(engine, share)| Task { engine, share, spent: 0 }).collect(),
            found: Vec::new(),
            total: None,
            sweeps,
            stretch: Stretch::new(board),
            head_start: ((graph.nodes.len() as u64).pow(2) * HEAD_START_FACTOR)
                .min(LONGEST_HEAD_START),
            work_once_loose: u64::MAX,
            sats: Default::default(),
            witness: None,
            count: None,
        }
    }

    /// Goes on with a count that is under way, instead of starting another.
    pub fn continuing(self, count: &'a mut (dyn Pass<u128> + '_)) -> Self {
        Self { count: Some(Box::new(count)), ..self }
    }

    /// Starts with a turn of SAT that changes `links` only where they do not fit. Where a small change
    /// is enough, that takes a hundredth of the work of a fresh search.
    pub fn near(mut self, links: &Links) -> Self {
        let sat = Sat::new(self.graph, Paths::Any, self.limits);
        self.sats[Paths::Any as usize].insert(sat).keep(links);
        self.tasks.sort_by_key(|task| task.engine != Engine::Sat(Paths::Any));
        self
    }

    /// Finds the wanted number of solutions, or all of them if there are fewer.
    pub fn list(self, budget: u64) -> Result<Vec<Links>, GaveUp> {
        Ok(Self { needs_solutions: true, ..self }.run(budget)?.solutions)
    }

    /// Runs until it has the answer, or has done about `budget` nanoseconds' worth of work.
    pub fn run(mut self, mut budget: u64) -> Result<Findings, GaveUp> {
        while self.found.len() < self.wanted {
            let behind =
                (0..self.tasks.len()).min_by_key(|&at| self.tasks[at].spent / self.tasks[at].share);
            let at = behind.expect("SAT never retires");
            let Task { engine, share, spent } = self.tasks[at];
            let mut work = (spent / 4).clamp(SHORTEST_TURN * share, LONGEST_TURN).min(budget);
            if work == 0 {
                return Err(GaveUp::WorkLimit);
            }
            let turn = self.run_turn(engine, &mut work)?;
            let is_free = engine == Engine::Stretch
                && self.stretch.has_joined()
                && self.stretch.work() * STRETCH_MOVE < self.head_start;
            self.tasks[at].spent += if is_free { 0 } else { work };
            budget = budget.saturating_sub(work);
            match turn {
                Progress::Found(links) => self.add(links, engine, &mut budget),
                Progress::Exhausted => self.retire(engine),
                Progress::Paused => {}
            }
            if let Some(total) = self.total.take() {
                if !self.needs_solutions || total <= self.found.len() as u128 {
                    return Ok(Findings { solutions: self.found, total });
                }
                self.wanted = total.min(self.wanted as u128) as usize;
            }
        }
        Ok(Findings { total: self.found.len() as u128, solutions: self.found })
    }

    /// Takes in what an engine found. If that fails to fill the board, it may cut the `budget`.
    fn add(&mut self, links: Links, finder: Engine, budget: &mut u64) {
        // A board has one designed solution, so these engines would find no other.
        if matches!(finder, Engine::Sweep | Engine::Sat(Paths::Taut | Paths::Rigid)) {
            self.retire(finder);
            self.head_start = 0;
        }
        // The sweep, stretching and SAT's merging of loops all ignore required edges.
        if !self.graph.required.iter().all(|&edge| self.graph.has(&links, edge)) {
            return;
        }
        // Pulling this tight gives a sagged solution with an empty cell, so sagged solutions can
        // no longer prove anything.
        if !self.graph.is_filled(&links) {
            self.retire(Engine::Sat(Paths::Sagged));
            if self.graph.board.must_fill() {
                *budget = self.work_once_loose.min(*budget);
                if stretch::serves(&self.graph.board) {
                    self.stretch.adopt(links);
                }
                return;
            }
        }
        for paths in Paths::COMPLETE {
            if let Some(sat) = &mut self.sats[paths as usize] {
                sat.forbid(&links);
            }
        }
        if !self.found.contains(&links) {
            self.found.push(links);
        }
    }

    fn retire(&mut self, engine: Engine) {
        self.tasks.retain(|task| task.engine != engine);
        match engine {
            Engine::Sat(paths) => self.sats[paths as usize] = None,
            Engine::Frontier => (self.witness, self.count) = (None, None),
            Engine::Sweep | Engine::Stretch => {}
        }
    }

    /// Runs an engine for about `work`, and updates that to the actual work if the engine reports it.
    fn run_turn(&mut self, engine: Engine, work: &mut u64) -> Result<Progress, GaveUp> {
        let (graph, limits) = (self.graph, self.limits);
        match engine {
            Engine::Sweep => self.sweeps.resume((*work / SWEEP_CHOICE) as usize, limits),
            Engine::Stretch => {
                let before = self.stretch.work();
                let progress = self.stretch.resume(work.div_ceil(STRETCH_MOVE), limits);
                *work = (1 + self.stretch.work() - before) * STRETCH_MOVE;
                progress
            }
            Engine::Sat(paths) => {
                let is_complete = Paths::COMPLETE.contains(&paths);
                let sat = self.sats[paths as usize].get_or_insert_with(|| {
                    let mut sat = Sat::new(graph, paths, limits);
                    self.found.iter().filter(|_| is_complete).for_each(|links| sat.forbid(links));
                    sat
                });
                let before = sat.work();
                let progress = sat.resume(work.div_ceil(CONFLICT) as usize)?;
                *work = (1 + sat.work() - before) * PROPAGATION;
                if is_complete && matches!(progress, Progress::Exhausted) {
                    self.total = Some(self.found.len() as u128);
                }
                Ok(progress)
            }
            Engine::Frontier => match self.advance_frontier((*work / FRONTIER_STATE) as usize) {
                Err(GaveUp::TooLarge(_) | GaveUp::OutOfMemory) => Ok(Progress::Exhausted),
                progress => progress,
            },
        }
    }

    fn advance_frontier(&mut self, states: usize) -> Result<Progress, GaveUp> {
        if self.wanted == 1 {
            let pass =
                self.witness.get_or_insert_with(|| frontier::pass(self.graph, Witness::default()));
            let progress = pass.resume(states, self.limits)?;
            self.total = matches!(progress, Progress::Exhausted).then_some(0);
            return Ok(progress);
        }
        let pass = self.count.get_or_insert_with(|| frontier::pass(self.graph, Capped));
        self.total = match pass.resume(states, self.limits)? {
            Progress::Found(total) => Some(total),
            Progress::Exhausted => Some(0),
            Progress::Paused => return Ok(Progress::Paused),
        };
        Ok(Progress::Exhausted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::flow::Board;

    #[test]
    fn only_a_loose_board_cuts_the_work_short() {
        let list = |text: &str| {
            let (board, limits): (Board, _) = (text.parse().unwrap(), Limits::default());
            let graph = Graph::new(&board);
            let mut search = Schedule::new(&graph, 100, Sweeps::new(&board), &limits);
            search.work_once_loose = 0;
            search.list(u64::MAX).map(|found| found.len())
        };
        assert_eq!(list("A.A\nB.B"), Ok(1));
        assert_eq!(list("A....\n.....\n.....\n.....\n....A"), Err(GaveUp::WorkLimit));
    }
}

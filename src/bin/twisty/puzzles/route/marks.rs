//! The flags that say what a map's marks mean, and where a route's ends are.

use itertools::Itertools;
use twisty_grids::route::{Chart, Legend};
use twisty_grids::utils::Point;

use crate::shell::exit::Fault;
use crate::shell::options;

#[derive(clap::Args)]
#[command(next_help_heading = "Marks")]
pub struct Marks {
    /// Entering a cell with that mark costs N, from 1 to 255; it may be repeated
    #[arg(long, value_name = "MARK=N", value_parser = cost, allow_hyphen_values = true)]
    cost: Vec<(char, u8)>,
    /// Read digits as costs: 1 to 9, or up to 255 in separated cells
    #[arg(long)]
    digits: bool,
    /// More marks that are walls, or the value that is one: true or false
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true)]
    wall: Vec<String>,
    /// More marks that are open
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true)]
    open: Vec<String>,
}

fn cost(text: &str) -> Result<(char, u8), &'static str> {
    let parsed = text.rsplit_once('=').and_then(|(mark, cost)| {
        Some((mark.chars().exactly_one().ok()?, cost.parse().ok().filter(|&cost| cost > 0)?))
    });
    parsed.ok_or("expected one mark and a cost from 1 to 255, as in ~=5")
}

fn truth(text: &str) -> Option<bool> {
    text.to_ascii_lowercase().parse().ok()
}

impl Marks {
    pub fn is_empty(&self) -> bool {
        !self.digits && self.cost.is_empty() && self.wall.is_empty() && self.open.is_empty()
    }

    fn costs(&self) -> impl Iterator<Item = (char, u8)> {
        let each = |lists: &[String], cost| {
            let marks =
                lists.iter().filter(|list| truth(list).is_none()).flat_map(|list| list.chars());
            marks.map(|mark| (mark, cost)).collect_vec()
        };
        each(&self.wall, 0).into_iter().chain(each(&self.open, 1)).chain(self.cost.iter().copied())
    }

    /// The marks with a cost that are not on the map, and so may be mistyped.
    pub fn unused_costs(&self, chart: &Chart) -> Vec<char> {
        let marks = self.cost.iter().map(|&(mark, _)| mark).unique();
        marks.filter(|&mark| chart.find(mark).next().is_none()).collect()
    }

    pub fn legend(&self, ends: &[End]) -> Result<Legend, Fault> {
        if let Some(mark) = self.costs().unique().map(|(mark, _)| mark).duplicates().next() {
            return Err(Fault::bad_input(format!("the mark {mark:?} is given two meanings")));
        }
        let legend =
            self.costs().fold(Legend::default(), |legend, (mark, cost)| legend.cost(mark, cost));
        let legend = ends.iter().fold(legend, |legend, &end| match end {
            End::Mark(mark) => legend.place(mark),
            End::Cell(_) => legend,
        });
        let not_open = self.open.iter().filter_map(|it| Some(!truth(it)?));
        let wall_value =
            self.wall.iter().filter_map(|it| truth(it)).chain(not_open).unique().at_most_one();
        let wall_value =
            wall_value.map_err(|_| Fault::bad_input("only one of true and false is a wall"))?;
        let legend = wall_value.into_iter().fold(legend, Legend::wall_value);
        Ok(if self.digits { legend.digits() } else { legend })
    }
}

/// One end of a route, as the command line gives it.
#[derive(Clone, Copy)]
pub enum End {
    Cell(Point),
    Mark(char),
}

pub fn end(text: &str) -> Result<End, String> {
    let mark = text.chars().exactly_one().map(End::Mark);
    mark.or_else(|_| {
        options::parsed(text).map(End::Cell).map_err(|cause| format!("{cause}; or give one mark"))
    })
}

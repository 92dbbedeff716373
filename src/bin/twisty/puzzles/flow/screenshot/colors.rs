//! Pairing dots by colour, and naming the colours.

use itertools::Itertools;
use twisty_grids::utils::Point;

use super::pixels::{Color, distance};

/// The game's colours, in the order in which its levels take them up.
pub const PALETTE: [(char, [u8; 3]); 16] = [
    ('R', [250, 10, 10]),
    ('G', [10, 140, 10]),
    ('B', [12, 35, 252]),
    ('Y', [235, 226, 10]),
    ('O', [250, 137, 10]),
    ('C', [10, 255, 255]),
    ('M', [255, 10, 215]),
    ('A', [165, 42, 42]),
    ('P', [128, 0, 128]),
    ('W', [255, 255, 255]),
    ('S', [160, 160, 182]),
    ('L', [10, 255, 10]),
    ('T', [165, 145, 88]),
    ('D', [20, 20, 150]),
    ('E', [0, 128, 128]),
    ('K', [255, 115, 200]),
];
const SPARE_LETTERS: &str = "FHIJNQUVXZabcdefghijklmnopqrstuvwxyz";
/// A colour further than this from every free name gets a spare letter.
const MAX_NAME_DISTANCE: f64 = 150.0;
/// Partners differ by at most this, at full brightness. The game's closest colours differ by 75.
const MAX_PARTNER_DISTANCE: f64 = 55.0;
/// Any other dot must be this many times as far off as the partner.
const MIN_RIVAL_RATIO: f64 = 1.6;
/// It must also be further than noise could put it, or four dots of one colour would pair up.
const MIN_RIVAL_DISTANCE: f64 = 30.0;

/// A pair, or a dot without a sure partner.
pub struct Group {
    pub letter: char,
    pub color: [u8; 3],
    pub cells: Vec<Point>,
}

/// Groups the dots. Those left over when the letters run out are dropped.
pub fn group(dots: &[(Point, Color)], brightness: f64) -> Vec<Group> {
    let undimmed = |color: Color| color.map(|value| value * 255.0 / brightness);
    let colors = dots.iter().map(|&(_, color)| undimmed(color)).collect_vec();
    let mut members = Vec::new();
    for dot in 0..dots.len() {
        match partner(&colors, dot).filter(|&other| partner(&colors, other) == Some(dot)) {
            Some(other) if other < dot => {}
            Some(other) => members.push(vec![dot, other]),
            None => members.push(vec![dot]),
        }
    }
    let letters = letters(&members.iter().map(|members| colors[members[0]]).collect_vec());
    let groups = members.iter().zip(letters).filter_map(|(members, letter)| {
        let color = dots[members[0]].1.map(|value| value as u8);
        let cells = members.iter().map(|&dot| dots[dot].0).collect();
        Some(Group { letter: letter?, color, cells })
    });
    groups.collect()
}

fn partner(colors: &[Color], dot: usize) -> Option<usize> {
    let others = (0..colors.len()).filter(|&other| other != dot);
    let mut nearest = (others.map(|other| (distance(colors[dot], colors[other]), other)))
        .k_smallest_by(2, |one, other| one.0.total_cmp(&other.0));
    let (gap, partner) = nearest.next()?;
    let margin = (MIN_RIVAL_RATIO * gap).max(MIN_RIVAL_DISTANCE);
    let is_unrivalled = nearest.next().is_none_or(|(rival, _)| rival >= margin);
    (gap <= MAX_PARTNER_DISTANCE && is_unrivalled).then_some(partner)
}

/// Gives out names one to one, the closest matches first.
fn letters(colors: &[Color]) -> Vec<Option<char>> {
    let matches = (colors.iter().enumerate().cartesian_product(PALETTE))
        .map(|((index, &color), (letter, named))| {
            (distance(color, named.map(f64::from)), index, letter)
        })
        .filter(|&(gap, ..)| gap <= MAX_NAME_DISTANCE)
        .sorted_by(|one, other| one.0.total_cmp(&other.0));
    let mut letters = vec![None; colors.len()];
    for (_, index, letter) in matches {
        if letters[index].is_none() && !letters.contains(&Some(letter)) {
            letters[index] = Some(letter);
        }
    }
    let mut spares = SPARE_LETTERS.chars();
    letters.into_iter().map(|letter| letter.or_else(|| spares.next())).collect()
}

//! What to try next, after a part has failed on an input.

use std::time::Duration;

use itertools::Itertools;

use super::exercise::Trial;
use super::inputs::Input;
use super::ledger::letters;
use super::page::Page;
use super::solver::{Record, Solver, Status};
use super::views;
use super::year::Year;
use crate::shell::exit::Fault;
use crate::shell::options::quoted;
use crate::shell::{children, paths};

/// An example takes a right solver next to no time, and other blocks may make it loop for ever.
const BLOCK_TIMEOUT: Duration = Duration::from_secs(1);
/// How long the search through a page's blocks may take in all.
const SEARCH_TIME: Duration = Duration::from_secs(5);

/// Explains a trial's failures, and suggests a command if one would help.
pub fn explain(year: &Year, trial: &Trial) -> Result<(), Fault> {
    views::explain(&year.reporter, trial);
    let is_doubtful_example = trial.first().unconfirmed && !trial.records.iter().any(Record::is_ok);
    let advice =
        if is_doubtful_example { another_example(year, trial)? } else { shrinking(year, trial) };
    advice.inspect(|advice| year.reporter.note(advice));
    Ok(())
}

fn shrinking(year: &Year, trial: &Trial) -> Option<String> {
    let (Record { day, part, .. }, text) = (trial.first(), trial.input.text.as_ref().ok()?);
    let differ = !trial.records.iter().filter_map(Record::plain_answer).all_equal();
    let panics = trial.records.iter().any(|record| record.status == Status::Panic);
    let checked = if year.build.checked { " --checked" } else { "" };
    let own = trial.solvers.iter().filter(|solver| solver.flag.is_none());
    let has_every_variant = own.count() == year.part(*day, *part).len();
    let flag = |solver: &Solver| match &solver.flag {
        Some((flag, value)) => Some(format!(" {flag} {}", quoted(value))),
        None => (!has_every_variant).then(|| format!(" --variant {}", quoted(&solver.variant))),
    };
    let added = trial.solvers.iter().filter_map(flag).join("");
    let input = quoted(&paths::name(&trial.input.path));
    let flags = format!("-p {part} -i {input}{added}{checked}{}", year.flag);
    let is_long = text.len() > 200 || text.lines().count() > 20;
    (is_long && (panics || differ && !trial.has_passed()))
        .then(|| format!("`twisty shrink {day} {flags}` finds a small input with this fault"))
}

/// Uses the solver to find the block or the value that the page meant.
fn another_example(year: &Year, trial: &Trial) -> Result<Option<String>, Fault> {
    let (&Record { day, part, .. }, flag) = (trial.first(), &year.flag);
    let Ok(Some(page)) = year.inputs.page(day) else { return Ok(None) };
    let Some((block, answer)) = meant_pair(trial, &page)? else {
        let command = format!("`twisty example {day}{flag}`");
        return Ok(Some(format!("{command} lists the page's blocks, and stores another")));
    };
    let name = name_for(year, trial, &page.blocks[block].text)?;
    let name = if name == "sample" { String::new() } else { format!(" --name {}", quoted(&name)) };
    Ok(Some(format!(
        "your solver gives {answer} for the page's block {0}, and the page has that value. If that \
         is the example, store it with:\n    twisty example {day} --block {0} --part{part} {1}{name}{flag}",
        block + 1,
        quoted(&answer),
    )))
}

/// The index of a block, and an answer on the page that the solver gives for it.
fn meant_pair(trial: &Trial, page: &Page) -> Result<Option<(usize, String)>, Fault> {
    let (record, example, start) = (trial.first(), &trial.input, children::clock());
    let blocks = page.blocks.iter().enumerate().filter(|(_, block)| block.part <= record.part);
    let (own, others): (Vec<_>, Vec<_>) = blocks.partition(|(_, it)| example.has_text(&it.text));
    let others = others.into_iter().unique_by(|(_, block)| &block.text);
    for (index, block) in others.take_while(|_| children::clock() - start < SEARCH_TIME) {
        let tried =
            trial.solvers[0].solve_quietly(&example.with_text(&block.text), Some(BLOCK_TIMEOUT))?;
        let both = record.expected.as_ref().zip(tried.answer);
        if let Some((expected, _)) = both.filter(|(it, found)| letters::same(it, found)) {
            return Ok(Some((index, expected.clone())));
        }
    }
    let is_on_page =
        |found: &&str| page.values.iter().any(|it| it.part == record.part && it.text == *found);
    let answer = record.plain_answer().filter(is_on_page);
    Ok(own.first().zip(answer).map(|(&(index, _), answer)| (index, answer.into())))
}

/// The name under which `text` can be stored without replacing anything that is still wanted.
fn name_for(year: &Year, trial: &Trial, text: &str) -> Result<String, Fault> {
    let Record { day, part, .. } = *trial.first();
    let examples = year.inputs.examples(day)?;
    let is_replaceable =
        |it: &&Input| it.is_wholly_unconfirmed() && (part == 1 || !it.has_answer(1));
    let same = examples.iter().find(|it| it.has_text(text));
    if let Some(existing) = same.or(Some(&trial.input).filter(is_replaceable)) {
        return Ok(existing.path.file_stem().unwrap_or_default().to_string_lossy().into());
    }
    let further = (2..).map(|count| format!("part{part}-{count}"));
    let mut names = std::iter::once(format!("part{part}")).chain(further);
    Ok(names.find(|name| !year.inputs.example_path(day, name).exists()).unwrap_or_default())
}

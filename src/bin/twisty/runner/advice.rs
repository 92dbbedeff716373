//! What to try next, after a part has failed on an input.

use std::time::Duration;

use itertools::Itertools;

use super::inputs::input::Input;
use super::ledger::answers::tidy;
use super::ledger::letters;
use super::page::Page;
use super::session::{Options, Session};
use super::solver::record::{Record, Status};
use super::store::saved_page;
use super::views;
use super::worker::program::Solver;
use crate::shell::exit::{Exit, Fault};
use crate::shell::{children, console, paths};

/// An example takes a right solver next to no time, and other blocks may make it loop for ever.
const BLOCK_TIMEOUT: Duration = Duration::from_secs(1);
/// How long the search through a page's blocks may take in all.
const SEARCH_TIME: Duration = Duration::from_secs(5);

/// Suggests a command, if one would help with the records of `solvers` on `input`.
pub fn give(
    session: &Session,
    solvers: &[Solver],
    input: &Input,
    records: &[Record],
) -> Result<(), Fault> {
    if records[0].unconfirmed && records.iter().all(|record| record.status != Status::Ok) {
        return suggest_another_example(session, &solvers[0], input, &records[0]);
    }
    let is_long =
        input.text.as_ref().is_ok_and(|text| text.len() > 200 || text.lines().count() > 20);
    let differ = !records.iter().filter_map(Record::plain_answer).all_equal();
    let panics = records.iter().any(|record| record.status == Status::Panic);
    if is_long && (panics || differ && views::exit(records) != Exit::Success) {
        let (Record { day, part, .. }, year) = (&records[0], session.year_flag());
        let (file, checked) = (
            quoted(&paths::name(&input.path)),
            if session.build.checked { " --checked" } else { "" },
        );
        console::note(format!(
            "`twisty shrink {day} -p {part} -i {file}{checked}{year}` finds a small input with this fault"
        ));
    }
    Ok(())
}

fn quoted(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into()
}

/// Uses the solver to find the block or the value that the page meant.
fn suggest_another_example(
    session: &Session,
    solver: &Solver,
    example: &Input,
    record: &Record,
) -> Result<(), Fault> {
    let (Solver { day, part, .. }, year) = (solver, session.year_flag());
    let Ok(Some(page)) = saved_page(&session.inputs, *day) else { return Ok(()) };
    let Some((block, answer)) = meant_pair(session, solver, example, record, &page)? else {
        console::note(format!(
            "`twisty example {day}{year}` lists the page's blocks, and stores another"
        ));
        return Ok(());
    };
    let name = name_for(session, solver, example, &page.blocks[block].text)?;
    let name = if name == "sample" { String::new() } else { format!(" --name {}", quoted(&name)) };
    console::note(format!(
        "your solver gives {answer} for the page's block {0}, and the page has that value. If that \
         is the example, store it with:\n    twisty example {day} --block {0} --part{part} {1}{name}{year}",
        block + 1,
        quoted(&answer),
    ));
    Ok(())
}

/// The index of a block, and an answer on the page that the solver gives for it.
fn meant_pair(
    session: &Session,
    solver: &Solver,
    example: &Input,
    record: &Record,
    page: &Page,
) -> Result<Option<(usize, String)>, Fault> {
    let (own_text, expected) =
        (tidy(example.text.as_deref().unwrap_or_default()), record.expected.as_deref());
    let blocks = || page.blocks.iter().enumerate().filter(|(_, block)| block.part <= solver.part);
    let start = children::clock();
    for (index, block) in
        blocks().filter(|(_, it)| tidy(&it.text) != own_text).unique_by(|(_, it)| &it.text)
    {
        let tried = session.solve(
            solver,
            &example.with_text(&block.text),
            Options::quietly_within(BLOCK_TIMEOUT),
        )?;
        if let Some((expected, _)) =
            expected.zip(tried.answer).filter(|(it, found)| letters::same(it, found))
        {
            return Ok(Some((index, expected.into())));
        } else if children::clock() - start > SEARCH_TIME {
            break;
        }
    }
    let is_on_page =
        |answer: &&str| page.values.iter().any(|it| it.part == solver.part && it.text == *answer);
    let own_block =
        blocks().find(|(_, block)| tidy(&block.text) == own_text).map(|(index, _)| index);
    Ok(own_block.zip(record.plain_answer().filter(is_on_page).map(String::from)))
}

/// The name under which `text` can be stored without replacing anything that is still wanted.
fn name_for(
    session: &Session,
    solver: &Solver,
    failing: &Input,
    text: &str,
) -> Result<String, Fault> {
    let examples = session.inputs.example_texts(solver.day)?;
    let same = examples.iter().find(|it| it.has_text(text));
    let is_replaceable = |it: &&Input| {
        it.ledger.answers.is_wholly_unconfirmed(it.text.as_deref().unwrap_or_default())
            && (solver.part == 1 || !it.has_answer(1))
    };
    if let Some(existing) = same.or(Some(failing).filter(is_replaceable)) {
        return Ok(existing.path.file_stem().unwrap_or_default().to_string_lossy().into());
    }
    let names = (1..=examples.len() + 1).map(|count| {
        if count == 1 {
            format!("part{}", solver.part)
        } else {
            format!("part{}-{count}", solver.part)
        }
    });
    let mut free =
        names.filter(|it| !session.inputs.exists(&session.inputs.example(solver.day, it)));
    Ok(free.next().unwrap_or_default())
}

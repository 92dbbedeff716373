//! Somebody else's program as a solver: how it gets the input, and how its answers are read.

use std::io::{self, Write};
use std::process::Command;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use itertools::Itertools;

use crate::runner::worker::execute::{Finished, supervise};
use crate::runner::worker::program::{Execution, Job, Outcome};
use crate::shell::exit::Fault;
use crate::shell::options::CommandLine;
use crate::shell::{children, signals};

pub const FLAG: &str = "--with";
/// In a command, these stand for a file that holds the input, and for the part's number.
const FILE: &str = "{}";
const PART: &str = "{part}";
/// The most bytes of standard output that are read.
const MAX_OUTPUT: u64 = 1 << 20;

/// A command, asked for the answer to one part.
pub struct OutsideProgram {
    pub command: CommandLine,
    pub part: u8,
    /// Whether no other part is in question, so that a single answer must be this part's.
    pub is_only_part: bool,
}

impl OutsideProgram {
    /// Runs the command once, whatever the job's task. Its time is the whole process's.
    pub fn execute(&self, job: Job<'_>) -> Result<Execution, Fault> {
        // A reduced text has no line end, and programs expect the one that a saved input has.
        let text = format!("{}\n", job.text.trim_end_matches('\n'));
        if !self.mentions(FILE) {
            return self.run(job, "", &text);
        }
        signals::uninterrupted(|| {
            let mut file = tempfile::Builder::new().prefix("twisty-").suffix(".txt").tempfile()?;
            file.write_all(text.as_bytes())?;
            self.run(job, &file.into_temp_path().to_string_lossy(), "")
        })
    }

    fn mentions(&self, placeholder: &str) -> bool {
        self.command.words.iter().any(|word| word.contains(placeholder))
    }

    fn run(&self, job: Job<'_>, file: &str, stdin: &str) -> Result<Execution, Fault> {
        let expand = |word: &String| word.replace(PART, &self.part.to_string()).replace(FILE, file);
        let words = self.command.words.iter().map(expand).collect_vec();
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).envs(job.env.iter().cloned());
        let ((reader, writer), (sender, printed)) = (io::pipe()?, mpsc::channel());
        thread::spawn(move || sender.send(children::read_up_to(Some(reader), MAX_OUTPUT + 1)));
        let start = children::clock();
        let run = supervise(command, stdin, &mut |_| {}, job.timeout, Some(start), Some(writer))?;
        let nanoseconds = (children::clock() - start).as_nanos() as u64;
        // A child that has left the program's process group may keep the pipe open.
        let outcome = match printed.recv_timeout(Duration::from_secs(1)) {
            Ok(stdout) => self.outcome(&run, &stdout?),
            Err(_) if !run.status.is_some_and(|it| it.success()) => self.outcome(&run, &[]),
            Err(_) => Outcome::SolverFailed("the program left a process holding its output".into()),
        };
        let time = matches!(outcome, Outcome::Answer(_)).then_some(nanoseconds);
        Ok(Execution { outcome, times: [Vec::new(), Vec::from_iter(time)], ..Execution::default() })
    }

    /// A failure is never a crash, because a panic in this program is not the fault to look for.
    fn outcome(&self, run: &Finished, bytes: &[u8]) -> Outcome {
        let Some(status) = run.status else { return Outcome::TimedOut };
        let stdout = anstream::adapter::strip_str(&String::from_utf8_lossy(bytes)).to_string();
        let answers = stdout.lines().filter_map(|it| it.split_whitespace().last()).collect_vec();
        let cause = match answers[..] {
            _ if bytes.len() as u64 > MAX_OUTPUT => {
                format!("printed over {} MiB", MAX_OUTPUT >> 20)
            }
            _ if !status.success() => format!("failed ({status})"),
            [_, _] => return Outcome::Answer(answers[usize::from(self.part) - 1].into()),
            [answer] if self.is_only_part || self.mentions(PART) => {
                return Outcome::Answer(answer.into());
            }
            [_] => format!("printed one line; say which part that is with -p, or pass it {PART}"),
            [] => "printed no answer".into(),
            _ => format!("printed {} lines; expected one for each part", answers.len()),
        };
        let (command, stderr) = (&self.command.text, run.last_output());
        Outcome::SolverFailed(format!("`{command}` {cause}\n{stderr}{stdout}").trim_end().into())
    }
}

//! A worker's replies, picked out from what its solver prints.

use super::protocol::{FRAME_BYTES, MARK, Reply};

/// Nanoseconds a call, for the generator and for the solver.
pub type Samples = [Vec<u64>; 2];

/// Everything that a worker has reported.
#[derive(Debug, Default)]
pub struct Transcript {
    pub year: Option<u32>,
    pub program: Option<String>,
    pub variants: Vec<String>,
    pub variables: Vec<String>,
    pub has_started: bool,
    pub times: Samples,
    /// Under a probe, the generator's and then the solver's, if the system counts them.
    pub page_faults: Vec<u64>,
    pub peak_bytes: Option<u64>,
    pub outcome: Option<Outcome>,
    pub panic: Option<String>,
    /// The bytes of the reply that is arriving.
    partial: Vec<u8>,
    /// Output that may be the start of a frame.
    undecided: Vec<u8>,
}

/// What a variant returned.
#[derive(Debug, PartialEq, Eq)]
pub enum Outcome {
    Answer(String),
    GeneratorFailed(String),
    SolverFailed(String),
}

impl Transcript {
    /// Takes in more output, and returns the part of it that the solver printed.
    pub fn absorb(&mut self, output: &[u8]) -> Vec<u8> {
        let bytes = [&std::mem::take(&mut self.undecided), output].concat();
        let (mut rest, mut printed) = (&bytes[..], Vec::new());
        while let Some(start) = rest.iter().position(|&byte| byte == MARK[0]) {
            printed.extend(&rest[..start]);
            rest = &rest[start..];
            let longest = MARK.len() + 2 * FRAME_BYTES + 1;
            let is_marked = rest.iter().zip(MARK).all(|(found, wanted)| found == wanted);
            let end = || rest.iter().take(longest).position(|&byte| byte == b'\n');
            match is_marked.then(end) {
                Some(Some(end)) => {
                    self.add_frame(&rest[MARK.len()..end]);
                    rest = &rest[end + 1..];
                }
                Some(None) if rest.len() < longest => {
                    self.undecided = rest.to_vec();
                    return printed;
                }
                _ => {
                    printed.push(rest[0]);
                    rest = &rest[1..];
                }
            }
        }
        printed.extend(rest);
        printed
    }

    fn add_frame(&mut self, digits: &[u8]) {
        let value = |digit: u8| char::from(digit).to_digit(16).unwrap_or(0) as u8;
        let bytes = digits.as_chunks().0.iter().map(|&[high, low]| value(high) << 4 | value(low));
        self.partial.extend(bytes);
        if digits.is_empty() {
            let text = std::mem::take(&mut self.partial);
            if let Some(reply) = Reply::decode(&String::from_utf8_lossy(&text)) {
                self.add(reply);
            }
        }
    }

    fn add(&mut self, reply: Reply) {
        match reply {
            Reply::Year(year) => self.year = Some(year),
            Reply::Program(path) => self.program = Some(path),
            Reply::Variant(id) => self.variants.push(id),
            Reply::Variable(variable) => self.variables.push(variable),
            Reply::Alive => self.has_started = true,
            Reply::GeneratorTimes(times) => self.times[0].extend(times),
            Reply::SolverTimes(times) => self.times[1].extend(times),
            Reply::PageFaults(faults) => self.page_faults.push(faults),
            Reply::PeakBytes(bytes) => self.peak_bytes = Some(bytes),
            Reply::Answer(answer) => self.outcome = Some(Outcome::Answer(answer)),
            Reply::GeneratorFailed(error) => self.outcome = Some(Outcome::GeneratorFailed(error)),
            Reply::SolverFailed(error) => self.outcome = Some(Outcome::SolverFailed(error)),
            Reply::Panicked(message) => self.panic = Some(message),
        }
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn frames_are_found_however_the_output_is_cut() {
        let output = [b"a\0b", MARK, b"616e737765723d\nc", MARK, b"c3a9\n", MARK, b"\nd"].concat();
        for size in 1..output.len() {
            let mut transcript = Transcript::default();
            let printed: Vec<_> =
                output.chunks(size).flat_map(|it| transcript.absorb(it)).collect();
            assert_eq!(
                (&printed[..], transcript.outcome),
                (&b"a\0bcd"[..], Some(Outcome::Answer("é".into())))
            );
        }
    }
}

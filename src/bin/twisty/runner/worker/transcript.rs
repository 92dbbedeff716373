//! A worker's replies, picked out from what its solver prints.

use super::protocol::{FRAME_BYTES, MARK, Topic};

/// Everything that a worker has reported.
#[derive(Default)]
pub struct Transcript {
    replies: Vec<String>,
    /// The bytes of the reply that is arriving.
    partial: Vec<u8>,
    /// Output that may be the start of a frame.
    undecided: Vec<u8>,
}

impl Transcript {
    /// The text of each reply on a topic.
    pub fn all(&self, topic: Topic) -> impl Iterator<Item = &str> {
        self.replies.iter().filter_map(move |reply| reply.strip_prefix(char::from(topic as u8)))
    }

    pub fn first(&self, topic: Topic) -> Option<&str> {
        self.all(topic).next()
    }

    pub fn numbers(&self, topic: Topic) -> Vec<u64> {
        self.all(topic).flat_map(|text| text.split(' ')).flat_map(str::parse).collect()
    }

    /// Takes in more output, and returns the part of it that the solver printed.
    pub fn absorb(&mut self, output: &[u8]) -> Vec<u8> {
        let bytes = [&std::mem::take(&mut self.undecided), output].concat();
        let (mut rest, mut printed) = (&bytes[..], Vec::new());
        while let Some(start) = memchr::memchr(MARK[0], rest) {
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
            self.replies.push(String::from_utf8_lossy(&std::mem::take(&mut self.partial)).into());
        }
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn frames_are_found_however_the_output_is_cut() {
        let output = [b"a\0b", MARK, b"09\nc", MARK, b"c3a9\n", MARK, b"\nd"].concat();
        for size in 1..output.len() {
            let mut transcript = Transcript::default();
            let printed: Vec<_> =
                output.chunks(size).flat_map(|it| transcript.absorb(it)).collect();
            assert_eq!(
                (&printed[..], transcript.first(Topic::Answer)),
                (&b"a\0bcd"[..], Some("é"))
            );
        }
    }
}

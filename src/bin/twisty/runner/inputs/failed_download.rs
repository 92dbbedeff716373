//! Telling what a failed download left behind from a puzzle's input.

/// From the site's own refusals, and from the end of any web page.
const SENTENCES: [&str; 5] =
    ["please log in", "inputs differ by user", "please don't", "</html>", "</body>"];
const OPENINGS: [&str; 5] = ["<!doctype html", "<html", "<head>", "http/1", "http/2"];
/// What stands beside the code in the status lines of failures, with `|` between them.
const REASONS: &str = "bad request|unauthorized|forbidden|not found|not allowed|too many requests|\
    server error|gateway|unavailable|timeout|moved permanently|302 found|410 gone|error code";

pub fn is_failed_download(text: &str) -> bool {
    // Only the ends matter, and an input may be large.
    let text = text.trim().as_bytes();
    let ends = [&text[..text.len().min(200)], &text[text.len().saturating_sub(200)..]];
    let [head, tail] =
        ends.map(|end| String::from_utf8_lossy(end).to_lowercase().replace('’', "'"));
    let line = head.lines().next().unwrap_or_default();
    let is_code = |word: &str| word.len() == 3 && word.starts_with(['3', '4', '5']);
    let has_code = line.split(|c: char| !c.is_ascii_digit()).any(is_code);
    SENTENCES.iter().any(|it| head.contains(it) || tail.contains(it))
        || OPENINGS.iter().any(|it| head.starts_with(it))
        || REASONS.split('|').any(|it| {
            has_code && line.contains(it) || it.contains(' ') && head.ends_with(it) && head == line
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refusals_status_lines_and_pages_are_no_inputs() {
        let long_page = format!("<!-- a -->{}</html>\n", "<p>text</p>\n".repeat(99));
        for text in [
            "404 Not Found\n",
            "Error 502: Bad Gateway",
            "Internal Server Error",
            "302 Found",
            "error code: 502",
            "HTTP/2 400\ncontent-type: text/plain\n",
            "Your puzzle inputs differ by user.",
            "Please don’t ask again yet.",
            "\n<!DOCTYPE html>\n<title>Cut short",
            &long_page,
        ] {
            assert!(is_failed_download(text), "{text}");
        }
        for text in [
            "404",
            "412 players; 500 points",
            "404 17\n500 3",
            "forbidden\nwords",
            "<{([]>",
            "<x=4, y=500>",
        ] {
            assert!(!is_failed_download(text), "{text}");
        }
    }
}

//! Making text fit for the terminal.

/// With its indent, a finding fits 80 columns.
const WIDTH: usize = 76;

/// Fills `text` to the width of a terminal, hanging beside its label.
pub fn wrapped(text: &str, label: &str) -> String {
    let indent = " ".repeat(label.len());
    let options = textwrap::Options::new(WIDTH).initial_indent(label).subsequent_indent(&indent);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options.break_words(false))
}

/// A line of the learner's output, cut short and unable to steer the terminal.
pub fn printable(line: &str) -> String {
    const LONGEST: usize = 200;
    let mut text = String::new();
    for (index, character) in line.chars().enumerate() {
        match character {
            _ if index == LONGEST => return text + "...",
            '\t' => text.push_str("    "),
            '"' | '\'' | '\\' => text.push(character),
            _ => text.extend(character.escape_debug()),
        }
    }
    text
}

/// Both ends of a stream's output, because Java prints an error's cause first and Python last.
pub fn excerpt(stream: &str, output: &str) -> String {
    const LINES_AT_EACH_END: usize = 8;
    let mut lines: Vec<&str> = output.lines().filter(|line| !line.trim().is_empty()).collect();
    if lines.is_empty() {
        return String::new();
    }
    if lines.len() > 2 * LINES_AT_EACH_END + 1 {
        lines.splice(LINES_AT_EACH_END..lines.len() - LINES_AT_EACH_END, ["..."]);
    }
    let quoted: String =
        lines.into_iter().map(|line| format!("  | {}\n", printable(line))).collect();
    format!("Its {stream}:\n{quoted}")
}

//! Writes the error for a character that HCL has no use for. It was usually pasted in, or typed by
//! habit from another language.

use super::Input;
use crate::diagnostic::Diagnostic;

/// The error for the character at this offset, which starts no token.
pub(super) fn character(input: &Input, at: usize) -> Diagnostic {
    let rest = &input.text[at..];
    let character = rest.chars().next().unwrap_or_default();
    let (detail, hint) = explain(character, rest);
    let summary = match character {
        '&' | '|' | '^' | '~' => "Unsupported operator",
        _ => "Invalid character",
    };
    input
        .error(at..at + character.len_utf8(), summary)
        .detail(detail)
        .hint(pasted_line(input.line_at(at)).unwrap_or(hint))
}

fn explain(character: char, rest: &str) -> (String, &'static str) {
    let code = format!("U+{:04X}", character as u32);
    let (what, hint) = match character {
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => (
            "This is a curly quote, as word processors and web pages write them.",
            "Retype it as a straight double quote: \".",
        ),
        '\'' | '`' => (
            "Strings take double quotes only.",
            "Write \" at both ends of the string.",
        ),
        ';' => (
            "Terraform has no semicolons.",
            "Remove it, and put each argument on a line of its own.",
        ),
        '&' => (
            "Terraform has no bitwise operators.",
            "For \"and\", write &&.",
        ),
        '|' => (
            "Terraform has no bitwise operators.",
            "For \"or\", write ||.",
        ),
        '^' => (
            "Terraform has no ^ operator.",
            "For a power, call pow(base, exponent).",
        ),
        '~' => (
            "Terraform has no ~ operator.",
            "For \"not\", write !. A version constraint goes in quotes: \"~> 1.0\".",
        ),
        '$' if rest.starts_with("${") => (
            "${ ... } has a meaning only inside a string.",
            "Write the expression on its own, without ${ and }.",
        ),
        '\\' => (
            "A backslash has a meaning only inside a string.",
            "To continue an expression on the next line, wrap it in parentheses.",
        ),
        '–' | '—' | '−' => ("This is a typographic dash.", "Retype it as a plain -."),
        '…' => (
            "This is an ellipsis, written as one character.",
            "Remove it, or type three dots.",
        ),
        '\u{a0}' | '\u{202f}' => (
            "This is a non-breaking space, which often comes with text copied from a web page.",
            "Replace it with an ordinary space.",
        ),
        '\u{feff}' => (
            "This is an invisible byte order mark, which may stand only at the start of a file.",
            "Delete it. Joining two files often leaves one behind.",
        ),
        '\r' => (
            "This is a carriage return with no line feed after it.",
            "Save the file with LF or CRLF line ends.",
        ),
        '\0' | '\u{fffd}' => (
            "This does not look like UTF-8 text.",
            "Save the file as UTF-8.",
        ),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' => {
            return (
                format!("There is an invisible character here ({code})."),
                "Delete it.",
            );
        }
        _ if character.is_whitespace() || character.is_control() => {
            let what = format!("There is a character here ({code}) that only looks like a space.");
            return (what, "Replace it with an ordinary space.");
        }
        _ => {
            let what =
                format!("{character} ({code}) has no meaning outside a string or a comment.");
            return (what, "Remove it, or put the text in double quotes.");
        }
    };
    (what.to_owned(), hint)
}

/// Advice for a line that belongs to whatever the code was copied from.
pub(super) fn pasted_line(line: &str) -> Option<&'static str> {
    let line = line.trim_start_matches(['\u{feff}', ' ', '\t']);
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| line.starts_with(prefix));
    if starts(&["```", "~~~"]) {
        Some("This line is a Markdown code fence. Remove it, and the one at the other end.")
    } else if starts(&["<<<<<<<", "=======", ">>>>>>>"]) {
        Some("This line marks a merge conflict. Keep one side, and remove the markers.")
    } else if starts(&["@@", "--- ", "+++ ", "diff --git"]) {
        Some("This looks like a pasted diff. Keep only the lines you want, without their + or -.")
    } else if starts(&["~ ", "-/+ ", "+/- "]) {
        Some("This looks like the text of a plan, which is not a configuration.")
    } else if starts(&["$ "]) {
        Some("This looks like a shell command. Remove the line.")
    } else {
        None
    }
}

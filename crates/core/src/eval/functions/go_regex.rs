//! Translates a regular expression from Go's dialect, which Terraform uses, to regex-lite's.

mod unicode;

use std::fmt::Write;

/// Go's own limit on a count such as `{3}`.
const MOST_REPEATS: u64 = 1000;

/// What is wrong with a pattern that regex-lite would take and Go does not.
type Problem = &'static str;

/// Rewrites what Go reads differently from regex-lite.
pub fn from_go_syntax(pattern: &str) -> Result<String, Problem> {
    let mut rewriter = Rewriter {
        pattern,
        rest: pattern,
        written: String::new(),
        ignores_case: false,
        outer_groups: Vec::new(),
    };
    while let Some(character) = rewriter.next() {
        rewriter.item(character)?;
    }
    Ok(rewriter.written)
}

/// How many times the rewriting of a pattern may have to go through a Unicode table.
pub fn table_searches(pattern: &str) -> usize {
    let classes = pattern.matches("\\p").count() + pattern.matches("\\P").count();
    let ranges = pattern
        .split('-')
        .skip(1)
        .filter(|after| after.starts_with(|last: char| !last.is_ascii()));
    classes + usize::from(pattern.contains("(?")) * ranges.count()
}

struct Rewriter<'a> {
    pattern: &'a str,
    rest: &'a str,
    written: String,
    /// Whether `(?i)` is in force. regex-lite applies it only to ASCII.
    ignores_case: bool,
    /// The same for each group that is open, from before it opened.
    outer_groups: Vec<bool>,
}

impl Rewriter<'_> {
    fn next(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    fn item(&mut self, character: char) -> Result<(), Problem> {
        match character {
            '\\' => return self.escape(false),
            '[' => return self.class(),
            '(' => return self.group(),
            '*' | '+' | '?' => return self.repetition(character, 0),
            '{' => match counts(self.rest) {
                Some(counts) if counts.split(',').any(is_too_many) => {
                    return Err("a count is over 1000");
                }
                Some(counts) => return self.repetition('{', counts.len() + 1),
                None => self.written.push_str("\\{"),
            },
            ')' => {
                self.ignores_case = self.outer_groups.pop().unwrap_or(false);
                self.written.push(')');
            }
            _ => self.literal(character),
        }
        Ok(())
    }

    fn literal(&mut self, character: char) {
        if self.ignores_case && !character.is_ascii() {
            self.written.extend(['[', character]);
            self.written.extend(unicode::other_cases(character));
            self.written.push(']');
        } else {
            self.written.push(character);
        }
    }

    /// `more` bytes of the operator follow its first character.
    fn repetition(&mut self, first: char, more: usize) -> Result<(), Problem> {
        let is_lazy = self.rest[more..].starts_with('?');
        let (operator, rest) = self.rest.split_at(more + usize::from(is_lazy));
        self.written.push(first);
        self.written.push_str(operator);
        self.rest = rest;
        if rest.starts_with(['*', '+', '?']) || rest.strip_prefix('{').and_then(counts).is_some() {
            return Err("one repetition follows another");
        }
        Ok(())
    }

    fn group(&mut self) -> Result<(), Problem> {
        self.outer_groups.push(self.ignores_case);
        self.written.push('(');
        let Some(after) = self.rest.strip_prefix('?') else {
            return Ok(());
        };
        let is_named = after.starts_with(['P', '<']);
        let end = after.find(|next: char| match is_named {
            true => next == '>',
            false => next != '-' && !next.is_ascii_alphabetic(),
        });
        let (head, rest) = after.split_at(end.unwrap_or(after.len()));
        self.written.extend(["?", head]);
        self.rest = rest;
        if is_named {
            return Ok(());
        }
        if head.contains(|flag| !"imsU-".contains(flag)) {
            return Err("the only flags are i, m, s and U");
        }
        let (on, off) = head.split_once('-').unwrap_or((head, ""));
        self.ignores_case = (self.ignores_case || on.contains('i')) && !off.contains('i');
        // Flags on their own hold to the end of the group around them.
        if let Some(rest) = rest.strip_prefix(')') {
            self.outer_groups.pop();
            self.written.push(')');
            self.rest = rest;
        }
        Ok(())
    }

    fn class(&mut self) -> Result<(), Problem> {
        self.written.push('[');
        let start = self.written.len() + usize::from(self.rest.starts_with('^'));
        let mut other_cases = String::new();
        while let Some(character) = self.next() {
            let before =
                &self.pattern[..self.pattern.len() - self.rest.len() - character.len_utf8()];
            match character {
                '\\' => self.escape(true)?,
                '[' if self.rest.starts_with(':') && self.rest.contains(":]") => {
                    let (name, later) = self.rest.split_once(":]").unwrap_or_default();
                    self.written.extend(["[", name, ":]"]);
                    self.rest = later;
                }
                ']' if self.written.len() > start => {
                    self.written.extend([&other_cases, "]"]);
                    break;
                }
                '[' | ']' | '&' | '~' => self.written.extend(['\\', character]),
                '-' if self.written.ends_with('-')
                    || self.rest.starts_with(']')
                    || ends_with_class(before) =>
                {
                    self.written.push_str("\\-");
                }
                _ => {
                    if self.ignores_case && !character.is_ascii() {
                        let first = before
                            .strip_suffix('-')
                            .and_then(|it| it.chars().next_back());
                        let members = first.unwrap_or(character).min(character)..=character;
                        other_cases.extend(members.flat_map(unicode::other_cases));
                    }
                    self.written.push(character);
                }
            }
        }
        Ok(())
    }

    /// Takes what follows a backslash.
    fn escape(&mut self, in_class: bool) -> Result<(), Problem> {
        let digits = self.rest.bytes().take(3);
        let octal = digits
            .take_while(|digit| matches!(digit, b'0'..=b'7'))
            .count();
        // One digit other than 0 would be a backreference, which neither dialect has.
        if octal > 1 || self.rest.starts_with('0') {
            let code = u32::from_str_radix(&self.rest[..octal], 8).unwrap_or(0);
            let _ = write!(self.written, "\\x{{{code:x}}}");
            self.rest = &self.rest[octal..];
            return Ok(());
        }
        match self.next() {
            Some('Q') => {
                let (text, rest) = self.rest.split_once("\\E").unwrap_or((self.rest, ""));
                self.rest = rest;
                for character in text.chars() {
                    match character.is_ascii() || in_class {
                        true => self.written += &regex_lite::escape(&character.to_string()),
                        false => self.literal(character),
                    }
                }
            }
            Some(letter @ ('p' | 'P')) => {
                let braced = self
                    .rest
                    .strip_prefix('{')
                    .and_then(|it| it.split_once('}'));
                let (name, rest) =
                    braced.unwrap_or_else(|| self.rest.split_at(self.rest.ceil_char_boundary(1)));
                let is_negated = (letter == 'P') != name.starts_with('^');
                let ranges = unicode::ranges(name.strip_prefix('^').unwrap_or(name), is_negated)
                    .ok_or("no Unicode category or script has that name")?;
                let (open, close) = if in_class { ("", "") } else { ("[", "]") };
                self.written.extend([open, &ranges, close]);
                self.rest = rest;
            }
            Some('x')
                if let Some(end) = self.rest.find('}').filter(|_| self.rest.starts_with('{')) =>
            {
                self.written.extend(["\\x", &self.rest[..=end]]);
                self.rest = &self.rest[end + 1..];
            }
            Some('u' | 'U') => return Err("a character is written by its number as \\x{41}"),
            Some(letter @ ('<' | '>' | '_' | ' ')) => self.written.push(letter),
            letter => self.written.extend(['\\'].into_iter().chain(letter)),
        }
        Ok(())
    }
}

/// After `\w` or its like, a hyphen cannot be making a range.
fn ends_with_class(before: &str) -> bool {
    let last_escape = before.rsplit_once('\\').map_or("", |(_, escape)| escape);
    let is_named =
        last_escape.starts_with("p{") && last_escape.find('}') == Some(last_escape.len() - 1);
    is_named
        || matches!(last_escape, "w" | "d" | "s" | "W" | "D" | "S" | "pL" | "pN")
        || before.ends_with(":]")
}

/// The `2,5` of `{2,5}`, if a brace starts a repetition and is not plain text.
fn counts(after_brace: &str) -> Option<&str> {
    let end = after_brace.find(|next: char| !next.is_ascii_digit() && next != ',')?;
    let (counts, rest) = after_brace.split_at(end);
    let is_count = counts.starts_with(|first: char| first.is_ascii_digit());
    (is_count && rest.starts_with('}')).then_some(counts)
}

fn is_too_many(count: &str) -> bool {
    count.parse().is_ok_and(|count: u64| count > MOST_REPEATS)
}

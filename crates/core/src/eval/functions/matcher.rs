//! Compiled regular expressions, charged for the most that a search can take.
//!
//! regex-lite cannot be stopped part of the way, nor asked how far it read, so each search is paid
//! for before it starts.

use super::Arguments;
use super::go_regex::{from_go_syntax, table_searches};
use crate::diagnostic::Result;
use regex_lite::{Captures, Regex, RegexBuilder};
use std::rc::Rc;

/// The powers of two between which the bytes of a compiled pattern lie.
const SIZES: std::ops::RangeInclusive<u32> = 10..=23;

/// A search may visit each state at each byte of the text. This many visits are charged as one
/// step.
const COMPILED_BYTES_PER_STEP: u64 = 1024;

/// Ways to write something that a line break may match.
const LINE_CROSSING: [&str; 13] = [
    "\n", "\\n", "\\s", "\\t", "\\W", "\\D", "\\p", "\\P", "\\x", "[^", "[:", "(?s", "s)",
];

const INVALID: &str = "it is not a valid regular expression";

pub struct Matcher {
    pub regex: Regex,
    steps_per_byte: u64,
    lookahead: Lookahead,
}

/// How far past a match its search may have read, which the next search then reads again.
#[derive(Clone, Copy)]
enum Lookahead {
    Little,
    Line,
    Text,
}

impl Lookahead {
    /// It takes an open-ended repetition that fails, and another way to match without it: `a*b|a`.
    fn of(pattern: &str) -> Self {
        let has = |parts: &[&str]| parts.iter().any(|part| pattern.contains(part));
        if !has(&["*", "+", ",}"]) || !has(&["|", ")?", ")*", ")+", "){"]) {
            Self::Little
        } else if has(&LINE_CROSSING) {
            Self::Text
        } else {
            Self::Line
        }
    }

    fn bytes(self, rest: &str) -> usize {
        match self {
            Self::Little => 0,
            Self::Line => rest.find('\n').unwrap_or(rest.len()),
            Self::Text => rest.len(),
        }
    }
}

/// Compiles a pattern once per run. The inner error says what is wrong with it.
pub fn compile(
    args: &Arguments,
    pattern: &str,
) -> Result<std::result::Result<Rc<Matcher>, String>> {
    let (context, cache) = (args.context, &args.context.caches.patterns);
    if let Some(matcher) = cache.borrow().get(pattern) {
        return Ok(Ok(matcher.clone()));
    }
    let searches = table_searches(pattern) as u64;
    context.charge(4 * pattern.len() as u64 + 5_000 * searches, args.span)?;
    let written = match from_go_syntax(pattern) {
        Ok(written) => written,
        Err(problem) => return Ok(Err(args.explain(INVALID, problem))),
    };

    // The library tells a pattern's size only by refusing one that is over a limit.
    let mut problem = String::new();
    for size in SIZES.map(|power| 1_u64 << power) {
        context.charge(written.len() as u64 + size / 16, args.span)?;
        let regex = match RegexBuilder::new(&written)
            .size_limit(size as usize)
            .build()
        {
            Ok(regex) => regex,
            Err(error) => {
                problem = error.to_string();
                if problem.contains("size limit") {
                    continue;
                }
                break;
            }
        };
        // Each state has a copy of every group.
        let groups = regex.captures_len() as u64;
        context.charge(size * groups / 64, args.span)?;
        let matcher = Rc::new(Matcher {
            regex,
            steps_per_byte: size / COMPILED_BYTES_PER_STEP * groups.div_ceil(16),
            lookahead: Lookahead::of(pattern),
        });
        cache
            .borrow_mut()
            .insert(pattern.to_owned(), matcher.clone());
        return Ok(Ok(matcher));
    }
    Ok(Err(args.explain(INVALID, problem)))
}

impl Matcher {
    pub fn matches<'t>(
        &self,
        args: &Arguments,
        text: &'t str,
    ) -> impl Iterator<Item = Result<Captures<'t>>> {
        let (mut found, mut unpaid) = (
            self.regex.captures_iter(text),
            text.len() as u64 * self.steps_per_byte,
        );
        std::iter::from_fn(move || {
            let steps = 4 * self.regex.captures_len() as u64 + unpaid;
            if let Err(refusal) = args.charge(steps) {
                return Some(Err(refusal));
            }
            let captures = found.next()?;
            // Only a part of the pattern can still be reading on.
            let reread = self.lookahead.bytes(&text[captures.get(0)?.end()..]);
            unpaid = reread as u64 * self.steps_per_byte.div_ceil(4);
            Some(Ok(captures))
        })
    }
}

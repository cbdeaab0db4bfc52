//! Finds each literal of a text, and the blocks and keys that enclose it.
//!
//! This decides what a message may quote, and messages are mostly about broken files. So unlike
//! the parser it reads any text, in HCL's syntax or in JSON, and never fails.

use super::Input;
use super::token::{Kind, Token, scan_leniently};
use crate::collections::HashSet;
use crate::diagnostic::{FileId, SecretLiteral, SecretValue};
use std::ops::Range;

/// The names that start a reference, besides resource types.
const ROOTS: [&str; 9] = [
    "var",
    "local",
    "module",
    "data",
    "ephemeral",
    "each",
    "count",
    "path",
    "self",
];

const KEYWORDS: [&str; 9] = [
    "true", "false", "null", "for", "in", "if", "else", "endif", "endfor",
];

/// The most that a block's first line has: a kind and two labels, and one more by mistake.
const LONGEST_HEADER: usize = 4;

/// A position in [`Outline::entries`].
pub type EntryId = usize;

pub const WHOLE_TEXT: EntryId = 0;

pub struct Outline<'a> {
    /// Parents come before their children.
    pub entries: Vec<Entry<'a>>,
    pieces: Vec<Piece>,
}

/// A block's kind, a label, an argument, a key of an object, or a call.
#[derive(Default)]
pub struct Entry<'a> {
    pub parent: EntryId,
    pub depth: usize,
    pub name: &'a str,
    /// The offset of its name.
    pub start: usize,
    pub is_call: bool,
    /// For a line that is no argument or block, the entry before it, whose value it may continue.
    pub continues: Option<EntryId>,
    /// The value as it is written, without quotes, if it is one name, reference or plain string.
    pub simple_value: Option<&'a str>,
}

/// One token of a value, or one key.
struct Piece {
    entry: EntryId,
    bytes: Range<usize>,
    role: Role,
    line: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// The contents of a string or a heredoc.
    Text,
    /// A number, a name that refers to nothing, or a stray character.
    Bare,
    /// What comes before `=` or `:`, or a block's kind or label.
    Key,
    /// A part of a reference, or a function's name.
    Code,
    Punctuation,
}

impl<'a> Outline<'a> {
    pub fn of(file: FileId, text: &'a str, is_json: bool) -> Self {
        let input = Input::file(file, text);
        let tokens = scan_leniently(&input, is_json);
        let mut reader = Reader {
            text,
            tokens: &tokens,
            is_json,
            at: 0,
            line: 0,
            groups: vec![Group::braces(WHOLE_TEXT)],
            loop_names: HashSet::default(),
            outline: Outline {
                entries: vec![Entry::default()],
                pieces: Vec::new(),
            },
        };
        while reader.at < tokens.len() {
            reader.step();
        }
        reader.outline
    }

    /// The values of the entries that `is_secret` marks. The children of such an entry must be
    /// marked too.
    ///
    /// In a text that does not parse, a secret may have lost its quotes. Then what looks like a
    /// reference may be a part of it, and so may all the rest of its line.
    pub fn secret_values(&self, is_secret: &[bool], parses: bool) -> Vec<SecretValue> {
        let mut values: Vec<SecretValue> = Vec::new();
        let (mut continues, mut last_line) = (false, None);
        for piece in &self.pieces {
            let is_inside = is_secret[piece.entry] || !parses && last_line == Some(piece.line);
            if is_inside {
                let is_literal = match piece.role {
                    Role::Text | Role::Bare | Role::Key => true,
                    Role::Code => !parses,
                    Role::Punctuation => false,
                };
                extend(&mut values, piece, continues, is_literal);
                last_line = Some(piece.line);
            }
            continues = is_inside;
        }
        values.retain(|value| !value.literals.is_empty());
        values
    }

    /// For a variable file, in which all but the names of the variables may be secret.
    pub fn all_values(&self) -> Vec<SecretValue> {
        let (mut values, mut continues) = (Vec::new(), false);
        for piece in &self.pieces {
            let is_name = piece.entry == WHOLE_TEXT && piece.role == Role::Key;
            if !is_name {
                let is_literal = piece.role != Role::Punctuation;
                extend(&mut values, piece, continues, is_literal);
            }
            continues = !is_name;
        }
        values
    }
}

/// Adds a piece to the last value if it `continues` that, and otherwise starts another.
fn extend(values: &mut Vec<SecretValue>, piece: &Piece, continues: bool, is_literal: bool) {
    let value = match values.last_mut() {
        Some(value) if continues => value,
        _ => values.push_mut(SecretValue {
            bytes: piece.bytes.clone(),
            literals: Vec::new(),
        }),
    };
    value.bytes.end = piece.bytes.end;
    value.literals.extend(is_literal.then(|| SecretLiteral {
        bytes: piece.bytes.clone(),
        is_bare: matches!(piece.role, Role::Bare | Role::Code),
    }));
}

/// What lies between a pair of brackets of any kind.
#[derive(Clone, Copy)]
struct Group {
    /// The entry that the whole group belongs to.
    owner: EntryId,
    /// The entry whose value is being read.
    current: EntryId,
    /// The entry that was begun last, even if it has ended.
    last: Option<EntryId>,
    has_keys: bool,
    awaits_key: bool,
    /// Within the `["a"]` of a reference, a literal picks a value and is not part of it.
    is_index: bool,
}

impl Group {
    fn braces(owner: EntryId) -> Self {
        Self {
            has_keys: true,
            awaits_key: true,
            ..Self::other(owner, false)
        }
    }

    fn other(owner: EntryId, is_index: bool) -> Self {
        Self {
            owner,
            current: owner,
            last: None,
            has_keys: false,
            awaits_key: false,
            is_index,
        }
    }
}

struct Reader<'a, 't> {
    text: &'a str,
    tokens: &'t [Token<'t>],
    is_json: bool,
    at: usize,
    line: usize,
    /// Innermost last. The first is the whole text, and is never closed.
    groups: Vec<Group>,
    loop_names: HashSet<&'t str>,
    outline: Outline<'a>,
}

impl<'a, 't> Reader<'a, 't> {
    /// Past either end, this is the last token, which is `End`.
    fn token(&self, at: usize) -> Token<'t> {
        self.tokens[at.min(self.tokens.len() - 1)]
    }

    fn previous(&self) -> Token<'t> {
        self.token(self.at.wrapping_sub(1))
    }

    fn group(&mut self) -> &mut Group {
        let last = self.groups.len() - 1;
        &mut self.groups[last]
    }

    fn add_entry(&mut self, parent: EntryId, name: Range<usize>) -> EntryId {
        let entries = &mut self.outline.entries;
        entries.push(Entry {
            parent,
            depth: entries[parent].depth + 1,
            start: name.start,
            name: &self.text[name],
            ..Entry::default()
        });
        entries.len() - 1
    }

    fn add_piece(&mut self, entry: EntryId, bytes: Range<usize>, role: Role) {
        self.outline.pieces.push(Piece {
            entry,
            bytes,
            role,
            line: self.line,
        });
    }

    /// Takes the next token as a part of the current value.
    fn take(&mut self, role: Role) {
        let Group {
            current, is_index, ..
        } = *self.group();
        let is_key = is_index && role != Role::Punctuation;
        let bytes = self.token(self.at).bytes();
        self.add_piece(current, bytes, if is_key { Role::Code } else { role });
        self.at += 1;
    }

    fn step(&mut self) {
        let token = self.token(self.at);
        if self.starts_top_level_block() {
            // Whatever is still open lacks its closing bracket.
            self.groups = vec![Group::braces(WHOLE_TEXT)];
        }
        match token.kind {
            Kind::Newline | Kind::End => {
                self.line += 1;
                self.at += 1;
                if !self.is_json {
                    self.end_entry();
                }
            }
            _ if self.keys() => {}
            Kind::Name => self.name(),
            Kind::Number | Kind::Stray => self.take(Role::Bare),
            Kind::Text if self.is_json && is_interpolation(token.text) => self.take(Role::Code),
            Kind::Text if self.is_json && token.text.contains("sensitive(") => {
                let start = token.start + token.text.find("sensitive(").unwrap_or(0);
                let call = self.call(start..start + "sensitive".len());
                self.add_piece(call, token.bytes(), Role::Text);
                self.at += 1;
            }
            Kind::Text => self.take(Role::Text),
            _ => self.punctuation(token),
        }
    }

    fn starts_top_level_block(&self) -> bool {
        let token = self.token(self.at);
        matches!(token.text, "resource" | "variable" | "output" | "module")
            && token.kind == Kind::Name
            && self.text[..token.start].ends_with('\n')
            && self.token(self.at + 1).kind == Kind::OpenText
    }

    fn begin_entry(&mut self, entry: EntryId) {
        let group = self.group();
        (group.current, group.last) = (entry, Some(entry));
    }

    fn end_entry(&mut self) {
        let group = self.group();
        group.current = group.owner;
        group.awaits_key = group.has_keys;
    }

    /// The name or plain string at a token, and the position after it.
    fn word(&self, at: usize) -> Option<(Range<usize>, usize)> {
        match [at, at + 1, at + 2].map(|at| self.token(at).kind) {
            [Kind::Name, ..] => Some((self.token(at).bytes(), at + 1)),
            [Kind::OpenText, Kind::Text, Kind::CloseText] => {
                Some((self.token(at + 1).bytes(), at + 3))
            }
            _ => None,
        }
    }

    /// Takes `key =` or a block's first line, and says whether there was one.
    fn keys(&mut self) -> bool {
        let group = *self.group();
        let follows_value = matches!(self.previous().kind, Kind::CloseText | Kind::Number)
            || KEYWORDS.contains(&self.previous().text);
        let is_next_argument = group.has_keys && follows_value && self.token(self.at + 1).is("=");
        if !group.awaits_key && !is_next_argument {
            return false;
        }
        self.group().awaits_key = false;
        let (mut words, mut after) = (Vec::new(), self.at);
        while words.len() < LONGEST_HEADER
            && let Some((word, next)) = self.word(after)
        {
            words.push(word);
            after = next;
        }
        let next = self.token(after);
        let is_argument = words.len() == 1 && (next.is("=") || next.is(":"));
        if self.token(self.at).is("for") && !is_argument {
            return false;
        }
        if words.is_empty() || !is_argument && !next.is("{") {
            self.broken_entry(words.first().cloned());
            return false;
        }
        let mut entry = group.owner;
        for word in words {
            self.add_piece(group.owner, word.clone(), Role::Key);
            entry = self.add_entry(entry, word);
        }
        self.begin_entry(entry);
        self.at = after + usize::from(is_argument);
        self.outline.entries[entry].simple_value = self.simple_value();
        true
    }

    /// A line that starts as no argument or block does, such as `password "a"`, is taken for an
    /// argument of that name, or of none.
    fn broken_entry(&mut self, name: Option<Range<usize>>) {
        let Group { owner, last, .. } = *self.group();
        if name.is_none() && (self.is_json || self.token(self.at).is("}")) {
            return;
        }
        let entry = self.add_entry(owner, name.unwrap_or_default());
        self.outline.entries[entry].continues = last;
        self.begin_entry(entry);
    }

    fn simple_value(&self) -> Option<&'a str> {
        let (mut bytes, mut after) = self.word(self.at)?;
        if self.token(after).is(".") && self.token(after + 1).kind == Kind::Name {
            bytes.end = self.token(after + 1).bytes().end;
            after += 2;
        }
        let next = self.token(after);
        let ends = !matches!(next.text, "." | "[" | "(" | "?" | "==" | "!=");
        ends.then(|| &self.text[bytes])
    }

    fn call(&mut self, name: Range<usize>) -> EntryId {
        let parent = self.group().current;
        let call = self.add_entry(parent, name);
        self.outline.entries[call].is_call = true;
        call
    }

    fn name(&mut self) {
        let [token, next, third] = [0, 1, 2].map(|ahead| self.token(self.at + ahead));
        if token.is("for") {
            let second = third.is(",").then(|| self.token(self.at + 3).text);
            self.loop_names
                .extend(second.into_iter().chain([next.text]));
        }
        if next.is("(") && !KEYWORDS.contains(&token.text) {
            self.take(Role::Code);
            let (call, is_index) = (self.call(token.bytes()), self.group().is_index);
            self.take(Role::Punctuation);
            self.groups.push(Group::other(call, is_index));
            self.outline.entries[call].simple_value = self.simple_value();
            return;
        }
        let is_root = ROOTS.contains(&token.text)
            || token.text.contains('_')
            || matches!(third.text, "key" | "value" | "workspace");
        let is_code = self.follows_code() && (self.previous().is(".") || self.previous().is("::"))
            || next.is("::")
            || next.is(".") && is_root
            || self.loop_names.contains(token.text);
        self.take(match is_code {
            _ if KEYWORDS.contains(&token.text) => Role::Punctuation,
            true => Role::Code,
            false => Role::Bare,
        });
    }

    /// Whether the last name or literal was a part of a reference.
    fn follows_code(&self) -> bool {
        // At most `]`, `[`, `*`, `]` and a dot stand between two parts.
        let mut recent = self.outline.pieces.iter().rev().take(8);
        let last = recent.find(|piece| piece.role != Role::Punctuation);
        last.is_some_and(|piece| piece.role == Role::Code)
    }

    fn punctuation(&mut self, token: Token) {
        let Group {
            current, is_index, ..
        } = *self.group();
        let previous = self.previous();
        let indexes = self.follows_code()
            && (previous.is("]") || previous.kind == Kind::Name && !previous.is("in"));
        self.take(Role::Punctuation);
        match (token.kind, token.text) {
            (Kind::Symbol, "{") => self.groups.push(Group::braces(current)),
            (Kind::Symbol, "[") => self.groups.push(Group::other(current, is_index || indexes)),
            (Kind::Symbol, "(") | (Kind::OpenText | Kind::OpenSequence, _) => {
                self.groups.push(Group::other(current, is_index));
            }
            (Kind::Symbol, "}" | "]" | ")") | (Kind::CloseText | Kind::CloseSequence, _)
                if self.groups.len() > 1 =>
            {
                self.groups.pop();
            }
            (Kind::Symbol, ",") => self.end_entry(),
            _ => {}
        }
    }
}

/// Whether a JSON string is one `${ }` that holds a reference and no text.
fn is_interpolation(text: &str) -> bool {
    let inside = text.strip_prefix("${").and_then(|it| it.strip_suffix('}'));
    inside.is_some_and(|inside| inside.contains('.') && !inside.contains(['"', '}']))
}

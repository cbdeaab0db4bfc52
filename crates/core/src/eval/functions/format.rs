//! `format` and `formatlist`.

use super::{Arguments, Function, Kind, Param};
use crate::diagnostic::Result;
use crate::eval::template::starting_with;
use crate::value::{Data, Number, Type, Value, convert};
use unicode_segmentation::UnicodeSegmentation;

const SPEC: &[Param] = &[Param::string("format")];
const VALUES: Param = Param::any("values").nullable().any_unknown();

pub const FUNCTIONS: &[Function] = &[
    Function::new("format", SPEC, Kind::String, |args| {
        if args.iter().all(Value::is_wholly_known) {
            return Ok(format(args, &args[1..])?.into());
        }
        Ok(starting_with(
            args.string(0).split('%').next().unwrap_or_default(),
        ))
    })
    .rest(VALUES),
    Function::new("formatlist", SPEC, Kind::STRINGS, formatlist).rest(VALUES),
];

fn formatlist(args: &Arguments) -> Result<Value> {
    let (mut length, mut known) = (None, true);
    for (at, value) in args.iter().enumerate().skip(1) {
        let may_repeat = value.ty() == Type::Dynamic || value.ty().is_sequence();
        if may_repeat && !value.has_known_length() {
            known = false;
        } else if let Some(items) = value.items()
            && *length.get_or_insert(items.len()) != items.len()
        {
            return Err(args.invalid(at, "its length differs from that of an earlier list"));
        }
    }
    if !known {
        return Ok(Value::unknown_not_null(Type::list(Type::String)));
    }
    let mut bytes = 0;
    let rows = (0..length.unwrap_or(1)).map(|row| {
        let cell = |value: &Value| value.items().map_or(value, |items| &items[row]).clone();
        let values: Vec<Value> = args[1..].iter().map(cell).collect();
        if !values.iter().all(Value::is_wholly_known) {
            return Ok(starting_with(""));
        }
        let text = format(args, &values)?;
        bytes += text.len() as u64;
        args.reserve(bytes).map(|()| text.into())
    });
    Ok(Value::list(Type::String, rows.collect::<Result<_>>()?))
}

fn format(args: &Arguments, values: &[Value]) -> Result<String> {
    let mut text = String::new();
    let mut rest = args.string(0);
    let (mut next, mut used) = (0, 0);
    while let Some((literal, after)) = rest.split_once('%') {
        text.push_str(literal);
        if let Some(after) = after.strip_prefix('%') {
            text.push('%');
            rest = after;
            continue;
        }
        rest = after;
        let verb = Verb::parse(&mut rest).ok_or_else(|| {
            args.failed_at(0, "a % is not followed by a verb such as %s")
                .hint("For a percent sign, write %%.")
        })?;
        let at = verb.position.unwrap_or(next);
        let value = values
            .get(at)
            .ok_or_else(|| args.failed("the format has more verbs than there are values"))?;
        (next, used) = (at + 1, used.max(at + 1));
        args.reserve(
            (verb.width.max(verb.precision.unwrap_or(0)) as u64).saturating_add(text.len() as u64),
        )?;
        args.charge(4 + verb.precision.unwrap_or(0) as u64 / 4)?;
        let written = verb.write(value);
        text.push_str(&written.map_err(|problem| args.failed_at(at + 1, problem))?);
    }
    if used < values.len() {
        return Err(args.invalid(used + 1, "the format has no verb for it"));
    }
    Ok(text + rest)
}

/// `%-8.2[1]f`: flags, width, precision, position and letter.
struct Verb<'a> {
    flags: &'a str,
    width: usize,
    precision: Option<usize>,
    position: Option<usize>,
    letter: char,
}

fn take<'a>(rest: &mut &'a str, characters: &str) -> &'a str {
    let length = rest
        .find(|character| !characters.contains(character))
        .unwrap_or(rest.len());
    let (taken, after) = rest.split_at(length);
    *rest = after;
    taken
}

fn take_number(rest: &mut &str) -> usize {
    match take(rest, "0123456789") {
        "" => 0,
        digits => digits.parse().unwrap_or(usize::MAX),
    }
}

impl<'a> Verb<'a> {
    fn parse(rest: &mut &'a str) -> Option<Self> {
        let (flags, width) = (take(rest, "0#-+ "), take_number(rest));
        let (mut precision, mut position) = (None, None);
        if let Some(after) = rest.strip_prefix('.') {
            *rest = after;
            precision = Some(take_number(rest));
        }
        if let Some(after) = rest.strip_prefix('[') {
            *rest = after;
            position = Some(take_number(rest).checked_sub(1)?);
            *rest = rest.strip_prefix(']')?;
        }
        let letter = rest.chars().next().filter(char::is_ascii_alphabetic)?;
        *rest = &rest[1..];
        Some(Verb {
            flags,
            width,
            precision,
            position,
            letter,
        })
    }

    fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    fn write(&self, value: &Value) -> std::result::Result<String, String> {
        let letter = self.letter;
        let ty = match letter {
            'v' => Type::Dynamic,
            _ if value.is_null() => return Err(format!("%{letter} cannot write null")),
            't' => Type::Bool,
            's' | 'q' => Type::String,
            'b' | 'd' | 'o' | 'x' | 'X' | 'e' | 'E' | 'f' | 'g' | 'G' => Type::Number,
            _ => return Err(format!("%{letter} is not a verb")),
        };
        let value = convert(value, &ty).map_err(|error| format!("for %{letter}, {error}"))?;
        Ok(match (letter, value.data()) {
            ('t', _) => value.to_json_text(),
            ('v', Data::String(text)) if !self.has('#') => self.pad(text),
            ('v', Data::Number(number)) if !self.has('#') => self.pad(
                &number
                    .to_decimal(false)
                    .map_or_else(|| number.to_string(), |digits| digits.general(None)),
            ),
            ('s' | 'q', Data::String(text)) => {
                let most = self
                    .precision
                    .filter(|most| *most > 0)
                    .unwrap_or(usize::MAX);
                let text: String = text.graphemes(true).take(most).collect();
                self.pad(&if letter == 'q' {
                    Value::from(text).to_json_text()
                } else {
                    text
                })
            }
            ('e' | 'E' | 'f' | 'g' | 'G', Data::Number(number)) => self.real(number),
            ('b' | 'd' | 'o' | 'x' | 'X', Data::Number(number)) => self
                .whole(number)
                .ok_or_else(|| format!("%{letter} needs a whole number"))?,
            _ => self.pad(&value.to_json_text()),
        })
    }

    fn pad(&self, text: &str) -> String {
        if self.width == 0 {
            return text.to_owned();
        }
        let filler = if self.has('0') { "0" } else { " " };
        let padding = filler.repeat(self.width.saturating_sub(text.graphemes(true).count()));
        if self.has('-') {
            [text, &padding]
        } else {
            [&padding, text]
        }
        .concat()
    }

    /// Zeros go between the sign and the digits.
    fn pad_number(
        &self,
        signed: &str,
        prefix: &str,
        least_digits: usize,
        may_add_zeros: bool,
    ) -> String {
        let digits = signed.trim_start_matches('-');
        let sign = ["-", "+", " "].into_iter().find(|sign| match *sign {
            "-" => signed.starts_with('-'),
            flag => self.flags.contains(flag),
        });
        let lead = [sign.unwrap_or_default(), prefix].concat();
        let fills = may_add_zeros && self.has('0') && !self.has('-');
        let least_digits = if fills {
            self.width.saturating_sub(lead.len())
        } else {
            least_digits
        };
        let zeros = "0".repeat(least_digits.saturating_sub(digits.len()));
        let text = [&lead, &zeros, digits].concat();
        let text = if self.letter.is_ascii_uppercase() {
            text.to_ascii_uppercase()
        } else {
            text
        };
        let spaces = " ".repeat(self.width.saturating_sub(text.len()));
        if self.has('-') {
            text + &spaces
        } else {
            spaces + &text
        }
    }

    fn whole(&self, number: &Number) -> Option<String> {
        let (radix, prefix) = match self.letter {
            'b' => (2, "0b"),
            'o' => (8, "0"),
            'd' => (10, ""),
            _ => (16, "0x"),
        };
        let digits = number.to_whole()?.to_str_radix(radix);
        if digits == "0" && self.precision == Some(0) {
            return Some(String::new());
        }
        let prefix = if self.has('#') { prefix } else { "" };
        let least_digits = self.precision.unwrap_or(0);
        Some(self.pad_number(&digits, prefix, least_digits, self.precision.is_none()))
    }

    fn real(&self, number: &Number) -> String {
        let letter = self.letter.to_ascii_lowercase();
        let Some(digits) = number.to_decimal(letter != 'g' || self.precision.is_some()) else {
            return self.pad(&number.to_string());
        };
        let text = match letter {
            'e' => digits.scientific(self.precision.or(Some(6))),
            'f' => digits.fixed(self.precision.or(Some(6))),
            _ => digits.general(self.precision),
        };
        self.pad_number(&text, "", 0, true)
    }
}

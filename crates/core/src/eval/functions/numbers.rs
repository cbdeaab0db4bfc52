//! Functions on numbers.

use super::{Arguments, Function, Kind, Param};
use crate::diagnostic::Result;
use crate::eval::operators::checked_number;
use crate::limits::NUMBER_DIGITS;
use crate::value::{Number, Type, Value};
use num_bigint::{BigInt, Sign};

const NUMBER: Param = Param::number("number");

/// Terraform's own limit.
const LONGEST_RANGE: usize = 1024;

pub const FUNCTIONS: &[Function] = &[
    Function::new("abs", &[NUMBER.loses_marks()], Kind::Number, |args| {
        Ok(args.number(0).abs().into())
    }),
    Function::new("ceil", &[NUMBER], Kind::Number, |args| {
        Ok(args.number(0).ceil().into())
    }),
    Function::new("floor", &[NUMBER], Kind::Number, |args| {
        Ok(args.number(0).floor().into())
    }),
    Function::new("signum", &[NUMBER], Kind::Number, |args| {
        Ok(Number::counted(args.whole(0)?.signum().into()).into())
    }),
    Function::new(
        "log",
        &[NUMBER, Param::number("base")],
        Kind::Number,
        |args| in_doubles(args, |number, base| libm::log(number) / libm::log(base)),
    ),
    Function::new(
        "pow",
        &[NUMBER, Param::number("power")],
        Kind::Number,
        |args| in_doubles(args, power),
    ),
    Function::new("max", &[], Kind::Number, |args| extreme(args, Number::max))
        .rest(Param::number("numbers")),
    Function::new("min", &[], Kind::Number, |args| extreme(args, Number::min))
        .rest(Param::number("numbers")),
    Function::new(
        "parseint",
        &[Param::any("text"), Param::number("base")],
        Kind::Number,
        parseint,
    ),
    Function::new("sum", &[Param::any("list")], Kind::Number, sum),
    Function::new("range", &[], Kind::List(&Kind::Number), range).rest(Param::number("bounds")),
];

fn in_doubles(args: &Arguments, operation: fn(f64, f64) -> f64) -> Result<Value> {
    let result = Number::from_f64(operation(args.number(0).to_f64(), args.number(1).to_f64()));
    result
        .map(Value::from)
        .ok_or_else(|| args.failed("the result is not a real number"))
}

/// By repeated squaring, as Terraform's is: a better method would differ in the last digit.
fn power(base: f64, exponent: f64) -> f64 {
    let size = exponent.abs();
    let is_ordinary = base.is_normal() && size < 1e18 && (base > 0.0 || size.fract() == 0.0);
    if !is_ordinary {
        return libm::pow(base, exponent);
    }
    let mut whole = (size - 0.5).ceil() as u64;
    let mut result = match size - whole as f64 {
        0.0 => 1.0,
        _ if size == 0.5 => base.sqrt(),
        fraction => libm::exp(fraction * libm::log(base)),
    };
    let mut square = base;
    while whole > 0 {
        result *= if whole % 2 == 1 { square } else { 1.0 };
        (whole, square) = (whole / 2, square * square);
    }
    if exponent < 0.0 { 1.0 / result } else { result }
}

fn extreme(args: &Arguments, pick: fn(Number, Number) -> Number) -> Result<Value> {
    let result = (0..args.len()).map(|at| args.number(at)).reduce(pick);
    result
        .map(Value::from)
        .ok_or_else(|| args.failed("it needs at least one number"))
}

fn parseint(args: &Arguments) -> Result<Value> {
    let text = args[0]
        .as_str()
        .ok_or_else(|| args.invalid(0, args.needs(0, "a string")))?;
    let Some(base @ 2..=62) = args.number(1).to_i64() else {
        return Err(args.invalid(1, "it must be a whole number from 2 to 62"));
    };
    let digit = |character: char| {
        let capitals_follow = base > 36 && character.is_ascii_uppercase();
        let digit = character.to_digit(36)? as u8 + if capitals_follow { 26 } else { 0 };
        Some(digit)
    };
    let sign = if text.starts_with('-') {
        Sign::Minus
    } else {
        Sign::Plus
    };
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let digits: Option<Vec<u8>> = unsigned.chars().map(digit).collect();
    let number = digits
        .filter(|digits| (1..=4 * NUMBER_DIGITS as usize).contains(&digits.len()))
        .and_then(|digits| BigInt::from_radix_be(sign, &digits, base as u32))
        .ok_or_else(|| args.invalid(0, args.is_not(0, "a whole number in that base")))?;
    checked_number(args.context, Number::counted(number), args.span)
}

fn sum(args: &Arguments) -> Result<Value> {
    let items = args[0]
        .items()
        .ok_or_else(|| args.invalid(0, args.needs(0, "a list or set")))?;
    if items.is_empty() {
        return Err(args
            .invalid(0, "it is empty")
            .hint("Add a zero to it: sum(concat([0], list))."));
    }
    let total = items
        .iter()
        .try_fold(Number::from(0_usize), |total, item| {
            let item = args.convert(0, item, &Type::Number)?;
            let number = item
                .as_number()
                .ok_or_else(|| args.invalid(0, "an element is null"))?;
            total
                .add(number)
                .ok_or_else(|| args.failed("opposite infinities have no sum"))
        })?;
    checked_number(args.context, total, args.span)
}

fn range(args: &Arguments) -> Result<Value> {
    let (mut next, end) = match args.len() {
        1 => (Number::from(0_usize), args.number(0)),
        2 | 3 => (args.number(0), args.number(1)),
        _ => return Err(args.failed("it takes an end, a start and an end, or those and a step")),
    };
    let step = match args.len() {
        3 => args.number(2),
        _ => Number::counted(if end < next { -1 } else { 1 }.into()),
    };
    let direction = if step < Number::ZERO {
        std::cmp::Ordering::Greater
    } else {
        std::cmp::Ordering::Less
    };
    if end.cmp(&next) == direction {
        return Err(args.invalid(1, "the step leads away from the end"));
    }
    let mut numbers = Vec::new();
    while next.cmp(&end) == direction {
        if numbers.len() == LONGEST_RANGE {
            return Err(args.failed(format!(
                "Terraform limits a range to {LONGEST_RANGE} numbers"
            )));
        }
        numbers.push(next.clone().into());
        next = next.add(&step).unwrap_or(end.clone());
    }
    Ok(Value::list(Type::Number, numbers))
}

//! Exact decimal numbers.

use bigdecimal::BigDecimal;
use bigdecimal::ToPrimitive;
use std::fmt;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(Rc<BigDecimal>);

impl Number {
    pub fn parse(text: &str) -> Option<Number> {
        text.parse::<BigDecimal>()
            .ok()
            .map(|number| Number(Rc::new(number.normalized())))
    }

    /// The value, if it is whole and fits.
    pub fn to_i64(&self) -> Option<i64> {
        self.0.is_integer().then(|| self.0.to_i64()).flatten()
    }
}

impl From<i64> for Number {
    fn from(number: i64) -> Self {
        Number(Rc::new(number.into()))
    }
}

/// Never with an exponent.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.to_plain_string())
    }
}

impl From<usize> for Number {
    fn from(number: usize) -> Self {
        (number as i64).into()
    }
}

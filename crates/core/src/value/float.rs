//! Binary floating point of any precision. Terraform's numbers are of this kind, with 512 bits,
//! and its rounding can decide a `ceil`, and so a `count`.

use super::decimal::Decimal;
use num_bigint::{BigInt, BigUint, Sign};
use std::cmp::Ordering;

pub(super) const FULL_PRECISION: u64 = 512;

/// `mantissa × 2^exponent`, where the mantissa is odd or zero.
#[derive(Clone, Debug)]
pub(super) struct Float {
    pub mantissa: BigInt,
    pub exponent: i64,
    pub precision: u64,
}

fn power(base: u8, exponent: i64) -> BigUint {
    BigUint::from(base).pow(exponent.unsigned_abs() as u32)
}

impl Float {
    /// Rounds to the nearest, and ties to even.
    pub fn new(mantissa: BigInt, mut exponent: i64, precision: u64) -> Float {
        let (sign, mut magnitude) = mantissa.into_parts();
        let excess = magnitude.bits().saturating_sub(precision);
        if excess > 0 {
            let exactly_half = magnitude.trailing_zeros() == Some(excess - 1);
            let up = magnitude.bit(excess - 1) && (!exactly_half || magnitude.bit(excess));
            magnitude = (magnitude >> excess) + u32::from(up);
            exponent += excess as i64;
        }
        let zeros = magnitude.trailing_zeros();
        Float {
            mantissa: BigInt::from_biguint(sign, magnitude >> zeros.unwrap_or(0)),
            exponent: zeros.map_or(0, |zeros| exponent + zeros as i64),
            precision,
        }
    }

    pub fn whole(number: BigInt) -> Float {
        Float::new(number, 0, FULL_PRECISION)
    }

    /// `digits × 10^exponent`.
    pub fn from_decimal(digits: BigInt, exponent: i64) -> Float {
        let fives = BigInt::from(power(5, exponent));
        if exponent >= 0 {
            Float::new(digits * fives, exponent, FULL_PRECISION)
        } else {
            Float::ratio(&digits, &fives, exponent, FULL_PRECISION)
        }
    }

    fn ratio(above: &BigInt, below: &BigInt, exponent: i64, precision: u64) -> Float {
        let shift = precision + 2 + below.bits();
        let scaled = above.magnitude() << shift;
        let quotient = &scaled / below.magnitude();
        // One more bit records that something was left over, which breaks a false tie.
        let inexact = &quotient * below.magnitude() != scaled;
        let magnitude = (quotient << 1_u64) + u32::from(inexact);
        let mantissa = BigInt::from_biguint(above.sign() * below.sign(), magnitude);
        Float::new(mantissa, exponent - shift as i64 - 1, precision)
    }

    /// Both mantissas at one exponent.
    fn aligned(&self, other: &Float) -> (BigInt, BigInt, i64) {
        let exponent = self.exponent.min(other.exponent);
        let shifted = |float: &Float| &float.mantissa << (float.exponent - exponent) as u64;
        (shifted(self), shifted(other), exponent)
    }

    pub fn add(&self, other: &Float) -> Float {
        let (a, b, exponent) = self.aligned(other);
        Float::new(a + b, exponent, self.precision.max(other.precision))
    }

    pub fn multiply(&self, other: &Float) -> Float {
        let exponent = self.exponent + other.exponent;
        let product = Float::new(&self.mantissa * &other.mantissa, exponent, FULL_PRECISION);
        Float {
            precision: self
                .precision
                .max(other.precision)
                .max(product.mantissa.bits()),
            ..product
        }
    }

    /// The divisor must not be zero.
    pub fn divide(&self, other: &Float) -> Float {
        let precision = self.precision.max(other.precision);
        Float::ratio(
            &self.mantissa,
            &other.mantissa,
            self.exponent - other.exponent,
            precision,
        )
    }

    pub fn compare(&self, other: &Float) -> Ordering {
        let (a, b, _) = self.aligned(other);
        a.cmp(&b)
    }

    pub fn floor(&self) -> BigInt {
        match self.exponent {
            0.. => &self.mantissa << self.exponent.unsigned_abs(),
            _ => &self.mantissa >> self.exponent.unsigned_abs(),
        }
    }

    /// About the power of ten that is nearest to it.
    pub fn scale(&self) -> i64 {
        (self.mantissa.bits() as i64 + self.exponent) * 30_103 / 100_000
    }

    pub fn exact_decimal(&self) -> Decimal {
        self.decimal(self.mantissa.magnitude(), self.exponent)
    }

    fn decimal(&self, magnitude: &BigUint, exponent: i64) -> Decimal {
        let digits = (magnitude * power(if exponent < 0 { 5 } else { 2 }, exponent)).to_string();
        Decimal::new(
            self.mantissa.sign() == Sign::Minus,
            &digits,
            exponent.min(0),
        )
    }

    /// The fewest digits that read back as the same number.
    pub fn shortest_decimal(&self) -> Decimal {
        if self.mantissa.sign() == Sign::NoSign {
            return self.exact_decimal();
        }
        // With one bit to spare, the midpoints to its neighbours are one below and one above.
        let shift = self.precision + 1 - self.mantissa.bits();
        let middle = self.mantissa.magnitude() << shift;
        let decimal = |magnitude: &BigUint| self.decimal(magnitude, self.exponent - shift as i64);
        let (low, high) = (decimal(&(&middle - 1_u32)), decimal(&(&middle + 1_u32)));
        decimal(&middle).shortest_between(&low, &high, !middle.bit(1))
    }
}

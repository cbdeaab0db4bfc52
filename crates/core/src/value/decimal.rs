//! Decimal digits, and the notations that numbers are written in.

/// `0.digits × 10^point`. The digits neither start nor end with a zero.
#[derive(Clone, Debug)]
pub struct Decimal {
    negative: bool,
    digits: Vec<u8>,
    point: i64,
}

impl Decimal {
    /// `digits × 10^exponent`.
    pub(super) fn new(negative: bool, digits: &str, exponent: i64) -> Decimal {
        let digits = digits.trim_start_matches('0');
        Decimal {
            negative,
            digits: digits.trim_end_matches('0').into(),
            point: if digits.is_empty() {
                1
            } else {
                digits.len() as i64 + exponent
            },
        }
    }

    /// Keeps the first digits, and adds one to the last of them if `up`.
    fn cut(&self, keep: usize, up: bool) -> Decimal {
        let mut cut = self.clone();
        cut.digits.truncate(keep);
        let dropped = if up { b'9' } else { b'0' };
        while cut.digits.pop_if(|digit| *digit == dropped).is_some() {}
        match cut.digits.last_mut() {
            Some(last) => *last += u8::from(up),
            None if up => (cut.digits, cut.point) = (vec![b'1'], cut.point + 1),
            None => {}
        }
        cut
    }

    fn rounds_up(&self, keep: usize) -> bool {
        match self.digits[keep..] {
            [b'5'] => keep > 0 && self.digits[keep - 1] % 2 == 1,
            _ => self.digits[keep] >= b'5',
        }
    }

    fn rounded(&self, keep: i64) -> Decimal {
        match usize::try_from(keep) {
            Ok(keep) if keep < self.digits.len() => self.cut(keep, self.rounds_up(keep)),
            Ok(_) => self.clone(),
            Err(_) => self.cut(0, false),
        }
    }

    /// Rounded to as few digits as keep its size between those of `low` and `high`.
    pub(super) fn shortest_between(
        self,
        low: &Decimal,
        high: &Decimal,
        inclusive: bool,
    ) -> Decimal {
        let below = |a: &Decimal, b: &Decimal| {
            let order = (a.point, &a.digits).cmp(&(b.point, &b.digits));
            order.is_lt() || inclusive && order.is_eq()
        };
        let shared = low
            .digits
            .iter()
            .zip(&high.digits)
            .take_while(|(a, b)| a == b)
            .count();
        let shortest = (shared.max(1)..self.digits.len()).find_map(|keep| {
            let up = self.rounds_up(keep);
            let nearest_first = [self.cut(keep, up), self.cut(keep, !up)];
            nearest_first
                .into_iter()
                .find(|cut| below(low, cut) && below(cut, high))
        });
        shortest.unwrap_or(self)
    }

    /// `1234.5`, with so many places after the point, or else all that it has.
    pub fn fixed(&self, places: Option<usize>) -> String {
        let places = places.map_or(self.digits.len() as i64 - self.point, |places| {
            places as i64
        });
        let rounded = self.rounded(self.point + places);
        let digit = |at: i64| {
            let digit = usize::try_from(at)
                .ok()
                .and_then(|at| rounded.digits.get(at));
            digit.map_or('0', |digit| char::from(*digit))
        };
        let mut text = String::from(if self.negative { "-" } else { "" });
        text.extend(((rounded.point - 1).min(0)..rounded.point).map(digit));
        if places > 0 {
            text.push('.');
            text.extend((rounded.point..rounded.point + places).map(digit));
        }
        text
    }

    /// `1.2345e+03`.
    pub fn scientific(&self, places: Option<usize>) -> String {
        let rounded = places.map_or(self.clone(), |places| self.rounded(places as i64 + 1));
        let exponent = rounded.point - 1;
        let mantissa = Decimal {
            point: 1,
            ..rounded
        }
        .fixed(places);
        format!("{mantissa}e{exponent:+03}")
    }

    /// Scientific for large and small numbers, and otherwise fixed, as `%g` chooses.
    pub fn general(&self, significant: Option<usize>) -> String {
        let significant = significant.map(|digits| digits.max(1) as i64);
        let rounded = significant.map_or(self.clone(), |digits| self.rounded(digits));
        if (-4..significant.unwrap_or(6)).contains(&(rounded.point - 1)) {
            rounded.fixed(None)
        } else {
            rounded.scientific(None)
        }
    }
}

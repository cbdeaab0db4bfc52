//! Writes the blocks of RFC 1951, each in whichever of the three forms is shortest.

use super::huffman::Code;
use super::matches::Token;

const END_OF_BLOCK: usize = 256;
const LITERAL_SYMBOLS: usize = 286;
const DISTANCE_SYMBOLS: usize = 30;

/// The order in which a block's header gives the code for its code lengths.
const HEADER_ORDER: [usize; 19] = [
    16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15,
];

/// A symbol, and the plain bits that follow its code.
#[derive(Clone, Copy)]
struct Symbol {
    number: usize,
    extra: u32,
    extra_bits: u32,
}

impl Symbol {
    fn new(number: usize, extra: usize, extra_bits: u32) -> Symbol {
        Symbol {
            number,
            extra: extra as u32,
            extra_bits,
        }
    }

    /// Lengths and distances fall in ranges whose size doubles after each `1 << step` symbols.
    fn in_range(first: usize, value: usize, step: u32) -> Symbol {
        let extra_bits = value.max(1).ilog2().saturating_sub(step);
        let number = first + ((extra_bits as usize) << step) + (value >> extra_bits);
        Symbol::new(number, value % (1 << extra_bits), extra_bits)
    }

    /// A token's literal or length, and its distance.
    fn of(token: &Token) -> (Symbol, Option<Symbol>) {
        match *token {
            Token::Byte(byte) => (Symbol::new(byte.into(), 0, 0), None),
            Token::Repeat { length, distance } => (
                match length {
                    258 => Symbol::new(285, 0, 0),
                    _ => Symbol::in_range(257, length - 3, 2),
                },
                Some(Symbol::in_range(0, distance - 1, 1)),
            ),
        }
    }
}

/// How often each symbol occurs, and the extra bits of them all.
fn tally<'a>(symbols: impl Iterator<Item = &'a Symbol>, alphabet: usize) -> (Vec<u32>, u32) {
    let (mut counts, mut extra_bits) = (vec![0; alphabet], 0);
    for symbol in symbols {
        counts[symbol.number] += 1;
        extra_bits += symbol.extra_bits;
    }
    (counts, extra_bits)
}

/// The two codes of one block.
struct Codes {
    literals: Code,
    distances: Code,
}

impl Codes {
    fn fixed() -> Codes {
        let length = |symbol| match symbol {
            144..256 => 9,
            256..280 => 7,
            _ => 8,
        };
        Codes {
            literals: Code::with_lengths((0..288).map(length).collect()),
            distances: Code::with_lengths(vec![5; DISTANCE_SYMBOLS]),
        }
    }

    /// The fields of a header that describes them, each with its number of bits.
    fn header(&self) -> Vec<(u32, u32)> {
        let [literals, distances] = [&self.literals, &self.distances].map(|code| {
            let last = code.lengths.iter().rposition(|length| *length > 0);
            &code.lengths[..=last.unwrap_or(0)]
        });
        let runs = run_lengths(&[literals, distances].concat());
        let code = Code::for_counts(&tally(runs.iter(), HEADER_ORDER.len()).0, 7);
        let last = HEADER_ORDER.iter().rposition(|at| code.lengths[*at] > 0);
        let listed = &HEADER_ORDER[..=last.unwrap_or(0).max(3)];
        let mut fields = vec![
            (literals.len() as u32 - 257, 5),
            (distances.len() as u32 - 1, 5),
            (listed.len() as u32 - 4, 4),
        ];
        fields.extend(listed.iter().map(|at| (code.lengths[*at], 3)));
        for run in runs {
            fields.extend([code.word(run.number), (run.extra, run.extra_bits)]);
        }
        fields
    }
}

fn run_lengths(lengths: &[u32]) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    for run in lengths.chunk_by(|a, b| a == b) {
        let (length, mut left) = (run[0] as usize, run.len());
        while left > 0 {
            let (taken, symbol) = match (length, left) {
                (0, 11..) => (left.min(138), Symbol::new(18, left.min(138) - 11, 7)),
                (0, 3..) => (left, Symbol::new(17, left - 3, 3)),
                (_, 3..) if left < run.len() => (left.min(6), Symbol::new(16, left.min(6) - 3, 2)),
                _ => (1, Symbol::new(length, 0, 0)),
            };
            symbols.push(symbol);
            left -= taken;
        }
    }
    symbols
}

pub struct Bits {
    bytes: Vec<u8>,
    pending: u64,
    pending_count: u32,
}

impl Bits {
    pub fn after(bytes: Vec<u8>) -> Bits {
        Bits {
            bytes,
            pending: 0,
            pending_count: 0,
        }
    }

    /// The last block must be a stored one, which ends on a whole byte.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    fn push(&mut self, (bits, count): (u32, u32)) {
        self.pending |= u64::from(bits) << self.pending_count;
        self.pending_count += count;
        while self.pending_count >= 8 {
            self.bytes.push(self.pending as u8);
            self.pending >>= 8;
            self.pending_count -= 8;
        }
    }

    pub fn stored_block(&mut self, bytes: &[u8], is_last: bool) {
        let length = bytes.len() as u16;
        self.push((is_last.into(), 3));
        self.push((0, (8 - self.pending_count) % 8));
        self.push((length.into(), 16));
        self.push(((!length).into(), 16));
        self.bytes.extend(bytes);
    }

    /// `input` is what the tokens stand for, if the block may be stored as it is.
    pub fn block(&mut self, tokens: &[Token], input: Option<&[u8]>) {
        let mut symbols: Vec<_> = tokens.iter().map(Symbol::of).collect();
        symbols.push((Symbol::new(END_OF_BLOCK, 0, 0), None));
        let (literals, length_bits) = tally(symbols.iter().map(|it| &it.0), LITERAL_SYMBOLS);
        let (mut distances, distance_bits) =
            tally(symbols.iter().flat_map(|it| &it.1), DISTANCE_SYMBOLS);
        // A header must describe at least one distance.
        if distances.iter().all(|count| *count == 0) {
            distances[0] = 1;
        }
        let size = |codes: &Codes| {
            let coded = codes.literals.size(&literals) + codes.distances.size(&distances);
            3 + coded + length_bits + distance_bits
        };
        let (fixed, own) = (
            Codes::fixed(),
            Codes {
                literals: Code::for_counts(&literals, 15),
                distances: Code::for_counts(&distances, 15),
            },
        );
        let header = own.header();
        let own_size = size(&own) + header.iter().map(|field| field.1).sum::<u32>();
        let shortest = own_size.min(size(&fixed)) as usize;
        let stores = |input: &&[u8]| input.len() <= 0xffff && 8 * (input.len() + 5) < shortest;
        if let Some(input) = input.filter(stores) {
            return self.stored_block(input, false);
        }
        let codes = if own_size < size(&fixed) {
            self.push((0b100, 3));
            header.into_iter().for_each(|field| self.push(field));
            own
        } else {
            self.push((0b010, 3));
            fixed
        };
        for (literal, distance) in symbols {
            let distance = distance.map(|distance| (&codes.distances, distance));
            for (code, symbol) in [(&codes.literals, literal)].into_iter().chain(distance) {
                self.push(code.word(symbol.number));
                self.push((symbol.extra, symbol.extra_bits));
            }
        }
    }
}

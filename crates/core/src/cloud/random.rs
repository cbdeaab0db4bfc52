//! The results of the random provider: of the right shape, and the same for the same seed.

use super::Seed;
use crate::collections::Sort;
use crate::value::{Type, Value};
use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use num_bigint::BigUint;

/// Longer results are cut here, so that a mistyped length cannot fill the memory.
const LONGEST: i64 = 4096;

const ADJECTIVES: &str =
    "able bold calm eager fair glad handy keen lucky merry neat proud quick sunny tidy witty";
const ANIMALS: &str =
    "ant bison crane dingo eel finch gecko heron ibex koala lemur moose newt otter panda quail";

pub fn draw(type_name: &str, planned: &Value, seed: &Seed) -> Value {
    let dice = Dice { planned, seed };
    let results: Vec<(&str, Value)> = match type_name {
        "random_bytes" => {
            let bytes = dice.bytes("length");
            vec![
                ("base64", STANDARD.encode(&bytes).into()),
                ("hex", hex(&bytes).into()),
            ]
        }
        "random_id" => dice.id(),
        "random_integer" => {
            let (least, most) = (
                dice.argument("min").unwrap_or(0),
                dice.argument("max").unwrap_or(0),
            );
            let result = least
                .saturating_add_unsigned(seed.number("") % most.abs_diff(least).saturating_add(1));
            vec![("id", result.to_string().into()), ("result", result.into())]
        }
        "random_password" => vec![("id", "none".into()), ("result", dice.characters())],
        "random_pet" => vec![("id", dice.pet())],
        "random_shuffle" => vec![("id", "-".into()), ("result", dice.shuffled())],
        "random_string" => vec![("id", dice.characters()), ("result", dice.characters())],
        _ => vec![
            ("id", seed.uuid("").into()),
            ("result", seed.uuid("").into()),
        ],
    };
    let is_open = |name: &str| !planned.field(name).is_known();
    let open = results.into_iter().filter(|(name, _)| is_open(name));
    open.fold(planned.clone(), |object, (name, result)| {
        object.with(name, result)
    })
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

struct Dice<'a> {
    planned: &'a Value,
    seed: &'a Seed,
}

impl Dice<'_> {
    fn argument(&self, name: &str) -> Option<i64> {
        self.planned.get(name)?.as_number()?.to_i64()
    }

    /// As many numbers as an argument asks for.
    fn rolls(&self, length: &str) -> impl Iterator<Item = usize> {
        let count = self.argument(length).unwrap_or(0).min(LONGEST);
        (0..count).map(|roll| usize::from(self.seed.number(&roll.to_string()) as u16))
    }

    fn bytes(&self, length: &str) -> Vec<u8> {
        self.rolls(length).map(|roll| roll as u8).collect()
    }

    fn id(&self) -> Vec<(&'static str, Value)> {
        let (bytes, prefix) = (
            self.bytes("byte_length"),
            self.planned.text("prefix").unwrap_or_default(),
        );
        let prefixed = |text: String| format!("{prefix}{text}").into();
        vec![
            ("id", URL_SAFE_NO_PAD.encode(&bytes).into()),
            ("b64_url", prefixed(URL_SAFE_NO_PAD.encode(&bytes))),
            ("b64_std", prefixed(STANDARD.encode(&bytes))),
            ("hex", prefixed(hex(&bytes))),
            ("dec", prefixed(BigUint::from_bytes_be(&bytes).to_string())),
        ]
    }

    fn characters(&self) -> Value {
        let classes = [
            ("lower", "abcdefghijklmnopqrstuvwxyz"),
            ("upper", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
            ("numeric", "0123456789"),
            (
                "special",
                self.planned
                    .text("override_special")
                    .unwrap_or("!@#$%&*()-_=+[]{}<>:?"),
            ),
        ];
        let allowed = classes
            .iter()
            .filter(|(class, _)| self.planned.field(class).as_bool() == Some(true));
        let alphabet: Vec<char> = allowed
            .flat_map(|(_, characters)| characters.chars())
            .collect();
        let pick = |roll: usize| Some(alphabet[roll.checked_rem(alphabet.len())?]);
        self.rolls("length")
            .filter_map(pick)
            .collect::<String>()
            .into()
    }

    fn pet(&self) -> Value {
        let mut words: Vec<&str> = self
            .rolls("length")
            .enumerate()
            .filter_map(|(from_end, roll)| {
                if from_end == 0 { ANIMALS } else { ADJECTIVES }
                    .split(' ')
                    .cycle()
                    .nth(roll % 16)
            })
            .chain(self.planned.text("prefix"))
            .collect();
        words.reverse();
        words
            .join(self.planned.text("separator").unwrap_or_default())
            .into()
    }

    fn shuffled(&self) -> Value {
        let mut items: Vec<Value> = self.planned.field("input").members().cloned().collect();
        items.order_by_key(|item| self.seed.number(&item.to_json_text()));
        let count = self
            .argument("result_count")
            .map_or(items.len(), |count| count.clamp(0, LONGEST) as usize);
        Value::list(
            Type::String,
            items.into_iter().cycle().take(count).collect(),
        )
    }
}

//! Seeded documents of about a megabyte, each in a shape that JSON often has.

use fastrand::Rng;
use serde_json::{Map, Value, json};

pub fn all() -> Vec<(String, String)> {
    let rng = &mut Rng::with_seed(8259);
    let records = many(2_500, rng, record);
    let inputs = [
        ("records", records.to_string()),
        ("records, indented", format!("{records:#}")),
        ("posts", many(2_500, rng, post).to_string()),
        (
            "coordinates",
            many(25_000, rng, |rng| json!([rng.f64() * 180.0, rng.f64() * -90.0])).to_string(),
        ),
        ("integers", many(2_000, rng, |rng| many(100, rng, integer)).to_string()),
        ("nested", many(400, rng, |rng| tree(rng, 8)).to_string()),
    ];
    inputs.map(|(name, text)| (name.to_owned(), text)).into()
}

fn many(count: usize, rng: &mut Rng, one: impl Fn(&mut Rng) -> Value) -> Value {
    (0..count).map(|_| one(rng)).collect()
}

fn word(rng: &mut Rng) -> String {
    (0..rng.usize(2..10)).map(|_| rng.lowercase()).collect()
}

fn words(most: usize, rng: &mut Rng) -> String {
    (0..rng.usize(1..=most)).map(|_| word(rng)).collect::<Vec<_>>().join(" ")
}

fn integer(rng: &mut Rng) -> Value {
    (rng.i32(-1_000..1_000_000) >> rng.u32(..16)).into()
}

/// A row of a database, as an API gives it.
fn record(rng: &mut Rng) -> Value {
    json!({
        "id": rng.u32(..),
        "guid": format!("{:032x}", rng.u128(..)),
        "name": words(3, rng),
        "email": format!("{}@{}.example", word(rng), word(rng)),
        "is_active": rng.bool(),
        "balance": f64::from(rng.u32(..500_000)) / 100.0,
        "manager_id": rng.bool().then(|| rng.u16(..)),
        "address": { "street": words(3, rng), "city": word(rng), "postal_code": rng.u16(..) },
        "tags": many(rng.usize(..6), rng, |rng| word(rng).into()),
        "about": words(20, rng),
    })
}

/// Long text, with escapes and other scripts.
fn post(rng: &mut Rng) -> Value {
    let marks = [". ", ", ", "\n", " \"", " déjà vu ", " 東京の天気 ", " привет ", " 🎵 "];
    let text: String =
        (0..rng.usize(1..12)).map(|_| words(14, rng) + marks[rng.usize(..marks.len())]).collect();
    json!({ "author": word(rng), "title": words(8, rng), "text": text, "likes": rng.u16(..) })
}

/// Small containers of every kind, in no order that a branch predictor could learn.
fn tree(rng: &mut Rng, depth: u32) -> Value {
    let count = rng.usize(1..5);
    match rng.u32(..if depth == 0 { 4 } else { 12 }) {
        0 => Value::Null,
        1 => rng.bool().into(),
        2 => integer(rng),
        3 => word(rng).into(),
        4..8 => many(count, rng, |rng| tree(rng, depth - 1)),
        _ => (0..count).map(|_| (word(rng), tree(rng, depth - 1))).collect::<Map<_, _>>().into(),
    }
}

//! A user's crate, which CI builds outside the checkout.

include!(concat!(env!("OUT_DIR"), "/sums.rs"));

fn main() {
    let arena = Arena::new();
    println!("{:?}", parse(&arena, "1 + 2").unwrap());
    println!("{}", parse(&arena, "1 +").unwrap_err());
}

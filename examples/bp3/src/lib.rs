//! Translates Bol Processor (BP3) musical grammars to SuperCollider patterns.
//!
//! ```
//! let patterns = bp3::transpile("ORD[1]\nS --> A -")?;
//! assert_eq!(patterns, "Pdef(\\S, Pseq([Pdef(\\A), Event.silent(0.25)], 1));\n");
//! # Ok::<(), pegasp_runtime::Error>(())
//! ```

mod symbols;
mod translate;

use pegasp_runtime::Error;

include!(concat!(env!("OUT_DIR"), "/bp3.rs"));

/// A `Pdef` for each symbol that has rules, or the first error, with its line and column.
pub fn transpile(source: &str) -> Result<String, Error> {
    translate::file(parse(&Arena::new(), source)?).map_err(|error| error.locate(source))
}

fn refuse<T>(
    place: impl pegasp_runtime::Spanned,
    what: impl std::fmt::Display,
) -> Result<T, Error> {
    Err(Error::new(place.span(), format!("cannot translate {what}")))
}

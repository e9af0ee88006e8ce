//! What the goldens of the conformance suite cannot show about symbol tables and checks.

mod all;
mod awaits;
mod built;
mod holes;
mod kinds;
mod names;
mod recovered;
mod scale;
mod scopes;
mod uses;
mod versions;

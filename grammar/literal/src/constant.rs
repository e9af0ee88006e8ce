//! How the tools for trees show and read Python's values.

use std::fmt;

use pegasp_runtime::Arena;
use pegasp_runtime::tree::{ConstantValue, Data, Style};

use crate::{Value, json};

impl<'a> ConstantValue<'a> for Value<'a> {
    const ABSENT: &'static str = "None";
    const BOOLS: [&'static str; 2] = ["False", "True"];

    #[inline]
    fn write(self, out: &mut String) -> fmt::Result {
        self.write_repr(out)
    }

    fn from_data(data: Data<'_>, arena: &'a Arena) -> Result<Self, String> {
        json::read(data, arena, 0)
    }

    #[inline]
    fn style(self) -> Option<Style> {
        match self {
            Value::None | Value::Bool(_) | Value::Ellipsis => Some(Style::Keyword),
            Value::Int(_) | Value::BigInt(_) | Value::Float(_) | Value::Complex { .. } => {
                Some(Style::Number)
            }
            Value::Str(_) | Value::Bytes(_) => Some(Style::String),
            Value::Tuple(_) | Value::FrozenSet(_) => None,
        }
    }

    fn write_str(text: &'a str, out: &mut String) -> fmt::Result {
        Value::from(text).write_repr(out)
    }
}

//! The JSON of a notebook. Outputs, which are most of it, are passed over.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess};
use serde_json::Value;

use crate::error::Draft;
use crate::{ColumnUnit, Columns, Finding, FindingKind, Span, Stage, SyntaxError};

#[derive(Deserialize)]
#[serde(expecting = "an object with cells")]
struct Document {
    #[serde(default)]
    nbformat: Value,
    cells: Option<Vec<Cell>>,
    /// Where format 3 has the cells.
    worksheets: Option<Vec<Worksheet>>,
    #[serde(default)]
    metadata: Metadata,
}

#[derive(Deserialize)]
#[serde(expecting = "a worksheet")]
struct Worksheet {
    cells: Vec<Cell>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object of metadata")]
struct Metadata {
    kernelspec: Value,
    language_info: Value,
    language: Value,
    jupytext: Value,
    vscode: Value,
}

#[derive(Deserialize)]
#[serde(expecting = "a cell")]
struct Cell {
    cell_type: String,
    #[serde(alias = "input")]
    source: Option<Text>,
    #[serde(default)]
    metadata: Metadata,
}

/// A string, or a list of its parts.
#[derive(Default)]
struct Text(String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Text, D::Error> {
        deserializer.deserialize_any(Text::default())
    }
}

impl<'de> de::Visitor<'de> for Text {
    type Value = Text;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string or a list of strings")
    }

    fn visit_str<E>(self, text: &str) -> Result<Text, E> {
        Ok(Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut parts: A) -> Result<Text, A::Error> {
        while let Some(part) = parts.next_element::<String>()? {
            self.0 += &part;
        }
        Ok(self)
    }
}

fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(without_bom(bytes))
}

/// The number and the text of each cell of Python, or `None` for a notebook of another language.
pub fn python_cells(bytes: &[u8]) -> Result<Option<Vec<(usize, String)>>, SyntaxError> {
    let json = simdutf8::compat::from_utf8(without_bom(bytes))
        .map_err(|error| invalid(&text(bytes), error.valid_up_to(), "the file is not UTF-8"))?;
    if !json.trim_start().starts_with('{') {
        return Err(invalid(json, 0, "it is not a JSON object"));
    }
    let document =
        serde_json::from_str(json).or_else(|_| serde_json::from_slice(&made_strict(json)));
    let Document { nbformat, cells, worksheets, metadata } = document.map_err(|error| {
        let columns = Columns::new(json, ColumnUnit::Utf8);
        let offset = columns.offset(error.line(), error.column().saturating_sub(1)).unwrap_or(0);
        let message = error.to_string();
        let (cause, _) = message.rsplit_once(" at line ").unwrap_or((&message, ""));
        invalid(json, offset as usize, cause)
    })?;
    if let Some(format @ ..3) = nbformat.as_u64() {
        return Err(invalid(
            json,
            0,
            &format!("format {format} is too old; save it again with Jupyter"),
        ));
    }
    let cells: Vec<Cell> = cells
        .or_else(|| Some(worksheets?.into_iter().flat_map(|sheet| sheet.cells).collect()))
        .ok_or_else(|| invalid(json, 0, "it has no `cells`"))?;

    for (number, Cell { cell_type, source, .. }) in (1..).zip(&cells) {
        let fault = match (cell_type.as_str(), source) {
            ("code", None) => "no `source`",
            ("code" | "markdown" | "raw" | "heading" | "html", _) => continue,
            _ => "an unknown `cell_type`",
        };
        return Err(invalid(json, 0, &format!("cell {number} has {fault}")));
    }

    let Metadata { kernelspec, language_info, language, jupytext, .. } = &metadata;
    // A kernel may have its own word for Python, such as `pyspark`. But Sage, which gives Python
    // as its `language_info`, has a syntax of its own.
    let sage = kernelspec["language"].as_str().filter(|it| it.starts_with("sage"));
    let kernel = kernelspec["name"].as_str().filter(|it| *it == "ir" || it.starts_with("julia-"));
    let named =
        [&language_info["name"], &kernelspec["language"], language, &jupytext["main_language"]];
    let mut languages =
        sage.into_iter().chain(named.into_iter().filter_map(Value::as_str)).chain(kernel);
    let is_python_cell = |cell: &Cell| {
        cell.cell_type == "code" && may_be_python(cell.metadata.vscode["languageId"].as_str())
    };
    let cells = (1..).zip(cells).filter(|(_, cell)| is_python_cell(cell));
    Ok(may_be_python(languages.find(|it| !it.is_empty()))
        .then(|| cells.map(|(number, cell)| (number, cell.source.unwrap_or_default().0)).collect()))
}

/// Jupyter writes `NaN` and `Infinity` in outputs, and reads them back. JSON has neither. Half
/// of a surrogate pair is no text in Rust. Each is replaced by as many bytes.
fn made_strict(json: &str) -> Vec<u8> {
    let (mut bytes, mut at, mut is_in_string) = (json.as_bytes().to_vec(), 0, false);
    while at < bytes.len() {
        match &mut bytes[at..] {
            [
                b'\\',
                b'u',
                b'd' | b'D',
                b'8' | b'9' | b'a' | b'b' | b'A' | b'B',
                _,
                _,
                b'\\',
                b'u',
                b'd' | b'D',
                b'c'..=b'f' | b'C'..=b'F',
                ..,
            ] => at += 7,
            [b'\\', b'u', digit @ (b'd' | b'D'), b'8'..=b'f', ..] => *digit = b'e',
            [b'\\', ..] => at += 1,
            [b'"', ..] => is_in_string = !is_in_string,
            _ if is_in_string => {}
            rest if rest.starts_with(b"NaN") => rest[..3].fill(b'1'),
            rest if rest.starts_with(b"Infinity") => rest[..8].fill(b'1'),
            _ => {}
        }
        at += 1;
    }
    bytes
}

fn may_be_python(language: Option<&str>) -> bool {
    language.is_none_or(|name| name.to_lowercase().contains("python"))
}

fn invalid(json: &str, offset: usize, cause: &str) -> SyntaxError {
    let (kind, stage) = (FindingKind::InvalidNotebook, Stage::Decoding);
    let draft = Draft { kind, stage, message: format!("not a notebook: {cause}"), place: () };
    let (line, column) = Columns::new(json, ColumnUnit::Characters).line_and_column(offset as u32);
    SyntaxError::from(Finding {
        lineno: Some(line as i32),
        offset: Some(column as i32 + 1),
        ..Finding::unplaced(draft, Span::new(offset, json.ceil_char_boundary(offset + 1)))
    })
}

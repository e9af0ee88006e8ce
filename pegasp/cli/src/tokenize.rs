//! `pegasp tokenize`

use std::fmt::{self, Write as _};
use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use pegasp::ast::Value;
use pegasp::{Token, TokenType};

use crate::Status;
use crate::input;
use crate::output::Output;
use crate::report::{Format, Report, findings_of};

#[derive(Args)]
pub struct Arguments {
    /// The file to tokenize, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Name each operator, and do not just call it OP
    #[arg(short, long)]
    exact: bool,
}

pub fn run(arguments: &Arguments, output: Output) -> Status {
    let (path, mut reader) = (&arguments.file, pegasp::Reader::new());
    let bytes = match input::read(&mut reader, path) {
        Ok(bytes) => bytes,
        Err(error) => return output.trouble(input::unreadable(path, &error)),
    };
    let tokens = match pegasp::tokenize(bytes) {
        Ok(tokens) => tokens,
        Err(error) => {
            let findings = findings_of(&error);
            let report = Report::of_file(path, bytes, &findings);
            output.note(&report.render(Format::Full, output.stderr));
            return Status::Invalid;
        }
    };
    // Python reads standard input as text, which has no ENCODING.
    let mut tokens = tokens.iter().skip(usize::from(input::is_stdin(path)));
    let mut line = String::new();
    output.print(|out| {
        tokens.try_for_each(|token| {
            line.clear();
            write_token(&mut line, &token, arguments.exact, output.stdout.colored)
                .expect("a String takes any text");
            out.write_all(line.as_bytes())
        })
    })
}

fn write_token(line: &mut String, token: &Token, exact: bool, colored: bool) -> fmt::Result {
    let ((row, column), (end_row, end_column)) = (token.start, token.end);
    write!(line, "{row},{column}-{end_row},{end_column}:")?;
    let width = line.len();
    if colored {
        line.clear();
        for (number, mark) in [(row, ','), (column, '-'), (end_row, ','), (end_column, ':')] {
            write!(line, "{GREY}{number}{RESET}{mark}")?;
        }
    }
    pad(line, width, 20);

    let name = if exact { token.exact_kind } else { token.kind }.name();
    let (color, reset) = if colored { (color_of(token.kind), RESET) } else { ("", "") };
    line.extend([color, name]);
    pad(line, name.len(), 15);
    line.push_str(reset);

    let start = line.len();
    Value::from(token.string).write_repr(line)?;
    pad(line, line[start..].chars().count(), 15);
    line.write_char('\n')
}

fn pad(line: &mut String, used: usize, width: usize) {
    line.push_str(&"                    "[..width.saturating_sub(used)]);
}

const GREY: &str = "\x1b[90m";
const RESET: &str = "\x1b[0m";

/// The colours of Python's default theme.
fn color_of(kind: TokenType) -> &'static str {
    match kind {
        TokenType::Name | TokenType::Op => RESET,
        TokenType::Comment => "\x1b[31m",
        TokenType::Number => "\x1b[33m",
        TokenType::String
        | TokenType::FstringStart
        | TokenType::FstringMiddle
        | TokenType::FstringEnd
        | TokenType::TstringStart
        | TokenType::TstringMiddle
        | TokenType::TstringEnd => "\x1b[32m",
        _ => GREY,
    }
}

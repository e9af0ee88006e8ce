//! Standard output and standard error: colour, and writes that fail.

use std::borrow::Cow;
use std::env;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use clap::ColorChoice;
use clap::builder::styling::{AnsiColor, Style};

use crate::Status;

/// Whether a stream takes colour.
#[derive(Clone, Copy)]
pub struct Palette {
    pub colored: bool,
}

impl Palette {
    /// Decides as Python does, unless `--color` has.
    fn new(choice: ColorChoice, stream: &impl IsTerminal) -> Palette {
        let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
        let colored = match (choice, env::var("PYTHON_COLORS").as_deref()) {
            (ColorChoice::Always, _) | (ColorChoice::Auto, Ok("1")) => true,
            (ColorChoice::Never, _) | (ColorChoice::Auto, Ok("0")) => false,
            _ => !is_set("NO_COLOR") && (is_set("FORCE_COLOR") || is_capable_terminal(stream)),
        };
        Palette { colored }
    }

    /// `style`, or a style that prints nothing.
    pub fn style(self, style: impl Into<Style>) -> Style {
        if self.colored { style.into() } else { Style::new() }
    }
}

/// Whether a stream is a terminal that understands escape sequences.
pub fn is_capable_terminal(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && env::var_os("TERM").is_none_or(|term| term != "dumb")
        && anstyle_query::windows::enable_ansi_colors().unwrap_or(true)
}

/// The two streams that a subcommand writes to.
#[derive(Clone, Copy)]
pub struct Output {
    pub stdout: Palette,
    pub stderr: Palette,
}

impl Output {
    pub fn new(choice: ColorChoice) -> Output {
        Output {
            stdout: Palette::new(choice, &io::stdout()),
            stderr: Palette::new(choice, &io::stderr()),
        }
    }

    /// Lets `write` fill standard output, through a buffer.
    pub fn print(self, write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>) -> Status {
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        match write(&mut out).and_then(|()| out.flush()) {
            Ok(()) => Status::Clean,
            Err(error) => self.write_failed(&error),
        }
    }

    /// A reader that has seen enough and closed the pipe is no error.
    pub fn write_failed(self, error: &io::Error) -> Status {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Status::Clean,
            _ => self.trouble(format_args!("cannot write the output: {error}")),
        }
    }

    /// Says on standard error what could not be done.
    pub fn trouble(self, message: impl Display) -> Status {
        let red = self.stderr.style(AnsiColor::Red.on_default().bold());
        self.note(&format!("{red}error{red:#}: {}\n", visible(&message.to_string())));
        Status::Trouble
    }

    /// Says on standard error what is probably not meant.
    pub fn warning(self, message: &str) {
        let yellow = self.stderr.style(AnsiColor::Yellow.on_default().bold());
        self.note(&format!("{yellow}warning{yellow:#}: {message}\n"));
    }

    /// Writes to standard error. If that fails, there is nowhere left to say so.
    pub fn note(self, text: &str) {
        let _ = io::stderr().write_all(text.as_bytes());
    }
}

/// Users' text, with a stand-in for each character that a terminal would obey instead of showing.
pub fn visible(text: &str) -> Cow<'_, str> {
    if text.chars().all(|c| stand_in(c) == c) {
        return text.into();
    }
    text.chars().map(stand_in).collect()
}

/// What shows in place of `c`: for most characters, `c`.
pub fn stand_in(c: char) -> char {
    match c {
        '\0'..='\x1f' => char::from_u32(u32::from('␀') + u32::from(c)).unwrap_or(c),
        '\x7f'..='\u{9f}' | '\u{2028}' | '\u{2029}' => '\u{fffd}',
        // Those that set the direction of text.
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            '\u{fffd}'
        }
        _ => c,
    }
}

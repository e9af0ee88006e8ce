//! Reading a file or standard input.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use pegasp::{Options, Span, Tree};

use crate::output::Output;
use crate::report::{Format, Report};
use crate::{Status, memory};

/// Whether a path stands for standard input.
pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call an input.
pub fn name(path: &Path) -> Cow<'_, str> {
    if is_stdin(path) { "<stdin>".into() } else { path.to_string_lossy() }
}

/// The message for an input that cannot be read.
pub fn unreadable(path: &Path, error: &io::Error) -> String {
    format!("cannot read {}: {error}", name(path))
}

/// Reads one input after another into the same memory.
pub struct Reader {
    buffer: Vec<u8>,
}

impl Reader {
    /// Nearly every file fits in this, and is read without asking for its size.
    const USUAL_SIZE: usize = 1 << 18;

    pub fn new() -> Reader {
        Reader { buffer: vec![0; Reader::USUAL_SIZE] }
    }

    /// The bytes of a file, or of standard input for `-`.
    pub fn read(&mut self, path: &Path) -> io::Result<&[u8]> {
        if is_stdin(path) {
            return self.read_all(io::stdin().lock(), || Ok(0));
        }
        let file = File::open(path)?;
        self.read_all(&file, || Ok(file.metadata()?.len()))
    }

    fn read_all(
        &mut self,
        mut input: impl Read,
        expected_size: impl FnOnce() -> io::Result<u64>,
    ) -> io::Result<&[u8]> {
        let mut length = 0;
        while length < self.buffer.len() {
            match input.read(&mut self.buffer[length..]) {
                Ok(0) => return Ok(&self.buffer[..length]),
                Ok(count) => length += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        let size = within_limit(expected_size()?)?;
        let room = (Span::MAX_SOURCE_LEN + 1).saturating_sub(length);
        let read = memory::fallibly(|| {
            self.buffer.try_reserve_exact(size.saturating_sub(length))?;
            input.take(room as u64).read_to_end(&mut self.buffer)
        });
        // The other files need the memory of one that is given up.
        read.and_then(|_| within_limit(self.buffer.len() as u64)).inspect_err(|_| {
            self.buffer.truncate(length);
            self.buffer.shrink_to_fit();
        })?;
        Ok(&self.buffer)
    }
}

fn within_limit(size: u64) -> io::Result<usize> {
    if size <= Span::MAX_SOURCE_LEN as u64 {
        return Ok(size as usize);
    }
    let message = format!("it is longer than the limit of {} bytes", Span::MAX_SOURCE_LEN);
    Err(io::Error::new(io::ErrorKind::FileTooLarge, message))
}

/// The tree of one input, for a subcommand that prints something else. Warnings, and whatever
/// keeps it from giving a tree, go to standard error.
pub fn parse(path: &Path, options: &Options, output: Output) -> Result<Tree, Status> {
    let mut reader = Reader::new();
    let bytes = reader.read(path).map_err(|error| output.trouble(unreadable(path, &error)))?;
    let parsed = pegasp::parse_with(bytes, options);
    output.note(&Report::of_parse(path, bytes, &parsed).render(Format::Full, output.stderr));
    parsed.or(Err(Status::Invalid))
}

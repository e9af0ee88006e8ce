//! Reading source, up to the limit on its length.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::Span;

/// Reads one source after another into the same memory.
///
/// More than [`Span::MAX_SOURCE_LEN`] bytes give [`io::ErrorKind::FileTooLarge`], and too little
/// memory [`io::ErrorKind::OutOfMemory`].
///
/// ```
/// let mut reader = pegasp::Reader::new();
/// let tree = pegasp::parse(reader.read(&b"import os"[..])?)?;
/// assert_eq!(tree.source(), "import os");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reader {
    buffer: Vec<u8>,
}

impl Default for Reader {
    fn default() -> Reader {
        Reader::new()
    }
}

impl Reader {
    /// Nearly every file fits in this, and is read without asking for its size.
    const USUAL_SIZE: usize = 1 << 18;

    /// A reader with room for a file of the usual size.
    pub fn new() -> Reader {
        Reader { buffer: vec![0; Reader::USUAL_SIZE] }
    }

    /// The bytes of a file. One that is too long is refused by its size, if it has one.
    pub fn read_file(&mut self, path: impl AsRef<Path>) -> io::Result<&[u8]> {
        let file = File::open(path)?;
        self.read_all(&file, || Ok(file.metadata()?.len()))
    }

    /// The bytes of a stream, such as standard input.
    pub fn read(&mut self, input: impl Read) -> io::Result<&[u8]> {
        self.read_all(input, || Ok(0))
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
        self.buffer.try_reserve_exact(size.saturating_sub(length))?;
        let room = (Span::MAX_SOURCE_LEN + 1).saturating_sub(length);
        let read = input.take(room as u64).read_to_end(&mut self.buffer);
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
    let message = format!("File is longer than the limit of {} bytes", Span::MAX_SOURCE_LEN);
    Err(io::Error::new(io::ErrorKind::FileTooLarge, message))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_source_is_read_whole_and_alone() {
        let (mut reader, usual) = (Reader::new(), Reader::USUAL_SIZE);
        for (byte, length) in (1..).zip([3, usual, 0, usual + 1, 5, 3 * usual, 2 * usual]) {
            let source = vec![byte; length];
            assert!(reader.read(source.as_slice()).unwrap() == source, "{length}");
        }
    }

    #[test]
    fn a_long_file_is_refused_by_its_size() {
        let size = Span::MAX_SOURCE_LEN as u64 + 1;
        let error = Reader::new().read_all(io::repeat(0), || Ok(size)).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::FileTooLarge);
    }
}

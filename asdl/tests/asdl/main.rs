mod errors;
mod generated;
mod imports;

use asdl::{Config, Diagnostics, Schema, SourceFile};

/// Reads the first file, which can import the others.
fn read(files: &[(&str, &str)]) -> Result<Schema, Diagnostics> {
    let file =
        |(name, text): &(&str, &str)| SourceFile { name: (*name).into(), text: (*text).into() };
    asdl::read(file(&files[0]), &Config::default(), &mut |_, path| {
        files.iter().find(|it| it.0 == path).map(file).ok_or("no such file".into())
    })
}

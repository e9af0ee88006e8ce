//! Files whose names start with a dash.

use std::ffi::OsString;
use std::path::Path;

use clap::CommandFactory;

/// The command line, with `--` before the first argument of `check` that starts with a dash, is a
/// file, and is not spelt as an option. pre-commit appends names to the user's own options, and
/// has no way to put `--` between them.
pub fn with_dashed_files_as_paths(mut args: Vec<OsString>) -> Vec<OsString> {
    let of_check = args.iter().enumerate().skip(1).skip_while(|(_, arg)| *arg != "check");
    let first = of_check.take_while(|(_, arg)| *arg != "--").find(|(_, arg)| {
        matches!(arg.as_encoded_bytes(), [b'-', _, ..])
            && Path::new(arg).is_file()
            && !arg.to_str().is_some_and(is_option)
    });
    if let Some((at, _)) = first {
        args.insert(at, "--".into());
    }
    args
}

fn is_option(arg: &str) -> bool {
    let mut command = crate::Arguments::command();
    command.build();
    let name = arg.split_once('=').map_or(arg, |(name, _)| name);
    let mut options =
        command.find_subcommand("check").into_iter().flat_map(|it| it.get_arguments());
    options.any(|option| match name.strip_prefix("--") {
        Some(start) => option.get_long().is_some_and(|long| long.starts_with(start)),
        // Only a number follows a short option, as in `-j4`.
        None => (option.get_short().and_then(|short| name[1..].strip_prefix(short)))
            .is_some_and(|value| value.bytes().all(|byte| byte.is_ascii_digit())),
    })
}

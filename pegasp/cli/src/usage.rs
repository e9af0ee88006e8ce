//! Help, usage errors and completions.

use std::ffi::OsString;
use std::io::Write;

use clap::error::{ContextKind, ContextValue};
use clap::{ColorChoice, ValueEnum};
use clap_complete::Shell;

use crate::Status;
use crate::output::{Output, visible};

/// Prints what clap has to say in place of running the command.
pub fn print(mut usage: clap::Error, args: &[OsString]) -> Status {
    let output = Output::new(color(args));
    let palette = if usage.use_stderr() { output.stderr } else { output.stdout };
    // These quote the arguments. So do the tips, which are styled already, and so are left out.
    for kind in [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::InvalidSubcommand]
    {
        if let Some(ContextValue::String(given)) = usage.get(kind)
            && visible(given) != *given
        {
            let shown = ContextValue::String(visible(given).into_owned());
            usage.insert(kind, shown);
            usage.remove(ContextKind::Suggested);
        }
    }
    let styled = usage.render();
    let text = if palette.colored { styled.ansi().to_string() } else { styled.to_string() };
    if usage.use_stderr() {
        output.note(&text);
        return Status::Trouble;
    }
    output.print(|out| out.write_all(text.as_bytes()))
}

/// What `--color` says. clap stops at the first mistake, which may come before it.
fn color(args: &[OsString]) -> ColorChoice {
    let words = args.iter().filter_map(|arg| arg.to_str()).take_while(|&word| word != "--");
    let words = Vec::from_iter(words.flat_map(|word| word.splitn(2, '=')));
    let mut given =
        words.windows(2).filter(|pair| pair[0].len() > 3 && "--color".starts_with(pair[0]));
    given
        .next_back()
        .and_then(|pair| ColorChoice::from_str(pair[1], false).ok())
        .unwrap_or_default()
}

pub fn print_completions(shell: Shell, mut command: clap::Command, output: Output) -> Status {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "pegasp", &mut script);
    output.print(|out| out.write_all(&script))
}

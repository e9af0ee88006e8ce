//! From bytes to a dump. The last byte chooses the options, so a Python file is a good seed.

#![no_main]

use libfuzzer_sys::fuzz_target;
use pegasp::{DumpOptions, Finding, Mode, Options, Source};

fuzz_target!(|data: &[u8]| {
    let Some((&last, bytes)) = data.split_last() else { return };
    // A newline stands for the defaults.
    let bits = last ^ b'\n';
    let options = Options {
        mode: [Mode::Exec, Mode::Eval, Mode::Single, Mode::FuncType][usize::from(bits & 3)],
        type_comments: bits & 4 != 0,
        keep_tokens: bits & 8 != 0,
        feature_version: (bits >= 16).then_some(bits >> 4),
        ..Options::default()
    };
    let source = Source::from(bytes);
    let text = source.to_string_lossy();
    let check_span = |finding: &Finding| {
        assert!(text.get(finding.span.range()).is_some(), "{finding:?} is not in the source");
    };
    match pegasp::parse_with(bytes, &options) {
        Ok(tree) => {
            tree.warnings().iter().for_each(check_span);
            let options = DumpOptions { include_attributes: true, ..DumpOptions::default() };
            tree.dump(&options);
        }
        Err(error) => error.warnings().iter().chain([&*error]).for_each(check_span),
    }
});

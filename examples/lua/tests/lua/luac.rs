//! Comparisons with Debian's `luac5.4 -p`. `.ci/run lua` unpacks it and the files, and runs them.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use fastrand::Rng;

const MUTANTS_PER_FILE: usize = 2;
const INSERTED: &str = "end do then else until local function return break goto nil not , ; : :: . .. \
                        ... = == ~ < > ( ) [ ] { } [[ ]] [=[ -- --[[ \" ' \\ \n 0 0x e x <const>";

fn unpacked() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../.cache/lua")
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).expect("`.ci/run lua` has unpacked the packages");
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let is_lua = |path: &Path| path.extension().is_some_and(|it| it == "lua" || it == "nse");
    paths.retain(|path| !path.is_symlink() && (path.is_dir() || is_lua(path)));
    paths
        .into_iter()
        .flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] })
        .collect()
}

/// Whether both accept the source. Panics if only one does.
fn both_accept(source: &[u8], what: &str) -> bool {
    let mut luac = Command::new(unpacked().join("usr/bin/luac5.4"));
    let mut luac =
        luac.args(["-p", "-"]).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // It stops reading at the first error.
    luac.stdin.take().unwrap().write_all(source).ok();
    let output = luac.wait_with_output().unwrap();
    let ours = crate::error(&String::from_utf8_lossy(source));
    let theirs = String::from_utf8_lossy(&output.stderr);
    assert_eq!(ours.is_none(), output.status.success(), "{what}\nours: {ours:?}\ntheirs: {theirs}");
    ours.is_none()
}

/// Both must judge alike a few bytes removed, a token inserted, or both. Gives how many they accept.
fn accepted_mutants(source: &[u8], name: &str, count: usize, rng: &mut Rng) -> usize {
    let tokens: Vec<_> = INSERTED.split(' ').collect();
    let accepts = |_: &usize| {
        let start = rng.usize(..=source.len());
        let end = source.len().min(start + rng.usize(..3) * rng.usize(1..4));
        let (token, blank) = (tokens[rng.usize(..tokens.len())], if rng.bool() { " " } else { "" });
        let inserted =
            if rng.u8(..4) == 0 { String::new() } else { [blank, token, blank].concat() };
        let mutant = [&source[..start], inserted.as_bytes(), &source[end..]].concat();
        both_accept(&mutant, &format!("{name} with {inserted:?} for bytes {start}..{end}"))
    };
    (0..count).filter(accepts).count()
}

#[test]
#[ignore = "needs luac5.4"]
fn luac_agrees_on_our_cases_and_their_mutants() {
    let rng = &mut Rng::with_seed(54);
    for source in crate::valid() {
        assert!(both_accept(source.as_bytes(), &source));
        accepted_mutants(source.as_bytes(), &source, 40, rng);
    }
    for (source, _) in crate::invalid() {
        assert!(!both_accept(source.as_bytes(), &source));
    }
}

#[test]
#[ignore = "needs luac5.4, nmap-common and lua-penlight"]
fn luac_agrees_on_real_files_and_their_mutants() {
    let rng = &mut Rng::with_seed(54);
    let paths = files(&unpacked());
    let (mut valid, mut valid_mutants) = (0, 0);
    for path in &paths {
        let (source, name) = (fs::read(path).unwrap(), path.display().to_string());
        valid += usize::from(both_accept(&source, &name));
        valid_mutants += accepted_mutants(&source, &name, MUTANTS_PER_FILE, rng);
    }
    let broken = paths.len() * MUTANTS_PER_FILE - valid_mutants;
    println!(
        "{valid} of {} files are valid; so are {valid_mutants} mutants, and {broken} not",
        paths.len()
    );
    assert!(valid > 700 && broken > paths.len() / 2);
}

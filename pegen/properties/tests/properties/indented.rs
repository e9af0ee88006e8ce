//! A language with indented blocks, as one call in the build script makes it.

include!(concat!(env!("OUT_DIR"), "/indented.rs"));

fn depths(source: &str) -> Result<Vec<usize>, String> {
    parse(&Arena::new(), source, &Depth(0)).map(Vec::from).map_err(|error| error.to_string())
}

#[test]
fn blocks_follow_the_indentation_however_the_file_is_saved() {
    let clean = "a\nif b\n  if c\n    d\n\n # note\n    e (f\ng) \\\nh\nif i\n  j\n";
    let others =
        [clean.replace('\n', "\r\n"), clean.replace("  ", "\t"), format!("\u{feff}{clean}")];
    for source in others.iter().map(String::as_str).chain([clean, clean.trim_end()]) {
        assert_eq!(depths(source), Ok(vec![0, 2, 1]), "{source:?}");
    }
    assert_eq!(depths("\n  # nothing\n"), Ok(vec![]));
}

#[test]
fn wrong_indentation_is_an_error_at_its_line() {
    let no_block = "the indentation of this line fits no block around it";
    assert_eq!(depths("if a\n    b\n  c"), Err(format!("3:3: {no_block}")));
    assert_eq!(depths("if a\n b\n\tc"), Err(format!("3:2: {no_block}")));
    assert_eq!(depths("if a\nb").unwrap_err(), "2:1: expected INDENT, found NAME \"b\"");
    assert!(depths(" a").unwrap_err().ends_with("found INDENT"));
    assert_eq!(depths("(a\n").unwrap_err(), "1:1: this '(' is never closed");
}

#[test]
fn each_start_rule_has_a_function_that_gets_the_state() {
    assert_eq!(parse_type_str(&Arena::new(), "a b", &Depth(7)), Ok(7));
}

//! A parser that is generated with tracing on reports what it does.

use pegasp_runtime::trace::{self, Counts};

include!(concat!(env!("OUT_DIR"), "/traced.rs"));

#[test]
fn a_generated_parser_reports_rules_backtracking_and_memo_hits() {
    let source = "a.b = c";
    let (result, trace) = trace::record(|| parse(&Arena::new(), source));
    assert_eq!(result, Ok(()));
    let expected = r#"1:1     statement matches "a.b = c"
1:1       call fails at "a"
1:1         path matches "a.b"
1:1       back 3 tokens
1:1       assignment matches "a.b = c"
1:1         path matches "a.b" (memo)
"#;
    assert_eq!(trace.steps(source).to_string(), expected);
    assert_eq!(trace.counts("path"), Counts { tried: 2, matched: 2, memo_hits: 1, backtracked: 0 });
}

//! IPython's commands among lines of Python: `%magic`, `!shell`, `x = !shell` and `name?`.
//!
//! A command need not be made of tokens, so the lines are tokenized one logical line at a time.

use crate::{FindingKind, LineIndex, Token, TokenType, tokenize_partial};

/// The magics and aliases that IPython starts with. In a cell of one line they need no `%`.
const AUTOMATIC: &str = "alias alias_magic autoawait autocall automagic autosave bookmark cat cd \
    clear code_wrap colors conda config connect_info cp debug dhist dirs doctest_mode ed edit env \
    gui hist history killbgscripts ldir less lf lk ll load load_ext loadpy logoff logon logstart \
    logstate logstop ls lsmagic lx macro magic mamba man matplotlib micromamba mkdir more mv \
    notebook page pastebin pdb pdef pdoc pfile pinfo pinfo2 pip popd pprint precision prun psearch \
    psource pushd pwd pycat pylab qtconsole quickref recall rehashx reload_ext rep rerun reset \
    reset_selective rm rmdir run save sc set_env store sx system tb time timeit unalias unload_ext \
    uv who who_ls whos xdel xmode";

/// `text`, whose lines end with LF, with `_` for each command. Every line keeps its number.
pub fn masked(text: &str) -> String {
    let mut code = String::with_capacity(text.len());
    let mut rest = text;
    let only_line = Some(text.trim_matches('\n')).filter(|line| !line.contains('\n'));
    let is_automatic = only_line.is_some_and(is_automatic);
    while !rest.is_empty() {
        let line = rest.trim_start_matches([' ', '\t', '\x0c']);
        code += &rest[..rest.len() - line.len()];
        let LogicalLine { end, command } = match is_automatic && !line.starts_with('\n') {
            true => LogicalLine::command(line, 0),
            false => LogicalLine::at_start_of(line),
        };
        code += &line[..command.unwrap_or(end)];
        if let Some(start) = command {
            code.push('_');
            code.extend(line[start..end].matches('\n'));
        }
        rest = &line[end..];
    }
    code
}

/// Whether a line is a magic without its `%`, such as `pip install numpy`.
fn is_automatic(line: &str) -> bool {
    let Some((name, arguments)) = line.split_once([' ', '\t']) else { return false };
    let rest = arguments.trim_start();
    // A variable may have the name of a magic.
    let assigns = rest.trim_start_matches(|c| "+-*/%@&|^<>".contains(c)).starts_with('=')
        || rest.starts_with([',', ':'])
        || rest.starts_with(['[', '.']) && rest.contains(" = ");
    AUTOMATIC.split(' ').any(|magic| magic == name) && !assigns && crate::parse(line).is_err()
}

struct LogicalLine {
    end: usize,
    /// Where a command starts that runs to the end.
    command: Option<usize>,
}

impl LogicalLine {
    fn at_start_of(text: &str) -> LogicalLine {
        match text.as_bytes() {
            [] | [b'#' | b'\n', ..] => return LogicalLine::python(line_end(text, 0)),
            [b'!' | b'%', b'=', ..] => {}
            [b'!' | b'%' | b'?' | b',' | b';', ..]
            | [b'/', b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80.., ..] => {
                return LogicalLine::command(text, 0);
            }
            _ => {}
        }
        // The window doubles, so that a line costs a few times its length at most.
        let mut end = line_end(text, 0);
        loop {
            match LogicalLine::within(text, end) {
                Some(line) => return line,
                None if end == text.len() => return LogicalLine::python(end),
                None => end = line_end(text, 2 * end),
            }
        }
    }

    /// The first logical line of `text`, if the bytes before `end` are enough to tell.
    fn within(text: &str, end: usize) -> Option<LogicalLine> {
        let window = &text[..end];
        let Ok((tokens, error)) = tokenize_partial(window) else {
            return Some(LogicalLine::python(text.len()));
        };
        let (mut depth, mut signs, mut last) = (0_usize, 0, None::<Token>);
        for token in &tokens {
            let follows_first_sign = signs == 1 && depth == 0 && last.is_some_and(is_sign);
            let (start, end) = (token.span.start as usize, token.span.end as usize);
            match token.exact_kind {
                TokenType::Newline => {
                    let asks = last.is_some_and(|it| it.string == "?") && is_help(&text[..start]);
                    return Some(LogicalLine { end, command: asks.then_some(0) });
                }
                TokenType::FstringMiddle | TokenType::TstringMiddle => {}
                _ => match token.string {
                    "!" if follows_first_sign => return Some(LogicalLine::command(text, start)),
                    "%" if follows_first_sign
                        && text[end..].trim_start_matches([' ', '\t']).starts_with(is_letter) =>
                    {
                        return Some(LogicalLine::command(text, start));
                    }
                    "(" | "[" | "{" => depth += 1,
                    ")" | "]" | "}" => depth = depth.saturating_sub(1),
                    "=" if depth == 0 => signs += 1,
                    _ => {}
                },
            }
            last = Some(token);
        }
        let error = error?;
        let goes_on = matches!(
            error.kind,
            FindingKind::UnclosedBracket
                | FindingKind::UnexpectedEnd
                | FindingKind::UnterminatedTripleString
                | FindingKind::UnterminatedTripleFstring
        );
        let (line, _) = LineIndex::new(window).line_and_column(error.span.start);
        let is_continued = window.split_inclusive('\n').skip(line - 1).all(is_continued);
        // A line with a bad token is the parser's to report.
        let end = line_end(text, error.span.start as usize);
        (!goes_on && !is_continued).then(|| LogicalLine::python(end))
    }

    fn python(end: usize) -> LogicalLine {
        LogicalLine { end, command: None }
    }

    /// A command takes the rest of its line, and the next one after a backslash.
    fn command(text: &str, start: usize) -> LogicalLine {
        let mut end = line_end(text, start);
        while end < text.len() && is_continued(&text[..end]) {
            end = line_end(text, end);
        }
        LogicalLine { end, command: Some(start) }
    }
}

/// The offset after the line that holds `offset`.
fn line_end(text: &str, offset: usize) -> usize {
    let rest = text.as_bytes().get(offset..).unwrap_or_default();
    memchr::memchr(b'\n', rest).map_or(text.len(), |at| offset + at + 1)
}

fn is_continued(line: &str) -> bool {
    line.ends_with("\\\n")
}

fn is_sign(token: Token) -> bool {
    token.string == "="
}

fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

/// Whether a line ends as `a.b?`, `a[0]??` and `a.*b*?` do.
fn is_help(line: &str) -> bool {
    let Some(mut target) = line.strip_suffix("??").or(line.strip_suffix('?')) else { return false };
    while let Some((before, index)) = target.strip_suffix(']').and_then(|it| it.rsplit_once('[')) {
        if index.parse::<i64>().is_err() {
            return false;
        }
        target = before;
    }
    target.trim_end_matches(char::is_numeric).ends_with(|c| is_letter(c) || c == '*')
}

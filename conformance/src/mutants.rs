//! Short pieces of real code, with slips of the kinds that people type.

use fastrand::Rng;

use crate::Case;

const MOST_LINES: usize = 12;
const FILES_SAMPLED: usize = 300;
const PIECES_PER_FILE: usize = 60;

const SPARE_WORDS: &str = "False None True and as assert async await break class continue def del \
    elif else except finally for from global if import in is lambda nonlocal not or pass raise \
    return try while with yield _ case lazy match type print x é 1 0 0x 1. 1j 1_ 's' b'y' f'{x}' \
    t'{x}' f' t\" ( ) [ ] { } ( ) , , : ; . = = == := -> * ** + - / ~ @ ! != <> | += ' \" ''' \\ \
    $ ? ... # !r";
const SPARE_LAYOUT: [&str; 9] =
    ["\n", "\n  ", "\r\n", "\r", "\\\n", "\t", "\x0c", "# type: int\n", "# type: ignore\n"];

/// `count` mutants of pieces of `cases`, each with up to `slips` slips. A seed fixes them.
pub fn mutants(cases: &[Case], count: usize, slips: usize, seed: u64) -> Vec<Case> {
    let mut rng = Rng::with_seed(seed);
    let (short, long): (Vec<&Case>, Vec<&Case>) = cases.iter().partition(|case| is_short(case));
    let mut pool: Vec<Case> = short.into_iter().cloned().collect();
    for case in rng.choose_multiple(long, FILES_SAMPLED) {
        pool.extend(valid_pieces(case, &mut rng));
    }
    pool.retain(|case| !case.bytes.is_empty() && str::from_utf8(&case.bytes).is_ok());

    let spares: Vec<&str> = SPARE_WORDS.split(' ').chain(SPARE_LAYOUT).collect();
    let mutant = |number| {
        let original = rng.choice(&pool)?;
        let mut text = String::from_utf8_lossy(&original.bytes).into_owned();
        for _ in 0..rng.usize(1..=slips) {
            text = slip(&text, spares[rng.usize(..spares.len())], &mut rng);
        }
        let name = format!("mutant {number} of {}", original.name);
        Some(Case { name, bytes: text.into_bytes(), settings: original.settings })
    };
    (1..=count).map_while(mutant).collect()
}

fn is_short(case: &Case) -> bool {
    case.bytes.len() < 1000
        && case.bytes.iter().filter(|&&byte| byte == b'\n').count() <= MOST_LINES
}

/// Runs of lines that are valid on their own, once dedented.
fn valid_pieces(case: &Case, rng: &mut Rng) -> Vec<Case> {
    let text = String::from_utf8_lossy(&case.bytes);
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let piece = |_| {
        let first = rng.usize(..lines.len());
        let code = lines[first].trim_start();
        let margin = lines[first].strip_suffix(code)?;
        let run = lines[first..].iter().take(rng.usize(1..=MOST_LINES));
        let source: String = run.map_while(|line| line.strip_prefix(margin)).collect();
        let piece = Case { name: case.name.clone(), bytes: source.into(), settings: case.settings };
        let is_code = !code.is_empty() && !code.starts_with('#');
        (is_code && is_short(&piece) && piece.parse().is_ok()).then_some(piece)
    };
    (0..lines.len().min(PIECES_PER_FILE)).filter_map(piece).collect()
}

/// The start and the text of each word and each mark, in strings and comments too.
fn words(text: &str) -> Vec<(usize, &str)> {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    let (mut words, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let letters = rest.find(|c| !is_letter(c)).unwrap_or(rest.len());
        let (word, after) = rest.split_at(letters.max(first.len_utf8()));
        if first != ' ' {
            words.push((text.len() - rest.len(), word));
        }
        rest = after;
    }
    words
}

fn slip(text: &str, spare: &str, rng: &mut Rng) -> String {
    let words = words(text);
    let (Some(&(start, word)), Some(&(_, other))) = (rng.choice(&words), rng.choice(&words)) else {
        return spare.to_owned();
    };
    let (before, after) = (&text[..start], &text[start + word.len()..]);
    let (above, line) = text.split_at(before.rfind('\n').map_or(0, |end| end + 1));
    match rng.usize(..14) {
        0..3 => [before, after].concat(),
        3 | 4 => [before, spare, after].concat(),
        5 => [before, spare, " ", word, after].concat(),
        6 => [before, word, " ", spare, " ", after].concat(),
        7 => [before, word, spare, after].concat(),
        8 => [before, word, " ", other, after].concat(),
        9 => [before, &word[..word.floor_char_boundary(word.len() - 1)], after].concat(),
        10 => [before, word].concat(),
        11 => [above, if rng.bool() { " " } else { "\t" }, line].concat(),
        12 => [above, line.strip_prefix("  ").unwrap_or(line)].concat(),
        _ => [above, line.split_once('\n').map_or("", |(_, below)| below)].concat(),
    }
}

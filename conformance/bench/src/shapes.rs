//! Generated sources, the same on every run, in shapes that are real but unlike most code.

use fastrand::Rng;

/// A kind of source that can be made at any size.
pub struct Shape {
    pub name: &'static str,
    /// The size at which it is compared with Ruff.
    pub bytes: usize,
    pub make: fn(bytes: usize) -> String,
}

pub const ORDINARY: Shape = Shape { name: "ordinary", bytes: 2_000_000, make: ordinary };

pub const ALL: [Shape; 6] = [
    ORDINARY,
    Shape { name: "literal-table", bytes: 20_000_000, make: literal_table },
    Shape { name: "f-strings", bytes: 2_000_000, make: f_strings },
    Shape { name: "non-ascii", bytes: 2_000_000, make: non_ascii },
    Shape { name: "crlf", bytes: 2_000_000, make: |bytes| ordinary(bytes).replace('\n', "\r\n") },
    Shape { name: "tabs", bytes: 2_000_000, make: |bytes| ordinary(bytes).replace("    ", "\t") },
];

const NAMES: &str = "i n key self item path value result options request timeout encoding \
    max_length is_active default_factory parent_node _cache get_queryset HTTPError x";
const WORDS: &str = "the a of is not to file value must be given returns when each first line \
    cannot found expected instead invalid argument";
const FOREIGN_NAMES: &str = "größe données значение 名前 结果 año σύνολο 개수 data key";
const FOREIGN_WORDS: &str = "файл не найден значение должно быть ファイル が 見つかりません 请输入 \
    有效的 数值 파일을 찾을 수 없습니다 αρχείο δεν βρέθηκε الملف غير موجود फ़ाइल नहीं größer déjà 🙂";

// In a template, `$n` is a name, `$e` an expression, `$w` a few words and `$i` an integer.
const EXPRESSIONS: &[&str] = &[
    "$n",
    "$n",
    "$n",
    "$n",
    "$n",
    "$n.$n",
    "$n.$n",
    "self.$n",
    "self.$n",
    "$i",
    "None",
    "'$w'",
    "$n($e)",
    "$n.$n($e, $n=$e)",
    "$n[$e]",
    "$n + $n * $i",
    "[$e, $e]",
    "{'$n': $e}",
    "[$e for $n in $n if $n]",
    "($e if $n else $e)",
];
const STATEMENTS: &[&str] = &[
    "$n = $e",
    "$n = $e",
    "self.$n = $e",
    "$n.$n($e)",
    "$n, $n = $e",
    "$n += $e",
    "return $e",
    "raise $n('$w')",
    "# $w $w",
    "$n: int = $e",
];
const HEADERS: &[&str] = &[
    "if $e:",
    "if $n is not None and $n < $i:",
    "for $n in $e:",
    "while not $e:",
    "with $e as $n:",
];

struct Writer {
    rng: Rng,
    names: Vec<&'static str>,
    words: Vec<&'static str>,
    text: String,
}

impl Writer {
    fn new(names: &'static str, words: &'static str) -> Writer {
        let list = |text: &'static str| text.split_whitespace().collect();
        let (names, words) = (list(names), list(words));
        Writer { rng: Rng::with_seed(1), names, words, text: String::new() }
    }

    fn fill(&mut self, template: &str) {
        let mut pieces = template.split('$');
        self.text.extend(pieces.next());
        for piece in pieces {
            let (hole, rest) = piece.split_at(1);
            match hole {
                "n" => self.text.extend(self.rng.choice(&self.names).copied()),
                "e" => self.fill_any(EXPRESSIONS),
                "i" => {
                    let digits = self.rng.u32(1..7);
                    self.text += &self.rng.u32(..10u32.pow(digits)).to_string();
                }
                _ => {
                    for place in 0..self.rng.usize(1..6) {
                        self.text += if place > 0 { " " } else { "" };
                        self.text.extend(self.rng.choice(&self.words).copied());
                    }
                }
            }
            self.text += rest;
        }
    }

    fn fill_any(&mut self, templates: &[&str]) {
        let template = templates[self.rng.usize(..templates.len())];
        self.fill(template);
    }

    fn line(&mut self, depth: usize, templates: &[&str]) {
        self.text += &"    ".repeat(depth);
        self.fill_any(templates);
        self.text.push('\n');
    }

    fn block(&mut self, depth: usize, statements: &[&str]) {
        for _ in 0..self.rng.usize(..4) {
            if depth < 5 && self.rng.usize(..4) == 0 {
                self.line(depth, HEADERS);
                self.block(depth + 1, statements);
            } else {
                self.line(depth, statements);
            }
        }
        // A block needs one line that is no comment.
        self.line(depth, &statements[..4]);
    }

    fn classes(mut self, bytes: usize, statements: &[&str]) -> String {
        while self.text.len() < bytes {
            self.fill("\nclass $n($n):\n    \"\"\"$w $w.\n\n    $w $w $w.\n    \"\"\"\n");
            for _ in 0..self.rng.usize(1..5) {
                self.fill("\n    def $n(self, $n1, $n2=$e):\n        \"\"\"$w $w $w.\"\"\"\n");
                self.block(2, statements);
            }
        }
        self.text
    }
}

fn ordinary(bytes: usize) -> String {
    Writer::new(NAMES, WORDS).classes(bytes, STATEMENTS)
}

fn f_strings(bytes: usize) -> String {
    let statements = [
        r#"$n = f"$w {$n} $w {$n.$n!r}: {$n[$i]}""#,
        r#"$n.$n(f"{$n:>{$n}} $w {$n:.2f} {{$w}}\n")"#,
        r#"raise $n(f"$w {$n=} $w " f"{$n($n)} $w")"#,
        r#"return f"{$n}/{self.$n}/{', '.join($n)}""#,
    ];
    Writer::new(NAMES, WORDS).classes(bytes, &statements)
}

fn non_ascii(bytes: usize) -> String {
    let statements = [
        "$n = '$w $w $w'",
        "$n.append(('$w', \"$w $w\"))  # $w $w",
        "$n['$w'] = $e",
        "raise ValueError('$w $w')",
        "# $w $w $w",
    ];
    Writer::new(FOREIGN_NAMES, FOREIGN_WORDS).classes(bytes, &statements)
}

fn literal_table(bytes: usize) -> String {
    let rows = [
        "$i: ($i, $i.$i, '$w', None),",
        "'$n': [$i, -$i, $i, $i, 0x$i, True],",
        "($i, $i): {'$n': '$w', '$n': $i.$ie-3, '$n': b'\\x00$n'},",
    ];
    let mut writer = Writer::new(NAMES, WORDS);
    writer.fill("TABLE = {\n");
    while writer.text.len() < bytes {
        writer.line(1, &rows);
    }
    writer.text + "}\n"
}

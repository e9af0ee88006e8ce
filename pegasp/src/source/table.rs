//! What the byte sequences of an encoding stand for.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

/// The sequences of an encoding that extends ASCII. Each is keyed by its bytes as one number.
#[derive(Clone, Default)]
pub(super) struct Table {
    /// Sequences of one or two bytes that stand for one character.
    common: Vec<Option<char>>,
    /// Those of three bytes, and those that stand for two characters.
    rare: HashMap<u32, String>,
    /// GB 18030's sequences of four bytes: ranges of their numbers, each with its first character.
    ranges: Vec<(RangeInclusive<u32>, u32)>,
    /// Whether a Hangul syllable can be spelt out in eight bytes, as in EUC-KR.
    pub spells_hangul: bool,
    /// The way back, in order. It is made when text is first encoded.
    keys: OnceLock<Vec<(char, u32)>>,
}

impl Table {
    /// Adds a line of `codecs.txt`, whose numbers are hexadecimal. It is one of:
    ///
    /// - `KEY CHARACTERS`, one character for each sequence from `KEY` on;
    /// - `KEY=TEXT`, for one sequence;
    /// - `FIRST-LAST CODE`, for a range of four-byte sequences.
    pub fn add(&mut self, line: &str) {
        let hex = |digits| u32::from_str_radix(digits, 16).expect("codecs.txt is well formed");
        let (key, rest) = line.split_at(line.find([' ', '=', '-']).unwrap_or_default());
        let (key, (separator, text)) = (hex(key), rest.split_at(1));
        match (separator, text.split_once(' ')) {
            ("-", Some((last, code))) => self.ranges.push((key..=hex(last), hex(code))),
            ("=", _) => self.rare.extend([(key, text.to_owned())]),
            _ if key > 0xffff => self.rare.extend((key..).zip(text.chars().map(String::from))),
            _ => {
                for (key, c) in (key as usize..).zip(text.chars()) {
                    self.common.resize(self.common.len().max(key + 1), None);
                    self.common[key] = Some(c);
                }
            }
        }
    }

    /// Decodes up to the first bad byte, and gives the bytes from there on.
    pub fn decode_valid_start<'s>(&self, mut bytes: &'s [u8], text: &mut String) -> &'s [u8] {
        while let Some(length) = self.decode_sequence(bytes, text) {
            bytes = &bytes[length..];
        }
        bytes
    }

    /// The shortest sequence for a character.
    pub fn encode(&self, character: char) -> Option<Vec<u8>> {
        if character.is_ascii() {
            return Some(vec![character as u8]);
        }
        let keys = self.keys.get_or_init(|| {
            let common = (0..).zip(&self.common).filter_map(|(key, &it)| Some((it?, key)));
            let rare = self.rare.iter().filter_map(|(&key, text)| Some((text.parse().ok()?, key)));
            let mut keys: Vec<(char, u32)> = common.chain(rare).collect();
            keys.sort_unstable();
            keys
        });
        let at = keys.partition_point(|&(other, _)| other < character);
        if let Some(&(_, key)) = keys.get(at).filter(|found| found.0 == character) {
            return Some(key.to_be_bytes().into_iter().skip_while(|&byte| byte == 0).collect());
        }
        let number = self.ranges.iter().find_map(|(numbers, first)| {
            let number = numbers.start() + u32::from(character).checked_sub(*first)?;
            numbers.contains(&number).then_some(number)
        })?;
        let digits = [number / 12600, number / 1260 % 10, number / 10 % 126, number % 10];
        Some(
            digits
                .iter()
                .zip([0x81, b'0', 0x81, b'0'])
                .map(|(&it, zero)| zero + it as u8)
                .collect(),
        )
    }

    /// Decodes the first sequence, and gives its length.
    pub fn decode_sequence(&self, bytes: &[u8], text: &mut String) -> Option<usize> {
        let key = |length| {
            Some(bytes.get(..length)?.iter().fold(0, |key, &byte| key << 8 | u32::from(byte)))
        };
        let common = |length| Some(((*self.common.get(key(length)? as usize)?)?, length));
        let character = match *bytes {
            [byte @ 0..=0x7f, ..] => Some((byte.into(), 1)),
            [0xa4, 0xd4, 0xa4, initial, 0xa4, vowel, 0xa4, last, ..] if self.spells_hangul => {
                Some((spelt_hangul(initial, vowel, last)?, 8))
            }
            _ => common(1).or_else(|| common(2)).or_else(|| Some((self.four_bytes(bytes)?, 4))),
        };
        if let Some((character, length)) = character {
            text.push(character);
            return Some(length);
        }
        let (rare, length) = (2..=3).find_map(|n| Some((self.rare.get(&key(n)?)?, n)))?;
        text.push_str(rare);
        Some(length)
    }

    fn four_bytes(&self, bytes: &[u8]) -> Option<char> {
        let mut number = 0;
        let places = [0x81..=0xfe, b'0'..=b'9'].into_iter().cycle();
        for (byte, allowed) in bytes.get(..4)?.iter().zip(places) {
            let digit = allowed.contains(byte).then(|| byte - allowed.start())?;
            number = number * allowed.len() as u32 + u32::from(digit);
        }
        let at = self.ranges.partition_point(|(numbers, _)| *numbers.end() < number);
        let (numbers, first) = self.ranges.get(at)?;
        char::from_u32(first + number.checked_sub(*numbers.start())?)
    }
}

/// The syllable of three letters, each given by its second byte.
fn spelt_hangul(initial: u8, vowel: u8, last: u8) -> Option<char> {
    let index = |letters: &str, byte: u8| {
        let letter = u32::from('ㄱ') + u32::from(byte.checked_sub(0xa1)?);
        letters.chars().position(|c| u32::from(c) == letter).map(|at| at as u32)
    };
    let initial = index("ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ", initial)?;
    let vowel = index("ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ", vowel)?;
    let last = index("\u{3164}ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ", last)?;
    char::from_u32(u32::from('가') + (initial * 21 + vowel) * 28 + last)
}

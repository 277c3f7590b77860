//! From a line to words and numbers.

use crate::error::Cause;
use uvn_kernel::algebra::Point3;

/// White space, or the padding and end-of-file marks that old programs leave.
#[inline(always)]
pub(super) fn is_blank(byte: u8) -> bool {
    byte <= b' '
}

const POWERS_OF_TEN: [u64; 9] =
    [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

/// A line, and how far it has been read.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    line: &'a [u8],
    at: usize,
}

impl<'a> Words<'a> {
    #[inline(always)]
    pub(super) fn new(line: &'a [u8]) -> Self {
        Self { line, at: 0 }
    }

    #[inline(always)]
    fn peek(self) -> Option<u8> {
        self.line.get(self.at).copied()
    }

    /// Passes `byte` if it comes right here.
    #[inline(always)]
    pub(super) fn eat(&mut self, byte: u8) -> bool {
        let is_here = self.peek() == Some(byte);
        self.at += usize::from(is_here);
        is_here
    }

    /// Whether these letters come right here, in either case. They must be given in lower case.
    #[inline(always)]
    pub(super) fn opens_with<const N: usize>(self, keyword: &[u8; N]) -> bool {
        let here = self.line[self.at..].first_chunk::<N>();
        here.is_some_and(|here| here.map(|byte| byte | 0x20) == *keyword)
    }

    /// Passes them if they do.
    #[inline(always)]
    pub(super) fn eat_keyword<const N: usize>(&mut self, keyword: &[u8; N]) -> bool {
        let is_here = self.opens_with(keyword);
        self.at += if is_here { N } else { 0 };
        is_here
    }

    #[inline(always)]
    pub(super) fn skip_rest(&mut self) {
        self.at = self.line.len();
    }

    #[inline(always)]
    fn skip_while(&mut self, passes: impl Fn(u8) -> bool) {
        while self.peek().is_some_and(&passes) {
            self.at += 1;
        }
    }

    /// Whether anything but a comment is left.
    #[inline(always)]
    pub(super) fn has_more(&mut self) -> bool {
        self.skip_while(is_blank);
        self.peek().is_some_and(|next| next != b'#')
    }

    #[inline(always)]
    pub(super) fn is_at_word_end(self) -> bool {
        self.peek().is_none_or(|next| is_blank(next) || next == b'#')
    }

    /// The next word, which is empty at the end of the line.
    #[inline(always)]
    pub(super) fn word(&mut self) -> &'a [u8] {
        self.skip_while(is_blank);
        let start = self.at;
        self.skip_while(|byte| !is_blank(byte));
        &self.line[start..self.at]
    }

    /// All that is left, as a name that may hold spaces.
    #[inline(always)]
    pub(super) fn rest(self) -> &'a [u8] {
        self.line[self.at..].trim_ascii()
    }

    /// The same, for showing.
    pub(super) fn name(self) -> String {
        String::from_utf8_lossy(self.rest()).into_owned()
    }

    /// The error for a next word that is not `what`.
    #[cold]
    pub(super) fn expected(mut self, what: &'static str) -> Cause {
        Cause::expected(what, self.word())
    }

    /// The next word if it is a number, be that NaN or infinite.
    #[inline(always)]
    pub(super) fn try_number(&mut self) -> Option<f64> {
        self.skip_while(is_blank);
        let start = self.at;
        if let Some(number) = self.short_decimal() {
            return Some(number);
        }
        let (number, length) = any_number(&self.line[start..]);
        self.at = start + length;
        (length > 0).then_some(number)
    }

    /// The next word, which must be a finite number.
    #[inline(always)]
    pub(super) fn number(&mut self) -> Result<f64, Cause> {
        let before = *self;
        let number = self.try_number().filter(|number| number.is_finite());
        number.ok_or_else(|| before.expected("a finite number such as -1.5"))
    }

    #[inline(always)]
    pub(super) fn point(&mut self) -> Result<Point3, Cause> {
        Ok(Point3::new(self.number()?, self.number()?, self.number()?))
    }

    /// The whole number right here. The word goes on after it if it has more than 16 digits.
    #[inline(always)]
    pub(super) fn integer(&mut self) -> Option<i64> {
        let sign = match self.peek()? {
            b'-' => -1,
            b'+' => 1,
            _ => return self.magnitude(),
        };
        self.at += 1;
        Some(sign * self.magnitude()?)
    }

    #[inline(always)]
    fn magnitude(&mut self) -> Option<i64> {
        match self.digits() {
            (_, 0) => None,
            (high, 8) => {
                let (low, count) = self.digits();
                Some((high * POWERS_OF_TEN[count] + low) as i64)
            }
            (value, _) => Some(value as i64),
        }
    }

    /// What most files hold. Its digits and its power of ten are exact, so one division rounds it right.
    #[inline(always)]
    fn short_decimal(&mut self) -> Option<f64> {
        let sign = u64::from(self.eat(b'-')) << 63;
        let (mut whole, start) = (0_u64, self.at);
        while let Some(digit @ b'0'..=b'9') = self.peek() {
            whole = whole.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
            self.at += 1;
        }
        let count = self.at - start;
        let (fraction, places) = if self.eat(b'.') { self.digits() } else { (0, 0) };
        ((1..8).contains(&count) && self.is_at_word_end()).then(|| {
            let scale = POWERS_OF_TEN[places];
            let magnitude = (whole * scale + fraction) as i64 as f64 / scale as i64 as f64;
            f64::from_bits(magnitude.to_bits() | sign)
        })
    }

    /// Passes up to eight digits at once, and gives their value and their count.
    #[inline(always)]
    fn digits(&mut self) -> (u64, usize) {
        const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
        let digits = self.next_eight() ^ (EACH_BYTE * u64::from(b'0'));
        let above_nine = (digits.wrapping_add(EACH_BYTE * 0x76) | digits) & (EACH_BYTE * 0x80);
        let count = above_nine.trailing_zeros() / 8;
        self.at += count as usize;
        // The shift leaves leading zeros. Then neighbours merge: into twos, fours and all eight.
        let ones = digits.unbounded_shl(64 - 8 * count);
        let twos = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        (fours.wrapping_mul(10_000 << 32 | 1) >> 32, count as usize)
    }

    /// With the first in the lowest byte, and zeros past the end of the line.
    #[inline(always)]
    fn next_eight(self) -> u64 {
        let rest = &self.line[self.at..];
        match (rest.first_chunk(), self.line.last_chunk()) {
            (Some(&bytes), _) => u64::from_le_bytes(bytes),
            (None, Some(&bytes)) => {
                u64::from_le_bytes(bytes).unbounded_shr(64 - 8 * rest.len() as u32)
            }
            (None, None) => rest.iter().rfold(0, |bytes, &byte| bytes << 8 | u64::from(byte)),
        }
    }
}

/// The number that the text opens with, and its length, which is zero unless a whole word is one.
#[inline(never)]
fn any_number(text: &[u8]) -> (f64, usize) {
    let is_word = |&(_, at): &(f64, usize)| Words { line: text, at }.is_at_word_end();
    fast_float2::parse_partial(text)
        .ok()
        .filter(is_word)
        .or_else(|| with_comma(text))
        .unwrap_or_default()
}

/// A number with a decimal comma, as programs write it that heed their user's language.
#[cold]
fn with_comma(text: &[u8]) -> Option<(f64, usize)> {
    let word = Words::new(text).word();
    let comma = memchr::memchr(b',', word)?;
    word.get(comma + 1).filter(|next| next.is_ascii_digit())?;
    let pointed = [&word[..comma], b".", &word[comma + 1..]].concat();
    Some((fast_float2::parse(pointed).ok()?, word.len()))
}

//! XML as a run of tags. 3MF keeps all that matters in attributes.

use quick_xml::XmlVersion;
use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::QName;
use quick_xml::reader::Reader;

use crate::error::{Cause, Place, ReadError};

pub(super) enum Tag<'a> {
    Start(Element<'a>),
    /// The name, without its prefix.
    End(&'a [u8]),
}

/// Passes on each tag. An empty element gives both. Fails if the text ends inside an element.
pub(super) fn for_each_tag(
    text: &[u8],
    mut visit: impl FnMut(Tag<'_>) -> Result<(), Cause>,
) -> Result<(), ReadError> {
    const DEEPEST: usize = 1000;
    let text = String::from_utf8_lossy(text);
    let (mut reader, mut depth, text) = (Reader::from_str(&text), 0, text.as_bytes());
    loop {
        let step = match reader.read_event() {
            Ok(Event::Empty(tag)) => visit(Tag::Start(Element(&tag)))
                .and_then(|()| visit(Tag::End(tag.local_name().into_inner().as_bytes()))),
            Ok(Event::Start(_)) if depth == DEEPEST => Err(malformed("elements nested too deeply")),
            Ok(Event::Start(tag)) => {
                depth += 1;
                visit(Tag::Start(Element(&tag)))
            }
            Ok(Event::End(tag)) => {
                depth -= 1;
                visit(Tag::End(tag.local_name().into_inner().as_bytes()))
            }
            Ok(Event::Eof) if depth == 0 => return Ok(()),
            Ok(Event::Eof) => Err(Cause::CutOff("the end of its XML".into())),
            Ok(_) => Ok(()),
            Err(cause) => Err(malformed(cause)),
        };
        step.map_err(|cause| {
            let before = text.get(..reader.buffer_position() as usize).unwrap_or(text);
            cause.at(Place::Line(1 + memchr::memchr_iter(b'\n', before).count()))
        })?;
    }
}

fn malformed(cause: impl ToString) -> Cause {
    let cause: String = cause.to_string().chars().filter(|it| !it.is_control()).take(100).collect();
    Cause::Expected { what: "well-formed XML", found: format!("this: {cause}") }
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a>(&'a BytesStart<'a>);

impl<'a> Element<'a> {
    /// Without its prefix, which each file chooses for itself.
    pub(super) fn name(self) -> &'a [u8] {
        self.0.local_name().into_inner().as_bytes()
    }

    /// The values of these attributes, whatever their prefixes, in one pass.
    #[inline]
    pub(super) fn values<const N: usize>(
        self,
        names: [&'static str; N],
    ) -> Result<[Value<'a>; N], Cause> {
        let mut values = names.map(|name| Value { name, bytes: None });
        for attribute in self.0.attributes().with_checks(false) {
            let Attribute { key, value } = attribute.map_err(malformed)?;
            let key =
                key.into_inner().as_bytes().rsplit(|&byte| byte == b':').next().unwrap_or_default();
            // A reader of a slice only ever borrows.
            if let std::borrow::Cow::Borrowed(text) = value
                && let Some(wanted) = values.iter_mut().find(|it| it.name.as_bytes() == key)
            {
                wanted.bytes = Some(text.as_bytes());
            }
        }
        Ok(values)
    }
}

/// An attribute, which may be absent.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    name: &'static str,
    bytes: Option<&'a [u8]>,
}

impl<'a> Value<'a> {
    /// As it stands in the file, and empty if absent.
    pub(super) fn raw(self) -> &'a [u8] {
        self.bytes.unwrap_or_default().trim_ascii()
    }

    /// With its entities resolved, unless they are malformed.
    pub(super) fn text(self) -> String {
        let raw = String::from_utf8_lossy(self.bytes.unwrap_or_default());
        let attribute = Attribute { key: QName(self.name), value: raw.clone() };
        let text = attribute.normalized_value(XmlVersion::Implicit1_0);
        format!("{:.1024}", text.as_deref().unwrap_or(&raw))
    }

    #[inline]
    pub(super) fn number(self) -> Result<f64, Cause> {
        finite(self.raw()).ok_or_else(|| self.expected("a finite number such as -1.5"))
    }

    /// Numbers with blanks between them.
    pub(super) fn numbers(self) -> Result<Vec<f64>, Cause> {
        let words = self.raw().split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        words.map(finite).collect::<Option<_>>().ok_or_else(|| self.expected("finite numbers"))
    }

    #[inline]
    pub(super) fn index(self) -> Result<u32, Cause> {
        self.try_index().ok_or_else(|| self.expected("an index"))
    }

    #[inline]
    pub(super) fn try_index(self) -> Option<u32> {
        let digits = self.raw().strip_prefix(b"+").unwrap_or(self.raw());
        let append = |sum: u32, digit: &u8| {
            sum.checked_mul(10)?.checked_add(char::from(*digit).to_digit(10)?)
        };
        digits.iter().try_fold(0, append).filter(|_| !digits.is_empty())
    }

    #[cold]
    pub(super) fn expected(self, what: &'static str) -> Cause {
        let (name, value) = (self.name, String::from_utf8_lossy(self.raw()));
        let found = match self.bytes {
            Some(_) => format!("{name}={:?}", format!("{value:.40}")),
            None => format!("no attribute {name}"),
        };
        Cause::Expected { what, found }
    }
}

#[inline]
fn finite(word: &[u8]) -> Option<f64> {
    fast_float2::parse(word).ok().filter(|number: &f64| number.is_finite())
}

/// Any text, as the value of an attribute. What XML cannot hold becomes U+FFFD.
pub(super) fn escaped(text: &str) -> String {
    let mut value = String::new();
    for letter in quick_xml::escape::escape(text).chars() {
        match letter {
            '\t' | '\n' | '\r' => value += &format!("&#{};", u32::from(letter)),
            ..' ' | '\u{fffe}' | '\u{ffff}' => value.push(char::REPLACEMENT_CHARACTER),
            _ => value.push(letter),
        }
    }
    value
}

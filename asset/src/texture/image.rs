//! A texture's image, which stays encoded until its pixels are needed.

use std::any::Any;
use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use uvn_kernel::{Error, Result};

use crate::error::{LoadCause, LoadError, plain_text};
use crate::image::{Image, decode, is_cut_off, measure};
use crate::memory::ensure_room;
use crate::options::Limits;

/// An image as a model holds it: as pixels, or as the bytes of a file. Clones share it.
#[derive(Clone)]
pub struct TextureImage(Arc<Shared>);

struct Shared {
    name: String,
    size: [u32; 2],
    source: Source,
    prepared: OnceLock<Arc<dyn Any + Send + Sync>>,
}

#[derive(PartialEq)]
enum Source {
    Pixels(Image),
    Encoded(Vec<u8>),
    /// The colours of one image, or white, with the opacity that another gives.
    Masked(Option<TextureImage>, TextureImage),
}

impl TextureImage {
    fn new(name: String, size: [u32; 2], source: Source) -> Self {
        Self(Arc::new(Shared { name, size, source, prepared: OnceLock::new() }))
    }

    /// The bytes of an image file, of which only the header is read now. `name` is for messages.
    /// Fails if the header is malformed or of an unknown format.
    pub fn from_encoded(name: impl Into<String>, bytes: Vec<u8>) -> Result<Self> {
        let image = Self::within(name.into(), bytes, &Limits::default());
        image.map_err(|cause| cause.in_file(None).into())
    }

    pub(crate) fn within(name: String, bytes: Vec<u8>, limits: &Limits) -> Result<Self, LoadCause> {
        Ok(Self::new(name, measure(&bytes, limits)?, Source::Encoded(bytes)))
    }

    /// The colours of one image with the alpha of another, or with its grey level if it has none.
    pub(crate) fn masked(colors: Option<Self>, opacity: Self) -> Self {
        let Shared { name, size, .. } = &*colors.as_ref().unwrap_or(&opacity).0;
        Self::new(name.clone(), *size, Source::Masked(colors, opacity))
    }

    /// What the model calls it. That may be empty.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The width and the height.
    pub fn size(&self) -> [u32; 2] {
        self.0.size
    }

    /// The bytes of the file that it came from, if it came from one.
    pub fn encoded(&self) -> Option<&[u8]> {
        match &self.0.source {
            Source::Encoded(bytes) => Some(bytes),
            Source::Pixels(_) | Source::Masked(..) => None,
        }
    }

    /// The pixels, which are decoded anew each time. Fails if the file is damaged past its header,
    /// or memory runs out.
    pub fn decode(&self) -> Result<Cow<'_, Image>> {
        match &self.0.source {
            Source::Pixels(image) => Ok(Cow::Borrowed(image)),
            Source::Encoded(bytes) => decode(bytes).map(Cow::Owned).map_err(|cause| match cause {
                LoadCause::Geometry(error) => error,
                cause => Error::from(cause.in_file(None)),
            }),
            Source::Masked(colors, opacity) => {
                with_opacity(colors.as_ref(), opacity).map(Cow::Owned)
            }
        }
    }

    /// As [`decode`](Self::decode), but a damaged file gives the warning that says so.
    #[doc(hidden)]
    pub fn decode_or_warn(&self) -> Result<Result<Cow<'_, Image>, String>> {
        match self.decode() {
            Err(damage) if damage.downcast_ref::<LoadError>().is_some() => Ok(Err(plain_text(
                &format!("cannot use the texture \"{:.300}\": {damage}", self.name()),
            ))),
            decoded => decoded.map(Ok),
        }
    }

    /// Its own bytes if they are PNG. One that cannot be decoded adds a warning.
    pub(crate) fn to_png(&self, warnings: &mut Vec<String>) -> Result<Option<Cow<'_, [u8]>>> {
        if let Some(bytes) = self.encoded().filter(|bytes| bytes.starts_with(b"\x89PNG")) {
            return Ok(Some(bytes.into()));
        }
        let mut bytes = Vec::new();
        match self.decode_or_warn()? {
            Ok(image) => image.write_png(&mut bytes)?,
            Err(warning) => warnings.push(warning),
        }
        Ok((!bytes.is_empty()).then_some(bytes.into()))
    }

    /// Whether a file of it ends early in a way that decoding would not report.
    pub(crate) fn is_cut_off(&self) -> bool {
        match &self.0.source {
            Source::Pixels(_) => false,
            Source::Encoded(bytes) => is_cut_off(bytes),
            Source::Masked(colors, opacity) => colors.iter().chain([opacity]).any(Self::is_cut_off),
        }
    }

    /// What tells this image from all others for as long as it lives.
    pub(crate) fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// Where a renderer keeps what it makes of the pixels, so that all clones share that.
    #[doc(hidden)]
    pub fn prepared(&self) -> &OnceLock<Arc<dyn Any + Send + Sync>> {
        &self.0.prepared
    }
}

fn with_opacity(colors: Option<&TextureImage>, opacity: &TextureImage) -> Result<Image> {
    let [width, height] = colors.unwrap_or(opacity).size();
    let mask = opacity.decode()?;
    ensure_room(width as usize * height as usize, 4, "a texture")?;
    let mut image = match colors {
        Some(colors) => colors.decode()?.into_owned(),
        None => mask.map(|_| [u8::MAX; 4]),
    };
    let has_alpha = mask.pixels().iter().any(|pixel| pixel[3] < u8::MAX);
    let channel = if has_alpha { 3 } else { 1 };
    for (y, row) in (0..).zip(image.pixels_mut().chunks_mut(width as usize)) {
        for (x, pixel) in (0..).zip(row) {
            let level = mask.get(x * mask.width() / width, y * mask.height() / height);
            pixel[3] = level.map_or(u8::MAX, |level| level[channel]);
        }
    }
    Ok(image)
}

impl From<Image> for TextureImage {
    fn from(image: Image) -> Self {
        Self::new(String::new(), [image.width(), image.height()], Source::Pixels(image))
    }
}

/// Two are equal if their pixels are, however they hold them.
impl PartialEq for TextureImage {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || self.size() == other.size()
                && (self.0.source == other.0.source || self.decode() == other.decode())
    }
}

impl fmt::Debug for TextureImage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.size();
        write!(f, "TextureImage({:?}, {width}x{height})", self.name())
    }
}

//! What vertices carry beyond what a mesh has room for.

/// What the values at a part's vertices stand for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Attribute {
    /// Where the vertex is.
    Position,
    /// The way that the surface faces.
    Normal,
    /// The way that u grows, and a sign for v, as in glTF.
    Tangent,
    /// A set of texture coordinates. Set 0 is the mesh's own.
    Uv(u32),
    /// A set of linear colours. Set 0 is the mesh's own.
    Color(u32),
    /// Something that only its author knows, by its name in the file.
    Custom(String),
}

/// The type that a file gives a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they are Rust's own names")]
pub enum Number {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    F32,
    F64,
}

/// A few numbers for each vertex of a part, held in as little room as the file gave them.
#[derive(Clone, Debug, PartialEq)]
pub struct Property {
    /// What they stand for.
    pub attribute: Attribute,
    number: Number,
    width: usize,
    bytes: Vec<u8>,
}

impl Property {
    /// A property of `width` numbers a vertex, without any yet.
    pub fn new(attribute: Attribute, number: Number, width: usize) -> Self {
        Self { attribute, number, width, bytes: Vec::new() }
    }

    /// The type of its numbers.
    pub fn number(&self) -> Number {
        self.number
    }

    /// How many numbers each vertex has.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Adds a number, as its type holds it.
    #[inline]
    pub fn push(&mut self, value: f64) {
        self.bytes.extend_from_slice(&self.number.encode(value)[..self.number.size()]);
    }

    /// The numbers of one vertex after another.
    pub fn values(&self) -> impl ExactSizeIterator<Item = f64> {
        self.bytes.chunks_exact(self.number.size()).map(|bytes| self.number.decode(bytes))
    }

    /// The property of these of its vertices.
    pub(crate) fn of_vertices(&self, vertices: &[u32]) -> Self {
        let size = self.width * self.number.size();
        let bytes =
            vertices.iter().flat_map(|&vertex| &self.bytes[vertex as usize * size..][..size]);
        Self { attribute: self.attribute.clone(), bytes: bytes.copied().collect(), ..*self }
    }

    /// The numbers of one vertex. There are none past the last.
    pub fn at(&self, vertex: usize) -> impl Iterator<Item = f64> {
        let numbers = self.bytes.chunks_exact(self.number.size());
        numbers.skip(vertex * self.width).take(self.width).map(|bytes| self.number.decode(bytes))
    }
}

macro_rules! impl_number {
    ($($name:ident $type:ty),*) => {
        impl Number {
            /// How many bytes it takes.
            #[inline]
            pub fn size(self) -> usize {
                match self {
                    $(Self::$name => size_of::<$type>(),)*
                }
            }

            /// The number that the little-endian `bytes` start with. They must hold one.
            #[inline]
            pub(crate) fn decode(self, bytes: &[u8]) -> f64 {
                match self {
                    $(Self::$name => <$type>::from_le_bytes(bytes.as_chunks().0[0]) as f64,)*
                }
            }

            /// The little-endian bytes of the nearest such number, and then zeros.
            #[inline]
            pub(crate) fn encode(self, value: f64) -> [u8; 8] {
                let mut bytes = [0; 8];
                match self {
                    $(Self::$name => bytes.as_chunks_mut().0[0] = (value as $type).to_le_bytes(),)*
                }
                bytes
            }
        }
    };
}

impl_number!(I8 i8, U8 u8, I16 i16, U16 u16, I32 i32, U32 u32, I64 i64, F32 f32, F64 f64);

//! Fonts: a scene's own, the look-alikes that we carry, and those that the system or the host supplies.

mod fallback;
mod lookalike;
mod shelf;

use std::fmt;
use std::sync::{Arc, Weak};

use emberglass_formats::Cause;
use emberglass_formats::files::Bytes;
pub(crate) use fallback::{Fallback, Need};
use read_fonts::model::{self, Blob};

use crate::{Error, limits};

/// The parser's and the shaper's tables for a font, beside its bytes.
const PARSER_BYTES: u64 = 1 << 20;

/// A checked font. It is cheap to clone, and equal to another of the same bytes and namespace.
#[derive(Clone)]
pub struct Font {
    source: Arc<Source>,
    substitute: Option<&'static str>,
    pub(crate) fit: Fit,
}

/// Makes a look-alike take the room of the font that it stands in for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Fit {
    /// Scales the glyphs.
    pub size: f32,
    /// The original's ascender, descender and row height, in ems.
    pub line: Option<[f32; 3]>,
}

impl Fit {
    const NONE: Self = Self { size: 1.0, line: None };
}

struct Source {
    namespace: String,
    name: String,
    bytes: Blob,
    /// The face's place in a collection.
    index: u32,
    face: model::Font,
}

impl Font {
    /// Checks a TrueType or OpenType file, or the first face of a collection. Errors call it `name`.
    pub fn new(namespace: &str, name: &str, bytes: impl Into<Bytes>) -> Result<Self, Error> {
        let bytes: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(bytes.into());
        Self::parse(namespace, name, bytes.into(), 0)
    }

    /// The bytes that it keeps alive, with a generous allowance for the parser's tables.
    pub fn held_bytes(&self) -> u64 {
        self.source.bytes.len() as u64 + PARSER_BYTES
    }

    /// The family's name, when this is a look-alike that stands in for the font that was asked for.
    pub fn substitute(&self) -> Option<&'static str> {
        self.substitute
    }

    fn parse(namespace: &str, name: &str, bytes: Blob, index: u32) -> Result<Self, Error> {
        check_length(name, bytes.len())?;
        let invalid = |why: &str| Cause::Invalid(why.into()).in_file(name);
        // The parser also reads PostScript programs, which the shaper cannot use.
        let is_opentype = read_fonts::FontRef::from_index(&bytes, index).is_ok();
        let face = is_opentype.then(|| model::Font::new(bytes.clone(), index)).flatten();
        let face = face.ok_or_else(|| invalid("this is not a TrueType or OpenType font"))?;
        let has_glyphs = !face.outline_glyphs().is_empty() || !face.bitmap_strikes().is_empty();
        if !has_glyphs || !face.charmap().has_unicode() || face.units_per_em() == 0 {
            return Err(invalid("the font is damaged: it lacks its glyphs or its character map").into());
        }
        let source = Source { namespace: namespace.into(), name: name.into(), bytes, index, face };
        Ok(Self::from_source(Arc::new(source)))
    }

    fn from_source(source: Arc<Source>) -> Self {
        Self { source, substitute: None, fit: Fit::NONE }
    }

    pub(crate) fn face(&self) -> &model::Font {
        &self.source.face
    }

    /// Ems for each of the font's own units.
    pub(crate) fn unit(&self) -> f32 {
        self.fit.size / f32::from(self.face().units_per_em())
    }

    pub(crate) fn fault(&self, why: impl fmt::Display) -> Error {
        Cause::Invalid(format!("the font is damaged: {why}")).in_file(&self.source.name).into()
    }
}

fn check_length(name: &str, length: usize) -> Result<(), Error> {
    let (amount, limit) = (length as u64, limits::FONT_BYTES);
    let too_long = || Cause::Limit { what: "the font's size in bytes", amount, limit }.in_file(name).into();
    if amount > limit { Err(too_long()) } else { Ok(()) }
}

impl Source {
    fn is(&self, namespace: &str, bytes: &[u8], index: u32) -> bool {
        self.namespace == namespace && self.index == index && *self.bytes == *bytes
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        let Source { namespace, bytes, index, .. } = &*other.source;
        let same_source = Arc::ptr_eq(&self.source, &other.source) || self.source.is(namespace, bytes, *index);
        same_source && self.fit == other.fit
    }
}

impl Eq for Font {}

impl fmt::Debug for Font {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Font({:?} of {:?})", self.source.name, self.source.namespace)
    }
}

/// Lets the users of one font share its bytes. It keeps no font alive.
#[derive(Default)]
pub(crate) struct FontCache(Vec<Weak<Source>>);

impl FontCache {
    pub fn load(&mut self, namespace: &str, name: &str, bytes: &[u8]) -> Result<Font, Error> {
        self.0.retain(|source| source.strong_count() > 0);
        if let Some(source) = self.0.iter().filter_map(Weak::upgrade).find(|source| source.is(namespace, bytes, 0)) {
            return Ok(Font::from_source(source));
        }
        check_length(name, bytes.len())?;
        // A copy, because the bytes may belong to a mapping that must end when loading does.
        let font = Font::new(namespace, name, bytes.to_vec())?;
        self.0.push(Arc::downgrade(&font.source));
        Ok(font)
    }
}

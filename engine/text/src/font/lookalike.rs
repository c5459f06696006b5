//! The openly licensed fonts that stand in for stock and system fonts.

use std::sync::OnceLock;

use super::{Fit, Font};

struct Carried {
    family: &'static str,
    bytes: &'static [u8],
    parsed: OnceLock<Font>,
}

impl Carried {
    const fn new(family: &'static str, bytes: &'static [u8]) -> Self {
        Self { family, bytes, parsed: OnceLock::new() }
    }
}

static SANS: Carried = Carried::new("Arimo", include_bytes!("../../fonts/Arimo-Regular.ttf"));
static MONO: Carried = Carried::new("Inconsolata", include_bytes!("../../fonts/Inconsolata-Regular.ttf"));
static PIXEL: Carried = Carried::new("Jersey 10", include_bytes!("../../fonts/Jersey10-Regular.ttf"));
static GEOMETRIC: Carried =
    Carried::new("League Spartan Medium", include_bytes!("../../fonts/LeagueSpartan-Medium.otf"));
static THIN: Carried =
    Carried::new("League Spartan ExtraLight", include_bytes!("../../fonts/LeagueSpartan-ExtraLight.otf"));

const fn fit(size: f32, ascender: f32, descender: f32, height: f32) -> Fit {
    Fit { size, line: Some([ascender, descender, height]) }
}

const fn scaled(size: f32) -> Fit {
    Fit { size, line: None }
}

/// A word of a font's name, its look-alike, and the fit, estimated from scenes' saved sizes and previews.
static BY_WORD: [(&str, &Carried, Fit); 12] = [
    ("alcubierre", &THIN, fit(1.08, 0.76, -0.24, 1.17)),
    ("atami", &GEOMETRIC, fit(1.12, 1.06, -0.25, 1.31)),
    ("spincycle", &GEOMETRIC, scaled(1.1)),
    ("summer85", &GEOMETRIC, scaled(1.1)),
    ("8bit", &PIXEL, fit(1.42, 0.9, -0.25, 1.15)),
    ("pixel", &PIXEL, scaled(1.3)),
    ("consolas", &MONO, fit(1.1, 0.75, -0.25, 1.17)),
    ("courier", &MONO, scaled(1.2)),
    ("mono", &MONO, scaled(1.2)),
    ("segment", &MONO, Fit::NONE),
    ("calibri", &SANS, fit(0.9, 0.75, -0.25, 1.22)),
    ("verdana", &SANS, scaled(1.1)),
];

impl Font {
    /// The carried font that is most like the stock or system font called `name`. The default has Arial's widths.
    pub fn lookalike(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        let known = BY_WORD.iter().find(|(word, ..)| name.contains(word));
        let (carried, fit) = known.map_or((&SANS, Fit::NONE), |&(_, carried, fit)| (carried, fit));
        let parse =
            || Self::parse("look-alikes", carried.family, carried.bytes.into(), 0).expect("our fonts are valid");
        Self { substitute: Some(carried.family), fit, ..carried.parsed.get_or_init(parse).clone() }
    }
}

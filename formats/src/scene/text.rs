//! The fields that only text objects have.

use glam::{Vec2, Vec3};

use super::{Alignment, Bound};
use crate::json::Value;

/// A text object's own fields. Lengths are in scene units.
#[derive(Clone, Debug, PartialEq)]
pub struct TextLayer {
    /// What it says.
    pub text: Bound<String>,
    /// The path of its font, or `systemfont_` and a family.
    pub font: Bound<String>,
    /// The type's size, in points at 300 units an inch.
    pub point_size: Bound<f32>,
    /// `left`, `center` or `right`; see [`Alignment::from_words`].
    pub horizontal_align: Bound<String>,
    /// `top`, `center` or `bottom`.
    pub vertical_align: Bound<String>,
    /// The edge or corner of the screen that it keeps its distance from, such as `topleft`; or `none`.
    pub anchor: Bound<String>,
    /// The room for effects on each side of the text.
    pub padding: Bound<Vec2>,
    /// The extra room between letters and between rows.
    pub spacing: Bound<Vec2>,
    /// Whether rows wrap at `max_width`.
    pub limit_width: Bound<bool>,
    /// The widest that a row may be.
    pub max_width: Bound<f32>,
    /// Whether the rows after `max_rows` are dropped.
    pub limit_rows: Bound<bool>,
    /// The most rows that show.
    pub max_rows: Bound<u32>,
    /// Whether an ellipsis marks dropped rows.
    pub ellipsis: Bound<bool>,
    /// Whether wrapped rows are stretched to `max_width`.
    pub block_align: Bound<bool>,
    /// Whether the padded box is filled.
    pub opaque_background: Bound<bool>,
    /// The colour that fills it.
    pub background_color: Bound<Vec3>,
    /// That colour's gain, which applies only in high dynamic range.
    pub background_brightness: Bound<f32>,
    /// Whether the author asked for distance-field glyphs, which stay sharp at any scale.
    pub msdf: Bound<bool>,
    /// Whether the glyphs have an outline.
    pub outline: Bound<bool>,
    /// How far the outline reaches.
    pub outline_thickness: Bound<f32>,
    /// The outline's colour.
    pub outline_color: Bound<Vec3>,
    /// Whether the glyphs' edges are soft.
    pub blur: Bound<bool>,
    /// How far a soft edge reaches.
    pub blur_size: Bound<f32>,
    /// Whether the glyphs cast a shadow.
    pub shadow: Bound<bool>,
    /// How far the shadow's soft edge reaches.
    pub shadow_size: Bound<f32>,
    /// The shadow's opacity.
    pub shadow_opacity: Bound<f32>,
    /// How far right and down the shadow falls.
    pub shadow_offset: Bound<Vec2>,
    /// The shadow's colour.
    pub shadow_color: Bound<Vec3>,
}

impl TextLayer {
    /// Reads the text fields of an object. Those that are absent have their defaults.
    pub fn parse(json: &Value) -> Self {
        let words = |key, default: &str| Bound::parse(&json[key], default.to_owned());
        let switch = |key| Bound::parse(&json[key], false);
        let number = |key, default: f32| Bound::parse(&json[key], default);
        let pair = |key, default| Bound::parse(&json[key], Vec2::splat(default));
        let color = |key| Bound::parse(&json[key], Vec3::ZERO);
        Self {
            text: words("text", ""),
            font: words("font", "systemfont_arial"),
            point_size: number("pointsize", 32.0),
            horizontal_align: words("horizontalalign", "center"),
            vertical_align: words("verticalalign", "center"),
            anchor: words("anchor", "none"),
            padding: pair("padding", 32.0),
            spacing: pair("spacing", 0.0),
            limit_width: switch("limitwidth"),
            max_width: number("maxwidth", 500.0),
            limit_rows: switch("limitrows"),
            max_rows: Bound::parse(&json["maxrows"], 1),
            ellipsis: switch("limituseellipsis"),
            block_align: switch("blockalign"),
            opaque_background: switch("opaquebackground"),
            background_color: color("backgroundcolor"),
            background_brightness: number("backgroundbrightness", 1.0),
            msdf: switch("msdf"),
            outline: switch("outline"),
            outline_thickness: number("outlinethickness", 4.0),
            outline_color: color("outlinecolor"),
            blur: switch("blur"),
            blur_size: number("blursize", 6.0),
            shadow: switch("dropshadow"),
            shadow_size: number("dropshadowsize", 6.0),
            shadow_opacity: number("dropshadowopacity", 1.0),
            shadow_offset: pair("dropshadowoffset", 4.0),
            shadow_color: color("dropshadowcolor"),
        }
    }
}

impl Alignment {
    /// The point that words such as `topleft` name, in any case. An axis that they do not mention is centred.
    pub fn from_words(words: &str) -> Self {
        let words = words.to_ascii_lowercase();
        let side = |low, high| i8::from(words.contains(high)) - i8::from(words.contains(low));
        Self { x: side("left", "right"), y: side("bottom", "top") }
    }
}

//! What to typeset.

use emberglass_formats::json::FromValue;
use emberglass_formats::project::PropertyValues;
use emberglass_formats::scene::{Alignment, Bound, TextLayer};
use glam::{Vec2, Vec3};

const UNITS_PER_POINT: f32 = 300.0 / 72.0;
/// No scene is this large. It keeps sums of lengths finite.
const MAX_LENGTH: f32 = 1e6;
const MAX_PADDING: f32 = 512.0;
/// How far outlines, soft edges and shadows can reach, in ems: the range of the original's distance fields.
const MAX_EFFECT_REACH: f32 = 6.0 / 32.0;

/// Everything but the font that decides how a text looks. Lengths are in scene units, and colours run from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct TextSpec {
    /// What it says.
    pub text: String,
    /// One em is `point_size * 300 / 72` scene units.
    pub point_size: f32,
    /// The point of the box that lies on the origin. `x` also aligns the rows within the box.
    pub alignment: Alignment,
    /// The room on each side of the box. It grows to hold the outline, blur and shadow.
    pub padding: Vec2,
    /// The extra room between letters and between rows.
    pub spacing: Vec2,
    /// The width at which rows wrap.
    pub max_width: Option<f32>,
    /// The most rows that show.
    pub max_rows: Option<u32>,
    /// Whether an ellipsis marks dropped rows.
    pub ellipsis: bool,
    /// Whether wrapped rows are stretched to `max_width`.
    pub justify: bool,
    /// The glyphs' colour. It matters only to a [baked](crate::TextImage::baked) image.
    pub color: Vec3,
    /// The colour that fills the padded box.
    pub background: Option<Vec3>,
    /// How far the glyphs' soft edges reach; 0 for sharp ones.
    pub blur: f32,
    /// The line around the glyphs.
    pub outline: Option<Outline>,
    /// The shadow behind the glyphs and their outline.
    pub shadow: Option<Shadow>,
}

/// A line around glyphs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    /// How far it reaches.
    pub thickness: f32,
    /// Its colour.
    pub color: Vec3,
}

/// A drop shadow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    /// How far right and down it falls.
    pub offset: Vec2,
    /// How far its soft edge reaches.
    pub blur: f32,
    /// Its colour.
    pub color: Vec3,
    /// Its opacity.
    pub opacity: f32,
}

impl TextSpec {
    /// White, centred and unpadded text.
    pub fn new(text: impl Into<String>, point_size: f32) -> Self {
        Self {
            text: text.into(),
            point_size,
            alignment: Alignment::default(),
            padding: Vec2::ZERO,
            spacing: Vec2::ZERO,
            max_width: None,
            max_rows: None,
            ellipsis: false,
            justify: false,
            color: Vec3::ONE,
            background: None,
            blur: 0.0,
            outline: None,
            shadow: None,
        }
    }

    /// A layer's text under the user's properties, in the object's `color`.
    ///
    /// To apply a script's result, store it in the field of a copy of the layer: `layer.text = value.into()`.
    pub fn resolve(layer: &TextLayer, color: Vec3, values: &PropertyValues) -> Self {
        fn when<T: FromValue + Clone>(on: &Bound<bool>, field: &Bound<T>, values: &PropertyValues) -> Option<T> {
            on.resolve(values).then(|| field.resolve(values))
        }
        let aligned = |words: &Bound<String>| Alignment::from_words(&words.resolve(values));
        Self {
            text: layer.text.resolve(values),
            point_size: layer.point_size.resolve(values),
            alignment: Alignment { x: aligned(&layer.horizontal_align).x, y: aligned(&layer.vertical_align).y },
            padding: layer.padding.resolve(values),
            spacing: layer.spacing.resolve(values),
            max_width: when(&layer.limit_width, &layer.max_width, values),
            max_rows: when(&layer.limit_rows, &layer.max_rows, values),
            ellipsis: layer.ellipsis.resolve(values),
            justify: layer.block_align.resolve(values),
            color,
            background: when(&layer.opaque_background, &layer.background_color, values),
            blur: when(&layer.blur, &layer.blur_size, values).unwrap_or(0.0),
            outline: when(&layer.outline, &layer.outline_thickness, values)
                .map(|thickness| Outline { thickness, color: layer.outline_color.resolve(values) }),
            shadow: when(&layer.shadow, &layer.shadow_size, values).map(|blur| Shadow {
                offset: layer.shadow_offset.resolve(values),
                blur,
                color: layer.shadow_color.resolve(values),
                opacity: layer.shadow_opacity.resolve(values),
            }),
        }
    }

    /// The em in scene units.
    pub(crate) fn em(&self) -> f32 {
        self.point_size * UNITS_PER_POINT
    }

    /// The same text with every length finite and in range, and with room in the padding for its effects.
    pub(crate) fn bounded(&self) -> Self {
        let within = |length: f32, min, max| if length.is_nan() { 0.0 } else { length.clamp(min, max) };
        let mut spec = Self { point_size: within(self.point_size, 0.0, MAX_LENGTH), ..self.clone() };
        let max_reach = spec.em() * MAX_EFFECT_REACH;
        spec.spacing = spec.spacing.map(|length| within(length, -MAX_LENGTH, MAX_LENGTH));
        spec.max_width = spec.max_width.filter(|width| *width > 0.0).map(|width| width.min(MAX_LENGTH));
        spec.max_rows = spec.max_rows.filter(|rows| *rows > 0);
        spec.blur = within(spec.blur, 0.0, max_reach);
        let mut reach = Vec2::splat(spec.blur);
        if let Some(shadow) = &mut spec.shadow {
            shadow.offset = shadow.offset.map(|length| within(length, -max_reach, max_reach));
            shadow.blur = within(shadow.blur, 0.0, max_reach);
            shadow.opacity = within(shadow.opacity, 0.0, 1.0);
            reach = reach.max(shadow.offset.abs() + shadow.blur);
        }
        if let Some(outline) = &mut spec.outline {
            outline.thickness = within(outline.thickness, 0.0, max_reach);
            reach += outline.thickness;
        }
        spec.padding = spec.padding.map(|length| within(length, 0.0, MAX_PADDING)).max(reach);
        spec
    }
}

//! Between JavaScript's values and ours.

use emberglass_formats::project::{Property, PropertyKind, PropertyValues};
use glam::Vec4;
use rquickjs::convert::Coerced;
use rquickjs::{Ctx, Error, FromJs, IntoJs, Object, Result, Value};
use serde_json::json;

use crate::world::{Datum, MAX_TEXT, Type};

const AXES: [&str; 4] = ["x", "y", "z", "w"];

/// The prototypes of vectors with two, three and four components.
type Prototypes<'js> = Vec<Object<'js>>;

/// Keeps what vectors inherit from, since a script may replace the globals.
pub(super) fn remember_vectors(ctx: &Ctx<'_>) -> Result<()> {
    let prototypes =
        ["Vec2", "Vec3", "Vec4"].into_iter().map(|name| ctx.globals().get::<_, Object>(name)?.get("prototype"));
    ctx.store_userdata(prototypes.collect::<Result<Prototypes>>()?).map(drop).map_err(|_| Error::Unknown)
}

impl<'js> IntoJs<'js> for Datum {
    fn into_js(self, ctx: &Ctx<'js>) -> Result<Value<'js>> {
        match self {
            Self::Flag(on) => on.into_js(ctx),
            Self::Text(text) => text.into_js(ctx),
            Self::Numbers(vector, 1) => vector.x.into_js(ctx),
            Self::Numbers(vector, width) => {
                // Nearly every read of a field comes here, and this is quicker than the constructor.
                let prototype = ctx.userdata::<Prototypes>().ok_or(Error::Unknown)?[width - 2].clone();
                let object = Object::new_proto(ctx.clone(), Some(&prototype))?;
                AXES[..width].iter().zip(vector.to_array()).try_for_each(|(axis, number)| object.set(*axis, number))?;
                Ok(object.into_value())
            }
        }
    }
}

/// A string as valid UTF-8, cut to `limit` bytes.
pub(super) fn text(string: &rquickjs::String<'_>, limit: usize) -> Result<String> {
    let text = string.to_string_lossy()?;
    Ok(text[..text.floor_char_boundary(limit)].to_owned())
}

/// The value for a field of the given type, or `None` when it does not fit.
pub(super) fn datum(value: Value<'_>, kind: Type) -> Result<Option<Datum>> {
    Ok(match kind {
        Type::Flag => value.as_bool().map(Datum::Flag),
        Type::Text if value.is_null() || value.is_undefined() => None,
        Type::Text => Some(Datum::Text(text(&Coerced::from_js(&value.ctx().clone(), value)?.0, MAX_TEXT)?)),
        Type::Numbers(width) => match (value.as_number(), value.as_object()) {
            (Some(number), _) => Some(Datum::numbers(Vec4::splat(number as f32), width.max(1))),
            (_, Some(object)) if width != 1 => vector(object, width)?,
            _ => None,
        },
    })
}

/// A width of 0 takes as many components as there are.
fn vector(object: &Object<'_>, width: usize) -> Result<Option<Datum>> {
    let (mut vector, mut found) = (Vec4::ZERO, 0);
    for axis in &AXES[..if width == 0 { AXES.len() } else { width }] {
        let Some(number) = object.get::<_, Value>(*axis)?.as_number() else { break };
        vector[found] = number as f32;
        found += 1;
    }
    Ok((found >= width.max(2)).then(|| Datum::numbers(vector, found)))
}

/// User properties as scripts see them.
pub(crate) fn user_properties<'a, 'js>(
    ctx: &Ctx<'js>,
    properties: impl Iterator<Item = &'a Property>,
    values: &PropertyValues,
) -> Result<Object<'js>> {
    let object = Object::new(ctx.clone())?;
    for Property { name, kind, .. } in properties {
        let value = match (kind, values.get(name)) {
            (PropertyKind::UserShortcut, value) => {
                let file = value.and_then(|value| value.as_str()).unwrap_or_default();
                ctx.json_parse(json!({ "isbound": !file.is_empty(), "commandtype": "", "file": file }).to_string())?
            }
            (_, None) => continue,
            (PropertyKind::Color, Some(value)) => Type::Numbers(3).read(value).into_js(ctx)?,
            (_, Some(value)) => ctx.json_parse(value.to_string())?,
        };
        object.set(name, value)?;
    }
    Ok(object)
}

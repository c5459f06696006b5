//! The modules that exist, and who may import which.

use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::{Ctx, Error, Module, Object, Result};

macro_rules! sources {
    ($($name:literal),*) => {
        &[$((concat!("./", $name, ".js"), include_str!(concat!("../../js/", $name, ".js")))),*]
    };
}

/// The runtime's modules, by the names with which they import each other.
const SOURCES: &[(&str, &str)] = sources!(
    "WEColor",
    "WEMath",
    "WEVector",
    "audio",
    "date",
    "globals",
    "guards",
    "host",
    "layer",
    "main",
    "matrix",
    "owner",
    "playback",
    "properties",
    "scene",
    "scripts",
    "storage",
    "timers",
    "vector"
);

/// All that a script can import.
const PUBLIC: [&str; 3] = ["WEColor", "WEMath", "WEVector"];

/// The module name of a scene's script, as stack traces give it.
pub(crate) fn script_name(number: usize) -> String {
    format!("script-{number}")
}

/// Evaluates the runtime, and gives the exports of `main.js`.
pub(super) fn load_runtime<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let (main, evaluated) = Library.load(ctx, "./main.js", None)?.eval()?;
    evaluated.finish::<()>()?;
    main.namespace()
}

pub(super) struct Library;

impl Resolver for Library {
    fn resolve(&mut self, _: &Ctx<'_>, base: &str, name: &str, _: Option<ImportAttributes<'_>>) -> Result<String> {
        if base.starts_with("./") {
            return Ok(name.into());
        }
        // The format's own player looks these up as files, on a system that ignores case.
        let public = PUBLIC.iter().find(|public| public.eq_ignore_ascii_case(name));
        let refusal = || Error::new_resolving_message(base, name, format!("only {} exist", PUBLIC.join(", ")));
        public.map(|name| format!("./{name}.js")).ok_or_else(refusal)
    }
}

impl Loader for Library {
    fn load<'js>(&mut self, ctx: &Ctx<'js>, name: &str, _: Option<ImportAttributes<'js>>) -> Result<Module<'js>> {
        let (_, source) = SOURCES.iter().find(|(known, _)| *known == name).ok_or_else(|| Error::new_loading(name))?;
        Module::declare(ctx.clone(), name, *source)
    }
}

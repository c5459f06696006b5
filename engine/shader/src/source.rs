//! The files of one shader, read once and compiled under many sets of combos.

use rustc_hash::FxHashMap;

use crate::annotation::Annotation;
use crate::error::{Fault, Location};
use crate::syntax::{Lexed, Token, TokenKind, lex};
use crate::{ShaderError, limits};

/// The fragment stage's file is first, so that its annotations win.
pub const FRAGMENT_FILE: u32 = 0;
pub const VERTEX_FILE: u32 = 1;

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: String,
    pub text: String,
}

/// Both stages and every header that they may include, whatever the conditions around it.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<SourceFile>,
    annotations: FxHashMap<Location, Annotation>,
    /// Each `[COMBO]` comment, in order.
    pub combos: Vec<Annotation>,
    /// Each declaration of a numbered texture, in order.
    pub samplers: Vec<(u32, Location)>,
}

impl Sources {
    pub fn load(name: &str, read: &dyn Fn(&str) -> Option<String>) -> Result<Self, ShaderError> {
        let mut sources = Self::default();
        for stage in ["frag", "vert"] {
            let path = format!("shaders/{name}.{stage}");
            let text = read(&path).ok_or_else(|| ShaderError::in_file(&path, "the file is missing"))?;
            sources.add(path, text)?;
        }
        let mut asked = Vec::new();
        let mut file = 0;
        while file < sources.files.len() {
            for path in sources.scan(file as u32) {
                if sources.find(&path).is_some() || asked.contains(&path) {
                    continue;
                }
                if asked.len() + 2 == limits::FILES {
                    let message = format!("the shader names more than {} files", limits::FILES);
                    return Err(ShaderError::in_file(&sources.files[file].path, message));
                }
                asked.push(path.clone());
                // A missing header is a fault only if some set of combos reaches it.
                if let Some(text) = read(&path) {
                    sources.add(path, text)?;
                }
            }
            file += 1;
        }
        Ok(sources)
    }

    fn add(&mut self, path: String, text: String) -> Result<(), ShaderError> {
        if text.len() + self.files.iter().map(|file| file.text.len()).sum::<usize>() > limits::SOURCE_BYTES {
            let message = format!("the shader's files hold more than {} bytes", limits::SOURCE_BYTES);
            return Err(ShaderError::in_file(&path, message));
        }
        self.files.push(SourceFile { path, text });
        Ok(())
    }

    /// Notes a file's annotations, and gives the paths that it includes.
    fn scan(&mut self, file: u32) -> Vec<String> {
        let Lexed { tokens, comments } = lex(&self.files[file as usize].text, file);
        for (at, comment) in comments {
            let Some(annotation) = Annotation::parse(comment) else { continue };
            if comment.trim_start().starts_with("[COMBO]") {
                self.combos.push(annotation);
            } else {
                self.annotations.insert(at, annotation);
            }
        }
        let mut includes = Vec::new();
        for [first, second, third] in tokens.array_windows() {
            match (first.text, second.text) {
                ("#", "include") => includes.extend(include_path(third)),
                ("uniform", _) => self.samplers.extend(texture_slot(third.text).map(|slot| (slot, third.at))),
                _ => {}
            }
        }
        includes
    }

    pub fn file(&self, file: u32) -> &SourceFile {
        &self.files[file as usize]
    }

    pub fn find(&self, path: &str) -> Option<u32> {
        self.files.iter().position(|file| file.path.eq_ignore_ascii_case(path)).map(|file| file as u32)
    }

    /// The annotation at the end of a line.
    pub fn annotation(&self, at: Location) -> Option<&Annotation> {
        self.annotations.get(&at)
    }

    /// The error for a fault in the stage that starts at `file`.
    pub fn explain(&self, fault: Fault, file: u32) -> ShaderError {
        let file = self.file(fault.at.map_or(file, |at| at.file)).path.clone();
        ShaderError { file, line: fault.at.map(|at| at.line), message: fault.message.into() }
    }
}

/// The path that the operand of an `#include` stands for.
pub fn include_path(operand: &Token<'_>) -> Option<String> {
    let name = operand.text.trim_matches('"');
    (operand.kind == TokenKind::Text).then(|| format!("shaders/{}", name.replace('\\', "/")))
}

/// The `n` of `g_Texture<n>`.
pub fn texture_slot(name: &str) -> Option<u32> {
    name.strip_prefix("g_Texture")?.parse::<u8>().ok().map(u32::from)
}

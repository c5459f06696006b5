//! A collection of fonts, of which only those that are chosen are loaded.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use fontdb::{Database, FaceInfo, ID, Source, Style};
use read_fonts::model::Blob;
use read_fonts::types::Tag;
use read_fonts::{FontRef, TableProvider};

use super::{Font, Need};
use crate::limits;

/// Families whose names start like this are tried first, in this order.
const PREFERRED: [&str; 5] = ["Noto Color Emoji", "Noto Sans CJK", "Source Han Sans", "Noto Sans", "DejaVu Sans"];
/// The most answers that are remembered, so that a script cannot fill memory with new characters.
const MAX_ANSWERS: usize = 1 << 12;

#[derive(Default)]
pub(super) struct Shelf {
    database: Database,
    loaded: HashMap<ID, Font>,
    answers: HashMap<Need, Option<ID>>,
}

impl Shelf {
    pub fn of_system() -> Self {
        #[cfg_attr(target_family = "wasm", allow(unused_mut))]
        let mut shelf = Self::default();
        #[cfg(not(target_family = "wasm"))]
        shelf.database.load_system_fonts();
        shelf
    }

    pub fn add(&mut self, bytes: Arc<dyn AsRef<[u8]> + Send + Sync>) {
        self.database.load_font_source(Source::Binary(bytes));
        self.answers.clear();
    }

    pub fn held_bytes(&self) -> u64 {
        self.loaded.values().map(Font::held_bytes).sum()
    }

    /// The plainest face of a family. Case and spaces do not count.
    pub fn family(&mut self, name: &str) -> Option<Font> {
        let key = |name: &str| name.replace(' ', "").to_lowercase();
        let wanted = key(name);
        let faces = self.database.faces().filter(|face| face.families.iter().any(|(name, _)| key(name) == wanted));
        self.load(faces.min_by_key(|face| rank(face))?.id)
    }

    /// Gives each need that has no font yet the best one here.
    pub fn fill(&mut self, needs: &[Need], fonts: &mut [Option<Font>]) {
        if self.answers.len() > MAX_ANSWERS {
            self.answers.clear();
        }
        let unmet = needs.iter().zip(&*fonts).filter(|(need, font)| font.is_none() && !self.answers.contains_key(need));
        self.search(unmet.map(|(need, _)| need).collect());
        for (need, font) in needs.iter().zip(fonts).filter(|(_, font)| font.is_none()) {
            *font = self.answers[need].and_then(|id| self.load(id));
        }
    }

    /// Opens each face once for all the needs. One of the wrong kind, colour or plain, is kept until a better turns up.
    fn search(&mut self, mut open: HashSet<&Need>) {
        if open.is_empty() {
            return;
        }
        self.answers.extend(open.iter().map(|&need| (need.clone(), None)));
        let mut faces: Vec<_> = self.database.faces().collect();
        faces.sort_by_cached_key(|face| rank(face));
        for face in faces {
            self.database.with_face_data(face.id, |bytes, index| {
                let Ok(font) = FontRef::from_index(bytes, index) else { return };
                let has = |tags: [&[u8; 4]; 3]| tags.iter().any(|tag| font.table_data(Tag::new(tag)).is_some());
                let color = has([b"CBDT", b"COLR", b"sbix"]);
                let Some(map) = font.cmap().ok().filter(|_| color || has([b"glyf", b"CFF ", b"CFF2"])) else { return };
                open.retain(|&need| {
                    let met = need.is_met(|character| map.map_codepoint(character));
                    let ideal = met && color == need.color;
                    if ideal || met && self.answers[need].is_none() {
                        self.answers.insert(need.clone(), Some(face.id));
                    }
                    !ideal
                });
            });
            if open.is_empty() {
                break;
            }
        }
    }

    fn load(&mut self, id: ID) -> Option<Font> {
        if let Some(font) = self.loaded.get(&id) {
            return Some(font.clone());
        }
        let face = self.database.face(id)?;
        let room = limits::FALLBACK_BYTES.saturating_sub(self.held_bytes()).min(limits::FONT_BYTES);
        let read = |bytes: &[u8], _| {
            (bytes.len() as u64 <= room).then(|| match &face.source {
                Source::Binary(shared) => Blob::from(shared.clone()),
                // A copy, so that an update of the system's fonts cannot change it.
                #[cfg(not(target_family = "wasm"))]
                _ => Blob::from(bytes.to_vec()),
            })
        };
        let bytes = self.database.with_face_data(id, read)??;
        let font = Font::parse("system", &face.post_script_name, bytes, face.index).ok()?;
        self.loaded.insert(id, font.clone());
        Some(font)
    }
}

/// Upright, regular, proportional and well-known faces come first. Names break ties, so the order of a folder does not matter.
fn rank(face: &FaceInfo) -> impl Ord + use<'_> {
    let family = face.families.first().map_or("", |(name, _)| name);
    let preference = PREFERRED.iter().position(|start| family.starts_with(start)).unwrap_or(PREFERRED.len());
    let oddness = (face.style != Style::Normal, face.weight.0.abs_diff(400), face.stretch != Default::default());
    (oddness, face.monospaced, preference, family, &face.post_script_name)
}

//! Finds fonts for the characters and the families that a scene does not carry.

use std::sync::Arc;

use emberglass_formats::files::Bytes;
use unicode_properties::emoji::{self, EmojiStatus};
use unicode_properties::{GeneralCategory, UnicodeEmoji, UnicodeGeneralCategory};

use super::Font;
use super::shelf::Shelf;
use crate::Error;

/// The name after `systemfont_`, the family that it means, and a free family of the same widths or style.
const FAMILIES: [(&str, &str, &str); 8] = [
    ("arial", "Arial", "Liberation Sans"),
    ("calibri", "Calibri", "Carlito"),
    ("cambria", "Cambria", "Caladea"),
    ("comicsans", "Comic Sans MS", "Comic Neue"),
    ("consolas", "Consolas", "Consolas"),
    ("sansserif", "Microsoft Sans Serif", "Liberation Sans"),
    ("segoe", "Segoe UI", "Selawik"),
    ("verdana", "Verdana", "DejaVu Sans"),
];

/// What a font must have to draw one grapheme.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Need {
    characters: String,
    /// Whether it is an emoji, which looks best in a colour font.
    pub(super) color: bool,
    /// Whether a selector asks for colour even where the text's own font has the character.
    insists: bool,
}

impl Need {
    fn new(grapheme: &str) -> Self {
        use EmojiStatus::*;
        let is_emoji = |character: char| {
            matches!(
                character.emoji_status(),
                EmojiPresentation
                    | EmojiPresentationAndModifierBase
                    | EmojiPresentationAndEmojiComponent
                    | EmojiPresentationAndModifierAndEmojiComponent
            )
        };
        // The shaper makes spaces of any width itself, and hides format characters and selectors.
        let is_drawn = |character: &char| {
            let is_selector = matches!(character, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}');
            !(is_selector || character.is_whitespace() || character.general_category() == GeneralCategory::Format)
        };
        let insists = grapheme.contains(emoji::is_emoji_presentation_selector);
        let color = insists || grapheme.contains(is_emoji) && !grapheme.contains(emoji::is_text_presentation_selector);
        Self { characters: grapheme.chars().filter(is_drawn).collect(), color, insists }
    }

    pub(super) fn is_met(&self, glyph: impl Fn(char) -> Option<read_fonts::types::GlyphId>) -> bool {
        self.characters.chars().all(|character| glyph(character).is_some_and(|glyph| glyph.to_u32() != 0))
    }

    fn is_met_by(&self, font: &Font) -> bool {
        self.is_met(|character| font.face().charmap().map_unicode(character))
    }
}

/// The host's fonts, then the system's.
pub(crate) struct Fallback {
    supplied: Shelf,
    may_scan: bool,
    system: Option<Shelf>,
}

impl Fallback {
    pub fn new(may_scan: bool) -> Self {
        Self { supplied: Shelf::default(), may_scan, system: None }
    }

    pub fn supply(&mut self, name: &str, bytes: Bytes) -> Result<(), Error> {
        Font::new("", name, bytes.clone())?;
        self.supplied.add(Arc::new(bytes));
        Ok(())
    }

    pub fn has_scanned(&self) -> bool {
        self.system.is_some()
    }

    pub fn held_bytes(&self) -> u64 {
        self.supplied.held_bytes() + self.system.as_ref().map_or(0, Shelf::held_bytes)
    }

    /// The font for what follows `systemfont_`.
    pub fn family(&mut self, short_name: &str) -> Option<Font> {
        let known = FAMILIES.iter().find(|(name, ..)| name.eq_ignore_ascii_case(short_name));
        let find = |shelf: &mut Shelf| {
            shelf.family(known.map_or(short_name, |(_, family, _)| family)).or_else(|| {
                let &(.., similar) = known?;
                Some(Font { substitute: Some(similar), ..shelf.family(similar)? })
            })
        };
        find(&mut self.supplied).or_else(|| find(self.system()?))
    }

    /// The font for each grapheme: `own` where it will do, and also where no other does.
    pub fn choose<'a>(&mut self, own: &Font, graphemes: impl Iterator<Item = &'a str>) -> Vec<Font> {
        let needs: Vec<_> = graphemes.map(Need::new).collect();
        let carried = Font::lookalike("");
        let at_hand = |need: &Need| {
            let fonts = [(own, !need.insists), (&carried, !need.color)];
            fonts.into_iter().find(|(font, suits)| *suits && need.is_met_by(font)).map(|(font, _)| font.clone())
        };
        let mut chosen: Vec<_> = needs.iter().map(at_hand).collect();
        self.supplied.fill(&needs, &mut chosen);
        if chosen.iter().any(Option::is_none)
            && let Some(system) = self.system()
        {
            system.fill(&needs, &mut chosen);
        }
        chosen.into_iter().map(|font| font.unwrap_or_else(|| own.clone())).collect()
    }

    fn system(&mut self) -> Option<&mut Shelf> {
        self.may_scan.then(|| self.system.get_or_insert_with(Shelf::of_system))
    }
}

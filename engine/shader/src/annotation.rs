//! The JSON in comments. Authors type it by hand, so it is scanned for what it offers and never refused.

/// The members of one annotation that affect drawing.
#[derive(Clone, Debug, Default)]
pub struct Annotation {
    pub material: Option<String>,
    pub combo: Option<String>,
    pub format_combo: bool,
    /// The words of `default`: one, or several for an array.
    default: Vec<String>,
    /// The values of `options`.
    pub options: Vec<i64>,
}

impl Annotation {
    /// Reads the first object in a comment.
    pub fn parse(comment: &str) -> Option<Self> {
        let mut annotation = Self::default();
        let mut rest = comment.split_once('{')?.1;
        let (mut depth, mut key) = (0_u32, "");
        while let Some(first) = rest.chars().next() {
            let word;
            (word, rest) = split_word(rest, first);
            match (first, word) {
                ('{' | '[', _) => depth += 1,
                ('}', _) if depth == 0 => break,
                ('}' | ']', _) => depth = depth.saturating_sub(1),
                (_, None) => {}
                (_, Some(word)) if !rest.trim_start().starts_with(':') => annotation.set(key, word),
                (_, Some(word)) if depth == 0 => key = word,
                (_, Some(_)) => {}
            }
        }
        Some(annotation)
    }

    fn set(&mut self, key: &str, word: &str) {
        let text = || (!word.is_empty()).then(|| word.to_owned());
        match key {
            "material" if self.material.is_none() => self.material = text(),
            "combo" if self.combo.is_none() => self.combo = text().map(|name| name.to_ascii_uppercase()),
            "formatcombo" => self.format_combo = number(word).is_some_and(|number| number != 0.0),
            "default" if word != "null" => self.default.extend(text()),
            "options" => self.options.extend(number(word).map(|number| number as i64)),
            _ => {}
        }
    }

    /// The default as the name of a texture.
    pub fn default_name(&self) -> Option<&String> {
        self.default.first()
    }

    /// The default as numbers, which a string may hold several of.
    pub fn default_numbers(&self) -> Vec<f32> {
        self.default.iter().flat_map(|word| word.split([' ', '\t', ','])).filter_map(number).collect()
    }
}

/// Takes a quoted or bare word off the front of `text`, or else its `first` character.
fn split_word(text: &str, first: char) -> (Option<&str>, &str) {
    let is_punctuation = |character: char| character.is_whitespace() || "{}[]:,\"".contains(character);
    let after = &text[first.len_utf8()..];
    if first == '"' {
        let mut escaped = false;
        let end = after.find(|character| {
            let closes = character == '"' && !escaped;
            escaped = character == '\\' && !escaped;
            closes
        });
        end.map_or((Some(after), ""), |end| (Some(&after[..end]), &after[end + 1..]))
    } else if is_punctuation(first) {
        (None, after)
    } else {
        let (word, rest) = text.split_at(text.find(is_punctuation).unwrap_or(text.len()));
        (Some(word), rest)
    }
}

fn number(word: &str) -> Option<f32> {
    match word {
        "true" => Some(1.0),
        "false" => Some(0.0),
        _ => word.trim_end_matches('f').parse().ok().filter(|number: &f32| number.is_finite()),
    }
}

//! What the lines between grids say of them: their rules, and the pictures that gave none.

use std::io::BufRead;

use super::constraints::Constraints;
use super::draft::{Draft, Waiting, picture_in};
use super::error::Result;
use super::lines::{Lines, Passage, pattern};
use super::rows::Row;
use super::stated::{add_rules, names_variant};

/// Rules that go on for longer have long since used a word that is not known.
const MAX_RULE_LINES: usize = 20;
/// Room for a path and a message. The rest of a longer line is not searched.
const MAX_REPORT_BYTES: usize = 8192;

#[derive(Default)]
pub struct Prose {
    /// They hold for every grid up to the next rules.
    rules: Option<Constraints>,
    has_new_rules: bool,
    /// The error for a picture's line, unless that proves to be the title of a grid.
    unread: Option<Box<Draft>>,
    has_titles: bool,
}

/// What follows a label such as `Rules:`.
pub fn rules_in(line: &str) -> Option<&str> {
    let (label, rest) = line.split_once(':').unwrap_or((line, ""));
    let label = label.trim_matches(['#', '*', '_', '-', '/', ' ']);
    let is_among = |names: &[&str]| names.iter().any(|name| label.eq_ignore_ascii_case(name));
    let is_label = is_among(&["rules", "rule", "ruleset", "constraints", "variant"])
        || is_among(&["type", "kind"]) && names_variant(rest);
    is_label.then(|| rest.trim_matches(['*', '_', '[', ']', '"', ' ', '\t']))
}

/// Whether a line without a grid reports on a picture. A sentence, code or markup may just name one.
pub fn is_about_picture(line: &Passage) -> bool {
    let text = start_of(line);
    let Some(name) = picture_in(text) else { return false };
    let markup = pattern!(r#"\]\(|\(["']|<\w|\\\w+[{\[]"#);
    let is_first = text.trim_start_matches(['"', ',', ';']).starts_with(name);
    let is_mention = markup.is_match(text) || pattern!(r"\w[.!?]$").is_match(text);
    is_first && !markup.is_match(name)
        || reports_failure(text)
        || !is_mention && !Row::of(line).is_some_and(|row| row.is_whole())
}

fn start_of(line: &Passage) -> &str {
    line.text[..line.text.floor_char_boundary(MAX_REPORT_BYTES)].trim()
}

fn reports_failure(text: &str) -> bool {
    let words = pattern!(
        r"(?ix) \b (?: fail(?:ed|ure)? | \w*error | exception | timeout | timed\ out | skipp(?:ed|ing)
        | no[\ _](?:grid|puzzle|sudoku) | not\ found | unreadable | cannot | could\ not | unable ) \b"
    );
    // With a colon at its end, it goes on to a grid.
    !text.ends_with(':') && words.is_match(&text.replace(picture_in(text).unwrap_or(""), ""))
}

impl Prose {
    /// Also looks at the rest of the paragraph, which is left to be read.
    pub fn read_rules(&mut self, first: &str, lines: &mut Lines<impl BufRead>) -> Result<()> {
        self.rules.take_if(|_| !self.has_new_rules);
        self.has_new_rules = true;
        let (rules, mut seen) = (self.rules.get_or_insert_default(), Vec::new());
        add_rules(rules, first);
        while seen.len() < MAX_RULE_LINES
            && let Some(line) = lines.next()?
        {
            let text = line.text.trim_start_matches(['-', '*', ' ']);
            let is_sentence = line.text.contains(' ')
                && text.matches(char::is_numeric).count() < 9
                && !text.contains([':', '|', '{', '[', '<'])
                && Row::of(&line).is_none();
            let goes_on = is_sentence || text.is_empty() && first.is_empty() && seen.is_empty();
            add_rules(rules, if is_sentence { text } else { "" });
            seen.push(line);
            if !goes_on {
                break;
            }
        }
        lines.put_back(seen);
        Ok(())
    }

    /// Takes a line that is about a picture. One that reports a failure is no title.
    pub fn add_picture(&mut self, line: &Passage, found: &mut Waiting) {
        let text = start_of(line);
        let cause = format!("this line names a picture, and holds no puzzle: {text:.200}");
        let own = Box::new(Draft { comment: text.into(), ..Draft::empty(line.place, cause) });
        found.extend(self.unread.take().filter(|unread| !announces(unread, &own)));
        if reports_failure(text) { found.push_back(own) } else { self.unread = Some(own) }
    }

    pub fn apply(&mut self, draft: &mut Draft, found: &mut Waiting) {
        if let Some(unread) = self.unread.take() {
            self.has_titles |= !is_named(draft);
            found.extend((is_named(draft) && !announces(&unread, draft)).then_some(unread));
        }
        if let Some(rules) = &self.rules {
            self.has_new_rules = false;
            draft.constraints.inherit(rules);
        }
    }

    /// With no grid below them, rules belong to the one above, and a lone name is its caption.
    pub fn finish(&mut self, found: &mut Waiting) {
        let is_list = self.has_titles || found.back().is_none_or(|last| is_named(last));
        let unread = self.unread.take().filter(|_| is_list);
        if let Some(last) = found.back_mut().filter(|_| self.has_new_rules) {
            self.apply(last, &mut Waiting::new());
        }
        found.extend(unread);
    }
}

fn is_named(draft: &Draft) -> bool {
    picture_in(&draft.comment).is_some() || draft.fields.iter().any(|it| it.contains_key("file"))
}

/// As `Reading a.jpg` does the line with that picture's result.
fn announces(line: &Draft, next: &Draft) -> bool {
    let text = line.comment.trim_end_matches([':', '.', ' ']);
    picture_in(&next.comment)
        .is_some_and(|name| picture_in(text) == Some(name) && text.ends_with(name) && text != name)
}

//! OpenSudoku's XML.

use quick_xml::Reader;
use quick_xml::events::Event;

use super::lines::{Document, Line};
use super::{Found, MAX_DEPTH, TextError, one_line};

pub fn starts(text: &str) -> bool {
    ["<?xml", "<!--", "<opensudoku", "<folder", "<game"]
        .iter()
        .any(|opening| text.trim_start().starts_with(opening))
}

#[derive(Default)]
pub struct Xml(Document);

impl Xml {
    pub fn feed(&mut self, line: Line<'_>) -> Result<(), TextError> {
        self.0.push(line.number, line.text)
    }

    pub fn finish(self, found: &mut Found) {
        let document = self.0;
        let mut reader = Reader::from_str(&document.text);
        let mut depth = 0_usize;
        loop {
            let offset = reader.buffer_position() as usize;
            let error = |cause: String| document.error_at(offset, cause);
            let element = match reader.read_event() {
                Ok(Event::Start(_)) if depth == MAX_DEPTH => {
                    return found.push_back(Err(TextError::too_deep(error(String::new()).line)));
                }
                Ok(Event::Start(element)) => {
                    depth += 1;
                    element
                }
                Ok(Event::Empty(element)) => element,
                Ok(Event::End(_)) => {
                    depth = depth.saturating_sub(1);
                    continue;
                }
                Ok(Event::Eof) if depth == 0 => return,
                Ok(Event::Eof) => {
                    return found.push_back(Err(error("the XML is cut short".into())));
                }
                Ok(_) => continue,
                Err(fault) => {
                    return found.push_back(Err(error(format!("not valid XML: {fault}"))));
                }
            };
            if element.local_name().as_ref().eq_ignore_ascii_case("game") {
                found.push_back(match element.try_get_attribute("data") {
                    Ok(Some(data)) => {
                        one_line::exactly(&data.value).map_err(|(_, cause)| error(cause))
                    }
                    Ok(None) => Err(error("this game has no data attribute".into())),
                    Err(fault) => Err(error(format!("not valid XML: {fault}"))),
                });
            }
        }
    }
}

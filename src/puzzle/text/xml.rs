//! OpenSudoku's XML.

use std::io::Read;

use quick_xml::Reader;
use quick_xml::events::Event;

use super::error::too_deep;
use super::{Item, Lines, MAX_DEPTH, MAX_ITEMS, Mark, Passage, Puzzle, Result, Span, one_line};

/// Takes the rest of the input.
pub fn read(mut document: Passage, lines: &mut Lines<impl Read>) -> Result<Vec<Item>> {
    while let Some(line) = lines.next()? {
        document.push_line(&line.text)?;
    }
    let mut reader = Reader::from_str(&document.text);
    let (mut depth, mut puzzles) = (0_usize, Vec::new());
    let fault = loop {
        let place = document.from(reader.buffer_position() as usize);
        let event = reader.read_event();
        depth += usize::from(matches!(event, Ok(Event::Start(_))));
        match event {
            _ if puzzles.len() > MAX_ITEMS => break None,
            _ if depth > MAX_DEPTH => break Some(too_deep(place.place().0)),
            Ok(Event::Start(element) | Event::Empty(element))
                if element.local_name().as_ref().eq_ignore_ascii_case("game") =>
            {
                puzzles.push(match element.try_get_attribute("data") {
                    Ok(Some(data)) => game(place.replaced(data.value).from(0)),
                    _ => Err(place.error("this game has no data attribute")),
                });
            }
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Eof) => {
                break (depth > 0).then(|| place.error("the XML is cut short"));
            }
            Ok(_) => {}
            Err(fault) => break Some(place.error(format!("not valid XML: {fault}"))),
        }
    };
    Ok(puzzles.into_iter().chain(fault.map(Err)).map(Item::from).collect())
}

/// 81 digits, or as the app exports it: a version, then `value|notes|editable|` for each cell.
fn game(data: Span<'_>) -> Result<Puzzle> {
    if !data.text.starts_with("version") {
        return one_line::exactly(data);
    }
    let cells = data.text.split([' ', '\n', ';']).next_back().unwrap_or_default();
    let fields: Vec<&str> = cells.split_terminator('|').collect();
    let marks = fields.chunks((fields.len() / 81).max(1)).map(|cell| match cell {
        [value, _, .., "0"] => Mark::of(value),
        [value, _, .., "1"] => Mark::of(value).played(),
        _ => Mark::Stray,
    });
    Puzzle::checked(marks).ok_or_else(|| data.error("this game does not have 81 cells"))
}

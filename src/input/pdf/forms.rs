//! Form fields that have a value, and leave it to the viewer to draw.

use hayro::hayro_interpret::RectExt;
use hayro::hayro_syntax::object::dict::keys::{ANNOTS, AP, N, PARENT, RECT, V};
use hayro::hayro_syntax::object::{self, Array, Dict, Rect, Stream};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::Point;

/// The middle of each.
pub fn undrawn_fields(page: &Page<'_>) -> Vec<Point> {
    let has_value = |field: &Dict<'_>| {
        let value = field.get::<object::String<'_>>(V);
        value.is_some_and(|value| value.iter().any(u8::is_ascii_graphic))
    };
    let is_undrawn = |field: &Dict<'_>| {
        let is_filled =
            has_value(field) || field.get::<Dict<'_>>(PARENT).as_ref().is_some_and(has_value);
        is_filled && !is_drawn(field)
    };
    let middle =
        |field: Dict<'_>| field.get::<Rect>(RECT).unwrap_or(Rect::ZERO).to_kurbo().center();
    let fields = page.raw().get::<Array<'_>>(ANNOTS);
    fields.iter().flat_map(Array::iter::<Dict<'_>>).filter(is_undrawn).map(middle).collect()
}

/// A program that fills in a form may leave the appearance of the empty field, which shows no text.
fn is_drawn(field: &Dict<'_>) -> bool {
    let appearance = field.get::<Dict<'_>>(AP).and_then(|all| all.get::<Stream<'_>>(N));
    let Some(Ok(drawing)) = appearance.as_ref().map(Stream::decoded_data) else { return false };
    let has = |operator: &[u8]| memchr::memmem::find(&drawing, operator).is_some();
    let shows_nothing = has(b"() Tj") || has(b"()Tj");
    !shows_nothing && [b"Tj", b"TJ", b"Do"].iter().any(|operator| has(*operator))
}

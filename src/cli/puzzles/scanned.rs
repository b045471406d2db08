//! What the output of `scan` or `catalog` says about a grid, in any of its formats.

use crate::puzzle::Size;
use crate::puzzle::text::Item;
use crate::{Kind, Status};

pub struct Scanned {
    /// The picture.
    pub source: String,
    pub page: Option<usize>,
    /// From 1.
    pub number: usize,
    pub is_key: bool,
    /// The grid's, or the picture's if it has no grid.
    pub status: String,
}

impl Scanned {
    /// `None` for other text. A grid with no number follows `previous` on its page.
    pub fn of(item: &Item, previous: Option<&Self>) -> Option<Self> {
        let (source, page, status) = Self::from_fields(item).or_else(|| Self::from_line(item))?;
        let page = page.and_then(|page| page.parse().ok());
        let previous = previous.filter(|it| it.source == source && it.page == page);
        let number =
            ["number", "grid"].into_iter().find_map(|name| whole_number(item, name)?.parse().ok());
        Some(Self {
            source: source.to_owned(),
            page,
            number: number
                .unwrap_or(previous.map_or(1, |previous| previous.number.saturating_add(1))),
            is_key: item.field("kind") == Some(Kind::AnswerKey.name()),
            status: status.to_owned(),
        })
    }

    /// The records of `check` and `solve` have a source too, which is no picture, and an index.
    fn from_fields(item: &Item) -> Option<(&str, Option<&str>, &str)> {
        let source = item.field("source").filter(|_| item.field("index").is_none())?;
        Some((source, whole_number(item, "page"), item.field("status")?))
    }

    /// After the givens come the solution or the status, the source and the page, split by tabs.
    fn from_line(item: &Item) -> Option<(&str, Option<&str>, &str)> {
        let mut fields = item.comment().trim_start().split('\t');
        let (answer, source) = (fields.next()?, fields.next()?);
        let is_status = serde_json::from_value::<Status>(answer.into()).is_ok();
        let is_grid = Size::of_area(answer.len()).is_some()
            && answer.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase());
        (is_status || is_grid).then(|| (source, fields.next(), answer))
    }
}

/// pandas writes 2 as `2.0` in a column that has blanks.
fn whole_number<'a>(item: &'a Item, field: &str) -> Option<&'a str> {
    item.field(field).map(|number| number.strip_suffix(".0").unwrap_or(number))
}

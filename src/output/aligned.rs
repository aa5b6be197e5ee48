//! A small table for people.

/// Lays out texts in columns, which must be safe to show already. A row that is too short is filled
/// with dashes.
pub(crate) fn aligned(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut lines = vec![header.iter().map(|&name| name.into()).collect()];
    lines.extend(rows);
    let mut texts = vec![String::new(); lines.len()];
    for column in 0..header.len() {
        let cells = lines.iter().map(|line: &Vec<_>| line.get(column).map_or("-", String::as_str));
        let width = cells.clone().map(|cell| cell.chars().count()).fold(0, usize::max);
        for (text, cell) in texts.iter_mut().zip(cells) {
            *text += &format!("{cell:width$}  ");
        }
    }
    texts.iter().map(|text| format!("{}\n", text.trim_end())).collect()
}

//! A file's bytes as text.

use std::borrow::Cow;

use super::ReadError;

/// Reads UTF-8, or UTF-16 with a byte-order mark, and ends every line with `\n`.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    let (mut text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    if malformed {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        return Err(ReadError::at(
            &text,
            offset,
            format!("this is not {} text: save the file as UTF-8", encoding.name()),
        ));
    }
    Ok(text)
}

//! Cutting input into lines, however they end and whatever is in them.

use std::io::{BufRead, ErrorKind};

use super::Message;

/// Sends each line until `send` says that nobody listens. No more than `most_bytes` of one are ever held.
pub fn read_lines(input: &mut dyn BufRead, most_bytes: usize, mut send: impl FnMut(Message) -> bool) {
    let (mut line, mut follows_return) = (Vec::new(), false);
    let message = |line: Vec<u8>| match line.len() > most_bytes {
        true => Message::LongLine,
        false => Message::Line(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').to_owned()),
    };
    loop {
        let bytes = match input.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Ok([]) | Err(_) => break,
            Ok(bytes) => bytes,
        };
        let end = memchr::memchr2(b'\n', b'\r', bytes);
        let is_rest_of_line_end =
            std::mem::replace(&mut follows_return, end.is_some_and(|end| bytes[end] == b'\r')) && bytes[0] == b'\n';
        let length = end.unwrap_or(bytes.len());
        line.extend(bytes[..length].iter().take(most_bytes + 1 - line.len()));
        input.consume(length + usize::from(end.is_some()));
        if end.is_some() && !is_rest_of_line_end && !send(message(std::mem::take(&mut line))) {
            return;
        }
    }
    if !line.is_empty() {
        send(message(line));
    }
    send(Message::EndOfInput);
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    #[test]
    fn lines_end_in_any_way_and_hold_anything() {
        let input = b"\xef\xbb\xbfa\r\n\r\nb\rc\n\xff\n0123456789abc\nlast";
        for capacity in [1, 2, 100] {
            let mut lines = Vec::new();
            read_lines(&mut BufReader::with_capacity(capacity, &input[..]), 10, |message| {
                lines.push(match message {
                    Message::Line(line) => line,
                    Message::LongLine => "long".into(),
                    Message::Wake | Message::EndOfInput => "end".into(),
                });
                true
            });
            assert_eq!(lines, ["a", "", "b", "c", "\u{fffd}", "long", "last", "end"]);
        }
    }
}

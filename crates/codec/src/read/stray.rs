//! Deals with what stands between frames: a program's text, and the remains of bad frames.

use super::Problem;
use super::input::{BYTE_ORDER_MARK, Input, is_blank};
use super::start::{self, Start};

/// A longer line is judged in pieces of this many bytes.
const LONGEST_LINE: usize = 4096;

/// How far it looks ahead to tell a header from text.
const LONGEST_HEADER: usize = 1024;

/// What came last, which says how stray bytes are to be taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Behind {
    /// Text, the end of a binary frame, or nothing.
    AnEnd,
    /// The last number of a text frame. Further numbers may be its own.
    Numbers,
    /// A part of a bad frame, whose end is unknown.
    Wreckage,
}

pub(super) struct StrayText {
    listener: Box<dyn FnMut(&str) + Send>,
    /// Only whole lines are text, and whatever might be a part of a frame is taken for one.
    is_strict: bool,
    pub behind: Behind,
    /// What has not been passed on yet.
    pending: Vec<u8>,
    /// Something other than white space has come since the last frame or line.
    is_in_line: bool,
    /// The listener's last line has no end yet.
    is_line_open: bool,
    /// Among wreckage, the last line was writing.
    is_in_prose: bool,
}

impl StrayText {
    pub fn new(listener: Box<dyn FnMut(&str) + Send>, is_strict: bool) -> StrayText {
        StrayText {
            listener,
            is_strict,
            behind: Behind::AnEnd,
            pending: Vec::new(),
            is_in_line: false,
            is_line_open: false,
            is_in_prose: false,
        }
    }

    /// Takes all up to the next frame and returns true, or up to the end of the input.
    pub fn skip_to_frame(&mut self, input: &mut Input) -> Result<bool, Problem> {
        self.is_in_prose = false;
        loop {
            if self.is_strict && !self.is_in_line && input.peek()? == Some(b'#') {
                input.skip_gap()?;
            }
            let Some(byte) = input.peek()? else {
                return self.finish_line().map(|()| false);
            };
            if byte == BYTE_ORDER_MARK[0] && input.take_if_next(BYTE_ORDER_MARK)? {
                continue;
            }
            if self.is_at_frame(byte, input)? {
                return self.finish_line().map(|()| true);
            }
            input.advance();
            self.pending.push(byte);
            self.is_in_line |= !is_blank(byte);
            if byte == b'\n' {
                self.finish_line()?;
            } else if self.pending.len() >= LONGEST_LINE
                || (input.ready().is_empty() && self.can_pass_early())
            {
                self.pass_pending()?;
            }
        }
    }

    /// Ends the listener's line, so that a message doesn't land in the middle of it.
    pub fn close_line(&mut self) {
        if std::mem::take(&mut self.is_line_open) {
            (self.listener)("\n");
        }
    }

    fn is_at_frame(&self, first: u8, input: &mut Input) -> Result<bool, Problem> {
        // A small p is allowed in a magic number, but "step1 2 3" is none.
        if first == b'p' && self.is_in_line {
            return Ok(false);
        }
        loop {
            let ahead = &input.ready()[..input.ready().len().min(LONGEST_HEADER)];
            let is_attempt = !self.is_in_line && start::is_attempted_header(ahead);
            match start::judge(ahead) {
                Start::Yes => return Ok(true),
                Start::No => return Ok(is_attempt && self.is_strict),
                Start::Perhaps if ahead.len() == LONGEST_HEADER => return Ok(true),
                Start::Perhaps if input.read_more()? => {}
                Start::Perhaps => return Ok(is_attempt),
            }
        }
    }

    /// A progress bar should show before its line ends, which may take hours.
    fn can_pass_early(&self) -> bool {
        let is_plain = |text: &str| !text.contains(is_unprintable);
        !self.is_strict
            && self.behind != Behind::Wreckage
            && self.pending.iter().any(|&byte| !is_blank(byte) && !byte.is_ascii_digit())
            && str::from_utf8(&self.pending).is_ok_and(is_plain)
            && self.problem_with(&self.pending).is_none()
    }

    fn finish_line(&mut self) -> Result<(), Problem> {
        // White space between frames is a part of the format.
        if !std::mem::take(&mut self.is_in_line) {
            self.pending.clear();
        }
        self.pass_pending()
    }

    fn pass_pending(&mut self) -> Result<(), Problem> {
        let bytes = std::mem::take(&mut self.pending);
        if self.behind == Behind::Wreckage {
            self.is_in_prose = is_prose(&bytes) || (self.is_in_prose && may_go_on_prose(&bytes));
            if self.is_in_prose && !bytes.is_empty() {
                self.pass(&bytes);
            }
        } else if let Some(problem) = self.problem_with(&bytes) {
            self.behind = Behind::Wreckage;
            return Err(problem);
        } else if !bytes.is_empty() {
            self.behind = Behind::AnEnd;
            self.pass(&bytes);
        }
        Ok(())
    }

    /// Why these bytes can't be taken for text.
    fn problem_with(&self, bytes: &[u8]) -> Option<Problem> {
        if bytes.iter().all(|&byte| is_blank(byte)) {
            return None;
        }
        let is_long = bytes.len() >= LONGEST_LINE;
        let words = bytes.split(|&byte| is_blank(byte)).filter(|word| !word.is_empty()).count();
        // Fewer numbers than a pixel has are more likely a counter that was printed.
        let are_pixels = self.behind == Behind::Numbers && (self.is_strict || words >= 3);
        match Problem::of_stranger(bytes) {
            problem @ Problem::Numbers(_) if are_pixels => Some(problem),
            // The levels of a middle grey are letters.
            Problem::Text(_) | Problem::Numbers(_) if is_long && words == 1 => {
                Some(Problem::Binary)
            }
            problem @ (Problem::Text(_) | Problem::Numbers(_)) => {
                (self.is_strict && !is_long && !bytes.ends_with(b"\n")).then_some(problem)
            }
            problem => Some(problem),
        }
    }

    fn pass(&mut self, bytes: &[u8]) {
        (self.listener)(&String::from_utf8_lossy(bytes).replace(is_unprintable, "\u{fffd}"));
        self.is_line_open = !bytes.ends_with(b"\n");
    }
}

/// Colours, bells and the moves of a progress bar count as printable.
pub(super) fn is_unprintable(character: char) -> bool {
    character == char::REPLACEMENT_CHARACTER
        || (character.is_control() && !"\t\n\r\x07\x08\x1b".contains(character))
}

/// Is this line so much like writing that it is no part of a frame?
fn is_prose(line: &[u8]) -> bool {
    let first_word = line.trim_ascii_start().split(|&byte| is_blank(byte)).next();
    let starts_with_number = first_word.is_some_and(|word| word.iter().all(u8::is_ascii_digit));
    line.len() >= 8
        && !starts_with_number
        && is_line_of_text(line)
        && line.windows(4).any(|letters| letters.iter().all(u8::is_ascii_alphabetic))
}

/// Behind writing, a line needs less to count as that too.
fn may_go_on_prose(line: &[u8]) -> bool {
    line.is_empty() || (is_line_of_text(line) && line.iter().any(u8::is_ascii_alphabetic))
}

fn is_line_of_text(line: &[u8]) -> bool {
    line.ends_with(b"\n") && str::from_utf8(line).is_ok_and(|text| !text.contains(is_unprintable))
}

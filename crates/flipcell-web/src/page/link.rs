//! All that crosses between WebAssembly and JavaScript: a question with a name, and bytes for an answer.
//!
//! The other end is `page/link.js`. No generator is involved, so no tool has to match the library's version.
#![allow(unsafe_code, reason = "imported functions have no safe interface")]

mod imports {
    #[link(wasm_import_module = "flipcell")]
    unsafe extern "C" {
        /// Gives the length of the answer, which waits to be received, or less than zero if there is none.
        pub fn ask(
            question: *const u8,
            question_length: usize,
            text: *const u8,
            text_length: usize,
            bytes: *const u8,
            bytes_length: usize,
        ) -> isize;
        pub fn receive(answer: *mut u8);
    }
}

/// Has JavaScript call its function of this name with some text and some bytes, and gives what that returns.
pub fn ask(question: &str, text: &str, bytes: &[u8]) -> Option<Vec<u8>> {
    // SAFETY: the three slices are only read, during the call.
    let length = unsafe {
        imports::ask(question.as_ptr(), question.len(), text.as_ptr(), text.len(), bytes.as_ptr(), bytes.len())
    };
    let mut answer = vec![0; usize::try_from(length).ok()?];
    // SAFETY: it writes as many bytes as it has just announced.
    unsafe { imports::receive(answer.as_mut_ptr()) };
    Some(answer)
}

/// The same, for an answer that is text.
pub fn ask_text(question: &str, text: &str) -> Option<String> {
    ask(question, text, &[]).map(|answer| String::from_utf8_lossy(&answer).into_owned())
}

/// The same, where there is no answer.
pub fn tell(news: &str, text: &str, bytes: &[u8]) {
    ask(news, text, bytes);
}

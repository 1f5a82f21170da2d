//! Who wears which mark and colour, and what the next server should wear.

use std::sync::Arc;

use rpds::{RedBlackTreeMapSync, RedBlackTreeSetSync};

use super::server::Look;

/// Past this many servers there are no letters or digits left, and marks are numbers in base 36.
const SINGLE_MARKS: usize = 35;

#[derive(Debug, Clone, Default)]
pub struct Looks {
    /// Each mark's server, by name.
    wearers: RedBlackTreeMapSync<Arc<str>, Arc<str>>,
    /// Long marks are numbers in base 36. This holds the free number after each run of taken
    /// ones, so that finding a free mark among thousands takes one step.
    vacancies: RedBlackTreeSetSync<usize>,
    colour_uses: [u16; Look::COLOURS],
}

impl Looks {
    pub fn wearer(&self, mark: &str) -> Option<&Arc<str>> {
        self.wearers.get(mark)
    }

    pub fn put_on(&mut self, look: &Look, name: &Arc<str>) {
        self.colour_uses[usize::from(look.colour)] += 1;
        self.wearers.insert_mut(look.mark.clone(), name.clone());
        if let Some(number) = number_of(&look.mark) {
            self.vacancies.remove_mut(&number);
            if self.wearer(&base36(number + 1)).is_none() {
                self.vacancies.insert_mut(number + 1);
            }
        }
    }

    pub fn take_off(&mut self, look: &Look) {
        self.colour_uses[usize::from(look.colour)] -= 1;
        self.wearers.remove_mut(&look.mark);
        if let Some(number) = number_of(&look.mark) {
            self.vacancies.insert_mut(number);
        }
    }

    /// The least used colour, and the free mark that best recalls the name.
    pub fn choose(&self, name: &str) -> Look {
        let colour =
            (0..Look::COLOURS).min_by_key(|&colour| self.colour_uses[colour]).unwrap_or(0) as u8;
        let worth_trying = if self.wearers.size() < SINGLE_MARKS { SINGLE_MARKS } else { 0 };
        let alphabet = ('A'..='Z').chain('1'..='9').take(worth_trying);
        let short = reminders(name).into_iter().chain(alphabet.map(String::from));
        let least = self.wearers.size() + 36;
        let longer = [least].into_iter().chain(self.vacancies.range(least..).copied()).map(base36);
        let mark = short.chain(longer).find(|mark| self.wearer(mark).is_none());
        Look { mark: mark.expect("a vacancy ends each run").into(), colour }
    }
}

/// The marks that could stand for a name, the best first.
fn reminders(name: &str) -> Vec<String> {
    // `cache-2`, `node-b` and `10.0.0.2:11211` differ from their fellows at the end of the host.
    let host = name.rsplit_once(':').map_or(name, |(host, _)| host);
    let has_domain = host.contains(char::is_alphabetic);
    let label = if has_domain { host.split('.').next().unwrap_or(host) } else { host };
    let is_local = matches!(host, "127.0.0.1" | "localhost");
    let telling = if is_local { name } else { label };
    let letters = |text: &str| -> Vec<char> {
        text.chars().filter(char::is_ascii_alphanumeric).map(|it| it.to_ascii_uppercase()).collect()
    };
    let mut ending = telling.chars().rev();
    let differs_at_end = ending.next().is_some_and(|last| {
        last.is_ascii_digit()
            || (last.is_ascii_alphabetic() && ending.next().is_some_and(|it| !it.is_alphanumeric()))
    });
    let start = letters(name);
    let end = letters(telling);
    let starts = (1..=start.len().min(2)).map(|length| String::from_iter(&start[..length]));
    let ends = (1..=end.len().min(3)).map(|length| String::from_iter(&end[end.len() - length..]));
    // `07` would be mistaken for `7`.
    let ends = ends.filter(|end| end.len() == 1 || !end.starts_with('0'));
    if differs_at_end { ends.chain(starts).collect() } else { starts.chain(ends).collect() }
}

fn base36(number: usize) -> String {
    let digit = char::from_digit(number as u32 % 36, 36).unwrap_or('0').to_ascii_uppercase();
    if number < 36 { digit.into() } else { format!("{}{digit}", base36(number / 36)) }
}

fn number_of(mark: &str) -> Option<usize> {
    usize::from_str_radix(mark, 36).ok().filter(|&number| base36(number) == mark)
}

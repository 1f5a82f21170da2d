//! Guesses as people type them, and what a marked lesson can get wrong.

use ringscope::lesson::{Played, Truth};

use crate::support::assert_has;

fn truth(lines: &str) -> Truth {
    let lesson = Played::text("mine", &format!("step\n{lines}")).unwrap().lesson.unwrap();
    lesson.pages[1].truth().unwrap().clone()
}

#[track_caller]
fn assert_marks(truth: &Truth, right: &[&str], wrong: &[&str], unread: &[&str]) {
    for (guesses, mark) in [(right, Some(true)), (wrong, Some(false)), (unread, None)] {
        for guess in guesses {
            assert_eq!(truth.mark(guess).ok().flatten(), mark, "{guess}");
        }
    }
}

#[test]
fn names_are_read_as_people_type_them() {
    assert_marks(
        &truth("ask Who?\nanswer B\nchoices A B C"),
        &["B", "b", " b.", "server B", "It's B!", "\"B\""],
        &["a", "B, C", "none", "abc"],
        &["D", "not B", "40", "?", "server", "bb"],
    );
    assert_marks(
        &truth("ask Which?\nanswer k3 and k4\nchoices k1 k2 k3 k4"),
        &["k3, k4", "k4 k3", "K3,K4", "k3 and k4", "k3 & k4", "3 4", "k3k4", "keys 3 and 4"],
        &["k3", "k2, k3, k4", "none"],
        &["k3, k44", "k", "k3-k4"],
    );
    assert_marks(
        &truth("ask Which?\nanswer range\nchoices ring range modulo"),
        &["range", "Ranges", "ran"],
        &["a ring", "mod", "ring range"],
        &["r", "jump"],
    );
}

#[test]
fn an_estimate_is_right_within_its_margin_in_any_unit() {
    // 252 of 1,000 move.
    let question =
        |answer| format!("add A B C\nkeys 1000\nask ?\nadd D\nanswer {answer}\nwithin 3");
    let shares = [
        "25%",
        "25 %",
        "~25 percent",
        "1/4",
        "1 in 4",
        "one out of four",
        "0.25",
        ".25",
        "0,25",
        "22,2%",
        "28.2%",
        "about a quarter",
        "250",
        "250 keys",
    ];
    let wrong = ["22.1%", "28.3%", "1/3", "half", "three quarters", "all", "none", "2,500"];
    let unread = ["many", "1/0", "-25%", "nan", "inf", "20 30", "%"];
    let of_count = truth(&question("{moved}"));
    let of_percentage = truth(&question("{moved%}"));
    assert_marks(&of_count, &shares, &wrong, &unread);
    assert_marks(&of_percentage, &shares, &wrong, &unread);
    assert_marks(&of_count, &[], &["25"], &[]);
    assert_marks(&of_percentage, &["25"], &[], &[]);
}

#[test]
fn a_question_that_cannot_be_marked_names_its_line() {
    let cases = [
        ("step\nchoices A B", "mine:2: `choices` needs an `ask`"),
        ("step\nask ?\nchoices A B", "mine:3: a marked question needs an `answer`"),
        ("step\nask ?\nanswer C\nchoices A B", "mine:4: `C` is not among A and B"),
        ("step\nask ?\nanswer A\nchoices A 'B C'", "mine:4: a choice is one word"),
        ("step\nask ?\nanswer A\nwithin 3", "mine:4: `within` needs an amount"),
        ("step One\nretry Two", "mine:2: `retry` needs an earlier marked question"),
        ("score\nask ?", "mine:2: the score asks no question"),
    ];
    for (text, message) in cases {
        assert_has(&format!("{:#}", Played::text("mine", text).unwrap_err()), message);
    }
}

//! Where two readings fit a file and differ, neither is taken.

use pretty_assertions::assert_eq;
use twisty_grids::flow::{self, Rules};

use crate::common::case;
use crate::reading::{boards, map, problem};

#[test]
fn a_board_with_two_readings_is_refused_with_both() {
    let (zeros, blanks) = ("pair of dots, or empty cells", "empty cells, or no part of the board");
    for (text, place, readings) in [
        (&*case("boards/two-zeros.txt"), (1, 2), zeros),
        ("1 . 1\n0 . 0", (2, 1), zeros),
        ("[[0, null, 0], [1, null, 1]]", (1, 3), zeros),
        (&case("boards/two-zeros.csv"), (1, 7), blanks),
        ("A,A,\nB,B,", (1, 5), blanks),
        ("1,0,1\n2,0,2\n,,", (3, 1), blanks),
        (",A,.,A\n,B,.,B", (1, 1), blanks),
        ("A\t\t.\n.\t\tA", (1, 3), blanks),
        ("1\t\t0\t\t1\n2\t\t0\t\t2", (1, 3), blanks),
        (",1,0,1\n,2,0,2", (1, 1), blanks),
        (&case("boards/two-warps.txt"), (1, 11), "pair of dots, or walls or warps"),
        ("A|B\nA|B", (1, 2), "pair of dots, or walls or warps"),
        (&case("boards/two-bridges.txt"), (2, 2), "pair of dots, or bridges"),
        ("A..A,\nB..B,", (1, 5), "pair of dots, or only the ends of the rows"),
        ("3 2\n1 0 1 2 0 2", (1, 1), "could have 3 or 2 cells"),
        ("A  A\nB  B", (1, 1), "empty cells, or only separate the dots"),
        ("2\nAABB", (1, 1), "the side of a square, or the number of pairs"),
        ("2 2\n1 1\n3 3", (1, 1), "the board's size, or its first row"),
    ] {
        let error = boards(text).expect_err(text);
        assert!(error.cause().contains(readings), "{text}: {error}");
        assert_eq!((error.line(), error.column()), place, "{text}");
    }
}

#[test]
fn a_board_with_one_reading_is_read() {
    for (text, board) in [
        ("A,.,A,\nB,.,B,", "A.A\nB.B\n"),
        ("1;0;0;1;\n2;0;0;2;", "A..A\nB..B\n"),
        ("1 0 1\n2 0 2", "A.A\nB.B\n"),
        ("2 2\n\n1 0 1 0", "A.\nA.\n"),
        (",0,1,2\n0,A,.,A\n1,B,.,B\n2,C,.,C", "A.A\nB.B\nC.C\n"),
        ("\t0\t1\t2\n0\tA\t\tA\n1\tB\t\tB", "A.A\nB.B\n"),
        ("0\t\t0\n1\t2\t\n1\t\t2", "A.A\nBC.\nB.C\n"),
        ("\tA\t.\tA\n\tB\t.\tB", "A.A\nB.B\n"),
        ("1\t1\n2 2", "AA\nBB\n"),
        ("0,,,0\n1,,,1", "A..A\nB..B\n"),
        ("0.0\n1.1", "0.0\n1.1\n"),
        ("0,,,\n1,,1,\n0,,,", "A...\nB.B.\nA...\n"),
        ("A _|A\nB _ B", "A .|A\nB . B\n"),
    ] {
        assert_eq!(boards(text).as_deref(), Ok(board), "{text}");
    }
    let (finished, _) = flow::read_positions("0─0\n_─_\nAA#", Rules::default()).unwrap().remove(0);
    assert_eq!(finished.board.unwrap().to_string(), "0.0\n_._\nAA#");
}

#[test]
fn text_that_is_no_board_is_not_blamed_for_its_size() {
    let error = boards(&case("boards/long-coordinates.txt")).unwrap_err();
    assert_eq!(error.cause(), "this is not a row of cells");
}

#[test]
fn a_margin_is_refused_where_it_changes_a_route() {
    for (text, place) in [
        (&*case("maps/maze-trailing-space.txt"), (2, 8)),
        (&case("maps/maze-indented.txt"), (1, 1)),
        ("     \n#S#E#\n# # #\n#   #\n#####", (1, 1)),
        ("#,#,#,\n#,,S,\n#,#,#,\n#,,E,", (1, 6)),
    ] {
        for read in [problem, map] {
            let error = read(text).expect_err(text);
            assert!(error.cause().contains("could be floor, or no part of it"), "{error}");
            assert_eq!((error.line(), error.column()), place, "{text}");
        }
    }
    // The first query is open only if `x` counts the indent, and the second only if it does not.
    let indented = |query| problem(&format!(" #####\n #   #\n # # #\n #####\n\n{query}"));
    assert!(indented("2,2 -> 4,2").is_ok());
    let open_sided = "  ####\n     #\n  ## #\n     #\n  ####\n\n4,1 -> 2,3\n2,1 -> 2,3";
    assert!(problem(open_sided).unwrap_err().cause().contains("margin"));
    assert!(indented("1,2 -> 3,2").unwrap_err().cause().contains("margin"));
}

#[test]
fn words_that_could_be_a_row_are_refused() {
    for (text, line) in [
        (&*case("maps/row-as-comment.txt"), 3),
        ("######\n#S   #\n# key\n#   E#", 3),
        ("####\n# ab\n#SE#", 2),
        ("# ab\n#S E#", 1),
        ("#S E#\n# ab", 2),
    ] {
        let error = problem(text).expect_err(text);
        assert!(error.cause().contains("or a row") && error.line() == line, "{text}: {error}");
    }
    let plain = Ok(problem("#S     E#").unwrap());
    assert_eq!(problem("# a note\n#S     E#\n# the end"), plain);
}

//! Order, groups and large answers.

use super::*;

#[test]
fn a_large_answer_comes_in_order_and_in_small_batches() {
    // The pile comes first, so that tasks sized for the sparse rest have to stop early.
    let (pile, sparse) = (900, 20_000);
    let text =
        format!("x,y,r\n{}", "0,0,1\n".repeat(pile)) + &String::from_iter((0..sparse).map(|x| format!("{x},9,0\n")));
    let mut expected = (0..pile).flat_map(|a| (a + 1..pile).map(move |b| (a, b)));
    let mut progress = 0;
    let outcome = read(&text).check(&CheckOptions::default(), |findings, done| {
        assert!(findings.len() < 40_000 && done > progress);
        findings.iter().for_each(|found| assert_eq!(Some((found.a, found.b)), expected.next()));
        progress = done;
        Ok::<_, Error>(())
    });
    assert_eq!((outcome, expected.next(), progress), (Ok(()), None, pile + sparse));
}

#[test]
fn only_pairs_within_one_group_are_left_out_however_many_groups_there_are() {
    let mut roll = dice(3);
    let groups: Vec<i64> = (0..200).map(|_| roll(60)).collect();
    let cell = |group: i64| if group == 0 { String::new() } else { format!("g{group}") };
    let scene =
        read(&("x,y,group\n".to_owned() + &String::from_iter(groups.iter().map(|&g| format!("0,0,{}\n", cell(g))))));
    for within_groups in [false, true] {
        let pairs = (0..200).flat_map(|a| (a + 1..200).map(move |b| (a, b)));
        let expected = pairs.filter(|&(a, b)| within_groups || groups[a] == 0 || groups[a] != groups[b]);
        let findings = scene.findings(&CheckOptions { within_groups, ..CheckOptions::default() }).unwrap();
        assert!(findings.iter().map(|found| (found.a, found.b)).eq(expected));
    }
}

#[test]
fn a_pile_elsewhere_changes_no_other_finding() {
    let mut roll = dice(11);
    let lines = (0..2000).map(|_| format!("{},{},0.{},g{}\n", roll(60), roll(60), roll(6), roll(40)));
    let sparse = "x,y,r,group\n".to_owned() + &String::from_iter(lines);
    let [alone, with_pile] = [0, 600].map(|pile| {
        let findings = read(&(sparse.clone() + &"900,900,1,\n".repeat(pile))).findings(&with_clearance("0.3")).unwrap();
        Vec::from_iter(findings.into_iter().filter(|found| found.a < 2000))
    });
    assert!(alone.len() > 500 && alone == with_pile);
}

#[test]
fn findings_are_the_same_on_any_number_of_threads() {
    let mut roll = dice(5);
    let lines = (0..5000).map(|_| format!("{}.{},{},0.{}\n", roll(90), roll(100), roll(90), roll(1000)));
    let scene = read(&("x,y,r\n".to_owned() + &String::from_iter(lines)));
    let [one, five] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| scene.findings(&with_clearance("0.1")).unwrap())
    });
    assert!(one.len() > 1000 && one == five);
}

/// Searched for each other, the parts would take many minutes.
#[test]
fn the_parts_of_one_body_may_lie_thick() {
    let hatching = |y: usize, lines: usize| {
        let lines: Vec<_> = (0..lines).map(|x| format!("({x} {y}, {} {y}.5)", x + lines)).collect();
        format!("MULTILINESTRING ({})\n", lines.join(", "))
    };
    let others: String = (1..40).map(|y| hatching(y, 3)).collect();
    assert_eq!(rows(&format!("wkt\n{}{others}POINT (0 0)", hatching(0, 200_000))), ["#1 #41 touching"]);
}

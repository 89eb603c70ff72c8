//! A row of units under the header.

use super::*;

fn read_under(headings: &str, units: &str, cells: &str) -> Result<String, Code> {
    let text = format!("Date,Exercise,{headings}\n,,{units}\n2026-02-03,Zorb,{cells}");
    let export = read_with(&text, IN_KG).map_err(|faults| faults.0[0].code)?;
    Ok(outline(&export).replace("2026-02-03 00:00: ", "").replace("Zorb ", ""))
}

#[test]
fn each_unit_is_its_columns() {
    for (headings, units, cells, sets) in [
        ("Weight,Reps", "(lb),reps", "135,5", "135 lb x5"),
        ("Weight (lbs),Reps,RPE", "[lbs],-,1-10", "135,5,8", "135 lb x5"),
        ("Weight,Weight,Reps", "kg,lb,#", ",135,5", "135 lb x5"),
        ("Weight 1,Reps 1", "lb,reps", "135,5", "135 lb x5"),
        ("Reps,Set 1,Set 2", ",lb,lb", "5,135,145", "135 lb x5, 145 lb x5"),
        ("Result", "lb", "1x5 @ 135", "135 lb x5"),
        ("Distance,Time", "mi,min", "1,10", "600 s 1609.344 m"),
        ("Distance,Duration", "km,mm:ss", "1,5:00", "300 s 1000 m"),
    ] {
        assert_eq!(read_under(headings, units, cells).as_deref(), Ok(sets), "{headings}: {units}");
    }
    let strong = format!(
        "{STRONG}yyyy-mm-dd,,,,,lb,reps,,s,,,\n2026-02-03 07:00:00,A,35m,Squat,1,135,5,0,0,,,"
    );
    assert_eq!(outline(&export(&strong)), "2026-02-03 07:00: Squat 135 lb x5");
}

#[test]
fn a_unit_that_does_not_fit_is_refused() {
    for (headings, units) in [
        ("Weight (kg),Reps", "lb,reps"),
        ("Weight,Reps", "%,reps"),
        ("Weight,Reps", "stone,"),
        ("Weight,Reps", "kg,s"),
        ("Weight,Reps", "reps,kg"),
        ("Reps,Time", ",hh:mm"),
    ] {
        assert_eq!(read_under(headings, units, "10,5"), Err(Code::UnknownUnit), "{units}");
    }
}
